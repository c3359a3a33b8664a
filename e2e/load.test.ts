import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { callFrame } from './kit/frames.ts';
import { httpManifest } from './kit/http-tools.ts';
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
/** The process below `pid` that parses a large output. */
function parserOf(pid) {
  const children = read(`/proc/${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return (
    children.find((child) => read(`/proc/${child}/cmdline`).includes('reader-process')) ??
    children.map(parserOf).find(Boolean)
  );
}

describe('beside one agent', () => {
  let api, project, service, greedy, other, token;
  const call = async (client, name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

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
      heavy: `<a>${'<b>c</b>'.repeat(1_000_000)}</a>`,
      wide: 'x'.repeat(8_000_000),
      ...printing('broken', 'broken', 'format = "json"'),
      ...printing('heavy', 'heavy', 'format = "xml"'),
      ...printing('wide', 'wide', 'inline_bytes = 9_000_000'),
      ...printing('last', 'json', 'format = "json"\nselect = "$.rows[-1].id"\nfacts = { email = "$.rows[0].email" }'),
      ...printing(
        'checked',
        'csv',
        'schema = { properties = { raw_output = { type = "string", pattern = "^name" } } }',
      ),
      ...manifest('mail', ['true', '{to}'], { rest: '[args.to]\ntype = "literal_text"' }),
      ...manifest('once', ['true'], { tool: 'calls_per_minute = 1', rest: '[args.data]\ntype = "json"' }),
      ...httpManifest('post', `method = "POST"\nurl = "${api.origin}/"`),
      'policies/mail.cedar': `forbid (principal, action, resource) when { resource.tool_name == "mail" }
        unless { context.invocation.seen has to && context.invocation.seen.to.contains("email") };`,
    });
    token = await createToken(project, 'agent', 'greedy');
    const second = await createToken(project, 'agent', 'other');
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
    const parser = Number(await until(() => parserOf(service.child.pid)));
    process.kill(parser, 'SIGSTOP');
    expect([(await call(other, 'post')).status, (await call(other, 'last')).results]).toEqual(['success', '19999']);
    process.kill(parser, 'SIGKILL');
    expect((await parsing).error.code).toBe('output_too_large');
    expect((await call(greedy, 'last')).status).toBe('success');
  });

  test('a call past its rate adds little to the journal, however large it is', async () => {
    const journaled = () => project.journals().reduce((sum, path) => sum + statSync(path).size, 0);
    expect((await call(greedy, 'once')).status).toBe('success');
    const before = journaled();
    expect((await call(greedy, 'once', { data: { text: 'x'.repeat(900_000) } })).error.code).toBe('rate_limited');
    expect(journaled() - before).toBeLessThan(2000);
  });

  test('a client that reads nothing of a reply is cut off', async () => {
    const body = callFrame(1, 'wide');
    const socket = connect(Number(new URL(service.url).port), '127.0.0.1').on('error', () => undefined);
    socket.pause();
    socket.write(
      `POST /mcp HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json\r\naccept: application/json, text/event-stream\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
    );
    await until(() => project.events().some(({ name, tool }) => name === 'ToolDispatchFinished' && tool === 'wide'));
    // The kernel lists the service's end as established until the service closes it.
    const isOpen = () =>
      new RegExp(`:${socket.localPort.toString(16).padStart(4, '0')} 01 `, 'i').test(read('/proc/net/tcp'));
    expect(isOpen()).toBe(true);
    await until(() => !isOpen());
    socket.destroy();
  });
});
