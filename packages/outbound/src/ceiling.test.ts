import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import fc from 'fast-check';
import { capability, rig, SECRET } from '../test/fixtures.ts';
import { ceilingRefusal } from './ceiling.ts';

const ORIGIN = 'https://api.test';
const refusal = (request, overrides) =>
  ceilingRefusal(capability(ORIGIN, overrides), {
    method: 'GET',
    origin: ORIGIN,
    target: '/records/1',
    headers: {},
    ...request,
  })?.message;
const OUTSIDE = /outside the outbound capability/;

test('the hint for a slash in a value says that allow_slash is no remedy', () => {
  const request = { method: 'GET', origin: ORIGIN, target: '/records/a%2Fb', headers: {} };
  expect(ceilingRefusal(capability(ORIGIN), request).hint).toContain('even with allow_slash');
});

test.each([
  '/records/',
  '/records/1/notes',
  '/records/a%20b',
  '/records/100%25%20%C3%A9',
  '/records/v1.2',
  '/records/100%25',
  '/records/%E6%97%A5',
  '/records/a%3Fx%3D1',
  '/records/1?any=thing',
])('admits %s', (target) => expect(refusal({ target })).toBeUndefined());

test.each(
  `/records /records-admin/1 /Records/1 //records/1 /records//1 /records/../admin /records/%2e%2E/admin /records/./1 /records/..
  /records/a%2Fb /records/a%5cb /records/a\\b /records/%252e%252e /records/%25u002e /records/%c0%ae /records/%zz /records/%00
  /records/%EF%BC%8E%EF%BC%8E/admin /records/a%EF%BC%8Fb /records/..%20/admin /records/..%3F /records/1#x /records/1?a#x
  /records/%2E%2e%E3%80%80%25 /records/%C4%AE%C4%AE%C4%AFadmin%25
  /records/1;v=2 /records/1%3Bv=2 /records/é records/1`.split(/\s+/),
)('refuses %s', (target) => expect(refusal({ target })).toMatch(OUTSIDE));

test('a prefix without a final slash still ends at a segment', () => {
  const verdicts = ['/records', '/records/1', '/records-admin'].map(
    (target) => !refusal({ target }, { pathPrefix: '/records' }),
  );
  expect(verdicts).toEqual([true, true, false]);
});

test('path parameters can be allowed, and a traversal through them cannot', () => {
  const targets = [
    '/records/1;v=2',
    '/records/1%3Bv=2',
    '/records/..;/admin',
    '/records/..%3Bx/admin',
    '/records/.;/1',
  ];
  expect(targets.map((target) => !refusal({ target }, { allowPathParameters: true }))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test.each([
  [['page', 'limit'], '?page=1&limit=2', true],
  [['page'], '?p%61ge=1', true],
  [['page'], '?page=1&p%61ge=2', false],
  [['page'], '?admin=1', false],
  [['page'], '?page=1;admin=1', false],
  [['page'], '?;page=1', false],
  [['page', 'limit'], '?page;limit=1', false],
  [['page'], '??page=1', false],
  [[], '', true],
  [[], '?', false],
])('with allowed_query_keys = %j, %j is admitted: %j', (allowedQueryKeys, query, admitted) => {
  expect(!refusal({ target: `/records/1${query}` }, { allowedQueryKeys })).toBe(admitted);
});

test.each(['api_key=x', 'a=1&API_KEY', 'a=1;api_key=x', 'api%5Fkey=x', 'api.key=x', 'api+key=x', 'api_key[]=x'])(
  'the query %s may not stand in for a credential in api_key',
  async (query) => {
    const { send, received } = await rig(undefined, { queryKey: 'api_key' });
    const { error } = await send({ request: { target: `/records/1?${query}` } });
    expect(error?.message).toContain('only the runtime may set the query key api_key');
    expect(received).toEqual([]);
  },
);

test('other query keys are sent beside a credential in the query', async () => {
  const { send, received } = await rig(undefined, { queryKey: 'api_key' });
  await send({ request: { target: '/records/1?api_keys=1&sort=api_key' } });
  expect(received.map(({ url }) => url)).toEqual([
    `/records/1?api_keys=1&sort=api_key&api_key=${encodeURIComponent(SECRET)}`,
  ]);
});

test.each([
  { method: 'POST' },
  { origin: 'https://api.test:8443' },
  { origin: 'http://api.test' },
  { body: 'é'.repeat(513) },
  { target: `/records/${'x'.repeat(1024)}` },
  ...['host', 'authorization', 'transfer-encoding', 'x-forwarded-host', 'x_http_method_override', 'x-original-url'].map(
    (name) => ({ headers: { [name]: 'x' } }),
  ),
])('refuses a request that differs in %#', (request) => expect(refusal(request)).toMatch(OUTSIDE));

test('no path that reaches a server leaves the prefix, however the server reads it', async () => {
  const steps = {
    decode: (path) => unescape(path),
    decodeUnicode: (path) => path.replace(/%u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))),
    fold: (path) => path.normalize('NFKC'),
    backslash: (path) => path.replaceAll('\\', '/'),
    parameters: (path) => path.replace(/;[^/]*/g, ''),
    trim: (path) => path.replace(/ +(?=\/|$)/g, ''),
    reparse: (path) => new URL(`http://host${path}`).pathname,
  };
  const orders = [
    '',
    'decode',
    'decode decode',
    'parameters decode',
    'decode parameters',
    'decodeUnicode decode backslash',
    'decode fold backslash parameters',
    'decode trim',
    'decode reparse',
    'decode decodeUnicode',
  ];
  const routesOf = (url) =>
    orders.map((order) => posix.normalize(order.split(' ').reduce((path, step) => steps[step]?.(path) ?? path, url)));
  const escapes = (url) => routesOf(url).some((route) => !route.startsWith('/records/'));

  const pieces =
    'a 1 / / / . .. .. %2e %2E%2e %2f %5c \\ ; %3b %25 2e %252e %25u002e %20 %09 %3F %23 %EF%BC%8E %E2%80%A5 %EF%BC%8F admin';
  const paths = fc
    .sample(fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 5 }), { seed: 4, numRuns: 4000 })
    .map((parts) => `/records/${parts.join('')}`);
  const { send, received } = await rig(undefined, { allowPathParameters: true, maxRequests: Infinity });
  for (const target of paths) await send({ request: { target } });

  expect(paths.filter(escapes).length).toBeGreaterThan(100);
  expect(received.length).toBeGreaterThan(500);
  expect(received.map(({ url }) => url).filter(escapes)).toEqual([]);
});
