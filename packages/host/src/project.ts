import { agentRefusal } from '@toolclad/agent-file';
import { ToolCladError } from '@toolclad/contract/internal';
import type { Assignment, Diagnostic, Problem, ToolDefinition } from '@toolclad/contract/internal';
import type { SinkFactory } from '@toolclad/evidence/internal';
import type { Upstream, UpstreamTool } from '@toolclad/exec-mcp';
import type { NativeTool } from '@toolclad/exec-oneshot/internal';
import { DetachedCalls, dryRun, Limits, LongCalls, outlookOf, RenewingRun, Run } from '@toolclad/pipeline';
import type { ApprovalRules, Caller, DryRun, Gate, Outlook } from '@toolclad/pipeline';
import {
  configuredPath,
  databaseUrl,
  detachSecondsFor,
  historyMsOf,
  identityOf,
  loadValidControlFiles,
  locateEvidence,
  locateState,
  OLDER_SETTINGS_FILE,
  reread,
  SETTINGS_FILE,
  traitsOf,
  trustedCopy,
  unknownServer,
  watchControlFiles,
  withBriefRun,
  workspaceOf,
} from '@toolclad/project';
import type { ControlFiles, DeclaredAgent, LoadOptions, Reload, RuntimeSettings } from '@toolclad/project';
import type { SessionRow } from '@toolclad/sessions';
import { LiveEndpoint, localLedgers, sharedWith } from '@toolclad/store';
import type { Ledger } from '@toolclad/store';
import { approvalRules } from './approvals.ts';
import type { ApprovalOptions } from './approvals.ts';
import { Executors } from './executors.ts';
import { journalAct } from './operator-act.ts';
import { Registry } from './registry.ts';
import type { Catalogue } from './registry.ts';
import { inForce, refuseSlips } from './run-terms.ts';
import type { CallerOptions } from './run-terms.ts';
import { changedTools } from './upstream-changes.ts';
import type { ChangedTool } from './upstream-changes.ts';
import { unchangedTools } from './upstream-tools.ts';

/** What an embedder adds to a project's own settings. */
export interface ProjectOptions {
  /** Where tools run and paths resolve, in place of the one that the project sets. */
  readonly workspace?: string;
  /** @internal The path of an agent file to load beside those in `agents/`. */
  readonly agentFile?: string;
  /** Native tools, beside those of the project's own modules. */
  readonly tools?: readonly NativeTool[];
  /** Hears why an upstream server's tools were left out of a list. */
  readonly onUnavailable?: (problem: Problem) => void;
}

/**
 * Opens the project in a directory, or rejects with an `InvalidProjectError`. Policies are parsed when they are first
 * needed, and a fault in one throws that error then.
 */
export async function openProject(directory: string, options: ProjectOptions = {}): Promise<Project> {
  const loading: LoadOptions = { ...options, workspace: workspaceOf(options), meet: 'for agents' };
  return new Project(await loadValidControlFiles(directory, loading), loading, options.onUnavailable);
}

/** A project as it stood when it was opened, or last reloaded. */
export class Project {
  readonly dir: string;
  readonly workspace: string;
  readonly stateDir: string;
  readonly #loading: LoadOptions;
  readonly #evidenceRoot: string;
  readonly #onUnavailable: (problem: Problem) => void;
  readonly #executors: Executors;
  readonly #limits = new Limits();
  /** @internal For a run that has no token. */
  readonly ledgerOf: (agent: string) => Ledger;
  readonly #approvalFor: (options?: ApprovalOptions) => ApprovalRules;
  /** For each open run, what journals a reload and puts it in force. */
  readonly #followers = new Map<string, () => void>();
  #control: ControlFiles;
  #registry: Registry;

  /** @internal Use `openProject`. */
  constructor(
    control: ControlFiles,
    loading: LoadOptions,
    onUnavailable: (problem: Problem) => void = () => undefined,
  ) {
    this.dir = control.files.dir;
    this.workspace = control.workspace;
    this.stateDir = locateState(this.dir, control.settings);
    const endpoint = new LiveEndpoint(this.stateDir);
    const url = databaseUrl(control.settings.runtime);
    this.ledgerOf = localLedgers(this.stateDir, url === undefined ? undefined : sharedWith(url, this.stateDir));
    this.#loading = loading;
    this.#evidenceRoot = locateEvidence(this.stateDir);
    this.#onUnavailable = onUnavailable;
    this.#executors = new Executors(this.stateDir, endpoint);
    this.#approvalFor = approvalRules(control, endpoint, onUnavailable);
    this.#control = control;
    this.#registry = new Registry(control, this.#executors, onUnavailable);
  }

  /** What is ignored or out of date among the settings and policies, which whoever starts a run should be told. */
  get warnings(): readonly Diagnostic[] {
    return this.control.files.diagnostics.filter(
      ({ file, code }) =>
        [SETTINGS_FILE, OLDER_SETTINGS_FILE].includes(file) ||
        file.startsWith('policies/') ||
        ['callback_missing', 'wrapper_unmatched', 'signature_unchecked'].includes(code),
    );
  }

  /** Whether a local MCP client may be trusted to ask a person for approval. */
  get elicits(): boolean {
    return this.control.settings.approval?.relays?.includes('elicitation') ?? true;
  }

  /** @internal After how long an MCP client is told that its call is still running. */
  get detachAfterSeconds(): number | undefined {
    const { mcp, approval } = this.control.settings;
    return mcp?.detach_after_seconds ?? detachSecondsFor(approval);
  }

  /** The names that may lead to private addresses. */
  get privateHosts(): readonly string[] {
    return this.control.settings.http?.private_hosts ?? [];
  }

  /** `[runtime]`, with its paths made absolute. */
  get runtime(): RuntimeSettings {
    const { runtime = {}, http } = this.control.settings;
    const [tls_cert, tls_key] = [runtime.tls_cert, runtime.tls_key].map(
      (path) => path && configuredPath(this.dir, path),
    );
    return { ...runtime, tls_cert, tls_key, disabled: http?.enabled === false };
  }

  /** Whether the service holds calls for an operator, as it does unless `[approval] relays` leaves the queue out. */
  get queues(): boolean {
    return this.control.settings.approval?.relays?.some((name) => name === 'queue' || name === 'webhook') ?? true;
  }

  /** Whether the project is in development mode, where `watch` has an effect. */
  get reloads(): boolean {
    return this.control.settings.mode === 'development';
  }

  /** The manifests' and the native tools, sorted by name. */
  get tools(): readonly ToolDefinition[] {
    return this.#registry.local;
  }

  /** The live sessions of this process. */
  get sessions(): SessionRow[] {
    return this.#executors.sessions;
  }

  /** The names of the upstream servers. */
  get servers(): readonly string[] {
    return [...this.control.upstreams.keys()];
  }

  /** Every tool of every source. It starts the upstream servers, and stops them again. */
  catalogue(): Promise<Catalogue> {
    return this.#briefly((run) => this.#registry.catalogue(run));
  }

  /** Rejects with a `ToolCladError` that names the nearest tool if there is none by this name. */
  tool(name: string): Promise<ToolDefinition> {
    return this.#briefly(async (run) => (await this.#registry.resolve(name, run)).definition);
  }

  /** What an upstream server lists now, whatever is exposed. Rejects if any of that differs from its pin. */
  async upstreamTools(server: string): Promise<UpstreamTool[]> {
    return unchangedTools(this.#upstream(server));
  }

  /** Those of an upstream server's tools that no longer match their pins. */
  async changedTools(server: string): Promise<ChangedTool[]> {
    return changedTools(this.#upstream(server));
  }

  /** An agent of the agent files, by its name or by its file. Throws a `ToolCladError` if it is unknown or cannot run. */
  agent(nameOrFile: string): DeclaredAgent {
    return this.control.agents.resolve(nameOrFile);
  }

  /**
   * Starts a run, with its own journal. Close it when the work is done. `adjust` has the last word on its gate, after
   * each reload too.
   */
  startRun(given: CallerOptions = {}, adjust = (gate: Gate): Gate => gate): Run {
    // An embedder may go on to change its object for the next user.
    const caller = { ...given, context: given.context && trustedCopy(given.context) };
    const { agent = 'default', entryPoint = 'run' } = caller;
    let gate = adjust(this.#gateFor(caller));
    const run = new Run({
      gate: () => gate,
      stateDir: this.stateDir,
      limits: this.#limits,
      approval: this.#approvalFor(caller.approval),
      lifetimeMs: caller.lifetimeMs,
      isRenewed: caller.isRenewed,
      ledger: caller.ledger ?? this.ledgerOf(agent),
      openSink: caller.openSink,
      client: caller.client,
      inForce: inForce(this.#control, agent, entryPoint),
      release: (assignment) => {
        this.#followers.delete(assignment.runId);
        return this.#executors.release(this.#control, assignment);
      },
    });
    this.#followers.set(run.id, () => {
      // If the journal cannot be written, the run's next call is refused for that.
      run.note({ Reloaded: inForce(this.#control, agent, entryPoint) }).catch(() => undefined);
      gate = adjust(this.#gateOrRefusal(caller, gate));
    });
    return run;
  }

  /** @internal Like `startRun`, for a connection that may outlast a run, and calls that may outlive their requests. */
  connectForMcp(options: CallerOptions): { caller: Caller; longCalls: LongCalls } {
    const caller = new RenewingRun(() => this.startRun({ ...options, isRenewed: true }));
    const detached = new DetachedCalls(options.agent ?? 'default');
    return { caller, longCalls: new LongCalls(caller, detached, this.detachAfterSeconds) };
  }

  /** Parses every policy now, so that a fault stops a service at its start and not at its first call. */
  checkPolicies(): void {
    this.control.policies.requireSet('mcp');
  }

  /** Prepares and judges a call, and neither runs nor records it. */
  async dryRun(name: string, args: unknown, caller: CallerOptions = {}): Promise<DryRun> {
    const gate = { ...this.#gateFor(caller), ...(caller.supposed && { tools: this.#registry.asPinned }) };
    const before = caller.supposed ?? (caller.ledger ?? this.ledgerOf(gate.agent)).history;
    return this.#briefly((run) => dryRun(gate, run, name, args, before), gate.agent);
  }

  /** @internal A dry run, with what the ledger and the executor would make of the call now. */
  async rehearse(
    name: string,
    args: unknown,
    caller: CallerOptions & { mayReadFiles?: boolean },
  ): Promise<DryRun & { outlook: Outlook }> {
    const gate = this.#gateFor(caller);
    const ledger = caller.ledger ?? this.ledgerOf(gate.agent);
    return this.#briefly(async (run) => {
      const dry = await dryRun(gate, run, name, args, ledger.history);
      return { ...dry, outlook: await outlookOf(gate, run, dry, ledger, caller) };
    }, gate.agent);
  }

  /** In development mode, reloads after each edit, until the function that it gives is called. */
  async watch(onReload: (reload: Reload) => void): Promise<() => Promise<void>> {
    if (!this.reloads) return () => Promise.resolve();
    return watchControlFiles(this.dir, async () => {
      const { control, diagnostics } = await reread(this.control, this.#loading);
      if (control) this.#adopt(control);
      if (control || diagnostics.length > 0) onReload({ changed: control !== undefined, diagnostics });
    });
  }

  /**
   * @internal Reads the control files again, in any mode, and puts all of them in force or none. `faultsIn` may find more
   * against them, and the journal has the change before it counts.
   */
  async reload(faultsIn: (next: ControlFiles) => readonly Diagnostic[], openSink?: SinkFactory): Promise<Reload> {
    const { control, diagnostics: unreadable } = await reread(this.control, this.#loading);
    const diagnostics = control && unreadable.length === 0 ? faultsIn(control) : unreadable;
    if (!control || diagnostics.length > 0) return { changed: false, diagnostics };
    await journalAct({ stateDir: this.stateDir, openSink }, { Reloaded: inForce(control, '', 'mcp') });
    this.#adopt(control);
    return { changed: true, diagnostics };
  }

  /** The control files that are in force. */
  get control(): ControlFiles {
    return this.#control;
  }

  /** Puts reloaded files in force, for the open runs too. */
  #adopt(control: ControlFiles): void {
    [this.#control, this.#registry] = [control, new Registry(control, this.#executors, this.#onUnavailable)];
    for (const follow of this.#followers.values()) follow();
  }

  #gateFor(caller: CallerOptions): Gate {
    refuseSlips(caller);
    const { agent = 'default', phase, context, person, claims, entryPoint = 'run' } = caller;
    const control = this.#control;
    const identity = identityOf(control, agent, { phase, context: context && trustedCopy(context), claims });
    const policies = control.policies.requireSet(entryPoint);
    const gate = {
      agent,
      identity,
      person,
      context,
      tools: this.#registry,
      policies,
      scope: control.scope,
      evidenceRoot: this.#evidenceRoot,
      historyMs: historyMsOf(control.settings),
      traits: (tool: ToolDefinition) => traitsOf(control, tool),
    };
    const declared = control.agents.find(agent);
    return declared ? { ...gate, agentRefusal: (tool) => agentRefusal(declared, tool) } : gate;
  }

  /** An agent that could not start under the new files may call nothing under them. */
  #gateOrRefusal(caller: CallerOptions, before: Gate): Gate {
    try {
      return this.#gateFor(caller);
    } catch (error) {
      if (!(error instanceof ToolCladError)) throw error;
      return { ...before, agentRefusal: () => error.toJSON() };
    }
  }

  #briefly<T>(work: (run: Assignment) => Promise<T>, agent = 'default'): Promise<T> {
    return withBriefRun(this.control.upstreams.values(), agent, work);
  }

  #upstream(name: string): Upstream {
    const upstream = this.control.upstreams.get(name);
    if (upstream) return upstream;
    throw new ToolCladError(unknownServer(name, this.servers));
  }
}
