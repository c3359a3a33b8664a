import type { Readable, Writable } from 'node:stream';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';

const MOST_UNREAD_BYTES = 16 * 1024 * 1024;
/** Well over a run's calls in flight, so that slow tools never keep a cancellation from being read. */
const MOST_PENDING = 512;
/** A short request can have a long reply, so the output is looked at again after this many. */
const MOST_AT_A_TIME = 64;

type Deliver = (message: JSONRPCMessage) => void;

/** Takes a client's messages no faster than they are answered and their replies read. The rest wait in its pipe. */
export class Intake {
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #waiting: (() => void)[] = [];
  #pending = 0;
  #delivered = 0;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output.on('drain', () => this.#admit());
  }

  pacing(deliver: Deliver): Deliver {
    return (message) => {
      this.#waiting.push(() => deliver(message));
      this.#admit();
    };
  }

  /** Until it is finished, this work counts against the client. */
  readonly count = async <T>(work: Promise<T>): Promise<T> => {
    this.#pending += 1;
    try {
      return await work;
    } finally {
      this.#pending -= 1;
      this.#admit();
    }
  };

  #admit(): void {
    if (this.#waiting.length === 0) return;
    while (this.#waiting.length > 0 && this.#hasRoom()) {
      if (this.#delivered === 0) setImmediate(() => this.#nextTurn());
      this.#delivered += 1;
      this.#waiting.shift()?.();
    }
    if (this.#waiting.length > 0) this.#input.pause();
    // Without a listener the transport has closed, and reading would keep the process alive.
    else if (this.#input.isPaused() && this.#input.listenerCount('data') > 0) this.#input.resume();
  }

  #nextTurn(): void {
    this.#delivered = 0;
    this.#admit();
  }

  #hasRoom(): boolean {
    return (
      this.#delivered < MOST_AT_A_TIME &&
      this.#pending < MOST_PENDING &&
      this.#output.writableLength < MOST_UNREAD_BYTES
    );
  }
}
