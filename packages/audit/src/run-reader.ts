import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { objectIn, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import {
  bodyOf,
  Chain,
  count,
  EffectTracker,
  endingOf,
  fileChunks,
  governedPath,
  journalFileName,
  text,
  type VerifiedRecords,
  UUID,
  verifyChunks,
} from '@toolclad/evidence/internal';
import type { ChainPlace, Inspection, JournalRecord, Owner } from '@toolclad/evidence/internal';
import type { Archive, JournalSource, RunName } from '@toolclad/store';
import { shortfallOf } from './heads.ts';
import { headsOf } from './registers.ts';
import { trusts } from './trust.ts';

/** What the journals of one run say, taken together. */
export interface RunEvidence extends Omit<Inspection, 'records'> {
  /** The first journal and each successor, whether or not the file is there. */
  readonly journals: readonly string[];
  /** The process that wrote them, if the first record says. */
  readonly owner: Owner | null;
  readonly started_at: string | null;
  readonly last_record_at: string | null;
  /** Why not all of the run was verified. The other fields then describe only the part that was. */
  readonly problem: Problem | null;
}

/** Between two records of a run. */
export interface Position extends ChainPlace {
  /** The id of the journal. */
  readonly journal: string;
  /** How many records of the run come before it. */
  readonly ordinal: number;
}

/** Verifies all of a run's journals, and shows each record to `visit`. */
export async function inspectRun(
  archive: Archive,
  run: RunName,
  visit?: (record: JournalRecord) => void,
): Promise<RunEvidence> {
  const reader = new RunReader(archive, run);
  for await (const record of reader) visit?.(record);
  return reader.evidence;
}

/**
 * A run's verified records, through every successor. It stops at a fault, which `evidence` then has. A further pass gives
 * only what has been written since.
 */
export class RunReader implements AsyncIterable<JournalRecord> {
  readonly #archive: Archive;
  readonly #run: RunName;
  readonly #journals: string[] = [];
  readonly #effects = new EffectTracker();
  #owner: Owner | null = null;
  #startedAt: string | null = null;
  #last: JournalRecord | undefined;
  #current: { readonly runId: string; readonly source: JournalSource; readonly chain: Chain } | undefined;
  #lastHash: string | undefined;
  readonly #tailBytes = new Map<string, number>();
  #problem: Problem | null = null;
  readonly #from: Position | undefined;
  #span: readonly [before: Position, after: Position];

  /** With `from`, it takes all before that as verified, and `evidence` is of the rest. */
  constructor(archive: Archive, run: RunName, from?: Position) {
    this.#archive = archive;
    this.#run = run;
    this.#from = from?.ordinal ? from : undefined;
    const start = from ?? positionOf(run.runId, new Chain('', run.runId), 0);
    this.#span = [start, start];
  }

  /** Around the record that it gave last. */
  get span(): readonly [before: Position, after: Position] {
    return this.#span;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<JournalRecord> {
    try {
      let id: string | undefined = this.#current?.runId ?? this.#from?.journal ?? this.#run.runId;
      for (; id; id = successorOf(this.#last)) yield* this.#read(id);
    } catch (error) {
      if (!isFinding(error)) throw error;
      const isSuccessorGone = error.code === 'journal_not_found' && this.#last !== undefined;
      this.#problem = isSuccessorGone ? successorGone(this.#journals) : error.toJSON();
    }
  }

  get evidence(): RunEvidence {
    const tailBytes = [...this.#tailBytes.values()].reduce((sum, bytes) => sum + bytes, 0);
    return {
      run_id: this.#run.runId,
      agent_id: this.#run.agent,
      journals: this.#journals,
      owner: this.#owner,
      started_at: this.#startedAt,
      last_record_at: this.#last?.timestamp ?? null,
      ...endingOf(this.#last, this.#effects.list(), { tailBytes, verified: this.#problem === null }),
      problem: this.#problem,
    };
  }

  async *#read(runId: string): AsyncGenerator<JournalRecord> {
    if (this.#current?.runId !== runId) {
      const source = await sourceOf(this.#archive, { agent: this.#run.agent, runId });
      this.#journals.push(source.path);
      const from = this.#from?.journal === runId ? this.#from : undefined;
      this.#current = { runId, source, chain: new Chain(source.path, runId, from) };
    }
    const { source, chain } = this.#current;
    const isFromStart = chain.bytes === 0;
    const records = recordsOf(this.#archive, source, runId, chain);
    let before = positionOf(runId, chain, this.#span[1].ordinal);
    let step = await records.next();
    for (; !step.done; step = await records.next()) {
      const record = step.value;
      if (record.sequence === 0 && !this.#isContinuedBy(record)) throw notASuccessor(source.path);
      this.#span = [before, (before = positionOf(runId, chain, before.ordinal + 1))];
      if (!this.#last && !this.#from)
        [this.#problem, this.#owner] = [predecessorGone(record, source.path), ownerIn(record)];
      this.#startedAt ??= record.timestamp;
      this.#last = record;
      this.#effects.add(record);
      yield record;
    }
    // A line that is still being written is read again by the next pass.
    this.#tailBytes.set(runId, step.value.unverifiedTailBytes);
    this.#lastHash = step.value.lastHash;
    if (this.#last?.event.name === 'Terminated' || !isFromStart) return;
    // Only the register can tell a journal that was cut from one that crashed.
    const shortfall = await shortfallOf(source, await headsOf(this.#archive, runId));
    if (shortfall) throw new ToolCladError(shortfall);
  }

  #isContinuedBy({ event }: JournalRecord): boolean {
    return this.#lastHash === undefined || objectIn(bodyOf('Started', event)?.continues).last_hash === this.#lastHash;
  }
}

function positionOf(journal: string, { length, bytes, lastHash }: Chain, ordinal: number): Position {
  return { journal, length, bytes, lastHash, ordinal };
}

function ownerIn({ event }: JournalRecord): Owner | null {
  const owner = objectIn(bodyOf('Started', event)?.owner);
  const [pid, host] = [count(owner.pid), text(owner.host)];
  if (pid === null || host === null) return null;
  return {
    pid,
    started: text(owner.started),
    host,
    boot_id: text(owner.boot_id),
    pid_namespace: text(owner.pid_namespace),
  };
}

/** The id of the journal that a `Started` event continues. */
export function predecessorIn(event: JournalRecord['event']): string | null {
  return text(objectIn(bodyOf('Started', event)?.continues).run_id);
}

function successorOf(last: JournalRecord | undefined): string | undefined {
  const successor = text(bodyOf('Terminated', last?.event)?.successor);
  return successor !== null && UUID.test(successor) ? successor : undefined;
}

function successorGone(journals: readonly string[]): Problem {
  return {
    code: 'journal_not_found',
    message: `the run goes on in ${journals.at(-1)}, which was deleted or moved`,
    hint: 'Restore that file from a copy. Without it, the rest of the run is unknown.',
  };
}

/** For the first record that a run has left. What follows is still read, since it is all there is. */
function predecessorGone({ event }: JournalRecord, path: string): Problem | null {
  const predecessor = predecessorIn(event);
  if (predecessor === null) return null;
  return {
    code: 'journal_not_found',
    message: `${path} continues the journal ${quoted(predecessor)}, which was deleted or moved`,
    hint: 'Restore that file from a copy: without it, the start of the run is unknown. If it was dropped for its age, delete the rest too.',
  };
}

function notASuccessor(path: string): ToolCladError {
  return new ToolCladError({
    code: 'journal_invalid',
    message: `the journal ${path} does not continue the one that names it as its successor`,
    hint: 'Do not trust this run from that file on. Compare it with a copy that is kept elsewhere.',
  });
}

/** A file comes first, so that whoever can write to the database cannot hide one. */
export async function sourceOf({ stateDir, publicKeyHex, database }: Archive, name: RunName): Promise<JournalSource> {
  const path = join(governedPath(stateDir), journalFileName(name.agent, name.runId));
  const inDatabase = database && !existsSync(path) ? await database.open(name) : undefined;
  return inDatabase ?? { path, publicKeyHex, chunks: (start, end) => fileChunks(path, start, end) };
}

/** Throws `journal_key_untrusted` for a key that is not trusted here. */
export function recordsOf(archive: Archive, source: JournalSource, runId: string, chain?: Chain): VerifiedRecords {
  const { path, publicKeyHex } = source;
  if (trusts(archive, publicKeyHex)) return verifyChunks(source, { publicKeyHex, runId }, chain);
  throw new ToolCladError({
    code: 'journal_key_untrusted',
    message: `the journal ${path} names the key ${quoted(publicKeyHex)}, which is not trusted here`,
    hint: 'If `symbi audit key` prints that key on one of your replicas, add it to trusted_keys under [runtime].',
  });
}

/** Whether an error is a finding about a journal. A database that cannot be reached says nothing of what is in it. */
export function isFinding(error: unknown): error is ToolCladError {
  return error instanceof ToolCladError && error.code !== 'store_unavailable';
}

/** A file that does not verify says nothing of any other, and must not hide the rest. */
export function passOver(error: unknown): undefined {
  if (!isFinding(error)) throw error;
}
