import { callerOf } from '#kit/in-process.ts';
import { isRunning, runningIn, until } from '#kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from '#kit/scratch.ts';

const sh = (script, ...rest) => ['sh', '-c', script, 'sh', ...rest];
const quick = { tool: 'timeout_seconds = 1' };

const project = new Scratch({
  ...PERMIT_ALL,
  ...manifest('stubborn', sh('trap "" TERM; sleep 601 & wait'), quick),
  ...manifest('polite', sh('trap "exit 0" TERM; sleep 600 & wait'), quick),
  ...manifest('leaver', sh('sleep 602 & until [ -e leave ]; do sleep 0.02; done')),
  // Each waits until all fifty have started, which they can do only by overlapping.
  ...manifest('meet', sh('touch "met/$1"; until set -- met/*; [ $# -ge 50 ]; do sleep 0.2; done', '{n}'), {
    rest: '[args.n]\ntype = "integer"\nrequired = true',
  }),
  'met/.keep': '',
  ...manifest('send', sh('echo sent >> sent; sleep 600'), { tool: 'timeout_seconds = 1\nnetwork = true' }),
});
const call = callerOf(project);
const pidOf = (command) => until(() => runningIn(project.dir, command)[0]);

describe('a program', () => {
  test('that ignores SIGTERM is killed, with its child', async () => {
    const called = call('stubborn');
    const pids = [await pidOf(/^sleep 601$/), await pidOf(/^sh -c .*sleep 601/)];
    expect([(await called).status, pids.map(isRunning)]).toEqual(['timeout', [false, false]]);
  });

  test('that exits 0 at its timeout has still timed out', async () => {
    expect((await call('polite')).status).toBe('timeout');
  });

  test('that exits while its child holds the pipe returns, and the child is ended', async () => {
    const called = call('leaver');
    const child = await pidOf(/^sleep 602$/);
    project.write({ leave: '' });
    expect([(await called).status, isRunning(child)]).toEqual(['success', false]);
  });

  test('overlaps with forty-nine others', async () => {
    const envelopes = await Promise.all(Array.from({ length: 50 }, (_, n) => call('meet', { n })));
    expect(envelopes.map(({ status }) => status)).toEqual(Array(50).fill('success'));
  });

  test('that may have reached the network is not run again', async () => {
    expect((await call('send')).status).toBe('timeout');
    expect(await call('send')).toMatchObject({ status: 'denied', error: { code: 'unconfirmed_repeat' } });
    expect(project.read('sent')).toBe('sent\n');
  });
});
