import { signIn, startVisitors } from './kit/console.ts';
import { httpManifest } from './kit/http-tools.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch, SYMBI } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';
import { onTerminal } from './kit/terminal.ts';
import { Upstream } from './kit/upstream.ts';

// One double stands for all three.
const [ID, NEXT, ROUNDED] = ['9223372036854775001', '9223372036854775002', '9223372036854775000'];
const ARGS = `{"id":${ID},"more":{"ids":[-${ID}]}}`;
const SENT = { url: `/items/${ID}?id=${ID}`, body: `{"id":${ID},"more":{"ids":[-${ID}]}}` };
const RAW_SETTINGS = `[mcp.servers.raw]\ncommand = "${process.execPath}"\nargs = ["server.mjs"]\nfilesystem.write = ["calls.log"]`;
/** Keeps each line as it came, since parsing would round it. */
const RAW_SERVER = `
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
const properties = { id: { type: 'integer' }, owner: { anyOf: [{ type: 'string' }, { type: 'null' }] }, note: { type: 'string' } };
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'tools/call') appendFileSync('calls.log', line + '\\n');
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'raw', version: '1' } },
    'tools/list': { tools: [{ name: 'assign', inputSchema: { type: 'object', properties } }] },
    'tools/call': { content: [] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'unknown' } }) }));
}`;
let api, project;

beforeAll(async () => {
  api = await Upstream.start((_, response) => response.end(`{"id":${ID}}`));
  const http = `method = "PUT"\nurl = "${api.origin}/items/{id}?id={id}"\njson = { id = "{id}", more = "{more}" }`;
  const rest =
    '[args]\nid = { type = "integer", required = true }\nmore = { type = "object" }\n[output]\nformat = "json"';
  project = new Scratch({
    ...PERMIT_ALL,
    'policies/rules.cedar': `forbid (principal, action == Action::"tool_call::put", resource) when { context.invocation.arguments.id > ${ID} };`,
    ...httpManifest('put', http, { rest }),
    ...httpManifest('held', http, { rest, tool: 'human_approval = true' }),
    ...manifest('say', ['echo', '{id}'], { rest: `[args.id]\ntype = "integer"\nmax = ${ID}` }),
  });
});
beforeEach(() => void (api.received.length = 0));

/** What a client that holds integers exactly writes. */
const callOf = (name, args) =>
  `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
});

async function overStdio(site, name, args) {
  const child = site.start('mcp');
  let answers = '';
  child.stdout.on('data', (chunk) => (answers += chunk));
  child.stdin.write(`${INITIALIZE}\n{"jsonrpc":"2.0","method":"notifications/initialized"}\n${callOf(name, args)}\n`);
  await until(() => answers.split('\n').length > 2).finally(() => child.stdin.end());
  return JSON.parse(answers.split('\n')[1]).result.structuredContent;
}

test('every digit goes from the CLI to the request and the journal, and the result can be given to the next call', async () => {
  const { json } = await project.symbi('tools', 'run', 'put', '--args', ARGS);
  await project.run('put', { id: json.results.id, more: `{"ids":[-${ID}]}` });
  expect(api.received).toMatchObject([SENT, SENT]);
  expect(project.events()).toContainEqual(
    expect.objectContaining({ arguments: { id: ID, more: { ids: [`-${ID}`] } } }),
  );
  expect(project.everythingStored()).not.toContain(ROUNDED);
  expect((await project.symbi('audit', 'inspect', project.journals()[0])).code).toBe(0);
});

test('a bound and a policy tell an integer from its neighbour', async () => {
  expect((await project.symbi('tools', 'run', 'say', '--arg', `id=${ID}`)).json.results.raw_output).toContain(ID);
  expect((await project.run('say', { id: NEXT })).json.error.message).toContain(`at most ${ID}`);
  expect((await project.run('put', { id: NEXT })).json.error.code).toBe('policy_forbidden');
  expect(api.received).toEqual([]);
  expect((await project.symbi('policy', 'replay', '--json')).json).toMatchObject({ changed: [] });
});

test('a long default is written in quotes, as validation says', async () => {
  const saying = (value) =>
    manifest('say', ['echo', '{id}'], { rest: `[args.id]\ntype = "integer"\ndefault = ${value}` });
  const site = new Scratch({ ...PERMIT_ALL, ...saying(ID) });
  expect((await site.symbi('tools', 'validate', '--json')).json.files[0].diagnostics).toMatchObject([
    { code: 'wrong_type', hint: expect.stringContaining('quotes') },
  ]);
  site.write(saying(`"${ID}"`));
  expect((await site.run('say')).json.results.raw_output).toContain(ID);
});

test('every digit comes over MCP on stdio, and a number that a client may have rounded is refused', async () => {
  expect((await overStdio(project, 'put', `{"id":${ROUNDED}}`)).error.hint).toContain('as a string');
  expect((await overStdio(project, 'put', ARGS)).results).toEqual({ id: ID });
  expect(api.received).toMatchObject([SENT]);
});

test('every digit comes over MCP on HTTP', async () => {
  const [{ url }, token] = await Promise.all([startService(project), createToken(project, 'agent', 'writer')]);
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const session = (await fetch(`${url}/mcp`, { method: 'POST', headers, body: INITIALIZE })).headers.get(
    'mcp-session-id',
  );
  if (session) headers['mcp-session-id'] = session;
  expect(await (await fetch(`${url}/mcp`, { method: 'POST', headers, body: callOf('put', ARGS) })).text()).toContain(
    ID,
  );
  expect(api.received).toMatchObject([SENT]);
});

test('an upstream server gets every digit, and the null that its schema allows', async () => {
  const site = new Scratch({
    ...PERMIT_ALL,
    'symbiont.toml': RAW_SETTINGS,
    'server.mjs': RAW_SERVER,
  });
  expect((await overStdio(site, 'assign', `{"id":"${ID}","owner":null,"note":null}`)).status).toBe('success');
  expect(site.read('calls.log')).toContain(`"arguments":{"id":${ID},"owner":null}`);
});

test("a long fraction in an upstream server's result keeps its digits, and its copy in text is known", async () => {
  const written = '{"rate":0.123456789012345678901,"half":0.50}';
  const result = `{ content: [{ type: 'text', text: '${written}' }], structuredContent: 'RESULT' }`;
  const site = new Scratch({
    ...PERMIT_ALL,
    'symbiont.toml': RAW_SETTINGS,
    'server.mjs': RAW_SERVER.replace('{ content: [] }', result)
      .replace("'assign',", "'assign', outputSchema: { type: 'object' },")
      .replace('}) }));', `}) }).replace('"RESULT"', '${written}'));`),
  });
  const { results, extra_text } = await overStdio(site, 'assign', '{}');
  expect([results, extra_text]).toEqual([{ rate: '0.123456789012345678901', half: 0.5 }, undefined]);
});

test('an imported tool takes a long integer in an object or a list as a string of JSON', async () => {
  const site = new Scratch({
    ...PERMIT_ALL,
    'symbiont.toml': RAW_SETTINGS,
    'server.mjs': RAW_SERVER.replace('note:', "one: { type: 'object' }, all: { items: { type: 'object' } }, note:"),
  });
  await site.symbi('tools', 'import', 'mcp', 'raw');
  const file = 'tools/assign.clad.toml';
  site.write({ [file]: site.read(file).replace('human_approval = true', '') });
  const held = `{"id":${ID}}`;
  await overStdio(site, 'assign', JSON.stringify({ one: held, all: [held] }));
  expect(site.read('calls.log')).toContain(`"one":${held}`);
  expect(site.read('calls.log')).toContain(`"all":[${held}]`);
});

describe('an id from a result goes out as a number again, at any depth', () => {
  const node = (self) => ({
    type: 'object',
    properties: {
      id: { type: 'integer' },
      label: { type: 'string' },
      links: { type: 'array', items: { anyOf: [{ type: 'integer' }, self] } },
    },
  });
  const tree = (id) => ({ id, label: id, links: [id, { links: [{ id }] }] });
  const TREE = `{"id":${ID},"label":"${ID}","links":[${ID},{"links":[{"id":${ID}}]}]}`;
  const unheld = (site, file) => site.write({ [file]: site.read(file).replace('human_approval = true', '') });

  test('in an operation of an OpenAPI document', async () => {
    const self = { $ref: '#/components/schemas/Node' };
    const schema = { properties: { tree: self, all: { type: 'array', items: self } } };
    const site = new Scratch({
      ...PERMIT_ALL,
      'api.json': JSON.stringify({
        openapi: '3.1.0',
        info: { title: 'Trees', version: '1' },
        paths: {
          '/trees': { put: { operationId: 'plant', requestBody: { content: { 'application/json': { schema } } } } },
        },
        components: { schemas: { Node: node(self) } },
      }),
    });
    expect(await site.symbi('tools', 'import', 'openapi', 'api.json', '--base-url', api.origin)).toMatchObject({
      code: 0,
    });
    unheld(site, 'tools/plant.clad.toml');
    const { id } = (await project.run('put', { id: 1 })).json.results;
    api.received.length = 0;

    const { error } = await overStdio(site, 'plant', `{"tree":{"id":${ROUNDED}}}`);
    expect([error.hint, api.received]).toEqual([expect.stringContaining('as a string of JSON'), []]);
    await overStdio(site, 'plant', JSON.stringify({ tree: `{"id":${ROUNDED}}` }));
    await overStdio(site, 'plant', JSON.stringify({ tree: tree(id), all: [tree(id)] }));
    expect(api.received.map(({ body }) => body)).toEqual([
      `{"tree":{"id":${ROUNDED}}}`,
      `{"tree":${TREE},"all":[${TREE}]}`,
    ]);
  });

  test("in an upstream server's tool, as it is and once it is imported", async () => {
    const self = { $ref: '#/$defs/a~1b%20c' };
    const schema = JSON.stringify({ type: 'object', properties: { tree: self }, $defs: { 'a/b c': node(self) } });
    const site = new Scratch({
      ...PERMIT_ALL,
      'symbiont.toml': RAW_SETTINGS,
      'server.mjs': RAW_SERVER.replace("{ type: 'object', properties }", () => schema),
    });
    await overStdio(site, 'assign', JSON.stringify({ tree: tree(ID) }));
    await site.symbi('tools', 'import', 'mcp', 'raw');
    unheld(site, 'tools/assign.clad.toml');
    await overStdio(site, 'assign', JSON.stringify({ tree: tree(ID) }));
    expect(site.read('calls.log').trim().split('\n')).toEqual(Array(2).fill(expect.stringContaining(`"tree":${TREE}`)));
  });
});

test('an approver on the terminal sees every digit', async () => {
  const command = [process.execPath, SYMBI, 'tools', 'run', 'held', '--args', ARGS, '--approval-terminal'];
  const terminal = onTerminal(command, { cwd: project.dir, env: project.env });
  const id = await terminal.prompt();
  expect(terminal.screen).toMatch(new RegExp(`id: "?${ID}`));
  expect(terminal.screen).not.toContain(ROUNDED);
  terminal.type(`approve ${id}\r`);
  expect([await terminal.exitCode, api.received]).toMatchObject([0, [SENT]]);
});

describeNeeding(['chromium'], 'in the console', () => {
  test('an approver sees every digit', async () => {
    const [{ url }, visitors, agentToken, operatorToken] = await Promise.all([
      startService(project),
      startVisitors(),
      createToken(project, 'agent', 'asker'),
      createToken(project, 'operator', 'Ada'),
    ]);
    const page = await visitors.visit(url);
    await signIn(page, operatorToken);
    const agent = await connectOverHttp(url, agentToken);
    const calling = agent.callTool({ name: 'held', arguments: { id: ID, more: `{"ids":[-${ID}]}` } });
    const card = await page.getByRole('article').innerText();
    expect(card).toMatch(new RegExp(`id\\s+${ID}`));
    expect(card).toContain(SENT.body);
    expect(card).not.toContain(ROUNDED);
    await page.getByRole('button', { name: 'Approve' }).click();
    expect([(await calling).isError ?? false, api.received]).toMatchObject([false, [SENT]]);
  });
});
