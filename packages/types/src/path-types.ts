import { statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isInside, quoted, realLocation, systemCodeOf } from '@toolclad/contract/internal';
import { reject } from './base-type.ts';
import type { BaseType, PathRules } from './base-type.ts';
import { textOf } from './text-types.ts';

const LONGEST_PATH_BYTES = 4096;
const FORBIDDEN = /[\p{Cc};|`<>]|\$\(/u;

export const path: BaseType = {
  kind: 'string',
  jsonSchema: { type: 'string' },
  isPath: true,
  normalise(value, _rules, paths) {
    const written = requireSafeSpelling(textOf(value));
    // Checked again, because a link may lead to a name that could not have been written.
    return paths ? requireSafeSpelling(confine(written, paths)) : written;
  },
};

export const credentialFile: BaseType = {
  ...path,
  normalise(value, rules, paths) {
    const relative = textOf(path.normalise(value, rules, paths));
    if (paths && !statSync(join(paths.workspace, relative), { throwIfNoEntry: false })?.isFile()) {
      reject('must name an existing regular file');
    }
    return relative;
  },
};

function requireSafeSpelling(text: string): string {
  const [found] = FORBIDDEN.exec(text) ?? [];
  if (found !== undefined) reject(`must be a path without ${quoted(found)}`);
  if (text === '') reject('must not be empty', 'Use "." for the workspace itself.');
  if (Buffer.byteLength(text) > LONGEST_PATH_BYTES) reject(`must be at most ${LONGEST_PATH_BYTES} bytes long`);
  if (text.split(/[/\\]/).includes('..'))
    reject('must not have a ".." segment', 'Give the path from the workspace root.');
  if (/^[a-z]:/i.test(text)) reject('must not have a drive letter', 'Give the path from the workspace root.');
  if (text.startsWith('\\')) reject('must not start with a backslash', 'Give the path from the workspace root.');
  return text;
}

/** The real, workspace-relative form of a path, which is what policy judges and the program gets. */
function confine(written: string, { workspace, secret, hidden = [], readOnly, namesLinks }: PathRules): string {
  const named = resolve(workspace, written);
  const real = namesLinks ? join(locate(dirname(named)), basename(named)) : locate(named);
  // Decoded, such a name would stand for another file than the one that was checked.
  if (real.slice(workspace.length).includes('\ufffd')) reject('leads to a name that is not UTF-8', 'Rename the file.');
  if (!isInside(real, workspace)) {
    reject('leads outside the workspace', 'Name a file inside the workspace. Links are followed.');
  }
  if (secret.some((location) => isInside(real, location) || isInside(location, real))) {
    reject(
      'is in or above the state directory or a credential store',
      'Name a narrower path. An operator can move the state out of the workspace with [state] dir in symbiont.toml.',
    );
  }
  if (hidden.some((location) => isInside(real, location)))
    reject(
      'is hidden from tools',
      'No tool is given the state directory, a credential store, or a path in [sandbox] hide.',
    );
  if (readOnly.some((location) => isInside(real, location))) {
    reject('names a control file of the project', 'Only a tool whose manifest sets read_only = true may be given one.');
  }
  return relative(workspace, real) || '.';
}

function locate(path: string): string {
  try {
    return realLocation(path);
  } catch (error) {
    return reject(
      `cannot be resolved (${systemCodeOf(error) ?? 'unknown error'})`,
      'Check each directory and link on it.',
    );
  }
}
