import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { contains, orUndefined } from '@toolclad/contract/internal';
import { childEnvironment, findExecutable } from '../program.ts';
import { ownDirectoryOf } from './git.ts';
import { ancestorsOf, realIfPresent } from './paths.ts';

/** Why git would take a path for changed, if it seemed empty. `unignored` is a file that `git add` would take in. */
export type Notice = 'tracked' | 'unignored';

const known = new Map<string, { stamp: string; notice: Notice | undefined }>();

/** Asks the repository nearest above the path, and again only when its index or what it ignores has changed. */
export function gitNoticeOf(path: string, workspace: string): { notice: Notice; repository: string } | undefined {
  const above = ancestorsOf(path).filter((directory) => contains(workspace, directory));
  const repository = above.find((directory) => existsSync(join(directory, '.git')));
  const own = repository && existsSync(path) && ownDirectoryOf(repository);
  if (!own) return undefined;
  const sources = [join(own, 'index'), join(own, 'info/exclude'), ...above.map((each) => join(each, '.gitignore'))];
  const stamp = sources.map((file) => orUndefined(() => statSync(file, { throwIfNoEntry: false })?.ctimeMs)).join();
  const last = known.get(path);
  const notice = last?.stamp === stamp ? last.notice : askGit(path, repository, workspace);
  known.set(path, { stamp, notice });
  return notice && { notice, repository };
}

function askGit(path: string, cwd: string, workspace: string): Notice | undefined {
  const env = childEnvironment();
  // This git is not confined, so it must be none that a tool could have written.
  const outside = env.PATH.split(delimiter).filter(
    (entry) => !realIfPresent(entry).some((real) => contains(workspace, real)),
  );
  const git = findExecutable('git', '/', outside.join(delimiter) || '/usr/bin');
  if (git === undefined) return undefined;
  const args = [
    '-c',
    'core.fsmonitor=false',
    '--literal-pathspecs',
    'ls-files',
    '-tzco',
    '--exclude-standard',
    '--',
    path,
  ];
  const { status, stdout } = spawnSync(git, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 26, timeout: 10_000 });
  const listed = status === 0 ? stdout.split('\0').filter(Boolean) : undefined;
  if (!listed || listed.some((entry) => !entry.startsWith('?'))) return 'tracked';
  return listed.some((entry) => join(cwd, entry.slice(2)) === path) ? 'unignored' : undefined;
}
