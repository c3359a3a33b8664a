import { renameSync } from 'node:fs';
import { connect } from './kit/mcp.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const touch = (name, tool = '') => manifest(name, ['touch', name], { tool });

test('with no policy every call is denied, and the hint leads to one that works', async () => {
  const project = new Scratch(touch('made'));
  const denied = await project.run('made');
  expect(denied).toMatchObject({
    code: 1,
    json: { status: 'denied', error: { hint: expect.stringContaining('symbi policy generate') } },
  });
  expect(project.has('made')).toBe(false);
  await project.symbi('policy', 'generate', '--write');
  expect([(await project.run('made')).code, project.has('made')]).toEqual([0, true]);
});

test('a forbid that fails to evaluate denies, even beside a blanket permit, and is named', async () => {
  const forbid = '@id("not-in-x")\nforbid (principal, action, resource) when { context.phase in ["x"] };';
  const project = new Scratch({ ...touch('made'), ...PERMIT_ALL, 'policies/phase.cedar': forbid });
  const { error } = (await project.run('made')).json;
  expect(error).toMatchObject({ code: 'policy_error', message: expect.stringContaining('not-in-x') });
  expect(error.message + error.hint).toContain('context has phase');
  expect((await project.run('made', {}, '--phase', 'y')).json.error.code).toBe('policy_error');
  expect(project.has('made')).toBe(false);
});

test("an entry point's folder loads for it alone", async () => {
  const project = new Scratch({ ...touch('made'), 'policies/mcp/all.cedar': PERMIT_ALL['policies/all.cedar'] });
  expect([(await project.run('made')).json.status, project.has('made')]).toEqual(['denied', false]);
  expect((await project.symbi('tools', 'test', 'made', '--entry-point', 'mcp', '--json')).json.decision.verdict).toBe(
    'allow',
  );
  expect((await (await connect(project)).call('made')).structuredContent.status).toBe('success');
});

describe('the generated baseline', () => {
  const project = new Scratch({
    ...touch('medium', 'risk_tier = "medium"'),
    ...touch('high', 'risk_tier = "high"'),
    ...touch('asks', 'human_approval = true'),
  });
  beforeAll(() => project.symbi('policy', 'generate', '--write'));

  test('needs a phase for a medium risk', async () => {
    expect([(await project.run('medium')).json.status, project.has('medium')]).toEqual(['denied', false]);
    expect((await project.run('medium', {}, '--phase', 'recon')).json.status).toBe('success');
  });

  test.each(['high', 'asks'])('needs a person for %s, whom no broad permit replaces', async (tool) => {
    project.write(PERMIT_ALL);
    expect([(await project.run(tool)).json.error.code, project.has(tool)]).toEqual(['approval_unavailable', false]);
  });
});

test('policy generate follows a changed tier, and never overwrites an edit', async () => {
  const project = new Scratch(touch('a'));
  const generate = () => project.symbi('policy', 'generate', '--write');
  await generate();
  project.write(touch('a', 'risk_tier = "high"'));
  await generate();
  const edited = `${project.read('policies/generated.cedar')}// mine\n`;
  expect(edited).toContain('require-approval-a');

  project.write({ 'policies/generated.cedar': edited, ...touch('b') });
  expect(await generate()).toMatchObject({ code: 1, stderr: expect.stringContaining('file_edited') });
  expect(project.read('policies/generated.cedar')).toBe(edited);

  renameSync(project.path('policies/generated.cedar'), project.path('policies/mine.cedar'));
  await generate();
  expect(project.read('policies/generated.cedar').match(/@id\(".*"\)/g)).toEqual(['@id("allow-b")']);
});

test.each([
  ['a sandbox tier', { 'symbiont.toml': '[sandbox]\ntier = "firecracker"' }],
  ['a misspelt section', { 'symbiont.toml': '[outbond]\nschema_version = 1' }],
  ['an agent file', { 'agents/a.dsl': 'agent default { capabilities = [] }' }],
])('nothing runs under %s that would not be enforced', async (_, files) => {
  const project = new Scratch({ ...touch('made'), ...PERMIT_ALL, ...files });
  expect([(await project.run('made')).code, project.has('made')]).toEqual([1, false]);
});

test.each([
  [
    'a forbid in a folder that never loads',
    { 'policies/team/deny.cedar': 'forbid (principal, action, resource);' },
    'policy_not_loaded',
  ],
  ['a misspelt extension', { 'policies/deny.ceder': 'forbid (principal, action, resource);' }, 'policy_not_loaded'],
  ['a tier that was raised after the baseline was written', touch('a', 'risk_tier = "critical"'), 'baseline_stale'],
])('whoever starts a run is told of %s', async (_, files, code) => {
  const project = new Scratch(touch('a'));
  await project.symbi('policy', 'generate', '--write');
  project.write(files);
  for (const { stderr } of [await project.run('a'), await project.symbi('mcp')])
    expect(stderr).toContain(`warning[${code}]`);
});
