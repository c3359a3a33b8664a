import { closeSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '@toolclad/contract/internal';
import { governedPath } from '@toolclad/evidence/internal';
import type { Archive } from '@toolclad/store';
import { firstJournal } from '../catalogue.ts';
import { indexRun, isCurrent } from './indexing.ts';
import type { IndexedRun } from './indexing.ts';
import { PresentJournals } from './journals.ts';
import type { Present } from './journals.ts';
import { openPacks, readBlock, removePack, writePack } from './packs.ts';
import type { Block, Pack } from './packs.ts';
import { Sieves } from './sieve.ts';
import { packedForm, StoredRun } from './stored-run.ts';
import type { RunHead } from './stored-run.ts';

/** Raise it when a row or an `IndexedRun` changes. The index is then built again. */
const FORMAT = 5;
const MOST_UNSAVED_BYTES = 8 * 1024 * 1024;
const ROOM_BYTES = 256 * 1024;

/** Runs by the time of their last record, with what a search would otherwise ask each of them for. */
interface Ordered {
  readonly runs: readonly IndexedRun[];
  readonly sieves: Sieves;
  readonly faulty: readonly IndexedRun[];
}

/**
 * A cache of what the verified records of each run say, under `index/` in the state directory. A run is read again
 * whenever one of its journals has changed. Any number of processes may use it, and anyone may delete it.
 */
export class RunIndex {
  readonly archive: Archive;
  readonly #folder: string;
  readonly #edition: string;
  readonly #present: PresentJournals;
  /** By the id of each of their journals. */
  readonly #runs = new Map<string, IndexedRun>();
  readonly #growing = new Set<string>();
  /** The last answer of `latestFirst`, with what it was made of. */
  #latest: (Ordered & { readonly of: readonly Present[]; readonly agent?: string }) | undefined;
  /** Bytes are not saved yet. */
  readonly #rows = new Map<IndexedRun, Block | Buffer>();
  readonly #room = Buffer.allocUnsafe(ROOM_BYTES);
  /** Oldest first, each with all the runs that it has rows of, though a later reading may have replaced them. */
  readonly #packs = new Map<Pack, IndexedRun[]>();
  #unsavedBytes = 0;
  #signal: AbortSignal | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  static exists({ stateDir }: Pick<Archive, 'stateDir'>): boolean {
    return existsSync(join(stateDir, 'index'));
  }

  /** Removes what it has of runs that are gone, since it holds their arguments. */
  static async tidy(archive: Archive): Promise<void> {
    if (!RunIndex.exists(archive)) return;
    const index = new RunIndex(archive);
    await index.read(() => Promise.resolve()).finally(() => index.close());
  }

  constructor(archive: Archive) {
    this.archive = archive;
    this.#folder = join(archive.stateDir, 'index');
    this.#edition = `${FORMAT} ${archive.publicKeyHex}`;
    this.#present = new PresentJournals(archive);
    this.#adopt();
  }

  /**
   * Runs `work` on the journals as they are now. One piece of work runs at a time, and all else is for use within one.
   * The signal stops it before the next run is read. What has been read is kept, so the next try gets further.
   */
  read<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const done = this.#turn.then(async () => {
      (this.#signal = signal)?.throwIfAborted();
      await this.#present.refresh(() => [...this.#growing]);
      return work();
    });
    this.#turn = done.catch(() => undefined);
    return done;
  }

  /** From the most to the least recently written. It reads no journal beyond the last run that is asked for. */
  async runs(offset = 0, limit = Infinity, mayMatch?: (journal: Present) => boolean): Promise<IndexedRun[]> {
    const found = new Set<IndexedRun>();
    for (const journal of this.#present.newestFirst) {
      if (found.size >= offset + limit) break;
      if (mayMatch?.(journal) === false) continue;
      const known = this.#runs.get(journal.runId);
      found.add(known && isCurrent(known, this.#present) ? known : await this.#index(journal));
    }
    return [...found].slice(offset);
  }

  /** All runs, or those of one agent. */
  async latestFirst(agent?: string): Promise<Ordered> {
    const of = this.#present.newestFirst;
    if (this.#latest?.of === of && this.#latest.agent === agent) return this.#latest;
    const runs = await this.runs(0, Infinity, (journal) => (agent ?? journal.agent) === journal.agent);
    const sieves = new Sieves(runs.sort((a, b) => b.last - a.last).map(({ sieve }) => sieve));
    this.#latest = { of, agent, runs, sieves, faulty: runs.filter(({ isFaulty }) => isFaulty) };
    return this.#latest;
  }

  /** Those with a journal whose id starts like this. */
  matching(prefix: string): Promise<IndexedRun[]> {
    const start = prefix.toLowerCase();
    const whole = this.#present.get(start);
    if (whole) return this.current([whole.runId]);
    return this.runs(0, Infinity, ({ runId }) => start !== '' && runId.toLowerCase().startsWith(start));
  }

  /** The runs of these journals, each looked at again just now. */
  async current(runIds: readonly string[]): Promise<IndexedRun[]> {
    await this.#present.recheck(runIds.flatMap((id) => this.#runs.get(id)?.stamps.map(([journal]) => journal) ?? id));
    const runs: IndexedRun[] = [];
    for (const journal of runIds.flatMap((id) => this.#present.get(id) ?? [])) {
      const known = this.#runs.get(journal.runId);
      runs.push(known && isCurrent(known, this.#present) ? known : await this.#index(journal));
    }
    return runs;
  }

  /** Undefined if they are damaged, and `reread` then mends that. They are good only until the next are asked for. */
  rowsOf(run: IndexedRun): Buffer | undefined {
    const rows = this.#rows.get(run);
    return !rows || Buffer.isBuffer(rows) ? rows : readBlock(rows, this.#room);
  }

  async reread({ facts }: IndexedRun): Promise<void> {
    const indexed = await indexRun(this.archive, this.#present, { agent: facts.agent_id, runId: facts.run_id });
    this.#keep(indexed.run, indexed.rows);
  }

  /** Takes up what other processes have saved, and then saves. For use before any run is asked for in a piece of work. */
  share(): void {
    this.#adopt();
    this.#save();
  }

  async close(): Promise<void> {
    await this.#turn;
    // It looks again first, or it might write back a run that has been pruned since.
    if (this.#present.isKnown) await this.read(() => Promise.resolve(this.#save())).catch(() => undefined);
    for (const { fd } of this.#packs.keys()) closeSync(fd);
    this.#packs.clear();
  }

  #adopt(): void {
    const journals = governedPath(this.archive.stateDir);
    // Packs are named by their time, so a later reading of a run replaces an earlier one.
    for (const { pack, items } of openPacks<RunHead>(this.#folder, this.#edition, [...this.#packs.keys()])) {
      const runs = items.map(({ head, note, block }) => {
        const run = new StoredRun(head, note, journals);
        this.#keep(run, block);
        // Its fault may lie in the settings, as a key that is not trusted does.
        if (run.isFaulty || this.#isDistrusted(run)) this.#drop(run);
        return run;
      });
      this.#packs.set(pack, runs);
    }
  }

  /** A disk that takes nothing costs only time. */
  #save(): void {
    const isGone = ({ id, trusted }: IndexedRun): boolean =>
      !this.#present.get(id) && (trusted === undefined || this.archive.database !== undefined);
    const live = new Map<Pack, number>();
    for (const [run, rows] of this.#rows) {
      if (isGone(run)) this.#drop(run);
      else if (!Buffer.isBuffer(rows)) live.set(rows.pack, (live.get(rows.pack) ?? 0) + rows.bytes);
    }
    const merged = new Set<Pack>();
    for (const [pack, runs] of this.#packs) if (!live.has(pack) || runs.some(isGone)) merged.add(pack);
    // Each pack stays well over the size of the later ones together, so there are few, and each byte is seldom copied.
    let bytes = this.#unsavedBytes;
    for (const pack of [...this.#packs.keys()].reverse()) {
      if (bytes === 0 || (live.get(pack) ?? 0) > 2 * bytes) break;
      bytes += live.get(pack) ?? 0;
      merged.add(pack);
    }
    const moving: IndexedRun[] = [];
    for (const [run, rows] of this.#rows) if (Buffer.isBuffer(rows) || merged.has(rows.pack)) moving.push(run);
    const formOf = (run: IndexedRun): (ReturnType<typeof packedForm> & { bytes: Buffer }) | undefined => {
      const bytes = this.rowsOf(run);
      return bytes && { ...packedForm(run), bytes };
    };
    const written =
      moving.length === 0 ? undefined : orUndefined(() => writePack(this.#folder, this.#edition, moving, formOf));
    this.#unsavedBytes = 0;
    if (moving.length > 0 && !written) return;
    for (const run of moving) this.#drop(run);
    for (const [run, block] of written?.blocks ?? []) this.#keep(run, block);
    if (written) this.#packs.set(written.pack, [...written.blocks.keys()]);
    for (const pack of merged) if (this.#packs.delete(pack)) removePack(pack);
  }

  async #index(journal: Present): Promise<IndexedRun> {
    this.#signal?.throwIfAborted();
    const name = await firstJournal(this.archive, journal, ({ runId }) => this.#present.get(runId));
    const known = this.#runs.get(name.runId);
    // A crash kept the journal before this one from naming it, so it is of that run, and is not read.
    if (known && name.runId !== journal.runId && isCurrent(known, this.#present)) return known;
    const rows = known?.resumption && known.id === name.runId ? this.rowsOf(known) : undefined;
    const since = known && rows && { run: known, rows: Buffer.from(rows) };
    const indexed = await indexRun(this.archive, this.#present, name, since);
    this.#keep(indexed.run, indexed.rows);
    if (this.#unsavedBytes > MOST_UNSAVED_BYTES) this.#save();
    return indexed.run;
  }

  #isDistrusted({ trusted }: IndexedRun): boolean {
    const keys = this.archive.database?.trustedKeys;
    return keys !== undefined && (trusted?.some((key) => !keys.includes(key)) ?? false);
  }

  #keep(run: IndexedRun, rows: Block | Buffer): void {
    for (const [id] of run.stamps) {
      const replaced = this.#runs.get(id);
      if (replaced) this.#drop(replaced);
    }
    for (const [id] of run.stamps) {
      this.#runs.set(id, run);
      if (run.resumption) this.#growing.add(id);
    }
    this.#latest = undefined;
    this.#rows.set(run, rows);
    if (Buffer.isBuffer(rows)) this.#unsavedBytes += rows.length + 1;
  }

  #drop(run: IndexedRun): void {
    for (const [id] of run.stamps) {
      this.#runs.delete(id);
      this.#growing.delete(id);
    }
    this.#latest = undefined;
    this.#rows.delete(run);
  }
}
