import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { isInside, sha256, ToolCladError } from '@toolclad/contract/internal';
import { appending, keep, readSettings } from '@toolclad/importer';
import {
  configuredPath,
  findProject,
  holdsHome,
  loadValidControlFiles,
  placeOfNewProject,
  projectAt,
  realOrAsWritten,
  stateOfAllProjects,
} from '@toolclad/project';
import { projectOf } from '../client/choose.ts';
import { configHome } from '../client/configurations.ts';
import type { Configuration } from '../client/configurations.ts';
import { valueAt } from '../documents/format.ts';
import type { Site } from '../plan/server.ts';

/** The project for a configuration, which need not exist yet. It writes nothing. */
export function siteFor({ client, entries, folder }: Configuration, cwd: string, named: string | undefined): Site {
  const served = Object.values(entries)
    .flatMap((entry) => projectOf(entry) ?? [])
    .find((dir) => projectAt(dir));
  const start = folder ?? cwd;
  // Every server reads the workspace, so a home directory does not become one unasked.
  const chosen =
    named ?? served ?? findProject(start) ?? (holdsHome(start) ? join(configHome(), 'symbi', client) : start);
  const top = realOrAsWritten(resolve(cwd, chosen));
  const project = realOrAsWritten(projectAt(top) ?? placeOfNewProject(top));
  const root = valueAt(readSettings(project).data, ['workspace', 'root']);
  const workspace = typeof root === 'string' ? realOrAsWritten(configuredPath(project, root)) : top;
  const id = `${basename(project).replace(/\W/g, '').slice(0, 64)}-${sha256(project).slice(-12)}`;
  const store = join(stateOfAllProjects(), 'adopted', `${id}.toml`);
  if (isInside(store, workspace)) {
    throw new ToolCladError({
      code: 'credential_exposed',
      message: `the secrets would lie in the workspace ${workspace}`,
      hint: 'Name a narrower directory with --project DIR.',
    });
  }
  const data = join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'symbi', id);
  return { project, cwd: folder === undefined ? workspace : realOrAsWritten(folder), store, data };
}

/** Gives the project its `symbiont.toml` if it has none, and throws unless it loads. */
export async function requireProject(
  project: string,
  newSettings: (project: string) => Promise<string>,
): Promise<void> {
  const settings = readSettings(project);
  if (settings.bytes) return void (await loadValidControlFiles(project));
  const text = projectAt(project) === undefined ? await newSettings(project) : '';
  mkdirSync(project, { recursive: true });
  await keep(project, [], { settings: appending(settings, text) });
}
