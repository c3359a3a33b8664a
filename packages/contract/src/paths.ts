import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { systemCodeOf } from './problem.ts';

/** As many as Linux follows in one path. */
export const MOST_LINKS = 40;

/** Whether `path` is `directory` or lies below it, letter for letter. Both are absolute and real. */
export function contains(directory: string, path: string): boolean {
  return path.startsWith(directory) && (directory.endsWith(sep) || (path[directory.length] ?? sep) === sep);
}

/** As `contains`, but on macOS in any letter case, since a file that does not exist yet can be named so there. */
export function isInside(path: string, directory: string): boolean {
  return process.platform === 'darwin'
    ? contains(directory.toLowerCase(), path.toLowerCase())
    : contains(directory, path);
}

/** Where an absolute path leads once every link is followed, whether or not anything is there yet. */
export function realLocation(path: string, linksLeft = MOST_LINKS): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (systemCodeOf(error) !== 'ENOENT' || linksLeft === 0) throw error;
  }
  const parent = realLocation(dirname(path), linksLeft);
  const entry = join(parent, basename(path));
  const dangling = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!dangling) return entry;
  return realLocation(targetFrom(parent, readlinkSync(entry)), linksLeft - 1);
}

/** A link's target as an absolute path. `resolve` would cancel `link/..` as text, where the system follows the link. */
export function targetFrom(directory: string, target: string): string {
  return isAbsolute(target) ? target : directory + sep + target;
}
