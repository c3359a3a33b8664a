import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { capability, httpManifest, profile } from './kit/http-tools.ts';
import { connect } from './kit/mcp.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { shellSession } from './kit/sessions.ts';
import { Upstream } from './kit/upstream.ts';

const KIB = 1024;
const MIB = KIB * KIB;

test('the memory cap of these tests bounds buffers too', () => {
  const { env } = new Scratch();
  const allocate = (bytes) => spawnSync(process.execPath, ['-e', `Buffer.alloc(${bytes})`], { env, encoding: 'utf8' });
  expect([allocate(128 * MIB).status, allocate(300 * MIB).stderr]).toEqual([
    0,
    expect.stringContaining('allocation failed'),
  ]);
});

describe('under one symbi mcp', () => {
  let project, client;
  const call = async (...request) => (await client.call(...request)).structuredContent;

  beforeAll(async () => {
    const spaces = (name, output) =>
      manifest(name, ['sh', '-c', 'head -c "$0" /dev/zero | tr "\\0" " "', '{bytes}'], {
        rest: `[args.bytes]\ntype = "integer"\nrequired = true\n[output]\n${output}`,
      });
    project = new Scratch({
      ...PERMIT_ALL,
      ...spaces('text', ''),
      ...spaces('json', `format = "json"\nmax_bytes = ${64 * MIB}`),
      ...manifest('complain', ['sh', '-c', 'printf "%$0s" "" >&2', '{bytes}'], {
        rest: '[args.bytes]\ntype = "integer"\nrequired = true',
      }),
      ...shellSession('shell'),
      ...manifest('note', ['sh', '-c', 'echo >> notes'], { rest: '[args.data]\ntype = "object"' }),
    });
    client = await connect(project);
  });

  test('arguments may take 1 MiB as JSON', async () => {
    const sized = (bytes) => ({ data: { a: 'x'.repeat(bytes - '{"data":{"a":""}}'.length) } });
    expect((await call('note', sized(MIB + 1))).error.message).toContain('1 MiB');
    expect(project.has('notes')).toBe(false);
    expect((await call('note', sized(MIB))).status).toBe('success');
  });

  test('32 KiB of output is shown at once, and 16 MiB is kept', async () => {
    expect((await call('text', { bytes: 32 * KIB })).results.raw_output).toHaveLength(32 * KIB);
    expect(await call('text', { bytes: 32 * KIB + 1 })).toMatchObject({ truncated: true, next_offset: 24 * KIB });
    expect(await call('text', { bytes: 16 * MIB })).toMatchObject({ status: 'success', total_bytes: 16 * MIB });
    expect((await call('text', { bytes: 16 * MIB + 1 })).error.code).toBe('output_limit');
  });

  test('of a longer stderr, the first and last 4 KiB are shown', async () => {
    const half = ' '.repeat(4 * KIB);
    expect((await call('complain', { bytes: 8 * KIB })).stderr).toBe(half + half);
    expect((await call('complain', { bytes: 8 * KIB + 1 })).stderr).toBe(`${half}\n[… 1 bytes left out …]\n${half}`);
  });

  test("a session's command may print 1 MiB, with its prompt", async () => {
    const print = (bytes) => call('shell__send', { command: `printf '%${bytes}s\\n' x` });
    expect((await print(MIB - 100)).status).toBe('success');
    expect((await print(MIB + 100)).error.code).toBe('output_limit');
  });

  test('32 MiB of output is parsed', async () => {
    expect((await call('json', { bytes: 32 * MIB })).status).toBe('success');
    expect((await call('json', { bytes: 32 * MIB + 1 })).error.code).toBe('output_too_large');
  });
});

describe('by default, a capability', () => {
  let api, client;
  const call = async (...request) => (await client.call(...request)).structuredContent;

  beforeAll(async () => {
    api = await Upstream.start(({ url }, response) => response.end('x'.repeat(Number(url.split('/').at(-1)))));
    const url = `url = "${api.origin}/records/`;
    const project = new Scratch({
      ...PERMIT_ALL,
      'symbiont.toml':
        profile() +
        capability('read', api.origin) +
        capability('poll', api.origin) +
        capability('send', api.origin, { method: 'POST' }),
      ...httpManifest('read', `capability = "read"\n${url}{text}"`),
      ...httpManifest('poll', `capability = "poll"\n${url}1"`),
      ...httpManifest('send', `capability = "send"\nmethod = "POST"\n${url}1"\nbody_template = "{text}{text}{end}"`, {
        rest: '[args.end]\ntype = "literal_text"\nrequired = true',
      }),
    });
    project.env.CASE_KEY = 'case-Secret-51b0de';
    client = await connect(project);
  });
  beforeEach(() => (api.received.length = 0));
  afterAll(() => api.close());

  test('sends a body of 64 KiB', async () => {
    const send = (bytes) => call('send', { text: 'x'.repeat(32_000), end: 'x'.repeat(bytes - 64_000) });
    expect((await send(64 * KIB + 1)).error.message).toContain('body is past max_request_bytes');
    expect(api.received).toEqual([]);
    expect((await send(64 * KIB)).status).toBe('success');
    expect(api.received.map(({ body }) => body.length)).toEqual([64 * KIB]);
  });

  test('takes a response of 256 KiB', async () => {
    const read = (bytes) => call('read', { text: String(bytes) });
    expect(await read(256 * KIB)).toMatchObject({ status: 'success', total_bytes: 256 * KIB });
    const refused = await read(256 * KIB + 1);
    expect(refused.error.code).toBe('output_limit');
    expect(JSON.stringify(refused)).not.toContain('xxxx');
  });

  test('allows a run 32 requests', async () => {
    for (let made = 0; made < 32; made += 1) expect((await call('poll')).status).toBe('success');
    expect([(await call('poll')).error.code, api.received.length]).toEqual(['allowance_spent', 32]);
  });
});

test('a control file may take 1 MiB and nest 64 deep', async () => {
  const tool = (name, rest = '') => Object.entries(manifest(name, ['true'], { rest }))[0];
  const sized = (name, bytes) => [tool(name)[0], `${tool(name)[1]}#`.padEnd(bytes, 'x')];
  const nested = (name, depth) =>
    tool(name, `[output.schema]\nx-deep = ${'['.repeat(depth - 3)}${']'.repeat(depth - 3)}`);
  const files = [sized('a_full', MIB), sized('b_larger', MIB + 1), nested('c_deep', 64), nested('d_deeper', 65)];
  const { json } = await new Scratch(Object.fromEntries(files)).symbi('tools', 'validate', '--json');
  const errors = json.files.map(({ diagnostics }) => diagnostics.find(({ severity }) => severity === 'error')?.code);
  expect(errors.slice(0, 4)).toEqual([undefined, 'file_too_large', undefined, 'too_deep']);
});

test("a worker's request may ask for 32,768 tokens and take 120 seconds", async () => {
  const errorsWith = async (tokens, seconds) => {
    const project = new Scratch({
      'symbiont.toml': `[managed_cli]\nexecutable = "true"\n[managed_cli.inference]\nbase_url = "http://127.0.0.1"\nmodel = "m"\napi_key_env = "KEY"
        max_output_tokens_per_request = ${tokens}\nrequest_timeout_seconds = ${seconds}`,
    });
    const { json } = await project.symbi('tools', 'validate', '--json');
    return json.files.flatMap(({ diagnostics }) => diagnostics).filter(({ code }) => code === 'invalid_value');
  };
  expect(await errorsWith(32_768, 120)).toEqual([]);
  expect(await errorsWith(32_769, 121)).toMatchObject([{ line: 7 }, { line: 8 }]);
});

test('an OpenAPI document may take 32 MiB', async () => {
  const document = '{"openapi":"3.1.0","servers":[{"url":"https://shop.example.com"}],"paths":{"/a":{"get":{}}}}';
  const project = new Scratch({ 'symbiont.toml': '', 'api.json': document.padEnd(32 * MIB + 1) });
  const run = () => project.symbi('tools', 'import', 'openapi', 'api.json');
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining('32 MiB') });
  expect(project.has('tools')).toBe(false);
  truncateSync(project.path('api.json'), 32 * MIB);
  expect([(await run()).code, project.has('tools/get_a.clad.toml')]).toEqual([0, true]);
});
