import type { Writable } from 'node:stream';

/** Repeats a chunk and never ends the stream. It falls silent at 256 MiB, so that a missing limit spares the machine. */
export function pour(stream: Writable, chunk: string | Buffer, left = 256 * 1024 * 1024): void {
  if (left > 0) stream.write(chunk, (error) => error ?? setImmediate(pour, stream, chunk, left - chunk.length));
}
