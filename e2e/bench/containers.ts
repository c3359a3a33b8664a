import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { IMAGE, Podman } from '../kit/containers.ts';
import type { Bench } from './kit/bench.ts';
import { medians } from './kit/measure.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

const RUNTIMES = {
  docker: [],
  gvisor: ['--runtime=runsc', '--runtime-flag=ignore-cgroups', '--runtime-flag=network=none'],
};

export async function containers(bench: Bench): Promise<Row[]> {
  const podman = new Podman();
  bench.atEnd(() => podman.remove());
  Object.assign(bench.env, podman.env);
  const rows: Row[] = [];
  for (const [tier, runtime] of Object.entries(RUNTIMES)) {
    const settings = `[sandbox]\ntier = "${tier}"\nhide = [".env"]\n[sandbox.docker]\nimage = "${IMAGE}"`;
    const server = await bench.serve(
      bench.project({ ...commandTools(1), ...policies(), 'symbiont.toml': settings, '.env': '' }),
    );
    const bare = [...runtime, 'run', '--rm', '--network=none', IMAGE, '/bin/true', NOTE.note];
    const [ours, theirs] = await medians(
      [() => server.call('t0', NOTE), () => promisify(execFile)('podman', bare, { env: bench.env })],
      { warmUp: 2, rounds: 30 },
    );
    rows.push({
      work: `A call in the \`${tier}\` tier`,
      beside: 'A bare `podman run`',
      unit: 'ms',
      ours,
      theirs,
      atMost: 1.15,
    });
  }
  return rows;
}
