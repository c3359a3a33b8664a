import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryQueue } from '@toolclad/approval';
import type { Answer, ApprovalQueue, ApprovalRequest } from '@toolclad/approval';
import type { AuditKey } from '@toolclad/evidence/internal';
import { CLAIM_LEASE_MS } from '../store.ts';
import type { Query } from './database.ts';
import { readRequest, storeRequest } from './stored-request.ts';
import type { StoredRequest } from './stored-request.ts';

const POLL_MS = 200;
const LEASE = `now() + ${CLAIM_LEASE_MS} * interval '1 ms'`;
const WAITING = 'approved IS NULL AND expires_at > now() AND lease_until > now()';

interface Lease {
  /** When the database last confirmed it, by `performance.now()`. */
  renewed: number;
  readonly lose: (reason: unknown) => void;
}

/**
 * The calls that all replicas hold. A call waits in its replica's memory, and has a row while that replica renews its
 * lease. An answer is written to the row, where the replica finds it.
 */
export class PostgresQueue implements ApprovalQueue {
  readonly name = 'queue';
  readonly #query: Query;
  readonly #ownKey: () => AuditKey;
  readonly #trustedKeys: readonly string[];
  readonly #waiting = new MemoryQueue();
  readonly #leases = new Map<string, Lease>();
  readonly #removals = new Set<Promise<unknown>>();
  #polling = false;

  constructor(query: Query, ownKey: () => AuditKey, trustedKeys: readonly string[]) {
    this.#query = query;
    this.#ownKey = ownKey;
    this.#trustedKeys = trustedKeys;
  }

  async ask(request: ApprovalRequest, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const withdrawal = new AbortController();
    const answered = this.#waiting.ask(request, withdrawal.signal);
    let published: Promise<void> | undefined;
    try {
      return await new Promise<Answer>((resolve, reject) => {
        signal.addEventListener('abort', () => reject(new Error('the question was withdrawn')), withdrawal);
        answered.then(resolve, reject);
        published = this.#publish(request, reject).catch(reject);
      });
    } finally {
      withdrawal.abort();
      this.#remove(request.id, published);
    }
  }

  async list(): Promise<ApprovalRequest[]> {
    const rows = await this.#query<StoredRequest>(
      `SELECT request, sealed FROM symbi.approvals WHERE ${WAITING} ORDER BY asked_at`,
    );
    return rows.map((row) => readRequest(row, this.#ownKey));
  }

  async answer(id: string, answer: Answer): Promise<boolean> {
    if (!/^[\da-f]+$/.test(id)) return false;
    const update = `UPDATE symbi.approvals SET approved = $2, answer = $3 WHERE id = $1 AND ${WAITING} RETURNING id`;
    return (await this.#query(update, [id, answer.approved, JSON.stringify(answer)])).length > 0;
  }

  async close(): Promise<void> {
    for (const { lose } of this.#leases.values()) lose(new Error('the store was closed'));
    await new Promise((resolve) => setImmediate(resolve));
    await Promise.all(this.#removals);
  }

  async #publish(request: ApprovalRequest, lose: Lease['lose']): Promise<void> {
    // A call that the memory had no room for gets no row.
    if (!(await this.#waiting.list()).includes(request)) return;
    const stored = storeRequest(request, [this.#ownKey().publicKeyHex, ...this.#trustedKeys]);
    await this.#query(
      `INSERT INTO symbi.approvals (id, request, sealed, expires_at, lease_until)
       VALUES ($1, $2, $3, now() + $4 * interval '1 ms', ${LEASE})`,
      [request.id, stored.request, stored.sealed, Date.parse(request.expires_at) - Date.now()],
    );
    this.#leases.set(request.id, { renewed: performance.now(), lose });
    if (!this.#polling) void this.#poll();
  }

  async #poll(): Promise<void> {
    this.#polling = true;
    while (this.#leases.size > 0) {
      const leases = [...this.#leases];
      await this.#renew(leases).catch((error: unknown) => {
        for (const [, { renewed, lose }] of leases) if (performance.now() - renewed > CLAIM_LEASE_MS) lose(error);
      });
      await sleep(POLL_MS);
    }
    this.#polling = false;
  }

  async #renew(leases: readonly [id: string, Lease][]): Promise<void> {
    const rows = await this.#query<{ id: string; answer: string | null }>(
      `UPDATE symbi.approvals SET lease_until = ${LEASE} WHERE id = ANY ($1) RETURNING id, answer`,
      [leases.map(([id]) => id)],
    );
    for (const [id, lease] of leases) {
      const row = rows.find((each) => each.id === id);
      lease.renewed = performance.now();
      if (!row) lease.lose(new Error('the database no longer has the question'));
      else if (row.answer !== null) await this.#waiting.answer(id, JSON.parse(row.answer) as Answer);
    }
  }

  /** After the insert, which could otherwise come last. If this fails, the lease lapses. */
  #remove(id: string, published: Promise<void> | undefined): void {
    const removal = Promise.resolve(published)
      .then(() => (this.#leases.delete(id) ? this.#query('DELETE FROM symbi.approvals WHERE id = $1', [id]) : []))
      .catch(() => undefined)
      .finally(() => this.#removals.delete(removal));
    this.#removals.add(removal);
  }
}

/** `symbi run` and `symbi mcp` hold their calls on this machine, whatever the service's store is. */
export function withLocalCalls(shared: ApprovalQueue, local: ApprovalQueue): ApprovalQueue {
  return {
    name: shared.name,
    ask: (request, signal) => shared.ask(request, signal),
    list: async () => (await Promise.all([shared.list(), local.list()])).flat(),
    answer: async (id, answer) => (await shared.answer(id, answer)) || local.answer(id, answer),
  };
}
