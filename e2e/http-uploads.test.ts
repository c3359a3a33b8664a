import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
  closeSync,
  openSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { capability, httpManifest, profile } from './kit/http-tools.ts';
import { connect } from './kit/mcp.ts';
import { until } from './kit/processes.ts';
import { PERMIT_ALL, Scratch, SYMBI } from './kit/scratch.ts';
import { onTerminal } from './kit/terminal.ts';
import { Upstream } from './kit/upstream.ts';

const MIB = 1024 * 1024;
const REPORT = randomBytes(300_000);
const FILE = '[args.report]\ntype = "path"\nrequired = true\n';
const EXTRAS = `[args.more]\ntype = "array"\nitems = "path"\n[args.tags]\ntype = "array"\nitems = "string"\n[args.meta]\ntype = "json"\n`;
const hashOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
const FACTS = { name: 'report.pdf', size: REPORT.length, hash: hashOf(REPORT) };

/** Each request that began. `body` stays unset unless all of it came. */
const received = [];
let origin, onHead, status;
const server = createServer(async (request, response) => {
  const seen = { headers: request.headers, isOver: false };
  received.push(seen);
  await onHead(response);
  seen.body = await buffer(request).catch(() => undefined);
  seen.isOver = true;
  if (!response.headersSent) response.writeHead(status).end('ok');
});
const formOf = ({ body, headers }) => new Response(body, { headers }).formData();

function tools(tool = '') {
  const post = `method = "POST"\nurl = "${origin}/records/"\n`;
  const multipart =
    'multipart = { file = "{report}", note = "{text}", more = "{more}", tag = "{tags}", meta = "{meta}", v = 2 }';
  return {
    ...PERMIT_ALL,
    ...httpManifest('upload', post + multipart, { tool, rest: FILE + EXTRAS }),
    ...httpManifest('put', `${post}body_file = "{report}"`, { tool, rest: FILE }),
    'docs/report.pdf': REPORT,
  };
}

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
});
beforeEach(() => void ([received.length, onHead, status] = [0, () => undefined, 200]));
afterAll(() => server.close().closeAllConnections());

describe('with no profile', () => {
  let project, client;
  const call = async (name, args) => (await client.call(name, args)).structuredContent;

  beforeAll(async () => {
    const post = `method = "POST"\nurl = "${origin}/"\n`;
    project = new Scratch({
      ...tools(),
      ...httpManifest('form', `${post}form = { "a b" = "<{text}>&", tag = "{tags}", on = true }`, {
        rest: '[args.tags]\ntype = "array"\nitems = "string"',
      }),
      ...httpManifest('small', `${post}body_file = "{report}"\nmax_upload_bytes = 10`, { rest: FILE }),
      'symbiont.toml': '[sandbox]\nhide = [".env"]\n[state]\ndir = "state"',
      '.env': 'KEY=hidden',
    });
    client = await connect(project);
  });

  test('a form is encoded, repeats a list and leaves out what is unset', async () => {
    await call('form', { text: 'x=1&y +日', tags: ['p', 'q'] });
    await call('form', {});
    expect(received.map(({ body }) => [...new URLSearchParams(String(body))])).toEqual([
      [
        ['a b', '<x=1&y +日>&'],
        ['tag', 'p'],
        ['tag', 'q'],
        ['on', 'true'],
      ],
      [['on', 'true']],
    ]);
    expect(received[0].headers['content-type']).toBe('application/x-www-form-urlencoded');
  });

  test('a multipart body carries files, texts, lists and JSON, and text stays text', async () => {
    const [odd, text] = ['a "b" 日本\\', 'one\r\n--symbi-\r\nContent-Disposition: form-data; name="v"\r\n\r\n3'];
    project.write({ [odd]: 'odd', 'empty.csv': '' });
    const args = { report: 'docs/report.pdf', text, more: [odd, 'empty.csv'], tags: ['p', 'q'], meta: { a: [1] } };
    expect((await call('upload', args)).status).toBe('success');
    const [{ headers, body }] = received;
    const form = await formOf(received[0]);
    expect(
      [...form].map(([name, part]) =>
        typeof part === 'string' ? [name, part] : [name, part.name, part.type, part.size],
      ),
    ).toEqual([
      ['file', 'report.pdf', 'application/pdf', REPORT.length],
      ['note', text],
      ['more', 'a "b" 日本%5C', 'application/octet-stream', 3],
      ['more', 'empty.csv', 'text/csv', 0],
      ['tag', 'p'],
      ['tag', 'q'],
      ['meta', '{"a":[1]}'],
      ['v', '2'],
    ]);
    expect(hashOf(Buffer.from(await form.get('file').arrayBuffer()))).toBe(FACTS.hash);
    expect(String(body)).toContain('name="meta"\r\nContent-Type: application/json\r\n');
    expect([headers['content-length'], headers['transfer-encoding']]).toEqual([String(body.length), undefined]);
  });

  test('an unset value leaves its part out', async () => {
    await call('upload', { report: 'docs/report.pdf' });
    expect([...(await formOf(received[0])).keys()]).toEqual(['file', 'v']);
  });

  test.each([REPORT, Buffer.alloc(0)])('body_file sends a file as the whole body (%#)', async (bytes) => {
    project.write({ 'raw.bin': bytes });
    expect((await call('put', { report: 'raw.bin' })).status).toBe('success');
    expect(received[0].headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-length': String(bytes.length),
    });
    expect(hashOf(received[0].body)).toBe(hashOf(bytes));
  });

  test('no hidden file, state file, pipe or file outside the workspace is uploaded', async () => {
    writeFileSync(join(project.root, 'outside'), 'outside');
    project.write({ 'state/note': 'state' });
    symlinkSync(join(project.root, 'outside'), project.path('out'));
    symlinkSync('.env', project.path('env'));
    execFileSync('mkfifo', [project.path('pipe')]);
    const codes = [];
    for (const report of ['.env', 'env', 'state/note', 'out', '../outside', 'pipe', 'docs', 'absent'])
      codes.push((await call('put', { report })).error.code);
    expect(codes).toEqual([...Array(5).fill('invalid_arguments'), 'path_unusable', 'path_unusable', 'path_not_found']);
    expect(received).toEqual([]);
  });

  test('an upload past its limit is refused by the name of the key', async () => {
    expect((await call('small', { report: 'docs/report.pdf' })).error.message).toContain('max_upload_bytes');
    expect(received).toEqual([]);
  });

  test.each([
    [
      'put',
      'overwritten',
      (path) => {
        const file = openSync(path, 'r+');
        writeSync(file, 'x', 48 * MIB - 1);
        closeSync(file);
      },
    ],
    ['upload', 'shortened', (path) => truncateSync(path, 47 * MIB)],
    ['put', 'lengthened', (path) => appendFileSync(path, 'x')],
  ])('a file that changes in mid-stream never arrives whole: %s, %s', async (tool, report, change) => {
    project.write({ [report]: Buffer.alloc(48 * MIB) });
    onHead = () => change(project.path(report));
    const { error } = await call(tool, { report });
    await until(() => received[0].isOver);
    expect([error.code, received.length, received[0].body?.length]).toEqual(['path_changed', 1, undefined]);
    rmSync(project.path(report));
  });

  test('a success that comes before the whole upload is no success', async () => {
    project.write({ early: Buffer.alloc(48 * MIB) });
    onHead = (response) => new Promise(() => response.end('ok'));
    expect((await call('put', { report: 'early' })).error.code).toBe('connection_lost');
    rmSync(project.path('early'));
  });

  test('a repeat of an unconfirmed upload is a repeat, even of other bytes', async () => {
    project.write({ 'twice.txt': 'one' });
    status = 500;
    await call('upload', { report: 'twice.txt' });
    expect((await call('upload', { report: './twice.txt' })).error.code).toBe('unconfirmed_repeat');
    project.write({ 'twice.txt': 'two' });
    expect((await call('upload', { report: 'twice.txt' })).error.code).toBe('unconfirmed_repeat');
    expect(received).toHaveLength(1);
  });
});

test('policy, the dry run and the journal see the name, the size and the hash of a file', async () => {
  const upload = 'context.invocation.resolved.upload';
  const when = `${upload}.names == ["report.pdf"] && ${upload}.sizes.contains(${FACTS.size}) && ${upload}.hashes.contains("${FACTS.hash}") && ${upload}.total_bytes < 400000 && ${upload}.content_types == ["application/pdf"]`;
  const project = new Scratch({
    ...tools(),
    'report.pdf': 'other',
    'policies/all.cedar': `permit (principal, action, resource) when { ${when} };`,
  });
  const checked = await project.symbi('policy', 'check', '--json');
  expect([checked.code, checked.stdout]).toEqual([0, expect.not.stringMatching(/"severity": ?"(error|warning)"/)]);
  const dry = await project.symbi('tools', 'test', 'upload', '--arg', 'report=docs/report.pdf');
  expect(dry.stdout).toContain(`docs/report.pdf, ${FACTS.size} bytes, ${FACTS.hash}`);
  expect((await project.run('upload', { report: 'report.pdf' })).json.status).toBe('denied');
  expect(received).toEqual([]);
  expect((await project.run('upload', { report: 'docs/report.pdf' })).json.status).toBe('success');
  expect(project.events().find(({ name }) => name === 'ToolDispatchStarted').operation.files).toMatchObject([FACTS]);
});

describe('an approver', () => {
  test('on a terminal sees the file', async () => {
    const project = new Scratch(tools('human_approval = true'));
    const argv = [SYMBI, 'tools', 'run', 'put', '--arg', 'report=docs/report.pdf', '--approval-terminal'];
    const terminal = onTerminal([process.execPath, ...argv], { cwd: project.dir, env: project.env });
    const id = await terminal.prompt();
    expect(terminal.screen).toContain(JSON.stringify(FACTS).slice(1, -1));
    terminal.type(`approve ${id}\r`);
    expect([await terminal.exitCode, hashOf(received[0].body)]).toEqual([0, FACTS.hash]);
  });

  test('who lets one file differ has not approved an edit of another', async () => {
    const queue = { 'symbiont.toml': '[approval]\nrelays = ["queue"]', 'log.txt': 'one', 'next.txt': 'next' };
    const project = new Scratch({ ...tools('human_approval = true'), ...queue });
    const upload = async (report) => (await project.run('upload', { report, more: ['./log.txt'] })).json;
    const answer = async (verb, ...flags) => {
      const { id } = await until(async () => (await project.symbi('approvals', 'list', '--json')).json.approvals[0]);
      await project.symbi('approvals', verb, id, ...flags);
    };
    await Promise.all([upload('docs/report.pdf'), answer('approve', '--for', '1h30m', '--any', 'report')]);
    expect((await upload('./next.txt')).status).toBe('success');

    project.write({ 'log.txt': 'two' });
    const [{ error }] = await Promise.all([upload('next.txt'), answer('deny')]);
    expect([error.code, received.length]).toEqual(['approval_denied', 2]);
  });

  test.each([
    ['other bytes', (project) => project.write({ 'docs/report.pdf': randomBytes(REPORT.length) })],
    [
      'a link to a copy outside',
      (project) => {
        renameSync(project.path('docs'), join(project.root, 'moved'));
        symlinkSync(join(project.root, 'moved'), project.path('docs'));
      },
    ],
  ])('has not approved %s, so nothing is sent', async (_, change) => {
    const project = new Scratch(tools('human_approval = true'));
    const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: {} } });
    let asked;
    client.setRequestHandler('elicitation/create', ({ params }) => {
      asked = params.message;
      change(project);
      return { action: 'accept', content: { approve: true } };
    });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [SYMBI, 'mcp'],
        cwd: project.dir,
        env: project.env,
        stderr: 'ignore',
      }),
    );
    const { structuredContent } = await client.callTool({ name: 'upload', arguments: { report: 'docs/report.pdf' } });
    await client.close();
    expect([asked, structuredContent.status, received]).toEqual([expect.stringContaining(FACTS.hash), 'denied', []]);
  });
});

test('a file that changes while the credential is fetched sends nothing', async () => {
  const tokens = await Upstream.start((_, response) => {
    project.write({ 'a.txt': 'two' });
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end('{"access_token":"token-4417-abc","token_type":"bearer"}');
  });
  const project = new Scratch({
    ...PERMIT_ALL,
    ...httpManifest(
      'put',
      `method = "PUT"\nurl = "${origin}/"\nbody_file = "{report}"\nheaders = { Authorization = "Bearer {_secret:api}" }`,
      { rest: FILE },
    ),
    'symbiont.toml': `[credentials.secret]\nsource = "environment"\nvariable = "CASE_KEY"\n[credentials.api]\nsource = "oauth2"\ntoken_url = "${tokens.origin}/token"\nclient_id = "symbi"\nclient_secret = "secret"`,
    'a.txt': 'one',
  });
  project.env.CASE_KEY = 'client-secret-5521';
  expect((await project.run('put', { report: 'a.txt' })).json).toMatchObject({
    status: 'denied',
    error: { code: 'path_changed' },
  });
  expect([tokens.received.length, received]).toEqual([1, []]);
});

test('under a capability max_request_bytes holds for the whole body', async () => {
  const http = `capability = "upload"\nmethod = "POST"\nurl = "${origin}/records/"\nmultipart = { file = "{report}" }`;
  const project = new Scratch({
    ...PERMIT_ALL,
    ...httpManifest('upload', http, { rest: FILE }),
    'symbiont.toml': profile() + capability('upload', origin, { method: 'POST', more: 'max_request_bytes = 1000' }),
    ...Object.fromEntries([500, 999, 1001].map((size) => [size, 'x'.repeat(size)])),
  });
  project.env.CASE_KEY = 'case-key-5521';
  for (const report of ['999', '1001'])
    expect((await project.run('upload', { report })).json.error).toMatchObject({
      code: 'outside_capability',
      message: expect.stringContaining('max_request_bytes'),
    });
  expect(received).toEqual([]);
  expect((await project.run('upload', { report: '500' })).json.status).toBe('success');
  expect(received[0].headers.authorization).toBe('Bearer case-key-5521');
});

test('validation finds an unsound body, and needs no file for an example', async () => {
  const tool = (name, http, rest = FILE) =>
    httpManifest(name, `method = "POST"\nurl = "${origin}/"\n${http}`, { rest });
  const project = new Scratch({
    ...tool('a', 'body_file = "{report}"', `${FILE}[[examples]]\nargs = { report = "absent.pdf" }\nexpect = "accept"`),
    ...tool('b', 'body_file = "{report}"\nform = { a = "b" }'),
    ...tool('c', 'body_file = "{text}"', ''),
    ...tool('d', 'body_file = "{report}"', `${FILE}sensitive = true`),
    ...tool('e', 'multipart = { f = "{report}" }\nheaders = { Content-Type = "text/plain" }'),
    ...tool('f', 'form = { f = "{report}" }'),
  });
  const { files } = (await project.symbi('tools', 'validate', '--json')).json;
  expect(files.map(({ diagnostics }) => diagnostics[0]?.code)).toEqual([
    undefined,
    'invalid_value',
    'invalid_template',
    'invalid_value',
    'invalid_value',
    'path_in_body',
  ]);
});
