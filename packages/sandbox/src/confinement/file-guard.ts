import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { contains } from '@toolclad/contract/internal';
import type { GuardedPaths } from '../sandbox.ts';
import { protectedElsewhere } from './elsewhere.ts';
import { linkedRepository } from './git.ts';
import { liesIn, namesOf, trace } from './paths.ts';
import { EXEMPT_NAMES, GIT_SETTINGS, protectedPartOf } from './protected.ts';

type PathTest = (path: string) => boolean;

/**
 * What no grant opens, for code that opens files in this process, where no launcher stands guard. It holds in every
 * tier. Paths are absolute, with no link before their last name. Links change, so take a test afresh for each call.
 */
export class FileGuard {
  readonly #workspace: string;
  readonly #find: () => GuardedPaths;
  #found: GuardedPaths | undefined;

  constructor(workspace: string, find: () => GuardedPaths) {
    this.#workspace = workspace;
    this.#find = find;
  }

  get #paths(): GuardedPaths {
    if (this.#found) return this.#found;
    const found = this.#find();
    return (this.#found = { ...found, readOnly: found.readOnly.flatMap(namesOf) });
  }

  /** Tells what may be neither read nor listed. */
  hiddenTest(): PathTest {
    const { unseen, hidden } = this.#paths;
    const covered = [...unseen, ...hidden.map((path) => trace(path).real)];
    return (path) => liesIn(covered, path);
  }

  /** Tells what may not be written, made, moved or removed. Case is ignored, as some file systems ignore it. */
  protectedTest(): PathTest {
    const workspace = this.#workspace;
    const { unseen, hidden, readOnly } = this.#paths;
    const linked = [...hidden, ...protectedElsewhere(workspace, linkedRepository(workspace))].flatMap(namesOf);
    const guarded = [...unseen, ...readOnly, ...linked].map((path) => path.toLowerCase());
    return (path) => {
      const folded = path.toLowerCase();
      return (
        contains(path, workspace) ||
        guarded.some((each) => contains(each, folded) || contains(folded, each)) ||
        this.#namesIn(path).includes('.git') ||
        isRepositoryHead(path) ||
        protectedPartOf(path, workspace) !== undefined
      );
    };
  }

  /** Whether a move would take something from where protected names are free to where they are not. */
  leavesExemption(from: string, to: string): boolean {
    const isExempt: PathTest = (path) => this.#namesIn(path).some((name) => EXEMPT_NAMES.includes(name));
    return isExempt(from) && !isExempt(to);
  }

  #namesIn(path: string): string[] {
    return relative(this.#workspace, path).toLowerCase().split('/');
  }
}

/** While it was away, the settings beside it could be written. A `head` is one only where case is ignored. */
function isRepositoryHead(path: string): boolean {
  const name = basename(path);
  if (name.toUpperCase() !== 'HEAD') return false;
  return GIT_SETTINGS.some((other) => existsSync(join(dirname(path), name === 'HEAD' ? other : other.toUpperCase())));
}
