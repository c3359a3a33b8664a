import { text } from 'node:stream/consumers';
import { answerOf, AUTHORIZATION, companyProxy } from '../test/fixtures.ts';
import { Client } from './client.ts';
import { connect } from './connect.ts';

async function get(origin, { uplink, network }) {
  const got = [];
  const receiver = { head: (...head) => void got.push(head), data: (chunk) => void got.push(String(chunk)), end() {} };
  const [route, request] = [
    { origin, reach: 'public', uplink },
    { method: 'GET', target: '/a?b', headers: {} },
  ];
  const interruption = await new Client(network).send(route, request, receiver, new AbortController().signal);
  return { got, interruption };
}

describe('a tunnel', () => {
  const OPENING = `CONNECT api.test:443 HTTP/1.1\r\nHost: api.test:443\r\nProxy-Authorization: ${AUTHORIZATION}\r\n\r\n`;

  test.each([200, 299])('is open after a %i', async (status) => {
    const { uplink, network } = await companyProxy(`HTTP/1.1 ${status} OK\r\n\r\nhello`);
    const { socket } = await connect(
      { origin: 'http://api.test', reach: 'public', uplink },
      network,
      async () => false,
    );
    expect(await text(socket)).toBe('hello');
  });

  test.each([
    ['a 199', answerOf(199), 'refused a connection to api.test:443 (status 199)', false, 0],
    ['a 300', answerOf(300), 'refused a connection to api.test:443 (status 300)', false, 0],
    ['a 403', answerOf(403), 'refused a connection to api.test:443 (status 403)', false, 0],
    ['a 401', answerOf(401), 'refused the user or the password (status 401)', false, 1],
    ['a 407', answerOf(407), 'refused the user or the password (status 407)', false, 1],
    ['a 502', answerOf(502), 'could not reach api.test:443 (status 502)', true, 0],
    ['an answer in another protocol', 'SSH-2.0-test\r\n\r\n', 'its answer is not HTTP', true, 0],
  ])('carries nothing after %s', async (_, answer, words, isTransient, drops) => {
    const proxy = await companyProxy(answer);
    expect(await get('https://api.test', proxy)).toMatchObject({
      got: [],
      interruption: { sent: false, cause: { message: expect.stringContaining(words), isTransient } },
    });
    expect(await proxy.asked).toBe(OPENING);
    expect(proxy.login.drop).toHaveBeenCalledTimes(drops);
  });
});

describe('a plain request', () => {
  test('is given to the proxy whole, with the login', async () => {
    const proxy = await companyProxy(answerOf(200, 'ok'));
    expect(await get('http://api.test', proxy)).toEqual({ got: [[200, expect.any(Array)], 'ok'] });
    expect((await proxy.asked).split('\r\n', 2)).toEqual([
      'GET http://api.test/a?b HTTP/1.1',
      `Proxy-Authorization: ${AUTHORIZATION}`,
    ]);
  });

  test("counts as unsent after a 407, which is not taken for the server's answer", async () => {
    const proxy = await companyProxy(answerOf(407, 'Who are you?'));
    expect(await get('http://api.test', proxy)).toMatchObject({
      got: [],
      interruption: { sent: false, cause: { message: expect.stringContaining('refused the user or the password') } },
    });
    expect(proxy.login.drop).toHaveBeenCalledTimes(1);
  });

  test.each([
    ['head', answerOf(400, '', `X-Got: ${AUTHORIZATION}`)],
    ['body', answerOf(400, `You sent ${AUTHORIZATION}`)],
  ])("gets no answer whose %s has the proxy's password", async (_, answer) => {
    const { got, interruption } = await get('http://api.test', await companyProxy(answer));
    expect(interruption).toMatchObject({ sent: true, cause: { code: 'credential_reflected' } });
    expect(got.join()).not.toContain(AUTHORIZATION);
  });
});
