import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { makeCertificates } from './kit/certificates.ts';
import { askApi } from './kit/console.ts';
import { isRunning, runningIn, until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';

const TOUCH = manifest('touch', ['touch', 'touched']);
const WAIT = manifest('wait', ['sh', '-c', 'until [ -e go ]; do sleep 0.05; done; echo done']);
const CALL = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'touch' } });

const headersFor = (token) => ({
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
  ...(token && { authorization: `Bearer ${token}` }),
});

/** A bare request, since `fetch` will not send another Host. */
function send(url, token, { headers, body = CALL, ...options } = {}) {
  return new Promise((resolve, reject) =>
    (url.startsWith('https') ? tlsRequest : plainRequest)(url, {
      method: 'POST',
      headers: { ...headersFor(token), ...headers },
      agent: false,
      ...options,
    })
      .on('response', (response) => response.resume().on('end', () => resolve(response.statusCode)))
      .on('error', reject)
      .end(body),
  );
}

async function serving(files, ...agents) {
  const project = new Scratch({ ...PERMIT_ALL, ...files });
  const [service, ...tokens] = await Promise.all([
    startService(project),
    ...agents.map((agent) => createToken(project, 'agent', agent)),
  ]);
  return { project, service, tokens, mcp: `${service.url}/mcp` };
}

const pidOf = (project) => until(() => runningIn(project.dir, /^sh -c until /)[0]);

test.each([true, false])(
  'serves an agent by its token, and stops a cancelled call (stateless: %s)',
  async (stateless) => {
    const { project, service, tokens } = await serving(
      { ...manifest('hello', ['echo', 'hello']), ...WAIT },
      'reviewer',
    );
    const client = await connectOverHttp(service.url, tokens[0], stateless);
    expect((await client.callTool({ name: 'hello' })).structuredContent.results.raw_output).toBe('hello\n');

    const cancellation = new AbortController();
    const call = client.callTool({ name: 'wait' }, { signal: cancellation.signal }).catch(() => 'cancelled');
    const pid = await pidOf(project);
    cancellation.abort();
    expect(await call).toBe('cancelled');
    await until(() => !isRunning(pid));

    expect(await service.stop()).toBe(0);
    expect(project.journals()).toEqual([expect.stringContaining('/reviewer.')]);
    expect(project.events().at(-1)).toEqual({ name: 'Terminated', reason: 'Shutdown' });
    expect(project.everythingStored()).not.toContain(tokens[0]);
  },
);

test('refuses a request with no agent token, a foreign Host or Origin, or too large a body', async () => {
  const { project, service, tokens, mcp } = await serving(TOUCH, 'writer');
  const [token] = tokens;
  const padded = CALL + ' '.repeat(10 * 1024 * 1024 + 1 - CALL.length);
  expect({
    none: await send(mcp),
    unknown: await send(mcp, `${token}x`),
    operator: await send(mcp, await createToken(project, 'operator', 'ops')),
    host: await send(mcp, token, { headers: { host: 'rebound.example' } }),
    origin: await send(mcp, token, { headers: { origin: 'https://other.example' } }),
    otherPort: await send(mcp, token, { headers: { origin: 'http://127.0.0.1:1' } }),
    opaque: await send(mcp, token, { headers: { origin: 'null' } }),
    large: await send(mcp, token, { body: padded, agent: undefined }),
    chunked: await send(mcp, token, { body: padded, agent: undefined, headers: { 'transfer-encoding': 'chunked' } }),
    broken: await send(mcp, token, { body: '{' }),
  }).toEqual({
    none: 401,
    unknown: 401,
    operator: 403,
    host: 403,
    origin: 403,
    otherPort: 403,
    opaque: 403,
    large: 413,
    chunked: 413,
    broken: 400,
  });
  expect(project.has('touched')).toBe(false);

  for (const probe of ['/healthz', '/readyz']) expect((await fetch(service.url + probe)).status).toBe(200);
  expect(await send(mcp, token, { body: padded.slice(0, -1) })).toBe(200);
  expect(project.has('touched')).toBe(true);
});

test("a token cannot act as another agent, or read another run's output", async () => {
  const { project, service, tokens } = await serving(
    {
      ...TOUCH,
      ...manifest('long', ['seq', '100000']),
      'policies/only.cedar':
        'forbid (principal == Agent::"reader", action, resource) when { resource.tool_name == "touch" };',
    },
    'writer',
    'reader',
  );
  const [writer, reader] = await Promise.all(tokens.map((token) => connectOverHttp(service.url, token)));
  const posing = await reader.callTool({ name: 'touch', _meta: { agent: 'writer' } });
  expect(posing.structuredContent.error.code).toBe('policy_forbidden');
  expect(project.has('touched')).toBe(false);
  expect((await writer.callTool({ name: 'touch' })).isError).toBe(false);

  const { scan_id } = (await writer.callTool({ name: 'long' })).structuredContent;
  const page = { name: 'symbi_read_output', arguments: { scan_id } };
  expect((await writer.callTool(page)).structuredContent.results.text).toMatch(/^1\n2\n/);
  expect((await reader.callTool(page)).structuredContent.error.code).toBe('unknown_output');
});

test('a revoked token is refused at once, and its running call is stopped', async () => {
  const { project, service, tokens, mcp } = await serving({ ...TOUCH, ...WAIT }, 'writer');
  const call = (await connectOverHttp(service.url, tokens[0])).callTool({ name: 'wait' });
  const pid = await pidOf(project);
  expect((await project.symbi('token', 'revoke', 'writer')).code).toBe(0);
  expect(await send(mcp, tokens[0])).toBe(401);
  expect((await call).isError).toBe(true);
  expect([isRunning(pid), project.has('touched')]).toEqual([false, false]);
  await until(() => project.events().some(({ reason }) => reason === 'Revoked'));
  expect(project.events().filter((event) => event.token_id && event.by)).toMatchObject([{ role: 'agent' }]);
});

test('a revoked token gets nothing from a late approval, or from a request that it had begun', async () => {
  const held = manifest('held', ['touch', 'touched'], { tool: 'human_approval = true' });
  const { project, service, tokens, mcp } = await serving({ ...TOUCH, ...held }, 'writer');
  const operator = await createToken(project, 'operator', 'ops');
  const begun = plainRequest(mcp, { method: 'POST', headers: headersFor(tokens[0]), agent: false });
  begun.write(CALL);
  const call = (await connectOverHttp(service.url, tokens[0])).callTool({ name: 'held' });
  const { id } = await until(async () => (await askApi(service, operator, 'approvals')).body.items[0]);

  await project.symbi('token', 'revoke', 'writer');
  await askApi(service, operator, `approvals/${id}`, { approved: true });
  const [response] = await once(begun.end(), 'response');
  expect([response.resume().statusCode, (await call).isError, project.has('touched')]).toEqual([401, true, false]);
});

test('a batch counts as its messages, and the sign-in link can be turned off', async () => {
  const settings = '[runtime]\nrequests_per_minute = 2\nsign_in_link = false\n';
  const { project, service, tokens, mcp } = await serving({ 'symbiont.toml': settings, ...TOUCH }, 'writer');
  expect(service.log).toBe(`listening on ${service.url}\n`);
  const body = JSON.stringify([1, 2, 3].map((id) => ({ ...JSON.parse(CALL), id })));
  expect([await send(mcp, tokens[0], { body }), project.has('touched')]).toEqual([429, false]);
  expect(await send(mcp, tokens[0])).toBe(200);
});

test('bounds the runs, and the requests of a token', async () => {
  const settings = '[runtime]\nmax_runs = 1\nrequests_per_minute = 2\n';
  const { project, tokens, mcp } = await serving({ 'symbiont.toml': settings, ...TOUCH }, 'first', 'second');
  const statuses = [];
  // Five, since a minute may turn among them.
  while (statuses.length < 5) statuses.push(await send(mcp, tokens[0]));
  expect(new Set(statuses)).toEqual(new Set([200, 429]));
  expect(await send(mcp, tokens[1])).toBe(503);
  expect(project.events().filter(({ name }) => name === 'ToolDispatchStarted')).toHaveLength(
    statuses.filter((status) => status === 200).length,
  );
});

test('on SIGTERM it takes no new call, and lets a running one finish', async () => {
  const { project, service, tokens, mcp } = await serving({ ...TOUCH, ...WAIT }, 'writer');
  const call = (await connectOverHttp(service.url, tokens[0])).callTool({ name: 'wait' });
  await pidOf(project);
  const stopped = service.stop();
  await until(async () => (await fetch(`${service.url}/readyz`)).status === 503);
  expect(await send(mcp, tokens[0])).toBe(503);
  project.write({ go: '' });
  expect((await call).structuredContent.results.raw_output).toBe('done\n');
  expect([await stopped, project.has('touched')]).toEqual([0, false]);
});

test('a call that outlasts the drain is stopped, and its client is told', async () => {
  const { project, service, tokens } = await serving(
    { 'symbiont.toml': '[runtime]\ndrain_seconds = 0\n', ...WAIT },
    'a',
  );
  const call = (await connectOverHttp(service.url, tokens[0])).callTool({ name: 'wait' });
  const pid = await pidOf(project);
  expect([await service.stop(), isRunning(pid)]).toEqual([0, false]);
  expect((await call).structuredContent.error.code).toBe('cancelled');
});

test('will not listen beyond loopback without TLS', async () => {
  const { code, stderr } = await new Scratch(TOUCH).symbi('up', '--listen', '0.0.0.0:0');
  expect([code, stderr]).toEqual([1, expect.stringContaining('tls_by_proxy')]);
  expect(stderr).not.toContain('listening');
});

describeNeeding(['openssl'], 'with a certificate', () => {
  test('serves over TLS', async () => {
    const project = new Scratch({
      ...PERMIT_ALL,
      ...TOUCH,
      'symbiont.toml': '[runtime]\ntls_cert = "tls/server.pem"\ntls_key = "tls/server.key"\n',
    });
    const { ca } = makeCertificates(project.path('tls'), { server: ['127.0.0.1'] });
    const [{ url }, token] = await Promise.all([startService(project), createToken(project, 'agent', 'writer')]);
    expect(url).toMatch(/^https:/);
    expect(await send(`${url}/mcp`, token, { ca: readFileSync(ca) })).toBe(200);
    expect(project.has('touched')).toBe(true);
  });
});
