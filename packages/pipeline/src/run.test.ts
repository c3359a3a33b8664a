import { localLedgers } from '@toolclad/store';
import { latch, problem, rig } from '../test/rig.ts';
import { termsOf } from './history.ts';

afterEach(() => jest.useRealTimers());

describe('the end of a run', () => {
  test('is recorded, and no call starts after it', async () => {
    const { run, call, records, executed } = rig();
    await run.close('Stopped');
    expect((await call()).code).toBe('run_ended');
    expect(await run.listTools()).toEqual([]);
    expect(records.at(-1)).toEqual({ Terminated: { reason: 'Stopped' } });
    expect(executed).toEqual([]);
  });

  test('saves its history for the next process, though no policy reads it yet', async () => {
    jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'performance'] });
    const { run, call, gate } = rig();
    await call();
    await run.close();
    const { history } = localLedgers(gate.evidenceRoot)('a');
    expect((await history.look(termsOf(gate), (tally) => tally.spent('act').calls)).value).toBe(1);
  });

  test('comes at its deadline', async () => {
    const { call, executed } = rig({ lifetimeMs: -1 });
    expect((await call()).code).toBe('run_ended');
    expect(executed).toEqual([]);
  });
});

describe('cancellation', () => {
  test('before the call runs nothing', async () => {
    const { call, executed } = rig();
    expect((await call({}, { signal: AbortSignal.abort() })).code).toBe('cancelled');
    expect(executed).toEqual([]);
  });

  test.each([
    ['the caller', (_run, caller) => caller.abort()],
    ['the end of the run', (run) => void run.close()],
  ])('by %s reaches a running tool', async (_, cancel) => {
    const [caller, running, finish] = [new AbortController(), latch(), latch()];
    const { run, call } = rig({ tool: { execute: ({ signal }) => (running.open(signal), finish.opened) } });
    const result = call({}, { signal: caller.signal });
    const signal = await running.opened;
    cancel(run, caller);
    const { aborted } = signal;
    finish.open();
    await result;
    expect(aborted).toBe(true);
  });

  test.each([
    ['cancelled', 'cancelled (the service is shutting down)'],
    ['timeout', 'timeout'],
  ])('by a shutdown is named only in an error that it caused (%s)', async (code, message) => {
    const execute = () => (void run.close('Shutdown'), { ending: 'finished', error: problem(code) });
    const { run, call } = rig({ tool: { execute } });
    expect((await call()).envelope.error).toMatchObject({ code, message });
  });
});

test('the 257th call in flight is turned away, and the next runs once there is room', async () => {
  const finish = latch();
  const { call, executed } = rig({ tool: { execute: () => finish.opened } });
  const calls = Array.from({ length: 257 }, () => call());
  finish.open();
  expect((await Promise.all(calls)).flatMap(({ code }) => code ?? [])).toEqual(['too_many_calls']);
  expect(executed).toHaveLength(256);
  expect((await call()).outcome).toBe('recorded');
});

test('a tool that the agent file rules out is not listed', async () => {
  const { run } = rig({ gate: { agentRefusal: () => problem('ruled_out') } });
  expect(await run.listTools()).toEqual([]);
});

describe('symbi_read_output', () => {
  async function truncated() {
    const made = rig({ tool: { execute: ({ output }) => output.write(Buffer.from('a'.repeat(100))) } });
    const { scan_id } = (await made.call()).envelope;
    return { ...made, scan_id, read: (args) => made.call({ scan_id, ...args }, {}, 'symbi_read_output') };
  }

  test('records each page that it shows', async () => {
    const { read, records, scan_id } = await truncated();
    expect((await read({ offset: 98 })).envelope.results).toEqual({ text: 'aa', offset: 98, total_bytes: 100 });
    expect(records.at(-1)).toMatchObject({ OutputRead: { of: scan_id, offset: 98 } });
  });

  test("does not show another run's output", async () => {
    const [{ read }, { scan_id }] = [await truncated(), await truncated()];
    const { envelope } = await read({ scan_id });
    expect(envelope.error.message).toBe('no truncated result of this run has that scan_id');
    expect(envelope.results).toBeUndefined();
  });

  test.each([
    [{ offset: 101 }, 'unknown_output'],
    [{ offset: -1 }, 'invalid_arguments'],
    [{ offset: 0.5 }, 'invalid_arguments'],
    [{ offset: true }, 'invalid_arguments'],
    [{ scan_id: 1 }, 'invalid_arguments'],
    [{ file: 'other' }, 'invalid_arguments'],
  ])('refuses %j', async (args, code) => {
    const { read } = await truncated();
    const result = await read(args);
    expect(result).toMatchObject({ outcome: 'refused', code });
    expect(result.envelope.results).toBeUndefined();
  });
});
