import { setTimeout as sleep } from 'node:timers/promises';
import {
  canonicalHash,
  exactJson,
  exposedName,
  onAbort,
  orUndefined,
  parseExact,
  timerDelay,
  ToolCladError,
} from '@toolclad/contract/internal';
import type { DetachedBoard } from '@toolclad/store';
import type { Caller, CallOptions, CallResult } from '../call.ts';
import { CallWatch, isRunning } from './watch.ts';
import type { CallState } from './watch.ts';

const ASK_AGAIN_MS = 500;

/** When a request stops waiting for a call, which goes on. */
export interface Patience {
  readonly ms: number;
  /** It does not wait for a person at all. */
  readonly untilHeld?: boolean;
  readonly signal?: AbortSignal;
}

/** A call that a request can wait for, on this replica or on another. */
export interface FollowedCall {
  readonly scanId: string;
  readonly state: CallState;
  /** What a repeat of it has too. A call that has ended, or is being stopped, has none. */
  readonly likeness: string | undefined;
  wait(patience: Patience): Promise<void>;
  cancel(): void | Promise<void>;
}

/** Undefined for arguments that nest too deeply, and so will be refused. */
export function likenessOf(name: string, args: unknown): string | undefined {
  return orUndefined(() => canonicalHash([exposedName(name), args ?? {}]));
}

/** Makes a call that can outlive the request for it. */
export class LocalCall implements FollowedCall {
  readonly tool: string;
  readonly ended: Promise<CallResult>;
  readonly #watch: CallWatch;
  readonly #controller = new AbortController();
  readonly #listeners = new Set<() => void>();
  #likeness: (() => string | undefined) | undefined;
  #result: CallResult | undefined;

  constructor(caller: Caller, name: string, args: unknown, options: CallOptions) {
    this.tool = exposedName(name);
    this.#watch = new CallWatch(name);
    this.#likeness = () => likenessOf(name, args);
    const changed = (): void => this.#listeners.forEach((listener) => listener());
    const watched = this.#watch.watching({ ...options, signal: this.#controller.signal, onStage: changed });
    this.ended = caller.call(name, args, watched).then((result) => {
      [this.#result, this.#likeness] = [result, undefined];
      return result;
    });
  }

  get scanId(): string {
    return this.#watch.scanId;
  }

  get state(): CallState {
    return this.#result ?? this.#watch.state;
  }

  get likeness(): string | undefined {
    return this.#likeness?.();
  }

  async wait({ ms, untilHeld, signal }: Patience): Promise<void> {
    let stop = (): void => undefined;
    const stopped = new Promise<void>((resolve) => (stop = resolve));
    const stopIfHeld = (): void => void (untilHeld && isHeld(this.state) && stop());
    const timer = setTimeout(stop, timerDelay(ms));
    const stopListening = onAbort(signal, stop);
    this.#listeners.add(stopIfHeld);
    stopIfHeld();
    try {
      await Promise.race([this.ended, stopped]);
    } finally {
      clearTimeout(timer);
      stopListening();
      this.#listeners.delete(stopIfHeld);
    }
  }

  cancel(): void {
    this.#likeness = undefined;
    this.#controller.abort();
  }

  /** What a `RemoteCall` reads. */
  report(): string {
    return exactJson({ state: this.state, likeness: this.likeness });
  }
}

type Report = Pick<FollowedCall, 'state' | 'likeness'>;

/** A call of another replica, as that last reported it. */
export class RemoteCall implements FollowedCall {
  readonly scanId: string;
  readonly #ask: (cancel: boolean) => Promise<Report>;
  #report: Report;

  /** Throws a `ToolCladError` if no live replica has such a call of this agent. */
  static async find(board: DetachedBoard, agent: string, scanId: string): Promise<RemoteCall> {
    const ask = async (cancel: boolean): Promise<Report> => {
      const reply = await board.ask(agent, scanId, cancel);
      if (reply === 'unknown') throw unknownCall();
      if (reply === 'lost') throw lostCall();
      return parseExact(reply.answer) as unknown as Report;
    };
    return new RemoteCall(scanId, ask, await ask(false));
  }

  private constructor(scanId: string, ask: (cancel: boolean) => Promise<Report>, report: Report) {
    this.scanId = scanId;
    this.#ask = ask;
    this.#report = report;
  }

  get state(): CallState {
    return this.#report.state;
  }

  get likeness(): string | undefined {
    return this.#report.likeness;
  }

  async wait({ ms, untilHeld, signal }: Patience): Promise<void> {
    const end = performance.now() + ms;
    while (isRunning(this.state) && !(untilHeld && isHeld(this.state)) && !signal?.aborted) {
      const left = end - performance.now();
      if (left <= 0) return;
      await sleep(Math.min(left, ASK_AGAIN_MS));
      this.#report = await this.#ask(false);
    }
  }

  async cancel(): Promise<void> {
    this.#report = await this.#ask(true);
  }
}

function isHeld(state: CallState): boolean {
  return 'waiting_for' in state;
}

export function unknownCall(): ToolCladError {
  return new ToolCladError({
    code: 'unknown_call',
    message: 'this agent has no detached call with that scan_id',
    hint: 'Use the scan_id of a result with status "running". A result is kept for at most 30 minutes, and not past a restart: check what the call did before you make it again.',
  });
}

function lostCall(): ToolCladError {
  return new ToolCladError({
    code: 'call_lost',
    message: 'the replica that had this call is gone, and its result with it',
    hint: 'The call may have taken effect. Do not repeat it: check what happened, or tell the user.',
  });
}
