import { ONLY_APPROVED, person, policies, rig } from '../test/rig.ts';

const PERMIT_ALL = 'permit (principal, action, resource);';
const observing = (condition) =>
  `@id("trial") @mode("observe") forbid (principal, action, resource) when { ${condition} };`;

test.each([
  ['true', 'deny'],
  ['context.missing', 'deny'],
  ['context.history.count == 0 && !context.has_human_approval', 'approval'],
  ['context.has_human_approval', undefined],
  ['false', undefined],
])(
  'a forbid that observes %s asks nobody, lets the call run, and journals the verdict %s',
  async (condition, verdict) => {
    const desk = person();
    const { call, records, executed } = rig({
      gate: { policies: policies(PERMIT_ALL + observing(condition)) },
      relays: [desk],
    });
    await call();
    const { decision } = records.find((record) => record.ToolDispatchStarted).ToolDispatchStarted;
    expect([executed.length, desk.asked, decision.verdict]).toEqual([1, [], 'allow']);
    expect(decision.observed).toEqual(verdict && [{ policy: 'trial', verdict }]);
  },
);

test('an observing forbid on the history is not why a person is asked', async () => {
  const desk = person();
  const set = policies(ONLY_APPROVED + observing('context.history.count == 0'));
  const { call, executed } = rig({ gate: { policies: set }, relays: [desk] });
  await call();
  expect([executed.length, desk.asked.map(({ reason }) => reason)]).toEqual([1, ['policy']]);
  expect(set.historyReaders.size).toBe(0);
});

test('an observing forbid permits nothing, and a set without one has nothing to evaluate twice', async () => {
  const { call, executed } = rig({ gate: { policies: policies(observing('true')) } });
  expect([(await call()).code, executed]).toEqual(['policy_no_permit', []]);
  expect(policies(PERMIT_ALL).observe).toBeUndefined();
});

test("a permit that reads the history and holds is not why a manifest's call needs a person", async () => {
  const desk = person();
  const set = policies('permit (principal, action, resource) when { context.history.count < 5 };');
  await rig({ definition: { humanApproval: true }, gate: { policies: set }, relays: [desk] }).call();
  expect(desk.asked).toMatchObject([{ reason: 'manifest' }]);
});

test('a policy set with only its public members still denies by the name of its forbid', async () => {
  const { size, decide } = policies('@id("never") forbid (principal, action, resource);');
  const { call, executed } = rig({ gate: { policies: { size, decide } } });
  expect((await call()).envelope.error).toMatchObject({
    code: 'policy_forbidden',
    message: expect.stringContaining('"never"'),
  });
  expect(executed).toEqual([]);
});
