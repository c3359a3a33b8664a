import { get } from 'node:http';
import type { Client } from '@modelcontextprotocol/client';
import { succeed } from './kit/bench.ts';
import type { Bench } from './kit/bench.ts';
import { inFlight, median } from './kit/measure.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';
import { serviceFor } from './kit/service.ts';
import { flatness, growthOf } from './memory.ts';

const CLIENTS = 200;

/** Each client has a token of its own, and half of them speak each protocol. */
export async function service(bench: Bench): Promise<Row[]> {
  const { url, pid, clientOf } = await serviceFor(bench, { ...commandTools(20), ...policies() });
  const clients = await Promise.all(Array.from({ length: CLIENTS }, (_, n) => clientOf(`agent${n}`, n % 2 === 1)));

  const times: number[] = [];
  const probes: number[] = [];
  let succeeded = 0;
  const call = async (lane: number): Promise<void> => {
    const begun = performance.now();
    await succeed(clients[lane] as Client, 't0', NOTE).then(() => (succeeded += 1), console.error);
    times.push(performance.now() - begun);
  };
  const growth = await growthOf(pid, async (calls) => {
    let made = 0;
    await inFlight(CLIENTS, calls, async (lane) => {
      if (++made === calls / 2) probes.push(await probe(url));
      await call(lane);
    });
  });
  return [
    {
      work: '`symbi up`, 200 clients: calls that succeed',
      beside: 'Calls made',
      unit: 'calls',
      ours: succeeded,
      theirs: times.length,
      atLeast: 1,
    },
    {
      work: 'A probe on a new connection meanwhile',
      beside: 'One of those calls',
      unit: 'ms',
      ours: median(probes),
      theirs: median(times),
      atMost: 1,
    },
    flatness('`symbi up` after 100,000 calls', growth),
  ];
}

function probe(url: string): Promise<number> {
  const begun = performance.now();
  return new Promise((resolve, reject) => {
    get(`${url}/healthz`, { agent: false }, (response) =>
      response.resume().on('end', () => resolve(performance.now() - begun)),
    ).on('error', reject);
  });
}
