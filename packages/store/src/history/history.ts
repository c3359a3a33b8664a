import { createHmac } from 'node:crypto';
import { ToolCladError } from '@toolclad/contract/internal';
import type { HistoryLog } from './log.ts';
import { Tally } from './tally.ts';
import type { HistoryEntry } from './tally.ts';

/** Only facts take more room as calls go on. */
const MOST_FACT_VALUES = 100_000;
const HASH_CHARACTERS = 22;
/** Past this, what a failing store has not taken is summed up, so that it does not fill the memory. */
const MOST_UNSAVED = 1000;
/** How long entries that no policy reads may gather, to be saved together. */
const LINGER_MS = 100;

/** Whose history it is: a local agent's, by its name, or that of a token of the service, by its id. */
export type HistoryOwner = `agent.${string}` | `token.${string}`;

/** How the rules in force use a history. */
export interface HistoryTerms {
  readonly windowMs: number;
  /** A policy reads it, so a call waits for the store and fails with it. Otherwise it is kept as cheaply as can be. */
  readonly binding: boolean;
  /** A policy in observe mode reads it, so a call waits for the store, and goes on if that fails. */
  readonly observed?: boolean;
}

/** What one caller has been shown and has done, shared by all the processes that serve it. */
export class History {
  readonly #log: HistoryLog;
  #tally = new Tally();
  /** In the tally already, and not yet in the log. */
  #unsaved: HistoryEntry[] = [];
  /** Counts changes, so that a decision is made again only after one. */
  #version = 0;
  #shrinksAt = MOST_UNSAVED;
  #hasRead = false;
  #key: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #lingering: NodeJS.Timeout | undefined;

  constructor(log: HistoryLog) {
    this.#log = log;
  }

  /** Gives `use` the history as it is now, together with a mark for `spend`. */
  async look<T>(terms: HistoryTerms, use: (tally: Tally) => T): Promise<{ value: T; version: number }> {
    if (terms.binding || terms.observed || this.#log.isLocal || !this.#hasRead)
      await this.#orCarryOn(terms, () => this.#catchUp(terms));
    return { value: use(this.#current(terms)), version: this.#version };
  }

  /**
   * Counts an entry that was judged at `version`. If the history has changed since, `stillHolds` judges it again, and may
   * throw. No call of any process comes between the last judgement and the count.
   */
  async spend(
    terms: HistoryTerms,
    entry: HistoryEntry,
    version: number,
    stillHolds: (tally: Tally) => boolean,
  ): Promise<boolean> {
    if (!terms.binding) return this.add(terms, entry).then(() => true);
    return this.#inTurn(async () => {
      for (let judgedAt = version; ; await this.#catchUp(terms)) {
        const before = judgedAt;
        judgedAt = this.#version;
        if (before !== judgedAt && !stillHolds(this.#current(terms))) return false;
        if (!(await this.#append([entry], true))) continue;
        this.#count([entry], terms);
        return true;
      }
    });
  }

  /** It counts here at once. Where it binds, it resolves once it counts everywhere. */
  async add(terms: HistoryTerms, entry: HistoryEntry): Promise<void> {
    // A policy that is added after a crash must still find every label.
    const isNews = this.#log.isLocal && entry.labels?.some((label) => !this.#current(terms).labels.has(label));
    this.#count([entry], terms);
    this.#unsaved.push(entry);
    if (terms.binding || terms.observed || isNews) return this.#orCarryOn(terms, () => this.#save(terms));
    this.#lingering ??= setTimeout(() => void this.flush(terms), LINGER_MS).unref();
  }

  /** Saves what nothing has waited for. It never rejects. */
  async flush({ windowMs }: HistoryTerms): Promise<void> {
    clearTimeout(this.#lingering);
    this.#lingering = undefined;
    const terms = { windowMs, binding: false };
    if (this.#unsaved.length > 0) await this.#orCarryOn(terms, () => this.#save(terms));
  }

  /** Keeps the facts of a result, all or none. Throws `history_full` if there is no room for them. */
  async learn(terms: HistoryTerms, values: ReadonlyMap<string, ReadonlySet<string>>): Promise<void> {
    const size = [...values.values()].reduce((sum, { size }) => sum + size, 0);
    if (size > MOST_FACT_VALUES) throw full();
    if (this.#key === undefined) await this.#orCarryOn(terms, async () => void (this.#key = await this.#log.key()));
    if (this.#key === undefined || size === 0) return;
    const facts = [...values].map(([name, texts]) => [name, [...texts].map((text) => this.hash(text))] as const);
    const requireRoom = (tally: Tally): true => {
      const held = [...tally.facts.values()].reduce((sum, each) => sum + each, 0);
      const added = facts.flatMap(([name, hashes]) => hashes.filter((hash) => !tally.has(name, hash))).length;
      if (added > 0 && held + added > MOST_FACT_VALUES) throw full();
      return true;
    };
    requireRoom(this.#current(terms));
    await this.spend(terms, { at: Date.now(), facts: Object.fromEntries(facts) }, this.#version, requireRoom);
  }

  /** Only for a tally that has facts. */
  hash(text: string): string {
    // As UTF-8, all lone surrogates would be one character.
    return createHmac('sha256', this.#key ?? '')
      .update(text, 'utf16le')
      .digest('base64url')
      .slice(0, HASH_CHARACTERS);
  }

  /** Empties it for every process, even if it is damaged. */
  clear(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#log.restart();
      [this.#tally, this.#unsaved] = [new Tally(), []];
      this.#version += 1;
    });
  }

  #current({ windowMs }: HistoryTerms): Tally {
    this.#tally.expire(Date.now() - windowMs);
    return this.#tally;
  }

  #count(entries: readonly HistoryEntry[], { windowMs }: HistoryTerms): void {
    for (const entry of entries) this.#tally.add(entry, windowMs);
    this.#version += 1;
  }

  async #catchUp(terms: HistoryTerms): Promise<void> {
    for (const { base, entries } of await this.#log.read()) {
      if (base) this.#tally = new Tally();
      this.#count(base ? [...entries, ...this.#unsaved] : entries, terms);
    }
    this.#hasRead = true;
    if (this.#key === undefined && this.#tally.facts.size > 0) this.#key = await this.#log.key();
  }

  async #save(terms: HistoryTerms): Promise<void> {
    while (this.#unsaved.length > 0 && !(await this.#append([], terms.binding))) await this.#catchUp(terms);
  }

  /** Writes what is unsaved, and `further` entries that are not in the tally. */
  async #append(further: readonly HistoryEntry[], durable: boolean): Promise<boolean> {
    const saved = this.#unsaved.length;
    const step = this.#log.isLong
      ? { base: true as const, entries: [...this.#tally.entries(), ...further] }
      : { entries: [...this.#unsaved, ...further] };
    const isAdded = await this.#log.append(step, durable);
    if (isAdded) this.#unsaved.splice(0, saved);
    return isAdded;
  }

  /** A history that no policy reads is no reason to refuse a call. What is unsaved is tried again with the next. */
  #orCarryOn({ binding, windowMs }: HistoryTerms, work: () => Promise<void>): Promise<void> {
    return this.#inTurn(binding ? work : () => work().catch(() => this.#shrinkUnsaved(windowMs)));
  }

  #shrinkUnsaved(windowMs: number): void {
    if (this.#unsaved.length < this.#shrinksAt) return;
    const tally = new Tally();
    for (const entry of this.#unsaved) tally.add(entry, windowMs);
    tally.expire(Date.now() - windowMs);
    this.#unsaved = tally.entries();
    this.#shrinksAt = this.#unsaved.length + MOST_UNSAVED;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => undefined);
    return done;
  }
}

/** Gives the runs of one owner the same history, for as long as any of them holds it. */
export function sharedHistories(logOf: (owner: HistoryOwner) => HistoryLog): (owner: HistoryOwner) => History {
  const open = new Map<HistoryOwner, WeakRef<History>>();
  return (owner) => {
    const history = open.get(owner)?.deref() ?? new History(logOf(owner));
    open.set(owner, new WeakRef(history));
    return history;
  };
}

function full(): ToolCladError {
  return new ToolCladError({
    code: 'history_full',
    message: `the result is withheld, since its facts would take the history past ${MOST_FACT_VALUES.toLocaleString('en')} values`,
    hint: 'The tool has run. Ask for less, or wait for older facts to lapse. An operator can run `symbi history clear`.',
  });
}
