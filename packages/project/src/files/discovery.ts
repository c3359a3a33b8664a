import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import {
  isInside,
  messageOf,
  orUndefined,
  realLocation,
  systemCodeOf,
  ToolCladError,
} from '@toolclad/contract/internal';

export const SETTINGS_FILE = 'symbiont.toml';
/** Symbiont's other file of settings. */
export const OLDER_SETTINGS_FILE = 'symbi.toml';
export const TYPES_FILE = 'toolclad.toml';
export const SERVERS_FILE = 'mcp-config.toml';
export const SIGNED_TYPES_FILE = 'tools/toolclad.toml';
export const SCOPE_FILE = 'scope/scope.toml';
/** Holds the project of a repository that has other uses for the names of the control folders. */
export const PROJECT_FOLDER = '.symbi';
export const MANIFEST_SUFFIX = '.clad.toml';

/** Each has a folder under `policies/` that loads for it alone. */
export type EntryPoint = 'run' | 'mcp' | 'managed-cli';
export const ENTRY_POINTS: readonly EntryPoint[] = ['run', 'mcp', 'managed-cli'];

/** Every place where a file changes what the project allows, whether or not anything is there yet. */
export const CONTROL_LOCATIONS = [
  'tools',
  'policies',
  'agents',
  'scope',
  TYPES_FILE,
  SETTINGS_FILE,
  OLDER_SETTINGS_FILE,
  SERVERS_FILE,
  '.symbiont',
  PROJECT_FOLDER,
];

/** A link that leads nowhere counts, so that it is reported rather than taken for an absent file. */
export function isPresent(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return systemCodeOf(error) !== 'ENOTDIR';
  }
}

/** The files below a folder of the project, relative to the project and in a stable order. Links are followed. */
export function filesBelow(projectDir: string, folder: string): string[] {
  try {
    return isPresent(join(projectDir, folder)) ? [...walk(projectDir, folder, [])] : [];
  } catch (error) {
    const message = `cannot list ${folder}/: ${messageOf(error)}`;
    throw new ToolCladError(
      { code: 'project_unreadable', message, hint: 'Check that it is a readable folder.' },
      { cause: error },
    );
  }
}

export function manifestFiles(projectDir: string): string[] {
  return filesBelow(projectDir, 'tools').filter(isManifestPath);
}

export function isManifestPath(path: string): boolean {
  return path.endsWith(MANIFEST_SUFFIX) && !path.split('/').some(isPassedOver);
}

/** Editors, macOS and Kubernetes leave hidden copies beside the real files. */
function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

function* walk(projectDir: string, folder: string, ancestors: readonly string[]): Generator<string> {
  const real = realpathSync.native(join(projectDir, folder));
  if (ancestors.includes(real)) return;
  for (const entry of readdirSync(real, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (isPassedOver(entry.name)) continue;
    const target = entry.isSymbolicLink() ? statSync(join(real, entry.name), { throwIfNoEntry: false }) : entry;
    if (target?.isDirectory()) yield* walk(projectDir, `${folder}/${entry.name}`, [...ancestors, real]);
    else yield `${folder}/${entry.name}`;
  }
}

/** A directory's `.symbi/` if that is a project, or else itself. That comes first, since tools may write what is beside it. */
export function controlDirectory(dir: string): string {
  return isPresent(join(dir, PROJECT_FOLDER, SETTINGS_FILE)) ? join(dir, PROJECT_FOLDER) : dir;
}

/** The project that a directory is or holds, which has `symbiont.toml` or a manifest in `tools/`. */
export function projectAt(given: string): string | undefined {
  const dir = controlDirectory(given);
  const isProject =
    isPresent(join(dir, SETTINGS_FILE)) || (realDirectory(join(dir, 'tools')) && manifestFiles(dir).length > 0);
  return isProject ? dir : undefined;
}

/** The nearest project, from `start` upward. */
export function findProject(start: string): string | undefined {
  const dir = resolve(start);
  return projectAt(dir) ?? (dirname(dir) === dir ? undefined : findProject(dirname(dir)));
}

/** The real path of a directory that is a project. */
export function projectDirectory(given: string): string {
  const dir = realDirectory(controlDirectory(resolve(given)));
  if (dir && (isPresent(join(dir, 'tools')) || isPresent(join(dir, SETTINGS_FILE)))) return dir;
  throw new ToolCladError({
    code: 'project_not_found',
    message: dir ? `${dir} has neither tools/ nor ${SETTINGS_FILE}` : `${given} is not a directory`,
    hint: 'Name the directory that holds tools/, or make a project with `symbi init`.',
  });
}

export function realDirectory(path: string): string | undefined {
  return orUndefined(() => (statSync(path).isDirectory() ? realpathSync.native(path) : undefined));
}

/** A path from a control file: relative to the project, or to the home directory after `~/`. */
export function configuredPath(projectDir: string, written: string): string {
  return /^~(\/|$)/.test(written) ? join(homedir(), written.slice(1)) : resolve(projectDir, written);
}

/** Where a configured path leads a program, which follows a link before the `..` after it. */
export function followedPath(projectDir: string, written: string): string {
  const climb = written.search(/\/\.\.(\/|$)/);
  const [start, rest] = climb === -1 ? [written, ''] : [written.slice(0, climb) || '/', written.slice(climb)];
  return resolve(realOrAsWritten(configuredPath(projectDir, start) + rest));
}

/** No argument can be resolved through a path that fails here either. */
export function realOrAsWritten(path: string): string {
  return orUndefined(() => realLocation(path)) ?? path;
}

/** Whether a path is the user's home directory, or lies above it. */
export function holdsHome(path: string): boolean {
  return isInside(realOrAsWritten(homedir()), realOrAsWritten(path));
}

/** The name under which the project knows a file, however the user reached it. */
export function nameOfFile(dir: string, given: string, known: readonly string[]): string {
  const target = realOrAsWritten(resolve(given));
  const same = known.find((path) => realOrAsWritten(resolve(dir, path)) === target);
  return same ?? (isInside(target, dir) ? relative(dir, target) : target);
}
