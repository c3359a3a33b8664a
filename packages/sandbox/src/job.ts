import { existsSync, lstatSync, mkdirSync, rm, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, ToolCladError } from '@toolclad/contract/internal';
import type { Grants } from '@toolclad/contract/internal';
import { findLauncher } from './launcher.ts';
import { notExecutable, notFound, spawnProblem, unknownFormat, unusableDirectory } from './problems.ts';
import { childEnvironment, executableAt, findExecutable, findFile, faultInHeader } from './program.ts';
import type { Job, ProcessResult, Program } from './sandbox.ts';

/** The job of a program of this host, with no confinement yet. Throws a `ToolCladError` if it cannot start. */
export function hostJob(program: Program): Job {
  const job = bareJob(program);
  const {
    path: name,
    cwd,
    env: { PATH: searchPath = '' },
  } = job;
  const path = findExecutable(name, cwd, searchPath);
  if (path === undefined)
    throw new ToolCladError(findFile(name, cwd, searchPath) === undefined ? notFound(name) : notExecutable(name));
  const fault = faultInHeader(path, cwd, searchPath);
  if (fault) throw new ToolCladError(fault === 'format' ? unknownFormat(name) : spawnProblem(name, 'ENOENT'));
  return { ...job, path };
}

/** A job whose program has not been looked for. Given an image's variables, it has those and not this host's. */
export function bareJob(
  { argv, cwd, env: added = {}, grants = NO_GRANTS, scratch }: Program,
  ofImage?: Job['env'],
): Job {
  const [path = ''] = argv;
  // The system reports a missing directory and a missing program alike, so each is looked at first.
  if (!executableAt(cwd)?.isDirectory()) throw new ToolCladError(unusableDirectory(cwd));
  const env = childEnvironment(added, ofImage);
  // A NUL ends a word for the launcher, so what follows it would be read as another.
  const words = [...argv, ...Object.entries(added).flat(), ...grants.read, ...grants.write, ...grants.create];
  if (words.some((word) => word.includes('\0'))) throw new ToolCladError(spawnProblem(path, 'ERR_INVALID_ARG_VALUE'));
  return {
    path,
    argv,
    cwd,
    env,
    launcher: findLauncher(),
    options: [],
    scratch: scratch === undefined ? [] : [scratch],
  };
}

/** For when the launcher never started, or was killed. */
export function discard({ scratch }: Job): void {
  for (const directory of scratch) rm(directory, { recursive: true, force: true }, () => undefined);
}

/** A job as the launcher reads it, apart from its environment. */
export function wordsOf({ options, scratch, cwd, path, argv }: Job): string[] {
  return [...options, ...each('--scratch', scratch), '--cwd', cwd, '--', path, ...argv];
}

export function each(option: string, values: readonly string[]): string[] {
  const words: string[] = [];
  for (const value of values) words.push(option, value);
  return words;
}

/** Where a running program's output goes. Neither function throws. */
export type Output = Readonly<Record<'onStdout' | 'onStderr', (chunk: Buffer) => void>>;

export interface Running {
  /** SIGTERM, and SIGKILL soon after. Does nothing once the program has ended. */
  stop(): void;
  /** Resolves when no process is left and all output is delivered: to nothing, if `stop` came before the end. */
  readonly ended: Promise<ProcessResult | undefined>;
}

export const NO_GRANTS: Grants = { read: [], write: [], create: [], network: false };

/**
 * Makes what a tool may create, for the programs that will not make a directory themselves. Throws a `ToolCladError` if it cannot be.
 * Gives a function for after a failure, which removes the files that the program left empty.
 */
export function createGranted({ create }: Grants): () => void {
  const made = create.filter((path) => !existsSync(path));
  try {
    for (const path of made) {
      mkdirSync(path.endsWith('/') ? path : dirname(path), { recursive: true });
      if (!path.endsWith('/')) writeFileSync(path, '', { flag: 'wx' });
    }
  } catch (error) {
    throw new ToolCladError({
      code: 'grant_refused',
      message: `cannot create what the tool was granted: ${messageOf(error)}`,
      hint: 'Check create under [filesystem].',
    });
  }
  return () => {
    const unused = made.filter((path) => !path.endsWith('/') && lstatSync(path, { throwIfNoEntry: false })?.size === 0);
    for (const path of unused) rmSync(path, { force: true });
  };
}
