// What a real Vault cannot be made to do. The rest is in e2e/vault.test.ts.
import dns from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client } from '@toolclad/net';
import { expectRefusal, REQUEST, scratchSecretStore, SECRET, vaultConfig } from '../../test/fixtures.ts';
import { openSecretStore } from '../index.ts';

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

async function serving(respond, rest = '', auth = undefined) {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request), respond(response)));
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return { server, url, requests, store: scratchSecretStore(vaultConfig(url, rest, auth)).store };
}

test('a read sends the token and the namespace, and its key stays within the path', async () => {
  const { store, requests } = await serving(
    (response) => response.end('{"data":{"data":{"value":"v"}}}'),
    'namespace = "team/a"',
  );
  expect(await store.get('db/a b?c#d', REQUEST)).toBe('v');
  await expectRefusal(store.get('../../other/secrets/api', REQUEST), 'secret_key_invalid');
  expect(requests.map(({ url }) => url)).toEqual(['/v1/secret/data/agents/reader/secrets/db/a%20b%3Fc%23d']);
  expect(requests[0].headers).toMatchObject({ 'x-vault-token': SECRET, 'x-vault-namespace': 'team/a' });
});

test("an agent's name cannot lead into the folder of another", async () => {
  const { store, requests } = await serving((response) => response.end());
  await expectRefusal(store.get('api', { ...REQUEST, agent: 'reader/../admin' }), 'agent_name_invalid');
  expect(requests).toEqual([]);
});

test.each(['', '{"errors":[]}'])('a key that is not there is neither read nor deleted (%j)', async (body) => {
  const { store, requests } = await serving((response) => response.writeHead(404).end(body));
  await expectRefusal(store.get('api', REQUEST), 'secret_not_found');
  await expectRefusal(store.remove('api', REQUEST), 'secret_not_found');
  expect(requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'GET']);
});

test('a standby that has not caught up is asked twice more', async () => {
  let behind = 1;
  const { store, requests } = await serving((response) =>
    behind-- > 0 ? response.writeHead(412).end() : response.end('{"data":{"data":{"value":"v"}}}'),
  );
  expect(await store.get('api', REQUEST)).toBe('v');
  behind = 9;
  await expectRefusal(store.get('api', REQUEST), 'store_refused', '412');
  expect(requests).toHaveLength(2 + 3);
});

test('a cancellation during the wait for a standby starts no further attempt', async () => {
  const { store } = await serving((response) => response.writeHead(412).end());
  const controller = new AbortController();
  const { send } = Client.prototype;
  const attempt = jest.fn(function (...args) {
    return send.apply(this, args).finally(() => controller.abort());
  });
  const spy = jest.spyOn(Client.prototype, 'send').mockImplementation(attempt);
  const reading = store.get('api', { ...REQUEST, signal: controller.signal }).finally(() => spy.mockRestore());
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  expect(attempt).toHaveBeenCalledTimes(1);
});

test('a write that is refused does not pass for done', async () => {
  const { store } = await serving((response) => response.writeHead(403).end());
  await expectRefusal(store.set('api', SECRET, REQUEST), 'store_refused', '403');
});

test('nothing is written to a mount of KV version 1', async () => {
  const { store, requests } = await serving((response) =>
    response.end('{"data":{"type":"kv","options":{"version":"1"}}}'),
  );
  await expectRefusal(store.set('api', SECRET, REQUEST), 'store_invalid', 'KV version 1');
  expect(requests.map(({ method }) => method)).toEqual(['GET']);
});

test('the token does not follow a redirect', async () => {
  const elsewhere = await serving((response) => response.end());
  const { store } = await serving((response) => response.writeHead(307, { location: elsewhere.url }).end());
  await expectRefusal(store.get('api', REQUEST), 'store_refused', '307');
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ['an error that quotes the token', 500, `{"errors":["bad ${SECRET}"]}`, 'store_refused'],
  ['a mount that is not there', 404, '{"errors":["no handler for route"]}', 'store_refused'],
  ['a page', 200, `<html>${SECRET}`, 'store_invalid'],
  ['JSON of another kind', 200, `["${SECRET}"]`, 'store_invalid'],
  ['a value that is not text', 200, `{"data":{"data":{"value":["${SECRET}"]}}}`, 'secret_invalid'],
  ['more than 1 MiB', 200, `{"data":{"data":{"value":"${SECRET}"}}}`.padEnd(2 ** 20 + 1), 'store_invalid'],
])('%s is refused, and not repeated', async (_, status, body, code) => {
  const { store } = await serving((response) => response.writeHead(status).end(body));
  await expectRefusal(store.get('api', REQUEST), code);
});

test('a 404 past 1 MiB does not pass for a missing key', async () => {
  const { store } = await serving((response) => response.writeHead(404).end(' '.repeat(2 ** 20 + 1)));
  await expectRefusal(store.get('api', REQUEST), 'store_invalid', 'limit of 1 MiB');
});

test('an answer that breaks off is an outage', async () => {
  const { store } = await serving((response) => response.write('{"data":', () => response.destroy()));
  await expectRefusal(store.get('api', REQUEST), 'store_unreachable', 'cannot reach');
});

test('an answer that is shorter than its length is an outage, though it parses', async () => {
  const reply = 'HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{"data":{"data":{"value":"v"}}}';
  const { store } = await serving((response) => response.socket.end(reply));
  await expectRefusal(store.get('api', REQUEST), 'store_unreachable');
});

test.each([
  ['gives no token', 200, '{"auth":null}', 'store_invalid'],
  ['gives a token with a line break', 200, '{"auth":{"client_token":"a\\nb"}}', 'store_invalid'],
  ['is refused', 400, '', 'store_refused'],
])('after a login that %s, nothing is read', async (_, status, body, code) => {
  const auth = `method = "approle"\nrole_id = "role"\nsecret_id = "${SECRET}"`;
  const { store, requests } = await serving((response) => response.writeHead(status).end(body), '', auth);
  await expectRefusal(store.get('api', REQUEST), code);
  expect(requests.map(({ url }) => url)).toEqual(['/v1/auth/approle/login']);
});

test.each(['[connection]\nrequest_timeout_seconds = 1', '[common]\ntimeout_seconds = 1'])(
  'an answer that never ends is given up after %j',
  async (limit) => {
    const { store } = await serving((response) => response.write('{'), limit);
    await expectRefusal(store.get('api', REQUEST), 'store_unreachable', 'within 1 s');
  },
);

test('a handshake that is never answered is given up at the limit for connecting', async () => {
  const { server, url } = await serving(() => undefined);
  server.removeAllListeners('connection').on('connection', (socket) => socket.resume());
  const config = vaultConfig(url.replace('http', 'https'), '[connection]\nconnection_timeout_seconds = 1');
  await expectRefusal(scratchSecretStore(config).store.get('api', REQUEST), 'store_unreachable', 'within 1 s');
});

test('a proxy that wants a password is named as the cause, and is not sent the token', async () => {
  const { server, url, requests } = await serving((response) => response.end());
  server.on('connect', (request, socket) => (requests.push(request), socket.end('HTTP/1.1 407 Who\r\n\r\n')));
  const { configFile } = scratchSecretStore(vaultConfig('https://vault.test'));
  const { value: store } = openSecretStore(configFile, { proxy: { origin: url, bypass: [] } });
  const lookup = jest.spyOn(dns, 'lookup').mockRejectedValue(new Error('Only the proxy knows the name.'));
  const reading = store.get('api', REQUEST).finally(() => lookup.mockRestore());
  await expectRefusal(reading, 'store_unreachable', `the proxy at ${url} wants a user and a password`);
  expect(requests.map(({ method, headers }) => [method, headers])).toEqual([['CONNECT', { host: 'vault.test:443' }]]);
});

test('cancellation ends the wait, and closes the connection', async () => {
  const { store, server } = await serving(() => undefined);
  const controller = new AbortController();
  const reading = store.get('api', { ...REQUEST, signal: controller.signal });
  const [, response] = await once(server, 'request');
  const closed = once(response, 'close');
  controller.abort();
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  await closed;
});
