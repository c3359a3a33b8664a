import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Upstream } from '#kit/upstream.ts';
import { openEgressProxy } from './egress-proxy.ts';

const HOST = '127.0.0.1';
const opening = (port) => Buffer.from([5, 1, 0, 5, 1, 0, 3, HOST.length, ...Buffer.from(HOST), port >> 8, port & 255]);

async function rig() {
  const server = await Upstream.start((_, response) => response.end('ok'));
  const reach = jest.fn(({ endpoint }) => (endpoint === `${HOST}:${server.port}` ? 'private' : undefined));
  const proxy = await openEgressProxy({ reach });
  const client = connect({ host: HOST, port: Number(new URL(proxy.url).port), noDelay: true });
  return { server, reach, client, heard: buffer(client).finally(() => proxy.close()) };
}

test.each([1, 4, 1000])('opens a tunnel for a client that writes in pieces of %i bytes', async (size) => {
  const { server, client, heard } = await rig();
  const bytes = Buffer.concat([opening(server.port), Buffer.from('GET /inside HTTP/1.0\r\n\r\n')]);
  for (let at = 0; at < bytes.length; at += size) {
    await new Promise((written) => client.write(bytes.subarray(at, at + size), written));
    await new Promise(setImmediate);
  }
  expect((await heard).toString('latin1', 12)).toMatch(/^HTTP\/1\.1 200 [^]*ok$/);
  expect(server.urls).toEqual(['/inside']);
});

test.each([0, 1, 3, 6, 18])('hangs up on a client that leaves after %i bytes, and connects nowhere', async (count) => {
  const { server, reach, client, heard } = await rig();
  client.end(opening(server.port).subarray(0, count));
  expect([...(await heard)]).toEqual(count < 3 ? [] : [5, 0]);
  expect([reach.mock.calls, server.connections]).toEqual([[], 0]);
});

test('sends a plain HTTP request to the host of its URL, with its body and with no header meant for the proxy', async () => {
  const { server, client, heard } = await rig();
  const headers = 'Host: other.invalid\r\nProxy-Authorization: x\r\nConnection: keep-alive\r\nContent-Length: 4';
  client.write(`POST ${server.origin}?a=1 HTTP/1.1\r\n${headers}\r\n\r\nbody`);
  expect(String(await heard)).toMatch(/^HTTP\/1\.1 200 [^]*ok$/);
  expect(server.received).toEqual([
    {
      method: 'POST',
      url: '/?a=1',
      body: 'body',
      headers: { host: `${HOST}:${server.port}`, connection: 'close', 'content-length': '4' },
    },
  ]);
});

test.each([
  ['a tunnel to another host', () => 'CONNECT other.invalid:443 HTTP/1.1', 403],
  ['a request with no host', () => 'GET / HTTP/1.1', 400],
  ['a user name', ({ port }) => `GET http://user@${HOST}:${port}/ HTTP/1.1`, 400],
  ['a head that is too long', ({ origin }) => `GET ${origin}/ HTTP/1.1\r\nA: ${'a'.repeat(200_000)}`, 400],
])('turns away %s', async (_, head, status) => {
  const { server, client, heard } = await rig();
  client.write(`${head(server)}\r\n\r\n`);
  expect([String(await heard).slice(9, 12), server.connections]).toEqual([String(status), 0]);
});

test('gives its answer to a client that has finished writing', async () => {
  const server = createServer({ allowHalfOpen: true }, (socket) => socket.resume().on('end', () => socket.end('late')));
  await once(server.listen(0, HOST).unref(), 'listening');
  const proxy = await openEgressProxy({ reach: () => 'private' });
  const client = connect({ host: HOST, port: Number(new URL(proxy.url).port) }).end(opening(server.address().port));
  expect((await buffer(client).finally(() => proxy.close())).toString('latin1', 12)).toBe('late');
});

test('gives its refusal to a client that has finished writing', async () => {
  let onAccepted;
  const finished = new Promise((resolve) => (onAccepted = ({ socket }) => socket.on('end', resolve)));
  subscribe('net.server.socket', onAccepted);
  // The name is resolved only once the proxy has seen the end of the client's stream.
  const network = { resolve: () => finished.then(() => [HOST]), dial: jest.fn() };
  const failed = jest.fn();
  const proxy = await openEgressProxy({ reach: () => 'public', failed }, network);
  const client = connect({ host: HOST, port: Number(new URL(proxy.url).port) });
  const heard = await buffer(client.end('CONNECT api.test:443 HTTP/1.1\r\n\r\n')).finally(() => proxy.close());
  unsubscribe('net.server.socket', onAccepted);
  expect(String(heard)).toMatch(/^HTTP\/1\.1 403 /);
  expect(failed.mock.calls).toMatchObject([['api.test:443', { code: 'address_refused' }]]);
  expect(network.dial).not.toHaveBeenCalled();
});
