import { mkdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf, systemCodeOf, ToolCladError, writeWhole } from '@toolclad/contract/internal';
import { livenessOf, syncDirectoryOffThread, thisProcess, type Owner } from '@toolclad/evidence/internal';
import type { CallKey, CallMark, EarlierCall, UnconfirmedCalls } from '../ledger.ts';
import { hexOf, namesIn } from './folder.ts';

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

/** Resolves to whether it worked. */
function quietly(change: () => void): Promise<boolean> {
  try {
    change();
    return Promise.resolve(true);
  } catch {
    return Promise.resolve(false);
  }
}
