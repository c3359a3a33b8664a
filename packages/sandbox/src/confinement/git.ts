import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';
import { linksIn, realIfPresent } from './paths.ts';

const textOf = (path: string): string =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ? (orUndefined(() => readFileSync(path, 'utf8')) ?? '') : '';

/** The values of some keys in a file of git's settings, as absolute paths. */
function pathsIn(file: string, keys: string, base = dirname(file)): string[] {
  const settings = textOf(file).matchAll(new RegExp(`^\\s*(?:${keys})\\s*=\\s*"?([^"#;\\n]*[^"#;\\s])`, 'gim'));
  return [...settings].map(([, path = '']) => resolve(base, path.replace(/^~(?=\/)/, homedir())));
}

/** The user's own settings, without which a commit has no author, and takes in files that are meant to be ignored. */
export function gitSettings(): string[] {
  const files = ['.gitconfig', '.config/git/config', '.config/git/ignore', '.config/git/attributes'];
  const own = files.map((file) => join(homedir(), file));
  const named = own.flatMap((file) => pathsIn(file, 'path|excludesfile|attributesfile'));
  return [...own, ...named].filter((path) => orUndefined(() => statSync(path).isFile()));
}

/** A workspace's `.git`, or where that file says that it is. */
export function ownDirectoryOf(workspace: string): string | undefined {
  const [, written = '.git'] = /^gitdir: (.+)/.exec(orUndefined(() => textOf(join(workspace, '.git'))) ?? '') ?? [];
  const directory = resolve(workspace, written.trim());
  return existsSync(directory) ? realIfPresent(directory)[0] : undefined;
}

/** Where a linked worktree or a submodule keeps its history. Anyone can write a `.git` file, so that must point back. */
export function linkedRepository(workspace: string): string | undefined {
  const [pointer, own] = [join(workspace, '.git'), ownDirectoryOf(workspace)];
  if (own === undefined || own === pointer) return undefined;
  const read = (name: string): string | undefined => realIfPresent(resolve(own, textOf(join(own, name)).trim()))[0];
  if (read('gitdir') === pointer && read('commondir') === dirname(dirname(own))) return read('commondir');
  const isSubmodule = pathsIn(join(own, 'config'), 'worktree').flatMap(realIfPresent).includes(workspace);
  return isSubmodule && existsSync(join(own, 'HEAD')) ? own : undefined;
}

let ownSettings: string[] | undefined;

/** The hooks and settings that a repository takes from other places than its own. */
export function borrowedByGit(workspace: string, repository = join(workspace, '.git')): string[] {
  const config = join(repository, 'config');
  const hooks = [
    join(repository, 'hooks'),
    ...[config, ...(ownSettings ??= gitSettings())].flatMap(
      (file) => orUndefined(() => pathsIn(file, 'hookspath', workspace)) ?? [],
    ),
  ];
  return [...hooks, ...hooks.flatMap(linksIn), ...(orUndefined(() => pathsIn(config, 'path')) ?? [])];
}
