import {
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { MemoryMeter, messageOf, sha256, systemCodeOf, ToolCladError, writeWhole } from '@toolclad/contract/internal';
import type { Meter, Quota } from '@toolclad/contract/internal';
import { livenessOf, syncDirectoryOffThread, thisProcess, type Owner } from '@toolclad/evidence/internal';
import { ACCOUNT_WINDOW_MS } from '../ledger.ts';
import { sharedHistories } from '../history/history.ts';
import type { History, HistoryOwner } from '../history/history.ts';
import type { CallKey, CallMark, EarlierCall, Ledger, UnconfirmedCalls } from '../ledger.ts';
import { Pauses } from '../pauses.ts';
import { namesIn } from './folder.ts';
import { HistoryFiles } from './history.ts';
import { fileStanding } from './standing.ts';

/** Milliseconds since the epoch, and a line end. */
const LINE_BYTES = 16;
/** How many lines that no longer count may gather before the file is written anew. */
const SPARE_LINES = 4096;

/** The ledgers of a process's runs that have no token. Allowances end with a run, and rates with the process. */
export function localLedgers(
  stateDir: string,
  shared: Pick<Ledger, 'unconfirmed' | 'pauses'> = {
    unconfirmed: new UnconfirmedFiles(stateDir),
    pauses: new Pauses(stateDir),
  },
): (agent: string) => Ledger {
  const rates = new MemoryMeter();
  const historyOf = fileHistories(stateDir);
  return (agent) => ({
    allowances: new MemoryMeter(),
    rates,
    ...shared,
    standing: fileStanding(stateDir),
    history: historyOf(`agent.${agent}`),
  });
}

export function fileHistories(stateDir: string): (owner: HistoryOwner) => History {
  return sharedHistories((owner) => new HistoryFiles(stateDir, owner));
}

export function chargesOf(stateDir: string, tokenId: string): string {
  return join(stateDir, 'charges', tokenId);
}

/**
 * A file for each quota, with a line of fixed length for each charge. A unit is free when the charge that is `limit`
 * lines back has left the window, so nothing is counted or kept in memory.
 */
export function fileMeter(stateDir: string, tokenId: string): Meter {
  function ask(quota: Quota, take: boolean): number {
    const path = join(chargesOf(stateDir, tokenId), hexOf(sha256(quota.name)));
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const fd = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
      try {
        // Half a line, as a full disk leaves it, was never a charge.
        const lines = Math.floor(fstatSync(fd).size / LINE_BYTES);
        const waitMs = waitFor(quota, fd, lines);
        if (take && waitMs === 0) addCharge(path, fd, lines, quota.limit);
        return waitMs;
      } finally {
        closeSync(fd);
      }
    } catch (error) {
      throw new ToolCladError({
        code: 'store_unavailable',
        message: `the token's charges cannot be counted: ${messageOf(error)}`,
        hint: 'Check charges/ in the state directory, and that its disk has room.',
      });
    }
  }
  return { charge: (quota) => ask(quota, true), peek: (quota) => ask(quota, false) };
}

function waitFor({ limit, windowMs = ACCOUNT_WINDOW_MS }: Quota, fd: number, lines: number): number {
  if (limit < 1) return Infinity;
  if (lines < limit) return 0;
  const takenAt = Number(readLines(fd, lines - limit, 1).toString('latin1'));
  // A line that a power cut left blank counts from when the file was last written.
  return Math.max(0, (takenAt || fstatSync(fd).mtimeMs) + windowMs - Date.now());
}

function addCharge(path: string, fd: number, lines: number, limit: number): void {
  const line = `${String(Date.now()).padStart(LINE_BYTES - 1, '0')}\n`;
  if (lines < 2 * limit + SPARE_LINES) {
    if (writeSync(fd, line, lines * LINE_BYTES) < LINE_BYTES) throw new Error('the file system accepts no more data');
    return;
  }
  const kept = Buffer.concat([readLines(fd, lines - limit, limit), Buffer.from(line)]);
  writeWhole(path, kept, { mode: 0o600, sync: 'content' });
}

function readLines(fd: number, first: number, count: number): Buffer {
  const bytes = Buffer.alloc(count * LINE_BYTES);
  readSync(fd, bytes, 0, bytes.length, first * LINE_BYTES);
  return bytes;
}

/**
 * One file for each call, `unconfirmed/<exact>.<run>.<call>`. It names its owner while the call runs, and is emptied
 * once the call is in doubt, which works on a full disk too.
 */
export class UnconfirmedFiles implements UnconfirmedCalls {
  readonly #directory: string;
  readonly #suffix: string;
  /** For a disk that takes no change at all. */
  readonly #doubted = new Set<string>();
  #owner: string | undefined;

  /** With `copies`, its marks repeat those of a database, for the runs that have none. It does not read such marks. */
  constructor(stateDir: string, { copies = false } = {}) {
    this.#suffix = copies ? '.copy' : '';
    this.#directory = resolve(stateDir, 'unconfirmed');
  }

  find({ exact }: CallKey): Promise<EarlierCall | undefined> {
    return this.#guarded(() => {
      const name = namesIn(this.#directory)
        .filter((each) => each.startsWith(`${hexOf(exact)}.`) && !(this.#suffix && each.endsWith(this.#suffix)))
        .find((each) => this.#isInDoubt(each));
      return name === undefined ? undefined : { runId: name.split('.')[1] ?? null };
    });
  }

  mark({ exact, runId, callId }: CallKey): Promise<CallMark> {
    const name = `${hexOf(exact)}.${runId}.${callId}${this.#suffix}`;
    const path = join(this.#directory, name);
    return this.#guarded(async () => {
      await this.#create(path);
      return {
        doubt: () => quietly(() => truncateSync(path)).then((saved) => void (saved || this.#doubted.add(name))),
        clear: () => quietly(() => rmSync(path)).then(() => undefined),
      };
    });
  }

  /** Forgets the calls of a run. */
  release(runId: string): Promise<void> {
    return this.#guarded(() => {
      for (const name of namesIn(this.#directory))
        if (name.split('.')[1] === runId) rmSync(join(this.#directory, name), { force: true });
    });
  }

  /** Only the name is synced. A file that lost its content is in doubt, as it would be with its owner dead. */
  async #create(path: string): Promise<void> {
    mkdirSync(this.#directory, { recursive: true, mode: 0o700 });
    try {
      writeWhole(path, (this.#owner ??= JSON.stringify(thisProcess())), { mode: 0o600 });
      // Off this thread, since every call that may have an effect waits for it.
      await syncDirectoryOffThread(this.#directory);
    } catch (error) {
      await quietly(() => rmSync(path));
      throw error;
    }
  }

  #isInDoubt(name: string): boolean {
    try {
      const owner = readFileSync(join(this.#directory, name), 'utf8');
      if (this.#doubted.has(name)) return true;
      return owner !== this.#owner && livenessOf(JSON.parse(owner) as Owner, new Date()) !== 'live';
    } catch (error) {
      return systemCodeOf(error) !== 'ENOENT';
    }
  }

  async #guarded<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (cause) {
      const message = `the record of unconfirmed calls in ${this.#directory} cannot be used: ${messageOf(cause)}`;
      const hint =
        'Make it a writable directory on a disk with free space. Nothing that may have an effect runs without it.';
      throw new ToolCladError({ code: 'journal_unavailable', message, hint }, { cause });
    }
  }
}

function hexOf(hash: string): string {
  return hash.slice('sha256:'.length);
}

/** Resolves to whether it worked. */
function quietly(change: () => void): Promise<boolean> {
  try {
    change();
    return Promise.resolve(true);
  } catch {
    return Promise.resolve(false);
  }
}
