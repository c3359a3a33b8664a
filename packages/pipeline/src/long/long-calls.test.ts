import { latch, rig } from '../../test/rig.ts';
import { DetachedCalls } from './detached.ts';
import { LongCalls } from './long-calls.ts';

afterEach(() => jest.useRealTimers());

/** Its tool runs until `finish` is opened or it is cancelled. */
function slow({ seconds = 0.001, print, ...options } = {}) {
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
  const calls = new LongCalls(made.run, new DetachedCalls('a'), seconds);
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
