import { randomUUID } from 'node:crypto';
import { CLAIM_LEASE_MS } from '../store.ts';
import type { SessionClaims } from '../store.ts';
import type { Query } from './database.ts';

/** The subquery sees the row as it was before this statement. */
const CLAIM = `
  INSERT INTO symbi.session_claims AS claim VALUES ($1, $2, $3, now() + ${CLAIM_LEASE_MS} * interval '1 ms')
  ON CONFLICT (token_id, tool) DO UPDATE SET holder = excluded.holder, lease_until = excluded.lease_until
    WHERE claim.holder = excluded.holder OR claim.lease_until <= now()
  RETURNING EXISTS (
    SELECT FROM symbi.session_claims WHERE token_id = $1 AND tool = $2 AND holder <> $3 AND lease_until <= now()
  ) AS inherited`;

/** The claims of one process, which a restart does not get back. */
export function postgresClaims(query: Query): SessionClaims {
  const holder = randomUUID();
  return {
    async claim(tokenId, tool) {
      const [row] = await query<{ inherited: boolean }>(CLAIM, [tokenId, tool, holder]);
      if (!row) return 'elsewhere';
      return row.inherited ? 'inherited' : 'held';
    },
    async release(tokenId, tool) {
      const release = 'DELETE FROM symbi.session_claims WHERE token_id = $1 AND tool = $2 AND holder = $3';
      await query(release, [tokenId, tool, holder]);
    },
  };
}
