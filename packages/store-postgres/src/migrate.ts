import { ToolCladError } from '@toolclad/contract/internal';
import type { Database, Query } from './database.ts';
import { MIGRATIONS } from './migrations.ts';

/** "symbi" in ASCII. */
const MIGRATION_LOCK = 0x73_79_6d_62_69;

/** Brings the database to this release's version. One that is there already needs no right to create anything. */
export async function migrate(database: Database): Promise<void> {
  await requireUnicode(database.query);
  if ((await versionOf(database.query)) === MIGRATIONS.length) return;
  await database.transaction(async (query) => {
    await query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const version = await versionOf(query);
    if (version === 0) await createLedger(query);
    for (const [index, statements] of MIGRATIONS.entries()) {
      if (index < version) continue;
      await query(statements);
      await query('INSERT INTO symbi.migrations (version) VALUES ($1)', [index + 1]);
    }
  });
}

/** Rejects unless the database takes writes, and is still at this release's version. */
export async function requireUsable(query: Query): Promise<void> {
  const [state] = await query<{ version: number; writable: boolean }>(
    `SELECT max(version) AS version, current_setting('transaction_read_only') = 'off' AS writable FROM symbi.migrations`,
  );
  refuseNewer(state?.version ?? 0);
  if (state?.writable) return;
  throw new ToolCladError({
    code: 'store_unavailable',
    message: 'the database is read-only',
    hint: 'Give the URL of the primary server.',
  });
}

/** In another encoding, a call could not be held for approval once an argument had a character that it lacks. */
async function requireUnicode(query: Query): Promise<void> {
  const [row] = await query<{ encoding: string }>(`SELECT current_setting('server_encoding') AS encoding`);
  // SQL_ASCII keeps bytes as they come.
  if (row?.encoding === 'UTF8' || row?.encoding === 'SQL_ASCII') return;
  throw new ToolCladError({
    code: 'store_unavailable',
    message: `the database has the encoding ${row?.encoding}, which cannot hold all text`,
    hint: "Use one that was created with ENCODING 'UTF8'.",
  });
}

async function versionOf(query: Query): Promise<number> {
  const ledger = await query(`SELECT FROM pg_tables WHERE schemaname = 'symbi' AND tablename = 'migrations'`);
  if (ledger.length === 0) return 0;
  const [row] = await query<{ version: number | null }>('SELECT max(version) AS version FROM symbi.migrations');
  refuseNewer(row?.version ?? 0);
  return row?.version ?? 0;
}

async function createLedger(query: Query): Promise<void> {
  // IF NOT EXISTS would still need the right to create a schema, which a role that was given this one may lack.
  if ((await query(`SELECT FROM pg_namespace WHERE nspname = 'symbi'`)).length === 0)
    await query('CREATE SCHEMA symbi');
  await query('CREATE TABLE symbi.migrations (version integer PRIMARY KEY, applied_at timestamptz DEFAULT now())');
}

function refuseNewer(version: number): void {
  if (version <= MIGRATIONS.length) return;
  throw new ToolCladError({
    code: 'database_too_new',
    message: `the database is at version ${version}, and this symbi knows only version ${MIGRATIONS.length}`,
    hint: 'Upgrade symbi here to the release that the other replicas run.',
  });
}
