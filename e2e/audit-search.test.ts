import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from './kit/mcp.ts';
import { isRunning, until } from './kit/processes.ts';
import { manifest, Scratch } from './kit/scratch.ts';

const ARGUMENTS =
  '[args.customer]\ntype = "integer"\n[args.note]\ntype = "literal_text"\n[args.card]\ntype = "string"\nsensitive = true\n';
const CARD = '4111-1111 1111 1234';

let project;
const search = async (...args) => (await project.symbi('audit', 'search', '--json', ...args)).json;
const found = async (...args) =>
  (await search(...args)).calls.map(({ tool, arguments: given }) => `${tool} ${given.customer ?? ''}`.trim());
const packs = () => readdirSync(join(project.stateDir, 'index')).map((name) => join(project.stateDir, 'index', name));

beforeAll(async () => {
  project = new Scratch({
    ...manifest('refund', ['true', '{customer}', '{note}', '{card}'], { rest: ARGUMENTS }),
    ...manifest('fail', ['false']),
    ...manifest('wait', ['sleep', '600']),
    'policies/all.cedar': `permit (principal, action, resource);
      forbid (principal, action, resource) when { context.invocation.arguments has customer && context.invocation.arguments.customer == 13 };`,
  });
  const support = await connect(project, 'initialize', '--agent', 'support');
  await support.call('refund', { customer: 42, note: 'Für\tZoë \u001b[31m"again"' });
  await support.call('refund', { customer: 13, card: CARD });
  await support.call('refund', { customer: 'forty-two' });
  await support.call('fail');
  await support.close();
  await until(() => !isRunning(support.pid));
  await project.run('refund', { customer: 42 });
});

test('finds calls by words, agent, tool, outcome and time, the latest first', async () => {
  const today = new Date().toISOString().slice(0, 10);
  const answers = await Promise.all(
    [
      [],
      ['customer=42'],
      ['customer 42', '--agent', 'support'],
      ['ZOE\u0308 "again"'],
      ['--outcome', 'refused'],
      ['--outcome', 'denied'],
      ['--outcome', 'error', '--tool', 'fail', '--since', '1h', '--until', today],
      ['--until', '1h'],
      ['--limit', '1'],
    ].map((args) => found(...args)),
  );
  expect(answers).toEqual([
    ['refund 42', 'fail', 'refund forty-two', 'refund 13', 'refund 42'],
    ['refund 42', 'refund 42'],
    ['refund 42'],
    ['refund 42'],
    ['refund forty-two', 'refund 13'],
    ['refund forty-two', 'refund 13'],
    ['fail'],
    [],
    ['refund 42'],
  ]);
  const { stdout } = await project.symbi('audit', 'search', '--agent', 'support');
  expect(stdout).toMatch(/support +refund +refused \(policy_forbidden\) +customer=13 card=hmac-sha256:[\da-f]{8}…/);
  expect(stdout).not.toContain('\u001b');
  expect((await project.symbi('audit', 'search', '--since', '2026-02-30')).stderr).toContain('is not a time');
});

test('finds a sensitive value by the whole of it, and stores it nowhere', async () => {
  expect([await found(CARD), await found('4111-1111')]).toEqual([['refund 13'], []]);
  expect([await found(`card=${CARD}`), await found(`refund card=${CARD}`), await found(`fail ${CARD}`)]).toEqual([
    ['refund 13'],
    ['refund 13'],
    [],
  ]);
  expect(project.everythingStored()).not.toContain(CARD);
});

test('the index can be edited, cut or deleted, and the answer stays', async () => {
  const expected = await search('customer');
  for (const damage of [
    (path) => writeFileSync(path, readFileSync(path, 'latin1').replaceAll('customer', 'consumer'), 'latin1'),
    (path) => writeFileSync(path, readFileSync(path).subarray(0, 100)),
    rmSync,
  ]) {
    packs().forEach((path) => damage(path));
    expect(await search('customer')).toEqual(expected);
  }
});

test('a record that is changed after it was indexed is not shown', async () => {
  const journal = project.journals().find((path) => path.includes('support.'));
  const original = readFileSync(journal, 'utf8');
  writeFileSync(journal, original.replace('forty-two', 'forty-six'));
  const { code, json } = await project.symbi('audit', 'search', '--agent', 'support', '--json');
  expect([code, json.calls.map(({ arguments: given }) => given.customer), json.unverified]).toMatchObject([
    1,
    [13, 42],
    [{ code: 'journal_invalid' }],
  ]);
  writeFileSync(journal, original);
  expect(await found('forty-two')).toEqual(['refund forty-two']);
});

test('follows a live run, and tells a call that runs from one whose process was killed', async () => {
  const live = await connect(project, 'initialize', '--agent', 'live');
  live.call('wait').catch(() => undefined);
  await until(async () => (await found('--outcome', 'running')).length > 0);
  await live.call('refund', { customer: 7 });
  expect([await found('--agent', 'live'), await found('--outcome', 'unconfirmed')]).toEqual([['refund 7', 'wait'], []]);
  await live.call('refund', { customer: 8 });
  process.kill(live.pid, 'SIGKILL');
  await until(() => !isRunning(live.pid));
  expect((await search('--agent', 'live')).calls.map(({ outcome }) => outcome)).toEqual([
    'recorded',
    'recorded',
    'unconfirmed',
  ]);
  expect((await project.symbi('audit', 'list', '--json')).json.runs[0]).toMatchObject({
    status: 'unresolved',
    calls: 3,
    unknown: 1,
  });
});

test("a prune takes its runs' arguments out of the index", async () => {
  expect(project.everythingStored()).toContain('customer=42');
  await project.symbi('audit', 'prune', '--older-than', '0s');
  expect(project.everythingStored()).not.toContain('customer=42');
  expect(await found()).toEqual(['refund 8', 'refund 7', 'wait']);
});
