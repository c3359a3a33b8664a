import { ToolCladError } from '@toolclad/contract/internal';
import { ONLY_APPROVED, OUTPUT, person, policies, problem, rig } from '../test/rig.ts';

const rigWith = (ask) => rig({ gate: { policies: policies(ONLY_APPROVED) }, relays: [{ name: 'desk', ask }] });
const answerIn = (records) => records.find(({ ApprovalAnswered }) => ApprovalAnswered).ApprovalAnswered;

test.each([
  ['caller', ({ controller }) => controller.abort()],
  ['shutdown', ({ run }) => run.close('Shutdown')],
  ['revocation', ({ run }) => run.close('Revoked')],
  ['run_end', ({ run }) => run.close()],
])('the journal says that a held call was cancelled by: %s', async (cause, cancel) => {
  const controller = new AbortController();
  const { run, call, records, executed } = rigWith(() => new Promise(() => void cancel({ run, controller })));
  expect((await call({}, { signal: controller.signal })).code).toBe('cancelled');
  expect([answerIn(records), executed]).toMatchObject([{ verdict: 'cancelled', cause }, []]);
});

test('an approval that is overruled keeps its name, runs nothing and leaves no standing approval', async () => {
  const overruled = { code: 'run_ended', message: 'the token is gone', hint: '' };
  const answers = [{ approved: true, by: 'ann', standing: { seconds: 60 }, overruled }];
  const { call, records, executed } = rigWith(async () => answers.shift() ?? { approved: false, by: 'bo' });
  expect([(await call()).code, (await call()).code, executed]).toEqual(['run_ended', 'approval_denied', []]);
  expect(answerIn(records)).toMatchObject({ verdict: 'approved', by: 'ann' });
});

test('a relay that makes its question one about another call has not approved this one', async () => {
  const { call, executed } = rigWith(async (request) => {
    request.call_fingerprint = 'sha256:other';
    return { approved: true, by: 'ann' };
  });
  expect([(await call()).code, executed]).toEqual(['call_changed', []]);
});

test.each([
  ['history', 'context.history.labels.contains("private")', expect.stringContaining('; the agent has seen "private"')],
  ['policy', 'context.invocation.arguments has to', 'a person denied this call of act'],
])(
  'a denial names what the agent has seen only if that is why a person was asked (%s)',
  async (reason, when, message) => {
    const desk = person(false);
    const text = `permit (principal, action, resource);
    forbid (principal, action, resource) when { ${when} } unless { context.has_human_approval };`;
    const definition = { output: { ...OUTPUT, labels: ['private'] } };
    const { call, executed } = rig({ definition, gate: { policies: policies(text) }, relays: [desk] });
    await call();
    expect((await call({ to: 'a' })).envelope.error.message).toEqual(message);
    expect([desk.asked, executed.length]).toMatchObject([
      [{ reason, label_origins: { private: [{ tool: 'act' }] } }],
      1,
    ]);
  },
);

test('a full queue has a new call tried later, and the repeat of an unconfirmed one not at all', async () => {
  const ask = () => Promise.reject(new ToolCladError(problem('too_many_calls')));
  const tool = { execute: () => ({ ending: 'lost' }) };
  const { call, gate, executed } = rig({ tool, relays: [{ name: 'queue', ask }] });
  await call({ n: 1 });
  gate.policies = policies(ONLY_APPROVED);
  const codes = [(await call({ n: 2 })).code, (await call({ n: 1 })).code];
  expect([codes, executed.length]).toEqual([['too_many_calls', 'unconfirmed_repeat'], 1]);
});
