import { AGENT_NAME } from '@toolclad/agent-file';
import type { AgentDefinition } from '@toolclad/agent-file';
import { trustedValueFault } from '@toolclad/cedar-gate/internal';
import type { Identity } from '@toolclad/cedar-gate/internal';
import { didYouMean, isJsonObject, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import type { ControlFiles } from '../control-files.ts';
import { claimsAmong, sampleClaims } from '../settings/claims.ts';
import { settingsOf } from '../settings/settings.ts';
import type { Settings } from '../settings/settings.ts';
import { AgentFiles } from './agent-files.ts';

const MOST_NAMED = 20;

/** Who Cedar is told is calling. `phase` beats the run's context, then come the agent's and the project's. */
export function identityOf(
  control: ControlFiles,
  agent: string,
  { phase, context, claims = {} }: { phase?: string; context?: JsonObject; claims?: JsonObject },
): Identity {
  if (!AGENT_NAME.test(agent)) {
    const message = `${quoted(agent)} cannot name an agent`;
    throw new ToolCladError({ code: 'agent_name_invalid', message, hint: 'Use at most 64 letters, digits, _ and -.' });
  }
  // An unset variable in a script would otherwise satisfy `context has phase`.
  if (phase?.trim() === '')
    throw new ToolCladError({
      code: 'phase_invalid',
      message: 'the phase is empty',
      hint: 'Name a phase, or leave it out.',
    });
  const labels = control.agents.find(agent)?.labels;
  requireDeclared(agent, control.settings, control.agents);
  // A misspelt name would leave the default in force.
  const declared = ['phase', ...Object.keys(configuredIdentity(control.settings, agent).context)];
  const unknown = Object.keys(context ?? {}).find((name) => !declared.includes(name));
  if (unknown !== undefined)
    throw new ToolCladError({
      code: 'unknown_key',
      message: `the context has no value ${quoted(unknown)}${didYouMean(unknown, declared)}`,
      hint: 'Give it a default under [context] in symbiont.toml.',
    });
  const own = { ...context, ...(phase !== undefined && { phase }) };
  return { ...configuredIdentity(control.settings, agent, labels, own), ...claimed(control.settings, claims) };
}

/** A copy of an embedder's context. Throws a `ToolCladError` for what Cedar would refuse or misread. */
export function trustedCopy(context: JsonObject): JsonObject {
  const [fault] = isJsonObject(context)
    ? Object.entries(context).flatMap(([name, value]) => trustedValueFault(name, value) ?? [])
    : ['the context is not an object'];
  if (fault === undefined) return structuredClone(context);
  throw new ToolCladError({
    code: 'invalid_value',
    message: fault,
    hint: 'Use names of your own, with strings, integers, booleans, and lists and objects of them.',
  });
}

/** A caller without a JWT has no claim, and a policy may still ask whether it has one. */
function claimed({ runtime }: Settings, claims: JsonObject): Pick<Identity, 'claims'> {
  const listed = runtime?.jwt?.claims;
  const unlisted = Object.keys(claims).find((name) => !listed?.has(name));
  if (unlisted === undefined) return listed ? { claims: claimsAmong(claims, listed) } : {};
  throw new ToolCladError({
    code: 'claims_invalid',
    message: `policies never see the claim ${quoted(unlisted)}${didYouMean(unlisted, [...(listed?.keys() ?? [])])}`,
    hint: 'List it in claims, under [runtime.jwt].',
  });
}

/** Refuses a name that no run would accept. Only the settings and the agent files are read. */
export function requireAgentName(project: string, agent: string): void {
  const { files, settings } = settingsOf(project);
  requireDeclared(agent, settings, new AgentFiles(files, { tools: undefined, tier: 'none', managed: false }));
}

/** A misspelt name would otherwise run with none of the limits of the agent that was meant. */
function requireDeclared(agent: string, settings: Settings, files: AgentFiles): void {
  const declared = [...new Set([...(settings.agents?.keys() ?? []), ...files.names])];
  if (declared.length === 0 || agent === 'default' || declared.includes(agent)) return;
  throw new ToolCladError({
    code: 'agent_not_found',
    message: `the project does not declare the agent ${quoted(agent)}${didYouMean(agent, [...declared, 'default'])}`,
    hint: `Use one of: ${declared.slice(0, MOST_NAMED).join(', ')}. To add one, write [agents.NAME] in symbiont.toml, or a file in agents/.`,
  });
}

/** The default agent's identity, then that of each agent in the settings or in a file, by the agent's name. */
export function identitiesOf(settings: Settings, declared: readonly AgentDefinition[]): Map<string, Identity> {
  const labels = new Map(declared.map((agent) => [agent.name, agent.labels]));
  const agents = ['default', ...(settings.agents?.keys() ?? []), ...labels.keys()];
  const listed = settings.runtime?.jwt?.claims;
  const claims = listed && { claims: sampleClaims(listed) };
  return new Map(
    agents.map((agent) => [agent, { ...configuredIdentity(settings, agent, labels.get(agent)), ...claims }]),
  );
}

function configuredIdentity(
  { context, agents }: Settings,
  agent: string,
  capabilities: readonly string[] = [],
  own?: JsonObject,
): Identity {
  const configured = agents?.get(agent);
  return {
    principal: configured?.principal ?? { type: 'Agent', id: agent },
    context: { ...context, ...configured?.context, ...own },
    capabilities,
  };
}
