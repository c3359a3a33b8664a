import { existsSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { canonicalHash, ToolCladError } from '@toolclad/contract/internal';
import { bodyOf, openAuditKey, sessionFolder, text } from '@toolclad/evidence/internal';
import type { JournalRecord } from '@toolclad/evidence/internal';
import { type Archive, type RunName, UnconfirmedFiles } from '@toolclad/store';
import { RunCatalogue } from './catalogue.ts';
import { ClaimFiles } from './claim-files.ts';
import { RunIndex } from './index/run-index.ts';
import { snapshotHash } from './reconcile.ts';
import { inspectRun, passOver } from './run-reader.ts';
import { claimOfRun, reportOn, standingOf, type RunReport, type RunStatus } from './standing.ts';

const CALL_ID = /^\d+-[\da-f]{12}$/;
const SESSION_ID = /^[\da-f-]{36}$/;

export interface PruneOptions {
  /** A run is old enough if its last record is from before this time. */
  readonly before: Date;
  readonly dryRun?: boolean;
}

export interface Pruning {
  readonly removed: { readonly run_id: string; readonly agent_id: string; readonly paths: readonly string[] }[];
  /** Runs that are not too young, and stay all the same. `changed` was reconciled on evidence that now differs. */
  readonly kept: { readonly run_id: string; readonly agent_id: string; readonly reason: RunStatus | 'changed' }[];
}

/** Removes old runs that are settled or reconciled, with their output. Claims and receipts stay, so no id runs again. */
export async function pruneRuns(archive: Archive, options: PruneOptions): Promise<Pruning> {
  const pruning: Pruning = { removed: [], kept: [] };
  await prune(archive, options, pruning).catch((error: unknown) => {
    const count = options.dryRun ? 0 : pruning.removed.length;
    if (count === 0 || !(error instanceof ToolCladError)) throw error;
    const hint = `${error.hint} Before this, ${count === 1 ? '1 run was' : `${count} runs were`} removed. Prune again for the rest.`;
    throw new ToolCladError({ ...error.toJSON(), hint });
  });
  return pruning;
}

async function prune(archive: Archive, { before, dryRun = false }: PruneOptions, pruning: Pruning): Promise<void> {
  const { stateDir, database } = archive;
  for (const runId of (await database?.runsWith('leftovers')) ?? []) {
    const removed = await removeLeftovers(ClaimFiles.ofRun(archive, runId), dryRun);
    if (removed) pruning.removed.push(removed);
  }
  const catalogue = await RunCatalogue.of(archive);
  for (const [name, journals] of await catalogue.pathsByRun()) {
    const folders = new Set<string>();
    const evidence = await inspectRun(archive, name, (record) => {
      const folder = evidenceFolderOf(record);
      if (folder) folders.add(folder);
    });
    const files = await catalogue.claimOf(name);
    const run = await reportOn(evidence, files);
    if (run.status !== 'pruned' && lastTouched(run) >= before.getTime()) continue;

    const { run_id, agent_id } = run;
    const reason = await reasonToKeep(run, files);
    if (reason) {
      pruning.kept.push({ run_id, agent_id, reason });
      continue;
    }
    // In this order, whatever a crash leaves behind still has the id under which it was marked as pruned.
    const paths = [
      ...removable(stateDir, [...folders]),
      ...journals.filter((path) => !run.journals.includes(path)),
      ...run.journals.filter((path) => journals.includes(path)).reverse(),
    ];
    const inDatabase = dryRun ? [] : journals.filter((path) => !existsSync(path));
    const names = inDatabase.flatMap((path) => catalogue.at(path) ?? []);
    if (names.length > 0) await removeFromDatabase(run, files, names, [...folders]);
    const inFiles = paths.filter((path) => !inDatabase.includes(path));
    if (!dryRun && names.length < journals.length) await removeFiles(run, files, inFiles);
    pruning.removed.push({ run_id, agent_id, paths });
  }
  if (!dryRun) await RunIndex.tidy(archive);
}

/** A receipt counts too, so that a run does not vanish on the day that it is reconciled. */
function lastTouched({ last_record_at, invocation }: RunReport): number {
  return Date.parse(invocation?.receipt?.payload.timestamp ?? last_record_at ?? '');
}

async function reasonToKeep(run: RunReport, files: ClaimFiles): Promise<RunStatus | 'changed' | undefined> {
  if (run.status === 'pruned') return undefined;
  if (run.status === 'settled') return Number.isNaN(lastTouched(run)) ? 'invalid' : undefined;
  const standing = run.status === 'reconciled' && (await standingOf(run, files));
  if (!standing) return run.status;
  const unchanged =
    standing.receipt?.payload.review.snapshot_hash === (await snapshotHash(files.archive, standing, run));
  return unchanged || standing.pruned ? undefined : 'changed';
}

/** The signed mark comes first, so that a run of which only a part is left does not read as tampered with. */
async function removeFiles(run: RunReport, files: ClaimFiles, paths: readonly string[]): Promise<void> {
  const { stateDir, database } = files.archive;
  const { claim } = (await standingOf(run, files)) ?? {};
  files.create('pruned', { claim_hash: canonicalHash(claim) }, openAuditKey(stateDir));
  files.removeResult();
  await new UnconfirmedFiles(stateDir).release(run.run_id);
  await database?.release(run.run_id);
  for (const path of paths) rmSync(path, { recursive: true, force: true });
}

/** The journals go at once. Their output may be on another machine, so a list of its folders takes their place. */
async function removeFromDatabase(
  { run_id, agent_id }: RunReport,
  files: ClaimFiles,
  journals: readonly RunName[],
  folders: readonly string[],
): Promise<void> {
  const { stateDir, database } = files.archive;
  const [key, claim_hash] = [openAuditKey(stateDir), canonicalHash(claimOfRun(files))];
  const records = [files.signed('pruned', { claim_hash }, key)];
  if (folders.length > 0) records.push(files.signed('leftovers', { claim_hash, agent_id, folders }, key));
  await database?.prune(run_id, journals, records);
  await new UnconfirmedFiles(stateDir).release(run_id);
  await removeLeftovers(files, false);
}

/** Undefined if this machine has none. A run's output is all on one, so the list goes with it. */
async function removeLeftovers(files: ClaimFiles, dryRun: boolean): Promise<Pruning['removed'][number] | undefined> {
  const { stateDir, database } = files.archive;
  const { agent_id = '', folders = [] } =
    (await files.after(claimOfRun(files), 'leftovers').catch(passOver))?.payload ?? {};
  const paths = removable(stateDir, folders);
  if (paths.length === 0) return undefined;
  if (!dryRun) {
    await new UnconfirmedFiles(stateDir).release(files.id);
    for (const path of paths) rmSync(path, { recursive: true, force: true });
    await database?.removeRecords(files.id, 'leftovers');
  }
  return { run_id: files.id, agent_id, paths };
}

/**
 * Where a record says that its call may have kept output, from the state directory of whichever machine ran it. A call
 * that crashed names no file, so it gets the default.
 */
function evidenceFolderOf({ event }: JournalRecord): string | undefined {
  const sessionId = text(bodyOf('SessionStarted', event)?.session_id) ?? '';
  if (SESSION_ID.test(sessionId)) return sessionFolder('.', sessionId);
  const callId = text(event.body.call_id) ?? '';
  const start = bodyOf('ToolDispatchStarted', event);
  const finish = bodyOf('ToolDispatchFinished', event);
  const file = start
    ? join('evidence', `${callId}-${text(start.tool)}`)
    : (text(finish?.output_file) ?? text(finish?.stderr_file));
  return CALL_ID.test(callId) && file !== null ? ownFolder(file, callId) : undefined;
}

/** Only a folder that is named after the call is the call's alone. */
function ownFolder(path: string, callId: string): string | undefined {
  const steps = path.split(sep);
  const own = steps.findIndex((step) => step.includes(callId));
  return own === -1 ? undefined : steps.slice(0, own + 1).join(sep);
}

/** The folders that are there, and are reached from the state directory through no link that could lead out of it. */
function removable(stateDir: string, folders: readonly string[]): string[] {
  return [...new Set(folders.map((folder) => resolve(stateDir, folder)))].filter((folder) => {
    const parent = relative(stateDir, dirname(folder));
    if (parent.split(sep)[0] === '..' || !lstatSync(folder, { throwIfNoEntry: false })) return false;
    return realpathSync(dirname(folder)) === join(realpathSync(stateDir), parent);
  });
}
