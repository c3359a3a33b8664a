import { execFileSync } from 'node:child_process';
import { orUndefined } from '@toolclad/contract/internal';

/** The names of the groups that this process is in, of which Node gives only the numbers. */
export function groupNames(): string[] {
  // The path is whole, since PATH may lead into the workspace.
  const names = orUndefined(() => execFileSync('/usr/bin/id', ['-Gn'], { encoding: 'utf8', stdio: 'pipe' }));
  return names?.trim().split(' ') ?? [];
}
