import type { JournalListing, Owner, Register } from '@toolclad/evidence/internal';

/** A state directory, and the key that must have signed what is in it. */
export interface Archive {
  readonly stateDir: string;
  readonly publicKeyHex: string;
  /** Has the journals of the service, where its store is a database. */
  readonly database?: JournalDatabase;
  /** Stops the reading of a run that nobody waits for any more. */
  readonly signal?: AbortSignal;
}

/** A run, by its first journal. */
export interface RunName {
  readonly agent: string;
  readonly runId: string;
}

/** Journals that are kept outside the state directory. Nothing that it gives has been verified. */
export interface JournalDatabase {
  /** The keys whose journals are believed, beside the archive's own. They never come from the database's storage. */
  readonly trustedKeys: readonly string[];
  readonly registers: RegisterRows;
  /** All of them, or those with these ids. */
  list(runIds?: readonly string[]): Promise<(JournalListing & { readonly size: number })[]>;
  /** It changes when a journal is added or removed. */
  revision(): Promise<string>;
  /** Tells which of the processes that write journals here are connected at this moment. */
  connected(): Promise<(owner: Owner) => boolean>;
  open(name: RunName): Promise<JournalSource | undefined>;
  /** Those of one kind that a run has, oldest first. */
  records(runId: string, kind: string): Promise<SignedRecord[]>;
  /** False if the run has one of this kind under this key already. */
  addRecord(runId: string, record: SignedRecord): Promise<boolean>;
  /** The ids of the runs that have a record of this kind. */
  runsWith(kind: string): Promise<string[]>;
  removeRecords(runId: string, kind: string): Promise<void>;
  /** Replaces a run's journals and unconfirmed calls with these records, wholly or not at all. */
  prune(runId: string, journals: readonly RunName[], records: readonly SignedRecord[]): Promise<void>;
  /** Forgets the unconfirmed calls of a run. */
  release(runId: string): Promise<void>;
}

/** The registers in a database, one for each key. */
export interface RegisterRows {
  of(publicKeyHex: string): Register;
  keys(): Promise<string[]>;
  /** In order, from the one with this sequence. */
  lines(publicKeyHex: string, from?: number): AsyncIterable<Buffer>;
  /** Those that are said to have a head of this journal. */
  linesAbout(runId: string): Promise<Omit<SignedRecord, 'kind'>[]>;
}

/** One signed line, and the key that is said to have signed it. */
export interface SignedRecord {
  readonly kind: string;
  readonly line: Buffer;
  readonly publicKeyHex: string;
}

/** One journal, wherever it is kept. */
export interface JournalSource {
  /** It ends in the journal's file name. */
  readonly path: string;
  /** The key that is said to have signed it. */
  readonly publicKeyHex: string;
  /** Its bytes, or those from `start` up to `end`. */
  readonly chunks: (start?: number, end?: number) => AsyncIterable<Buffer>;
}
