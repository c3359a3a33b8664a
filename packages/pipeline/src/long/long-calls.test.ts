import { ToolCladError } from '@toolclad/contract/internal';
import { latch, ONLY_APPROVED, OUTPUT, person, policies, problem, rig } from '../../test/rig.ts';
import { DetachedCalls } from './detached.ts';
import { LongCalls } from './long-calls.ts';

afterEach(() => jest.useRealTimers());

/** Its tool runs until `finish` is opened or it is cancelled. */
function slow({ seconds = 0.001, print, board, ...options } = {}) {
  const [running, finish] = [latch(), latch()];
  const execute = (context) => {
    print?.(context.live);
    running.open(context.signal);
    return new Promise((resolve) => {
      context.signal.addEventListener('abort', () => resolve());
      void finish.opened.then(resolve);
    });
  };
  const made = rig({ tool: { execute }, ...options });
  const calls = new LongCalls(made.run, new DetachedCalls('a', board), seconds);
  return { ...made, calls, running, finish };
}

test('a repeat joins a running call, but other arguments and a later call do not', async () => {
  const { calls, run, finish, executed } = slow();
  const { scan_id } = await calls.call('act', { a: 1, b: 2 });
  expect((await calls.call('act', { b: 2, a: 1 })).scan_id).toBe(scan_id);
  expect((await calls.call('act', { a: 2 })).scan_id).not.toBe(scan_id);
  finish.open();
  await run.settled();
  await calls.call('act', { a: 1, b: 2 });
  await run.settled();
  expect(executed).toHaveLength(3);
});

test('giving up the first request stops the call, and giving up a wait does not', async () => {
  const [first, request] = [slow({ seconds: 600 }), new AbortController()];
  const result = first.calls.call('act', {}, { signal: request.signal });
  const signal = await first.running.opened;
  request.abort();
  await result;
  expect(signal.aborted).toBe(true);

  const [{ calls, running }, answered] = [slow(), new AbortController()];
  const { scan_id } = await calls.call('act', {}, { signal: answered.signal });
  answered.abort();
  await calls.call('symbi_wait', { scan_id }, { signal: answered.signal });
  expect((await running.opened).aborted).toBe(false);
});

test.each([
  [{ scan_id: 'other' }, 'unknown_call'],
  [{ scan_id: 1 }, 'invalid_arguments'],
  [{ seconds: 1 }, 'invalid_arguments'],
])('symbi_cancel refuses %j, and stops nothing', async (args, code) => {
  const { calls, running, records } = slow();
  const { scan_id } = await calls.call('act', {});
  const signal = await running.opened;
  expect((await calls.call('symbi_cancel', { scan_id, ...args })).envelope.error.code).toBe(code);
  expect(records.at(-1)).toMatchObject({ PolicyEvaluated: { tool: 'symbi_cancel', refusal: { code } } });
  expect(signal.aborted).toBe(false);
});

test('a wait that cannot be journaled shows nothing', async () => {
  const { calls, run, finish } = slow({ failsAt: (name) => name === 'CallAwaited' });
  const { scan_id } = await calls.call('act', {});
  finish.open();
  await run.settled();
  expect((await calls.call('symbi_wait', { scan_id })).envelope.error.code).toBe('journal_unavailable');
});

test.each([
  ['text', `${'é'.repeat(1019)}out\nerr\n!`],
  ['json', 'err\n!'],
])('the latest output is at most 2 KiB, and has stdout only if that is plain (%s)', async (format, latest) => {
  const print = ({ stdout, stderr }) => {
    stdout?.(Buffer.from(`${'é'.repeat(5000)}out\n`));
    stderr(Buffer.from('err\n!'));
  };
  const { calls, running } = slow({ print, definition: { output: { ...OUTPUT, format } } });
  const { scan_id } = await calls.call('act', {});
  await running.opened;
  expect((await calls.look(scan_id)).latest_output).toBe(latest);
});

test('a task is given as soon as its call waits for a person, and not when it merely runs', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'performance'] });
  const answer = latch();
  const relays = [person(true, () => answer.opened)];
  const held = slow({ seconds: 600, relays, gate: { policies: policies(ONLY_APPROVED) } });
  expect(await held.calls.call('act', {}, { asTask: true })).toMatchObject({ waiting_for: 'approval' });
  expect(held.executed).toEqual([]);

  const { calls, running, finish } = slow({ seconds: 600 });
  const result = calls.call('act', {}, { asTask: true });
  await running.opened;
  await new Promise(setImmediate);
  finish.open();
  expect((await result).envelope.status).toBe('success');
});

describe('a call of another replica', () => {
  async function pair(ask) {
    let answer;
    const post = async (_, given) => ((answer = given), { end: jest.fn(), remove: jest.fn() });
    const there = slow({ board: { post, running: async () => [] } });
    const { scan_id } = await there.calls.call('act', {});
    const relay = async (_agent, _id, cancel) => ({ answer: answer(cancel) });
    const here = slow({ board: { post, running: async () => [scan_id], ask: ask ?? relay } });
    return { here, scan_id, signal: await there.running.opened };
  }

  test('is joined and awaited, and stopped only by symbi_cancel', async () => {
    const { here, scan_id, signal } = await pair();
    expect((await here.calls.call('act', {})).scan_id).toBe(scan_id);
    expect((await here.calls.call('symbi_wait', { scan_id })).status).toBe('running');
    expect([signal.aborted, here.executed]).toEqual([false, []]);
    await here.calls.call('symbi_cancel', { scan_id });
    expect(signal.aborted).toBe(true);
  });

  test.each([
    ['unknown', 'unknown_call'],
    ['lost', 'call_lost'],
  ])('that is %s cannot be awaited, and a repeat goes to the gate', async (reply, code) => {
    const { here, scan_id } = await pair(async () => reply);
    expect((await here.calls.call('symbi_wait', { scan_id })).envelope.error.code).toBe(code);
    await here.calls.call('act', {});
    await here.running.opened;
    expect(here.executed).toHaveLength(1);
  });

  test.each([
    ['store_unavailable', new ToolCladError(problem('store_unavailable'))],
    ['internal_error', Object.assign(new Error('a fault'), { code: 'call_lost' })],
  ])('that cannot be asked about is not started again (%s)', async (code, error) => {
    const { here } = await pair(() => Promise.reject(error));
    expect((await here.calls.call('act', {})).envelope.error.code).toBe(code);
    expect(here.executed).toEqual([]);
  });
});

describe('what is kept', () => {
  async function keep(...sizes) {
    const detached = new DetachedCalls('a');
    for (const [index, size] of sizes.entries())
      await detached.add({ scanId: `${index}`, ended: Promise.resolve(), report: () => 'x'.repeat(size) });
    return (...ids) => Promise.all(ids.map((id) => detached.find(`${id}`).then(Boolean, () => false)));
  }

  test('is the latest 256 results of an agent, within 64 MiB, for 30 minutes', async () => {
    jest.useFakeTimers();
    expect(await (await keep(...Array(257).fill(1)))(0, 1, 256)).toEqual([false, true, true]);
    expect(await (await keep(1, 2 ** 25, 2 ** 25))(0, 1, 2)).toEqual([false, true, true]);
    const has = await keep(2 ** 26 + 1);
    jest.advanceTimersByTime(30 * 60_000 - 1);
    expect(await has(0)).toEqual([true]);
    jest.advanceTimersByTime(1);
    expect(await has(0)).toEqual([false]);
  });
});
