import { openAuditKey } from '@toolclad/evidence/internal';
import type { AuditKey } from '@toolclad/evidence/internal';
import { fileStanding } from '../files/standing.ts';
import { sharedHistories } from '../history/history.ts';
import { ACCOUNT_WINDOW_MS } from '../ledger.ts';
import type { UnconfirmedCalls } from '../ledger.ts';
import { LiveEndpoint, localQueue } from '../live.ts';
import { Pauses } from '../pauses.ts';
import type { SharedPauses } from '../pauses.ts';
import type { RuntimeStore, StoreOptions } from '../store.ts';
import { PostgresQueue, withLocalCalls } from './approvals.ts';
import { postgresClaims } from './claims.ts';
import { Database } from './database.ts';
import type { Query } from './database.ts';
import { PostgresBoard } from './detached.ts';
import { HistoryRows } from './history.ts';
import { postgresJournals, PostgresSink } from './journals.ts';
import { postgresMeter } from './meter.ts';
import { migrate, requireUsable } from './migrations.ts';
import { postgresPauses } from './pauses.ts';
import { postgresPeople } from './people.ts';
import { Presence } from './presence.ts';
import { postgresStanding, withLocalStanding } from './standing.ts';
import { postgresTokens } from './tokens.ts';
import { UnconfirmedRows, withLocalCopies } from './unconfirmed.ts';

const SWEEP_MS = 60_000;

/**
 * No reader counts these rows. A lapsed claim stays a while, so that its agent is told that the session is gone. A list
 * of leftovers that no prune has met in so long is of a run that kept no output, or of a replica that is gone.
 */
const SWEEP = `
  DELETE FROM symbi.approvals WHERE lease_until <= now();
  DELETE FROM symbi.standing WHERE until <= now();
  DELETE FROM symbi.unconfirmed WHERE expires_at <= now();
  DELETE FROM symbi.run_records WHERE kind = 'leftovers' AND written_at <= now() - interval '90 days';
  DELETE FROM symbi.detached_calls WHERE lease_until <= now() - interval '30 minutes';
  DELETE FROM symbi.detached_questions WHERE asked_at <= now() - interval '1 minute';
  DELETE FROM symbi.session_claims WHERE lease_until <= now() - ${ACCOUNT_WINDOW_MS} * interval '1 ms'`;
/** In bounded bites, or a backlog would time out for ever. */
const SWEEP_CHARGES = `
  DELETE FROM symbi.charges WHERE ctid = ANY (ARRAY (SELECT ctid FROM symbi.charges WHERE expires_at <= now() LIMIT 100000))`;

const HISTORIES = `SELECT DISTINCT substr(owner, length('token.') + 1) AS id FROM symbi.history ORDER BY id`;

/** Connects, and migrates the database if it is behind. Rejects with `database_too_new` if it is ahead. */
async function openDatabase(url: string): Promise<Database> {
  const database = new Database(url);
  await migrate(database).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  return database;
}

/** What a local run shares with the service. It needs no closing, since an idle connection ends by itself. */
export async function postgresShares(
  url: string,
  stateDir: string,
): Promise<{ unconfirmed: UnconfirmedCalls; pauses: SharedPauses }> {
  const { query } = await openDatabase(url);
  const rows = new UnconfirmedRows(query, () => openAuditKey(stateDir).publicKeyHex);
  return { unconfirmed: withLocalCopies(rows, stateDir), pauses: postgresPauses(query) };
}

export async function postgresStore(url: string, { stateDir, trustedKeys = [] }: StoreOptions): Promise<RuntimeStore> {
  const database = await openDatabase(url);
  const { query } = database;
  const ownKey = (): AuditKey => openAuditKey(stateDir);
  const journals = postgresJournals(database, trustedKeys);
  const approvals = new PostgresQueue(query, ownKey, trustedKeys);
  const rows = new UnconfirmedRows(query, () => ownKey().publicKeyHex);
  const unconfirmed = withLocalCopies(rows, stateDir);
  const standing = postgresStanding(query);
  const pauses = new Pauses(stateDir, postgresPauses(query));
  const historyOf = sharedHistories((owner) => new HistoryRows(query, owner));
  const detached = new PostgresBoard(query);
  const presence = new Presence(database);
  // No record is there before its writer can be seen, or a new run would look like a dead one.
  const asWriter: Query = (text, values) => presence.show().then(() => query(text, values));
  const sweeper = setInterval(() => void Promise.allSettled([query(SWEEP), query(SWEEP_CHARGES)]), SWEEP_MS).unref();
  return {
    tokens: postgresTokens(query),
    people: postgresPeople(query),
    approvals: withLocalCalls(approvals, localQueue(new LiveEndpoint(stateDir))),
    standing: withLocalStanding(standing, fileStanding(stateDir)),
    pauses,
    archive: () => ({ stateDir, publicKeyHex: ownKey().publicKeyHex, database: journals }),
    sessions: postgresClaims(query),
    detached,
    ledger(tokenId) {
      const meter = postgresMeter(query, tokenId);
      return { allowances: meter, rates: meter, unconfirmed, pauses, standing, history: historyOf(`token.${tokenId}`) };
    },
    histories: async () => (await query<{ id: string }>(HISTORIES)).map(({ id }) => id),
    openSink: (identity) => new PostgresSink(asWriter, identity, journals.registers.of(identity.publicKeyHex)),
    async check() {
      ownKey();
      await requireUsable(query);
    },
    async close() {
      clearInterval(sweeper);
      presence.close();
      await Promise.all([approvals.close(), rows.close(), detached.close()]);
      await database.close();
    },
  };
}
