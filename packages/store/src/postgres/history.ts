import { randomBytes } from 'node:crypto';
import type { HistoryOwner } from '../history/history.ts';
import { isLong } from '../history/log.ts';
import type { HistoryLog, Step } from '../history/log.ts';
import type { Query } from './database.ts';

const READ = 'SELECT n::float8, base, entries FROM symbi.history WHERE owner = $1 AND n > $2 ORDER BY n';
const APPEND = 'SELECT symbi.extend_history($1, $2, $3, $4) AS added';
const KEY = `
  INSERT INTO symbi.shared_keys AS kept VALUES ('facts', $1) ON CONFLICT (purpose) DO UPDATE SET key = kept.key RETURNING key`;

/** One row for each step since the latest base. A commit always outlives a power cut. */
export class HistoryRows implements HistoryLog {
  readonly isLocal = false;
  readonly #query: Query;
  readonly #owner: HistoryOwner;
  #n = 0;
  #baseBytes = 0;
  #bytes = 0;

  constructor(query: Query, owner: HistoryOwner) {
    this.#query = query;
    this.#owner = owner;
  }

  get isLong(): boolean {
    return isLong(this.#baseBytes, this.#bytes);
  }

  /** It is in the database, since replicas have no other secret in common. */
  async key(): Promise<string> {
    const fresh = randomBytes(32).toString('hex');
    const [{ key } = { key: fresh }] = await this.#query<{ key: string }>(KEY, [fresh]);
    return `${key} ${this.#owner}`;
  }

  async read(): Promise<Step[]> {
    const rows = await this.#query<{ n: number; base: boolean; entries: string }>(READ, [this.#owner, this.#n]);
    const steps = rows.map(({ base, entries }) => ({ ...(base && { base }), entries: JSON.parse(entries) as [] }));
    for (const { n, base, entries } of rows) this.#pass(n, base, entries);
    return steps;
  }

  async append({ base, entries }: Step): Promise<boolean> {
    const text = JSON.stringify(entries);
    const [row] = await this.#query<{ added: boolean }>(APPEND, [this.#owner, this.#n, base ?? false, text]);
    if (row?.added) this.#pass(this.#n + 1, base ?? false, text);
    return row?.added ?? false;
  }

  async restart(): Promise<void> {
    await this.#query(APPEND, [this.#owner, null, true, '[]']);
  }

  #pass(n: number, base: boolean, text: string): void {
    this.#n = n;
    if (base) [this.#baseBytes, this.#bytes] = [text.length, 0];
    this.#bytes += text.length;
  }
}
