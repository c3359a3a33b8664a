import { readToml, table } from '@toolclad/config';
import { openProfile, profileShape } from '../internal.ts';

const HEAD = `[outbound]
schema_version = 1
tenant = "operations"
workspace = "case-review"
credentials.key = { source = "environment", variable = "CASE_KEY", version = "v1" }
`;

function open(keys = {}, head = HEAD) {
  const fields = {
    tool: 'read',
    origin: 'https://api.example.com',
    method: 'GET',
    path_prefix: '/records/',
    credential: 'key',
    ...keys,
  };
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const source = { path: 'symbiont.toml', text: `${head}[outbound.capabilities.read]\n${lines.join('\n')}` };
  const read = readToml(source, table({ outbound: profileShape }), ({ outbound }) => outbound);
  return read.value ? openProfile(read.value, source, (path) => path) : read;
}

test('fills in the defaults', () => {
  expect(open().value.capabilities.get('read')).toMatchObject({
    ...{ header: 'authorization', prefix: 'Bearer ', reach: 'public', maxRequests: 32 },
    ...{ maxRequestBytes: 65_536, maxResponseBytes: 262_144, timeoutSeconds: 15 },
  });
});

test("the contract changes with a limit, an owner or the credential's version, and not with a spelt-out default", () => {
  const hashOf = (...given) => open(...given).value.capabilities.get('read').contractHash;
  const changed = [
    hashOf({ max_requests: 2 }),
    hashOf({}, HEAD.replace('"v1"', '"v2"')),
    hashOf({}, HEAD.replace('operations', 'x')),
  ];
  expect(new Set([hashOf(), ...changed]).size).toBe(4);
  expect(hashOf({ max_requests: 32 })).toBe(hashOf());
});

test.each([
  [{ origin: 'https://API.example.com:443/' }, 'canonical form, which is https://api.example.com'],
  [{ origin: 'https://user:password@api.example.com' }, 'canonical form'],
  [{ origin: 'http://0x7f.1:81', private_origin: true }, 'which is http://127.0.0.1:81'],
  [{ origin: 'http://api.example.com' }, 'must use https'],
  [{ origin: 'https://10.0.0.1' }, 'not a public host'],
  [{ origin: 'https://localhost' }, 'not a public host'],
  [{ origin: 'http://localhost:81', private_origin: true }, 'only for a loopback or private IP'],
  [{ origin: 'https://8.8.8.8', private_origin: true }, 'only for a loopback or private IP'],
  [{ origin: 'http://169.254.169.254', private_origin: true }, 'metadata address'],
  [{ origin: 'http://[fd00:ec2::254]', private_origin: true }, 'metadata address'],
  [{ origin: 'http://169.254.1.1', private_origin: true }, 'link-local address'],
  [{ origin: 'https://192.0.2.1' }, 'reserved address'],
  [{ origin: 'https://127.0.0.1' }, 'not a public host'],
  [{ origin: 'api.example.com' }, 'not an http or https origin'],
  [{ origin: 'ftp://10.0.0.1', private_origin: true }, 'not an http or https origin'],
  [{ origin: 'https://*.example.com' }, 'not an http or https origin'],
  [{ origin: 'http://10.0.0.1', private_origin: true, ca_cert: 'ca.pem' }, 'no effect without https'],
  [{ path_prefix: '/records/{id}' }, 'no placeholders'],
  [{ header: 'x-key: 1' }, 'cannot carry a credential'],
  [{ method: 'TRACE' }, 'cannot be "TRACE"'],
  [{ path_prefix: 'records' }, 'plain, encoded form'],
  [{ path_prefix: '/a/../' }, '.. segment'],
  [{ credential: 'kye' }, 'did you mean "key"'],
  [{ header: 'Host' }, 'cannot carry a credential'],
  [{ prefix: 'a\r\n' }, 'not printable'],
  [{ auth: 'basic', credential: undefined }, 'auth has no credential to send'],
  [{ query_key: 'api_key', credential: undefined }, 'query_key has no credential to send'],
  [{ username: 'ada' }, 'goes with auth = "basic"'],
  [{ auth: 'basic', username: 'ada:password' }, 'has no colon'],
  [{ auth: 'basic', username: 'ada\n' }, 'has no colon'],
  [{ query_key: 'api key' }, 'cannot carry a credential'],
  [{ max_requests: 0 }, 'at least 1'],
  [{ ca_cert: '/no/such.pem' }, 'not a readable PEM certificate'],
])('refuses %j', (keys, message) => {
  const { value, diagnostics } = open(keys);
  expect(value).toBeUndefined();
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test.each([
  [{ auth: 'basic', username: 'ada' }, { basic: { username: 'ada' } }],
  [{ query_key: 'api_key' }, { queryKey: 'api_key' }],
])('takes %j', (keys, carriage) => {
  expect(open(keys).value.capabilities.get('read')).toMatchObject(carriage);
});

test('refuses an unknown schema_version', () => {
  expect(open({}, HEAD.replace('= 1', '= 2')).diagnostics).toMatchObject([
    { line: 2, message: 'unknown schema_version 2' },
  ]);
});

test('refuses a blank owner', () => {
  expect(open({}, HEAD.replace('operations', ' ')).diagnostics).toMatchObject([{ message: 'tenant is empty' }]);
});

test('a capability cannot be changed once its contract is hashed', () => {
  expect(Object.isFrozen(open().value.capabilities.get('read'))).toBe(true);
});

test('takes 128 capabilities, and no more', () => {
  const others = (count) =>
    Array.from(
      { length: count },
      (_, index) =>
        `[outbound.capabilities.c${index}]\ntool = "t"\norigin = "https://a.example"\nmethod = "GET"\npath_prefix = "/"\n`,
    ).join('');
  expect(open({}, HEAD + others(127)).value.capabilities.size).toBe(128);
  expect(open({}, HEAD + others(128)).diagnostics).toMatchObject([{ code: 'limit_exceeded' }]);
});
