import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { canonicalHash, quoted, ToolCladError } from '@toolclad/contract/internal';
import { openAuditKey, parseJournalName } from '@toolclad/evidence/internal';
import type { Liveness, Owner } from '@toolclad/evidence/internal';
import { type Archive, UnconfirmedFiles } from '@toolclad/store';
import { RunCatalogue } from './catalogue.ts';
import { ClaimFiles, type ClaimId } from './claim-files.ts';
import type { Review, Signed } from './claim-files.ts';
import { checkReview } from './review.ts';
import { runOf } from './run-claim.ts';
import { inspectRun, sourceOf, type RunEvidence } from './run-reader.ts';
import { standingOfClaim, standingOfRun, type ClaimState, type Standing } from './standing.ts';

/** All that is known of an invocation. This is what `symbi invocation inspect` prints. */
export interface ClaimReport {
  readonly invocation_id: string;
  readonly scope: string;
  readonly state: ClaimState;
  /** Covers the claim, the result and every byte of the journals, so it changes whenever the evidence does. */
  readonly snapshot_hash: string | null;
  readonly claimed_at: string | null;
  readonly owner: Partial<Owner> & { readonly liveness: Liveness };
  readonly result: { readonly exit_code: number; readonly finished_at: string } | null;
  /** Null once it is pruned, as `snapshot_hash` is. */
  readonly run: RunEvidence | null;
  readonly pruned_at: string | null;
  readonly receipt: Signed<'receipt'> | null;
}

/** An invocation's records, and its run unless that was pruned. */
interface FoundClaim {
  readonly files: ClaimFiles;
  readonly standing: Standing;
  readonly run: RunEvidence | null;
}

/** Verifies an invocation's records and journals, and changes nothing. */
export async function inspectClaim(archive: Archive, name: ClaimId): Promise<ClaimReport> {
  const { files, standing, run } = await findClaim(archive, name);
  const { state, liveness, result, pruned, receipt = null } = standing;
  return {
    invocation_id: files.id,
    scope: files.scope,
    state,
    snapshot_hash: run && (await snapshotHash(archive, standing, run)),
    claimed_at: standing.claimedAt,
    owner: { ...standing.owner, liveness },
    result: result ? { exit_code: result.payload.exit_code, finished_at: result.payload.timestamp } : null,
    run,
    pruned_at: pruned?.payload.timestamp ?? null,
    receipt,
  };
}

/** The invocation that was claimed under this id, or else that of the run with this id. */
async function findClaim(archive: Archive, name: ClaimId): Promise<FoundClaim> {
  const named = new ClaimFiles(archive, name);
  const found = (await claimed(named)) ?? (await ofRun(archive, named.id));
  if (found) return found;
  throw new ToolCladError({
    code: 'invocation_not_found',
    message: `there is no invocation ${named.id} in the scope ${named.scope}, and no run with that id`,
    hint: 'Check the id, --scope and --project. `symbi audit list` shows the invocation of each run.',
  });
}

async function claimed(files: ClaimFiles): Promise<FoundClaim | undefined> {
  const standing = await standingOfClaim(files);
  if (standing === undefined) return undefined;
  return { files, standing, run: standing.pruned ? null : await inspectRun(files.archive, runOf(standing.claim)) };
}

async function ofRun(archive: Archive, runId: string): Promise<FoundClaim | undefined> {
  const catalogue = await RunCatalogue.of(archive);
  const [name] = await catalogue.matching(runId);
  const files = name ? await catalogue.claimOf(name) : ClaimFiles.ofRun(archive, runId);
  if (!files.isOfRun) return claimed(files);
  const run = name ? await inspectRun(archive, name) : null;
  const standing = await standingOfRun(files, run);
  if (standing.pruned) return { files, standing, run: null };
  return run ? { files, standing, run } : undefined;
}

/** It leaves out paths and anything that a release derives, so a receipt outlives a move and an upgrade. */
export async function snapshotHash(archive: Archive, { claim, result }: Standing, run: RunEvidence): Promise<string> {
  const journals = await Promise.all(run.journals.map((location) => journalHash(archive, location)));
  return canonicalHash({ claim, result: result ?? null, journals });
}

/** Null for a file that cannot be read, which the run's `problem` explains. */
async function journalHash(archive: Archive, location: string): Promise<string | null> {
  const name = parseJournalName(location);
  if (!name) return null;
  const digest = createHash('sha256');
  try {
    for await (const chunk of (await sourceOf(archive, name)).chunks()) digest.update(chunk);
  } catch (error) {
    if (error instanceof ToolCladError) throw error;
    return null;
  }
  return `sha256:${digest.digest('hex')}`;
}

export interface ReconcileOptions {
  readonly review: Review;
  /** Who the receipt says reviewed it. */
  readonly reviewer: string;
  /** The reviewer vouches for an owner that cannot be seen from here. It never overrules one that is seen alive. */
  readonly ownerGone?: boolean;
}

export interface Reconciliation {
  readonly receipt: Signed<'receipt'>;
  /** The receipt is from an earlier review, and this one was not recorded. */
  readonly already: boolean;
}

/** Signs an operator's finding on an unresolved invocation. Its calls may then be made again. It runs nothing. */
export async function reconcileClaim(
  archive: Archive,
  name: ClaimId,
  { reviewer, ownerGone = false, ...given }: ReconcileOptions,
): Promise<Reconciliation> {
  const review = checkReview(given.review);
  const found = await findClaim(archive, name);
  const { files, standing, run } = found;
  // Also for a run that needs no receipt, since a crash or an outage may have left its calls marked.
  if (standing.receipt || standing.pruned || standing.state === 'finished') await releaseCalls(archive, found);
  if (standing.receipt) return { receipt: standing.receipt, already: true };

  const owner_ended = requireUnresolved(found, ownerGone);
  if (!run || review.snapshot_hash !== (await snapshotHash(archive, standing, run))) {
    throw new ToolCladError({
      code: 'snapshot_stale',
      message: "the review's snapshot_hash is not that of the evidence as it stands now",
      hint: `Run \`symbi invocation inspect --id ${files.id}\` again, and review what it shows.`,
    });
  }
  const body = { claim_hash: canonicalHash(standing.claim), review, reviewer, owner_ended };
  const key = openAuditKey(archive.stateDir);
  const database = files.isOfRun && !existsSync(run.journals[0] ?? '') ? archive.database : undefined;
  const created = database
    ? await database.addRecord(files.id, files.signed('receipt', body, key))
    : files.create('receipt', body, key);
  const receipt = await files.after(standing.claim, 'receipt');
  if (receipt === undefined) throw new Error('A receipt was gone as soon as it was written.');
  await releaseCalls(archive, found);
  return { receipt, already: !created };
}

async function releaseCalls({ stateDir, database }: Archive, { files }: FoundClaim): Promise<void> {
  const runId = (await files.claim())?.payload.run_id ?? files.id;
  await new UnconfirmedFiles(stateDir).release(runId);
  await database?.release(runId);
}

function requireUnresolved({ files, standing }: FoundClaim, ownerGone: boolean): 'verified' | 'attested' {
  const { id } = files;
  const { state, liveness, ended, owner } = standing;
  if (state === 'running') {
    throw new ToolCladError({
      code: 'invocation_running',
      message: `the invocation ${id} is still running, as process ${owner?.pid}`,
      hint: files.isOfRun
        ? 'End the run first: close its MCP client, or for the service revoke its token, leave that idle for 30 minutes or restart. Then inspect it again.'
        : 'Wait for it to end, or stop it. Then inspect it again.',
    });
  }
  if (state !== 'unresolved') {
    throw new ToolCladError({
      code: 'invocation_settled',
      message: `the invocation ${id} ended with every effect recorded, so there is nothing to reconcile`,
      hint: 'Check the id. `symbi audit list` shows which runs are unresolved.',
    });
  }
  if (ended || liveness === 'dead') return 'verified';
  if (ownerGone) return 'attested';
  throw new ToolCladError({
    code: 'owner_unknown',
    message: `the owner${owner ? `, process ${owner.pid} on ${quoted(owner.host)},` : ''} cannot be seen from here and may still be running`,
    hint: 'Reconcile on that machine or in that container. If you know that it is gone, add --owner-gone.',
  });
}
