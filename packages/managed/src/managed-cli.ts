import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isInside, orUndefined } from '@toolclad/contract/internal';
import { locateProgram } from '@toolclad/manifest/internal';
import { configuredPath, limitsOf, realOrAsWritten, secretLocations } from '@toolclad/project';
import type { ControlFiles } from '@toolclad/project';
import { openSandbox } from '@toolclad/sandbox';
import type { ManagedCli } from './worker.ts';

/** A worker is confined whatever tier the project's tools have, and sees neither the workspace nor the project. */
export function managedCliOf(control: ControlFiles): ManagedCli | undefined {
  const { settings, inferenceKey: credential, files, workspace } = control;
  const { managed_cli: managed, sandbox } = settings;
  if (!managed?.inference || managed.executable === undefined || !credential) return undefined;
  const secret = secretLocations(control);
  const hidden = [...secret, workspace, files.dir];
  // To a sandbox, a grant within a hidden directory is an exception that is meant. These were made for the tools.
  const read = (sandbox?.read ?? [])
    .map((path) => configuredPath(files.dir, path))
    .filter((path) => !liesIn(hidden, path));
  // A worker starts in its private directory, where a relative path would lead nowhere.
  const args = managed.args?.map((word) => (/^(\.\.?|~)\//.test(word) ? configuredPath(files.dir, word) : word));
  return {
    executable: locateProgram(
      managed.executable.replace(/^~\/.*/, (path) => configuredPath(files.dir, path)),
      files.dir,
    ),
    args,
    scripts: (args ?? []).filter((word) => isFile(word) && !liesIn(secret, word)).map(realOrAsWritten),
    inference: managed.inference,
    credential,
    uplink: control.uplink,
    sandbox: openSandbox('landlock', { read, limits: limitsOf(settings), guarded: () => ({ unseen: hidden }) }),
  };
}

function liesIn(locations: readonly string[], path: string): boolean {
  return locations.some((location) => isInside(realOrAsWritten(path), location));
}

function isFile(word: string): boolean {
  return orUndefined(() => isAbsolute(word) && statSync(word).isFile()) ?? false;
}
