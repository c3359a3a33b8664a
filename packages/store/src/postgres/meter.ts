import type { Meter, Quota } from '@toolclad/contract/internal';
import { ACCOUNT_WINDOW_MS } from '../ledger.ts';
import type { Query } from './database.ts';

const METER = `SELECT symbi.meter($1, $2, $3, $4 * interval '1 ms', $5) AS wait`;
/** A century. A far longer window would overflow a timestamp. */
const LONGEST_WINDOW_MS = 100 * 365 * 24 * 60 * 60 * 1000;

/** Counts for one token on every replica, by the database's clock. */
export function postgresMeter(query: Query, tokenId: string): Meter {
  async function ask({ name, limit, windowMs = ACCOUNT_WINDOW_MS }: Quota, take: boolean): Promise<number> {
    const values = [tokenId, name, limit, Math.min(windowMs, LONGEST_WINDOW_MS), take];
    const [row] = await query<{ wait: number }>(METER, values);
    return row?.wait ?? Infinity;
  }
  return { charge: (quota) => ask(quota, true), peek: (quota) => ask(quota, false) };
}
