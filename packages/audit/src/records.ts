import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { openAuditKey } from '@toolclad/evidence/internal';
import type { Archive } from '@toolclad/store';
import { onlyRun } from './catalogue.ts';
import { Claims } from './claims.ts';
import type { Entry } from './follower.ts';
import type { Counts, IndexedRun, SessionSummary } from './index/indexing.ts';
import { fieldsOf, linesOf, rowsIn } from './index/rows.ts';
import type { Row } from './index/rows.ts';
import { RunIndex } from './index/run-index.ts';
import { asItStands, goesOn, matcherOf, outcomeIn } from './query.ts';
import type { Query } from './query.ts';
import { entriesAt } from './shown.ts';
import { reportOn } from './standing.ts';
import type { RunFacts, RunReport } from './standing.ts';
import type { CallEntry } from './timeline.ts';
import { writersIn } from './writers.ts';
import type { Writers } from './writers.ts';

/** A run in one line. */
export type RunSummary = RunReport<RunFacts> & Readonly<Omit<Counts, 'sessions'>>;

export type FoundCall = CallEntry & { readonly run_id: string; readonly agent_id: string; readonly person?: string };

/** One whose process was killed has no `ended_at`. */
export type RecordedSession = SessionSummary & { readonly run_id: string; readonly agent_id: string };

export interface Window {
  readonly offset?: number;
  readonly limit?: number;
  readonly signal?: AbortSignal;
}

export interface Slice<Item> {
  readonly items: Item[];
  /** Whether there are others after these. */
  readonly more: boolean;
}

interface Hit {
  readonly run: IndexedRun;
  readonly row: Row;
}

/** Answers questions about all of a project's runs. The index finds the records, and each is verified as it is shown. */
export class Records {
  readonly #index: RunIndex;
  readonly #claims: Claims;

  /** Whether any process has saved an index here. */
  static hasIndex(stateDir: string): boolean {
    return RunIndex.exists({ stateDir });
  }

  /** Close it when the work is done. */
  constructor(archive: Archive) {
    this.#index = new RunIndex(archive);
    this.#claims = new Claims(archive);
  }

  /** The latest first. */
  runs({ offset = 0, limit = Infinity, signal }: Window = {}): Promise<Slice<RunSummary>> {
    const index = this.#index;
    return index.read(async () => {
      const listed = await index.runs(offset, limit + 1);
      const runs = await index.current(listed.slice(0, limit).map(({ facts }) => facts.run_id));
      const writers = await writersIn(index.archive);
      const items: RunSummary[] = [];
      for (const run of runs) items.push(await this.#summaryOf(run, writers));
      return { items, more: listed.length > limit };
    }, signal);
  }

  /**
   * The run whose id starts with `prefix`, and its entries in the order in which each began. With `call`, they start at that
   * one, and `offset` is -1 if there is none. With `outcome`, they are the calls that its `outcomes` count under that.
   */
  run(
    prefix: string,
    {
      limit = Infinity,
      outcome,
      signal,
      ...start
    }: Window & { readonly call?: string; readonly outcome?: string } = {},
  ): Promise<Slice<Entry> & { run: RunSummary; offset: number; total: number }> {
    return this.#mending(signal, async () => {
      const run = onlyRun(await this.#index.matching(prefix), prefix);
      const writers = await writersIn(this.#index.archive);
      const rows = rowsIn(this.#rowsOf(run))
        .filter((row) => outcome === undefined || outcomeIn(run.facts, row.outcome, writers) === outcome)
        .sort((a, b) => a.order - b.order);
      const offset =
        start.call === undefined
          ? (start.offset ?? 0)
          : rows.findIndex(({ exact }) => exact.startsWith(` ${start.call} `));
      const items =
        offset === -1
          ? []
          : await this.#shown(
              rows.slice(offset, offset + limit).map((row) => ({ run, row })),
              writers,
            );
      return {
        run: await this.#summaryOf(run, writers),
        offset,
        total: rows.length,
        items,
        more: rows.length > offset + limit,
      };
    });
  }

  /** The latest first. `unverified` has the runs that may hold more, past a record that does not verify. */
  search(
    query: Query,
    { offset = 0, limit = Infinity, signal }: Window = {},
  ): Promise<Slice<FoundCall> & { unverified: (Problem & { run_id: string })[] }> {
    const { agent, since = -Infinity, until = Infinity } = query;
    const { archive } = this.#index;
    return this.#mending(signal, async () => {
      const { runs, sieves, faulty } = await this.#index.latestFirst(agent);
      const writers = await writersIn(archive);
      const matcher = matcherOf(query, openAuditKey(archive.stateDir).mask, writers);
      const wanted = offset + limit + 1;
      let hits: Hit[] = [];
      for (const at of sieves.passing(matcher.probes)) {
        const run = runs[at];
        if (!run || run.last < Math.max(since, hits[wanted - 1]?.row.time ?? -Infinity)) break;
        if (run.first >= until) continue;
        const before = hits.length;
        for (const row of rowsIn(this.#rowsOf(run), matcher.needles))
          if (matcher.matches(row, run.facts)) hits.push({ run, row });
        if (hits.length > before && hits.length >= wanted) hits = hits.sort(latestFirst).slice(0, wanted);
      }
      const page = hits.sort(latestFirst).slice(offset, offset + limit);
      const items = (await this.#shown(page, writers)).flatMap((entry, at) => {
        const run = page[at]?.run;
        return run && entry.kind === 'call'
          ? { ...entry, run_id: run.facts.run_id, agent_id: run.facts.agent_id, person: run.counts.person }
          : [];
      });
      const unverified = faulty.flatMap(({ facts: { run_id, problem } }) => (problem ? { run_id, ...problem } : []));
      return { items, more: hits.length > offset + limit, unverified };
    });
  }

  /** The sessions that have ended, or whose process has, the last to end first. */
  endedSessions({ offset = 0, limit = Infinity, signal }: Window = {}): Promise<Slice<RecordedSession>> {
    return this.#index.read(async () => {
      const { runs } = await this.#index.latestFirst();
      const writers = await writersIn(this.#index.archive);
      const wanted = offset + limit + 1;
      let found: { session: RecordedSession; end: number }[] = [];
      for (const run of runs) {
        if (run.last < (found[wanted - 1]?.end ?? -Infinity)) break;
        if (!run.hasSessions) continue;
        const before = found.length;
        for (const session of sessionsOf(run)) {
          if (session.ended_at) found.push({ session, end: Date.parse(session.ended_at) });
          else if (goesOn(run.facts, writers) === 'dead') found.push({ session, end: run.last });
        }
        if (found.length > before && found.length >= wanted)
          found = found.sort((a, b) => b.end - a.end).slice(0, wanted);
      }
      const page = found.sort((a, b) => b.end - a.end).slice(offset, offset + limit);
      return { items: page.map(({ session }) => session), more: found.length > offset + limit };
    }, signal);
  }

  /** The id of the run that has a session, on whichever machine that was. */
  runOfSession(id: string): Promise<string | undefined> {
    return this.#index.read(async () => {
      const { runs } = await this.#index.latestFirst();
      return runs.find((run) => run.hasSessions && run.counts.sessions.some(({ session_id }) => session_id === id))?.id;
    });
  }

  /** Shares what has been read with other processes, and removes what the index has of runs that are gone. */
  save(): Promise<void> {
    return this.#index.read(() => Promise.resolve(this.#index.share()));
  }

  close(): Promise<void> {
    return this.#index.close();
  }

  /** Does the work again after each run that turns out not to be as the index has it. */
  #mending<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    return this.#index.read(async () => {
      for (const mended = new Set<string>(); ;) {
        try {
          return await work();
        } catch (error) {
          if (!(error instanceof Stale)) throw error;
          const { run_id } = error.run.facts;
          if (mended.has(run_id)) throw changing(run_id);
          mended.add(run_id);
          await this.#index.reread(error.run);
        }
      }
    }, signal);
  }

  #rowsOf(run: IndexedRun): Buffer {
    const rows = this.#index.rowsOf(run);
    if (rows) return rows;
    throw new Stale(run);
  }

  async #shown(hits: readonly Hit[], writers: Writers): Promise<Entry[]> {
    const byRun = new Map<IndexedRun, Row[]>();
    for (const { run, row } of hits) {
      const rows = byRun.get(run) ?? [];
      rows.push(row);
      byRun.set(run, rows);
    }
    const shown = new Map<Row, Entry>();
    for (const [run, rows] of byRun) {
      const entries = await entriesAt(
        this.#index.archive,
        run.facts.agent_id,
        rows.map((row) => linesOf(row, run.id)),
      );
      const liveness = goesOn(run.facts, writers);
      for (const [at, row] of rows.entries()) {
        const entry = entries?.[at];
        if (!entry || !isOf(row, entry)) throw new Stale(run);
        shown.set(row, entry.kind === 'call' ? asItStands(entry, liveness) : entry);
      }
    }
    return hits.flatMap(({ row }) => shown.get(row) ?? []);
  }

  async #summaryOf({ facts, counts }: IndexedRun, writers: Writers): Promise<RunSummary> {
    const files = await this.#claims.of(
      { agent: facts.agent_id, runId: facts.run_id },
      Date.parse(facts.started_at ?? ''),
    );
    const { calls, refused, unknown, tools, person } = counts;
    const outcomes: Record<string, number> = {};
    for (const [written, count] of Object.entries(counts.outcomes)) {
      const outcome = outcomeIn(facts, written, writers);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + count;
    }
    return {
      ...(await reportOn(facts, files)),
      calls,
      refused,
      unknown: unknown - (outcomes.running ?? 0),
      outcomes,
      tools,
      ...(person !== undefined && { person }),
    };
  }
}

class Stale extends Error {
  readonly run: IndexedRun;

  constructor(run: IndexedRun) {
    super('The index is behind a journal.');
    this.run = run;
  }
}

function sessionsOf({ facts: { run_id, agent_id }, counts }: IndexedRun): RecordedSession[] {
  return counts.sessions.map((session) => ({ ...session, run_id, agent_id }));
}

function isOf({ outcome, tool, exact, text }: Row, entry: Entry): boolean {
  if (entry.kind !== 'call') return outcome === '';
  const fields = fieldsOf(entry);
  return fields.outcome === outcome && fields.tool === tool && fields.exact === exact && fields.text === text;
}

function latestFirst({ row: a }: Hit, { row: b }: Hit): number {
  return b.time - a.time || b.order - a.order;
}

function changing(runId: string): ToolCladError {
  const hint = 'Run `symbi audit verify`, and find out what writes to it.';
  return new ToolCladError({
    code: 'journal_invalid',
    message: `the journal of ${runId} changes while it is read`,
    hint,
  });
}
