import { readFileSync, statSync } from 'node:fs';
import { connect } from './kit/mcp.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const sh = (script) => ['sh', '-c', script];

const project = new Scratch({
  ...PERMIT_ALL,
  ...manifest('cat', ['cat']),
  ...manifest('env', ['env']),
  ...manifest('kept', ['printf', 'evidence'], {
    rest: '[tool.evidence]\ncapture = true\noutput_dir = "{_evidence_dir}/{scan_id}-mine"',
  }),
  ...manifest('fail', sh('echo partial; echo reason >&2; exit 3')),
  ...manifest('absent', ['no-such-program']),
  ...manifest('send', sh('echo sent >> sent; sleep 600'), { tool: 'timeout_seconds = 1\nnetwork = true' }),
  ...manifest('fetch', ['sleep', '600'], { tool: 'timeout_seconds = 1\nnetwork = true\nread_only = true' }),
});
Object.assign(project.env, { TOOLCLAD_SECRET_API: 'hunter2-api', OPENAI_API_KEY: 'hunter2-model' });

describe('a program under symbi mcp', () => {
  let client;
  const call = async (name, args) => (await client.call(name, args)).structuredContent;
  beforeAll(async () => {
    client = await connect(project);
  });

  test('sees the end of its input, and leaves the protocol stream alone', async () => {
    const [cat, env] = await Promise.all([call('cat'), call('env')]);
    expect([cat.status, cat.results, env.status]).toEqual(['success', { raw_output: '' }, 'success']);
  });

  test('inherits no secret of the runtime', async () => {
    const { raw_output } = (await call('env')).results;
    expect(raw_output).toContain(`PATH=${project.env.PATH}\n`);
    expect(raw_output).not.toMatch(/hunter2|XDG_STATE_HOME/);
  });
});

test.each([
  ['cat', 'recorded', 0, { status: 'success' }],
  ['fail', 'recorded', 1, { status: 'error', exit_code: 3, stderr: 'reason\n', results: { raw_output: 'partial\n' } }],
  ['fetch', 'recorded', 1, { status: 'timeout' }],
  ['unknown', 'refused', 1, { status: 'denied', error: { code: 'unknown_tool' } }],
  ['absent', 'blocked', 2, { status: 'error', error: { code: 'program_not_found' } }],
  ['send', 'unconfirmed', 2, { status: 'timeout' }],
])('a call of %s is %s, and tools run exits %i', async (tool, outcome, exitCode, envelope) => {
  const { code, json } = await project.run(tool, {}, '--agent', 'cli');
  expect({ code, json }).toMatchObject({ code: exitCode, json: envelope });
  expect(project.events().findLast(({ call_id }) => call_id === json.scan_id).outcome).toBe(outcome);
});

test('captured output is private, and goes where the manifest and the environment say', async () => {
  project.env.TOOLCLAD_EVIDENCE_DIR = `${project.root}/proof`;
  const { scan_id, output_file } = (await project.run('kept')).json;
  delete project.env.TOOLCLAD_EVIDENCE_DIR;
  expect(output_file).toBe(`${project.root}/proof/${scan_id}-mine/scan.txt`);
  expect([readFileSync(output_file, 'utf8'), statSync(output_file).mode & 0o777]).toEqual(['evidence', 0o600]);
});
