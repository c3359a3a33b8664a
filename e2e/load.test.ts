import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { callFrame } from './kit/frames.ts';
import { httpManifest } from './kit/http-tools.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';
import { Upstream } from './kit/upstream.ts';

const ROWS = Array.from({ length: 20_000 }, (_, id) => ({ id: `${id}`, email: `zoë${id}@example.com`, note: 'a "b"' }));
const DOCUMENTS = {
  json: [JSON.stringify({ rows: ROWS }), { rows: ROWS }],
  csv: [`id,email,note\n${ROWS.map(({ id, email }) => `${id},${email},"a ""b"""\n`).join('')}`, ROWS],
  xml: [
    `<rows>${ROWS.map(({ id, email, note }) => `<row><id>${id}</id><email>${email}</email><note>${note}</note></row>`).join('')}</rows>`,
    { rows: { row: ROWS } },
  ],
};
const printing = (name, file, output) =>
  manifest(name, ['cat', file], { tool: 'read_only = true', grants: '', rest: `[output]\n${output}` });
const read = (path) => {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
};
const HEAVY = { heavy: `<a>${'<b>c</b>'.repeat(400_000)}</a>`, ...printing('heavy', 'heavy', 'format = "xml"') };
const call = async (client, name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

/** The processes below `pid` that parse a large output. */
function parsersOf(pid) {
  const children = read(`/proc/${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return children.flatMap((child) =>
    read(`/proc/${child}/cmdline`).includes('reader-process') ? Number(child) : parsersOf(child),
  );
}

/** Gives the socket once the request has been handed to the kernel. Nothing is read from it. */
function send({ url }, token, line, body = '') {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined);
  const head = `${line} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json\r\naccept: application/json, text/event-stream\r\ncontent-length: ${body.length}`;
  return new Promise((resolve) => socket.pause().write(`${head}\r\n\r\n${body}`, () => resolve(socket)));
}

/** The service finds all that was sent meanwhile waiting for it, in order. */
async function whileStopped({ child }, work) {
  child.kill('SIGSTOP');
  return work().finally(() => child.kill('SIGCONT'));
}

describe('beside one agent', () => {
  let api, project, service, greedy, other, token, second, operator;

  beforeAll(async () => {
    api = await Upstream.start();
    project = new Scratch({
      ...PERMIT_ALL,
      ...Object.assign(
        ...Object.entries(DOCUMENTS).map(([format, [text]]) => ({
          [format]: text,
          ...printing(format, format, `format = "${format}"`),
        })),
      ),
      broken: DOCUMENTS.json[0].slice(0, -1),
      ...HEAVY,
      wide: 'x'.repeat(8_000_000),
      ...printing('broken', 'broken', 'format = "json"'),
      ...printing('wide', 'wide', 'inline_bytes = 9_000_000'),
      ...printing('last', 'json', 'format = "json"\nselect = "$.rows[-1].id"\nfacts = { email = "$.rows[0].email" }'),
      ...printing(
        'checked',
        'csv',
        'schema = { properties = { raw_output = { type = "string", pattern = "^name" } } }',
      ),
      ...manifest('mail', ['true', '{to}'], { rest: '[args.to]\ntype = "literal_text"' }),
      ...manifest('once', ['true'], { tool: 'calls_per_minute = 1', rest: '[args.data]\ntype = "json"' }),
      ...manifest('store', ['true'], { rest: '[args.data]\ntype = "json"' }),
      ...manifest('deploy', ['touch', '{name}'], {
        tool: 'human_approval = true',
        rest: '[args.name]\ntype = "string"',
      }),
      ...httpManifest('post', `method = "POST"\nurl = "${api.origin}/"`),
      'policies/mail.cedar': `forbid (principal, action, resource) when { resource.tool_name == "mail" }
        unless { context.invocation.seen has to && context.invocation.seen.to.contains("email") };`,
    });
    token = await createToken(project, 'agent', 'greedy');
    second = await createToken(project, 'agent', 'other');
    operator = await createToken(project, 'operator', 'ada');
    service = await startService(project);
    [greedy, other] = await Promise.all([token, second].map((each) => connectOverHttp(service.url, each)));
  });

  test.each(Object.keys(DOCUMENTS))('large %s gives the same results as small would', async (format) => {
    const { truncated, output_file: raw } = await call(greedy, format);
    expect([truncated, statSync(raw).size > 512 * 1024]).toEqual([true, true]);
    expect(readFileSync(raw.replace(/[^/]+$/, 'results.json'), 'utf8')).toBe(JSON.stringify(DOCUMENTS[format][1]));
  });

  test('large output is checked and cut, and its facts are kept', async () => {
    expect((await call(greedy, 'broken')).error).toMatchObject({
      code: 'output_unparsable',
      message: expect.stringContaining('breaks off'),
    });
    expect((await call(greedy, 'checked')).error.code).toBe('output_schema_mismatch');
    expect((await call(greedy, 'mail', { to: ROWS[0].email })).status).toBe('denied');
    expect((await call(greedy, 'last')).results).toBe('19999');
    expect((await call(greedy, 'mail', { to: ROWS[0].email })).status).toBe('success');
  });

  test('whose parse stands still or dies, another notices nothing', async () => {
    const parsing = call(greedy, 'heavy');
    const parser = await until(() => parsersOf(service.child.pid)[0]);
    process.kill(parser, 'SIGSTOP');
    expect([(await call(other, 'post')).status, (await call(other, 'last')).results]).toEqual(['success', '19999']);
    process.kill(parser, 'SIGKILL');
    expect((await parsing).error.code).toBe('output_too_large');
    expect((await call(greedy, 'last')).status).toBe('success');
  });

  test("whose tokens take every place for long parses, another's short one does not wait", async () => {
    const parsing = [];
    const stopped = [];
    while (stopped.length < 4) {
      const client = await connectOverHttp(service.url, await createToken(project, 'agent', 'greedy'));
      parsing.push(call(client, 'heavy'));
      stopped.push(await until(() => parsersOf(service.child.pid).find((parser) => !stopped.includes(parser))));
      process.kill(stopped.at(-1), 'SIGSTOP');
    }
    expect((await call(other, 'last')).results).toBe('19999');
    for (const parser of stopped) process.kill(parser, 'SIGKILL');
    await Promise.all(parsing);
  });

  test('a call past its rate adds little to the journal, however large it is', async () => {
    const journaled = () => project.journals().reduce((sum, path) => sum + statSync(path).size, 0);
    expect((await call(greedy, 'once')).status).toBe('success');
    const before = journaled();
    expect((await call(greedy, 'once', { data: { text: 'x'.repeat(900_000) } })).error.code).toBe('rate_limited');
    expect(journaled() - before).toBeLessThan(2000);
  });

  test("whose large requests came first, another's does not wait for them all", async () => {
    const large = callFrame(1, 'store', { data: { text: 'x'.repeat(140_000) } });
    const sockets = [];
    await whileStopped(service, async () => {
      while (sockets.length < 32) sockets.push(await send(service, token, 'POST /mcp', large));
      sockets.push(await send(service, second, 'POST /mcp', large));
    });
    const lines = () => service.log.split('\n').filter((line) => line.includes('"tool":"store"'));
    await until(() => lines().length === sockets.length);
    expect(lines().findIndex((line) => line.includes('"agent":"other"'))).toBeLessThan(12);
    for (const socket of sockets) socket.destroy();
  });

  test("that has filled the queue, another's call is still held and approved", async () => {
    const ask = async (path, options) =>
      (
        await fetch(new URL(path, service.url), { headers: { authorization: `Bearer ${operator}` }, ...options })
      ).json();
    const held = () => service.log.split('\n').filter((line) => line.includes('waiting for approval'));
    const sockets = await Promise.all(
      Array.from({ length: 256 }, (_, n) =>
        send(service, token, 'POST /mcp', callFrame(1, 'deploy', { name: `n${n}` })),
      ),
    );
    await until(() => held().length === 256);
    expect((await call(greedy, 'deploy', { name: 'more' })).error.message).toContain('256 calls of this run');

    const deploying = call(other, 'deploy', { name: 'deployed' });
    const { approval_id } = JSON.parse(await until(() => held().find((line) => line.includes('"agent":"other"'))));
    await ask(`/api/approvals/${approval_id}`, { method: 'POST', body: '{"approved": true}' });
    expect((await deploying).status).toBe('success');

    const share = await Promise.all(
      Array.from({ length: 16 }, (_, n) =>
        send(service, second, 'POST /mcp', callFrame(1, 'deploy', { name: `o${n}` })),
      ),
    );
    await until(async () => (await ask('/api/approvals?offset=256')).items.length === 16);
    expect((await call(other, 'deploy', { name: 'more' })).error).toMatchObject({
      code: 'too_many_calls',
      hint: 'Nothing ran. Call again when one of them has been answered.',
    });
    expect(['deployed', 'more', 'n0'].map((name) => project.has(name))).toEqual([true, false, false]);
    sockets.push(...share);
    for (const socket of sockets) socket.destroy();
    await until(async () => (await ask('/api/approvals')).items.length === 0);
  });

  test('a client that reads nothing of a reply is cut off', async () => {
    const socket = await send(service, token, 'POST /mcp', callFrame(1, 'wide'));
    await until(() => project.events().some(({ name, tool }) => name === 'ToolDispatchFinished' && tool === 'wide'));
    // The kernel lists the service's end as established until the service closes it.
    const isOpen = () =>
      new RegExp(`:${socket.localPort.toString(16).padStart(4, '0')} 01 `, 'i').test(read('/proc/net/tcp'));
    expect(isOpen()).toBe(true);
    await until(() => !isOpen());
    socket.destroy();
  });
});

test('the work for a request to /api stops when its client has gone', async () => {
  const project = new Scratch({
    ...PERMIT_ALL,
    ...manifest('store', ['true'], { rest: '[args.data]\ntype = "json"' }),
  });
  const operator = await createToken(project, 'operator', 'ada');
  await Promise.all(Array.from({ length: 8 }, () => project.run('store', { data: `"${'x'.repeat(100_000)}"` })));
  const journaled = project.journals().reduce((sum, path) => sum + statSync(path).size, 0);
  const service = await startService(project);
  const bytesRead = () => Number(/rchar: (\d+)/.exec(read(`/proc/${service.child.pid}/io`))[1]);
  const readFor = async (work) => {
    const before = bytesRead();
    await work();
    await until(async () => bytesRead() === (await sleep(500).then(bytesRead)));
    return bytesRead() - before;
  };
  const ask = async (path) =>
    (await fetch(new URL(path, service.url), { headers: { authorization: `Bearer ${operator}` } })).json();
  const search = '/api/calls?text=nothing';

  await readFor(() => whileStopped(service, async () => (await send(service, operator, `GET ${search}`)).destroy()));
  // What the dropped search had read would not be read again.
  expect(await readFor(async () => expect((await ask(search)).items).toEqual([]))).toBeGreaterThan(journaled / 2);
  expect(await readFor(() => ask(search))).toBeLessThan(journaled / 2);
});

describeNeeding(POSTGRES_PROGRAMS, 'with PostgreSQL', () => {
  test("beside eight large outputs, another agent's writes all succeed", async () => {
    const [postgres, api] = await Promise.all([startPostgres(), Upstream.start()]);
    const project = new Scratch({
      ...PERMIT_ALL,
      ...HEAVY,
      ...httpManifest('post', `method = "POST"\nurl = "${api.origin}/"`),
      'symbiont.toml': '[runtime]\nstore = "postgres"',
    });
    project.env.DATABASE_URL = postgres.url;
    const tokens = [await createToken(project, 'agent', 'greedy'), await createToken(project, 'agent', 'other')];
    const service = await startService(project);
    const [greedy, other] = await Promise.all(tokens.map((token) => connectOverHttp(service.url, token)));

    let ended;
    const parsing = Promise.all(Array.from({ length: 8 }, () => call(greedy, 'heavy'))).then((all) => (ended = all));
    const parser = await until(() => parsersOf(service.child.pid)[0]);
    process.kill(parser, 'SIGSTOP');
    const writes = [await call(other, 'post')];
    process.kill(parser, 'SIGCONT');
    while (!ended) writes.push(await sleep(100).then(() => call(other, 'post')));
    expect(new Set([...writes, ...(await parsing)].map(({ status }) => status))).toEqual(new Set(['success']));
    expect(api.received).toHaveLength(writes.length);
  });
});
