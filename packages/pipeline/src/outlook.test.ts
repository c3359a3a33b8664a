import { ToolCladError } from '@toolclad/contract/internal';
import { localLedgers } from '@toolclad/store';
import { scratchDirectory } from '#kit/state.ts';
import { policies, problem, rig } from '../test/rig.ts';
import { dryRun } from './dry-run.ts';
import { outlookOf } from './outlook.ts';

function rehearsing(options) {
  const ledger = localLedgers(scratchDirectory())('a');
  const { gate, call } = rig({ ledger, ...options });
  const run = { runId: 'dry', agent: 'a' };
  const outlook = async (args = {}, reader) =>
    outlookOf(gate, run, await dryRun(gate, run, 'act', args, ledger.history), ledger, reader);
  return { call, outlook, ledger };
}

test('the repeat of an unconfirmed call would need a person, and another call would not', async () => {
  const { call, outlook } = rehearsing({ tool: { execute: () => ({ ending: 'lost' }) } });
  await call({ to: 'a' });
  expect(await outlook({ to: 'a' })).toMatchObject({ verdict: 'approval', reason: 'repeat' });
  expect([(await outlook({ to: 'b' })).verdict, (await call({ to: 'a' })).code]).toEqual(['run', 'unconfirmed_repeat']);
});

test("an executor is asked with the caller's allowances, as for a call that is held", async () => {
  const quota = { name: 'requests', limit: 1 };
  const spent = { code: 'allowance_spent', message: 'spent', hint: '' };
  const obstacle = async ({ meter, needsApproval }) => (needsApproval && meter.peek(quota) > 0 ? spent : undefined);
  const { outlook, ledger } = rehearsing({ tool: { obstacle } });
  expect((await outlook()).verdict).toBe('run');
  ledger.allowances.charge(quota);
  expect(await outlook()).toMatchObject({ verdict: 'refused', refusal: spent });
});

test('only somebody who may read a file learns whether a change fits it', async () => {
  const { outlook } = rehearsing({
    tool: { diff: () => Promise.reject(new ToolCladError(problem('text_not_found'))) },
  });
  expect(await outlook()).toMatchObject({ verdict: 'run', unchecked: [expect.stringContaining('fits the file')] });
  expect((await outlook({}, { mayReadFiles: true })).refusal.code).toBe('text_not_found');
});

test.each([
  ['policy_no_permit', { gate: { policies: policies('') } }, {}],
  ['scope_missing', {}, { target: '10.0.1.1' }],
])('a call that would end in %s is said to be refused, and its executor is not asked', async (code, options, args) => {
  const obstacle = jest.fn();
  const { outlook } = rehearsing({ ...options, tool: { obstacle } });
  expect(await outlook(args)).toMatchObject({ verdict: 'refused', refusal: { code } });
  expect(obstacle).not.toHaveBeenCalled();
});
