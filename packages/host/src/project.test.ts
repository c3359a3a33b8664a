import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listJournals } from '@toolclad/evidence/internal';
import { openProject } from './internal.ts';

let dir, project;
beforeEach(async () => {
  dir = mkdtempSync(join(tmpdir(), 'host-'));
  for (const folder of ['tools', 'policies', '.symbiont']) mkdirSync(join(dir, folder), { mode: 0o700 });
  writeFileSync(join(dir, 'policies/all.cedar'), 'permit (principal, action, resource);');
  writeFileSync(
    join(dir, 'tools/touch.clad.toml'),
    `tool = { name = "touch", description = "d", calls_per_minute = 2 }
    args.file = { type = "string", default = "made" }
    command.exec = ["touch", "{file}"]
    filesystem.write = ["{file}"]`,
  );
  project = await openProject(dir);
});
afterEach(() => {
  jest.restoreAllMocks();
  rmSync(dir, { recursive: true });
});

const made = (file = 'made') => existsSync(join(dir, file));
const codeOf = async (result) => (await result).envelope.error?.code;
const endings = () =>
  listJournals(project.stateDir).map(
    ({ path }) =>
      JSON.parse(readFileSync(path, 'utf8').trimEnd().split('\n').at(-1)).payload.entry.event.Terminated.reason,
  );

test('a closed run runs nothing', async () => {
  const run = project.startRun();
  await run.close();
  expect([await codeOf(run.call('touch')), made()]).toEqual(['run_ended', false]);
});

test('a call that is cancelled before it starts runs nothing', async () => {
  const run = project.startRun();
  expect([await codeOf(run.call('touch', {}, { signal: AbortSignal.abort() })), made()]).toEqual(['cancelled', false]);
  await run.close();
});

test('past its deadline a run refuses, and a connection goes on in a new run', async () => {
  const start = Date.now();
  const now = jest.spyOn(Date, 'now').mockReturnValue(start);
  const [run, connection] = [project.startRun(), project.connectForMcp({}).caller];
  expect(run.deadline - start).toBe(24 * 60 * 60 * 1000);
  now.mockReturnValue(run.deadline + 1);
  expect([await codeOf(run.call('touch')), made()]).toEqual(['run_ended', false]);
  expect([await codeOf(connection.call('touch')), made()]).toEqual([undefined, true]);
  await Promise.all([run.close(), connection.close()]);
  expect(endings().sort()).toEqual(['Completed', 'Completed', 'DeadlineReached']);
});

test.each([
  [120_000, undefined],
  [120_001, 'approval_expired'],
])('by default a person has 120 seconds: a yes after %i ms', async (ms, code) => {
  writeFileSync(
    join(dir, 'tools/held.clad.toml'),
    'tool = { name = "held", description = "d", human_approval = true }\ncommand.exec = ["touch", "made"]\nfilesystem.write = ["made"]',
  );
  const start = Date.now();
  const now = jest.spyOn(Date, 'now').mockReturnValue(start);
  const relay = { name: 'slow', ask: async () => (now.mockReturnValue(start + ms), { approved: true, by: 'ann' }) };
  const run = (await openProject(dir)).startRun({ approval: { relays: [relay] } });
  expect([await codeOf(run.call('held')), made()]).toEqual([code, !code]);
  await run.close();
});

test("an agent's runs share its rate, which frees up after a minute", async () => {
  const [first, second, other] = [project.startRun(), project.startRun(), project.startRun({ agent: 'other' })];
  await Promise.all([first.call('touch'), second.call('touch')]);
  const { outcome, envelope } = await second.call('touch', { file: 'third' });
  expect([outcome, envelope.error.message, made('third')]).toEqual([
    'refused',
    expect.stringMatching(/retry in \d+ s/),
    false,
  ]);
  expect(await codeOf(other.call('touch'))).toBeUndefined();
  jest.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000);
  expect([await codeOf(first.call('touch', { file: 'third' })), made('third')]).toEqual([undefined, true]);
  await Promise.all([first, second, other].map((run) => run.close()));
});

test.each([
  ['a list', [], 'JSON object'],
  ['a BigInt', { file: 1n }, 'must be a string'],
  ['deep nesting', { file: JSON.parse('['.repeat(5000) + ']'.repeat(5000)) }, 'deeper'],
  ['more than 1 MiB', { file: 'x'.repeat(2 ** 20) }, '1 MiB'],
])('arguments with %s are refused', async (_, args, words) => {
  const run = project.startRun();
  expect([(await run.call('touch', args)).envelope.error.message, made()]).toEqual([
    expect.stringContaining(words),
    false,
  ]);
  await run.close();
});
