import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { openEgressProxy } from '@toolclad/net';
import { egressRules } from './egress.ts';
import { Incidents } from './incidents.ts';

const scope = {
  allowed: ['*.example.com'],
  blocked: [],
  allowExternal: false,
  privateOrigins: ['https://wiki.example.com'],
};

/** What a connection would be made to, on a network that makes none. */
async function attempt(host, port, addresses) {
  const seen = { lookups: 0, dialled: [] };
  const incidents = new Incidents(() => undefined);
  const proxy = await openEgressProxy(egressRules(scope, incidents), {
    resolve: async () => ((seen.lookups += 1), addresses),
    dial(checked) {
      seen.dialled.push(...checked);
      throw new Error('no network');
    },
  });
  const client = connect(Number(new URL(proxy.url).port), '127.0.0.1');
  client.write(Buffer.from([5, 1, 0, 5, 1, 0, 3, host.length, ...Buffer.from(host), port >> 8, port & 255]));
  const [, , , status] = await buffer(client);
  proxy.close();
  expect(status).toBe(2);
  return { ...seen, reason: incidents.drain().blocked_requests?.[0].reason };
}

test('a name outside the scope is not even looked up', async () => {
  expect(await attempt('secret.evil.test', 443, ['8.8.8.8'])).toEqual({
    lookups: 0,
    dialled: [],
    reason: 'out_of_scope',
  });
});

test('a name leads to a private address only on the port that was granted', async () => {
  expect(await attempt('wiki.example.com', 443, ['10.0.0.5'])).toEqual({ lookups: 1, dialled: ['10.0.0.5'] });
  for (const [host, port, addresses] of [
    ['wiki.example.com', 22, ['10.0.0.5']],
    ['www.example.com', 443, ['8.8.8.8', '127.0.0.1']],
    ['wiki.example.com', 443, ['169.254.169.254']],
  ])
    expect(await attempt(host, port, addresses)).toEqual({ lookups: 1, dialled: [], reason: 'private_address' });
});
