import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { canonicalJson } from '@toolclad/contract/internal';
import { readJournal, readPublicKey } from '@toolclad/evidence/internal';
import fc from 'fast-check';
import { fuzz, mutated, SPECIAL_KEYS, textOf } from '#fuzz';
import { openProject } from './internal.ts';

const POLICIES = `
permit (principal, action, resource) unless { resource.tool_name == "guarded" };
permit (principal, action, resource) when { context.invocation.arguments.data == principal };
permit (principal, action, resource) when { context.invocation.arguments.data.isLoopback() };
permit (principal, action, resource) when { context.invocation.arguments.list.contains(principal) };
permit (principal, action, resource) when { context.invocation.arguments == principal };
forbid (principal, action, resource)
when { context.invocation.arguments has note && context.invocation.arguments.note == "stop" };`;
const MANIFEST = `tool = { name = "declared", description = "d", dispatch = "callback" }
[args]
note = { type = "literal_text" }
data = { type = "json" }
constructor = { type = "object" }
list = { type = "array", items = "json" }`;
const PROPERTIES = {
  note: { type: 'string' },
  data: {},
  constructor: { anyOf: [{ enum: [{ a: 1 }] }, { const: { valueOf: 1 } }, { type: 'object' }] },
  list: { type: 'array', uniqueItems: true },
};
const FORGERIES = [
  { __entity: { type: 'Agent', id: 'default' } },
  { __extn: { fn: 'ip', arg: '127.0.0.1' } },
  { type: 'Agent', id: 'default' },
  JSON.parse('{"__proto__": {"note": "stop", "polluted": true}}'),
  { constructor: { prototype: { polluted: true } } },
];
const PIECES = [...'{}[]",:\\\n\0', '\ud800', '\udc00', '\\ud800', '1e999', '-0', 'null', 'stop', ...SPECIAL_KEYS];

const nested = (depth, [open, close]) => JSON.parse(`${open.repeat(depth)}1${close.repeat(depth)}`);
const objectOf = (key, value) => fc.array(fc.tuple(key, value), { maxLength: 3 }).map(Object.fromEntries);
const anyKey = fc.oneof(fc.constantFrom('a', ...SPECIAL_KEYS), textOf(PIECES, 2));
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 0, -1, 0.5, 2 ** 53, 1e300, 'stop', ...FORGERIES),
    textOf(PIECES, 3),
    fc.array(tie('json'), { maxLength: 3 }),
    objectOf(anyKey, tie('json')),
  ),
}));
const deep = fc.tuple(fc.constantFrom(31, 33, 63, 65, 130, 20_000), fc.constantFrom(['[', ']'], ['{"a":', '}']));
const declared = fc.record(
  {
    note: fc.oneof(fc.constantFrom('stop', 'go'), textOf(PIECES, 2)),
    data: json,
    constructor: objectOf(anyKey, json),
    list: fc.oneof(
      fc.array(json, { maxLength: 3 }),
      json.map((item) => [item, item]),
    ),
  },
  { requiredKeys: [] },
);
const anyArguments = fc.oneof(
  { arbitrary: declared, weight: 3 },
  fc.tuple(declared, objectOf(anyKey, json)).map(([known, others]) => ({ ...known, ...others })),
  json,
);
const tool = fc.constantFrom('declared', 'closed', 'open', 'guarded');

let dir, project;
const handled = [];

beforeAll(async () => {
  dir = realpathSync(mkdtempSync(join(tmpdir(), 'fuzz-')));
  for (const folder of ['tools', 'policies', '.symbiont']) mkdirSync(join(dir, folder), { mode: 0o700 });
  writeFileSync(join(dir, 'policies/all.cedar'), POLICIES);
  writeFileSync(join(dir, 'tools/declared.clad.toml'), MANIFEST);
  const handler = (args) => ({ count: handled.push(args) });
  const open = { properties: PROPERTIES, additionalProperties: true };
  const schemas = { declared: undefined, closed: { properties: PROPERTIES }, open, guarded: open };
  const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema, handler }));
  project = await openProject(dir, { tools });
});
afterAll(() => rmSync(dir, { recursive: true }));

/** Makes one call in a run of its own, and gives the verified events of its journal. */
async function journalled(name, args) {
  const run = project.startRun();
  const { outcome, envelope } = await run.call(name, args);
  await run.close();
  const events = {};
  for await (const { event } of readJournal(run.journalPath, { publicKeyHex: readPublicKey(project.stateDir) }))
    events[event.name] = event.body;
  for (const path of [run.journalPath, join(project.stateDir, 'evidence')])
    rmSync(path, { recursive: true, force: true });
  return { outcome, error: envelope.error, events };
}

async function isGoverned(name, args) {
  const { outcome, error, events } = await journalled(name, args);
  const [ran, ...again] = handled.splice(0);
  if (!ran) {
    expect(`${outcome} ${error.code} ${error.message}`).toMatch(/^refused (invalid_arguments|policy_(?!error))/);
    return expect(events.PolicyEvaluated.refusal.code).toBe(error.code);
  }
  expect({ outcome, again, name }).toEqual({
    outcome: 'recorded',
    again: [],
    name: expect.not.stringMatching('guarded'),
  });
  expect(ran.note).not.toBe('stop');
  const { arguments: recorded, decision } = events.ToolDispatchStarted;
  expect(canonicalJson(recorded)).toBe(canonicalJson(ran));
  const judged = decision.request.context.invocation.arguments;
  expect(Object.keys(judged).sort()).toEqual(Object.keys(ran).sort());
  for (const [key, value] of Object.entries(judged)) {
    const notPlain = [value].flat().filter((each) => typeof each === 'object');
    // The record has null for an argument that was cleared, and for no other.
    expect(notPlain).toEqual(ran[key] === null ? [null] : []);
  }
  if (name !== 'declared') expect(new Set(ran.list?.map(canonicalJson)).size).toBe(ran.list?.length ?? 0);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return { data: text };
  }
}

fuzz('arguments', 15, {
  'a call is refused on the record, or Cedar, the journal and the tool see the same plain values': fc.asyncProperty(
    tool,
    anyArguments.map(JSON.stringify),
    (name, text) => isGoverned(name, JSON.parse(text)),
  ),
  'so is one whose JSON is damaged': fc.asyncProperty(
    tool,
    mutated(declared.map(JSON.stringify), PIECES),
    (name, text) => isGoverned(name, parsed(text)),
  ),
  'so is one that nests deeply': fc.asyncProperty(
    tool,
    fc.constantFrom(...Object.keys(PROPERTIES)),
    deep,
    (name, key, shape) => isGoverned(name, { [key]: nested(...shape) }),
  ),
});
