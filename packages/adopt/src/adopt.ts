import { isDeepStrictEqual } from 'node:util';
import { objectIn } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue } from '@toolclad/contract/internal';
import { readSettings } from '@toolclad/importer';
import { addLeakRule, loadValidControlFiles, projectAt } from '@toolclad/project';
import { choose, isSymbi, nameOfOurEntry } from './client/choose.ts';
import type { Choice } from './client/choose.ts';
import { formatOf, isDisabled } from './client/configurations.ts';
import type { ClientName, Configuration } from './client/configurations.ts';
import { masked, ourEntry } from './client/our-entry.ts';
import { rewrite } from './client/rewrite.ts';
import { Unadoptable } from './client/values.ts';
import { valueAt } from './documents/format.ts';
import { readText } from './documents/text-file.ts';
import { setKey } from './documents/toml.ts';
import { holdsSecret } from './plan/secrecy.ts';
import type { Site } from './plan/server.ts';
import { complete } from './project/complete.ts';
import { declare, sourceOf } from './project/declare.ts';
import type { Declared } from './project/declare.ts';
import { isPending } from './project/policy.ts';
import { amend, originsIn } from './project/settings.ts';
import { requireProject, siteFor } from './project/site.ts';
import { describeServer, limitsHosts, otherScopes } from './report.ts';
import type { AdoptedServer, AdoptionReport } from './report.ts';

export interface AdoptOptions extends Choice {
  readonly project?: string;
  /** Changes the client's file too. */
  readonly write?: boolean;
  /** The text of a new project's `symbiont.toml`. */
  readonly newSettings: (project: string) => Promise<string>;
  /** How a client starts symbi. */
  readonly launch: (client: ClientName, project: string) => JsonObject;
  /** Hears of the servers that are about to start, which may take a while. */
  readonly onStart?: (servers: readonly string[]) => void;
}

/** Secrets are stored first and the client's file is changed last, so a run that is cut short is just run again. */
export async function adopt(options: AdoptOptions): Promise<AdoptionReport> {
  const configuration = choose(options);
  const { file, client, entries } = configuration;
  const site = siteFor(configuration, options.cwd, options.project);
  const { project } = site;
  const { declared, left } = await declareAll(configuration, site, options);
  const notes = declared.size > 0 ? await suitClient(project, client, declared) : [];

  const byServer = new Map([...declared.values()].map((each) => [each.server, each]));
  const earlier = [...originsIn(project)].filter(([, { source }]) => source === sourceOf(configuration, site));
  const names = [...new Set([...earlier.map(([name]) => name), ...byServer.keys()])];
  const pending = names.filter((name) => isPending(project, name));
  if (pending.length > 0) notes.push(...(await earlierPins(project, pending)));
  const reasons = await startAll(pending, byServer, site, options);

  // A server that does not work behind the gate yet goes on working in the client. Only the client has an input.
  const moved = [...declared].filter(([, each]) => !reasons.has(each.server) || awaitsOnlyInputs(each));
  const replaces = moved.map(([name]) => name);
  for (const name of declared.keys()) if (!replaces.includes(name)) left.set(name, 'it has not listed its tools yet');
  const ourName = nameOfOurEntry(configuration, project, options.cwd);
  const variables = moved.flatMap(([, { plan }]) => plan.placeholders.variables);
  const ours = ourEntry(client, objectIn(entries[ourName] ?? options.launch(client, project)), variables);
  const hasEntry = names.some((name) => !reasons.has(name)) || replaces.length > 0;
  const envFiles = moved.flatMap(([, each]) => envFileOf(each) ?? []);
  const backup = options.write && hasEntry ? rewrite(configuration, replaces, [ourName, ours], envFiles) : undefined;

  const control = projectAt(project) === undefined ? undefined : await loadValidControlFiles(project);
  // A server that could not be started here brings its labels too.
  if (control && reasons.size > 0) addLeakRule(control);
  const statusOf = (name: string): AdoptedServer['status'] =>
    reasons.has(name) ? 'pending' : pending.includes(name) ? 'adopted' : 'kept';
  const entry = {
    text: formatOf(file).show([...configuration.path, ourName], masked(ours)),
    replaces,
    current: !!backup || (replaces.length === 0 && isDeepStrictEqual(entries[ourName], ours)),
  };
  return {
    file,
    client,
    project,
    servers: control
      ? names.map((name) => ({ ...describeServer(name, control), status: statusOf(name), reason: reasons.get(name) }))
      : [],
    left: [...left].map(([name, reason]) => ({ name, reason, holds_secret: holdsSecret(entries[name]) })),
    store: [...declared.values()].some(({ plan }) => plan.placeholders.secrets.size > 0) ? site.store : undefined,
    entry: hasEntry ? entry : undefined,
    backup,
    notes: [...notes, ...moved.flatMap(([, each]) => notesOn(each, backup && file)), ...otherScopes(configuration)],
    limits_hosts: control !== undefined && limitsHosts(control),
  };
}

/** Both are by the client's names. */
async function declareAll(
  configuration: Configuration,
  site: Site,
  { newSettings }: AdoptOptions,
): Promise<{ declared: Map<string, Declared>; left: Map<string, string> }> {
  const [declared, left] = [new Map<string, Declared>(), new Map<string, string>()];
  let made: Promise<void> | undefined;
  const prepare = (): Promise<void> => (made ??= requireProject(site.project, newSettings));
  for (const [name, entry] of Object.entries(configuration.entries)) {
    if (isSymbi(entry)) continue;
    try {
      if (isDisabled(configuration, name)) throw new Unadoptable('it is disabled');
      if (name === 'symbi') throw new Unadoptable('its name is that of symbi itself');
      declared.set(name, await declare(name, configuration, site, prepare));
    } catch (error) {
      if (!(error instanceof Unadoptable)) throw error;
      left.set(name, error.message);
    }
  }
  return { declared, left };
}

/** Pins outlive a project, so one that is made in the same place meets them. */
async function earlierPins(project: string, servers: readonly string[]): Promise<string[]> {
  const { upstreams } = await loadValidControlFiles(project);
  const note = (server: string): string =>
    `${server} was pinned here before, so a tool that is new or changed since is held back. Review with \`symbi schemapin accept --dry-run\`.`;
  return servers.filter((server) => upstreams.get(server)?.pins.exist).map(note);
}

/** Gives why each server that is still pending is. */
async function startAll(
  pending: readonly string[],
  declared: ReadonlyMap<string, Declared>,
  site: Site,
  { onStart }: AdoptOptions,
): Promise<Map<string, string>> {
  const reasons = new Map<string, string>();
  for (const server of pending) {
    const unset = unsetVariables(declared.get(server));
    if (unset.length > 0) reasons.set(server, `it needs ${unset.join(' and ')} in the environment of this command`);
  }
  const ready = pending.filter((server) => !reasons.has(server));
  if (ready.length > 0) onStart?.(ready);
  for (const [server, { message, hint }] of await complete(ready, declared, site))
    reasons.set(server, `${message}. ${hint}`);
  return reasons;
}

function unsetVariables(declared: Declared | undefined): string[] {
  return [...new Set(declared?.plan.placeholders.required)].filter((name) => !process.env[name]);
}

function awaitsOnlyInputs(declared: Declared): boolean {
  const unset = unsetVariables(declared);
  return (
    declared.entry.denied.length === 0 && unset.length > 0 && unset.every((name) => name.startsWith('SYMBI_INPUT_'))
  );
}

/** Sets what the client needs to wait for an approval, unless the project has chosen otherwise. */
async function suitClient(
  project: string,
  client: ClientName,
  declared: ReadonlyMap<string, Declared>,
): Promise<string[]> {
  // Whatever has a shell could answer the queue, so only the client that has none, and cannot ask, gets it.
  const hasQueue = client === 'claude-desktop';
  const wanted: [table: string, key: string, value: JsonValue][] = [['mcp', 'detach_after_seconds', 50]];
  if (hasQueue) wanted.push(['approval', 'relays', ['elicitation', 'queue']]);
  const notes = [
    hasQueue
      ? `Approve calls with \`symbi approvals list\` and \`symbi approvals approve ID\`, in ${project}.`
      : 'Your client asks you for approvals. If it cannot, add "queue" to relays under [approval] in symbiont.toml.',
  ];
  if (![...declared.values()].some(({ isNew }) => isNew)) return [];
  for (const [table, key, value] of wanted) {
    if (valueAt(readSettings(project).data, [table, key]) !== undefined) continue;
    await amend(project, (text) => setKey(text, [table], key, value)).catch((error: unknown) => {
      if (!(error instanceof Unadoptable)) throw error;
      notes.push(`Set ${key} = ${JSON.stringify(value)} under [${table}] in symbiont.toml.`);
    });
  }
  return notes;
}

function envFileOf({ entry: { endpoint } }: Declared): string | undefined {
  return 'envFile' in endpoint ? endpoint.envFile : undefined;
}

function notesOn(declared: Declared, rewritten: string | undefined): string[] {
  const { server, plan } = declared;
  const secrets = [...plan.placeholders.secrets.values()];
  const holdsOne = (file: string | undefined): boolean =>
    file !== undefined && secrets.some((secret) => readText(file).text.includes(secret));
  const envFile = envFileOf(declared);
  return [
    ...(holdsOne(envFile)
      ? [`The secrets of ${server} were copied from ${envFile}. Remove them there, unless something else reads it.`]
      : []),
    ...(rewritten && envFile && secrets.length > 0 && !holdsOne(envFile)
      ? [`${envFile} no longer has the secrets of ${server}. --undo puts them back.`]
      : []),
    ...(holdsOne(rewritten) ? [`A secret of ${server} is also elsewhere in ${rewritten}. Remove it there.`] : []),
    ...(plan.graph ? [`${server} keeps its graph in ${plan.graph.to}.`] : []),
  ];
}
