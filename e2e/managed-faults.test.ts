import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capability, httpManifest, profile } from './kit/http-tools.ts';
import { rawReply } from './kit/model.ts';
import { copyNode, librariesOf } from './kit/node-copy.ts';
import { until } from './kit/processes.ts';
import { finished, manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { Upstream } from './kit/upstream.ts';

const KEY = 'sk-ant-provider-Key-6d1e40';
const NODE = copyNode(new Scratch().dir);
/** It lies in the project, and its task is the script to run. */
const WORKER = `
const fs = require('node:fs');
const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const post = (path, body) => fetch(process.env.ANTHROPIC_BASE_URL + path, { method: 'POST', headers, body: JSON.stringify(body) }).then((reply) => reply.text());
const ask = () => post('/v1/messages', { model: 'm', max_tokens: 1, messages: [] });
const ask100 = (more) => fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST', body: JSON.stringify({ model: 'm', max_tokens: 100, messages: [], ...more }) })
  .then(async (reply) => console.log(reply.status, reply.headers.get('retry-after'), (await reply.text()).match(/"message":"(.*)"/)?.[1]));
const call = (name, args) => post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } });
const read = (path) => fs.promises.readFile(path, 'utf8').catch(({ code }) => code);
eval('(async () => {' + fs.readFileSync(0, 'utf8') + '})()');`;
let provider, project;

beforeEach(async () => (provider = await Upstream.start()));
afterEach(() => provider.close());

function open({ args = [], inference = 'api_key_env = "TOOLCLAD_SECRET_KEY"', settings = '', read = [], files } = {}) {
  project = new Scratch({
    ...PERMIT_ALL,
    'symbiont.toml': `${settings}\n[sandbox]\nread = ${JSON.stringify([librariesOf(NODE), ...read])}\n[managed_cli]\nexecutable = "${NODE}"\nargs = ${JSON.stringify(['./worker.cjs', ...args])}\n[managed_cli.inference]\nbase_url = "${provider.origin}"\nmodel = "m"\n${inference}`,
    'agents/coder.symbi': 'metadata { executor = "claude_code", allowed_tools = ["act"] }\nagent coder {}',
    'worker.cjs': WORKER,
    ...manifest('act', ['true']),
    ...files,
  });
  Object.assign(project.env, { TOOLCLAD_SECRET_KEY: KEY, CASE_KEY: 'case-key-0123456789' });
}

const work = (task, ...flags) => project.symbi('run', 'coder', '--input', task, ...flags);
const providerError = (status, message, headers) => rawReply({ type: 'error', error: { message } }, status, headers);
const ending = (code, words) => ({ code, stderr: expect.stringMatching(words) });

function useTemporary(name) {
  mkdirSync((project.env.TMPDIR = join(project.root, name)));
  return project.env.TMPDIR;
}

describeNeeding(['cc'], 'a managed worker', () => {
  test('reads its script, but neither a store that args names nor what the tools are granted in the project', async () => {
    const store = new Scratch({ 'store.toml': 'type = "file"\npath = "keys.json"' });
    writeFileSync(store.path('keys.json'), JSON.stringify({ inference: KEY }), { mode: 0o600 });
    open({
      args: [store.path('keys.json'), './data/notes.txt/below', './data/'],
      inference: `credential = { source = "secret_store", config_file = "${store.path('store.toml')}", key = "inference", version = "1" }`,
      read: ['data'],
      files: { 'data/notes.txt': 'private' },
    });
    const paths = JSON.stringify([project.path('worker.cjs'), store.path('keys.json'), project.path('data/notes.txt')]);
    const { json } = await work(`console.log(JSON.stringify(await Promise.all(${paths}.map(read))))`);
    expect(json).toEqual([WORKER, ...Array(2).fill(expect.stringMatching(/^(ENOENT|EACCES)$/))]);
  });

  test('does not start if a tool or a server would hold its key', async () => {
    open({
      settings: '[mcp.servers.other]\ncommand = "true"\nenv = { KEY = "{_secret:key}" }',
    });
    expect(await work('await ask()')).toMatchObject(ending(1, 'credential_exposed'));
    open({ files: manifest('act', ['true'], { rest: '[command.env]\nKEY = "{_secret:key}"' }) });
    expect(await work('await ask()')).toMatchObject(ending(1, 'no tool may hold'));
    expect(provider.connections).toBe(0);
  });

  test('ends with the reason why inference failed', async () => {
    open({ inference: 'api_key_env = "TOOLCLAD_SECRET_KEY"\nmax_requests = 1' });
    provider.respond = (_, response) => response.writeHead(401).end();
    expect(await work('await ask(); process.exit(1)')).toMatchObject(ending(1, 'status 401'));
    expect(await work('await ask(); await ask(); process.exit(1)')).toMatchObject(ending(1, 'max_requests under'));
    delete project.env.TOOLCLAD_SECRET_KEY;
    expect(await work('await ask()')).toMatchObject(ending(2, 'credential_unavailable'));
  });

  test.each([
    ['tokens', 'MaxTokens', 'await ask(); await ask()', ['--budget-tokens', '1']],
    ['requests', 'MaxTurns', 'await ask(); await ask()', []],
    [
      'time',
      'Timeout',
      "process.on('SIGTERM', () => process.exit(0)); setInterval(() => 0, 1e6)",
      ['--budget-timeout', '1'],
    ],
  ])('that has spent its %s fails, though it exits 0 itself', async (_, reason, task, flags) => {
    open({ inference: 'api_key_env = "TOOLCLAD_SECRET_KEY"\nmax_requests = 1' });
    expect(await work(task, '--json', ...flags)).toMatchObject({ code: 1, json: { reason } });
    expect(project.events().at(-1)).toMatchObject({ name: 'Terminated', reason });
    expect(provider.received).toHaveLength(reason === 'Timeout' ? 0 : 1);
  });

  test('is told when to try again, and pays nothing for a rejected request', async () => {
    open();
    const limited = providerError(429, 'Slow down', { 'retry-after': '20' });
    provider.respond = (...exchange) => (provider.received.length <= 6 ? limited : rawReply({}))(...exchange);
    const { code, json } = await work('for (let n = 0; n < 7; n++) await ask100()', '--json', '--budget-tokens', '100');
    expect([code, json.reserved_tokens]).toEqual([0, 100]);
    expect(json.answer).toBe(`${'429 20 Slow down\n'.repeat(6)}200 null undefined\n`);
  });

  test.each([false, true])('gets back what a finished answer did not use, with stream: %s', async (stream) => {
    open();
    const usage = { output_tokens: 20 };
    const events = [{ type: 'message_start' }, { type: 'message_delta', usage }, { type: 'message_stop' }];
    const body = stream
      ? events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
      : JSON.stringify({ type: 'message', usage });
    provider.respond = (_, response) => response.end(body);
    const task = `for (let n = 0; n < 9; n++) await ask100({ stream: ${stream} })`;
    const { json } = await work(task, '--json', '--budget-tokens', '200');
    expect([json.reason, json.reserved_tokens, provider.received.length]).toEqual(['MaxTokens', 120, 6]);
  });

  test.each([
    ['prompt is too long: 210000 tokens > 200000 maximum', 'Narrow the task', 0],
    ['Your credit balance is too low to access the API.', "account's credit", 1],
  ])('and its operator both learn that "%s"', async (message, advice, exitCode) => {
    open();
    provider.respond = providerError(400, message);
    const { code, stdout, stderr } = await work(`await ask100(); process.exit(${exitCode})`);
    expect([code, stdout]).toEqual([exitCode, `400 null ${message}\n`]);
    expect(stderr).toMatch(new RegExp(`${message}[^]*${advice}`));
  });

  test.each([
    [400, btoa(KEY), 2],
    [401, `Invalid key ${KEY.slice(0, -3)}`, 1],
  ])('is not told the message of a %i that quotes the key', async (status, message, code) => {
    open();
    provider.respond = providerError(status, message);
    expect((await work('await ask100(); process.exit(1)')).code).toBe(code);
    expect(project.printed.join() + project.everythingStored()).not.toContain(message);
  });

  test('is offered an argument under a name that the Messages API takes', async () => {
    open({
      settings: '[native]\nmodules = ["tools.mjs"]',
      files: {
        'agents/coder.symbi': 'metadata { executor = "claude_code", allowed_tools = ["find"] }\nagent coder {}',
        'tools.mjs': `export const registerTools = (registry) =>
          registry.register({ name: 'find', inputSchema: { properties: { $top: {} } }, handler: (args) => args });`,
      },
    });
    const list = "await post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' })";
    const { stdout } = await work(`console.log(${list}, await call('find', { top: 3 }))`);
    expect(stdout).toMatch(/"properties":\{"top":[^]*"results":\{"\$top":3\}/);
  });

  test('is told nothing that only an operator can do, and its operator is told once', async () => {
    const policy = 'permit (principal, action == Action::"tool_call::claude_code", resource);';
    open({ files: { 'policies/all.cedar': policy, ...manifest('act', ['touch', 'acted']) } });
    const { code, stdout, stderr } = await work("console.log(await call('act', {}), await call('act', {}))");
    expect([code, project.has('acted')]).toEqual([0, false]);
    expect(stdout).toMatch(/policy_no_permit.*only an operator can allow it/);
    expect(stdout).not.toContain('symbi policy');
    expect(stderr.match(/act: no policy permits.*\n.*symbi policy generate --write/g)).toHaveLength(1);
  });

  test('with no key or no program is refused before a person is asked', async () => {
    const policy = 'permit (principal, action, resource) when { context.has_human_approval };';
    open({ files: { 'policies/all.cedar': policy } });
    expect(await work('1')).toMatchObject(ending(1, 'approval_unavailable'));
    delete project.env.TOOLCLAD_SECRET_KEY;
    expect(await work('1')).toMatchObject(ending(2, 'credential_unavailable'));
    project.write({ 'symbiont.toml': project.read('symbiont.toml').replace(`executable = "${NODE}`, '$&-gone') });
    expect(await work('1')).toMatchObject(ending(2, 'program_not_found'));
  });

  test('cannot pass over a call whose effect is unknown', async () => {
    open({
      settings: profile() + capability('act', provider.origin).replace('"GET"', '"POST"'),
      files: httpManifest('act', `capability = "act"\nmethod = "POST"\nurl = "${provider.origin}/records/{text}"`),
    });
    provider.respond = (_, response) => response.destroy();
    expect(await work("await call('act', { text: '7' })")).toMatchObject(ending(2, 'act: '));
    expect(provider.urls).toEqual(['/records/7']);
  });

  test('is stopped when its journal is full, and does not wait for the next', async () => {
    open({ files: manifest('act', ['true'], { rest: '[args.text]\ntype = "string"\nmax_length = 1000000' }) });
    const task = "for (let n = 0; n < 150; n++) await call('act', { text: 'x'.repeat(500000) }); setInterval(ask, 1e6)";
    expect(await work(task)).toMatchObject(ending(1, 'journal_full'));
  });

  test('reaches its broker from a long TMPDIR, and leaves nothing after SIGKILL', async () => {
    open();
    const long = useTemporary('t'.repeat(100));
    expect((await work('await ask()')).code).toBe(0);
    expect(readdirSync(long)).toEqual([]);

    const short = useTemporary('t');
    provider.respond = () => undefined;
    const child = project.start('run', 'coder', '--input', 'await ask()');
    await until(() => provider.received.length === 2);
    expect(readdirSync(short)).toContainEqual(expect.stringMatching(/^symbi-worker-/));
    child.kill('SIGKILL');
    await finished(child);
    await until(() => readdirSync(short).length === 0);
  });
});
