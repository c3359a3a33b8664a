import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openProject } from './internal.ts';

const SUM = {
  type: 'object',
  properties: { a: { type: 'integer', maximum: 99 }, tags: { type: 'array', items: { type: 'string' } } },
  required: ['a'],
};
let dir, run;

beforeEach(() => {
  dir = realpathSync(mkdtempSync(join(tmpdir(), 'native-')));
  for (const folder of ['tools', 'policies', '.symbiont']) mkdirSync(join(dir, folder), { mode: 0o700 });
  writeFileSync(
    join(dir, 'policies/all.cedar'),
    'permit (principal, action, resource) unless { context.invocation.arguments has a && context.invocation.arguments.a == 9 };',
  );
});
afterEach(async () => {
  await run?.close();
  rmSync(dir, { recursive: true });
});

async function call(tool, args) {
  await run?.close();
  run = (await openProject(dir, { tools: [{ name: 'native', ...tool }] })).startRun();
  const { outcome, envelope } = await run.call('native', args);
  return { outcome, results: envelope.results, ...envelope.error };
}

test('is typed and judged before its handler runs', async () => {
  const handler = jest.fn(({ a }) => ({ twice: a * 2 }));
  expect((await call({ inputSchema: SUM, handler }, { a: '4' })).results).toEqual({ twice: 8 });
  for (const args of [{ a: '9' }, { a: 100 }, { a: '0x1' }, {}, { a: 1, b: 2 }, { a: 1, tags: [1] }]) {
    expect((await call({ inputSchema: SUM, handler }, args)).outcome).toBe('refused');
  }
  expect(handler).toHaveBeenCalledTimes(1);
});

test.each([
  [
    'throws',
    { handler: () => Promise.reject(new Error('no row')) },
    { outcome: 'recorded', code: 'tool_failed', message: 'no row' },
  ],
  [
    'never ends',
    { handler: () => new Promise(() => undefined), timeoutSeconds: 0.01 },
    { outcome: 'unconfirmed', code: 'timeout' },
  ],
  ['breaks its schema', { handler: () => ({ a: 'x' }), outputSchema: SUM }, { code: 'output_schema_mismatch' }],
  ['returns a bigint', { handler: () => ({ id: 10n }) }, { outcome: 'recorded', results: { id: 10 } }],
  [
    'returns a cycle',
    { handler: (args) => Object.assign(args, { args }) },
    { outcome: 'unconfirmed', code: 'result_unusable', hint: expect.stringContaining('The tool ran') },
  ],
  [
    'only reads, and returns NaN',
    { handler: () => NaN, readOnly: true },
    { outcome: 'recorded', code: 'result_unusable' },
  ],
  ['needs a person', { handler: () => 1, humanApproval: true }, { code: 'approval_unavailable' }],
])('a tool that %s', async (_, tool, expected) => expect(await call(tool, {})).toMatchObject(expected));

test.each([
  { $ref: '#/$defs/nine' },
  { anyOf: [{ $ref: '#/$defs/nine' }, { type: 'null' }] },
  { type: ['string', 'integer'] },
])('a rule holds for an argument declared as %j', async (a) => {
  const tool = { inputSchema: { $defs: { nine: { type: 'integer' } }, properties: { a } }, handler: () => 1 };
  expect([(await call(tool, { a: 9 })).outcome, (await call(tool, { a: 8 })).outcome]).toEqual(['refused', 'recorded']);
});

test.each(['toString', 'valueOf', 'constructor'])('values with the key %s are compared as data', async (key) => {
  const value = { [key]: {} };
  const properties = { list: { uniqueItems: true }, one: { enum: [value] }, fixed: { const: value } };
  const tool = { inputSchema: { properties }, outputSchema: { properties }, handler: jest.fn((args) => args) };
  expect((await call(tool, { list: [value, {}], one: value, fixed: value })).results).toMatchObject({ one: value });
  expect((await call(tool, { list: [value, value] })).message).toContain('duplicate items');
  expect((await call(tool, { one: { [key]: 1 } })).message).toContain(`allowed values: [{"${key}":{}}]`);
  expect((await call(tool, { fixed: { [key]: 1 } })).code).toBe('invalid_arguments');
  expect(tool.handler).toHaveBeenCalledTimes(1);
});

test.each([
  { anyOf: [{ properties: { n: {} } }, { properties: { m: {} } }] },
  { allOf: [{ patternProperties: { '^n$': {} } }] },
  { $ref: '#/$defs/tree', $defs: { tree: { properties: { n: {}, below: { $ref: '#/$defs/tree' } } } } },
])('no inherited name gets past unevaluatedProperties beside %j', async (schema) => {
  const tool = { inputSchema: { ...schema, unevaluatedProperties: false }, handler: jest.fn(() => 1) };
  for (const key of ['other', 'constructor', 'toString', '__proto__'])
    expect([key, (await call(tool, { n: 1, [key]: 1 })).code]).toEqual([key, 'invalid_arguments']);
  expect(tool.handler).not.toHaveBeenCalled();
  expect((await call(tool, { n: 1 })).outcome).toBe('recorded');
});

test('null arrives where the schema allows it, and elsewhere leaves an optional argument out', async () => {
  const properties = { owner: { type: ['string', 'null'], default: 'me' }, size: { type: 'integer', default: 3 } };
  const handler = jest.fn();
  await call({ inputSchema: { properties }, handler }, { owner: null, size: null });
  expect(handler.mock.calls.map(([args]) => args)).toEqual([{ owner: null, size: 3 }]);
});

test('a long integer reaches the handler as a bigint, and comes back with every digit', async () => {
  const id = 9223372036854775001n;
  const handler = jest.fn(({ ids }) => ({ id: ids[0] }));
  const inputSchema = { properties: { ids: { type: 'array', items: { type: 'integer' }, uniqueItems: true } } };
  const { results } = await call({ inputSchema, handler }, { ids: [id, String(id + 1n), 7] });
  expect(String(results.id)).toBe(String(id));
  expect((await call({ inputSchema, handler }, { ids: [Number(id)] })).message).toContain('rounded');
  expect(handler.mock.calls.map(([args]) => args)).toEqual([{ ids: [id, id + 1n, 7] }]);
});

test('a pattern cannot stall the gate', async () => {
  const inputSchema = { properties: { text: { type: 'string', pattern: '^(a+)+$' } } };
  expect((await call({ inputSchema, handler: () => 1 }, { text: `${'a'.repeat(60)}b` })).code).toBe(
    'invalid_arguments',
  );
});

test("a callback manifest is the function's contract", async () => {
  writeFileSync(
    join(dir, 'tools/native.clad.toml'),
    'tool = { name = "native", description = "d", dispatch = "callback" }\nargs.file = { type = "path" }',
  );
  const handler = jest.fn(({ file }) => file);
  expect((await call({ handler }, { file: './a.txt' })).results).toEqual({ raw_output: join(dir, 'a.txt') });
  expect([(await call({ handler }, { file: '../a' })).outcome, handler.mock.calls.length]).toEqual(['refused', 1]);
  const without = await openProject(dir);
  expect([without.tools, without.warnings[0].code]).toEqual([[], 'callback_missing']);
});

test('a faulty registration stops the project', async () => {
  const takesText = { name: 'text', inputSchema: { type: 'string' }, handler: () => '' };
  await expect(openProject(dir, { tools: [takesText] })).rejects.toThrow('the type "object"');
  await expect(openProject(dir, { tools: [{ name: 'no handler' }] })).rejects.toMatchObject({ code: 'native_invalid' });
  writeFileSync(join(dir, 'symbiont.toml'), 'native.modules = ["absent.js"]');
  await expect(openProject(dir)).rejects.toMatchObject({ diagnostics: [{ code: 'native_invalid', line: 1 }] });
});
