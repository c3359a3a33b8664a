import { createHash } from 'node:crypto';
import {
  closeSync,
  constants,
  createReadStream,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import {
  CUT_MARGIN,
  firstCharacter,
  fittingEnd,
  fittingStart,
  messageOf,
  ToolCladError,
} from '@toolclad/contract/internal';
import type { OutputSink } from '@toolclad/contract/internal';

const MOST_BYTES_IN_MEMORY = 1024 * 1024;

/** The raw output of one call. It is hashed as it comes, and moves to disk once it is large. */
export class OutputCapture implements OutputSink {
  readonly #file: string;
  readonly #maxBytes: number;
  readonly #digest = createHash('sha256');
  #chunks: Uint8Array[] = [];
  #descriptor: number | undefined;
  #onDisk = false;
  #size = 0;
  /** Set once some output is lost. What is left would pass for the whole, so none of it is given out. */
  #failure: ToolCladError | undefined;

  constructor(file: string, maxBytes = Infinity) {
    this.#file = file;
    this.#maxBytes = maxBytes;
  }

  get size(): number {
    return this.#size;
  }

  /** `sha256:<hex>` of all that was kept. */
  get hash(): string {
    return `sha256:${this.#digest.copy().digest('hex')}`;
  }

  write(chunk: Uint8Array): void {
    if (this.#failure) throw this.#failure;
    const kept = chunk.subarray(0, Math.min(chunk.length, this.#maxBytes - this.#size));
    this.#digest.update(kept);
    this.#size += kept.length;
    this.#chunks.push(kept);
    if (this.#onDisk || this.#size > MOST_BYTES_IN_MEMORY) this.persist();
    if (kept.length < chunk.length) {
      throw new ToolCladError({
        code: 'output_limit',
        message: `the output passed the limit of ${this.#maxBytes} bytes`,
        hint: "Ask for less, or raise max_bytes under [output] in the tool's manifest.",
      });
    }
  }

  persist(): string {
    if (this.#failure) throw this.#failure;
    try {
      const descriptor = (this.#descriptor ??= this.#create());
      this.#onDisk = true;
      for (const chunk of this.#chunks.splice(0)) writeFileSync(descriptor, chunk);
      return this.#file;
    } catch (error) {
      // At once, since the call's finish record may need the room.
      this.close({ keep: false });
      throw (this.#failure = unstored(error));
    }
  }

  /** All of the output, in memory. */
  bytes(): Buffer {
    if (this.#failure) throw this.#failure;
    return this.#onDisk ? readFileSync(this.#file) : Buffer.concat(this.#chunks);
  }

  /** All of the output, a piece at a time. */
  chunks(): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
    if (this.#failure) throw this.#failure;
    return this.#onDisk ? createReadStream(this.#file) : this.#chunks;
  }

  /** The first bytes of the output, at most `limit` of them. */
  head(limit: number): Buffer {
    if (this.#failure) throw this.#failure;
    const length = Math.min(limit, this.#size);
    return this.#onDisk ? readAt(this.#file, 0, length).bytes : Buffer.concat(this.#chunks, length);
  }

  firstPage(limit: number): Page {
    if (this.#failure) throw this.#failure;
    return this.#onDisk ? readPage(this.#file, 0, limit) : pageOf(this.bytes(), 0, this.#size, limit);
  }

  /** As much of the output's end as fits in `limit` bytes, JSON's escapes included. */
  end(limit: number): string {
    if (this.#failure) throw this.#failure;
    const offset = Math.max(0, this.#size - limit - CUT_MARGIN);
    const bytes = this.#onDisk ? readAt(this.#file, offset, this.#size - offset).bytes : this.bytes().subarray(offset);
    return fittingEnd(bytes, limit).toString();
  }

  /** Ends the capture. Unless the output is to be kept, nothing of it stays on disk. */
  close({ keep }: { keep: boolean }): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    if (this.#onDisk && !keep) removeEvidence(this.#file);
  }

  #create(): number {
    mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    // A tool may have left a file or a link under this name, and evidence must not be written through it.
    rmSync(this.#file, { force: true });
    return openSync(this.#file, 'wx', 0o600);
  }
}

function unstored(cause: unknown): ToolCladError {
  const message = `cannot store the output: ${messageOf(cause)}`;
  const hint = 'The tool has run. Make room on the disk, or point TOOLCLAD_EVIDENCE_DIR at a writable directory.';
  return new ToolCladError({ code: 'evidence_unavailable', message, hint }, { cause });
}

/** Removes a captured file, and its directory if nothing else is in it. */
export function removeEvidence(file: string): void {
  try {
    rmSync(file, { force: true });
    rmdirSync(dirname(file));
  } catch {
    // The tool put other files there, and they are its own.
  }
}

/** A stretch of output as well-formed text. Offsets count the raw bytes. */
export interface Page {
  readonly text: string;
  /** Where the next page starts. It equals `totalBytes` on the last. */
  readonly nextOffset: number;
  readonly totalBytes: number;
}

/** Reads text that fits in `limit` bytes, JSON's escapes included, cut between characters. */
export function readPage(file: string, offset: number, limit: number): Page {
  const { bytes, size } = readAt(file, offset, limit + CUT_MARGIN);
  return pageOf(bytes, offset, size, limit);
}

/** At most `limit` bytes of a file, and the size of all of it. */
function readAt(file: string, offset: number, limit: number): { bytes: Buffer; size: number } {
  // A tool that may write its evidence folder could have put a link or a FIFO in the file's place.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { size } = fstatSync(descriptor);
    const window = Buffer.alloc(Math.max(0, Math.min(limit, size - offset)));
    const length = window.length && readSync(descriptor, window, 0, window.length, offset);
    return { bytes: window.subarray(0, length), size };
  } finally {
    closeSync(descriptor);
  }
}

/** `bytes` start at `offset`. A page has at least one character, or a reader would never get on. */
function pageOf(bytes: Buffer, offset: number, totalBytes: number, limit: number): Page {
  const fitting = fittingStart(bytes, limit);
  const page = fitting.length > 0 ? fitting : firstCharacter(bytes);
  return { text: page.toString(), nextOffset: offset + page.length, totalBytes };
}
