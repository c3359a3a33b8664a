import { CLIENT_KINDS, connectOver } from '#kit/mcp.ts';
import { isRunning, runningIn, until } from '#kit/processes.ts';
import { manifest, Scratch } from '#kit/scratch.ts';
import { serve } from '../test/serve.ts';

const FILES = {
  ...manifest('touch', ['touch', '--', '{file}'], { rest: '[args.file]\ntype = "path"\nrequired = true' }),
  ...manifest('count', ['printf', '{"n": %s}', '{n}'], {
    tool: 'read_only = true',
    rest: '[args.n]\ntype = "integer"\nmin = 1\ndefault = 1\n[output]\nformat = "json"\n[output.schema]\ntype = "object"\nrequired = ["n"]\nproperties.n = { type = "integer", maximum = 10 }',
  }),
  ...manifest('bare', ['echo', '{"status": 200}'], { rest: '[output]\nformat = "json"\nenvelope = false' }),
  ...manifest('wait', ['sleep', '600']),
  'policies/p.cedar': `permit (principal, action, resource) when { resource.tool_name != "touch" };
    permit (principal, action == Action::"tool_call::touch", resource) when { context.invocation.arguments.file == "allowed" };`,
};

describe.each(CLIENT_KINDS)('the %s client', (kind) => {
  const project = new Scratch(FILES);
  let client;
  beforeAll(async () => {
    client = await connectOver(serve(project), kind);
  });

  test('sees the reason of a denied call, which starts no process', async () => {
    const result = await client.call('touch', { file: 'other' });
    expect(result).toMatchObject({
      isError: true,
      structuredContent: { status: 'denied', error: { code: 'policy_no_permit' } },
    });
    expect(result.content[0].text).toContain('symbi policy generate');
    expect(project.has('other')).toBe(false);
    const records = project.events().filter(({ call_id }) => call_id === result.structuredContent.scan_id);
    expect(records).toMatchObject([{ name: 'PolicyEvaluated', outcome: 'refused', decision: { verdict: 'deny' } }]);
  });

  test('is told every fault of an invalid call', async () => {
    const { isError, structuredContent } = await client.call('count', { n: '5x', m: 1 });
    expect(isError).toBe(true);
    expect(structuredContent.error.message).toMatch(/unknown argument "m".*argument "n" must be a whole number/);
  });

  test('gets JSON results that match the schema, and an error for those that do not', async () => {
    expect((await client.call('count', { n: '5' })).structuredContent.results).toEqual({ n: 5 });
    const { isError, structuredContent } = await client.call('count', { n: 11 });
    expect([isError, structuredContent.error.code, structuredContent.results]).toEqual([
      true,
      'output_schema_mismatch',
      undefined,
    ]);
  });

  test('gets just the results where the manifest declines the envelope', async () => {
    expect((await client.call('bare')).structuredContent).toEqual({ status: 200 });
    expect((await client.call('bare', { x: 1 })).structuredContent.status).toBe('denied');
  });

  test('hears of progress, and stops the program by cancelling', async () => {
    const controller = new AbortController();
    const reports = [];
    const call = client.call('wait', {}, { signal: controller.signal, onprogress: (report) => reports.push(report) });
    const pid = await until(() => reports.length > 0 && runningIn(project.dir, /^sleep 600$/)[0]);
    controller.abort();
    await expect(call).rejects.toThrow();
    await until(() =>
      project.events().some(({ name, error }) => name === 'ToolDispatchFinished' && error?.code === 'cancelled'),
    );
    expect(isRunning(pid)).toBe(false);
  });
});
