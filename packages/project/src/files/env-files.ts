import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';

const DEEPEST = 4;
const NOT_THE_USERS = /^(\..*|node_modules|vendor|target|venv|dist|build)$/;
const ENV_FILE = /^\.env(\.(?!(.*\.)?(example|sample|template|dist|defaults)$).+)?$/;

/** The files of secrets that a workspace has under their usual names, from its root. */
export function envFilesIn(workspace: string, folder = '', depth = 1): string[] {
  const entries = orUndefined(() => readdirSync(join(workspace, folder), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return ENV_FILE.test(entry.name) ? [path] : [];
    return depth < DEEPEST && !NOT_THE_USERS.test(entry.name) ? envFilesIn(workspace, path, depth + 1) : [];
  });
}
