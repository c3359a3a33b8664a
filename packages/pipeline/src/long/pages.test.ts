import { ToolCladError } from '@toolclad/contract/internal';
import { latch, problem, rig } from '../../test/rig.ts';
import { DetachedCalls } from './detached.ts';
import { LongCalls } from './long-calls.ts';

const LAST_PAGE = { text: 'aa', offset: 98, total_bytes: 100 };

/** A run whose tool prints more than fits, once `finish` is opened. */
function reader(detached) {
  const finish = latch();
  const execute = ({ output }) => finish.opened.then(() => void output.write(Buffer.from('a'.repeat(100))));
  const made = rig({ tool: { execute } });
  const calls = new LongCalls(made.run, detached, 0);
  return {
    ...made,
    calls,
    finish,
    read: async (scan_id) => (await calls.call('symbi_read_output', { scan_id, offset: 98 })).envelope,
    reads: () => made.records.flatMap(({ OutputRead }) => OutputRead?.of ?? []),
  };
}

async function afterDetachedCall() {
  const detached = new DetachedCalls('a');
  const [maker, other] = [reader(detached), reader(detached)];
  const { scan_id } = await maker.calls.call('act', {});
  maker.finish.open();
  await maker.run.settled();
  return { maker, other, scan_id };
}

test('a page of a detached call is journaled once by the run that made it', async () => {
  const { maker, scan_id } = await afterDetachedCall();
  expect([(await maker.read(scan_id)).results, maker.reads()]).toEqual([LAST_PAGE, [scan_id]]);
});

test('another run of the agent can read a page, until the run that made the call ends', async () => {
  const { maker, other, scan_id } = await afterDetachedCall();
  expect((await other.read(scan_id)).results).toEqual(LAST_PAGE);
  await maker.run.close();
  expect((await other.read(scan_id)).error.code).toBe('unknown_output');
  expect(other.reads()).toEqual([scan_id]);
});

test('a call that never detached is paged by its own run', async () => {
  const { call, finish, read } = reader(new DetachedCalls('a'));
  finish.open();
  expect((await read((await call()).envelope.scan_id)).results).toEqual(LAST_PAGE);
});

const isDown = () => Promise.reject(new ToolCladError(problem('store_unavailable')));
const hasNoPage = async () => ({ answer: JSON.stringify({ state: { status: 'running', tool: 'act' } }) });

test.each([
  ['a store that is down', 'store_unavailable', 'id', isDown],
  ['a replica that is gone', 'call_lost', 'id', async () => 'lost'],
  ['a replica that gives no page', 'unknown_output', 'id', hasNoPage],
  ['a scan_id that is no string, whatever the state of the store', 'invalid_arguments', 1, isDown],
])('nothing is read with %s, and the error is %s', async (_, code, scanId, ask) => {
  const { read, reads } = reader(new DetachedCalls('a', { ask }));
  const { error, results } = await read(scanId);
  expect([error.code, results, reads()]).toEqual([code, undefined, []]);
});
