import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect as connectTcp } from 'node:net';
import { parseBypass } from './bypass.ts';
import { addressRefusal, connect } from './connect.ts';
import { proxyFor, routeNamedBy, routeTo } from './uplink.ts';

const behind = (...entries) => ({ proxy: { origin: 'http://127.0.0.1:3128', bypass: entries.map(parseBypass) } });

test.each([
  ['.corp', 'https://wiki.corp', true],
  ['*.corp', 'https://a.wiki.corp.', true],
  ['Wiki.Corp', 'https://a.wiki.corp', true],
  ['corp', 'https://megacorp', false],
  ['wiki.corp:8443', 'https://wiki.corp:8443', true],
  ['wiki.corp:8443', 'https://wiki.corp', false],
  ['wiki.corp:443', 'https://wiki.corp', true],
  ['10.0.0.0/8', 'http://10.1.2.3', true],
  ['10.0.0.0/8', 'http://11.1.2.3', false],
  ['10.0.0.7:81', 'http://10.0.0.7', false],
  ['fd00::7', 'http://[fd00::7]', true],
  ['[fd00::7]:81', 'http://[fd00::7]:81', true],
  ['*', 'https://example.com', true],
  ['.corp', 'http://localhost:1', true],
  ['.corp', 'http://[::1]:1', true],
])('with no_proxy %s, %s is direct: %s', (entry, origin, isDirect) => {
  expect(proxyFor({ origin, uplink: behind(entry) }) === undefined).toBe(isDirect);
});

test.each(['', 'a.corp,b.corp', 'http://a.corp', '10.*', '10.0.0.0/33', 'a.corp:70000'])('%j is no entry', (entry) => {
  expect(parseBypass(entry)).toBeUndefined();
});

const inRange = { origin: 'http://api.test:81', reach: 'private', addresses: ['10.20.0.0/16', '10.30.0.7'] };

test.each([
  [routeTo('https://api.test', behind()), ['10.0.0.1']],
  [routeTo('http://169.254.169.254', behind()), []],
  [routeTo('http://metadata.google.internal', behind()), undefined],
  [inRange, ['10.20.0.1', '10.21.0.1']],
  [inRange, ['8.8.8.8']],
  [{ ...inRange, addresses: ['169.0.0.0/8'] }, ['169.254.169.254']],
  [{ ...inRange, uplink: behind() }, ['10.30.0.8']],
  [{ ...inRange, uplink: behind() }, undefined],
])('the address rules hold, behind a proxy too (%#)', async (route, answer) => {
  const network = { resolve: async () => answer ?? Promise.reject(new Error('unknown')), dial: jest.fn() };
  await expect(connect(route, network)).rejects.toMatchObject({ code: 'address_refused' });
  expect(network.dial).not.toHaveBeenCalled();
});

test("a name with no address is refused in words about its capability's addresses", () => {
  expect(addressRefusal(inRange, []).message).toBe(
    "http://api.test:81 has no address here to check against its capability's addresses",
  );
});

test.each([
  [
    'the proxy is asked for the checked address, and not for the name',
    behind(),
    [['127.0.0.1'], 3128],
    ['10.20.0.1:81'],
  ],
  ['a name that resolves into a range of no_proxy is direct', behind('10.0.0.0/8'), [['10.20.0.1'], 81], []],
])('%s', async (_, uplink, dialled, tunnels) => {
  const asked = [];
  const server = createServer().on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.end('HTTP/1.1 200 OK\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // Whatever address is asked for, the connection goes to the test's own server.
  const network = {
    resolve: async () => ['10.20.0.1'],
    dial: jest.fn(() => connectTcp(server.address().port, '127.0.0.1')),
  };
  (await connect({ ...inRange, uplink }, network)).socket.destroy();
  server.close();
  expect([network.dial.mock.calls, asked]).toEqual([[dialled], tunnels]);
});

describe('a URL that a server names', () => {
  const named = (server, url) => routeNamedBy(routeTo(server, { privateHosts: ['login.corp'] }), new URL(url));
  const INTERNAL = ['127.0.0.1', '[::1]', '2130706433', '[::ffff:10.0.0.1]', '10.0.0.1', 'localhost.', 'login.corp'];

  test.each(['https://mcp.example.com', 'https://93.184.216.34'])('leads nowhere internal from %s', (server) => {
    for (const host of [...INTERNAL, 'a.localhost']) expect(named(server, `https://${host}/`)).toBeUndefined();
    for (const url of ['http://login.example.com', 'http://93.184.216.34', 'https://a@example.com', 'file:///a'])
      expect(named(server, url)).toBeUndefined();
    const route = named(server, 'https://login.example.com/token');
    expect(addressRefusal(route, ['93.184.216.34'])).toBeUndefined();
    for (const address of ['127.0.0.1', '10.0.0.1']) expect(addressRefusal(route, [address])).toBeDefined();
  });

  test('may not have a password, even with no user', () => {
    expect(named('https://mcp.example.com', 'https://:secret@login.example.com')).toBeUndefined();
  });

  test('follows the usual rules from an internal server', () => {
    for (const host of INTERNAL) expect(named('http://10.0.0.2', `http://${host}/`).reach).toBe('private');
    expect(named('http://10.0.0.2', 'https://other.corp').reach).toBe('public');
    expect(named('http://10.0.0.2', 'http://login.example.com')).toBeUndefined();
  });
});
