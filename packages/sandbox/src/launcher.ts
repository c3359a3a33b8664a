import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { orUndefined, sha256, writeWhole } from '@toolclad/contract/internal';
import { childEnvironment, isExecutableFile } from './program.ts';

const SOURCES = fileURLToPath(new URL('../launcher', import.meta.url));
const PLATFORM = `${process.platform}-${process.arch}`;

let found: { readonly path: string | undefined } | undefined;

/** The launcher's path: the one that `SYMBI_LAUNCHER` names, the prebuilt one, or else one compiled on first use. */
export function findLauncher(): string | undefined {
  const { SYMBI_LAUNCHER: named } = process.env;
  if (named) return isAbsolute(named) && isExecutableFile(named) ? named : undefined;
  return (found ??= { path: process.platform === 'linux' ? locate() : undefined }).path;
}

function locate(): string | undefined {
  const prebuilt = join(SOURCES, 'prebuilt', PLATFORM, 'symbi-launch');
  if (isExecutableFile(prebuilt)) return prebuilt;
  return orUndefined(() => {
    const cached = cachePath();
    if (!isExecutableFile(cached)) install(cached, prebuilt);
    return isExecutableFile(cached) ? cached : undefined;
  });
}

function cachePath(): string {
  const { XDG_CACHE_HOME: cache = '' } = process.env;
  const sources = readdirSync(SOURCES).filter((name) => /\.[ch]$/.test(name));
  const version = sha256(Buffer.concat(sources.sort().map((name) => readFileSync(join(SOURCES, name))))).slice(-16);
  return join(isAbsolute(cache) ? cache : join(homedir(), '.cache'), 'symbi', `${PLATFORM}-${version}`, 'symbi-launch');
}

function install(cached: string, prebuilt: string): void {
  mkdirSync(dirname(cached), { recursive: true, mode: 0o700 });
  if (!existsSync(prebuilt)) {
    spawnSync('/bin/sh', [join(SOURCES, 'build'), cached], {
      stdio: 'ignore',
      env: { ...childEnvironment(), CC: process.env.CC },
    });
    return;
  }
  // Some package managers drop the permission to execute.
  writeWhole(cached, readFileSync(prebuilt), { mode: 0o700 });
}
