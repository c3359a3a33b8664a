import { PLAIN_SERVER } from './kit/bench.ts';
import type { Bench, Connected } from './kit/bench.ts';
import { medians, throughputs } from './kit/measure.ts';
import { commandTools, newNote, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

export async function command(bench: Bench): Promise<Row[]> {
  const dir = bench.project({ ...commandTools(20), ...policies() });
  const call = (server: Connected) => () => server.call('t0', NOTE);
  const own = await bench.serve(dir);
  const confined = await bench.serve(bench.project({ ...commandTools(20), ...policies(), 'symbiont.toml': '' }));
  const sides = [
    call(own),
    call(await bench.connect([PLAIN_SERVER])),
    call(await bench.floor(dir)),
    () => own.call('t0', newNote()),
    call(confined),
  ] as const;
  const [ours, theirs, floor, varied, inSandbox] = await medians(sides);
  const [ourRate, theirRate] = await throughputs([sides[0], sides[1]], 800);
  const beside = 'An ungoverned SDK server';
  return [
    { work: 'Command call', beside, unit: 'ms', ours, theirs, atMost: 0.9 },
    { work: 'The same, with new arguments each time', beside, unit: 'ms', ours: varied, theirs },
    { work: 'The same, with the default sandbox', beside, unit: 'ms', ours: inSandbox, theirs, atMost: 1.5 },
    { work: 'Its floor', beside, unit: 'ms', ours: floor, theirs },
    { work: 'Command calls, 32 in flight', beside, unit: 'calls/s', ours: ourRate, theirs: theirRate, atLeast: 1 },
  ];
}
