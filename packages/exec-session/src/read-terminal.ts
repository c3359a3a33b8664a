import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import type { IPty } from 'node-pty';

/** More than the kernel holds for a terminal. */
const MOST_UNREAD_BYTES = 256 * 1024;

/** What node-pty's terminals have on Unix, beyond their declared type. */
interface UnixPty extends IPty {
  readonly fd: number;
  setEncoding(encoding: BufferEncoding): void;
  on(event: 'end', listener: () => void): void;
}

/** Gives all the text of a terminal, before its exit is reported. */
export function readTerminal(terminal: IPty, take: (text: string) => void): void {
  const pty = terminal as UnixPty;
  // One decoder for both ways of reading, since a character may lie across them.
  const decoder = new StringDecoder();
  pty.setEncoding('latin1');
  pty.onData((bytes) => take(decoder.write(Buffer.from(bytes, 'latin1'))));
  // Node takes a hang-up for the end of the stream, while the kernel still holds the program's last output.
  pty.on('end', () => {
    const rest = decoder.end(unread(pty.fd));
    if (rest) take(rest);
  });
}

function unread(descriptor: number): Buffer {
  const bytes = Buffer.alloc(MOST_UNREAD_BYTES);
  let size = 0;
  try {
    for (let length; (length = readSync(descriptor, bytes, size, bytes.length - size, null)) > 0;) size += length;
  } catch {
    // Linux marks the true end with EIO.
  }
  return bytes.subarray(0, size);
}
