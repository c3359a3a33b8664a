import { mkdir, open, rm } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { messageOf, systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { type Archive, type JournalSource } from '@toolclad/store';
import { RunCatalogue } from './catalogue.ts';
import { asItStands } from './query.ts';
import { inspectRun, RunReader, sourceOf } from './run-reader.ts';
import { reportOn, type RunReport } from './standing.ts';
import { buildTimeline } from './timeline.ts';
import type { Timeline } from './timeline.ts';

/** The run whose id starts with `prefix`. If it has a `problem`, the timeline is of what verified before that. */
export async function showRun(archive: Archive, prefix: string): Promise<RunReport & Timeline> {
  const catalogue = await RunCatalogue.of(archive);
  const run = await catalogue.find(prefix);
  const reader = new RunReader(archive, run);
  const timeline = await buildTimeline(reader, archive.signal);
  const report = await reportOn(reader.evidence, await catalogue.claimOf(run));
  if (report.status !== 'running') return { ...report, ...timeline };
  const entries = timeline.entries.map((entry) => (entry.kind === 'call' ? asItStands(entry, 'live') : entry));
  return { ...report, ...timeline, entries };
}

export interface ExportedRun {
  readonly run_id: string;
  /** The first journal and each successor. */
  readonly journals: readonly { readonly path: string; readonly run_id: string; readonly public_key: string }[];
  /** Why the run does not verify. Its journals are written all the same, up to the faulty one. */
  readonly problem: Problem | null;
}

/** Copies the journals of the run whose id starts with `prefix` into a directory, byte for byte. It replaces no file. */
export async function exportRun(archive: Archive, prefix: string, directory: string): Promise<ExportedRun> {
  const catalogue = await RunCatalogue.of(archive);
  const { run_id, journals: locations, problem } = await inspectRun(archive, await catalogue.find(prefix));
  const journals = [];
  for (const name of locations.flatMap((location) => catalogue.at(location) ?? [])) {
    const source = await sourceOf(archive, name);
    journals.push({ path: await copy(source, directory), run_id: name.runId, public_key: source.publicKeyHex });
  }
  return { run_id, journals, problem };
}

async function copy(source: JournalSource, directory: string): Promise<string> {
  const path = resolve(directory, basename(source.path));
  try {
    await mkdir(directory, { recursive: true });
    const file = await open(path, 'ax', 0o600);
    try {
      for await (const chunk of source.chunks()) await file.appendFile(chunk);
    } catch (error) {
      // Half a copy would pass for the journal of a run that crashed.
      await rm(path);
      throw error;
    } finally {
      await file.close();
    }
    return path;
  } catch (error) {
    if (error instanceof ToolCladError || systemCodeOf(error) === undefined) throw error;
    throw new ToolCladError({
      code: 'export_failed',
      message: `${path} cannot be written: ${messageOf(error)}`,
      hint: 'Name a writable directory that does not have this journal yet.',
    });
  }
}
