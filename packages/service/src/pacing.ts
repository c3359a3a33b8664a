import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for the work on a body to have begun. */
const BEGUN_MS = 20;

/** By the header that has the token. */
const lanes = new Map<string | undefined, Promise<unknown>>();

/**
 * Resolves when a large body may be worked on, which holds the thread up. A token's take turns, and each is followed by a
 * rest as long as it took, so other tokens keep at least half of the time. Rejects if the client has gone meanwhile.
 */
export function turnOfLargeBody({ headers: { authorization }, socket }: IncomingMessage): Promise<void> {
  const turn = (lanes.get(authorization) ?? Promise.resolve()).then(() => {
    if (socket.destroyed) throw new DOMException('The client has gone.', 'AbortError');
  });
  const rested: Promise<unknown> = turn
    .then(rest, () => undefined)
    .then(() => lanes.get(authorization) === rested && lanes.delete(authorization));
  lanes.set(authorization, rested);
  return turn;
}

/** A timer is late by as long as the thread was held up. */
async function rest(): Promise<void> {
  const start = performance.now();
  await sleep(BEGUN_MS);
  await sleep(performance.now() - start);
}
