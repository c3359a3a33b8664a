import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { httpManifest } from './kit/http-tools.ts';
import { connect } from './kit/mcp.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { until } from './kit/processes.ts';
import { reconcile } from './kit/recovery.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';
import { Upstream } from './kit/upstream.ts';

describeNeeding(POSTGRES_PROGRAMS, 'machines that share a database', () => {
  let postgres, database, api;
  /** Each has its own copy of the project, and its own state directory and key. */
  let server, laptop;

  const settings = (keys = []) => ({
    'symbiont.toml': `[runtime]\nstore = "postgres"\ntrusted_keys = ${JSON.stringify(keys)}`,
  });
  function machine() {
    const project = new Scratch({
      ...PERMIT_ALL,
      ...settings(),
      ...httpManifest('pay', `method = "POST"\nurl = "${api.origin}/pay"`),
      ...manifest('look', ['echo', 'seen'], { tool: 'read_only = true', rest: '[tool.evidence]\ncapture = true' }),
    });
    project.env.DATABASE_URL = database.url;
    return project;
  }

  /** Makes a call in a run of the service, which then stops. Gives the run's id and the folder of the call's output. */
  async function serve(name) {
    const service = await startService(server);
    const client = await connectOverHttp(service.url, await createToken(server, 'agent', 'default'));
    const { scan_id } = (await client.callTool({ name })).structuredContent;
    await service.stop();
    const runId = await database.sql('SELECT run_id FROM symbi.journals ORDER BY started_at DESC LIMIT 1');
    return [runId, join(server.stateDir, 'evidence', `${scan_id}-${name}`)];
  }
  const prune = async (project, ...flags) =>
    (await project.symbi('audit', 'prune', '--older-than', '0s', '--json', ...flags)).json;
  const statuses = async (project) =>
    (await project.symbi('audit', 'list', '--json')).json.runs.map(({ status }) => status);
  const stateOf = async (project, id) => (await project.symbi('invocation', 'inspect', '--id', id)).json.state;
  const fail = (_, response) => response.writeHead(500).end();
  const succeed = (_, response) => response.end('{}');

  beforeAll(async () => (postgres = await startPostgres()));
  beforeEach(async () => {
    [database, api] = await Promise.all([postgres.createDatabase(), Upstream.start(fail)]);
    [server, laptop] = [machine(), machine()];
  });
  afterEach(() => api.close());

  test("a local run on another machine does not repeat the service's unconfirmed call", async () => {
    const [runId] = await serve('pay');
    api.respond = succeed;
    const client = await connect(laptop);
    for (const { error } of [(await laptop.run('pay')).json, (await client.call('pay')).structuredContent])
      expect(error).toMatchObject({ code: 'unconfirmed_repeat', hint: expect.stringContaining(runId) });
    expect(api.received).toHaveLength(1);

    expect((await reconcile(server, runId)).code).toBe(0);
    expect([(await laptop.run('pay')).code, api.received.length]).toEqual([0, 2]);
    expect(await database.sql('SELECT count(*) FROM symbi.unconfirmed')).toBe('0');
  });

  test("a local run's unconfirmed call is known on other machines until it is reconciled", async () => {
    await laptop.run('pay');
    api.respond = succeed;
    const [{ run_id }] = (await laptop.symbi('audit', 'list', '--json')).json.runs;
    const service = await startService(server);
    const client = await connectOverHttp(service.url, await createToken(server, 'agent', 'default'));
    const repeat = client.callTool({ name: 'pay' });
    const held = await until(async () => (await server.symbi('approvals', 'list', '--json')).json.approvals[0]);
    await server.symbi('approvals', 'deny', held.id);
    expect([held.reason, (await repeat).isError, api.received.length]).toEqual(['repeat', true, 1]);

    delete laptop.env.DATABASE_URL;
    expect(await reconcile(laptop, run_id)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('run this again'),
    });
    expect((await server.run('pay')).json.error.code).toBe('unconfirmed_repeat');
    laptop.env.DATABASE_URL = database.url;
    await reconcile(laptop, run_id);
    expect([(await client.callTool({ name: 'pay' })).isError, api.received.length]).toEqual([false, 2]);
    await service.stop();
  });

  test('while the database is down a local run calls only read_only tools', async () => {
    api.respond = succeed;
    await postgres.stop();
    const client = await connect(laptop);
    const [paid, looked] = [await client.call('pay'), await client.call('look')];
    await postgres.restart();
    expect(paid.structuredContent.error).toMatchObject({
      code: 'store_unavailable',
      message: expect.stringContaining('unconfirmed calls'),
      hint: expect.stringContaining('PostgreSQL is running'),
    });
    expect([looked.isError, api.received]).toEqual([false, []]);
    expect([(await client.call('pay')).isError, api.received.length]).toEqual([false, 1]);
  });

  test('a run in the database is pruned with its output, once it is settled or reconciled', async () => {
    const [settled, output] = await serve('look');
    const [unresolved] = await serve('pay');
    const young = await server.symbi('audit', 'prune', '--older-than', '1h', '--json');
    expect(young.json).toMatchObject({ removed: [], kept: [] });
    const expected = { removed: [{ run_id: settled }], kept: [{ run_id: unresolved, reason: 'unresolved' }] };
    expect(await prune(server, '--dry-run')).toMatchObject(expected);
    expect([existsSync(output), await statuses(server)]).toEqual([true, ['unresolved', 'settled']]);
    expect(await prune(server)).toMatchObject(expected);
    expect([existsSync(output), await statuses(server)]).toEqual([false, ['unresolved']]);

    await reconcile(server, unresolved);
    expect(await prune(server)).toMatchObject({ removed: [{ run_id: unresolved }], kept: [] });
    expect(await database.sql('SELECT count(*) FROM symbi.journal_chunks')).toBe('0');
    expect([await stateOf(server, settled), await stateOf(server, unresolved)]).toEqual(['pruned', 'reconciled']);
  });

  test('the output of a run that was pruned elsewhere goes at the next prune on its replica', async () => {
    const [runId, output] = await serve('look');
    const keyOf = async (project) => (await project.symbi('audit', 'key')).stdout.trim();
    expect(await prune(laptop)).toMatchObject({ removed: [], kept: [{ reason: 'invalid' }] });
    laptop.write(settings([await keyOf(server)]));
    expect((await prune(laptop)).removed).toMatchObject([{ run_id: runId }]);
    expect([(await prune(server)).removed, existsSync(output)]).toEqual([[], true]);

    server.write(settings([await keyOf(laptop)]));
    expect([(await prune(server)).removed.length, existsSync(output)]).toEqual([1, false]);
    expect(await database.sql('SELECT kind FROM symbi.run_records')).toBe('pruned');
  });

  test('a prune that the database refuses names the right, and says what it had removed', async () => {
    await serve('look');
    await server.run('look');
    await database.sql(`CREATE ROLE reader LOGIN PASSWORD 'reads-Only'; GRANT USAGE ON SCHEMA symbi TO reader;
      GRANT SELECT ON ALL TABLES IN SCHEMA symbi TO reader;
      GRANT DELETE ON symbi.unconfirmed TO reader`);
    server.env.DATABASE_URL = database.url.replace(/\/\/.*@/, '//reader:reads-Only@');
    expect((await prune(server)).error).toMatchObject({
      message: expect.stringContaining('may not remove journals'),
      hint: expect.stringContaining('1 run was removed'),
    });
    expect(await statuses(server)).toEqual(['settled']);
    expect((await server.symbi('token', 'create', '--agent', 'default')).stderr).toContain('role lacks a right');
  });

  test('a prune that is killed in the database leaves the run whole', async () => {
    const [runId, output] = await serve('look');
    // The prune has stored its mark and begun to delete when it meets this lock.
    const locker = spawn('psql', ['--no-psqlrc', '--quiet', database.url]);
    locker.stdin.write('BEGIN; SELECT FROM symbi.journal_chunks FOR SHARE;\n');
    await once(locker.stdout, 'data');
    const pruner = server.start('audit', 'prune', '--older-than', '0s');
    const waiting = `SELECT query FROM pg_stat_activity WHERE wait_event_type = 'Lock'`;
    expect(await until(() => database.sql(waiting))).toContain('DELETE FROM symbi.journals');
    pruner.kill('SIGKILL');
    await once(pruner, 'exit');
    locker.stdin.end();
    await once(locker, 'exit');

    expect([await statuses(server), await stateOf(server, runId)]).toEqual([['settled'], 'finished']);
    expect(existsSync(output)).toBe(true);
    expect((await prune(server)).removed).toMatchObject([{ run_id: runId }]);
    expect([await statuses(server), existsSync(output)]).toEqual([[], false]);
  });
});
