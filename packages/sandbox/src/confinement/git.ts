import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';
import { realIfPresent } from './paths.ts';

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

/** Where a linked worktree or a submodule keeps its history. Anyone can write a `.git` file, so that must point back. */
export function linkedRepository(workspace: string): string | undefined {
  const pointer = join(workspace, '.git');
  const [, written] = /^gitdir: (.+)/.exec(orUndefined(() => textOf(pointer)) ?? '') ?? [];
  const [own] = written === undefined ? [] : realIfPresent(resolve(workspace, written.trim()));
  if (own === undefined) return undefined;
  const read = (name: string): string | undefined => realIfPresent(resolve(own, textOf(join(own, name)).trim()))[0];
  if (read('gitdir') === pointer && read('commondir') === dirname(dirname(own))) return read('commondir');
  const isSubmodule = pathsIn(join(own, 'config'), 'worktree').flatMap(realIfPresent).includes(workspace);
  return isSubmodule && existsSync(join(own, 'HEAD')) ? own : undefined;
}

/** The hooks and settings that a repository takes from other places than its own. */
export function borrowedByGit(workspace: string, repository = join(workspace, '.git')): string[] {
  const config = join(repository, 'config');
  const hooks = [join(repository, 'hooks'), ...(orUndefined(() => pathsIn(config, 'hookspath', workspace)) ?? [])];
  const linked = hooks.flatMap((directory) =>
    (orUndefined(() => readdirSync(directory, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => join(directory, name)),
  );
  return [...hooks, ...linked, ...(orUndefined(() => pathsIn(config, 'path')) ?? [])];
}
