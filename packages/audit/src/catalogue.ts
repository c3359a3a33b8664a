import { basename } from 'node:path';
import { objectIn, quoted, ToolCladError } from '@toolclad/contract/internal';
import { bodyOf, listJournals, text, type JournalListing } from '@toolclad/evidence/internal';
import type { Archive, RunName } from '@toolclad/store';
import { ClaimFiles } from './claim-files.ts';
import { passOver, recordsOf, sourceOf } from './run-reader.ts';

/** The runs of an archive. A run is known by the first of its journals that is still there. */
export class RunCatalogue {
  readonly #archive: Archive;
  readonly #journals: ReadonlyMap<string, JournalListing>;
  #claims: Promise<Map<string, ClaimFiles>> | undefined;

  static async of(archive: Archive): Promise<RunCatalogue> {
    return new RunCatalogue(archive, await archive.database?.list());
  }

  private constructor(archive: Archive, inDatabase: readonly JournalListing[] = []) {
    this.#archive = archive;
    const newestFirst = [...listJournals(archive.stateDir), ...inDatabase]
      .sort((a, b) => a.modified.getTime() - b.modified.getTime())
      .reverse();
    this.#journals = new Map(newestFirst.map((journal) => [keyOf(journal), journal]));
  }

  /** From the most to the least recently written. */
  async *runs(): AsyncGenerator<RunName> {
    const seen = new Set<RunName>();
    for (const journal of this.#journals.values()) {
      const first = await this.#firstOf(journal);
      if (!seen.has(first)) yield first;
      seen.add(first);
    }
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
    const runs = await this.matching(prefix);
    const [run] = runs;
    if (run && runs.size === 1) return run;
    const hint = 'Give a run id, or enough of its start to be unique. `symbi audit list` shows them.';
    throw new ToolCladError(
      run
        ? { code: 'run_ambiguous', message: `${runs.size} runs have an id that starts with ${quoted(prefix)}`, hint }
        : { code: 'run_not_found', message: `no run has an id that starts with ${quoted(prefix)}`, hint },
    );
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
  async claimOf(run: RunName): Promise<ClaimFiles> {
    const claimed = (await (this.#claims ??= this.#readClaims())).get(keyOf(run));
    return claimed ?? ClaimFiles.ofRun(this.#archive, run.runId);
  }

  async #readClaims(): Promise<Map<string, ClaimFiles>> {
    const claims = new Map<string, ClaimFiles>();
    for (const files of ClaimFiles.all(this.#archive)) {
      const claim = await files.claim().catch(passOver);
      if (claim) claims.set(keyOf({ agent: claim.payload.agent_id, runId: claim.payload.run_id }), files);
    }
    return claims;
  }

  async #firstOf(journal: JournalListing): Promise<JournalListing> {
    const walked = new Set<JournalListing>();
    for (let current = journal; ;) {
      walked.add(current);
      const runId = await this.#predecessorOf(current).catch(passOver);
      const earlier = runId && this.#journals.get(keyOf({ agent: current.agent, runId }));
      if (!earlier || walked.has(earlier)) return current;
      current = earlier;
    }
  }

  async #predecessorOf(journal: JournalListing): Promise<string | null> {
    const source = await sourceOf(this.#archive, journal);
    for await (const { event } of recordsOf(this.#archive, source, journal.runId)) {
      return text(objectIn(bodyOf('Started', event)?.continues).run_id);
    }
    return null;
  }
}

function keyOf({ agent, runId }: RunName): string {
  return `${agent}.${runId}`;
}
