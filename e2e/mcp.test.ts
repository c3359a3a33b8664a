import { once } from 'node:events';
import { frame, OPENING } from './kit/frames.ts';
import { CLIENT_KINDS, connect } from './kit/mcp.ts';
import { isRunning, runningIn, until } from './kit/processes.ts';
import { finished, manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

const FILES = {
  ...manifest('touch', ['touch', '--', '{file}'], { rest: '[args.file]\ntype = "path"\nrequired = true' }),
  ...manifest('count', ['printf', '{"n": %s}', '{n}'], {
    tool: 'read_only = true',
    rest: '[args.n]\ntype = "integer"\nmin = 1\ndefault = 1\n[output]\nformat = "json"\n[output.schema]\ntype = "object"\nrequired = ["n"]\nproperties.n = { type = "integer", maximum = 10 }',
  }),
  ...manifest('wait', ['sleep', '600']),
  'policies/p.cedar': `permit (principal, action, resource) when { resource.tool_name != "touch" };
    permit (principal, action == Action::"tool_call::touch", resource) when { context.invocation.arguments.file == "allowed" };`,
};

const sleeperOf = (project) => until(() => runningIn(project.dir, /^\S*sleep 600$/)[0]);

describe.each(CLIENT_KINDS)('the %s client', (kind) => {
  const project = new Scratch(FILES);
  let client;
  beforeAll(async () => {
    client = await connect(project, kind);
  });

  test('lists the tools in order, with schemas and annotations, also one that is permitted for a single value', () => {
    expect(client.protocolVersion === '2026-07-28').toBe(kind === 'stateless');
    expect(client.tools.map(({ name }) => name)).toEqual(['count', 'touch', 'wait', 'symbi_read_output']);
    expect(client.tools[0]).toMatchObject({
      inputSchema: { properties: { n: { type: 'integer', minimum: 1, default: 1 } }, additionalProperties: false },
      outputSchema: { properties: { status: { type: 'string' }, results: { required: ['n'] } } },
      annotations: { readOnlyHint: true },
    });
    expect(client.tools[1].annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  });

  test('makes an allowed call, and gets the envelope as structure and as text', async () => {
    const result = await client.call('touch', { file: './allowed' });
    expect(result).toMatchObject({
      isError: false,
      structuredContent: { status: 'success', exit_code: 0, command: 'touch -- allowed' },
    });
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    expect(project.has('allowed')).toBe(true);
  });

  test('is told the name that it may have meant', async () => {
    expect((await client.call('cuont')).structuredContent.error.message).toContain('did you mean "count"?');
  });
});

test.each([
  ['closing stdin', (server) => server.stdin.end(), 'Completed'],
  ['SIGINT', (server) => server.kill('SIGINT'), 'Interrupted'],
  ['SIGTERM', (server) => server.kill('SIGTERM'), 'Interrupted'],
])('%s ends the children and the journal, and stdout held nothing but protocol', async (_, stop, reason) => {
  const project = new Scratch(FILES);
  const server = project.start('mcp');
  const end = finished(server);
  server.stdin.write(`${OPENING}not a frame\n${frame({ id: 2, method: 'tools/call', params: { name: 'wait' } })}`);
  const sleeper = await sleeperOf(project);
  stop(server);
  const { code, stdout } = await end;
  expect([code, isRunning(sleeper)]).toEqual([0, false]);
  expect(
    new Set(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).jsonrpc),
    ),
  ).toEqual(new Set(['2.0']));
  expect(project.events().slice(-2)).toMatchObject([{ name: 'ToolDispatchFinished' }, { name: 'Terminated', reason }]);
});

test('after SIGKILL in mid-call the journal is authentic, and its effect unknown', async () => {
  const project = new Scratch(FILES);
  const server = project.start('mcp');
  server.stdin.write(OPENING + frame({ id: 2, method: 'tools/call', params: { name: 'wait' } }));
  const sleeper = await sleeperOf(project);
  server.kill('SIGKILL');
  await once(server, 'exit');
  if (isRunning(sleeper)) process.kill(sleeper);
  expect(await project.symbi('audit', 'inspect', project.journals()[0])).toMatchObject({
    code: 2,
    json: { journal_complete: false, requires_reconciliation: true, effects: [{ tool: 'wait', status: 'unknown' }] },
  });
});

test('a project with an invalid control file does not start, and every error is listed', async () => {
  const project = new Scratch({ ...FILES, ...manifest('bad', ['echo', '{nope}']), 'policies/bad.cedar': 'permit (' });
  const { code, stdout, stderr } = await project.symbi('mcp');
  expect([code, stdout, project.journals()]).toEqual([1, '', []]);
  expect(stderr).toMatch(/tools\/bad\.clad\.toml:6:17[^]*policies\/bad\.cedar:1/);
});

test('a project with no tools lists none', async () => {
  expect((await connect(new Scratch({ 'symbiont.toml': '', ...PERMIT_ALL }))).tools).toEqual([]);
});

test('a connection that breaks is not recorded as completed', async () => {
  const project = new Scratch(FILES);
  const server = project.start('mcp');
  server.stdin.on('error', () => undefined).write(OPENING + 'x'.repeat(10 * 1024 * 1024 + 1));
  expect(await finished(server)).toMatchObject({ code: 1, stderr: expect.stringContaining('connection_lost') });
  expect(project.events().at(-1)).toEqual({ name: 'Terminated', reason: 'Failed' });
});

test('SIGTERM ends a server whose client has stopped reading', async () => {
  const project = new Scratch({ ...PERMIT_ALL, ...manifest('seq', ['seq', '1', '200000']) });
  const server = project.start('mcp');
  server.stdin.write(
    OPENING +
      Array.from({ length: 20 }, (_, n) => frame({ id: n + 2, method: 'tools/call', params: { name: 'seq' } })).join(
        '',
      ),
  );
  await until(() => project.events().filter(({ name }) => name === 'ToolDispatchFinished').length === 20);
  server.kill('SIGTERM');
  expect(await once(server, 'exit')).toEqual([0, null]);
  server.stdout.destroy();
});
