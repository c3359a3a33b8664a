import { fileURLToPath } from 'node:url';
import { installPeer, PLAIN_SERVER } from './kit/bench.ts';
import type { Bench, Connected } from './kit/bench.ts';
import { medians } from './kit/measure.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

/** It needs bubblewrap, socat and ripgrep. */
const PEER = { name: '@anthropic-ai/sandbox-runtime', version: '0.0.84' };
const SPAWNERS = fileURLToPath(new URL('kit/spawners.mjs', import.meta.url));
const FROM_SOURCE = ['--conditions=@toolclad/source', '--import', import.meta.resolve('tsx')];
const HIDE = 'hide = [".env"]';
const WRITE = '[filesystem]\nwrite = ["."]';

export async function sandbox(bench: Bench): Promise<Row[]> {
  const call = (server: Connected) => () => server.call('t0', NOTE);
  const serve = async (settings: string, grants = ''): Promise<Connected> => {
    const tools = Object.entries(commandTools(1)).map(([file, text]): [string, string] => [file, text + grants]);
    const files = {
      ...Object.fromEntries(tools),
      ...policies(),
      'symbiont.toml': `[sandbox]\n${settings}`,
      '.env': '',
    };
    return bench.serve(bench.project(files));
  };
  const writer = call(await serve(HIDE, WRITE));
  const [reading, writing, plain] = await medians([
    call(await serve(HIDE)),
    writer,
    call(await serve('tier = "none"')),
  ]);

  const entry = `${installPeer(PEER.name, PEER.version)}/${PEER.name}/dist/index.js`;
  const ungoverned = (library: string, flags: string[] = []): Promise<Connected> =>
    bench.connect([...flags, PLAIN_SERVER, SPAWNERS, library, bench.project({ '.env': '' })]);
  const sides = [writer, call(await ungoverned('ours', FROM_SOURCE)), call(await ungoverned(entry))] as const;
  const [governed, alone, theirs] = await medians(sides, { warmUp: 300, rounds: 500 });

  // As a manifest would use it, in place of our sandbox.
  const srt = [process.execPath, entry.replace(/index\.js$/, 'cli.js'), '--settings', 'srt.json', '/bin/true'];
  const settings = {
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: { denyRead: ['.env'], allowWrite: ['.'], denyWrite: [] },
  };
  const manifest = Object.values(commandTools(1)).join('').replace('"/bin/true"', JSON.stringify(srt).slice(1, -1));
  const wrapping = await bench.serve(
    bench.project({ ...policies(), 'tools/t0.clad.toml': manifest, 'srt.json': JSON.stringify(settings), '.env': '' }),
  );
  const [own, wrapped] = await medians([writer, call(wrapping)], { warmUp: 5, rounds: 60 });

  const [unit, beside, peer] = ['ms', 'Our own, unconfined', `sandbox-runtime ${PEER.version}`] as const;
  return [
    { work: 'Confined command call', beside, unit, ours: reading, theirs: plain, atMost: 1.6 },
    { work: 'The same, with the workspace writable', beside, unit, ours: writing, theirs: plain, atMost: 1.6 },
    { work: 'Our sandbox, ungoverned', beside: `${peer}, ungoverned`, unit, ours: alone, theirs, atMost: 0.1 },
    {
      work: 'A governed call in our sandbox',
      beside: 'The same call through `srt`',
      unit,
      ours: own,
      theirs: wrapped,
      atMost: 0.1,
    },
    {
      work: 'A governed call in our sandbox',
      beside: `${peer}, ungoverned`,
      unit,
      ours: governed,
      theirs,
      atMost: 0.1,
    },
  ];
}
