import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UnconfirmedFiles } from '../files/unconfirmed.ts';
import type { CallKey, CallMark, EarlierCall, UnconfirmedCalls } from '../ledger.ts';
import { CLAIM_LEASE_MS } from '../store.ts';
import type { Query } from './database.ts';

const BEAT_MS = 250;
const POLL_MS = 50;

/** Another key's masks cannot be compared with ours, so there the outline alone makes a repeat. */
const FIND = `
  SELECT call_id AS "callId", run_id AS "runId", holder, seen_at::text AS "seenAt",
    seen_at < now() - ${CLAIM_LEASE_MS} * interval '1 ms' AS lapsed
  FROM symbi.unconfirmed
  WHERE (intent = $1 OR outline = $2 AND (exact = $3 OR key_id <> $4)) AND expires_at > now()`;
const MARK = `
  INSERT INTO symbi.unconfirmed (intent, outline, exact, key_id, call_id, run_id, holder, seen_at)
  VALUES ($1, $2, $3, $4, $5, $6, $7, now())`;
const BEAT = 'UPDATE symbi.unconfirmed SET seen_at = now() WHERE call_id = ANY ($1)';
const ENDINGS = {
  doubt: 'UPDATE symbi.unconfirmed SET holder = NULL WHERE call_id = $1',
  clear: 'DELETE FROM symbi.unconfirmed WHERE call_id = $1',
} as const;

type Ending = keyof typeof ENDINGS;

interface Row extends EarlierCall {
  readonly callId: string;
  /** Null once the call has ended unconfirmed. */
  readonly holder: string | null;
  readonly seenAt: string | null;
  readonly lapsed: boolean | null;
}

/**
 * The marks of all replicas. An outage of the database is one way for a call to become unconfirmed, so an ending that
 * cannot be saved is remembered, and saved when it can be.
 */
export class UnconfirmedRows implements UnconfirmedCalls {
  readonly #query: Query;
  readonly #ownKey: () => string;
  readonly #holder = randomUUID();
  readonly #running = new Set<string>();
  readonly #unsaved = new Map<string, Ending>();
  #keyId: string | undefined;
  #beating = false;
  #closed = false;

  /** `ownKey` names the key behind this replica's masks. */
  constructor(query: Query, ownKey: () => string) {
    this.#query = query;
    this.#ownKey = ownKey;
  }

  /** A twin on another replica may be running, or have died a moment ago. Its next beat, or the lack of one, tells. */
  async find(call: CallKey): Promise<EarlierCall | undefined> {
    let rows = await this.#query<Row>(FIND, this.#valuesOf(call));
    const awaited = new Map(rows.flatMap((row) => (row.holder === this.#holder ? [] : [[row.callId, row.seenAt]])));
    for (;;) {
      const earlier = rows.find((row) => this.#isInDoubt(row));
      if (earlier) return { runId: earlier.runId };
      if (!rows.some(({ callId, seenAt }) => awaited.get(callId) === seenAt)) return undefined;
      await sleep(POLL_MS);
      rows = await this.#query<Row>(FIND, this.#valuesOf(call));
    }
  }

  async mark(call: CallKey): Promise<CallMark> {
    const { callId, runId } = call;
    await this.#query(MARK, [...this.#valuesOf(call), callId, runId, this.#holder]).catch((error: unknown) => {
      // The row may have arrived all the same.
      void this.#end(callId, 'clear');
      throw error;
    });
    this.#running.add(callId);
    void this.#beat();
    return { doubt: () => this.#end(callId, 'doubt'), clear: () => this.#end(callId, 'clear') };
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#saveAll();
  }

  #valuesOf({ intent, outline, exact }: CallKey): string[] {
    return [intent, outline, exact, (this.#keyId ??= this.#ownKey())];
  }

  #isInDoubt({ callId, holder, lapsed }: Row): boolean {
    const unsaved = this.#unsaved.get(callId);
    if (unsaved) return unsaved === 'doubt';
    return holder === null || (holder !== this.#holder && lapsed === true);
  }

  async #end(callId: string, ending: Ending): Promise<void> {
    this.#running.delete(callId);
    this.#unsaved.set(callId, ending);
    await this.#save(callId, ending);
    void this.#beat();
  }

  async #save(callId: string, ending: Ending): Promise<void> {
    const saved = await this.#query(ENDINGS[ending], [callId]).catch(() => undefined);
    if (saved && this.#unsaved.get(callId) === ending) this.#unsaved.delete(callId);
  }

  #saveAll(): Promise<unknown> {
    return Promise.all([...this.#unsaved].map(([callId, ending]) => this.#save(callId, ending)));
  }

  async #beat(): Promise<void> {
    if (this.#beating) return;
    this.#beating = true;
    while (!this.#closed && this.#running.size + this.#unsaved.size > 0) {
      await sleep(BEAT_MS, undefined, { ref: false });
      if (this.#running.size > 0) await this.#query(BEAT, [[...this.#running]]).catch(() => undefined);
      if (!this.#closed) await this.#saveAll();
    }
    this.#beating = false;
  }
}

/** A local run that lacks the database's URL reads only files, and must see this machine's other marks too. */
export function withLocalCopies(rows: UnconfirmedCalls, stateDir: string): UnconfirmedCalls {
  const files = new UnconfirmedFiles(stateDir, { copies: true });
  return {
    find: async (call) => (await files.find(call)) ?? rows.find(call),
    async mark(call) {
      const copy = await files.mark(call);
      const row = await rows.mark(call).catch(async (error: unknown) => {
        await copy.clear();
        throw error;
      });
      return { doubt: () => copy.doubt().then(() => row.doubt()), clear: () => copy.clear().then(() => row.clear()) };
    },
  };
}
