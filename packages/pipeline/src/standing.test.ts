import { renderRequest } from '@toolclad/approval';
import { latch, ONLY_APPROVED, policies, rig } from '../test/rig.ts';

const parameter = (name, kind = 'string') => ({ name, kind, type: kind, list: false, sensitive: false });
const PARAMETERS = [parameter('to'), parameter('amount', 'integer')];
const FOR_AN_HOUR = { approved: true, by: 'ann', standing: { seconds: 3600, any: ['amount'] } };

/** Somebody who gives these answers, and denies whatever comes after them. */
function desk(...answers) {
  const asked = [];
  return {
    name: 'desk',
    asked,
    ask: async (request) => (asked.push(request), answers.shift() ?? { approved: false, by: 'ann' }),
  };
}

function rigWith(relay, { definition, gate, ...rest } = {}) {
  const rules = { policies: policies(ONLY_APPROVED), ...gate };
  return rig({ definition: { parameters: PARAMETERS, ...definition }, gate: rules, relays: [relay], ...rest });
}

describe('a standing approval never covers', () => {
  test('a critical tool', async () => {
    const { call, executed } = rigWith(desk(FOR_AN_HOUR), { definition: { riskTier: 'critical' } });
    expect((await call({ to: 'a' })).envelope.error.message).toContain('never covers a critical tool');
    expect(executed).toEqual([]);
  });

  test('the repeat of an unconfirmed call', async () => {
    const relay = desk(FOR_AN_HOUR);
    const { call, executed } = rigWith(relay, { tool: { execute: () => ({ ending: 'lost' }) } });
    await call({ to: 'a' });
    expect((await call({ to: 'a' })).code).toBe('approval_denied');
    expect([relay.asked.map(({ reason }) => reason), executed.length]).toEqual([['policy', 'repeat'], 1]);
  });

  test('a call that its history holds, even among calls that come at once', async () => {
    const budget =
      'forbid (principal, action, resource) when { context.history.total.amount > 100 } unless { context.has_human_approval };';
    const relay = desk(FOR_AN_HOUR);
    const { call, executed } = rigWith(relay, { gate: { policies: policies(ONLY_APPROVED + budget) } });
    await call({ to: 'a', amount: 30 });
    await Promise.all([1, 2, 3, 4].map(() => call({ to: 'a', amount: 30 })));
    expect([relay.asked.map(({ reason }) => reason), executed.length]).toEqual([['policy', 'history', 'history'], 3]);
  });

  const permit = (condition) => `permit (principal, action, resource) when { ${condition} };\n`;
  const WITHIN = 'context.history.total.amount <= 100';
  const ASK = '\nforbid (principal, action, resource) unless { context.has_human_approval };';
  test.each([
    ['a permit of its own', ONLY_APPROVED + permit(WITHIN)],
    ['one permit', permit(`${WITHIN} || context.has_human_approval`)],
    ['a permit, beside a forbid that asks anyway', ONLY_APPROVED + permit(WITHIN) + ASK],
    ['a permit for known values', ONLY_APPROVED + permit('context.invocation.seen.to.contains("customer")')],
  ])('a call that is past what its history allows in %s', async (_, text) => {
    const relay = desk(FOR_AN_HOUR);
    const { call, executed } = rigWith(relay, { gate: { policies: policies(text) } });
    for (const amount of [150, 9000]) await call({ to: 'a', amount });
    expect([relay.asked.map(({ reason }) => reason), executed]).toEqual([['history', 'history'], []]);
  });

  test.each([
    ['holds', permit(WITHIN) + ASK],
    ['needs a person in any case', permit(`context.has_human_approval && ${WITHIN}`)],
    [
      'is for another tool',
      ONLY_APPROVED + permit('action == Action::"tool_call::other" && context.history.count > 5'),
    ],
  ])('less because a permit reads the history, if that permit %s', async (_, text) => {
    const relay = desk(FOR_AN_HOUR);
    const { call, executed } = rigWith(relay, { gate: { policies: policies(text) } });
    for (const amount of [10, 20]) await call({ to: 'a', amount });
    expect([relay.asked.map(({ reason }) => reason), executed.length]).toEqual([['policy'], 2]);
  });

  test("another person's call, or one under an edited manifest", async () => {
    const person = (id) => ({ id, name: id, aliases: [] });
    const { call, gate, tool, executed } = rigWith(desk(FOR_AN_HOUR), { gate: { person: person('bo') } });
    const codes = [(await call({ to: 'a' })).code, (await call({ to: 'a' })).code];
    gate.person = person('cy');
    codes.push((await call({ to: 'a' })).code);
    gate.person = person('bo');
    tool.definition = { ...tool.definition, contractHash: 'sha256:d' };
    codes.push((await call({ to: 'a' })).code);
    expect([codes, executed.length]).toEqual([[undefined, undefined, 'approval_denied', 'approval_denied'], 2]);
  });

  test('a call that was waiting for its turn when the approval lapsed', async () => {
    const [started, done] = [latch(), latch()];
    const tool = { execute: () => (started.open(), done.opened) };
    const { call, executed } = rigWith(desk(FOR_AN_HOUR), { definition: { maxConcurrent: 1 }, tool });
    const first = call({ to: 'a' });
    await started.opened;
    const second = call({ to: 'a' });
    await new Promise(setImmediate);
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_001);
    done.open();
    const codes = [(await first).code, (await second).code];
    clock.mockRestore();
    expect([codes, executed.length]).toEqual([[undefined, 'approval_denied'], 1]);
  });
});

test.each([
  [[], { edited: 'a.txt' }, 'approval_denied'],
  [['to'], { to: 'a.txt', edited: 'a.txt' }, 'approval_denied'],
  [['report'], { edited: 'a.txt' }, undefined],
  [['report'], { report: 'c.txt' }, undefined],
  [['report'], { edited: 'b.txt' }, 'approval_denied'],
  [['report'], { edited: 'cover.txt' }, 'approval_denied'],
  [['logs'], { logs: ['c.txt', 'd.txt'] }, undefined],
  [['logs'], { logs: ['a.txt'], edited: 'a.txt' }, 'approval_denied'],
])('after a standing approval of an upload with any %j, one with %j has the error %s', async (any, change, code) => {
  const path = (name, list = false) => ({ ...parameter(name), type: 'path', list });
  const definition = { parameters: [parameter('to'), path('report'), path('logs', true)] };
  const { call, tool, executed } = rigWith(desk({ ...FOR_AN_HOUR, standing: { seconds: 3600, any } }), { definition });
  const { prepare } = tool;
  const upload = async ({ edited, ...args }) => {
    const files = ['cover.txt', args.report, ...args.logs].map((path) => ({
      path,
      hash: path === edited ? 'edited' : path,
    }));
    tool.prepare = (...given) => {
      const prepared = prepare(...given);
      prepared.invocation.operation.files = files;
      return prepared;
    };
    return (await call(args)).code;
  };
  const approved = { to: 'x', report: 'a.txt', logs: ['b.txt'] };
  const codes = [await upload(approved), await upload(approved), await upload({ ...approved, ...change })];
  expect([codes, executed.length]).toEqual([[undefined, undefined, code], code ? 2 : 3]);
});

test.each([
  ['its approvers', { by: 'ann', groups: ['finance'] }, undefined],
  ['nobody else', { by: 'finance', groups: ['sales'] }, 'approval_unavailable'],
  ['not the person in whose name it is', { by: 'BO@example.com', groups: ['finance'] }, 'approval_unavailable'],
  ['nor them under another name', { by: 'Bo B', aliases: ['u-17'], groups: ['finance'] }, 'approval_unavailable'],
])("a program's own relay may approve for %s", async (_, approver, code) => {
  const person = { id: 'issuer u-17', name: 'bo@example.com', aliases: ['u-17'] };
  const { call, executed } = rigWith(desk({ approved: true, ...approver }), {
    definition: { approvers: ['finance'] },
    gate: { person },
  });
  expect([(await call({ to: 'a' })).code, executed.length]).toEqual([code, code ? 0 : 1]);
});

test('a run that another takes over from outlasts its longest wait for a person', () => {
  const { run } = rig({ lifetimeMs: 0, isRenewed: true });
  expect([run.isDue, run.deadline > Date.now() + 20_000]).toEqual([true, true]);
});

test('whoever is asked about a budget is told the count and the total that the policy read', async () => {
  const budget =
    'forbid (principal, action, resource) when { context.history.total.amount > 100 } unless { context.has_human_approval };';
  const relay = desk();
  const { call } = rigWith(relay, { gate: { policies: policies(`permit (principal, action, resource); ${budget}`) } });
  for (const amount of [40, 50, 30]) await call({ to: 'a', amount });
  expect(relay.asked.map(({ history }) => history)).toEqual([{ count: 2, total: { amount: '120' } }]);
  expect(renderRequest(relay.asked[0])).toContain(
    '\n  earlier calls: 2\n  total: amount comes to 120 with this call\n',
  );
});

test("one person's unconfirmed call holds their own repeat, and not another person's call", async () => {
  const { call, gate, records } = rig({ tool: { execute: () => ({ ending: 'lost' }) } });
  const isRepeat = [];
  for (const id of ['bo', 'cy', 'bo', 'cy']) {
    gate.person = { id, name: id, aliases: [] };
    isRepeat.push((await call({ to: 'a' })).code === 'unconfirmed_repeat');
  }
  expect(isRepeat).toEqual([false, false, true, true]);
  // A database also matches by the intent.
  expect(new Set(records.flatMap((record) => record.ToolDispatchStarted?.intent ?? [])).size).toBe(2);
});
