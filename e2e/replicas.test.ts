import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createToken, openRuntimeStore } from '@toolclad/store';
import { capability, httpManifest, profile } from './kit/http-tools.ts';
import { connect } from './kit/mcp.ts';
import { POSTGRES_PROGRAMS, serverProgram, startPostgres } from './kit/postgres.ts';
import { until } from './kit/processes.ts';
import { reconcile } from './kit/recovery.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, startService } from './kit/service.ts';
import { shellSession } from './kit/sessions.ts';
import { startStallingProxy } from './kit/stalling-proxy.ts';
import { Upstream } from './kit/upstream.ts';

const call = async (client, name, args = {}) => (await client.callTool({ name, arguments: args })).structuredContent;
const outcome = ({ status, error }) => error?.code ?? status;
const count = (items) => items.reduce((counts, item) => ({ ...counts, [item]: (counts[item] ?? 0) + 1 }), {});
const readiness = async ({ url }) => (await fetch(new URL('/readyz', url))).status;

describeNeeding(POSTGRES_PROGRAMS, 'two replicas', () => {
  let postgres, proxy, api, store, settings;
  /** Each has its own copy of the project, and its own state directory and key. */
  let a, b;

  async function replica() {
    const project = new Scratch({
      ...PERMIT_ALL,
      'symbiont.toml': settings(''),
      ...httpManifest('read', `capability = "read"\nurl = "${api.origin}/records/1"`),
      ...httpManifest('write', `capability = "write"\nmethod = "POST"\nurl = "${api.origin}/records/{pin}"`, {
        rest: '[args.pin]\ntype = "literal_text"\nrequired = true\nsensitive = true',
      }),
      ...manifest('paced', ['true'], { tool: 'calls_per_minute = 3' }),
      ...manifest('deploy', ['touch', 'deployed'], { tool: 'human_approval = true' }),
      ...shellSession('sh'),
    });
    const url = postgres.url.replace(`:${postgres.port}/`, `:${proxy.port}/`);
    Object.assign(project.env, { DATABASE_URL: url, CASE_KEY: 'case-Secret-51b0de' });
    return { project, service: await startService(project) };
  }

  /** A new token, with a client on each replica. */
  async function clients(agent) {
    const { token } = await createToken(store.tokens, 'agent', agent);
    return Promise.all([a, b].map(({ service }) => connectOverHttp(service.url, token)));
  }

  beforeAll(async () => {
    [postgres, api] = await Promise.all([startPostgres(), Upstream.start()]);
    proxy = await startStallingProxy(postgres.port);
    const outbound =
      profile() +
      capability('read', api.origin, { more: 'max_requests = 10' }) +
      capability('write', api.origin, { method: 'POST', more: 'max_requests = 1000' });
    settings = (more) => `[runtime]\nstore = "postgres"\n${more}\n${outbound}`;
    [a, b] = await Promise.all([replica(), replica()]);
    store = await openRuntimeStore({ url: postgres.url, stateDir: join(new Scratch().root, 'state') });
  });
  beforeEach(() => {
    api.received.length = 0;
    api.respond = (_, response) => response.end('{}');
  });
  afterEach(() => {
    const said = [a, b].flatMap(({ project, service }) => [...project.printed, service.log]);
    expect(said.join()).not.toContain(new URL(postgres.url).password);
  });
  afterAll(async () => {
    await store.close();
    proxy.close();
    api.close();
  });

  test('an allowance of 10 admits exactly 10 of 100 concurrent calls', async () => {
    const both = await clients('reader');
    const spread = (calls, name) => Promise.all(Array.from({ length: calls }, (_, i) => call(both[i % 2], name)));
    expect(count((await spread(100, 'read')).map(outcome))).toEqual({ success: 10, allowance_spent: 90 });
    expect(api.received).toHaveLength(10);
    expect(count((await spread(8, 'paced')).map(outcome))).toEqual({ success: 3, rate_limited: 5 });
  });

  test('a call held on one replica is approved on the other', async () => {
    const [onA] = await clients('deployer');
    const held = call(onA, 'deploy');
    const { id } = await until(async () => (await b.project.symbi('approvals', 'list', '--json')).json.approvals[0]);
    expect(a.project.has('deployed')).toBe(false);
    expect((await b.project.symbi('approvals', 'approve', id)).code).toBe(0);
    expect(outcome(await held)).toBe('success');
    expect([a.project.has('deployed'), b.project.has('deployed')]).toEqual([true, false]);
    await until(async () => (await postgres.sql('SELECT count(*) FROM symbi.approvals')) === '0');
  });

  test('an unconfirmed call with a secret is not repeated by a replica with another key', async () => {
    const [onA, onB] = await clients('writer');
    api.respond = (_, response) => response.writeHead(500).end();
    await call(onA, 'write', { pin: 'pin-4711' });
    const repeat = call(onB, 'write', { pin: 'pin-4711' });
    const { id, reason } = await until(async () => (await store.approvals.list())[0]);
    await store.approvals.answer(id, { approved: false, by: 'ann' });
    expect([reason, outcome(await repeat), api.received.length]).toEqual(['repeat', 'approval_denied', 1]);
  });

  test("a local run without the URL does not repeat the unconfirmed call of its machine's replica", async () => {
    const [onA] = await clients('roamer');
    api.respond = (_, response) => response.writeHead(500).end();
    await call(onA, 'write', { pin: 'pin-4711' });
    const { DATABASE_URL } = a.project.env;
    delete a.project.env.DATABASE_URL;
    const { json } = await a.project.run('write', { pin: 'pin-4711' }, '--agent', 'roamer');
    a.project.env.DATABASE_URL = DATABASE_URL;
    expect([json.error.code, api.received.length]).toEqual(['unconfirmed_repeat', 1]);
  });

  test('a dump of the database has no sensitive value of a held call, and a person still sees it', async () => {
    const [onA] = await clients('writer');
    const held = call(onA, 'write', { pin: 'pin-4711' });
    const list = async ({ project }) => (await project.symbi('approvals', 'list')).stdout;
    expect(await until(() => list(a))).toContain('pin: "pin-4711"');
    expect(await list(b)).toMatch(/hidden: .*trusted_keys[^]*pin: "hmac-sha256:/);

    const dump = execFileSync(serverProgram('pg_dump'), [postgres.url], { encoding: 'utf8' });
    const [{ id }] = await store.approvals.list();
    expect(dump).toContain(id);
    for (const encoding of ['utf8', 'hex']) expect(dump).not.toContain(Buffer.from('pin-4711').toString(encoding));
    await store.approvals.answer(id, { approved: false, by: 'ann' });
    await held;
  });

  test('a revocation holds on both, and stops what is waiting', async () => {
    const both = await clients('leaver');
    const held = call(both[1], 'deploy');
    await until(async () => (await store.approvals.list()).length);
    await a.project.symbi('token', 'revoke', 'leaver');
    for (const client of both) await expect(call(client, 'read')).rejects.toThrow();
    expect([outcome(await held), api.received, b.project.has('deployed')]).toEqual(['cancelled', [], false]);
  });

  test('a session is refused on the wrong replica until it has ended', async () => {
    const [onA, onB] = await clients('typist');
    expect(outcome(await call(onA, 'sh__send', { command: 'true' }))).toBe('success');
    expect(outcome(await call(onB, 'sh__send', { command: 'true' }))).toBe('session_elsewhere');
    expect(b.project.has('sh.pids')).toBe(false);
    await call(onA, 'sh__send', { command: 'exit' });
    expect(outcome(await call(onB, 'sh__send', { command: 'true' }))).toBe('success');
  });

  test('while the database is down or silent no call has an effect, and both recover', async () => {
    const both = await clients('patient');
    const faults = [
      [() => postgres.stop(), () => postgres.restart()],
      [() => (proxy.stalled = true), () => (proxy.stalled = false)],
    ];
    for (const [fail, mend] of faults) {
      api.received.length = 0;
      await fail();
      await Promise.all([
        ...both.map((client) => expect(call(client, 'write', { pin: '1' })).rejects.toThrow('store_unavailable')),
        ...[a, b].map(({ service }) => expect(readiness(service)).resolves.toBe(503)),
        expect(a.project.symbi('token', 'list')).resolves.toMatchObject({
          code: 1,
          stderr: expect.stringContaining('cannot be used'),
        }),
      ]);
      expect(api.received).toEqual([]);
      await mend();
      for (const { service } of [a, b]) await until(async () => (await readiness(service)) === 200);
      for (const client of both) expect(outcome(await call(client, 'write', { pin: '1' }))).toBe('success');
    }
  });

  test('a call whose start cannot be stored has no effect', async () => {
    const [onA] = await clients('unrecorded');
    await postgres.sql('ALTER TABLE symbi.journal_chunks ADD CONSTRAINT full_up CHECK (false) NOT VALID');
    expect([outcome(await call(onA, 'write', { pin: '1' })), api.received]).toEqual(['journal_unavailable', []]);
    await postgres.sql('ALTER TABLE symbi.journal_chunks DROP CONSTRAINT full_up');
    expect(outcome(await call(onA, 'write', { pin: '1' }))).toBe('success');
  });

  test('a result that the database did not get is withheld, and its call is not repeated', async () => {
    const [onA] = await clients('unlucky');
    api.respond = (_, response) => postgres.stop().then(() => response.end('"the result"'));
    const withheld = await call(onA, 'write', { pin: '2' });
    expect(outcome(withheld)).toBe('journal_unavailable');
    expect(withheld.error.hint).toContain('may have taken effect');
    expect(JSON.stringify(withheld)).not.toMatch(new RegExp(`the result|postgres|${proxy.port}`));

    await postgres.restart();
    const repeat = call(onA, 'write', { pin: '2' });
    const { id, reason } = await until(async () => (await store.approvals.list())[0]);
    await store.approvals.answer(id, { approved: false, by: 'ann' });
    expect([reason, outcome(await repeat), api.received.length]).toEqual(['repeat', 'approval_denied', 1]);
  });

  test('killing one loses no acknowledged record, and its held call and its claim lapse', async () => {
    const [onA, onB] = await clients('victim');
    await call(onA, 'sh__send', { command: 'true' });
    call(onA, 'deploy').catch(() => undefined);
    const held = await until(async () => (await store.approvals.list())[0]);
    const acknowledged = [];
    const work = async () => {
      for (;;)
        if (acknowledged.push((await call(onA, 'write', { pin: '3' })).scan_id) === 60) a.service.stop('SIGKILL');
    };
    api.respond = ({ url }, response) => url.endsWith('stuck') || response.end('{}');
    call(onA, 'write', { pin: 'stuck' }).catch(() => undefined);
    await until(() => api.received.length);
    await Promise.allSettled(Array.from({ length: 8 }, work));
    // It comes back at once, while the dead replica's call still looks as if it were running.
    const repeat = call(onB, 'write', { pin: 'stuck' });
    for (const table of ['approvals', 'session_claims']) {
      // Over no rows this is NULL, so a lease must be there.
      const endInTime = `SELECT bool_and(lease_until <= clock_timestamp() + interval '10 seconds') FROM symbi.${table}`;
      expect([table, await postgres.sql(endInTime)]).toEqual([table, 't']);
    }

    const runId = held.run_id;
    const key = (await a.project.symbi('audit', 'key')).stdout.trim();
    const untrusted = await b.project.symbi('audit', 'show', runId);
    expect([untrusted.code, untrusted.stderr]).toEqual([1, expect.stringContaining('trusted_keys')]);
    b.project.write({ 'symbiont.toml': settings(`trusted_keys = ["${key}"]`) });
    const { runs } = (await b.project.symbi('audit', 'list', '--json')).json;
    expect(runs).toContainEqual(expect.objectContaining({ run_id: runId, agent_id: 'victim', status: 'unresolved' }));

    const [journal] = (await b.project.symbi('audit', 'export', runId, '--out', 'out', '--json')).json.journals;
    const { code, json } = await b.project.symbi(
      'audit',
      'inspect',
      journal.path,
      '--run-id',
      runId,
      '--public-key',
      key,
    );
    expect([code, json.journal_complete, json.unverified_tail_bytes, journal.public_key]).toEqual([2, false, 0, key]);
    const recorded = json.effects.filter(({ kind, status }) => kind === 'tool' && status === 'result_recorded');
    expect(recorded.map(({ call_id }) => call_id)).toEqual(expect.arrayContaining(acknowledged));
    expect(json.effects.filter(({ kind }) => kind === 'network').length).toBeGreaterThanOrEqual(api.received.length);
    expect((await b.project.symbi('audit', 'export', runId, '--out', 'out')).stderr).toContain('already exists');

    const { id } = await until(async () => (await store.approvals.list()).find(({ reason }) => reason === 'repeat'));
    await store.approvals.answer(id, { approved: false, by: 'ann' });
    const stuck = () => api.urls.filter((url) => url.endsWith('stuck'));
    expect([outcome(await repeat), stuck().length]).toEqual(['approval_denied', 1]);
    expect((await reconcile(b.project, runId)).code).toBe(0);
    a.project.write({
      'symbiont.toml': settings(`trusted_keys = ["${(await b.project.symbi('audit', 'key')).stdout.trim()}"]`),
    });
    expect((await a.project.symbi('audit', 'show', runId, '--json')).json.status).toBe('reconciled');
    api.respond = (_, response) => response.end('{}');
    expect([outcome(await call(onB, 'write', { pin: 'stuck' })), stuck().length]).toEqual(['success', 2]);

    await until(async () => (await store.approvals.list()).length === 0);
    expect(await store.approvals.answer(held.id, { approved: true, by: 'ann' })).toBe(false);
    await until(
      async () => (await postgres.sql(`SELECT bool_or(lease_until < now()) FROM symbi.session_claims`)) === 't',
    );
    expect(outcome(await call(onB, 'sh__send', { command: 'true' }))).toBe('session_ended');
    expect(outcome(await call(onB, 'sh__send', { command: 'true' }))).toBe('success');
  });

  test('one that is stopped ends its journals, and gives up its claims', async () => {
    expect(await b.service.stop()).toBe(0);
    const key = (await b.project.symbi('audit', 'key')).stdout.trim();
    const runId = await postgres.sql(`SELECT run_id FROM symbi.journals WHERE agent = 'reader' AND key_id = '${key}'`);
    const { stdout } = await b.project.symbi('audit', 'export', runId);
    const { code, json } = await b.project.symbi('audit', 'inspect', stdout.trim());
    expect([code, json.terminal_reason, b.project.journals()]).toEqual([0, 'Shutdown', []]);
    expect(await postgres.sql('SELECT count(*) FROM symbi.session_claims')).toBe('0');
  });

  test("a local server's held call is listed and answered without the database", async () => {
    const project = new Scratch({
      ...PERMIT_ALL,
      ...manifest('deploy', ['touch', 'deployed'], { tool: 'human_approval = true' }),
      'symbiont.toml': '[runtime]\nstore = "postgres"\n[approval]\nrelays = ["queue"]',
    });
    const held = (await connect(project)).call('deploy');
    const { id } = await until(async () => (await project.symbi('approvals', 'list', '--json')).json.approvals[0]);
    project.env.DATABASE_URL = `${postgres.url}_missing`;
    expect(await project.symbi('approvals', 'list')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(id),
      stderr: expect.stringContaining("The service's calls are not listed"),
    });
    expect((await project.symbi('approvals', 'approve', id)).code).toBe(0);
    expect([(await held).isError, project.has('deployed')]).toEqual([false, true]);
    expect((await project.symbi('approvals', 'list')).code).toBe(1);
  });

  test('doctor needs no database, and a command that does names the variable', async () => {
    delete b.project.env.DATABASE_URL;
    expect((await b.project.symbi('doctor', '--json')).json.checks).toContainEqual(
      expect.objectContaining({ topic: 'store', status: 'warning' }),
    );
    expect((await b.project.symbi('audit', 'list')).stderr).toContain('DATABASE_URL is not set');
    b.project.write({ 'symbiont.toml': settings(`database_url_env = "${postgres.url}"`) });
    expect((await b.project.symbi('token', 'list')).stderr).toContain("this is not a variable's name");
  });
});
