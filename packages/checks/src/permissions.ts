import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { displayCommand, isInside, messageOf, ToolCladError } from '@toolclad/contract/internal';
import { readPublicKey } from '@toolclad/evidence/internal';
import type { ControlFiles } from '@toolclad/project';
import { ok, warning } from './observation.ts';
import type { Observation } from './observation.ts';

const MOVE_STATE = 'Choose another place with [state] dir in symbiont.toml.';

export function checkState(stateDir: string, workspace: string): Observation[] {
  try {
    const key = readPublicKey(stateDir);
    accessSync(nearestExisting(join(stateDir, 'governed')), constants.W_OK | constants.X_OK);
    const usable = ok(key ? `private, with the public key ${key}` : 'can be made, on the first run');
    const message = 'the state directory is inside the workspace, where a tool could come upon the signing key';
    return isInside(stateDir, workspace) ? [usable, warning(message, MOVE_STATE)] : [usable];
  } catch (error) {
    const fix = error instanceof ToolCladError ? error.hint : MOVE_STATE;
    return [{ status: 'error', message: messageOf(error), fix }];
  }
}

/** Whoever can change a control file, or add one, decides what runs. */
export function checkControlPermissions({ files }: ControlFiles): Observation[] {
  const paths = new Set(files.paths.flatMap((path) => [path, dirname(path)]).map((path) => join(files.dir, path)));
  const open = [...paths].filter((path) => existsSync(path) && statSync(path).mode & constants.S_IWOTH);
  if (open.length === 0) return [ok('no control file is writable by everyone')];
  const fix = `Run: ${displayCommand(['chmod', 'o-w', ...open])}`;
  return [warning('any user of this machine can change what the project allows', fix)];
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}
