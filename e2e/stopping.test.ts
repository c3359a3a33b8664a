import { connect } from './kit/mcp.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';

const NAME = '[args.name]\ntype = "string"\nrequired = true\n';
const script = (name, text, tool = '') => manifest(name, ['sh', '-c', text, 'sh', '{name}'], { rest: NAME, tool });
const TOOLS = {
  ...PERMIT_ALL,
  ...script('touch', 'touch "$1"'),
  ...script('asking', 'touch "$1"', 'human_approval = true'),
  ...script('slow', 'touch "$1.started"; until [ -e "$1.go" ]; do sleep 0.02; done; touch "$1"'),
};

const errorOf = async (result) => (await result).structuredContent.error;
const codeOf = async (result) => (await errorOf(result))?.code ?? 'success';
const over = async (service, token) => {
  const client = await connectOverHttp(service.url, token);
  return (tool, name) => client.callTool({ name: tool, arguments: { name } });
};
const api = (service, token, path, body) =>
  fetch(new URL(`/api/${path}`, service.url), {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  }).then(async (response) => ({ status: response.status, ...(await response.json()) }));

describe('symbi pause', () => {
  let project, coder, other;
  beforeAll(async () => {
    project = new Scratch({ ...TOOLS, 'symbiont.toml': '[approval]\nrelays = ["queue"]' });
    [coder, other] = await Promise.all(
      ['coder', 'other'].map((agent) => connect(project, 'initialize', '--agent', agent)),
    );
  });

  test('cancels what runs and what waits, holds for a new process, and is journaled', async () => {
    const calls = [coder.call('slow', { name: 'a' }), coder.call('asking', { name: 'b' })];
    await until(() => project.has('a.started') && project.events().some(({ name }) => name === 'ApprovalRequested'));
    expect((await project.symbi('pause')).stdout).toMatch(/^Paused: every call, by \S+ at /);
    expect(await Promise.all(calls.map(codeOf))).toEqual(['paused', 'paused']);
    project.write({ 'a.go': '' });
    expect((await project.run('touch', { name: 'c' })).json.error.code).toBe('paused');
    expect((await project.symbi('approvals', 'list', '--json')).json.approvals).toEqual([]);
    expect((await project.symbi('doctor')).stdout).toContain('every call was paused by');

    expect(await project.symbi('resume')).toMatchObject({
      stdout: 'Nothing is paused.\n',
      stderr: 'Resumed: every call.\n',
    });
    expect(await codeOf(coder.call('touch', { name: 'd' }))).toBe('success');
    expect(['a', 'b', 'c', 'd'].filter((file) => project.has(file))).toEqual(['d']);
    const acts = project.events().filter(({ name }) => ['Paused', 'Resumed'].includes(name));
    expect(acts.map(({ name, by }) => [name, typeof by]).sort()).toEqual([
      ['Paused', 'string'],
      ['Resumed', 'string'],
    ]);
  });

  test('of an agent or a tool leaves the others alone, and each ends by itself', async () => {
    const running = other.call('slow', { name: 'e' });
    await project.symbi('pause', '--agent', 'coder');
    expect((await project.symbi('pause', '--tool', 'touch', '--json')).json.pauses).toMatchObject([
      { agent: 'coder' },
      { tool: 'touch' },
    ]);
    expect((await errorOf(coder.call('slow', { name: 'f' }))).message).toMatch(/^the agent "coder" was paused by/);
    expect(await codeOf(other.call('touch', { name: 'g' }))).toBe('paused');
    project.write({ 'e.go': '' });
    expect(await codeOf(running)).toBe('success');

    await project.symbi('resume', '--tool', 'touch');
    const codes = await Promise.all(
      [coder.call('touch', { name: 'h' }), other.call('touch', { name: 'i' })].map(codeOf),
    );
    expect(codes).toEqual(['paused', 'success']);
    expect(['f.started', 'g', 'h'].filter((file) => project.has(file))).toEqual([]);
    await project.symbi('resume');
  });

  test('refuses a misspelt tool or agent, and works while a policy is broken', async () => {
    expect(await project.symbi('pause', '--agent', 'codr')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('did you mean "coder"'),
    });
    expect(await project.symbi('pause', '--tool', 'tuoch')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('did you mean "touch"'),
    });
    project.write({ 'policies/broken.cedar': 'forbid (' });
    expect((await project.symbi('pause', '--agent', 'coder', '--json')).json.pauses).toMatchObject([
      { agent: 'coder' },
    ]);
    expect(await codeOf(coder.call('touch', { name: 'j' }))).toBe('paused');
  });
});

test('SIGHUP puts a new policy in force with no dropped call, and never one that fails its check', async () => {
  const project = new Scratch(TOOLS);
  const token = await createToken(project, 'agent', 'default');
  const service = await startService(project);
  const call = await over(service, token);
  const reload = async (files, words) => {
    project.write(files);
    const before = service.log.length;
    service.child.kill('SIGHUP');
    return until(() => service.log.slice(before).includes(words) && service.log.slice(before));
  };
  const forbid = (condition) => ({
    'policies/new.cedar': `forbid (principal, action, resource) when { ${condition} };`,
  });
  const running = call('slow', 'a');
  await until(() => project.has('a.started'));

  expect(await reload({ ...forbid('true'), 'policies/broken.cedar': 'permit (' }, 'reload refused')).toContain(
    'policy_syntax',
  );
  expect(
    await reload({ ...forbid('resource.tool_nmae == "slow"'), 'policies/broken.cedar': '' }, 'reload refused'),
  ).toContain('policy_unknown_attribute');
  expect(await codeOf(call('touch', 'b'))).toBe('success');
  expect(project.events().filter(({ name }) => name === 'Reloaded')).toEqual([]);

  await reload(forbid('true'), '"reloaded"');
  expect(await codeOf(call('touch', 'c'))).toBe('policy_forbidden');
  project.write({ 'a.go': '' });
  expect(await codeOf(running)).toBe('success');
  expect(['a', 'b', 'c'].filter((file) => project.has(file))).toEqual(['a', 'b']);
  const hashes = (event) =>
    project.events().flatMap(({ name, policies_hash }) => (name === event && policies_hash) || []);
  expect(hashes('Reloaded')).toEqual([hashes('Reloaded')[0], hashes('Reloaded')[0]]);
  expect(hashes('Started')).not.toContain(hashes('Reloaded')[0]);
  expect(await service.stop()).toBe(0);
});

describeNeeding(POSTGRES_PROGRAMS, 'on PostgreSQL', () => {
  test('a pause on one replica holds on another, and for a local run there that has no database', async () => {
    const database = await startPostgres();
    const here = new Scratch({ ...TOOLS, 'symbiont.toml': '[runtime]\nstore = "postgres"' });
    const elsewhere = (env) =>
      Object.assign(Object.create(here), { env: { ...here.env, XDG_STATE_HOME: `${here.root}/other`, ...env } });
    const [there, withoutUrl] = [elsewhere({ DATABASE_URL: database.url }), elsewhere()];
    here.env.DATABASE_URL = database.url;
    const [token, operator] = [await createToken(here, 'agent', 'default'), await createToken(here, 'operator', 'ann')];
    const [first, second, local] = await Promise.all([
      startService(here),
      startService(there),
      connect(withoutUrl, 'initialize'),
    ]);
    const call = await over(second, token);
    const running = [call('slow', 'a'), local.call('slow', { name: 'b' })];
    await until(() => here.has('a.started') && here.has('b.started'));

    expect(await api(first, operator, 'pause', { tool: 'nothing' })).toMatchObject({ status: 422 });
    expect((await api(first, operator, 'pause', { agent: 'defualt' })).error.message).toContain(
      'did you mean "default"',
    );
    expect(await api(first, operator, 'pause', {})).toMatchObject({ status: 200, items: [{ by: 'ann' }] });
    expect((await Promise.all(running.map(errorOf))).map(({ message }) => message)).toEqual(
      Array(2).fill('every call was paused by ann'),
    );
    await second.stop('SIGKILL');
    const again = await over(await startService(there), token);
    expect(await codeOf(again('touch', 'c'))).toBe('paused');
    expect(await database.sql("SELECT encode(lines, 'escape') FROM symbi.journal_chunks")).toContain(
      '"Paused":{"by":"ann"}',
    );

    expect((await here.symbi('resume')).code).toBe(0);
    await until(async () => (await codeOf(again('touch', 'd'))) === 'success');
    await until(async () => (await codeOf(local.call('touch', { name: 'e' }))) === 'success');

    expect(await withoutUrl.symbi('pause')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('on this machine alone'),
    });
    expect(await codeOf(again('touch', 'f'))).toBe('paused');
    expect(await api(first, operator, 'pauses')).toMatchObject({ items: [] });
    expect(['a', 'b', 'c', 'f'].filter((file) => here.has(file))).toEqual([]);
  });
});
