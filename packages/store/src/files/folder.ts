import { readdirSync } from 'node:fs';
import { systemCodeOf } from '@toolclad/contract/internal';

/** None, for a folder that is not there yet. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return [];
    throw error;
  }
}

/** A hash as part of a file's name. */
export function hexOf(hash: string): string {
  return hash.slice('sha256:'.length);
}
