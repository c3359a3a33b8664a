import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { answerOf, AUTHORIZATION, companyProxy } from '../test/fixtures.ts';
import { openEgressProxy } from './egress-proxy.ts';

const SOCKS_OPENING = Buffer.from([5, 1, 0, 5, 1, 0, 3, 8, ...Buffer.from('api.test'), 0, 80]);
const SOCKS_REPLY_BYTES = 12;
const GET = 'GET http://api.test/a HTTP/1.1\r\n\r\n';

/** One connection of a program, through the egress proxy to a company's proxy that gives this answer. */
async function exchange(answer, act) {
  const { uplink, network, asked, login } = await companyProxy(answer);
  const failed = jest.fn();
  const egress = await openEgressProxy({ uplink, reach: () => 'public', failed }, network);
  const client = connect(Number(new URL(egress.url).port), '127.0.0.1');
  act(client);
  const heard = (await buffer(client).finally(() => egress.close())).toString('latin1');
  return { heard, asked, login, failures: failed.mock.calls.map(([, { message }]) => message) };
}

const writing = (...parts) => {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return (client) => client.write(bytes);
};

test("a program's first request goes to the proxy with the login, and its second does not", async () => {
  const second = 'GET http://other.test/ HTTP/1.1\r\nHost: other.test\r\n\r\n';
  const { heard, asked, failures } = await exchange(answerOf(200, 'ok'), writing(GET, second));
  expect([heard, failures]).toEqual([answerOf(200, 'ok'), []]);
  expect(await asked).toBe(
    `GET http://api.test/a HTTP/1.1\r\nHost: api.test\r\nConnection: close\r\nProxy-Authorization: ${AUTHORIZATION}\r\n\r\n`,
  );
});

test.each(['TRACE /', 'GET http://other.test/', 'OPTIONS *'])('%s is not passed on', async (start) => {
  const request = `${start} HTTP/1.1\r\nHost: api.test\r\n\r\n`;
  const { heard, asked, failures } = await exchange(answerOf(200, 'ok'), writing(SOCKS_OPENING, request));
  expect([heard.slice(SOCKS_REPLY_BYTES), await asked, failures]).toEqual(['', '', ['It is not passed on.']]);
});

test.each([
  ['head', answerOf(200, '', `X-Got: ${AUTHORIZATION}`)],
  ['error page', answerOf(400, `You sent ${AUTHORIZATION}`)],
])("an answer whose %s has the proxy's password is withheld", async (_, answer) => {
  const { heard } = await exchange(answer, writing(GET));
  expect(heard).toMatch(/^HTTP\/1\.1 502 [^]*the response held the proxy's password/);
  expect(heard).not.toContain(AUTHORIZATION);
});

test('a refused login is dropped, and the program is not asked for one', async () => {
  const { heard, login } = await exchange(answerOf(407, '', 'Proxy-Authenticate: Basic'), writing(GET));
  expect(heard).toMatch(/^HTTP\/1\.1 502 [^]*refused the user or the password/);
  expect(heard).not.toContain('Proxy-Authenticate');
  expect(login.drop).toHaveBeenCalledTimes(1);
});

test('a tunnel that the proxy refuses is reported, though its SOCKS client was told to begin', async () => {
  const { heard, asked, failures } = await exchange(answerOf(403), writing(SOCKS_OPENING, '\x16hello'));
  expect([heard.length, failures]).toEqual([SOCKS_REPLY_BYTES, [expect.stringContaining('status 403')]]);
  expect(await asked).toMatch(/^CONNECT api\.test:80 [^]*\r\n\r\n$/);
});

test('a SOCKS connection that is closed unused is no failure', async () => {
  const { heard, failures } = await exchange(answerOf(403), (client) => client.end(SOCKS_OPENING));
  expect([heard.length, failures]).toEqual([SOCKS_REPLY_BYTES, []]);
});
