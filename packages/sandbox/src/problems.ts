import { quoted, type Problem } from '@toolclad/contract/internal';
import type { ErrorCode } from '@toolclad/contract/internal';

/** Goes by the error's code alone: its message may quote an argument or a secret from the environment. */
export function spawnProblem(name: string, systemCode = 'unknown error'): Problem {
  const problem = (code: ErrorCode, reason: string, hint: string): Problem => ({
    code,
    message: `the program ${quoted(name)} could not be started: ${reason}`,
    hint,
  });
  switch (systemCode) {
    case 'EACCES':
      return notExecutable(name);
    case 'ENOENT':
      return problem(
        'interpreter_not_found',
        'its interpreter is missing',
        'Install the interpreter that its #! line names, or a build of the program for this system.',
      );
    case 'E2BIG':
      return problem(
        'arguments_too_long',
        'its arguments and environment are longer than the system allows',
        'Pass less, or have the tool take large values on stdin.',
      );
    case 'EMFILE':
    case 'ENFILE':
    case 'EAGAIN':
    case 'ENOMEM':
      return problem(
        'resources_exhausted',
        `the system is out of open files, processes or memory (${systemCode})`,
        'Run fewer calls at once, or raise the limit (see ulimit).',
      );
    case 'ERR_INVALID_ARG_VALUE':
      return problem(
        'spawn_failed',
        'an argument or an environment variable holds a NUL character',
        'Remove the NUL character, or pass the value on stdin.',
      );
    default:
      return problem('spawn_failed', systemCode, 'Check that the program runs from a terminal, as the same user.');
  }
}

export function unusableDirectory(cwd: string): Problem {
  return {
    code: 'cwd_not_found',
    message: `the working directory ${quoted(cwd)} does not exist or cannot be entered`,
    hint: "Create the directory, or correct the tool's cwd.",
  };
}

export function notFound(name: string): Problem {
  return {
    code: 'program_not_found',
    message: `the program ${quoted(name)} was not found`,
    hint: name.includes('/')
      ? "Correct the path. A relative one starts at the tool's working directory."
      : 'Install it, or add its directory to PATH as an absolute path.',
  };
}

export function notExecutable(name: string): Problem {
  return {
    code: 'program_not_executable',
    message: `the program ${quoted(name)} is not an executable file`,
    hint: 'Name a regular file, and give it execute permission with chmod +x.',
  };
}

export function unknownFormat(name: string): Problem {
  return {
    code: 'program_not_executable',
    message: `the program ${quoted(name)} is neither a binary nor a script that names its interpreter`,
    hint: 'Start the script with a #! line, such as #!/bin/sh.',
  };
}

/** A program never runs with less than the sandbox that was asked for. */
export function sandboxUnavailable(reason: string): Problem {
  return {
    code: 'sandbox_unavailable',
    message: `the sandbox is not available: ${reason}`,
    hint: 'Run `symbi doctor`. Only if tools may run with all your rights, set tier = "none" under [sandbox] in symbiont.toml.',
  };
}

export function notGranted(name: string): Problem {
  return {
    code: 'program_not_executable',
    message: `the sandbox does not let ${quoted(name)} start`,
    hint: 'Add the directory of its interpreter or its libraries to read under [sandbox] in symbiont.toml.',
  };
}

export function overLimit(name: string, limit: 'memory' | 'processes', most: string): Problem {
  const [code, key] =
    limit === 'memory' ? (['memory_limit', 'memory_mb'] as const) : (['process_limit', limit] as const);
  return {
    code,
    message: `${name} was killed for going over ${key} = ${most}`,
    hint: `Ask for less, or raise ${key} under [tool] in the manifest, or under [sandbox] in symbiont.toml.`,
  };
}

export function hiddenChanged(name: string, path: string): Problem {
  return {
    code: 'hidden_path_changed',
    message: `the hidden ${path} was made or replaced while ${name} ran, so it was killed and its further output was withheld`,
    hint: 'Check what it had done, and call it again. The new file is hidden from the next call.',
  };
}
