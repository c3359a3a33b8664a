import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';
import { holdsHome, realOrAsWritten } from '@toolclad/project';
import { findProgram } from '@toolclad/sandbox';

const SERVER = /(@modelcontextprotocol\/server-memory|mcp-server-memory)($|[@/])/;
const PACKAGE = 'node_modules/@modelcontextprotocol/server-memory/dist';

/**
 * The reference memory server keeps its graph beside its own code, which the sandbox does not let it write, unless it
 * is given a folder that can be granted. This gives where such a graph may be now, or nothing if it need not move.
 */
export function strandedGraphs(argv: readonly string[], configured: string, cwd: string): string[] | undefined {
  const word = argv.find((each) => SERVER.test(each));
  if (word === undefined) return undefined;
  if (isAbsolute(configured)) return holdsHome(dirname(configured)) ? [configured] : undefined;
  const downloads = join(process.env.npm_config_cache || join(homedir(), '.npm'), '_npx');
  const folders = [
    dirname(realOrAsWritten(findProgram(word, cwd) ?? resolve(cwd, word))),
    join(cwd, PACKAGE),
    ...(orUndefined(() => readdirSync(downloads)) ?? []).map((each) => join(downloads, each, PACKAGE)),
  ];
  const names = configured ? [configured] : ['memory.jsonl', 'memory.json'];
  return folders.flatMap((folder) => names.map((name) => join(folder, name)));
}

/** Copies the latest graph, and again if the client's own server has added to it since. Nothing is overwritten. */
export function carryGraph(candidates: readonly string[], target: string): void {
  const changedAt = (file: string): number => orUndefined(() => statSync(file).mtimeMs) ?? 0;
  const [latest = ''] = candidates.toSorted((a, b) => changedAt(b) - changedAt(a));
  if (changedAt(latest) <= changedAt(target)) return;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  if (existsSync(target)) renameSync(target, `${target}.${Date.now()}`);
  copyFileSync(latest, target);
}
