import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { browse } from './kit/browser.ts';
import { askApi } from './kit/console.ts';
import { httpManifest } from './kit/http-tools.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { reconcile } from './kit/recovery.ts';
import { REPOSITORY, Scratch } from './kit/scratch.ts';
import { bareClient, server } from './kit/servers.ts';
import { connectOverHttp, startService } from './kit/service.ts';
import { Upstream } from './kit/upstream.ts';

const stored = (file) => readFileSync(join(REPOSITORY, 'e2e/formats/0.2', file), 'utf8');
const sample = JSON.parse(stored('project.json'));
const invocation = (number) => `00000000-0000-4000-8000-00000000000${number}`;
const outcome = ({ status, error }) => error?.code ?? status;
const DAY_MS = 86_400_000;

let project, api;
const json = async (...args) => (await project.symbi(...args, '--json')).json;
const run = async (...call) => outcome((await project.run(...call)).json);
const edit = (file, from, to) => project.write({ [file]: project.read(file).replaceAll(from, to) });
const addSettings = (text) => project.write({ 'symbiont.toml': project.read('symbiont.toml') + text });
const setClock = (laterMs) =>
  (project.env.CLOCK_STARTS_AT = new Date(Date.parse(sample.made_at) + laterMs).toISOString());

/** Writes the sample's files with this prefix, at this place in a new project. */
function unpack(prefix = '', place = '') {
  project = new Scratch();
  for (const [path, content] of Object.entries(sample.files).filter(([each]) => each.startsWith(prefix)))
    project.write({
      [place + path.slice(prefix.length)]: content.base64 ? Buffer.from(content.base64, 'base64') : content,
    });
  execFileSync('chmod', ['-R', 'go=', project.root]);
  project.env.NODE_OPTIONS = `--require ${JSON.stringify(join(REPOSITORY, 'e2e/kit/set-clock.cjs'))}`;
  setClock(0);
}

beforeEach(async () => {
  unpack();
  api = await Upstream.start((_, response) => response.setHeader('content-type', 'text/html').end('<p>Hello'));
  project.env.CASE_KEY = 'made-for-the-test';
  for (const file of ['symbiont.toml', 'postgres.toml', 'tools/record.clad.toml', 'tools/web.clad.toml']) {
    edit(file, sample.origin, api.origin);
    // With nobody to ask, a call that needs a person is refused at once.
    edit(file, 'relays = ["queue"]', 'relays = []');
  }
});
afterEach(() => api.close());

/** The same service ran once on each store. `open` readies the project for that store. */
function testService({ token, operator_tokens: operators }, checkpoints, open = () => undefined) {
  test("a token's charges, history, standing approval and unconfirmed call hold, and so do the pauses", async () => {
    await open();
    const service = await startService(project);
    const client = await connectOverHttp(service.url, token);
    const call = async (name, args = {}) =>
      outcome((await client.callTool({ name, arguments: args })).structuredContent);
    expect({
      rate: await call('paced'),
      allowance: await call('record'),
      labels: await call('send'),
      facts: [await call('mail', { to: 'ada' }), await call('mail', { to: 'eve' })],
      total: [await call('refund', { amount: 31 }), await call('refund', { amount: 30 })],
      standing: await call('pay', { to: 'ada', note: 'third' }),
      withdrawn: await call('pay', { to: 'bob', note: 'third' }),
      unconfirmed: await call('notify'),
      pause: await call('closed'),
    }).toEqual({
      rate: 'rate_limited',
      allowance: 'allowance_spent',
      labels: 'approval_unavailable',
      facts: ['success', 'policy_forbidden'],
      total: ['policy_forbidden', 'success'],
      standing: 'success',
      withdrawn: 'approval_unavailable',
      unconfirmed: 'unconfirmed_repeat',
      pause: 'paused',
    });
    await service.stop();
  });

  test("operators' tokens keep their roles and groups, and expire", async () => {
    await open();
    const service = await startService(project);
    const whoIs = async (name) => (await askApi(service, operators[name], 'sign-in')).body;
    expect(await whoIs('viewer')).toMatchObject({ operator: 'vic', role: 'viewer' });
    expect(await whoIs('approver')).toMatchObject({ operator: 'fay', role: 'approver', groups: ['fay', 'finance'] });
    expect((await askApi(service, operators.viewer, 'pause', {})).status).toBe(403);
    await service.stop();

    expect((await json('token', 'list')).tokens).toContainEqual(
      expect.objectContaining({ name: 'ana@example.com', operator_role: 'approver', signed_in: true, expired: false }),
    );
    setClock(31 * DAY_MS);
    const later = await startService(project);
    const statusOf = async (name) => (await askApi(later, operators[name], 'sign-in')).status;
    expect([await statusOf('viewer'), await statusOf('approver')]).toEqual([200, 401]);
    await later.stop();
  });

  test('the person behind a JWT is known by name', async () => {
    await open();
    expect((await json('history', 'show', '--person', 'ada@example.com')).histories).toMatchObject([
      { agent: 'assistant', person: { subject: 'ada' }, labels: ['untrusted'] },
    ]);
  });

  test('its runs verify against the checkpoint, with a prune mark and a receipt', async () => {
    await open();
    const { code, json: report } = await project.symbi('audit', 'verify', '--checkpoint', checkpoints, '--json');
    expect([code, new Set(report.runs.map(({ verdict }) => verdict))]).toEqual([0, new Set(['intact', 'pruned'])]);
    const { runs } = await json('audit', 'list');
    expect(runs).toContainEqual(expect.objectContaining({ agent_id: 'settler', status: 'reconciled' }));
    expect(runs).toContainEqual(expect.objectContaining({ agent_id: 'support', status: 'unresolved' }));
  });
}

describe('what the service of release 0.2 stored in files', () => testService(sample, 'checkpoints.txt'));

describeNeeding(POSTGRES_PROGRAMS, 'what the service of release 0.2 stored in PostgreSQL', () => {
  let postgres;
  beforeAll(async () => (postgres = await startPostgres()));

  testService(sample.postgres, 'postgres-checkpoints.txt', async () => {
    const database = await postgres.createDatabase();
    // It is too long for one argument.
    execFileSync('psql', ['--no-psqlrc', '--set=ON_ERROR_STOP=1', database.url], { input: stored('database.sql') });
    // The database goes by its own clock, which cannot be set.
    await database.sql(`
      UPDATE symbi.charges SET taken_at = now(), expires_at = now() + (expires_at - taken_at);
      UPDATE symbi.standing SET until = until + (now() - '${sample.made_at}')`);
    project.env.DATABASE_URL = database.url;
    project.write({ 'symbiont.toml': project.read('postgres.toml') });
  });

  test("a replica's copies of the pauses and of an unconfirmed call hold for a local run", async () => {
    project.write({ 'symbiont.toml': project.read('postgres.toml').replace('store = "postgres"', '') });
    expect([await run('closed'), await run('notify', {}, '--agent', 'support')]).toEqual([
      'paused',
      'unconfirmed_repeat',
    ]);
  });
});

describe('what release 0.2 stored', () => {
  test("an agent's labels, facts and totals hold, unless they were cleared", async () => {
    expect(await run('send')).toBe('approval_unavailable');
    expect([await run('mail', { to: 'ada' }), await run('refund', { amount: 31 })]).toEqual([
      'success',
      'policy_forbidden',
    ]);
    expect(await run('customers', {}, '--agent', 'cleared')).toBe('success');
    expect(await run('send', {}, '--agent', 'cleared')).toBe('success');
  });

  test("an agent's pause refuses its calls until it is ended", async () => {
    expect(await run('page', {}, '--agent', 'idle')).toBe('paused');
    await project.symbi('resume', '--agent', 'idle');
    expect(await run('page', {}, '--agent', 'idle')).toBe('success');
  });

  test('an unconfirmed call is not repeated until it is reconciled', async () => {
    expect(await run('notify')).toBe('unconfirmed_repeat');
    expect((await reconcile(project, invocation(3), '--owner-gone')).code).toBe(0);
    expect(await run('notify')).toBe('timeout');
  });

  // A request includes the project's path, so here no repeat can match and get the saved output.
  test('a finished invocation and a pruned one keep their ids', async () => {
    const stateOf = async (number) => (await json('invocation', 'inspect', '--id', invocation(number))).state;
    expect([await stateOf(1), await stateOf(2)]).toEqual(['pruned', 'finished']);
    expect(await run('greet', { name: 'Eve' }, '--invocation-id', invocation(1), '--json')).toBe('invocation_mismatch');
  });

  test('the register misses a journal, and the checkpoint misses the register', async () => {
    const { runs } = await json('audit', 'list');
    const { run_id, journals } = runs.find(({ agent_id }) => agent_id === 'helper');
    rmSync(journals[0]);
    expect((await json('audit', 'verify')).runs).toContainEqual(
      expect.objectContaining({ run_id, verdict: 'deleted' }),
    );

    const everyJournal = runs.flatMap((each) => each.journals);
    for (const path of [
      ...everyJournal,
      ...['register', 'invocations', 'sessions'].map((each) => project.path(`state/${each}`)),
    ])
      rmSync(path, { recursive: true, force: true });
    const verify = async (...flags) => (await project.symbi('audit', 'verify', ...flags)).code;
    expect([await verify(), await verify('--checkpoint', 'checkpoints.txt')]).toEqual([0, 1]);
  });

  test('a cursor goes on from the middle of a run', async () => {
    const { code, stdout } = await project.symbi('audit', 'tail', '--cursor', 'cursor');
    const events = stdout.match(/.+/g).map((line) => JSON.parse(line));
    expect([code, events.map(({ tool }) => tool).sort()]).toEqual([0, ['greet', 'paced', 'record']]);
  });

  test("its journals give their calls and operators' acts, and replay with their histories", async () => {
    const events = (await project.symbi('audit', 'tail')).stdout.match(/.+/g).map((line) => JSON.parse(line));
    expect(events.filter(({ kind }) => kind === 'act').map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Paused', 'Resumed', 'HistoryCleared', 'TokenRevoked', 'StandingWithdrawn']),
    );
    expect((await json('audit', 'search', '--outcome', 'refused')).calls).toMatchObject([{ tool: 'refund' }]);
    const { run_id } = events.find(({ tool }) => tool === 'fetch');
    expect((await project.symbi('audit', 'show', run_id)).stdout).toMatch(/reached/);

    edit('policies/history.cedar', 'amount > 100', 'amount > 140');
    const { changed } = await json('policy', 'replay');
    expect(changed.filter(({ tool }) => tool === 'refund')).toMatchObject([{ now: { verdict: 'allow' } }]);
  });

  test('its transcript reads, and its loss of results is noticed', async () => {
    const fileOf = (session) => `state/sessions/${session}/transcript.jsonl`;
    const id = readdirSync(project.path('state/sessions')).find((each) => project.read(fileOf(each)).includes('42\\'));
    expect((await project.symbi('tools', 'session', id)).stdout).toMatch(/SELECT 42;[^]*\b42\b/);
    project.write({ [fileOf(id)]: project.read(fileOf(id)).match(/.+\n/)[0] });
    expect((await project.symbi('audit', 'verify')).code).toBe(1);
  });

  test('its pins keep a prompt, a template, a title and instructions as they were', async () => {
    addSettings(server('library', [join(REPOSITORY, 'e2e/kit/library-server.mjs')]));
    project.write({ 'state.json': JSON.stringify({ description: 'second', instructions: 'second', title: 'second' }) });
    const client = await bareClient(project);
    expect([
      client.getInstructions(),
      (await client.listPrompts()).prompts[0].description,
      (await client.listResourceTemplates()).resourceTemplates[0].description,
      (await client.listTools()).tools.find(({ name }) => name === 'announce').title,
    ]).toEqual(Array(4).fill('first'));
    await expect(client.getPrompt({ name: 'greet' })).rejects.toMatchObject({ data: { code: 'upstream_changed' } });
  });

  test("a credential's login gives its access token", async () => {
    addSettings(project.read('credential.toml'));
    const headers = 'headers = { Authorization = "Bearer {_secret:calendar}" }';
    project.write({
      'symbiont.toml': project.read('symbiont.toml').replace(/\[outbound][^]*(?=\[runtime])/, ''),
      ...httpManifest('record', `url = "${api.origin}/events"\n${headers}`),
    });
    expect(await run('record')).toBe('success');
    expect(api.received).toMatchObject([{ headers: { authorization: `Bearer ${sample.access_token}` } }]);
  });

  // The login is bound to the server's URL, whose port may be anybody's by now. Doctor opens it and asks no server.
  test("a remote server's login opens", async () => {
    addSettings(project.read('remote.toml'));
    expect((await json('doctor')).checks).toContainEqual(
      expect.objectContaining({ topic: 'servers', status: 'ok', message: expect.stringContaining('with a login') }),
    );
  });

  describeNeeding(['chromium'], 'in a browser', () => {
    test('a kept cookie is sent', async () => {
      const client = await browse(project);
      await client.must('navigate', { url: `${api.origin}/account` });
      await client.close();
      expect(api.received.find(({ url }) => url === '/account').headers.cookie).toBe('visitor=ada');
    });
  });

  test("an adopted server gets its stored secret, and the client's file is put back", async () => {
    unpack('adopt/', '../');
    edit('../gate/symbiont.toml', sample.adopted_in, project.root);
    project.write({ '../gate/policies/adopted-small.cedar': 'permit (principal, action, resource);' });
    const script = 'echo "${#API_TOKEN}"';
    expect((await project.run('sh', { script }, '--project', '../gate')).json.results.raw_output).toBe('32\n');

    // The record is named after the path of the client's file, which has moved.
    const recordFor = (root) => {
      const hash = createHash('sha256').update(join(root, 'project/.mcp.json')).digest('hex');
      return join(project.root, `state/symbi/adopted/backup-${hash.slice(-16)}.json`);
    };
    renameSync(recordFor(sample.adopted_in), recordFor(project.root));
    expect(await json('adopt', '.mcp.json', '--undo')).toMatchObject({ exact: true, conflicts: [] });
    expect(JSON.parse(project.read('.mcp.json')).mcpServers.small).toMatchObject({ args: ['server.cjs'] });
  });
});

test("release 0.2's journals of a container, a browser and a run that filled one journal open whole", async () => {
  project = new Scratch({ 'symbiont.toml': '[state]\ndir = "../state"' });
  mkdirSync(project.env.XDG_STATE_HOME, { mode: 0o700 });
  const archive = join(REPOSITORY, 'e2e/formats/0.2/journals.tar.gz');
  execFileSync('tar', ['--no-same-owner', '-C', project.env.XDG_STATE_HOME, '-xzf', archive]);
  const { runs } = await json('audit', 'list');
  const runOf = (tool) => runs.find(({ tools }) => tools.includes(tool));
  const shown = async (tool) => (await project.symbi('audit', 'show', runOf(tool).run_id)).stdout;
  const verdicts = async () => (await json('audit', 'verify')).runs.map(({ verdict }) => verdict).sort();

  expect(await shown('boxed')).toContain('localhost/tools:1');
  const browsing = await shown('web.screenshot');
  for (const text of ['/beacon/999', 'count=10', '1798764605-e02f086485e9.png']) expect(browsing).toContain(text);

  const { run_id, journals } = runOf('bulk');
  expect([journals.length, await verdicts()]).toEqual([2, ['intact', 'intact', 'intact']]);
  expect((await json('audit', 'search', 'last')).calls).toMatchObject([{ run_id, tool: 'bulk' }]);
  rmSync(journals[1]);
  expect(await verdicts()).toEqual(['deleted', 'intact', 'intact']);
}, 120_000);
