import { dirname, join } from 'node:path';
import { textExcerpt } from '@toolclad/contract/internal';
import type { Envelope, Execution, PreparedCall } from '@toolclad/contract/internal';
import { OutputCapture } from '@toolclad/evidence/internal';
import type { Outputs } from './outputs.ts';

type Fields = Pick<Envelope, 'stderr' | 'stderr_rest' | 'stderr_file'>;

/** A call's stderr. Its start and its end are shown, and a long one is kept and paged as output is. */
export class Stderr {
  readonly #call: PreparedCall;
  readonly #excerpt = textExcerpt();
  readonly #capture: OutputCapture;
  #size = 0;
  #keep = false;

  constructor(call: PreparedCall) {
    this.#call = call;
    // A tool may write a stderr.txt of its own in this folder.
    this.#capture = new OutputCapture(join(dirname(call.evidenceFile), `${call.scanId}.stderr`));
  }

  /** A tool is not stopped for its stderr, whether that passes `max_bytes` or fills the disk. */
  write(chunk: Uint8Array): void {
    const room = this.#call.tool.output.maxBytes - this.#size;
    this.#size += chunk.length;
    this.#excerpt.write(chunk);
    if (room > 0) this.#store(chunk.subarray(0, room));
  }

  /** What the envelope says of it. An executor that withholds a result gives no `stderr`, and then nothing is kept. */
  present({ stderr: given }: Execution, outputs: Outputs): Fields {
    if (given === undefined) return {};
    if (this.#size === 0) this.write(Buffer.from(given));
    const { scanId, tool } = this.#call;
    const stderr = this.#excerpt.text();
    const gap = this.#excerpt.gap();
    const isEvidence = this.#size > 0 && (tool.output.capture ?? gap !== undefined);
    const file = isEvidence || gap !== undefined ? this.#persist() : undefined;
    if (file === undefined) return { stderr };

    this.#keep = true;
    const kept = isEvidence && { stderr_file: file };
    if (gap === undefined) return { stderr, ...kept };
    const scan_id = `${scanId}:stderr`;
    outputs.offer(this.#call, file, scan_id);
    return { stderr, stderr_rest: { scan_id, offset: Math.min(gap, tool.output.maxBytes) }, ...kept };
  }

  close(): void {
    this.#capture.close({ keep: this.#keep });
  }

  #store(chunk: Uint8Array): void {
    try {
      this.#capture.write(chunk);
    } catch {
      // The capture remembers its failure, and gives no file.
    }
  }

  /** Undefined if it cannot be stored. The excerpt is still shown then, and says how much it leaves out. */
  #persist(): string | undefined {
    const lost = this.#size - this.#call.tool.output.maxBytes;
    if (lost > 0) this.#store(Buffer.from(`\n[… ${lost} bytes past max_bytes were not kept …]\n`));
    try {
      return this.#capture.persist();
    } catch {
      return undefined;
    }
  }
}
