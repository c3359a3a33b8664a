import type { Person } from '@toolclad/approval';
import { canonicalHash, sha256, slipAmong, ToolCladError } from '@toolclad/contract/internal';
import type { ClientLink, JsonObject, RulesInForce } from '@toolclad/contract/internal';
import type { SinkFactory } from '@toolclad/evidence/internal';
import type { Supposed } from '@toolclad/pipeline';
import { SCOPE_FILE, SERVERS_FILE, SETTINGS_FILE } from '@toolclad/project';
import type { ControlFiles, EntryPoint } from '@toolclad/project';
import type { Ledger } from '@toolclad/store';
import type { ApprovalOptions } from './approvals.ts';

/** Who makes the calls of a run, and on what terms. */
export interface CallerOptions {
  /** Default: `default`. */
  readonly agent?: string;
  /** Seen by policies as `context.phase`. */
  readonly phase?: string;
  /** Trusted values, such as a tenant, that policies see in `context`. They beat those of the project's settings. */
  readonly context?: JsonObject;
  /** Selects a folder under `policies/`. Default: `run`. */
  readonly entryPoint?: EntryPoint;
  readonly approval?: ApprovalOptions;
  /** No call starts after this long. Default: 24 hours. */
  readonly lifetimeMs?: number;
  /** @internal Another run takes over once this one is due. */
  readonly isRenewed?: boolean;
  /** @internal In whose name the agent calls. */
  readonly person?: Person;
  /** @internal Those of the agent's JWT that the settings list. */
  readonly claims?: JsonObject;
  /** @internal Default: one that counts in this process, and has its unconfirmed calls where the project keeps them. */
  readonly ledger?: Ledger;
  /** @internal For a dry run, which then starts no pinned server. Default: the ledger's history, and the present. */
  readonly supposed?: Supposed;
  /** @internal */
  readonly client?: ClientLink;
  /** @internal Where the journal goes. Default: a file in the state directory. */
  readonly openSink?: SinkFactory;
}

/** A misspelt `agent` or `context` would leave a run with the default's rights. */
export function refuseSlips(options: CallerOptions): void {
  const slip = slipAmong(Object.keys(options), ['agent', 'phase', 'context', 'entryPoint', 'approval', 'lifetimeMs']);
  if (slip) throw new ToolCladError({ code: 'unknown_key', message: `a run has no ${slip}`, hint: 'Correct it.' });
}

/** What a journal says of the rules that its run obeys: at its start, and after each reload. */
export function inForce(
  { files, sandbox, manifests, policies, agents, profile, workspace }: ControlFiles,
  agent: string,
  entryPoint: EntryPoint,
): RulesInForce {
  const hashOf = (path: string | undefined): string | null => {
    const source = path === undefined ? undefined : files.known(path);
    return source ? sha256(source.text) : null;
  };
  return {
    entry_point: entryPoint,
    project: files.dir,
    workspace,
    sandbox: sandbox.tier,
    sandbox_unavailable: sandbox.standsIn?.message,
    manifests_hash: canonicalHash(manifests.map(({ manifest }) => manifest.definition.contractHash).sort()),
    policies_hash: canonicalHash(policies.sourcesFor(entryPoint)),
    scope_hash: hashOf(SCOPE_FILE),
    settings_hash: hashOf(SETTINGS_FILE),
    servers_hash: hashOf(SERVERS_FILE),
    agent_hash: hashOf(agents.definitions.find(({ name }) => name === agent)?.file),
    profile_hash: profile?.hash ?? null,
  };
}
