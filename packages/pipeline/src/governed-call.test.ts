import { NO_PAST } from '@toolclad/cedar-gate/internal';
import { readScope } from '@toolclad/scope/internal';
import { latch, ONLY_APPROVED, person, policies, problem, rig } from '../test/rig.ts';
import { dryRun } from './index.ts';

const { value: scope } = readScope({ path: 'scope.toml', text: '[scope]\ntargets = ["10.0.1.0/24"]' });
const NEEDS_PERSON = { humanApproval: true };
const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) });

describe('a refusal is recorded, and nothing runs', () => {
  test.each([
    ['the agent file', { gate: { agentRefusal: () => problem('ruled_out') } }, {}, 'ruled_out'],
    ['no permit', { gate: { policies: policies('') } }, {}, 'policy_no_permit'],
    ['no scope', {}, { target: '10.0.1.1' }, 'scope_missing'],
    ['the scope', { gate: { scope } }, { target: '10.0.2.1' }, 'out_of_scope'],
    ['the tool', { tool: { obstacle: async () => problem('pin_changed') } }, {}, 'pin_changed'],
    ['nobody to ask', { definition: NEEDS_PERSON }, {}, 'approval_unavailable'],
    ['arguments in a list', {}, [], 'invalid_arguments'],
    ['arguments 65 deep', {}, nested(65), 'invalid_arguments'],
    ['arguments past 1 MiB', {}, { text: 'a'.repeat(1024 * 1024) }, 'invalid_arguments'],
  ])('%s', async (_, options, args, code) => {
    const { call, steps, records } = rig(options);
    expect(await call(args)).toMatchObject({ outcome: 'refused', code, envelope: { status: 'denied' } });
    expect(steps.filter((step) => step !== 'sync')).toEqual(['Started', 'PolicyEvaluated', 'flush']);
    expect(records[1].PolicyEvaluated.refusal.code).toBe(code);
  });

  test('the rate', async () => {
    const { call, executed } = rig({ definition: { callsPerMinute: 1 } });
    expect([(await call()).code, (await call()).code]).toEqual([undefined, 'rate_limited']);
    expect(executed).toHaveLength(1);
  });

  test('the rate, before the arguments are looked at', async () => {
    const { call, executed } = rig({ definition: { callsPerMinute: 1 } });
    await call();
    expect([(await call(nested(65))).code, executed.length]).toEqual(['rate_limited', 1]);
  });

  test('a fault of our own', async () => {
    const { call, executed } = rig({ tool: { prepare: () => JSON.parse('{') } });
    expect(await call()).toMatchObject({ outcome: 'blocked', code: 'internal_error' });
    expect(executed).toEqual([]);
  });
});

test('a call in scope runs, and its tool cannot change what was judged', async () => {
  const { call, executed } = rig({ gate: { scope } });
  expect((await call({ target: '10.0.1.1' })).outcome).toBe('recorded');
  expect(() => (executed[0].arguments.target = '10.0.2.1')).toThrow('read only');
});

test('a dry run denies what the agent file rules out, though policy permits it', async () => {
  const { gate } = rig({ gate: { agentRefusal: () => problem('ruled_out') } });
  const report = await dryRun(gate, { runId: 'r' }, 'act', {}, { past: NO_PAST });
  expect(report).toMatchObject({ decision: { verdict: 'deny' }, denial: { code: 'ruled_out' } });
});

describe('approval', () => {
  test.each([
    ['manifest', { definition: NEEDS_PERSON }],
    ['policy', { gate: { policies: policies(ONLY_APPROVED) } }],
  ])('that the %s asks for is recorded before the call starts', async (reason, options) => {
    const { call, records } = rig({ ...options, relays: [person()] });
    expect((await call()).outcome).toBe('recorded');
    expect(records.slice(1, 4)).toMatchObject([
      { ApprovalRequested: { reason } },
      { ApprovalAnswered: { verdict: 'approved', by: 'ann' } },
      { ToolDispatchStarted: { approval: { by: 'ann' } } },
    ]);
  });

  test('that is denied runs nothing', async () => {
    const { call, executed } = rig({ definition: NEEDS_PERSON, relays: [person(false)] });
    expect((await call()).code).toBe('approval_denied');
    expect(executed).toEqual([]);
  });

  test.each([
    ['policy', ({ gate }) => (gate.policies = policies('')), 'policy_no_permit'],
    ['manifest', ({ tool }) => (tool.definition = { ...tool.definition, contractHash: 'other' }), 'call_changed'],
  ])('does not outlast a change of the %s', async (_, change, code) => {
    const made = rig({ definition: NEEDS_PERSON, relays: [person(true, () => change(made))] });
    expect((await made.call()).code).toBe(code);
    expect(made.executed).toEqual([]);
  });
});

describe('a call that waited for its turn is judged again', () => {
  test.each([
    ['policy forbids it', ({ gate }) => (gate.policies = policies('')), 'policy_no_permit'],
    ['policy wants a person', ({ gate }) => (gate.policies = policies(ONLY_APPROVED)), 'call_changed'],
    [
      'the manifest differs',
      ({ tool }) => (tool.definition = { ...tool.definition, contractHash: 'b' }),
      'call_changed',
    ],
    ['its twin is unconfirmed', () => ({ ending: 'lost' }), 'unconfirmed_repeat'],
  ])('and is refused if by then %s', async (_, change, code) => {
    const [running, queued] = [latch(), latch()];
    const execute = async () => {
      running.open();
      await queued.opened;
      await new Promise(setImmediate);
      return { ending: 'finished', ...change(made) };
    };
    const made = rig({ definition: { maxConcurrent: 1 }, tool: { execute } });
    const first = made.call();
    await running.opened;
    made.tool.obstacle = async () => queued.open();
    expect((await made.call()).code).toBe(code);
    await first;
    expect(made.executed).toHaveLength(1);
  });
});

describe('a call whose effect is unknown', () => {
  const tool = { execute: () => ({ ending: 'lost' }) };

  test('is not repeated', async () => {
    const { call, executed } = rig({ tool });
    await call({ n: 1 });
    expect([(await call({ n: 1 })).code, (await call({ n: 2 })).code]).toEqual(['unconfirmed_repeat', undefined]);
    expect(executed).toHaveLength(2);
  });

  test('is still called a repeat when nobody answers, with no invitation to call again', async () => {
    const absent = person(true, () => latch().opened);
    const { call, executed } = rig({ tool, approval: { relays: [absent], timeoutSeconds: 0.01 } });
    await call();
    expect((await call()).envelope.error).toMatchObject({
      code: 'approval_expired',
      hint: expect.stringMatching(/^Do not repeat it/),
    });
    expect(executed).toHaveLength(1);
  });

  test('is repeated once a person has been told that it is a repeat', async () => {
    const relay = person();
    const { call, executed } = rig({ tool, relays: [relay] });
    await call();
    await call();
    expect(relay.asked).toMatchObject([{ reason: 'repeat' }]);
    expect(executed).toHaveLength(2);
  });
});
