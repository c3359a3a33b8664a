import { isDeepStrictEqual } from 'node:util';
import { section } from '@toolclad/config';
import { exposedName, problemFrom } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { traitsOfServer } from '@toolclad/importer';
import {
  addLeakRule,
  isMeantRaw,
  isOurs,
  loadValidControlFiles,
  meet,
  nativeTools,
  withBriefRun,
} from '@toolclad/project';
import type { ControlFiles } from '@toolclad/project';
import { append, setKey, toml } from '../documents/toml.ts';
import { FIRST_LABELS } from '../plan/server.ts';
import type { Site } from '../plan/server.ts';
import type { Declared } from './declare.ts';
import { completePolicy, isPending } from './policy.ts';
import { amend } from './settings.ts';
import { storeAll } from './store.ts';

const TURNED_AWAY = /\bE?40[134]\b|ENEEDAUTH|unauthori[sz]ed|authentication/i;

type Tools = Awaited<ReturnType<typeof meet>>['tools'];

/** Starts these servers, pins what they list and completes their policies. It gives why each of the others failed. */
export async function complete(
  servers: readonly string[],
  declared: ReadonlyMap<string, Declared>,
  site: Site,
): Promise<Map<string, Problem>> {
  const answers = await ask(site.project, servers);
  const refused: string[] = [];
  for (const [server, answer] of answers) {
    const known = declared.get(server);
    if (!('code' in answer && TURNED_AWAY.test(answer.message) && known?.plan.registryLogin?.size)) continue;
    await addRegistryLogin(known, site);
    refused.push(server);
  }
  const final = new Map([...answers, ...(await ask(site.project, refused))]);
  for (const [server, answer] of final) if (!('code' in answer)) await label(site.project, server, answer);
  // Before the permits, so that no tool is ever permitted without it.
  if (final.size > 0) addLeakRule(await loadValidControlFiles(site.project));
  const failures = new Map<string, Problem>();
  for (const [server, answer] of final) {
    if ('code' in answer) failures.set(server, answer);
    else await settle(site.project, server, answer, declared.get(server)?.entry.denied ?? []);
  }
  return failures;
}

async function ask(project: string, servers: readonly string[]): Promise<Map<string, Tools | Problem>> {
  if (servers.length === 0) return new Map();
  const all = (await loadValidControlFiles(project)).upstreams;
  const upstreams = servers.flatMap((server) => all.get(server) ?? []);
  return withBriefRun(upstreams, 'default', async (run) => {
    const asking = upstreams.map(async (upstream) => {
      const answer = await meet(upstream, run).then(({ tools }) => tools, problemFrom);
      return [upstream.server.name, answer] as const;
    });
    return new Map(await Promise.all(asking));
  });
}

async function addRegistryLogin({ server, plan }: Declared, { project, store }: Site): Promise<void> {
  const { placeholders, registryLogin = [] } = plan;
  const before = new Set(placeholders.credentials.keys());
  const env = [...registryLogin].map(([name, value]) => {
    // The name of npm's variable has the registry's address in it.
    const short = `registry_${name.split(':').at(-1)}`;
    return [name, /username$/i.test(name) ? value : placeholders.stored(short, value)] as const;
  });
  await storeAll(store, placeholders.secrets);
  const added = [...placeholders.credentials].filter(([name]) => !before.has(name));
  await amend(project, (text) =>
    added.reduce(
      (rest, [name, fields]) =>
        append(toml.remove(rest, ['credentials', name]), section(['credentials', name], fields)),
      env.reduce((rest, [name, value]) => setKey(rest, ['mcp', 'servers', server, 'env'], name, value), text),
    ),
  );
}

/** Narrows what a server's calls mean to a history, unless its table has been edited. */
async function label(project: string, name: string, listed: Tools): Promise<void> {
  const upstream = (await loadValidControlFiles(project)).upstreams.get(name);
  if (!upstream) return;
  const { server } = upstream;
  if (!isDeepStrictEqual(server.labels, FIRST_LABELS) || (server.sends ?? server.sendsNothing) !== undefined) return;
  const { labels, isClosed, sendsNothing } = await traitsOfServer(upstream, listed);
  const table = ['mcp', 'servers', name];
  await amend(project, (text) => {
    const labelled = setKey(text, table, 'labels', labels);
    if (isClosed) return setKey(labelled, table, 'sends', false);
    return sendsNothing.length > 0 ? setKey(labelled, table, 'sends_nothing', sendsNothing) : labelled;
  });
}

async function settle(project: string, server: string, listed: Tools, denied: readonly string[]): Promise<void> {
  const control = await loadValidControlFiles(project);
  const upstream = control.upstreams.get(server);
  if (!upstream) return;
  const tools = listed.filter(({ name }) => upstream.pins.get(name) && isMeantRaw(control, upstream, name));
  const taken = namesBeside(server, control);
  const stem = server.slice(0, 24);
  const isFree = (prefix: string): boolean => tools.every(({ name }) => !taken.has(exposedName(prefix + name)));
  let { prefix } = upstream.server;
  for (let number = 1; !isFree(prefix); number += 1) prefix = `${stem}${number > 1 ? number : ''}_`;
  if (prefix !== upstream.server.prefix)
    await amend(project, (text) => setKey(text, ['mcp', 'servers', server], 'prefix', prefix));
  const named = (isWanted: (tool: Tools[number]) => boolean): string[] =>
    tools
      .filter(isWanted)
      .map(({ name }) => prefix + name)
      .filter(isOurs);
  completePolicy(project, server, {
    readOnly: named(({ name, annotations }) => annotations?.readOnlyHint === true && !denied.includes(name)),
    denied: named(({ name }) => denied.includes(name)),
  });
}

/** The tools that the project has already. Of two servers that are adopted together, the first keeps its names. */
function namesBeside(server: string, control: ControlFiles): Set<string> {
  const others = [...control.upstreams].filter(([name]) => name !== server && !isPending(control.files.dir, name));
  const names = [
    ...control.manifests.map(({ manifest }) => manifest.definition.name),
    ...nativeTools(control).map(({ definition }) => definition.name),
    ...others.flatMap(([, other]) =>
      other.pins.all().flatMap(({ name }) => (isMeantRaw(control, other, name) ? other.ourName(name) : [])),
    ),
  ];
  return new Set(names.map(exposedName));
}
