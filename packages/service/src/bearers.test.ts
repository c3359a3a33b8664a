import { Bearers } from './bearers.ts';

test('by default a token may make 120,000 requests a minute', async () => {
  const record = { id: 't', role: 'agent' };
  const bearers = new Bearers({ find: async () => record });
  const request = () => bearers.require('agent', { headers: { authorization: 'Bearer token' } });
  const clock = Date.now;
  let now = 59_999;
  // A spy would keep each of the calls.
  Date.now = () => now;
  try {
    for (let made = 0; made < 120_000; made += 1) await request();
    await expect(request()).rejects.toMatchObject({ status: 429, code: 'rate_limited' });
    now += 1;
    expect(await request()).toBe(record);
  } finally {
    Date.now = clock;
  }
});
