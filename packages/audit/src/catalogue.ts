import { basename } from 'node:path';
import { quoted, ToolCladError } from '@toolclad/contract/internal';
import { listJournals, type JournalListing, type JournalRecord } from '@toolclad/evidence/internal';
import type { Archive, RunName } from '@toolclad/store';
import type { ClaimFiles } from './claim-files.ts';
import { Claims } from './claims.ts';
import { passOver, predecessorIn, recordsOf, sourceOf } from './run-reader.ts';

/** The runs of an archive. A run is known by the first of its journals that is still there. */
export class RunCatalogue {
  readonly #archive: Archive;
  readonly #journals: ReadonlyMap<string, JournalListing>;
  readonly #claims: Claims;

  static async of(archive: Archive): Promise<RunCatalogue> {
    return new RunCatalogue(archive, await archive.database?.list());
  }

  private constructor(archive: Archive, inDatabase: readonly JournalListing[] = []) {
    this.#archive = archive;
    this.#claims = new Claims(archive);
    const newestFirst = [...listJournals(archive.stateDir), ...inDatabase]
      .sort((a, b) => a.modified.getTime() - b.modified.getTime())
      .reverse();
    this.#journals = new Map(newestFirst.map((journal) => [keyOf(journal), journal]));
  }

  /** The runs that have a journal whose id starts like this. */
  async matching(prefix: string): Promise<Set<RunName>> {
    const runs = new Set<RunName>();
    for (const journal of this.#journals.values()) {
      if (prefix && journal.runId.toLowerCase().startsWith(prefix.toLowerCase()))
        runs.add(await this.#firstOf(journal));
    }
    return runs;
  }

  /** The only run that matches. */
  async find(prefix: string): Promise<RunName> {
    return onlyRun([...(await this.matching(prefix))], prefix);
  }

  /** The paths of each run's journals, with any that a crash kept the one before from naming as its successor. */
  async pathsByRun(): Promise<Map<RunName, string[]>> {
    const paths = new Map<RunName, string[]>();
    for (const journal of this.#journals.values()) {
      const first = await this.#firstOf(journal);
      paths.set(first, [...(paths.get(first) ?? []), journal.path]);
    }
    return paths;
  }

  /** The journal at a location that a run's evidence names, if it is there. */
  at(location: string): RunName | undefined {
    return this.#journals.get(basename(location, '.jsonl'));
  }

  /** The invocation that claimed a run, or else the run as its own. */
  claimOf(run: RunName): Promise<ClaimFiles> {
    return this.#claims.of(run);
  }

  #firstOf(journal: JournalListing): Promise<JournalListing> {
    return firstJournal(this.#archive, journal, (name) => this.#journals.get(keyOf(name)));
  }
}

/** Every journal, in files and in the database, the oldest first. Its `records` are verified as they are read. */
export async function journalsIn(
  archive: Archive,
): Promise<{ path: string; records: () => AsyncIterable<JournalRecord> }[]> {
  // A file counts in place of a row with its name.
  const all = [...((await archive.database?.list()) ?? []), ...listJournals(archive.stateDir)];
  return [...new Map(all.map((journal) => [keyOf(journal), journal])).values()]
    .sort((a, b) => a.modified.getTime() - b.modified.getTime())
    .map((journal) => ({
      path: journal.path,
      async *records() {
        yield* recordsOf(archive, await sourceOf(archive, journal), journal.runId);
      },
    }));
}

/** The first of a run's journals that is still there, by which the run is known. */
export async function firstJournal<Journal extends RunName>(
  archive: Archive,
  journal: Journal,
  find: (name: RunName) => Journal | undefined,
): Promise<Journal> {
  const walked = new Set<Journal>();
  for (let current = journal; ;) {
    walked.add(current);
    const runId = await predecessorOf(archive, current).catch(passOver);
    const earlier = runId ? find({ agent: current.agent, runId }) : undefined;
    if (earlier?.agent !== current.agent || walked.has(earlier)) return current;
    current = earlier;
  }
}

async function predecessorOf(archive: Archive, journal: RunName): Promise<string | null> {
  const source = await sourceOf(archive, journal);
  // The verifier reads ahead, and only the first record is wanted.
  async function* firstLine(): AsyncGenerator<Buffer> {
    for await (const chunk of source.chunks()) {
      const end = chunk.indexOf('\n') + 1;
      yield chunk.subarray(0, end || undefined);
      if (end > 0) return;
    }
  }
  for await (const { event } of recordsOf(archive, { ...source, chunks: firstLine }, journal.runId))
    return predecessorIn(event);
  return null;
}

/** Throws unless there is exactly one. */
export function onlyRun<Run>(runs: readonly Run[], prefix: string): Run {
  const [run] = runs;
  if (run && runs.length === 1) return run;
  const hint = 'Give a run id, or enough of its start to be unique. `symbi audit list` shows them.';
  throw new ToolCladError(
    run
      ? { code: 'run_ambiguous', message: `${runs.length} runs have an id that starts with ${quoted(prefix)}`, hint }
      : { code: 'run_not_found', message: `no run has an id that starts with ${quoted(prefix)}`, hint },
  );
}

function keyOf({ agent, runId }: RunName): string {
  return `${agent}.${runId}`;
}
