import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { reconcile } from './kit/recovery.ts';
import { REPOSITORY, Scratch } from './kit/scratch.ts';
import { connectOverHttp, startService } from './kit/service.ts';

const FORMATS = join(REPOSITORY, 'e2e/formats');
const invocation = (number) => `00000000-0000-4000-8000-00000000000${number}`;

// Each later release has a file of its own, for the formats that it added or changed.
describe.each(['0.1'])('what release %s stored', (release) => {
  const { files, token } = JSON.parse(readFileSync(join(FORMATS, release, 'project.json'), 'utf8'));
  let project;
  const json = async (...args) => (await project.symbi(...args, '--json')).json;

  async function greetByToken() {
    const service = await startService(project);
    const client = await connectOverHttp(service.url, token);
    const { structuredContent } = await client.callTool({ name: 'greet', arguments: { name: 'Ada' } });
    await service.stop();
    return structuredContent.results.raw_output;
  }

  beforeEach(() => {
    project = new Scratch();
    for (const [path, content] of Object.entries(files))
      project.write({ [path]: content.base64 ? Buffer.from(content.base64, 'base64') : content });
    execFileSync('chmod', ['-R', 'go=', project.dir]);
  });

  test('its journals verify, and its transcript reads', async () => {
    const { runs } = await json('audit', 'list');
    expect(runs.map(({ status }) => status).sort()).toEqual(['reconciled', 'settled', 'settled', 'settled']);
    const [session] = readdirSync(project.path('state/sessions'));
    expect((await project.symbi('tools', 'session', session, 'transcript')).stdout).toMatch(/SELECT 42;[^]*\b42\b/);
    expect(await json('policy', 'replay')).toMatchObject({ changed: [] });
  });

  test('its runs verify as a whole, and are missed once a checkpoint has listed them', async () => {
    const verdicts = async () => (await json('audit', 'verify')).runs.map(({ verdict }) => verdict).sort();
    expect(await verdicts()).toEqual(Array(4).fill('intact'));
    await project.symbi('audit', 'checkpoint');
    const { runs } = await json('audit', 'list');
    rmSync(runs.find(({ invocation }) => invocation.scope === 'run' || invocation.state === 'finished').journals[0]);
    expect(await verdicts()).toEqual(['deleted', 'intact', 'intact', 'intact']);
  });

  test('its calls are found, and are streamed once', async () => {
    const { calls } = await json('audit', 'search');
    const tail = () => project.symbi('audit', 'tail', '--cursor', 'cursor');
    const { code, stdout } = await tail();
    const events = stdout.match(/.+/g).map((line) => JSON.parse(line));
    const words = (each) => each.map(({ call_id, outcome }) => `${call_id} ${outcome}`).sort();
    expect([code, words(events)]).toEqual([0, words(calls)]);
    expect(events).toContainEqual(expect.objectContaining({ tool: 'greet', outcome: 'recorded' }));
    copyFileSync(project.path('cursor.next'), project.path('cursor'));
    await project.symbi('audit', 'checkpoint');
    expect(await tail()).toMatchObject({ code: 0, stdout: '' });
  });

  test('its calls replay with their own time, and with no guess at a history', async () => {
    const replayed = async (condition) => {
      project.write({ 'policies/new.cedar': `forbid (principal, action, resource) when { ${condition} };` });
      return [...new Set((await json('policy', 'replay')).changed.map(({ now }) => now.verdict))];
    };
    const last = (await json('audit', 'list')).runs
      .map(({ started_at }) => Date.parse(started_at))
      .sort()
      .at(-1);
    const soonAfter = new Date(last + 60_000).toISOString();
    expect(await replayed(`(resource.sends || true) && context.now > datetime("${soonAfter}")`)).toEqual([]);
    expect(await replayed('context.history.count > 100')).toEqual(['unknown']);
  });

  test('its claims and its receipt hold', async () => {
    expect(await json('invocation', 'inspect', '--id', invocation(1))).toMatchObject({ state: 'finished' });
    const reconciled = await json('invocation', 'inspect', '--id', invocation(2));
    expect([reconciled.state, JSON.stringify(reconciled)]).toEqual([
      'reconciled',
      expect.stringContaining('It only slept.'),
    ]);
    const again = await project.run('greet', { name: 'Eve' }, '--invocation-id', invocation(1), '--json');
    expect(again.json.error.code).toBe('invocation_mismatch');
  });

  test('its signature verifies, and its pins refuse another key and a changed tool', async () => {
    copyFileSync(join(REPOSITORY, 'e2e/kit/scripted-server.mjs'), project.path('server.mjs'));
    // The upgrade step for a server that writes, which must leave its pins as they are.
    const granted = project
      .read('symbiont.toml')
      .replace('[mcp.servers.notes]', '$&\nfilesystem.write = ["server.log"]');
    project.write({ 'symbiont.toml': granted });
    project.write({ 'state.json': '{"only": ["echo"], "description": "Another"}' });
    expect((await project.run('echo')).json.error.code).toBe('upstream_changed');
    project.write({ 'state.json': '{"only": ["echo"]}' });
    expect((await project.run('echo')).json.status).toBe('success');

    await project.symbi('schemapin', 'keygen', '../key');
    await project.symbi('schemapin', 'sign', '--key', '../key/private.pem', '--domain', 'tools.example.com');
    project.write({ 'publisher.pem': project.read('../key/public.pem') });
    expect(await project.run('echo')).toMatchObject({ code: 1, stderr: expect.stringContaining('pinned') });
  });

  test('its secret store opens, and its token signs in', async () => {
    project.env.STORE_KEY = 'sample';
    expect((await project.symbi('secrets', 'list', '--store', 'store.toml')).stdout).toBe('api\n');
    expect(await greetByToken()).toBe('Hello, Ada\n');
  });

  describeNeeding(POSTGRES_PROGRAMS, 'in PostgreSQL', () => {
    test('its journal verifies and can be pruned, and its token signs in', async () => {
      const postgres = await startPostgres();
      await postgres.sql(readFileSync(join(FORMATS, release, 'database.sql'), 'utf8'));
      project.env.DATABASE_URL = postgres.url;
      project.write({ 'symbiont.toml': '[state]\ndir = "state"\n[runtime]\nstore = "postgres"\n' });
      const { runs } = await json('audit', 'list');
      expect(runs).toContainEqual(
        expect.objectContaining({ agent_id: 'reviewer', calls: 2, unknown: 1, problem: null }),
      );
      const { run_id } = runs.find(({ agent_id }) => agent_id === 'reviewer');
      expect((await reconcile(project, run_id, '--owner-gone')).code).toBe(0);
      expect((await json('audit', 'prune', '--older-than', '0s')).removed).toContainEqual(
        expect.objectContaining({ run_id }),
      );
      expect(await postgres.sql('SELECT count(*) FROM symbi.journals')).toBe('0');
      expect(await greetByToken()).toBe('Hello, Ada\n');
    });
  });
});
