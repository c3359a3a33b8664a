import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { contains, MOST_LINKS, orUndefined, targetFrom } from '@toolclad/contract/internal';

export function liesIn(directories: readonly string[], path: string): boolean {
  return directories.some((directory) => contains(directory, path));
}

export function realIfPresent(path: string): string[] {
  return orUndefined(() => [realpathSync.native(path)]) ?? [];
}

/** From the path's own directory up to the root. */
export function ancestorsOf(path: string): string[] {
  return path === '/' ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

export type Link = readonly [path: string, target: string];

/** Where a path leads, whether or not anything is there, and each link on the way. */
export function trace(path: string, linksLeft = MOST_LINKS): { real: string; links: Link[] } {
  const links: Link[] = [];
  let real = '/';
  for (const name of path.split('/').filter(Boolean)) {
    const entry = name === '..' || name === '.' ? join(real, name) : `${real === '/' ? '' : real}/${name}`;
    const target = linksLeft > links.length ? orUndefined(() => targetOf(entry)) : undefined;
    const onward = target === undefined ? undefined : trace(targetFrom(real, target), linksLeft - links.length - 1);
    if (target !== undefined && onward) links.push([entry, target], ...onward.links);
    real = onward?.real ?? entry;
  }
  return { real, links };
}

/** Where a path leads, and the links by which it could be made to lead elsewhere. */
export function namesOf(path: string): [real: string, ...links: string[]] {
  const { real, links } = trace(path);
  return [real, ...links.map(([link]) => link)];
}

function targetOf(entry: string): string | undefined {
  return lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(entry) : undefined;
}

/** The links in a directory, if there is one. */
export function linksIn(directory: string): string[] {
  const entries = existsSync(directory)
    ? orUndefined(() => readdirSync(directory, { withFileTypes: true }))
    : undefined;
  return (entries ?? []).filter((entry) => entry.isSymbolicLink()).map(({ name }) => join(directory, name));
}
