import { join, relative } from 'node:path';
import { comment, section } from '@toolclad/config';
import { isInside, objectIn, orUndefined, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { readSettings } from '@toolclad/importer';
import { hiddenLocations, loadValidControlFiles, previewProject, SETTINGS_FILE } from '@toolclad/project';
import { Unadoptable } from '../client/values.ts';
import { valueAt } from '../documents/format.ts';
import { readText, replaceBytes } from '../documents/text-file.ts';
import { setKey, toml } from '../documents/toml.ts';
import type { Plan } from '../plan/server.ts';

/** Where a server came from, as a comment in its table says. The digest is of its entry without the secrets. */
export interface Origin {
  readonly source: string;
  readonly digest: string;
}

export function serversIn(project: string): JsonObject {
  return objectIn(valueAt(readSettings(project).data, ['mcp', 'servers']));
}

export function originsIn(project: string): Map<string, Origin> {
  const marks = readSettings(project).text.matchAll(
    /^\s*\[mcp\.servers\.([\w-]+)\]\s*# Adopted from (.*) \((\w+)\)\.$/gm,
  );
  return new Map([...marks].map(([, name = '', source = '', digest = '']) => [name, { source, digest }]));
}

export function tablesOf(name: string, { table, env, placeholders }: Plan, { source, digest }: Origin): string {
  const path = ['mcp', 'servers', name];
  return [
    section(path, table).replace('\n', () => `\n${comment(`Adopted from ${source} (${digest}).`)}\n`),
    ...(env ? [section([...path, 'env'], env)] : []),
    ...[...placeholders.credentials].map(([credential, fields]) => section(['credentials', credential], fields)),
  ].join('\n\n');
}

/** The credentials that a server's table names, and nothing else in the file does. */
export function credentialsOf(project: string, server: string): string[] {
  const { text, data } = readSettings(project);
  const own = JSON.stringify(valueAt(data, ['mcp', 'servers', server]) ?? {});
  const rest = toml.remove(text, ['mcp', 'servers', server]);
  return Object.keys(objectIn(data.credentials)).filter(
    (name) => own.includes(`{_secret:${name}}`) && !rest.includes(`{_secret:${name}}`),
  );
}

/** Edits `symbiont.toml`, if the project loads with the edit. `first` runs once that is known. */
export async function amend(project: string, edit: (text: string) => string, first?: () => void): Promise<void> {
  const file = join(project, SETTINGS_FILE);
  const { text, encode } = readText(file);
  const edited = edit(text);
  if (!orUndefined(() => toml.read(edited, file)))
    throw new Unadoptable(`${SETTINGS_FILE} cannot be added to; write its tables under [headers] of their own`);
  const [error] = (await previewProject(project, new Map([[SETTINGS_FILE, encode(edited)]]))).errors;
  if (error) throw new Unadoptable(`${error.message}. ${error.hint}`);
  if (readText(file).text !== text) {
    const message = `${SETTINGS_FILE} was edited meanwhile`;
    throw new ToolCladError({ code: 'file_edited', message, hint: 'Run this again.' });
  }
  first?.();
  replaceBytes(file, encode(edited));
}

/** Keeps a file of the workspace from every confined program. */
export async function hide(project: string, file: string | undefined): Promise<void> {
  if (file === undefined) return;
  const control = await loadValidControlFiles(project);
  if (!isInside(file, control.workspace) || hiddenLocations(control).some((path) => isInside(file, path))) return;
  const hidden = [...(control.settings.sandbox?.hide ?? []), relative(control.workspace, file)];
  await amend(project, (text) => setKey(text, ['sandbox'], 'hide', hidden));
}
