import { Pauses } from '@toolclad/store';
import { latch, problem, rig } from '../test/rig.ts';

afterEach(() => jest.useRealTimers());

/** As an operator does it, from another process. */
const pause = ({ evidenceRoot: stateDir }, target) =>
  new Pauses(stateDir).add({ ...target, by: 'ann', at: new Date().toISOString() });

test.each([
  [{}, 'act', 'paused'],
  [{ agent: 'a' }, 'act', 'paused'],
  [{ agent: 'b' }, 'act', undefined],
  [{ tool: 'act' }, 'act', 'paused'],
  [{ tool: 'act' }, 'action', undefined],
  [{ tool: 'shell' }, 'shell.run', 'paused'],
  [{ tool: 'shell__run' }, 'shell.run', 'paused'],
])("under a pause of %j, the agent a's call of %s has the error %s", async (target, name, code) => {
  const { gate, call, executed } = rig({ definition: { name } });
  await pause(gate, target);
  expect([(await call({}, {}, name)).code, executed.length]).toEqual([code, code ? 0 : 1]);
});

test('a pause stops a running call within a second, and says who paused it', async () => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'performance'] });
  const [running, finish] = [latch(), latch()];
  const { gate, call } = rig({ tool: { execute: ({ signal }) => (running.open(signal), finish.opened) } });
  const result = call();
  const signal = await running.opened;
  await jest.advanceTimersByTimeAsync(1000);
  const before = signal.aborted;
  await pause(gate, { tool: 'act' });
  await jest.advanceTimersByTimeAsync(1000);
  const after = signal.aborted;
  finish.open({ ending: 'finished', error: problem('cancelled') });
  expect((await result).envelope.error).toMatchObject({ code: 'paused', message: 'the tool "act" was paused by ann' });
  expect([before, after]).toEqual([false, true]);
});
