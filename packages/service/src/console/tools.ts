import type { Person } from '@toolclad/approval';
import { MemoryMeter, operationView, quoted } from '@toolclad/contract/internal';
import type { JsonObject, Problem, ToolDefinition } from '@toolclad/contract/internal';
import type { Project } from '@toolclad/host/internal';
import type { DryRun, Outlook } from '@toolclad/pipeline';
import { hasExpired } from '@toolclad/store';
import type { KnownPerson, Ledger, RuntimeStore } from '@toolclad/store';
import { pageOf } from './paging.ts';
import type { Page } from './paging.ts';
import { blaming, bodyLike, invalidRequest } from './request.ts';
import type { Routes } from './route.ts';

const DRY_RUN_DEFAULTS = { agent: 'default', arguments: {}, token: '' };
const NO_CLAIMS = "a JWT's claims and its person's history: name a person to use theirs";
const UNASKABLE = {
  verdict: 'refused',
  refusal: {
    code: 'approval_unavailable',
    message: 'it needs a person, and this service has no queue',
    hint: 'Add "queue" to relays under [approval].',
  },
} as const;

export interface ToolEntry extends Pick<ToolDefinition, 'name' | 'description' | 'kind' | 'source'> {
  readonly risk_tier: string | null;
  readonly read_only: boolean;
  readonly human_approval: boolean;
  readonly input_schema: JsonObject;
}

export interface ToolsPage extends Page<ToolEntry> {
  /** Why each upstream server that could not list its tools could not. */
  readonly unavailable: readonly Problem[];
}

/** What a call over MCP would run, and how it would be judged. Sensitive values are masked. */
export interface DryRunReport {
  readonly tool: string;
  readonly agent: string;
  /** The id of the token whose history, rates and allowances counted. Null stands for a new one. */
  readonly token: string | null;
  /** The ids of the agent's tokens, oldest first. */
  readonly tokens: readonly string[];
  /** The name of the person whose claims and history those were, for an agent that bears JWTs. */
  readonly person: string | null;
  readonly outlook: Outlook;
  readonly arguments: JsonObject;
  readonly operation: JsonObject;
  readonly decision: Pick<DryRun['decision'], 'verdict' | 'policies' | 'observed'> & { readonly error: Problem | null };
  readonly scope: { readonly targets: readonly string[]; readonly error: Problem | null };
}

export function toolRoutes(project: Project, store: RuntimeStore): Routes {
  return {
    /** A page of tools, and the upstream servers that are `unavailable`. */
    async 'viewer GET /api/tools?offset&limit'({ query }): Promise<ToolsPage> {
      const { tools, unavailable } = await project.catalogue();
      return { ...pageOf(tools.map(entryOf), query), unavailable };
    },

    /**
     * Judges a call of the tool with that name, and runs nothing. Takes `arguments`, `agent` and `token`, and
     * gives `outlook`, `arguments`, `operation`, `decision` and `scope`. The outlook's `verdict` is `run`,
     * `approval` or `refused`, and it lists what is `unchecked`.
     */
    async 'viewer POST /api/tools/*/dry-run'({ request, ids: [name = ''] }): Promise<DryRunReport> {
      const { agent, arguments: given, token: chosen } = await bodyLike(DRY_RUN_DEFAULTS, request, DRY_RUN_DEFAULTS);
      const { token, tokens, person } = await bearerFor(store, agent, chosen);
      const ledger = token === null ? unspent(store) : store.ledger(token);
      const inTheirName = person && { claims: person.claims, person: personOf(person) };
      const dry = await project
        .rehearse(name, given, { agent, entryPoint: 'mcp', ledger, ...inTheirName })
        .catch(blaming({ unknown_tool: 404 }, 422));
      const lacksClaims = !person && project.runtime.jwt?.agent === agent;
      const unchecked = [...dry.outlook.unchecked, ...(lacksClaims ? [NO_CLAIMS] : [])];
      const isUnaskable = dry.outlook.verdict === 'approval' && !project.queues;
      const outlook = { ...dry.outlook, ...(isUnaskable && UNASKABLE), unchecked };
      return { agent, token, tokens, person: person?.name ?? null, outlook, ...reportOf(dry) };
    },
  };
}

/** Whose ledger counts: the chosen token's or person's, or else that of the agent's newest token. */
async function bearerFor(
  store: RuntimeStore,
  agent: string,
  chosen: string,
): Promise<Pick<DryRunReport, 'token' | 'tokens'> & { person?: KnownPerson }> {
  const all = (await store.tokens.list()).filter((each) => !hasExpired(each));
  const tokens = all.flatMap(({ id, role, name }) => (role === 'agent' && name === agent ? id : []));
  if (!chosen || tokens.includes(chosen)) return { token: chosen || (tokens.at(-1) ?? null), tokens };
  for (const id of await store.histories()) {
    const person = await store.people.find(id);
    if (person?.agent === agent && [person.name, person.subject].includes(chosen)) return { token: id, tokens, person };
  }
  throw invalidRequest(
    `the agent ${quoted(agent)} has no token with this id, and no history for a person of this name`,
    '`symbi token list` shows the ids.',
  );
}

function personOf({ issuer, subject, name }: KnownPerson): Person {
  return { id: `${issuer} ${subject}`, name, aliases: [] };
}

/** The ledger that a new token would have. */
function unspent(store: RuntimeStore): Ledger {
  return { ...store.ledger('none'), rates: new MemoryMeter(), allowances: new MemoryMeter() };
}

function entryOf(tool: ToolDefinition): ToolEntry {
  const { name, description, kind, source } = tool;
  return {
    name,
    description,
    kind,
    source,
    risk_tier: tool.riskTier ?? null,
    read_only: tool.readOnly,
    human_approval: tool.humanApproval,
    input_schema: tool.inputSchema,
  };
}

function reportOf({
  call: { tool, masked },
  decision,
  denial,
  scopeRefusal,
}: DryRun): Omit<DryRunReport, 'agent' | 'token' | 'tokens' | 'person' | 'outlook'> {
  return {
    tool: tool.name,
    arguments: masked.arguments,
    operation: operationView('approver', masked.operation),
    decision: {
      verdict: decision.verdict,
      policies: decision.policies,
      observed: decision.observed,
      error: denial ?? null,
    },
    scope: { targets: masked.targets.map(({ value }) => value), error: scopeRefusal ?? null },
  };
}
