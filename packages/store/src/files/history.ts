import { randomBytes } from 'node:crypto';
import {
  closeSync,
  constants,
  fdatasync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  messageOf,
  orUndefined,
  syncDirectory,
  systemCodeOf,
  ToolCladError,
  writeWhole,
} from '@toolclad/contract/internal';
import { openAuditKey } from '@toolclad/evidence/internal';
import type { HistoryOwner } from '../history/history.ts';
import { isLong } from '../history/log.ts';
import type { HistoryLog, Step } from '../history/log.ts';
import { namesIn } from './folder.ts';

const FORMAT_VERSION = 1;
const FILE_NAME = /^(\d+)\.jsonl$/;
const NEWLINE = 0x0a;
const syncData = promisify(fdatasync);

interface Line extends Step {
  /** Of lines with the same number, the first counts. */
  readonly n: number;
  /** Tells a writer whether that one is its own. */
  readonly by: string;
  /** On a base. */
  readonly version?: number;
}

/** How far a file has been read. */
interface Cursor {
  readonly path: string;
  readonly baseBytes: number;
  bytes: number;
  n: number;
}

export function historyFolder(stateDir: string, owner?: HistoryOwner): string {
  return join(stateDir, 'history', encodeURIComponent(owner ?? ''));
}

/** The names of the local agents that have a history, or the ids of such tokens. */
export function historiesIn(stateDir: string, kind: 'agent' | 'token'): string[] {
  const owners = namesIn(historyFolder(stateDir)).filter((name) => name.startsWith(`${kind}.`));
  return owners.map((name) => decodeURIComponent(name.slice(kind.length + 1))).sort();
}

/**
 * `history/<owner>/<n>.jsonl`, which starts with the base `n`. It takes no lock, which a killed process would leave:
 * the kernel puts appended lines in one order, and every reader passes over a line whose number is taken. A later base
 * ends the file, and whoever meets it starts the next file with it.
 */
export class HistoryFiles implements HistoryLog {
  readonly isLocal = true;
  readonly #stateDir: string;
  readonly #owner: HistoryOwner;
  readonly #folder: string;
  readonly #writer = randomBytes(6).toString('base64url');
  #cursor: Cursor | undefined;
  /** Read while looking for a line of our own, and not yet handed on. */
  #ahead: Line[] = [];

  constructor(stateDir: string, owner: HistoryOwner) {
    [this.#stateDir, this.#owner, this.#folder] = [stateDir, owner, historyFolder(stateDir, owner)];
  }

  get isLong(): boolean {
    return this.#cursor !== undefined && isLong(this.#cursor.baseBytes, this.#cursor.bytes);
  }

  key(): string {
    return openAuditKey(this.#stateDir).secretFor(`facts of ${this.#owner}`);
  }

  read(): Step[] {
    try {
      return [...this.#ahead.splice(0), ...this.#newLines()];
    } catch (error) {
      throw this.#fault(error);
    }
  }

  async append({ base, entries }: Step, durable: boolean): Promise<boolean> {
    try {
      const cursor = this.#cursor;
      if (this.#ahead.length > 0) return false;
      if (!cursor) return this.#newest() === undefined && (this.#begin(0), false);
      const fd = openIfPresent(cursor.path, constants.O_RDWR | constants.O_APPEND);
      if (fd === undefined) return false;
      try {
        const line = { n: cursor.n + 1, by: this.#writer, ...(base && { base, version: FORMAT_VERSION }), entries };
        if (!this.#appendLine(fd, cursor, line)) return false;
        if (durable) await syncData(fd);
        return true;
      } finally {
        closeSync(fd);
      }
    } catch (error) {
      throw this.#fault(error);
    }
  }

  async restart(): Promise<void> {
    try {
      do this.read();
      while (!(await this.append({ base: true, entries: [] }, true)));
    } catch {
      try {
        // No step of a damaged file can have so high a number.
        const newest = this.#newest() ?? 0;
        this.#begin(newest + 1 + (orUndefined(() => statSync(this.#pathOf(newest)).size) ?? 0));
      } catch (error) {
        throw this.#fault(error);
      }
    }
  }

  #appendLine(fd: number, cursor: Cursor, line: Line): boolean {
    if (fstatSync(fd).size < cursor.bytes) return false;
    const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
    if (writeSync(fd, bytes) < bytes.length) throw new Error('the file system accepts no more data');
    if (!line.base && fstatSync(fd).size === cursor.bytes + bytes.length) {
      cursor.bytes += bytes.length;
      cursor.n = line.n;
      return true;
    }
    const [first, ...later] = this.#linesAfter(fd, cursor);
    const isOurs = first?.by === this.#writer;
    this.#ahead = isOurs || !first ? later : [first, ...later];
    return isOurs;
  }

  #newLines(): Line[] {
    const cursor = this.#cursor;
    const size = cursor && statSync(cursor.path, { throwIfNoEntry: false })?.size;
    if (cursor && size === cursor.bytes) return [];
    const fd = cursor && (size ?? 0) > cursor.bytes ? openIfPresent(cursor.path) : undefined;
    if (!cursor || fd === undefined) return this.#linesOfNewest();
    try {
      const lines = this.#linesAfter(fd, cursor);
      return this.#cursor ? lines : this.#linesOfNewest();
    } finally {
      closeSync(fd);
    }
  }

  #linesOfNewest(): Line[] {
    const wasThere = this.#cursor !== undefined;
    for (this.#cursor = undefined; ;) {
      const n = this.#newest();
      if (n === undefined) return wasThere ? [{ n: 0, by: '', base: true, entries: [] }] : [];
      const fd = openIfPresent(this.#pathOf(n));
      if (fd === undefined) continue;
      try {
        const text = contentFrom(fd, 0);
        const baseBytes = text.indexOf(NEWLINE) + 1;
        const base = parsed(text.toString('utf8', 0, baseBytes));
        if (base?.n !== n || base.version !== FORMAT_VERSION) throw new Error('it does not start as version 1 does');
        const cursor = (this.#cursor = { path: this.#pathOf(n), baseBytes, bytes: baseBytes, n });
        const lines = this.#linesAfter(fd, cursor);
        if (!lines.at(-1)?.base) return [base, ...lines];
      } finally {
        closeSync(fd);
      }
    }
  }

  /** Half a line, as a full disk leaves it, was never a step, and spoils the next, whose writer then tries again. */
  #linesAfter(fd: number, cursor: Cursor): Line[] {
    const content = contentFrom(fd, cursor.bytes);
    const whole = content.lastIndexOf(NEWLINE) + 1;
    cursor.bytes += whole;
    const lines: Line[] = [];
    for (const line of content.toString('utf8', 0, whole).split('\n').slice(0, -1).map(parsed)) {
      if (!line || line.n <= cursor.n) continue;
      if (line.n > cursor.n + 1) throw new Error(`step ${cursor.n + 1} is missing`);
      cursor.n = line.n;
      lines.push(line);
      if (!line.base) continue;
      this.#begin(line.n, line);
      break;
    }
    return lines;
  }

  #begin(n: number, base: Line = { n, by: '', base: true, version: FORMAT_VERSION, entries: [] }): void {
    this.#cursor = undefined;
    if (mkdirSync(this.#folder, { recursive: true, mode: 0o700 }))
      [historyFolder(this.#stateDir), this.#stateDir].forEach(syncDirectory);
    writeWhole(this.#pathOf(n), `${JSON.stringify(base)}\n`, { mode: 0o600, once: true, sync: 'name' });
    for (const older of this.#numbers().slice(0, -1)) rmSync(this.#pathOf(older), { force: true });
  }

  #newest(): number | undefined {
    return this.#numbers().at(-1);
  }

  #numbers(): number[] {
    return namesIn(this.#folder)
      .flatMap((name) => FILE_NAME.exec(name)?.[1] ?? [])
      .map(Number)
      .sort((a, b) => a - b);
  }

  #pathOf(n: number): string {
    return join(this.#folder, `${n}.jsonl`);
  }

  #fault(error: unknown): ToolCladError {
    [this.#cursor, this.#ahead] = [undefined, []];
    return new ToolCladError({
      code: 'store_unavailable',
      message: `the history in ${this.#folder} cannot be used: ${messageOf(error)}`,
      hint: 'Check that its disk has room. If it is damaged, `symbi history clear` starts it afresh.',
    });
  }
}

function parsed(text: string): Line | undefined {
  const line = orUndefined(() => JSON.parse(text) as Line | null);
  return Number.isSafeInteger(line?.n) && Array.isArray(line?.entries) ? line : undefined;
}

function contentFrom(fd: number, start: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(fd).size - start));
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
}

function openIfPresent(path: string, flags = constants.O_RDONLY): number | undefined {
  try {
    return openSync(path, flags);
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
