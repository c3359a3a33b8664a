import { PLAIN_SERVER } from './kit/bench.ts';
import type { Bench, Connected } from './kit/bench.ts';
import { medians, throughputs } from './kit/measure.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

export async function command(bench: Bench): Promise<Row[]> {
  const dir = bench.project({ ...commandTools(20), ...policies() });
  const call = (server: Connected) => () => server.call('t0', NOTE);
  const sides = [
    call(await bench.serve(dir)),
    call(await bench.connect([PLAIN_SERVER])),
    call(await bench.floor(dir)),
  ] as const;
  const [ours, theirs, floor] = await medians(sides);
  const [ourRate, theirRate] = await throughputs([sides[0], sides[1]], 800);
  const beside = 'An ungoverned SDK server';
  return [
    { work: 'Command call', beside, unit: 'ms', ours, theirs, atMost: 1 },
    { work: 'Its floor', beside, unit: 'ms', ours: floor, theirs },
    { work: 'Command calls, 32 in flight', beside, unit: 'calls/s', ours: ourRate, theirs: theirRate, atLeast: 1 },
  ];
}
