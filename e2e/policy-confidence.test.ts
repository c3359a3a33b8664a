import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from './kit/mcp.ts';
import { manifest, REPOSITORY, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';

const MARKING = ['sh', '-c', 'echo ran >> ran'];
const argument = (name, type, more = 'required = true') => `[args.${name}]\ntype = "${type}"\n${more}\n`;
const TOOLS = {
  ...manifest('refund', MARKING, { rest: argument('amount', 'number') }),
  ...manifest('send_mail', MARKING, { rest: argument('to', 'string') }),
  ...manifest('customers', MARKING, {
    rest: '[output]\nformat = "json"\nlabels = ["private"]\n[output.facts]\ncustomer_email = "$.customers[*].email"',
  }),
};
const MANUAL = readFileSync(`${REPOSITORY}/docs/reference/policy-tests.md`, 'utf8');
const example = (language) => new RegExp(`\`\`\`${language}\\n([^\`]+)`).exec(MANUAL)[1];
const policy = (id, effect, tool, condition) =>
  `@id("${id}") ${effect} (principal, action == Action::"tool_call::${tool}", resource) when { ${condition} };\n`;
const written = (name, tool, expect, more = '') =>
  `[[case]]\nname = "${name}"\ntool = "${tool}"\nexpect = "${expect}"\n${more}\n`;

describe('policy test', () => {
  test("passes the manual's example, runs no tool, and leaves the real history out", async () => {
    const project = new Scratch({
      ...TOOLS,
      'policies/main.cedar': example('cedar') + policy('idle', 'forbid', 'customers', 'false'),
      'policies/main.test.toml': example('toml'),
    });
    expect((await project.run('refund', { amount: 100 })).code).toBe(0);
    rmSync(project.path('ran'));
    const stored = project.everythingStored();

    const result = await project.symbi('policy', 'test');
    expect(result).toMatchObject({ code: 0, stderr: '' });
    expect(result.stdout).toMatch(/\n\nNo case touched: idle\n\n4 of 4 cases passed.\n$/);
    expect([project.has('ran'), project.everythingStored()]).toEqual([false, stored]);
    expect(await project.symbi('policy', 'check')).toMatchObject({ code: 0, stderr: '' });
    expect((await project.symbi('tools', 'validate')).stderr).not.toContain('.test.toml');
  });

  test('gives Cedar all that a case says, and never takes a faulty case for a denial', async () => {
    const FAULTY = [
      ['refnd', '', 'unknown_tool', 'did you mean "refund"?'],
      ['refund', 'args.amount = "much"', 'invalid_arguments', 'amount'],
      ['refund', 'args.amount = 1\nagent = "opps"', 'agent_not_found', '"ops"?'],
      ['refund', 'args.amount = 1\nhistory.labels = ["privat"]', 'invalid_value', '"private"?'],
      ['refund', 'args.amount = 1\nhistory.called = ["customer"]', 'invalid_value', '"customers"?'],
      ['refund', 'args.amount = 1\nhistory.total.amont = 1', 'invalid_value', '"amount"?'],
      ['refund', 'args.amount = 1\nhistory.facts.customer_mail = []', 'invalid_value', '"customer_email"?'],
    ];
    const project = new Scratch({
      ...TOOLS,
      ...manifest('show', ['cat', '{file}'], { rest: argument('file', 'path') }),
      ...manifest('scan', ['echo', '{target}'], { rest: argument('target', 'scope_target') }),
      'tools/ask.clad.toml': `[tool]\nname = "ask"\ndescription = "Asks"\n[http]\nmethod = "POST"\nurl = "http://127.0.0.1:9/"\nheaders = { x-key = "{_secret:unset}" }\njson = { owner = "{owner}" }\n${argument('owner', 'string', 'nullable = true')}`,
      'symbiont.toml': '[agents.ops]',
      'scope/scope.toml': '[scope]\ntargets = ["10.0.1.0/24"]\n[engagement]\nend_time = 2020-01-01T00:00:00Z',
      'policies/p.cedar': [
        'permit (principal, action, resource) when { ["show", "scan", "ask"].contains(resource.tool_name) };\n',
        policy('owned', 'forbid', 'ask', 'context.invocation.cleared.contains("owner")'),
        policy('second', 'permit', 'refund', 'context.history.count == 1 && context.history.called.contains("ask")'),
        policy('ops', 'permit', 'customers', 'principal == Agent::"ops" && context has phase && context.phase == "a"'),
        policy('early', 'permit', 'send_mail', 'context.now == datetime("2026-03-02T08:00:00Z")'),
        `@mode("observe") ${policy('trial', 'forbid', 'show', 'context.history.labels.contains("private")')}`,
      ].join(''),
      'policies/mcp/p.cedar': policy('not-by-mcp', 'forbid', 'show', 'true'),
      'policies/a.test.toml': [
        written('count', 'refund', 'allow', 'args.amount = 1\nhistory = { count = 1, called = ["ask"] }'),
        written('agent', 'customers', 'allow', 'agent = "ops"\nphase = "a"'),
        written('time', 'send_mail', 'allow', 'args.to = "a"\nnow = 2026-03-02T09:00:00+01:00'),
        written('text', 'send_mail', 'allow', 'args.to = "a"\nnow = "2026-03-02 08:00Z"'),
        written('no file', 'show', 'allow', 'args.file = "no/such.txt"\nhistory.labels = ["private"]'),
        written('no secret', 'ask', 'allow'),
        written('null', 'ask', 'deny', 'cleared = ["owner"]'),
        written('scope then', 'scan', 'allow', 'args.target = "10.0.1.5"\nnow = 2019-01-01T00:00:00Z'),
        written('scope now', 'scan', 'deny', 'args.target = "10.0.1.5"'),
        written('entry', 'show', 'deny', 'args.file = "a"\nentry_point = "mcp"'),
      ].join(''),
      'policies/mcp/deep/b.test.toml': written('folder', 'show', 'deny', 'args.file = "a"'),
      'policies/z.test.toml':
        written('miss\\u001b[2J', 'customers', 'allow') +
        FAULTY.map(([tool, more]) => written('faulty', tool, 'deny', more)).join(''),
    });
    const [{ code, json }, shown] = await Promise.all([
      project.symbi('policy', 'test', '--json'),
      project.symbi('policy', 'test'),
    ]);
    expect([code, json.ok, json.untouched]).toEqual([1, false, []]);
    expect(json.cases.map(({ status }) => status)).toEqual([
      ...Array(11).fill('passed'),
      'failed',
      ...FAULTY.map(() => 'error'),
    ]);
    expect(json.diagnostics).toMatchObject(
      FAULTY.map(([, , code, words]) => ({ code, message: expect.stringContaining(words) })),
    );
    expect(json.diagnostics[0]).toMatchObject({ file: 'policies/z.test.toml', line: 8, column: 8 });
    expect(shown.code).toBe(1);
    expect(shown.stdout).toMatch(/ok +no file\n +observed: trial would deny it\n/);
    expect(shown.stdout).toMatch(/FAIL +miss\\u001b\[2J\n +expected allow, got deny: no policy permits/);
    expect(shown.stdout).toContain('11 of 19 cases passed; 7 could not be judged.');
  });

  test('fails where there is nothing to test, or a file cannot be read', async () => {
    const project = new Scratch(TOOLS);
    expect(await project.symbi('policy', 'test')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('policy_tests_missing'),
    });
    project.write({
      'policies/a.test.toml': '# Nothing yet.',
      'policies/b.test.toml': written('a', 'customers', 'deni'),
      'policies/c.test.toml': written('a', 'customers', 'deny'),
      'policies/d.tests.toml': '',
    });
    expect(await project.symbi('policy', 'test', '--json')).toMatchObject({
      code: 1,
      json: {
        cases: [{ status: 'passed' }],
        diagnostics: [
          { code: 'policy_tests_missing' },
          { code: 'invalid_value', line: 4 },
          { code: 'policy_test_not_loaded' },
        ],
      },
    });
    expect(await project.symbi('tools', 'validate')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/b\.test\.toml +ERROR[^]*c\.test\.toml +OK/),
    });
    expect((await project.symbi('tools', 'validate', 'policies/c.test.toml')).code).toBe(0);
  });

  test('starts no server that is pinned', async () => {
    const script = `echo >> starts; exec "${process.execPath}" "${REPOSITORY}/e2e/kit/small-server.cjs"`;
    const project = new Scratch({
      'symbiont.toml': `[mcp.servers.small]\ncommand = "sh"\nargs = ${JSON.stringify(['-c', script])}\ntier = "none"\nlabels = ["untrusted"]`,
      'policies/p.cedar': 'permit (principal, action, resource) when { context.history.labels.contains("untrusted") };',
    });
    const { name } = (await project.symbi('tools', 'list', '--json')).json.tools[0];
    const starts = project.read('starts');
    project.write({
      'policies/a.test.toml':
        written('a', name, 'allow', 'history.labels = ["untrusted"]') + written('b', 'no', 'deny'),
    });
    const { cases } = (await project.symbi('policy', 'test', '--json')).json;
    expect(cases.map(({ status }) => status)).toEqual(['passed', 'error']);
    expect(await project.symbi('policy', 'check')).toMatchObject({ code: 0, stderr: '' });
    expect(project.read('starts')).toBe(starts);
  });
});

test('a forbid in observe mode stops nothing, and the journal, a dry run and the metrics say what it would have done', async () => {
  const project = new Scratch({
    ...TOOLS,
    'policies/p.cedar': `permit (principal, action, resource);
      @mode("observe") ${policy('no-mail', 'forbid', 'send_mail', 'true')}
      @mode("observe") ${policy('ask', 'forbid', 'send_mail', '!context.has_human_approval')}`,
  });
  const [service, token, operator, dryRun] = await Promise.all([
    startService(project),
    createToken(project, 'agent', 'writer'),
    createToken(project, 'operator', 'ops'),
    project.symbi('tools', 'test', 'send_mail', '--arg', 'to=a'),
  ]);
  expect(dryRun.stdout).toMatch(
    /allow .*\n +Observed: +no-mail would deny it\n +Observed: +ask would hold it for approval/,
  );

  const client = await connectOverHttp(service.url, token);
  expect(JSON.stringify(await client.callTool({ name: 'send_mail', arguments: { to: 'a' } }))).not.toContain('no-mail');
  expect(project.read('ran')).toBe('ran\n');
  const metrics = await fetch(`${service.url}/metrics`, { headers: { authorization: `Bearer ${operator}` } });
  expect((await metrics.text()).match(/^symbi_policy_observed_total.*/gm)).toEqual([
    'symbi_policy_observed_total{agent="writer",tool="send_mail",policy="no-mail",verdict="deny"} 1',
    'symbi_policy_observed_total{agent="writer",tool="send_mail",policy="ask",verdict="approval"} 1',
  ]);
  await service.stop();
  const [{ run_id }] = (await project.symbi('audit', 'list', '--json')).json.runs;
  expect((await project.symbi('audit', 'show', run_id)).stdout).toMatch(
    /observed +no-mail would deny it\n +observed +ask would hold it for approval/,
  );
});

test('policy suggest permits the calls that lacked a permit and no others, from journals that verify', async () => {
  const HOSTILE = 'a" || true };\n// \u001b[2J\u202e\\';
  const project = new Scratch({
    ...TOOLS,
    ...manifest('note', MARKING, {
      rest:
        argument('text', 'literal_text') + argument('tags', 'array', 'items = "string"') + argument('n', 'integer', ''),
    }),
    ...manifest('login', MARKING, { rest: argument('user', 'string') + argument('pin', 'string', 'sensitive = true') }),
    ...manifest('wipe', MARKING, { tool: 'risk_tier = "high"' }),
    ...manifest('gone', MARKING),
    'policies/p.cedar': policy('never', 'forbid', 'customers', 'true'),
  });
  const note = { text: HOSTILE, tags: ['x', 'y'] };
  const client = await connect(project, 'initialize');
  for (const [tool, args] of [
    ['note', note],
    ['note', note],
    ['login', { user: 'ada', pin: 'canary7' }],
    ['wipe', {}],
    ['gone', {}],
    ['customers', {}],
    ['refund', { amount: 1.5 }],
  ])
    await client.call(tool, args);
  rmSync(project.path('tools/gone.clad.toml'));
  project.write({ 'policies/later.cedar': policy('suggested-note', 'permit', 'refund', 'true') });

  const { code, stdout, stderr } = await project.symbi('policy', 'suggest');
  expect([code, stdout.match(/^@id.*/gm)]).toEqual([
    0,
    ['@id("suggested-note-2")', '@id("suggested-login")', '@id("suggested-wipe")'],
  ]);
  expect(stdout).toContain('// Lacked by 2 calls, through the entry point mcp.');
  expect(stdout).toMatch(/^[\n -~]*$/);
  expect(stdout).not.toMatch(/canary7|hmac/);
  expect(stderr).toContain('No permit for 1 call of gone: the project no longer has the tool.');

  const text = `args.text = ${JSON.stringify(HOSTILE)}\nargs.tags = ["x", "y"]`;
  project.write({
    'policies/suggested.cedar': stdout,
    'policies/a.test.toml': [
      written('same', 'note', 'allow', text),
      written('other text', 'note', 'deny', 'args = { text = "a", tags = ["x", "y"] }'),
      written('one more', 'note', 'deny', `${text}\nargs.n = 1`),
      written('other agent', 'note', 'deny', `${text}\nagent = "eve"`),
      written('any pin', 'login', 'allow', 'args = { user = "ada", pin = "other" }'),
      written('other user', 'login', 'deny', 'args = { user = "eve", pin = "canary7" }'),
      written('high tier', 'wipe', 'approval'),
    ].join(''),
  });
  expect(await Promise.all(['check', 'test', 'suggest'].map((name) => project.symbi('policy', name)))).toMatchObject([
    { code: 0, stderr: '' },
    { code: 0, stdout: expect.stringContaining('7 of 7') },
    { code: 0, stdout: '' },
  ]);

  rmSync(project.path('policies/suggested.cedar'));
  const [journal] = project.journals();
  writeFileSync(journal, readFileSync(journal, 'utf8').replace('"1.5"', '"2.5"'));
  expect(await project.symbi('policy', 'suggest')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('journal_invalid'),
  });
  expect(project.has('ran')).toBe(false);
});

test('policy replay and policy suggest use the history as it was recorded', async () => {
  const budget = (most) => ({
    'policies/p.cedar': policy(
      'budget',
      'permit',
      'refund',
      `context.history.total.amount.lessThan(decimal("${most}"))`,
    ),
  });
  const project = new Scratch({ ...TOOLS, ...budget('25.0') });
  const client = await connect(project, 'initialize');
  for (const amount of [10, 11, 12]) await client.call('refund', { amount });
  project.write(budget('15.0'));
  const [replay, suggest] = await Promise.all(
    ['replay', 'suggest'].map((name) => project.symbi('policy', name, '--json')),
  );
  expect(replay.json.changed).toMatchObject([{ arguments: { amount: '11' }, now: { verdict: 'deny' } }]);
  expect(suggest.json).toMatchObject({ permits: 1, policies: expect.stringContaining('the limit in "budget"') });
});
