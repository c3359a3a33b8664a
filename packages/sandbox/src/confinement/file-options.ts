import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contains, orUndefined } from '@toolclad/contract/internal';
import { each } from '../job.ts';
import { liesIn } from './paths.ts';
import { EXEMPT_NAMES, GIT_SETTINGS, PROTECTED_NAMES } from './protected.ts';
import type { Reach } from './reach.ts';

// The launcher's options for a reach. launcher/launcher.h says what each one means.

type Role = '--read' | '--own' | '--deny' | '--empty';

/** What is said of each path. The one nearest above a file decides for it. */
export function rolesOf({ read, own, empty, denied }: Reach): Map<string, Role> {
  const all = (role: Role, paths: readonly string[]): [string, Role][] => paths.map((path) => [path, role]);
  return new Map([...all('--read', read), ...all('--deny', denied), ...all('--empty', empty), ...all('--own', own)]);
}

export function roleAt(roles: ReadonlyMap<string, Role>, path: string): Role | undefined {
  for (let above = path; above !== ''; above = above.slice(0, above.lastIndexOf('/'))) {
    const role = roles.get(above);
    if (role) return role;
  }
  return undefined;
}

export const isShown = (role: Role | undefined): boolean => role === '--read' || role === '--own';

interface View {
  readonly options: readonly string[];
  /** To be made in it, where the host has them. */
  readonly directories: readonly string[];
}

const MOST_VIEWS = 64;
/** Most calls of a tool have the same, and working one out takes longer than looking it up. */
const views = new Map<string, View>();

/** In namespaces: mounts, from the outermost in. */
export function viewOptions(reach: Reach, cwd: string): string[] {
  const key = JSON.stringify([reach, cwd]);
  const view = views.get(key) ?? viewOf(reach, cwd);
  if (views.size >= MOST_VIEWS) views.clear();
  views.set(key, view);
  return view.options.concat(each('--dir', view.directories.filter(existsSync)));
}

/** The paths whose role is not that of the directory that they are in. */
export function mountsOf(roles: ReadonlyMap<string, Role>): [string, Role][] {
  return [...roles].filter(
    ([path, role]) => role === '--own' || isShown(role) !== isShown(roleAt(roles, dirname(path))),
  );
}

function viewOf(reach: Reach, cwd: string): View {
  const roles = rolesOf(reach);
  const isWithinGrant = (path: string): boolean => isShown(roleAt(roles, dirname(path)));
  const links = [...new Map(reach.links)].filter(([path]) => !isWithinGrant(path));
  return {
    options: [
      ...mountsOf(roles)
        .sort(([a], [b]) => a.length - b.length)
        .flatMap(([path, role]) => [role, path]),
      ...links.flatMap(([path, target]) => ['--link', path, '--to', target]),
      ...each('--hidden', reach.watched.filter(isWithinGrant)),
    ],
    directories: [cwd, ...reach.write.map(dirname)].filter((path) => !roleAt(roles, path)),
  };
}

/** With Landlock alone, which can only allow: to leave something out of a directory is to grant all that is beside it. */
export function ruleOptions(reach: Reach): string[] {
  const roles = rolesOf(reach);
  const covered = coveredIn(reach);
  const around = (path: string): string[] => {
    if (!covered.some((inner) => contains(path, inner))) return [path];
    const entries = covered.includes(path) ? [] : (orUndefined(() => readdirSync(path, { withFileTypes: true })) ?? []);
    return entries.flatMap((entry) => (entry.isSymbolicLink() ? [] : around(join(path, entry.name))));
  };
  const outermost = [...new Set(reach.read)].filter((path) => roleAt(roles, dirname(path)) !== '--read');
  const split = outermost.filter((path) => covered.some((inner) => inner !== path && contains(path, inner)));
  // No rule leaves out what is absent now, so the launcher must not take one that it finds for covered.
  const absent = [...reach.empty, ...reach.denied].filter((path) => !covered.includes(path));
  const watched = reach.watched.filter((path) => roleAt(roles, dirname(path)) === '--read');
  return [
    ...each('--read', outermost.flatMap(around)),
    ...each('--list', split),
    ...each('--own', reach.own),
    ...watched.flatMap((path) => [absent.includes(path) ? '--absent' : '--hidden', path]),
  ];
}

/** What has to be left out of the directories that may be read. */
export function coveredIn({ read, empty, denied }: Reach): string[] {
  return [...empty, ...denied].filter((path) => liesIn(read, path) && existsSync(path));
}

export function writeOptions({ write, protect, keep, alone }: Reach): string[] {
  if (write.length === 0) return [];
  return [
    ...each('--write', write),
    ...each('--protect', protect),
    ...each('--keep', keep),
    ...each('--alone', alone),
    ...each('--name', PROTECTED_NAMES),
    ...each('--exempt', EXEMPT_NAMES),
    ...each('--setting', GIT_SETTINGS),
  ];
}
