import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run, scratchDirectory } from '../../test/programs.ts';
import { openSandbox, SANDBOX_TIERS, satisfies } from '../index.ts';

const dir = scratchDirectory();

test.each([
  ['none', ['none']],
  ['landlock', ['none', 'landlock']],
  ['docker', ['none', 'docker']],
  ['gvisor', ['none', 'docker', 'gvisor']],
  ['firecracker', ['none', 'docker', 'gvisor', 'firecracker']],
])('%s satisfies %j', (selected, required) => {
  expect(SANDBOX_TIERS.filter((tier) => satisfies(selected, tier))).toEqual(required);
});

test('firecracker says that it is unavailable, and starts nothing', async () => {
  const sandbox = openSandbox('firecracker');
  const { result } = await run(['touch', join(dir, 'ran')], { sandbox });
  expect(result.problem).toMatchObject({ ...sandbox.whyUnavailable(), code: 'sandbox_unavailable' });
  expect(existsSync(join(dir, 'ran'))).toBe(false);
});
