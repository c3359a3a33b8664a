import { installPeer, PLAIN_SERVER } from './kit/bench.ts';
import type { Bench, Connected } from './kit/bench.ts';
import { medians, throughputs } from './kit/measure.ts';
import type { Work } from './kit/measure.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

const SANDBOX_RUNTIME = '0.0.84';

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

export async function sandbox(bench: Bench): Promise<Row[]> {
  const serve = async (settings: string, grants = ''): Promise<Work> => {
    const tools = Object.entries(commandTools(1)).map(([file, text]): [string, string] => [file, `${text}\n${grants}`]);
    const files = {
      ...Object.fromEntries(tools),
      ...policies(),
      'symbiont.toml': `[sandbox]\n${settings}`,
      '.env': '',
    };
    const server = await bench.serve(bench.project(files));
    return () => server.call('t0', NOTE);
  };
  const hide = 'hide = [".env"]';
  const sides = [
    await serve(hide),
    await serve(hide, '[filesystem]\nwrite = ["."]'),
    await serve('tier = "none"'),
  ] as const;
  const [reading, writing, plain] = await medians(sides);

  // It needs bubblewrap, socat and ripgrep.
  const name = '@anthropic-ai/sandbox-runtime';
  const peer = await bench.connect([PLAIN_SERVER, `${installPeer(name, SANDBOX_RUNTIME)}/${name}/dist/index.js`]);
  const [ours, theirs] = await medians([sides[0], () => peer.call('t0', NOTE)], { warmUp: 100, rounds: 300 });
  const [work, unit, beside] = ['Confined command call', 'ms', 'Our own, unconfined'];
  return [
    { work, beside, unit, ours: reading, theirs: plain, atMost: 1.6 },
    { work: 'The same, with the workspace writable', beside, unit, ours: writing, theirs: plain, atMost: 1.6 },
    { work, beside: `sandbox-runtime ${SANDBOX_RUNTIME}`, unit, ours, theirs, atMost: 0.1 },
  ];
}
