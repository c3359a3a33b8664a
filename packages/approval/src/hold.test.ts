import { approvalRequest, hold, MemoryQueue, renderRequest } from './index.ts';

const CALL = {
  tool: { name: 'note', description: '', parameters: [] },
  agent: 'a',
  runId: 'run',
  scanId: 'id',
  fingerprint: 'f',
  arguments: {},
  masked: { arguments: {} },
  operation: { kind: 'internal' },
};
const YES = { name: 'yes', ask: async () => ({ approved: true, by: 'test' }) };
const BROKEN = { name: 'broken', ask: () => Promise.reject(new Error('it is down')) };
const held = (relays, signal = new AbortController().signal) =>
  hold(approvalRequest(CALL, 'manifest', 60), relays, signal);

afterEach(() => jest.restoreAllMocks());

test('a receipt covers one fingerprint, in one run, once', async () => {
  const [first, second, third] = await Promise.all([held([YES]), held([YES]), held([YES])]);
  expect([first.receipt.redeem(CALL), first.receipt.redeem(CALL)]).toEqual([true, false]);
  expect(second.receipt.redeem({ ...CALL, fingerprint: 'other' })).toBe(false);
  expect(third.receipt.redeem({ ...CALL, runId: 'other' })).toBe(false);
});

test('the first answer decides, and withdraws the other questions', async () => {
  const queue = new MemoryQueue();
  expect(await held([BROKEN, queue, YES])).toMatchObject({ verdict: 'approved', relay: 'yes' });
  expect(await queue.list()).toEqual([]);
});

test('says why when no relay can ask', async () => {
  expect(await held([BROKEN])).toEqual({ verdict: 'unavailable', reasons: ['it is down'] });
});

test('an answer after the deadline does not count, even if no timer has fired', async () => {
  const queue = new MemoryQueue();
  const waiting = held([queue]);
  const [{ id }] = await queue.list();
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000);
  expect(await queue.answer(id, { approved: true, by: 'test' })).toBe(false);
  expect(await waiting).toEqual({ verdict: 'expired' });
});

test('a cancelled call leaves the queue', async () => {
  const [queue, controller] = [new MemoryQueue(), new AbortController()];
  const waiting = held([queue], controller.signal);
  controller.abort();
  expect([await waiting, await queue.list()]).toEqual([{ verdict: 'cancelled' }, []]);
});

test('the queue holds 256 calls, and then only the share of each further run', async () => {
  const queue = new MemoryQueue();
  const ask = (id, run_id) => queue.ask({ id, run_id }, new AbortController().signal);
  for (let id = 0; id < 256; id += 1) void ask(id, 'greedy');
  await expect(ask(256, 'greedy')).rejects.toThrow('256 calls are waiting');
  for (let id = 300; id < 316; id += 1) void ask(id, 'other');
  await expect(ask(316, 'other')).rejects.toThrow('16 of them of this run');
  expect(await queue.list()).toHaveLength(272);
});

test('nothing in a key or a value can start a line or hide', () => {
  const text = renderRequest(
    approvalRequest({ ...CALL, arguments: { data: { 'a\nwhy': 'b\r\u3164\u{e0041}' } } }, 'policy', 60),
  );
  expect(text.split('\n').slice(3)).toEqual([
    '  arguments:',
    '    data:',
    String.raw`      "a\nwhy": "b\r\u3164\udb40\udc41"`,
  ]);
});

test('a person sees a value that is declared sensitive, and not one that the tool found to be a password', () => {
  const tool = { ...CALL.tool, parameters: [{ name: 'account', sensitive: true }, { name: 'text' }] };
  const masked = { arguments: { account: '#1', text: '#2' }, operation: CALL.operation };
  const call = { ...CALL, tool, masked, arguments: { account: 'bob', text: 'hunter2' } };
  expect(approvalRequest(call, 'manifest', 60).arguments).toEqual({ account: 'bob', text: '#2' });
});
