import { freePort } from './kit/ports.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken } from './kit/service.ts';

const TOOLS = { ...manifest('store_note', ['touch', 'ran']), ...manifest('read_note', ['true']) };
const projectWith = (files) => new Scratch({ ...PERMIT_ALL, ...TOOLS, ...files });
const refusal = (text) => ({ code: 1, stderr: expect.stringMatching(text) });

describe("the settings that Symbiont's init writes", () => {
  const settings = (port, { enabled = true, pins = 'tofu' } = {}) => ({
    'symbiont.toml': `[runtime]\nmode = "dev"\nhot_reload = true\nlog_level = "warn"\n[schemapin]\nmode = "${pins}"
[sandbox]\ntier = "tier0"\n[http]\nenabled = ${enabled}\nport = ${port}\nbind = "127.0.0.1"\n`,
  });

  test('load, and set the listener, the log level and reloading', async () => {
    const port = await freePort();
    const project = projectWith(settings(port));
    const service = project.start('up');
    let log = '';
    service.stderr.on('data', (chunk) => (log += chunk));
    try {
      await until(() => log.includes(`listening on http://127.0.0.1:${port}`));
      const client = await connectOverHttp(`http://127.0.0.1:${port}`, await createToken(project, 'agent', 'any'));
      expect((await client.callTool({ name: 'read_note' })).isError).toBe(false);
      project.write(manifest('later', ['true']));
      await until(async () => !(await client.callTool({ name: 'later' })).isError);
      expect(log).toContain('the mode "tofu" changes nothing');
      expect(log).not.toContain('"level":"info"');
    } finally {
      service.kill('SIGKILL');
    }
  });

  test('weaken no guard', async () => {
    expect(await projectWith(settings(0, { enabled: false })).symbi('up')).toMatchObject(refusal(/switched off/));
    const strict = projectWith(settings(0, { pins: 'strict' }));
    expect([await strict.run('store_note'), strict.has('ran')]).toMatchObject([
      refusal(/signature is required/),
      false,
    ]);
  });
});

test.each([
  ['symbiont.toml', '[sandbox]\ntier = "tier3"', /the firecracker tier is not implemented/],
  ['symbiont.toml', '[security]\ndefault_sandbox_tier = "docker"', /default_sandbox_tier asks for the docker/],
  [
    'symbi.toml',
    '[runtime]\nmax_agents = 9\n[security]\ndefault_sandbox_tier = "docker"',
    /asks for the docker[^]*symbi\.toml/,
  ],
  ['symbi.toml', '[sandbox]\ntier = "tier2"', /asks for the gvisor/],
  ['symbi.toml', '[sandbox.docker]\nimage = "debian"', /asks for the docker/],
  ['symbi.toml', '[security]\ndefault_sandbox_tier = "e2b"', /cannot be "e2b"/],
])('a sandbox that %s asks for is never dropped: %j', async (file, text, message) => {
  const project = projectWith({ [file]: text });
  expect([await project.run('store_note'), project.has('ran')]).toMatchObject([refusal(message), false]);
});

test('a symbi.toml that asks for no sandbox draws a warning', async () => {
  const project = projectWith({ 'symbi.toml': '[security]\ndefault_sandbox_tier = "tier0"\naudit_enabled = true' });
  expect(await project.run('read_note')).toMatchObject({ code: 0, stderr: expect.stringContaining('symbi.toml') });
});

describe("an agent's policy block", () => {
  const under = (rules) => projectWith({ 'agents/a.dsl': `agent a {\n policy p {\n${rules}\n }\n}` });

  test.each([
    'audit: all_operations\ndeny: store_note(any)',
    'deny: [store_note], audit: all_operations with signature',
    'allow: read_note(any)',
  ])('holds with %j', async (rules) => {
    const project = under(rules);
    expect((await project.run('read_note', {}, '--agent', 'a')).code).toBe(0);
    const { json } = await project.run('store_note', {}, '--agent', 'a');
    expect([json.error.code, project.has('ran')]).toEqual(['agent_policy_denied', false]);
  });

  test.each([
    'deny: network_access',
    'deny: store_note(secret)',
    'deny: store_note(any) if note.private',
    'allow: read_note unless store_note',
    'audit: all_operations with encryption',
  ])('stops the agent with %j', async (rules) => {
    expect(await under(rules).run('read_note', {}, '--agent', 'a')).toMatchObject(refusal(/cannot be enforced/));
  });
});

test("a policy on the steps of Symbiont's loop draws a warning", async () => {
  const rule = (action) => `permit (principal, action == Action::"${action}", resource);`;
  const project = projectWith({ 'policies/default.cedar': rule('respond') + rule('terminate') });
  const { code, stdout, stderr } = await project.symbi('policy', 'check');
  expect([code, (stdout + stderr).match(/is never asked about/g).length]).toEqual([0, 2]);
});

test('a permit on resource.type is answered with the test that matches', async () => {
  const permit = (condition) => ({ 'policies/p.cedar': `permit (principal, action, resource) when { ${condition} };` });
  const rest = '[tool.cedar]\nresource = "A::B"\naction = "run"';
  const project = new Scratch({ ...manifest('t', ['true'], { rest }), ...permit('resource.type == "A::B"') });
  const { stdout, stderr } = await project.symbi('policy', 'check');
  for (const advice of [stdout + stderr, (await project.run('t')).json.error.hint]) {
    expect(advice).toContain('`resource is A::B`');
    expect(advice).not.toContain('has type');
  }
  project.write(permit('resource is A::B'));
  expect((await project.run('t')).code).toBe(0);
});
