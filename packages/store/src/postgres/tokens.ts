import { fromStored, toStored } from '../tokens.ts';
import type { StoredToken, TokenStore } from '../tokens.ts';
import type { Query } from './database.ts';

const SELECT = `
  SELECT id, hash, role, name, terms, to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS created_at
  FROM symbi.tokens`;

const REMOVE = `
  WITH removed AS (DELETE FROM symbi.tokens WHERE hash = $1 RETURNING id)
  DELETE FROM symbi.history WHERE owner IN (SELECT 'token.' || id FROM removed)`;

export function postgresTokens(query: Query): TokenStore {
  return {
    async add(token) {
      const { hash, id, role, name, created_at, terms } = toStored(token);
      const values = [hash, id, role, name, created_at, terms ? JSON.stringify(terms) : null];
      await query('INSERT INTO symbi.tokens VALUES ($1, $2, $3, $4, $5, $6)', values);
    },
    find: async (hash) => (await query<StoredToken>(`${SELECT} WHERE hash = $1`, [hash])).map(fromStored)[0],
    list: async () => (await query<StoredToken>(`${SELECT} ORDER BY created_at`)).map(fromStored),
    async remove(hash) {
      await query(REMOVE, [hash]);
    },
  };
}
