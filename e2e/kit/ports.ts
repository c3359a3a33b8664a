import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below the ports that the kernel hands out, and apart for each worker, so that no other test takes one meanwhile. */
const PORTS_PER_WORKER = 300;
const FIRST = 12_000 + (Number(process.env.JEST_WORKER_ID ?? 0) % 64) * PORTS_PER_WORKER;
let turn = randomInt(PORTS_PER_WORKER);

/** A loopback port that is free now, for a server that cannot be given port 0. */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < PORTS_PER_WORKER; tries++) {
    const port = FIRST + (turn++ % PORTS_PER_WORKER);
    const probe = createServer().listen(port, '127.0.0.1');
    const isFree = await once(probe, 'listening').then(
      () => true,
      () => false,
    );
    if (isFree) return once(probe.close(), 'close').then(() => port);
  }
  throw new Error(`No port from ${FIRST} on is free.`);
}
