import type { Bench, Files } from './kit/bench.ts';
import { medians } from './kit/measure.ts';
import type { Work } from './kit/measure.ts';
import { commandTools, newNote, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

export async function scale(bench: Bench): Promise<Row[]> {
  const among = async (tools: number, rules: Files, note = (): typeof NOTE => NOTE): Promise<Work> => {
    const server = await bench.serve(bench.project({ ...commandTools(tools), ...rules }));
    return () => server.call(`t${tools - 1}`, note());
  };
  const [theirs, manyTools, thousand, varied, variedAddressed, variedGeneral] = await medians([
    await among(10, policies(10)),
    await among(1000, policies(10)),
    await among(10, policies(1000)),
    await among(10, policies(10), newNote),
    await among(10, policies(1000, { oneForEachTool: true }), newNote),
    await among(10, policies(1000), newNote),
  ]);
  const [unit, beside] = ['ms', 'Our own, under 10'] as const;
  return [
    { work: 'A call among 1,000 tools', beside: 'Our own, among 10', unit, ours: manyTools, theirs, atMost: 1.1 },
    { work: 'A call under 1,000 policies', beside, unit, ours: thousand, theirs, atMost: 1.1 },
    {
      work: 'With new arguments, where each names a tool',
      beside,
      unit,
      ours: variedAddressed,
      theirs: varied,
      atMost: 1.1,
    },
    {
      work: 'With new arguments, which 500 of them read',
      beside,
      unit,
      ours: variedGeneral,
      theirs: varied,
      atMost: 1.1,
    },
  ];
}
