import { randomUUID } from 'node:crypto';
import { canonicalHash, onAbort } from '@toolclad/contract/internal';
import type { Assignment, ClientLink, JournalEvent, Problem, RulesInForce } from '@toolclad/contract/internal';
import { openAuditKey, thisProcess } from '@toolclad/evidence/internal';
import type { SinkFactory } from '@toolclad/evidence/internal';
import { Attempt, problemOf } from './attempt.ts';
import { authorise } from './authorise.ts';
import type { Caller, CallOptions, CallResult, Intent, JournalingCaller, ListedTool, RunCallOptions } from './call.ts';
import { RunEnding, withCause } from './cancellation.ts';
import { dispatch } from './dispatch.ts';
import { dryRun } from './dry-run.ts';
import { noteShown, termsOf } from './history.ts';
import type { Library } from './library.ts';
import { intentOf } from './long/intent.ts';
import { Outputs, READ_OUTPUT_TOOL } from './outputs.ts';
import { PauseWatch } from './pauses.ts';
import { RunJournal } from './run-journal.ts';
import type { RunState } from './run-state.ts';

const LIFETIME_MS = 24 * 60 * 60 * 1000;
/** Each holds its arguments, and may hold a process, so a caller that never waits must not pile them up. */
const MOST_IN_FLIGHT = 256;
const TOO_MANY_CALLS: Problem = {
  code: 'too_many_calls',
  message: `${MOST_IN_FLIGHT} calls of this run are in flight already`,
  hint: 'Nothing ran. Call again when one of them has ended.',
};

export interface RunOptions extends Pick<RunState, 'gate' | 'limits' | 'approval' | 'ledger'> {
  readonly stateDir: string;
  /** How long after its start a call may begin. Default: 24 hours. */
  readonly lifetimeMs?: number;
  /** Another run takes over after its lifetime, so it lasts longer by as long as a call can be held. */
  readonly isRenewed?: boolean;
  /** What the `Started` record says was in force. */
  readonly inForce: RulesInForce;
  readonly client?: ClientLink;
  /** Where the journal goes. Default: a file in the state directory. */
  readonly openSink?: SinkFactory;
  /** Called as the run starts to close, so that executors can revoke and release what they hold for it. */
  readonly release?: (run: Assignment) => void | Promise<void>;
}

/** One agent's span of work, with its own journal and deadline. */
export class Run implements Caller {
  readonly id: string = randomUUID();
  /** Milliseconds since the epoch. No call starts after it. */
  readonly deadline: number;
  readonly #dueAt: number;
  readonly #state: RunState;
  readonly #inFlight = new Map<AbortController, Promise<CallResult>>();
  readonly #release: RunOptions['release'];
  readonly #pauseWatch: PauseWatch;
  /** The calls in flight that were not turned away at the door. */
  #admitted = 0;
  #closing: Promise<void> | undefined;

  constructor({
    stateDir,
    lifetimeMs = LIFETIME_MS,
    isRenewed,
    inForce,
    openSink,
    release,
    client,
    ...shared
  }: RunOptions) {
    this.#dueAt = Date.now() + lifetimeMs;
    this.deadline = this.#dueAt + (isRenewed ? shared.approval.timeoutSeconds * 1000 : 0);
    const key = openAuditKey(stateDir);
    const { id: runId, deadline } = this;
    const { agent, identity, person } = shared.gate();
    const epoch = randomUUID();
    const started = {
      ...inForce,
      deadline: new Date(deadline).toISOString(),
      outbound_assignment: epoch,
      key_id: key.publicKeyHex,
      owner: thisProcess(),
      registered: true as const,
      ...(person && { on_behalf_of: { id: person.id, name: person.name } }),
    };
    this.#release = release;
    this.#pauseWatch = new PauseWatch(shared.ledger.pauses, agent);
    const journal = new RunJournal({ stateDir, key, agent, runId, started, openSink });
    // A journal that cannot be written refuses the run's next call.
    const note = (name: string, body: object): void =>
      void journal.record({ [name]: body } as JournalEvent).catch(() => undefined);
    const assignment = {
      runId,
      agent,
      epoch,
      deadline,
      contextHash: canonicalHash(identity),
      person: person?.id,
      note,
      client,
    };
    this.#state = { ...shared, assignment, journal, outputs: new Outputs() };
  }

  get journalPath(): string {
    return this.#state.journal.path;
  }

  /** @internal Whether its lifetime is over. */
  get isDue(): boolean {
    return Date.now() >= this.#dueAt;
  }

  /** Whether its journal has failed, so that further work needs another run. */
  get isBroken(): boolean {
    return this.#state.journal.hasFailed;
  }

  async listTools(): Promise<readonly ListedTool[]> {
    if (this.#closing) return [];
    const { tools, agentRefusal } = this.#state.gate();
    const listed = (await tools.list(this.#state.assignment)).filter(({ name }) => !agentRefusal?.(name));
    return listed.length > 0 ? [...listed, READ_OUTPUT_TOOL] : [];
  }

  /** @internal */
  library(): Library | undefined {
    const [gate, { assignment }] = [this.#state.gate(), this.#state];
    return gate.tools.library?.(assignment, {
      agentRefusal: gate.agentRefusal,
      verdictOn: ({ tool, args }) =>
        dryRun(gate, assignment, tool, args, this.#state.ledger.history).then(
          ({ decision }) => decision.verdict,
          () => 'deny',
        ),
    });
  }

  async call(name: string, args: unknown = {}, options: CallOptions = {}): Promise<CallResult> {
    if (this.#closing || Date.now() > this.deadline) return runEnded(name);
    // `AbortSignal.any` on a signal that lives as long as the run would keep every call in memory.
    const controller = new AbortController();
    const stopListening = onAbort(options.signal, () => controller.abort());

    const result =
      this.#admitted < MOST_IN_FLIGHT
        ? this.#admit(name, args, { ...options, signal: controller.signal }, controller)
        : this.refuse(name, args, TOO_MANY_CALLS);
    this.#inFlight.set(controller, result);
    try {
      return await result;
    } finally {
      this.#inFlight.delete(controller);
      stopListening();
    }
  }

  /** @internal */
  intentOf(name: string, args: unknown): Promise<Intent | undefined> {
    return intentOf(this.#state, name, args);
  }

  /** @internal */
  async shown(tool: string, callId: string): Promise<void> {
    const { gate, assignment } = this.#state;
    await noteShown(this.#state, (await gate().tools.resolve(tool, assignment)).definition, callId);
  }

  /** Ends a call that must not reach the gate here, and journals why. */
  refuse(name: string, args: unknown, problem: Problem): Promise<CallResult> {
    return new Attempt(name, args).refuse(this.#state.journal, problem);
  }

  /** Journals something that is no call, such as a model's turn. */
  note(event: JournalEvent): Promise<void> {
    return this.#state.journal.record(event);
  }

  /** Resolves when the calls that are in flight now have ended. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#inFlight.values());
  }

  close(reason = 'Completed'): Promise<void> {
    return (this.#closing ??= this.#end(reason));
  }

  async #admit(name: string, args: unknown, options: RunCallOptions, controller: AbortController): Promise<CallResult> {
    const run = this.#state;
    const attempt = new Attempt(name, args, options.scanId);
    attempt.hold(this.#pauseWatch.watch(controller, attempt));
    this.#admitted += 1;
    try {
      if (name === READ_OUTPUT_TOOL.name)
        return await run.outputs.read(run.journal, args, (tool, callId) => noteShown(run, tool, callId));
      const { onOutput, client } = options;
      return await dispatch(run, { ...(await authorise(run, attempt, options)), onOutput, client });
    } catch (error) {
      return await attempt.refuse(run.journal, withCause(problemOf(error), options.signal));
    } finally {
      attempt.release();
      this.#admitted -= 1;
      attempt.decision?.observed?.forEach((observed) => options.onObserved?.(observed));
    }
  }

  async #end(reason: string): Promise<void> {
    for (const controller of this.#inFlight.keys()) controller.abort(new RunEnding(reason));
    await Promise.allSettled([this.#release?.(this.#state.assignment), this.settled()]);
    this.#state.outputs.close();
    await this.#state.ledger.history.flush(termsOf(this.#state.gate()));
    await this.#state.journal.close(reason);
  }
}

function runEnded(name: string): CallResult {
  const error: Problem = { code: 'run_ended', message: 'this run has ended', hint: 'Start a new run.' };
  return { outcome: 'refused', envelope: { ...new Attempt(name).envelope('denied'), error } };
}

/** A connection that may outlast a run. Past the deadline it goes on in a new one, and the old one's calls finish. */
export class RenewingRun implements JournalingCaller {
  readonly #start: () => Run;
  #current: Run;
  readonly #retiring = new Set<Run>();

  constructor(start: () => Run) {
    this.#start = start;
    this.#current = start();
  }

  listTools(): Promise<readonly ListedTool[]> {
    return this.#current.listTools();
  }

  library(): Library | undefined {
    return this.#current.library();
  }

  async call(name: string, args?: unknown, options?: CallOptions): Promise<CallResult> {
    return this.#renewed().call(name, args, options);
  }

  async intentOf(name: string, args: unknown): Promise<Intent | undefined> {
    return this.#renewed().intentOf(name, args);
  }

  async shown(tool: string, callId: string): Promise<void> {
    return this.#renewed().shown(tool, callId);
  }

  async note(event: JournalEvent): Promise<void> {
    return this.#renewed().note(event);
  }

  async refuse(name: string, args: unknown, problem: Problem): Promise<CallResult> {
    return this.#renewed().refuse(name, args, problem);
  }

  #renewed(): Run {
    if (this.#current.isDue) {
      const expired = this.#current;
      this.#current = this.#start();
      void this.#retire(expired);
    }
    return this.#current;
  }

  async close(reason?: string): Promise<void> {
    await Promise.all([...this.#retiring, this.#current].map((run) => run.close(reason)));
  }

  async #retire(run: Run): Promise<void> {
    this.#retiring.add(run);
    await run.settled();
    // A run that fails to close stays listed, so that `close` reports the failure.
    await run.close('DeadlineReached').then(
      () => this.#retiring.delete(run),
      () => undefined,
    );
  }
}
