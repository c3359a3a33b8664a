import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { escapeInvisible, isInside, objectIn, sha256 } from '@toolclad/contract/internal';
import { readSettings } from '@toolclad/importer';
import type { Configuration } from '../client/configurations.ts';
import { readEntry } from '../client/entry.ts';
import type { Entry } from '../client/entry.ts';
import { Unadoptable } from '../client/values.ts';
import { append, toml } from '../documents/toml.ts';
import { carryGraph } from '../plan/memory.ts';
import { holdsSecret } from '../plan/secrecy.ts';
import { planServer } from '../plan/server.ts';
import type { Plan, Site } from '../plan/server.ts';
import { beginPolicy, isPending, policyFile } from './policy.ts';
import { amend, credentialsOf, hide, originsIn, serversIn, tablesOf } from './settings.ts';
import type { Origin } from './settings.ts';
import { holdsAll, storeAll } from './store.ts';

/** A client's server that `symbiont.toml` has. */
export interface Declared {
  /** Our name for it. */
  readonly server: string;
  readonly entry: Entry;
  readonly plan: Plan;
  readonly isNew: boolean;
}

/** How `symbiont.toml` names a configuration. */
export function sourceOf({ file, scope, folder }: Configuration, { project }: Site): string {
  const isOfHome = (folder === undefined || scope !== undefined) && isInside(file, homedir());
  const path = isOfHome ? `~/${relative(homedir(), file)}` : relative(project, file);
  const list = scope === 'local' ? `, for ${relative(project, folder ?? '') || 'this folder'}` : '';
  return escapeInvisible(path + list);
}

/** Stores a server's secrets, and gives it its tables and a first policy, unless an earlier run has. */
export async function declare(
  name: string,
  configuration: Configuration,
  site: Site,
  prepare: () => Promise<void>,
): Promise<Declared> {
  const { project, store } = site;
  const entry = readEntry(configuration.entries[name], configuration);
  const origin = { source: sourceOf(configuration, site), digest: digestOf(name, configuration, site) };
  const stem =
    name
      .replace(/[^\w-]+/g, '-')
      .replace(/^[-_]+|-+$/g, '')
      .slice(0, 40) || 'server';
  for (let number = 1; ; number += 1) {
    const server = number === 1 ? stem : `${stem}-${number}`;
    const plan = planServer(server, entry, site);
    await prepare();
    const standing = await standingOf(server, plan, origin, site);
    if (standing === 'taken') continue;
    await storeAll(store, plan.placeholders.secrets);
    if (standing !== 'declared') {
      if ('envFile' in entry.endpoint && plan.placeholders.secrets.size > 0)
        await hide(project, entry.endpoint.envFile);
      const stale = [
        ['mcp', 'servers', server],
        ...credentialsOf(project, server).map((each) => ['credentials', each]),
      ];
      const edit = (text: string): string =>
        append(
          stale.reduce((rest, path) => toml.remove(rest, path), text),
          tablesOf(server, plan, origin),
        );
      await amend(project, edit, () => beginPolicy(project, server, entry.denied.length > 0));
    }
    if (plan.graph) carryGraph(plan.graph.from, plan.graph.to);
    return { server, entry, plan, isNew: standing !== 'declared' };
  }
}

async function standingOf(
  server: string,
  { placeholders }: Plan,
  origin: Origin,
  { project, store }: Site,
): Promise<'free' | 'declared' | 'taken'> {
  if (!Object.hasOwn(serversIn(project), server)) {
    if (existsSync(join(project, policyFile(server))) && !isPending(project, server))
      throw new Unadoptable(`${policyFile(server)} is of an earlier server; delete it to adopt this one`);
    const credentials = objectIn(readSettings(project).data.credentials);
    return [...placeholders.credentials.keys()].some((name) => name in credentials) ? 'taken' : 'free';
  }
  const known = originsIn(project).get(server);
  const isSameEntry = known?.digest === origin.digest;
  // Two clients may have one server, or the same program with two accounts.
  if (known?.source !== origin.source)
    return isSameEntry && (await holdsAll(store, placeholders.secrets)) ? 'declared' : 'taken';
  if (isSameEntry) return 'declared';
  if (known.digest.slice(0, 4) !== origin.digest.slice(0, 4)) return 'taken';
  if (isPending(project, server)) return 'free';
  const what = `[mcp.servers.${server}], its credentials and ${policyFile(server)}`;
  throw new Unadoptable(`it has changed since it was adopted; delete ${what} to adopt it afresh`);
}

/** Four digits of its name, and eight of what it says. */
function digestOf(name: string, { entries, folder }: Configuration, { project }: Site): string {
  const said = JSON.stringify([entries[name], folder && relative(project, folder)], (key, value: unknown) => {
    if (key === 'type' && value === 'stdio') return undefined;
    return typeof value === 'string' && holdsSecret(value, key) ? '' : value;
  });
  return sha256(name).slice(-4) + sha256(said).slice(-8);
}
