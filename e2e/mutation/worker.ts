// Runs trials in one warm process. Each gets fresh modules, as any test file does.
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCLI } from 'jest';
import { fenceNetwork } from './fence.ts';
import { shared } from './trial.ts';
import type { Findings, Trial } from './trial.ts';

const MOST_MEMORY_BYTES = 2 * 1024 ** 3;

const here = dirname(fileURLToPath(import.meta.url));
const rootDir = join(here, '../..');
const { projects } = (await import(join(rootDir, 'jest.config.js'))).default;
const [unit] = projects as [{ transform: Record<string, [string, object]>; setupFilesAfterEnv: string[] }];
const transform = Object.fromEntries(
  Object.entries(unit.transform).map(([files, [, options]]) => [files, [join(here, 'transformer.ts'), options]]),
);

fenceNetwork();
// Without its limit, a reader of an endless stream would fill the machine with buffers, which no heap limit counts.
setInterval(() => process.memoryUsage.rss() > MOST_MEMORY_BYTES && process.exit(1), 100).unref();
// What a mutant left running must not end a later trial.
process.on('uncaughtException', () => undefined);
process.on('disconnect', () => process.exit());
process.on('message', (message: { trial: Trial; sources: Record<string, string> }) => {
  const findings: Findings = { ran: [], reached: {} };
  shared.mutation = { ...message, findings };
  run(message.trial).then(
    (fault) => process.send?.({ ...findings, failure: findings.failure ?? fault }),
    (error: Error) => process.send?.({ ...findings, failure: error.stack }),
  );
});

async function run({ file }: Trial): Promise<string | undefined> {
  const config = JSON.stringify({
    ...unit,
    rootDir,
    transform,
    // Running out of memory must not pass for noticing a mutant.
    setupFilesAfterEnv: unit.setupFilesAfterEnv.filter((path) => !path.endsWith('cap-unit-tests.ts')),
    roots: [dirname(file)],
    testEnvironment: join(here, 'environment.ts'),
    cacheDirectory: join(rootDir, '.cache/mutation'),
    reporters: [],
  });
  const options = { $0: 'jest', _: [file], config, runTestsByPath: true, runInBand: true, watchman: false };
  const { results } = await runCLI(options, [rootDir]);
  return results.success ? undefined : (results.testResults[0]?.failureMessage ?? 'the file did not run');
}
