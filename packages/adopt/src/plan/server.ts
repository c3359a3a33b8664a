import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { isInside } from '@toolclad/contract/internal';
import type { JsonValue } from '@toolclad/contract/internal';
import { atHome } from '../client/entry.ts';
import type { Entry, Local } from '../client/entry.ts';
import { currentOf } from '../client/values.ts';
import type { Value } from '../client/values.ts';
import { bridged, isContainer, withoutSecretArguments } from './command-line.ts';
import { grantsFor } from './grants.ts';
import { strandedGraphs } from './memory.ts';
import { Placeholders } from './placeholders.ts';
import { registryOf } from './registries.ts';
import { remoteTable } from './remote.ts';

/** A first start may have to download a package or an image. */
const DOWNLOAD_SECONDS = 120;
/** Clients wait longer for a call than our default does. */
const CALL_SECONDS = 600;

/** Until a server has listed its tools, it may show anything. */
export const FIRST_LABELS = ['private', 'untrusted'];

export interface Site {
  readonly project: string;
  /** Where the client would have started the server. */
  readonly cwd: string;
  /** The configuration of the project's store. */
  readonly store: string;
  /** For what servers keep. */
  readonly data: string;
}

type Fields = Record<string, JsonValue | undefined>;

/** All that adopting one server takes. Making it has no effect. */
export interface Plan {
  readonly table: Fields;
  readonly env?: Readonly<Record<string, string>>;
  readonly placeholders: Placeholders;
  readonly registryLogin?: ReadonlyMap<string, string>;
  readonly graph?: { readonly from: readonly string[]; readonly to: string };
}

export function planServer(name: string, entry: Entry, site: Site): Plan {
  const { endpoint, allowed, denied, startupSeconds, timeoutSeconds = CALL_SECONDS } = entry;
  const placeholders = new Placeholders(name, site.store);
  const reached = 'argv' in endpoint ? (bridged(endpoint) ?? endpoint) : endpoint;
  const plan: Plan =
    'argv' in reached
      ? planLocal(withoutSecretArguments(reached), placeholders, { ...site, data: join(site.data, name) })
      : { table: remoteTable(reached, placeholders), placeholders };
  const table = {
    ...plan.table,
    expose: allowed && [...allowed.filter((tool) => !denied.includes(tool)), 'resources/*', 'prompts/*'],
    labels: FIRST_LABELS,
    envelope: false,
    timeout_seconds: Math.min(timeoutSeconds, 86_400),
    ...(startupSeconds && { startup_timeout_seconds: Math.min(startupSeconds, 600) }),
  };
  return { ...plan, table };
}

function planLocal(local: Local, placeholders: Placeholders, site: Site): Plan {
  const cwd = local.cwd ?? site.cwd;
  // In the sandbox, ~ is a folder of the server's own.
  const expanded = (value: Value): Value =>
    value.map((piece, at) => (at || typeof piece !== 'string' ? piece : atHome(piece)));
  const argv = local.argv.map(expanded);
  const words = argv.map(currentOf);
  const registry = registryOf(words);
  const env = new Map<string, Value>([
    ...[...(registry?.settings ?? [])].map(([name, value]) => [name, [value]] as const),
    ...[...local.env].map(([name, value]) => [name, expanded(value)] as const),
  ]);
  const from = isContainer(local) ? undefined : strandedGraphs(words, currentOf(env.get('MEMORY_FILE_PATH')), cwd);
  const graph = from && { from, to: join(site.data, 'memory.jsonl') };
  if (graph) env.set('MEMORY_FILE_PATH', [graph.to]);
  const spelt = Object.fromEntries([...env].map(([name, value]) => [name, placeholders.spell(name, value)]));
  const [command = '', ...args] = argv.map((word) => placeholders.plain(word));
  const written = (path: string): string => {
    const end = path.endsWith('/') ? '/' : '';
    if (isInside(path, site.project) || isInside(path, site.cwd)) return (relative(site.project, path) || '.') + end;
    return isInside(path, homedir()) ? `~/${relative(homedir(), path)}${end}` : path;
  };
  const confinement = (): Fields => {
    const plain = [...env].filter(([name]) => !spelt[name]?.includes('{_secret:'));
    const grants = grantsFor(words.slice(1), new Map(plain.map(([name, value]) => [name, currentOf(value)])), cwd);
    const lists = Object.entries(grants).filter(([, paths]) => paths.length > 0);
    const filesystem = Object.fromEntries(lists.map(([key, paths]) => [key, [...new Set(paths.map(written))]]));
    return { network: true, filesystem: { ...filesystem, cache: true } };
  };
  const table = {
    command: /^[^/{].*\//.test(command) ? resolve(cwd, command) : command,
    args: args.length > 0 ? args : undefined,
    cwd: cwd === site.project ? undefined : written(cwd),
    // The engine's socket is worth all of the user's rights, so the container is the only confinement there can be.
    ...(isContainer(local) ? { tier: 'none' } : confinement()),
    startup_timeout_seconds: registry || isContainer(local) ? DOWNLOAD_SECONDS : undefined,
  };
  return { table, env: env.size > 0 ? spelt : undefined, placeholders, registryLogin: registry?.login, graph };
}
