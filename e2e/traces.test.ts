import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { makeCertificates } from './kit/certificates.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';
import { Upstream } from './kit/upstream.ts';

function projectWith(settings, env = {}) {
  const project = new Scratch({ ...PERMIT_ALL, ...manifest('say', ['true']) });
  for (const [name, value] of Object.entries(settings)) project.env[`OTEL_EXPORTER_OTLP_${name}`] = value;
  Object.assign(project.env, env);
  return project;
}

/** Makes one call and stops the service, which sends its span. Gives the log. */
async function trace(settings, env) {
  const project = projectWith(settings, env);
  const service = await startService(project);
  const client = await connectOverHttp(service.url, await createToken(project, 'agent', 'writer'));
  expect((await client.callTool({ name: 'say' })).isError).toBe(false);
  expect(await service.stop()).toBe(0);
  return service.log;
}

describeNeeding(['openssl'], 'a collector with a private certificate', () => {
  let ca, issued;
  beforeAll(() => ({ ca, issued } = makeCertificates(new Scratch().dir, { server: ['127.0.0.1'], client: ['symbi'] })));

  test('gets no header and no span under NODE_TLS_REJECT_UNAUTHORIZED=0, until its CA is named', async () => {
    const collector = await Upstream.start(undefined, issued.server);
    const settings = { ENDPOINT: collector.origin, HEADERS: 'x-api-key=canary7' };
    const log = await trace(settings, { NODE_TLS_REJECT_UNAUTHORIZED: '0' });
    expect([collector.connections, collector.received]).toEqual([1, []]);
    expect(log).toMatch(/traces_unsent.*certificate_refused/);
    expect(log).not.toContain('canary7');

    expect(await trace({ ...settings, CERTIFICATE: ca })).not.toContain('traces_unsent');
    const headers = { 'x-api-key': 'canary7', 'content-type': 'application/x-protobuf' };
    expect(collector.received).toMatchObject([{ url: '/v1/traces', headers }]);
  });

  test('gets a client certificate, both lists of headers and gzip, at the endpoint for traces', async () => {
    const [cert, key, trusted] = [issued.server.cert, issued.server.key, ca].map((path) => readFileSync(path));
    const received = [];
    const server = createServer({ cert, key, ca: trusted, requestCert: true }, async (request, response) => {
      received.push({ url: request.url, headers: request.headers, body: gunzipSync(await buffer(request)) });
      response.end();
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    const address = `127.0.0.1:${server.address().port}`;
    await trace({
      ENDPOINT: `https://${address}/unused`,
      TRACES_ENDPOINT: `https://ann:p%40ss@${address}/spans?tenant=1`,
      HEADERS: 'X-Team=all,x-note=a%20b',
      TRACES_HEADERS: 'x-team=traces',
      PROTOCOL: 'grpc',
      TRACES_PROTOCOL: 'http/json',
      COMPRESSION: 'gzip',
      CERTIFICATE: ca,
      CLIENT_CERTIFICATE: issued.client.cert,
      CLIENT_KEY: issued.client.key,
    });
    server.close();
    const headers = { 'x-team': 'traces', 'x-note': 'a b', 'content-encoding': 'gzip' };
    expect(received).toMatchObject([{ url: '/spans?tenant=1', headers }]);
    expect(received[0].headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
    expect(JSON.parse(received[0].body).resourceSpans[0].scopeSpans[0].spans[0].name).toBe('tools/call say');
  });
});

test.each([
  ['a 503 is tried again', (response) => response.writeHead(503).end(), 2, undefined],
  ['a lost connection is tried again', (response) => response.destroy(), 2, undefined],
  [
    'a wait past the timeout is not made',
    (response) => response.writeHead(429, { 'Retry-After': 60 }).end(),
    1,
    'HTTP 429',
  ],
  ['a redirect is not followed', (response) => response.writeHead(307, { location: '/other' }).end(), 1, 'HTTP 307'],
])('%s', async (_, answerFirst, requests, reason) => {
  const collector = await Upstream.start((_, response) =>
    collector.received.length === 1 ? answerFirst(response) : response.end(),
  );
  const log = await trace({ ENDPOINT: `${collector.origin}/otlp/` });
  expect(collector.urls).toEqual(Array(requests).fill('/otlp/v1/traces'));
  expect(/did not take some spans \((.*?)\)/.exec(log)?.[1]).toBe(reason);
});

test('a silent collector is given up at the timeout', async () => {
  const collector = await Upstream.start(() => undefined);
  expect(await trace({ ENDPOINT: collector.origin, TIMEOUT: '200' })).toMatch(/traces_unsent.*ETIMEDOUT/);
});

test.each([
  ['ENDPOINT', 'ann:hunter2@127.0.0.1'],
  ['TRACES_PROTOCOL', 'grpc'],
  ['COMPRESSION', 'zstd'],
  ['TIMEOUT', '10s'],
  ['CERTIFICATE', 'missing.pem'],
])('the service does not start with a bad %s', async (name, value) => {
  const collector = await Upstream.start();
  const project = projectWith({ ENDPOINT: collector.origin, [name]: value });
  const { code, stderr } = await project.symbi('up', '--listen', '127.0.0.1:0');
  expect([code, stderr]).toEqual([1, expect.stringContaining(`OTEL_EXPORTER_OTLP_${name} `)]);
  expect(stderr).not.toContain('hunter2');
});
