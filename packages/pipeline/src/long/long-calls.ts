import { onAbort } from '@toolclad/contract/internal';
import { problemOf } from '../attempt.ts';
import type { CallOptions, CallResult, JournalingCaller, ListedTool } from '../call.ts';
import { newScanId } from '../prepare.ts';
import type { DetachedCalls } from './detached.ts';
import { LocalCall } from './followed.ts';
import type { FollowedCall, Patience } from './followed.ts';
import { CANCEL_TOOL, scanIdIn, WAIT_TOOL } from './tools.ts';
import { isRunning } from './watch.ts';
import type { CallState } from './watch.ts';

/** A client with tasks loses nothing by getting one, so it is given one early. */
const TASK_AFTER_MS = 2000;

export interface LongCallOptions extends Omit<CallOptions, 'onStage'> {
  /** The client polls by itself, and needs neither the setting nor the built-in tools. */
  readonly asTask?: boolean;
  /** Is given a way to see how the call stands while this request waits. */
  readonly onFollow?: (call: Pick<FollowedCall, 'state'>) => void;
}

/** Makes one caller's calls so that none keeps its request waiting for too long. */
export class LongCalls {
  readonly #caller: JournalingCaller;
  readonly #detached: DetachedCalls;
  readonly #detachAfterMs: number;

  constructor(caller: JournalingCaller, detached: DetachedCalls, detachAfterSeconds = Infinity) {
    this.#caller = caller;
    this.#detached = detached;
    this.#detachAfterMs = detachAfterSeconds * 1000;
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
  async call(name: string, args: unknown, { asTask, onFollow, ...options }: LongCallOptions = {}): Promise<CallState> {
    const { signal } = options;
    const patience = {
      ms: Math.min(this.#detachAfterMs, asTask ? TASK_AFTER_MS : Infinity),
      untilHeld: asTask,
      signal,
    };
    try {
      const isBuiltIn = this.tools.some((tool) => tool.name === name);
      const known = await (isBuiltIn ? this.#detached.find(scanIdIn(args)) : this.#detached.twinOf(name, args));
      const call = known ?? new LocalCall(this.#caller, name, args, options);
      onFollow?.(call);
      if (call instanceof LocalCall && !known) return this.#detachIfLong(call, patience);
      if (isBuiltIn && name === CANCEL_TOOL.name) await this.#cancel(call);
      await call.wait(patience);
      const state = await this.#show(call, isBuiltIn ? 'wait' : 'repeat');
      // Bare results could pass for a call that is still running.
      return isBuiltIn && !isRunning(state) ? { ...state, bare: undefined } : state;
    } catch (error) {
      return this.refuse(name, args, error);
    }
  }

  /** How a task's call stands now. Throws a `ToolCladError` if the agent has no such call. */
  async look(scanId: string): Promise<CallState> {
    const call = await this.#detached.find(scanId);
    const { state } = call;
    // A record of each poll would bury the rest.
    return isRunning(state) ? state : this.#show(call, 'task');
  }

  /** Throws as `look` does. */
  async cancel(scanId: string): Promise<void> {
    await this.#cancel(await this.#detached.find(scanId));
  }

  /** Journals why a request about a call failed, and gives what its client may be told. */
  refuse(name: string, args: unknown, error: unknown): Promise<CallResult> {
    return this.#caller.refuse(name, args, problemOf(error));
  }

  /** Until the client has been told of the call, giving up the request stops it. */
  async #detachIfLong(call: LocalCall, { signal, ...patience }: Patience): Promise<CallState> {
    const stopListening = onAbort(signal, () => call.cancel());
    try {
      await call.wait(patience);
      if (signal?.aborted || !isRunning(call.state)) return await call.ended;
      await this.#detached.add(call);
      // A journal that has failed withholds the result, and the client must still learn where to ask for that.
      await this.#caller.note({ CallDetached: { call_id: call.scanId } }).catch(() => undefined);
      return call.state;
    } finally {
      stopListening();
    }
  }

  async #cancel(call: FollowedCall): Promise<void> {
    try {
      await this.#caller.note({ CancelRequested: { call_id: newScanId(), of: call.scanId } });
    } finally {
      await call.cancel();
    }
  }

  async #show({ scanId, state }: FollowedCall, by: 'wait' | 'repeat' | 'task'): Promise<CallState> {
    const { status } = isRunning(state) ? state : state.envelope;
    await this.#caller.note({ CallAwaited: { call_id: newScanId(), of: scanId, by, status } });
    if (!isRunning(state)) this.#detached.collect(scanId);
    return state;
  }
}
