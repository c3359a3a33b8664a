import { z } from 'zod';
import { openProject } from '@toolclad/host';
import { PERMIT_ALL, Scratch } from './kit/scratch.ts';

const POLICIES = `forbid (principal, action, resource) when { context.invocation.arguments has to && context.invocation.arguments.to == "root" };
  forbid (principal, action, resource) when { context has tenant && context.tenant == "barred" };`;
const runs = [];
afterEach(() => Promise.all(runs.splice(0).map((run) => run.close())));

async function open(tool) {
  const settings = 'state.dir = "../own-state"\ncontext.tenant = "barred"';
  const { dir } = new Scratch({ ...PERMIT_ALL, 'policies/more.cedar': POLICIES, 'symbiont.toml': settings });
  const handler = jest.fn((args) => args);
  const project = await openProject(dir, { tools: [{ name: 'mail', handler, ...tool }] });
  const start = (options) => runs[runs.push(project.startRun({ context: { tenant: 'acme' }, ...options })) - 1];
  return { handler, start };
}
const outcomeOf = async (run, args) => {
  const { results, error } = (await run.call('mail', args)).envelope;
  return error?.code ?? results;
};

describe('a Zod schema', () => {
  test('is listed as JSON Schema, and policies judge what it makes of the arguments', async () => {
    const to = z
      .string()
      .trim()
      .refine((name) => Promise.resolve(name !== 'nobody'), 'is nobody');
    const { handler, start } = await open({ inputSchema: z.object({ to, copies: z.int().default(1) }) });
    const run = start();
    expect((await run.listTools())[0].inputSchema).toMatchObject({ required: ['to'], additionalProperties: false });
    expect((await run.call('mail', { to: 'nobody' })).envelope.error.message).toBe('to: is nobody');
    expect(await outcomeOf(run, { to: ' root ' })).toBe('policy_forbidden');
    expect(await outcomeOf(run, { to: 'ada', bcc: 'eve' })).toBe('invalid_arguments');
    expect(handler).not.toHaveBeenCalled();
    expect(await outcomeOf(run, { to: ' ada ' })).toEqual({ to: 'ada', copies: 1 });
  });

  test('may not turn an argument into what JSON lacks, and must give JSON Schema', async () => {
    const { handler, start } = await open({
      inputSchema: z.object({ at: z.string().transform((text) => new Date(text)) }),
    });
    expect([await outcomeOf(start(), { at: '2026-01-01' }), handler.mock.calls]).toEqual(['native_invalid', []]);
    await expect(open({ inputSchema: z.object({ at: z.date() }) })).rejects.toMatchObject({ code: 'native_invalid' });
  });
});

test('a misspelt key is refused, where it would turn a guard off', async () => {
  await expect(open({ human_approval: true })).rejects.toThrow('humanApproval');
  await expect(open({ inputSchema: { to: z.string() } })).rejects.toThrow('a table of schemas');
  const { start } = await open({ own: 1 });
  expect(() => start({ contxt: {} })).toThrow('"context"');
  expect(() => start({ context: { tenat: 'barred' } })).toThrow('"tenant"');
});

describe("a run's context", () => {
  test("beats the project's, and is fixed when the run starts", async () => {
    const { start } = await open();
    const context = { tenant: 'acme' };
    const run = start({ context });
    context.tenant = 'barred';
    expect([
      await outcomeOf(run),
      await outcomeOf(start({ context })),
      await outcomeOf(start({ context: {} })),
    ]).toEqual([{}, 'policy_forbidden', 'policy_forbidden']);
  });

  test.each([
    { has_human_approval: true },
    { user: { __entity: { type: 'Agent', id: 'a' } } },
    { user: undefined },
    'acme',
  ])('cannot be %j', async (context) => {
    const { start } = await open();
    expect(() => start({ context })).toThrow(/the context/);
  });

  test('keeps a standing approval to itself', async () => {
    const { start } = await open({ humanApproval: true });
    const ask = jest.fn(() => Promise.resolve({ approved: true, by: 'ada', standing: { seconds: 60 } }));
    const asked = [];
    for (const tenant of ['acme', 'acme', 'globex']) {
      expect(await outcomeOf(start({ context: { tenant }, approval: { relays: [{ name: 'own', ask }] } }))).toEqual({});
      asked.push(ask.mock.calls.length);
    }
    expect(asked).toEqual([1, 1, 2]);
  });
});
