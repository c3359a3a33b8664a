import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';
import type { Grants } from '@toolclad/contract/internal';
import type { ServerSettings } from '@toolclad/exec-mcp';
import { networkOf } from '@toolclad/manifest/internal';
import { followedPath, holdsHome, realOrAsWritten } from '../files/discovery.ts';
import type { Layout } from '../layout.ts';

const SCRIPT = /\.([cm]?[jt]s|py|rb|sh|jar)$/;

/** A local server reads the workspace, its own code and the paths on its command line. Its settings grant the rest. */
export function serverGrants(
  name: string,
  {
    filesystem: { read = [], write = [], create = [], cache } = {},
    network = false,
    memory_mb,
    processes,
    image,
  }: ServerSettings,
  { argv, cwd }: { argv: readonly string[]; cwd: string },
  { files, workspace }: Pick<Layout, 'files' | 'workspace'>,
): Grants {
  const locate = (path: string): string => followedPath(files.dir, path);
  const named = argv
    .filter((word, index) => word !== '' && (index > 0 || word.includes('/')))
    .map((word) => realOrAsWritten(resolve(cwd, word)))
    .filter((path) => !/^\/(dev|proc)(\/|$)/.test(path) && orUndefined(() => statSync(path)));
  const implied = [cwd, ...named, ...named.filter((path) => SCRIPT.test(path)).flatMap(codeOf)];
  return {
    read: [...new Set([workspace, ...implied.filter((path) => !holdsHome(path)), ...read.map(locate)])],
    write: write.map(locate),
    create: create.map((path) => locate(path) + (path.endsWith('/') ? '/' : '')),
    network: networkOf(network),
    ...(cache && { cache: `servers/${name}` }),
    ...(memory_mb && { memory_mb }),
    ...(processes && { processes }),
    ...(image && { image }),
  };
}

/** The package that a script is part of, or else its directory, and wherever Node would look for its dependencies. */
function codeOf(script: string): string[] {
  const above: string[] = [];
  for (let directory = dirname(script); directory !== '/'; directory = dirname(directory)) above.push(directory);
  const isPackage = (directory: string): boolean =>
    ['package.json', 'pyproject.toml'].some((file) => existsSync(join(directory, file)));
  const dependencies = above.map((directory) => join(directory, 'node_modules')).filter((path) => existsSync(path));
  return [
    above.find((directory) => !holdsHome(directory) && isPackage(directory)) ?? dirname(script),
    ...dependencies.map(realOrAsWritten),
  ];
}
