import { exposedName, ToolCladError } from '@toolclad/contract/internal';
import type { DetachedBoard, Posting } from '@toolclad/store';
import { likenessOf, RemoteCall, unknownCall } from './followed.ts';
import type { FollowedCall, LocalCall } from './followed.ts';
import { isRunning } from './watch.ts';

/** Time enough for a client that is polling to come back. */
const COLLECT_MS = 5000;
const KEPT_MS = 30 * 60 * 1000;
/** As many as a run can have in flight, so that all of those can end before one is fetched. */
const MOST_RESULTS = 256;
const MOST_RESULT_BYTES = 64 * 1024 * 1024;

interface Kept {
  readonly bytes: number;
  readonly expiry: NodeJS.Timeout;
  readonly posting: Posting | undefined;
}

/** One agent's calls that have outlived their requests, and for a while their results. */
export class DetachedCalls {
  readonly #agent: string;
  readonly #board: DetachedBoard | undefined;
  readonly #calls = new Map<string, LocalCall>();
  /** Those that have ended, oldest first. */
  readonly #kept = new Map<string, Kept>();
  /** Those whose clients are likely to come for the result, each with who waits for that. */
  readonly #uncollected = new Map<string, (() => void)[]>();

  constructor(agent: string, board?: DetachedBoard) {
    this.#agent = agent;
    this.#board = board;
  }

  /** Resolves once every replica can find the call. */
  async add(call: LocalCall): Promise<void> {
    const { scanId, tool } = call;
    this.#calls.set(scanId, call);
    this.#uncollected.set(scanId, []);
    const posting = await this.#board?.post({ scanId, agent: this.#agent, tool }, (cancel) => {
      if (cancel) call.cancel();
      if (!isRunning(call.state)) this.collect(scanId);
      return call.report();
    });
    const keep = (): void => this.#keep(call, posting);
    void call.ended.then(keep, keep);
  }

  /** Throws a `ToolCladError` if the agent has no such call. */
  async find(scanId: string): Promise<FollowedCall> {
    const call = this.#calls.get(scanId) ?? (this.#board && (await RemoteCall.find(this.#board, this.#agent, scanId)));
    if (!call) throw unknownCall();
    return call;
  }

  /** The call with this name and these arguments that is still running or held, if there is one. */
  async twinOf(name: string, args: unknown): Promise<FollowedCall | undefined> {
    const tool = exposedName(name);
    const here = [...this.#calls.values()].filter((call) => call.tool === tool && !this.#kept.has(call.scanId));
    const elsewhere = (await this.#board?.running(this.#agent, tool)) ?? [];
    const calls = [...here, ...(await Promise.all(elsewhere.map((id) => this.find(id).catch(unlessGone))))];
    const likeness = calls.length > 0 ? likenessOf(name, args) : undefined;
    return likeness === undefined ? undefined : calls.find((call) => call?.likeness === likeness);
  }

  /** Says that a client has been given the result. */
  collect(scanId: string): void {
    for (const resolve of this.#uncollected.get(scanId) ?? []) resolve();
    this.#uncollected.delete(scanId);
  }

  /** Resolves when the present calls have ended, and their clients have had the results or a moment to fetch them. */
  async collected(): Promise<void> {
    await Promise.all(
      [...this.#uncollected.values()].map((waiting) => new Promise<void>((done) => waiting.push(done))),
    );
  }

  #keep(call: LocalCall, posting: Posting | undefined): void {
    posting?.end();
    setTimeout(() => this.collect(call.scanId), COLLECT_MS).unref();
    const expiry = setTimeout(() => this.#forget(call.scanId), KEPT_MS).unref();
    this.#kept.set(call.scanId, { bytes: Buffer.byteLength(call.report()), expiry, posting });
    let total = [...this.#kept.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    for (const [scanId, { bytes }] of this.#kept) {
      if (scanId === call.scanId || (this.#kept.size <= MOST_RESULTS && total <= MOST_RESULT_BYTES)) return;
      total -= bytes;
      this.#forget(scanId);
    }
  }

  #forget(scanId: string): void {
    const kept = this.#kept.get(scanId);
    clearTimeout(kept?.expiry);
    kept?.posting?.remove();
    this.#kept.delete(scanId);
    this.#calls.delete(scanId);
  }
}

/** A call that died with its replica is unconfirmed, which the gate sees to. */
function unlessGone(error: unknown): undefined {
  if (error instanceof ToolCladError && ['unknown_call', 'call_lost'].includes(error.code)) return undefined;
  throw error;
}
