import { GROWTH_CASES } from './bench/kit/growth-cases.ts';
import { connect } from './kit/mcp.ts';
import { Scratch } from './kit/scratch.ts';

// The benchmark measures the proportion. Here the memory cap stands guard.
test.each(GROWTH_CASES)(
  'ten times the usual $what fit under the memory cap',
  async ({ usual, files, command, args }) => {
    const project = new Scratch(files(usual * 10));
    if (args) {
      const client = await connect(project);
      expect((await client.call('t0', args(usual * 10))).structuredContent.status).toBe('success');
    } else expect(await project.symbi(...(command ?? ['tools', 'run', 't0']))).toMatchObject({ code: 0 });
  },
);
