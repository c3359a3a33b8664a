import { existsSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';
import { holdsHome } from '@toolclad/project';
import { atHome } from '../client/entry.ts';
import { Unadoptable } from '../client/values.ts';
import { flagged } from './secrecy.ts';

/** Such a file is written with a journal or a draft beside it, which takes its folder. */
const DATABASE = /\.(db|sqlite3?|duckdb)$/;
const WRITTEN = /(^|_|-)(memory|data|db|database|storage|store|output|out|cache|logs?|vault|allowed)(_|-|$)/i;
const SYSTEM = /^\/(usr|etc|bin|sbin|lib\w*|boot|sys)(\/|$)/;

export type Filesystem = Record<'read' | 'write' | 'create', string[]>;

/** The paths that a server's arguments and variables name, all absolute. */
export function grantsFor(args: readonly string[], env: ReadonlyMap<string, string>, cwd: string): Filesystem {
  const grants: Filesystem = { read: [], write: [], create: [] };
  const grant = (path: string, isWritten: boolean): void => {
    if (holdsHome(path))
      throw new Unadoptable(
        `it would get all of ${path}, with your keys and other tokens; name the folders that it needs`,
      );
    if (!existsSync(path)) return void (isWritten && grants.create.push(`${path}/`));
    grants[isWritten && !SYSTEM.test(path) ? 'write' : 'read'].push(path);
  };
  const consider = (name: string, word: string, writesFolder: boolean): void => {
    const path = resolve(cwd, atHome(word));
    if (word === '' || /^\/(dev|proc)(\/|$)/.test(path)) return;
    const stats = orUndefined(() => statSync(path));
    const isStore = DATABASE.test(path) || (WRITTEN.test(name) && isAbsolute(word));
    if (stats?.isDirectory()) grant(path, writesFolder || isStore);
    else if (isStore && !word.includes('://')) grant(stats || /\.\w+$/.test(path) ? dirname(path) : path, true);
    else if (stats && name) grant(path, false);
  };
  for (const [flag, word] of flagged(args)) consider(flag, word, true);
  for (const [name, value] of env) {
    const paths = /^(PATH|HOME|TMPDIR)$/.test(name) ? [] : value.split(new RegExp(`[,${delimiter}](?!//)`)).map(atHome);
    for (const path of paths.filter((each) => isAbsolute(each) || DATABASE.test(each))) consider(name, path, false);
  }
  return grants;
}
