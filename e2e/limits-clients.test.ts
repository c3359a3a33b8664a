import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { callFrame, frame, OPENING } from './kit/frames.ts';
import { httpManifest } from './kit/http-tools.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';
import { Upstream } from './kit/upstream.ts';

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const lists = (depth) => '['.repeat(depth) + ']'.repeat(depth);

async function setUp(files = {}) {
  const api = await Upstream.start(() => undefined);
  const project = new Scratch({
    ...PERMIT_ALL,
    ...manifest('ok', ['true']),
    ...httpManifest('stall', `url = "${api.origin}/"`, { tool: 'timeout_seconds = 300' }),
    ...files,
  });
  const finishes = () => project.events().filter(({ name }) => name === 'ToolDispatchFinished');
  return { api, project, finishes };
}

describe('on stdio', () => {
  let server;
  afterEach(() => server.kill('SIGKILL'));

  function start(project) {
    server = project.start('mcp');
    server.stdin.on('error', () => undefined).write(OPENING);
  }
  function listen(keep = ({ result }) => result?.structuredContent) {
    const replies = new Map();
    createInterface(server.stdout).on('line', (line) => {
      const reply = JSON.parse(line);
      replies.set(reply.id, keep(reply));
    });
    return replies;
  }

  test('a call past 256 in flight is refused, and a cancellation still makes room', async () => {
    const { api, project } = await setUp();
    start(project);
    const replies = listen();
    server.stdin.write(times(1200, (n) => callFrame(n + 2, 'stall')).join(''));
    await until(() => replies.has(1201) && api.received.length === 256);
    expect([replies.has(257), replies.get(258).error.code]).toEqual([false, 'too_many_calls']);

    server.stdin.write(frame({ method: 'notifications/cancelled', params: { requestId: 2 } }));
    await until(() => project.events().some(({ error }) => error?.code === 'cancelled'));
    let id = 4000;
    await until(() => server.stdin.write(callFrame((id += 1), 'ok')) && replies.get(id - 1)?.status === 'success');
    expect(api.received).toHaveLength(256);
    const refusals = project.events().filter(({ tool, refusal }) => tool === 'stall' && refusal);
    expect(refusals).toHaveLength(1200 - 256);
  });

  test('a client that stops reading is not served until it reads again, and loses no reply', async () => {
    const wide = `[args.text]\ntype = "string"\ndescription = "${'x'.repeat(100_000)}"`;
    const { project, finishes } = await setUp(manifest('wide', ['true', '{text}'], { rest: wide }));
    start(project);
    const listings = (first) => times(500, (n) => frame({ id: first + n, method: 'tools/list' })).join('');
    server.stdin.write(callFrame(2, 'ok') + listings(3) + callFrame(503, 'ok'));
    await until(() => finishes().length > 0);
    // Long enough for the second call too, had it been taken.
    await project.run('ok');
    expect(finishes()).toHaveLength(2);
    const replies = listen(() => true);
    await until(() => replies.size === 503);
    expect(finishes()).toHaveLength(3);
  });

  test('malformed frames are passed over, and fill neither the memory nor the log', async () => {
    start((await setUp()).project);
    let log = '';
    server.stderr.on('data', (chunk) => (log += chunk));
    const replies = listen((reply) => reply.error ?? reply.result.structuredContent);
    const deep = lists(200_000);
    server.stdin.write(Buffer.from([0xff, 0, 0xfe, 10]));
    server.stdin.write(`{"id":\nnull\n[]\n${deep}\n${'{}\n'.repeat(1000)}${frame({ id: 77, result: {} })}`);
    server.stdin.write(frame({ id: 2, method: 'tools/call', params: { name: 5 } }));
    server.stdin.write(callFrame(3, 'ok', { a: 0 }).replace('"a":0', `"a":${deep}`));
    server.stdin.write(callFrame(4, 'ok', { a: 'x'.repeat(9_000_000) }) + callFrame(5, 'ok'));
    await until(() => replies.size === 5);
    expect([2, 3, 4, 5].map((id) => replies.get(id))).toMatchObject([
      { code: -32_602 },
      { error: { code: 'invalid_arguments' } },
      { error: { code: 'invalid_arguments' } },
      { status: 'success' },
    ]);
    server.stdin.end();
    expect(await once(server, 'close')).toEqual([0, null]);
    expect(log.split('\n').length).toBeLessThan(110);
  });
});

describe('over HTTP', () => {
  let api, finishes, service, token, other;
  const sockets = [];
  beforeAll(async () => {
    const { project, ...parts } = await setUp();
    ({ api, finishes } = parts);
    token = await createToken(project, 'agent', 'noisy');
    const second = await createToken(project, 'agent', 'quiet');
    service = await startService(project);
    other = await connectOverHttp(service.url, second);
  });
  const hangUp = () => sockets.splice(0).forEach((socket) => socket.destroy());
  afterEach(hangUp);

  const headers = () => ({
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  });
  const request = (body, length = body.length) => {
    const lines = Object.entries({ ...headers(), host: 'localhost', 'content-length': length });
    return `POST /mcp HTTP/1.1\r\n${lines.map((line) => `${line.join(': ')}\r\n`).join('')}\r\n${body}`;
  };
  function send(text) {
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1').on('error', () => undefined);
    sockets.push(socket);
    socket.write(text);
    return socket.resume();
  }
  async function statusOf(body) {
    const response = await fetch(`${service.url}/mcp`, { method: 'POST', headers: headers(), body, duplex: 'half' });
    await response.text();
    return response.status;
  }
  const PING = frame({ id: 1, method: 'ping' });

  test('a token holds at most 512 requests open, and others carry on', async () => {
    times(511, () => send(request('{', 1000)));
    expect(await statusOf(PING)).toBe(200);
    // The last may meet the ping, and be turned away in its place.
    await until(async () => send(request('{', 1000)) && (await statusOf(PING)) === 429);
    expect((await other.callTool({ name: 'ok' })).isError).toBe(false);
    hangUp();
    await until(async () => (await statusOf(PING)) === 200);
  });

  test('requests that are piled onto one connection end it, and leave no call running', async () => {
    const before = finishes().length;
    const socket = send(request(callFrame(1, 'stall')));
    await until(() => api.received.length === 1);
    socket.write(times(20, (n) => request(callFrame(n + 2, 'stall'))).join(''));
    await until(() => socket.destroyed && finishes().length > before);
    expect([finishes().length - before, api.received.length]).toEqual([1, 1]);
  });

  test('a body that is malformed, or past 256 levels, 100 messages or 10 MiB, is refused', async () => {
    const batch = (count) => `[${times(count, (id) => frame({ id, method: 'ping' })).join()}]`;
    const nested = (depth) =>
      frame({ id: 1, method: 'ping', params: { a: 0 } }).replace('"a":0', `"a":${lists(depth - 2)}`);
    const unsized = new Blob([PING.padEnd(10 * 1024 * 1024 + 1)]).stream();
    const bodies = ['{"id":', 'null', nested(200_000), nested(257), nested(256), batch(101), batch(100), unsized];
    const statuses = [];
    for (const body of bodies) statuses.push(await statusOf(body));
    expect(statuses).toEqual([400, 400, 400, 400, 200, 400, 200, 413]);
  });
});
