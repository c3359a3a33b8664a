import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { contains } from '@toolclad/contract/internal';
import { mountsOf, roleAt, rolesOf } from '../confinement/file-options.ts';
import { liesIn } from '../confinement/paths.ts';
import type { Reach } from '../confinement/reach.ts';
import type { ContainerOptions } from '../sandbox.ts';

export interface Mount {
  readonly source: string;
  readonly target: string;
  readonly isWritable: boolean;
}

/** What stands at a path of the container: the host's file of that name, or a cover that is empty or cannot be opened. */
type Showing = readonly [target: string, role: '--read' | '--own' | '--empty' | '--deny', host?: string];

/** The view of a reach as an engine's mounts, from the outermost in. The covers are made in `scratch`. */
export function containerMounts(
  reach: Reach,
  cwd: string,
  scratch: string,
  { volumes = [] }: ContainerOptions,
): Mount[] {
  const roles = rolesOf(reach);
  const own: Showing[] = [...mountsOf(roles), ...submountsIn(roles)].filter(([path]) => existsSync(path));
  const aliased = volumes.flatMap(({ host, guest }): Showing[] => {
    const role = roleAt(roles, host);
    const within = [...(role ? [[host, role] as const] : []), ...own.filter(([path]) => contains(host, path))];
    return host === guest ? [] : within.map(([path, each]) => [guest + path.slice(host.length), each, path]);
  });
  const shown = [...own, ...aliased];
  // Or a write beside a grant in the host's /tmp would seem to succeed, and be lost.
  const frames = [cwd, ...shown.flatMap(([path]) => /^\/tmp\/[^/]+/.exec(path)?.[0] ?? [])]
    .filter(
      (path) =>
        !['/', '/tmp'].includes(path) &&
        !liesIn(
          shown.map(([target]) => target),
          path,
        ),
    )
    .map((path): Showing => [path, '--empty']);
  const all = [...new Map([...frames, ...shown].map((each) => [each[0], each])).values()].sort(
    ([a], [b]) => a.length - b.length,
  );

  return all.map(([target, role, host = target], at) => {
    if (role === '--read' || role === '--own') return { source: host, target, isWritable: role === '--own' };
    const source = join(scratch, `cover-${at}`);
    const inner = all.slice(at + 1).filter(([path]) => contains(target, path));
    makeCover(
      source,
      host,
      role === '--deny',
      inner.map(([path, , of = path]) => [source + path.slice(target.length), of]),
    );
    return { source, target, isWritable: false };
  });
}

/** An engine makes only the top of a mount read-only, so each file system within a grant is mounted by itself. */
function submountsIn(roles: ReturnType<typeof rolesOf>): Showing[] {
  return readFileSync('/proc/self/mountinfo', 'utf8')
    .split('\n')
    .map((line) =>
      (line.split(' ')[4] ?? '').replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8))),
    )
    .filter((path) => path !== '' && roleAt(roles, path) === '--read')
    .map((path) => [path, '--read']);
}

/** As in `launcher/view.c`, what is denied keeps its size and its time, so that git finds nothing changed. */
function makeCover(cover: string, of: string, denies: boolean, points: readonly (readonly [string, string])[]): void {
  const stats = statSync(of);
  if (stats.isDirectory()) {
    mkdirSync(cover);
    for (const [point, host] of points) {
      const isFile = !statSync(host).isDirectory();
      mkdirSync(isFile ? dirname(point) : point, { recursive: true });
      if (isFile) writeFileSync(point, '');
    }
    return chmodSync(cover, denies && points.length === 0 ? 0o444 : 0o755);
  }
  writeFileSync(cover, '');
  truncateSync(cover, denies ? stats.size : 0);
  utimesSync(cover, stats.atime, stats.mtimeMs / 1000);
  chmodSync(cover, denies ? stats.mode & 0o100 : 0o444);
}
