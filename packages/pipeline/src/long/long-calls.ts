import { randomUUID } from 'node:crypto';
import { onAbort, orUndefined, ToolCladError } from '@toolclad/contract/internal';
import { Attempt, problemOf } from '../attempt.ts';
import type { CallOptions, CallResult, JournalingCaller, ListedTool } from '../call.ts';
import { READ_OUTPUT_TOOL, requestOf } from '../outputs.ts';
import { newScanId } from '../prepare.ts';
import type { DetachedCalls } from './detached.ts';
import type { FollowedCall, Patience, Stake } from './followed.ts';
import { LocalCall } from './local-call.ts';
import { CANCEL_TOOL, REPEAT, scanIdIn, WAIT_TOOL } from './tools.ts';
import type { TaskMethod } from './tools.ts';
import { isRunning } from './watch.ts';
import type { CallState } from './watch.ts';

/** A client with tasks loses nothing by getting one, so it is given one early. */
const TASK_AFTER_MS = 2000;

export interface LongCallOptions extends Omit<CallOptions, 'onStage'>, Partial<Stake> {
  /** Is given a way to see how the call stands while this request waits. */
  readonly onFollow?: (call: Pick<FollowedCall, 'state'>) => void;
}

/** Hears how each request ended that made no call of its own, and which call it was about. */
export type FollowUpListener = (request: CallResult, of?: string) => void;

/** Makes one caller's calls so that none keeps its request waiting for too long. */
export class LongCalls {
  readonly #caller: JournalingCaller;
  readonly #detached: DetachedCalls;
  readonly #detachAfterMs: number;
  readonly #onFollowUp: FollowUpListener | undefined;

  constructor(
    caller: JournalingCaller,
    detached: DetachedCalls,
    detachAfterSeconds = Infinity,
    onFollowUp?: FollowUpListener,
  ) {
    this.#caller = caller;
    this.#detached = detached;
    this.#detachAfterMs = detachAfterSeconds * 1000;
    this.#onFollowUp = onFollowUp;
  }

  /** Whether a client without tasks is ever told that a call is running. */
  get detaches(): boolean {
    return this.#detachAfterMs < Infinity;
  }

  /** The built-in tools that such a client needs. */
  get tools(): readonly ListedTool[] {
    return this.detaches ? [WAIT_TOOL, CANCEL_TOOL] : [];
  }

  /** Gives the result, or else how the call stands when the request can wait no longer. */
  async call(name: string, args: unknown, given: LongCallOptions = {}): Promise<CallState> {
    const { asTask, ticket = randomUUID(), onFollow, ...options } = given;
    const request = new Attempt(name, args);
    const end = performance.now() + Math.min(this.#detachAfterMs, asTask ? TASK_AFTER_MS : Infinity);
    const patience = (): Patience => ({
      ms: Math.max(0, end - performance.now()),
      untilHeld: asTask,
      signal: options.signal,
    });
    try {
      if (name === READ_OUTPUT_TOOL.name) return (await this.#page(args)) ?? this.#caller.call(name, args, options);
      if (this.tools.some((tool) => tool.name === name)) {
        const call = await this.#labelled(await this.#detached.find(scanIdIn(args)));
        onFollow?.(call);
        return await this.#serveBuiltIn(request, call, patience);
      }
      const [caller, stake] = [this.#caller, { ticket, asTask }];
      const { call, isRepeat } = await this.#detached.admit({ caller, name, args, options, stake });
      if (isRepeat) await this.#labelled(call);
      onFollow?.(call);
      const waited = this.#waitWithStake(call, stake, patience());
      if (!isRepeat) return this.#answerFirst(call, waited);
      await waited;
      const state = await this.#show(call, 'repeat', request.scanId);
      request.tool = REPEAT;
      this.#served(request, call);
      return { ...state, isRepeat };
    } catch (error) {
      return this.#refuse(request, error);
    }
  }

  /** Serves a request about a task, and gives how its call stands. Throws a `ToolCladError` that its client may be told. */
  async task(method: TaskMethod, scanId: string, ticket: string): Promise<CallState> {
    const request = new Attempt(method, { scan_id: scanId });
    try {
      const call = await this.#labelled(await this.#detached.find(scanId));
      if (method === 'tasks/cancel') await this.#cancel(request, call, () => call.tell({ kind: 'leave', ticket }));
      else if (isRunning(call.state)) await call.tell({ kind: 'poll', ticket, asTask: true });
      const { state } = call;
      // A record of each poll would bury the rest.
      if (method === 'tasks/get' && !isRunning(state)) await this.#show(call, 'task', request.scanId);
      this.#served(request, call);
      return state;
    } catch (error) {
      throw new ToolCladError((await this.#refuse(request, error)).envelope.error ?? problemOf(error));
    }
  }

  /** Another token of the agent may have made the call, and has a history of its own. */
  async #labelled(call: FollowedCall): Promise<FollowedCall> {
    const { state, scanId } = call;
    if (isRunning(state)) await this.#caller.shown(state.tool, scanId);
    else if (state.envelope.status !== 'denied') await this.#caller.shown(state.envelope.tool, scanId);
    return call;
  }

  /** Until the client has been told of the call, giving up the request stops it, unless another has a stake in it. */
  async #waitWithStake(call: FollowedCall, stake: Stake, patience: Patience): Promise<void> {
    const { signal } = patience;
    // If its replica cannot be told, the call ends with its timeout.
    const leave = (): void => void call.tell({ kind: 'leave', ...stake }).catch(() => undefined);
    const stopListening = onAbort(signal, leave);
    try {
      await call.wait(patience);
      if (!signal?.aborted && isRunning(call.state)) await this.#detached.detach(call);
      else if (call instanceof LocalCall && call.isStopped) await call.ended;
    } finally {
      stopListening();
    }
  }

  async #answerFirst(call: FollowedCall, waited: Promise<void>): Promise<CallState> {
    await waited;
    // A journal that has failed withholds the result, and the client must still learn where to ask for that.
    if (isRunning(call.state))
      await this.#caller.note({ CallDetached: { call_id: call.scanId } }).catch(() => undefined);
    return call.state;
  }

  async #serveBuiltIn(request: Attempt, call: FollowedCall, patience: () => Patience): Promise<CallState> {
    const cancels = request.tool === CANCEL_TOOL.name;
    if (cancels) await this.#cancel(request, call, () => call.tell({ kind: 'cancel' }));
    await call.wait(patience());
    const state = await this.#show(call, 'wait', cancels ? newScanId() : request.scanId);
    this.#served(request, call);
    // Bare results could pass for a call that is still running.
    return isRunning(state) ? state : { ...state, bare: undefined, verbatim: undefined };
  }

  /** A page of a detached call that another run made. Undefined where it is for this run to answer. */
  async #page(args: unknown): Promise<CallResult | undefined> {
    const { scanId: scan_id = '', offset = 0 } = orUndefined(() => requestOf(args)) ?? {};
    const [, of] = /^([^:]+)(?::[a-z]{1,16})?$/.exec(scan_id) ?? [];
    if (!of) return undefined;
    const call = await this.#detached.find(of).catch((error: unknown) => {
      if (problemOf(error).code !== 'unknown_call') throw error;
    });
    if (!call || (call instanceof LocalCall && call.caller === this.#caller)) return undefined;
    await this.#labelled(call);
    const { page } = await call.tell({ kind: 'page', scan_id, offset });
    if (!page || page.envelope.error?.code === 'run_ended') return undefined;
    if (!page.envelope.error) await this.#caller.note({ OutputRead: { call_id: newScanId(), of: scan_id, offset } });
    return page;
  }

  async #cancel(request: Attempt, call: FollowedCall, stop: () => Promise<unknown>): Promise<void> {
    try {
      await this.#caller.note({ CancelRequested: { call_id: request.scanId, of: call.scanId } });
    } finally {
      await stop();
    }
  }

  async #show({ scanId, state }: FollowedCall, by: 'wait' | 'repeat' | 'task', call_id: string): Promise<CallState> {
    const { status } = isRunning(state) ? state : state.envelope;
    await this.#caller.note({ CallAwaited: { call_id, of: scanId, by, status } });
    if (!isRunning(state)) this.#detached.collect(scanId);
    return state;
  }

  #served(request: Attempt, call: FollowedCall): void {
    this.#onFollowUp?.({ outcome: 'recorded', envelope: request.envelope('success') }, call.scanId);
  }

  /** Journals why a request failed, and gives what its client may be told. */
  async #refuse(request: Attempt, error: unknown): Promise<CallResult> {
    const refusal = await this.#caller.refuse(request.asked, request.args, problemOf(error));
    const { duration_ms } = request.envelope('denied');
    this.#onFollowUp?.({ ...refusal, envelope: { ...refusal.envelope, duration_ms } });
    return refusal;
  }
}
