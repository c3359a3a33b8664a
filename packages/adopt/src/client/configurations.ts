import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside, isList, objectIn, orUndefined } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { holdsHome } from '@toolclad/project';
import { valueAt } from '../documents/format.ts';
import type { Format, Path } from '../documents/format.ts';
import { json } from '../documents/json.ts';
import { readText } from '../documents/text-file.ts';
import { toml } from '../documents/toml.ts';

export type ClientName = 'claude-code' | 'claude-desktop' | 'cursor' | 'vscode' | 'codex';

/** One list of servers in a client's file. */
export interface Configuration {
  readonly file: string;
  readonly client: ClientName;
  /** Only `~/.claude.json` has several lists. */
  readonly scope?: 'user' | 'local';
  readonly path: Path;
  /** The folder that it is for. A user's own list has none. */
  readonly folder?: string;
  /** The whole file. */
  readonly data: JsonObject;
  readonly entries: JsonObject;
}

const IN_A_FOLDER = [
  '.mcp.json',
  '.cursor/mcp.json',
  '.vscode/mcp.json',
  '.vscode/settings.json',
  '.codex/config.toml',
];

export function formatOf(file: string): Format {
  return /\.toml$/i.test(file) ? toml : json;
}

export function configHome(): string {
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** The clients' files that exist, for this folder and for the user. */
export function clientFiles(cwd: string): string[] {
  const applications = process.platform === 'darwin' ? join(homedir(), 'Library/Application Support') : configHome();
  const editors = ['Code', 'Code - Insiders', 'VSCodium'].map((name) => join(applications, name, 'User'));
  const files = [
    ...IN_A_FOLDER.map((file) => join(cwd, file)),
    claudeFile(),
    join(applications, 'Claude/claude_desktop_config.json'),
    join(homedir(), '.cursor/mcp.json'),
    ...editors.flatMap((editor) => [join(editor, 'mcp.json'), join(editor, 'settings.json')]),
    join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'config.toml'),
  ];
  return [...new Set(files)].filter((file) => existsSync(file));
}

/** The lists in a file that have a server and hold in this folder. */
export function configurationsIn(given: string, cwd: string, named?: ClientName): Configuration[] {
  const file = resolve(cwd, given);
  const data = formatOf(file).read(readText(file).text, file);
  const client = named ?? clientOf(file, data);
  const top = basename(file) === '.mcp.json' ? dirname(file) : dirname(dirname(file));
  const isOfFolder = IN_A_FOLDER.some((name) => join(top, name) === file) && !holdsHome(top);
  const lists: Pick<Configuration, 'path' | 'scope' | 'folder'>[] =
    basename(file) === '.claude.json'
      ? [{ path: ['mcpServers'], scope: 'user' }, ...localScope(data, cwd)]
      : [['mcp_servers'], ['servers'], ['mcp', 'servers'], ['mcp.servers'], ['mcpServers']].map((path) => ({
          path,
          folder: isOfFolder ? top : undefined,
        }));
  return lists
    .map((list) => ({ ...list, file, client, data, entries: objectIn(valueAt(data, list.path)) }))
    .filter(({ entries }) => Object.keys(entries).length > 0);
}

/** Claude Code keeps a project's own servers under the project's path. */
function localScope({ projects }: JsonObject, cwd: string): Pick<Configuration, 'path' | 'scope' | 'folder'>[] {
  return Object.keys(objectIn(projects))
    .filter((folder) => folder === cwd || (isInside(cwd, folder) && existsSync(join(folder, '.git'))))
    .sort((a, b) => b.length - a.length)
    .slice(0, 1)
    .map((folder) => ({ path: ['projects', folder, 'mcpServers'], scope: 'local', folder }));
}

function clientOf(file: string, data: JsonObject): ClientName {
  if (formatOf(file) === toml) return 'codex';
  if (!('mcpServers' in data) && ['servers', 'mcp', 'mcp.servers'].some((key) => key in data)) return 'vscode';
  if (basename(file).includes('claude_desktop')) return 'claude-desktop';
  if (['.mcp.json', '.claude.json'].includes(basename(file))) return 'claude-code';
  const isCursors =
    basename(dirname(file)) === '.cursor' || /\$\{(env:|workspaceF|userHome)/.test(JSON.stringify(data));
  return isCursors ? 'cursor' : 'claude-code';
}

function claudeFile(): string {
  return join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
}

/** Whether the user has switched a server off. One that is off in any project would come back there through symbi. */
export function isDisabled({ client, scope, folder, data, entries }: Configuration, name: string): boolean {
  const { disabled, enabled } = objectIn(entries[name]);
  if (disabled === true || enabled === false) return true;
  if (client !== 'claude-code') return false;
  const read = (file: string): JsonObject => orUndefined(() => json.read(readText(file).text, file)) ?? {};
  const projects = objectIn((scope ? data : read(claudeFile())).projects);
  const own = folder === undefined ? [] : [projects[folder]];
  const settings =
    scope || folder === undefined
      ? []
      : [
          join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
          ...['settings.json', 'settings.local.json'].map((file) => join(folder, '.claude', file)),
        ].map(read);
  const keys = ['disabledMcpServers', ...(scope ? [] : ['disabledMcpjsonServers'])];
  return [...(scope === 'user' ? Object.values(projects) : own), ...settings]
    .flatMap((holder) => keys.map((key) => objectIn(holder)[key]))
    .some((names) => isList(names) && names.includes(name));
}
