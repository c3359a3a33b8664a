import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { contains } from '@toolclad/contract/internal';
import { NO_GRANTS } from '../job.ts';
import { findLauncher } from '../launcher.ts';
import type { Job, Program, SandboxOptions } from '../sandbox.ts';
import { protectedElsewhere } from './elsewhere.ts';
import { gitNoticeOf } from './git-notices.ts';
import { gitSettings, linkedRepository } from './git.ts';
import { liesIn, namesOf, realIfPresent, trace } from './paths.ts';
import type { Link } from './paths.ts';
import { privateSettings, SYSTEM_READABLE } from './system.ts';
import { mayHoldCredential, toolchainOf, toolchainsAtHome } from './toolchains.ts';
import type { HomeEntry } from './toolchains.ts';

/** All that one program may do with files, whatever enforces it. Paths are real. */
export interface Reach {
  readonly read: readonly string[];
  /** The links by which those are known. */
  readonly links: readonly Link[];
  readonly atHome: readonly HomeEntry[];
  readonly own: readonly string[];
  /** These seem empty, which neither a search nor a program that loads `.env` stumbles over. */
  readonly empty: readonly string[];
  /** These cannot be opened, since git would record them as empty, or since they are the system's. */
  readonly denied: readonly string[];
  /** Both of those, and the links by which the hidden ones are named. A new file in such a place would lie open. */
  readonly watched: readonly string[];
  /** Some are denied for the first reason. */
  readonly deniesToGit: boolean;
  readonly write: readonly string[];
  /** Within `write`, what may not be changed, and what may only not be removed. */
  readonly protect: readonly string[];
  readonly keep: readonly string[];
  /** The grants to write whose directory cannot be read, so that each is shown only as the file that it is now. */
  readonly alone: readonly string[];
}

type Readable = Pick<Reach, 'read' | 'links'>;

/** Gives each program's reach. What all of them share is worked out once. An image has a system and toolchains of its own. */
export function reachUnder(
  { read = [], workspace, guarded }: SandboxOptions,
  inImage = false,
): (program: Program, job: Job) => Reach {
  const { unseen = [], hidden: toHide = [], readOnly = [] } = guarded?.() ?? {};
  const ownedByRoot =
    process.geteuid?.() === 0 && !inImage ? privateSettings().filter((path) => !read.includes(path)) : [];
  const atHome = [
    ...(inImage ? [] : toolchainsAtHome()),
    ...[...gitSettings().filter((path) => !mayHoldCredential(path)), ...read].map(homeEntryOf),
  ].filter(({ path }) => existsSync(path));

  const readable = (paths: readonly string[]): Readable => {
    const traces = [...new Set(paths)].filter((path) => existsSync(path)).map((path) => trace(path));
    const shown = traces.filter(({ real }) => !liesIn([...unseen, ...toHide], real));
    return {
      read: [...new Set(shown.map(({ real }) => real))],
      links: [...new Map(shown.flatMap(({ links }) => links))],
    };
  };
  const controls = [...readOnly, findLauncher() ?? []].flat().flatMap(namesOf);
  const bases = new Map<string, Readable>();
  /** The system, and the toolchains of these directories. The workspace is read only as far as a tool is granted it. */
  const baseFor = (searchPath: string): Readable => {
    const isApart = (path: string): boolean => !workspace || !(contains(path, workspace) || contains(workspace, path));
    const system = (): string[] =>
      inImage ? [] : [...SYSTEM_READABLE, ...searchPath.split(delimiter).flatMap(toolchainOf).filter(isApart)];
    const base = bases.get(searchPath) ?? readable([...system(), ...atHome.map(({ path }) => path)]);
    bases.set(searchPath, base);
    return base;
  };

  return ({ grants = NO_GRANTS, own = [], aliases = [], nests }, { path, env }) => {
    const program = isAbsolute(path) ? trace(path) : { real: '', links: [] };
    // A program that was named by its path may lie among any files, so only a toolchain's folder comes with it.
    const beside = [path, program.real].map(dirname).filter((dir) => nests || /\/bin$|\/node_modules\//.test(dir));
    const base = baseFor([env.PATH ?? '', ...beside].join(delimiter));
    const hiddenNames = toHide.map(namesOf);
    const hidden = hiddenNames.map(([real]) => real);

    // A directory of ours that was put among the user's files is guarded like those.
    const isAmongFiles = (directory: string): boolean =>
      !!workspace &&
      (contains(directory, workspace) || contains(workspace, directory)) &&
      !liesIn([...unseen, ...readOnly], directory);
    const written = [...grants.write, ...grants.create.map((each) => resolve(each)), ...own.filter(isAmongFiles)];
    const repository = workspace && linkedRepository(workspace);
    const withRepository = (paths: readonly string[]): string[] =>
      repository && liesIn(paths, join(workspace, '.git')) ? [...paths, repository] : [...paths];
    const write = withRepository(written);

    const covered = [...unseen, ...hidden];
    const noticed = covered.filter((each) => {
      const seen = workspace ? gitNoticeOf(each, workspace) : undefined;
      return seen && (seen.notice === 'tracked' || liesIn(write, join(seen.repository, '.git')));
    });

    const guardedPaths = (): string[] => [
      ...controls,
      ...unseen,
      ...hiddenNames.flat(),
      ...(workspace ? protectedElsewhere(workspace, repository) : []).flatMap(namesOf),
    ];
    return {
      read: [
        ...base.read,
        ...withRepository([...grants.read, ...written]).filter((each) => !liesIn(hidden, each)),
        ...(program.real ? [program.real] : []),
      ],
      links: [...base.links, ...program.links, ...aliases.flatMap((alias) => trace(alias).links)],
      atHome: atHome.filter(({ name, offline }) => !name.startsWith('..') && !(offline && grants.network)),
      own: own.filter((directory) => !isAmongFiles(directory)).flatMap(realIfPresent),
      empty: covered.filter((each) => !noticed.includes(each)),
      denied: [...noticed, ...ownedByRoot],
      watched: [...unseen, ...hiddenNames.flat(), ...ownedByRoot],
      deniesToGit: noticed.length > 0,
      write,
      alone: written.filter((each) => each !== workspace && !liesIn([...grants.read, ...written], dirname(each))),
      protect: write.length > 0 ? [...new Set(guardedPaths())].filter((each) => overlaps(write, each)) : [],
      keep: [workspace ?? [], repository ?? []].flat(),
    };
  };
}

function homeEntryOf(path: string): HomeEntry {
  return { name: relative(homedir(), path), path };
}

function overlaps(paths: readonly string[], other: string): boolean {
  return paths.some((path) => contains(path, other) || contains(other, path));
}
