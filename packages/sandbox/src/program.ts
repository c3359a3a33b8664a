import { accessSync, closeSync, constants, existsSync, openSync, readSync, statSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';

/** ELF, then Mach-O: 64-bit and both kinds of universal binary. */
const BINARY_MAGIC = new Set([0x7f454c46, 0xcffaedfe, 0xcafebabe, 0xcafebabf]);
const HEADER_BYTES = 256;
/** The interpreter, and its argument if that is a plain name. */
const SCRIPT_LINE = /^#![ \t]*([^ \t\n\0]+)(?:[ \t]+(\w[\w.+-]*)[ \t]*\n|[ \t\n\0])/;

/** The absolute path of an executable regular file. A name with a slash starts at `cwd`; any other is sought on PATH. */
export function findProgram(name: string, cwd: string): string | undefined {
  return findExecutable(name, cwd, trustedPath(process.env.PATH));
}

export function findExecutable(name: string, cwd: string, searchPath: string): string | undefined {
  return candidates(name, cwd, searchPath).find(isExecutableFile);
}

/** Whatever has the program's name, even if it cannot be run. */
export function findFile(name: string, cwd: string, searchPath: string): string | undefined {
  return candidates(name, cwd, searchPath).find((file) => existsSync(file));
}

/** Why a program cannot start though it is executable, if its first bytes tell. */
export function faultInHeader(program: string, cwd: string, searchPath: string): 'format' | 'interpreter' | undefined {
  const header = headerOf(program);
  if (!header || BINARY_MAGIC.has(header.readUInt32BE())) return undefined;
  // The C library would hand it to `/bin/sh`.
  if (!/^#![ \t]*[^\s\0]/.test(header.toString('latin1'))) return 'format';
  const [, interpreter, argument] = SCRIPT_LINE.exec(header.toString()) ?? [];
  if (interpreter === undefined) return undefined;
  const exists = (file: string): boolean => existsSync(resolve(cwd, file));
  const sought = interpreter.endsWith('/env') ? argument : undefined;
  const isThere = exists(interpreter) && (sought === undefined || candidates(sought, cwd, searchPath).some(exists));
  return isThere ? undefined : 'interpreter';
}

function headerOf(program: string): Buffer | undefined {
  const header = Buffer.alloc(HEADER_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(program, 'r');
    readSync(descriptor, header);
    return header;
  } catch {
    // A binary may be executable but unreadable. No shell could read it either.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function candidates(name: string, cwd: string, searchPath: string): string[] {
  if (name === '') return [];
  if (name.includes('/')) return [resolve(cwd, name)];
  return searchPath.split(delimiter).map((directory) => join(directory, name));
}

export function isExecutableFile(file: string): boolean {
  return executableAt(file)?.isFile() ?? false;
}

/** What is at a path, if we may run or enter it. */
export function executableAt(path: string): Stats | undefined {
  return orUndefined(() => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats) accessSync(path, constants.X_OK);
    return stats;
  });
}

/** The only variables that pass from this process to a child. */
export const INHERITED_VARIABLES: readonly string[] = ['PATH', 'HOME', 'LANG', 'LC_ALL', 'TZ', 'TMPDIR'];
const DEFAULT_PATH = '/usr/local/bin:/usr/bin:/bin';

/** Git ignores NO_COLOR, and a user's setting for one command beats `color.ui`. */
const GIT_COLOURS = ['ui', 'advice', 'branch', 'diff', 'grep', 'push', 'remote', 'showBranch', 'status', 'transport'];

const PLAIN_OUTPUT = {
  TERM: 'dumb',
  NO_COLOR: '1',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GIT_CONFIG_PARAMETERS: GIT_COLOURS.map((slot) => `'color.${slot}=never'`).join(' '),
};

/** All that a child sees of the environment. The rest of ours may hold secrets. */
export function childEnvironment(
  added: Readonly<Record<string, string>> = {},
  ofImage?: Readonly<Record<string, string>>,
): Record<string, string> & { PATH: string } {
  const inherited = (ofImage ? ['TZ'] : INHERITED_VARIABLES).flatMap((name): [string, string][] => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value]];
  });
  const env: Record<string, string> = { ...ofImage, ...Object.fromEntries(inherited), ...PLAIN_OUTPUT, ...added };
  return { ...env, PATH: trustedPath(env.PATH) };
}

/**
 * A search path without its relative and empty entries. Those start at the workspace, where an agent could put a file
 * that stands in for a program: for the one we start, or for one that it starts in turn.
 */
function trustedPath(path = ''): string {
  return path.split(delimiter).filter(isAbsolute).join(delimiter) || DEFAULT_PATH;
}
