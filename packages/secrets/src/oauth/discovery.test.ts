import { REQUEST } from '../../test/fixtures.ts';
import {
  expectNoSignIn,
  loginAt,
  person,
  PROVIDER_METADATA,
  RESOURCE_METADATA,
  scriptedProvider,
} from '../../test/oauth.ts';

const CHALLENGE = { scopes: [] };

let provider;
beforeEach(async () => (provider = await scriptedProvider()));

const edit = (path, changes) => Object.assign(provider.documents[path], changes);
const withdraw = (...paths) => paths.forEach((path) => (provider.statuses[path] = 404));

async function expectRefused(words, challenge) {
  await expectNoSignIn(loginAt(provider.origin), challenge, words);
  expect(provider.posts()).toEqual([]);
}

test.each([
  ['its own address', '/mcp'],
  ['an address above its own', '/'],
])('a server gets a token for %s', async (_, path) => {
  const resource = provider.origin + path;
  edit(RESOURCE_METADATA, { resource });
  const { pages, show } = person();
  await loginAt(provider.origin).signIn(REQUEST, CHALLENGE, show);
  expect(pages.map(({ pathname }) => pathname)).toEqual(['/page']);
  expect(provider.grants()).toMatchObject([{ resource }]);
});

test('a server gets no token for another server', async () => {
  const other = await scriptedProvider();
  edit(RESOURCE_METADATA, { resource: `${other.origin}/mcp` });
  await expectRefused(`asks for a token for another address, ${other.origin}/mcp`, CHALLENGE);
  expect(other.server.connections).toBe(0);
});

test.each(['/other', '/mc', '/mcp/admin'])('a server at /mcp gets no token for %s', async (path) => {
  edit(RESOURCE_METADATA, { resource: provider.origin + path });
  await expectRefused('asks for a token for another address', CHALLENGE);
});

test.each([
  ['names no provider', RESOURCE_METADATA, () => ({ authorization_servers: [] })],
  ['is that of', PROVIDER_METADATA, (origin) => ({ issuer: `${origin}/tenant` })],
  ['does not offer PKCE with S256', PROVIDER_METADATA, () => ({ code_challenge_methods_supported: ['plain'] })],
  ['lacks an address', PROVIDER_METADATA, () => ({ token_endpoint: undefined })],
  ['has one that is no URL', PROVIDER_METADATA, () => ({ token_endpoint: '/token' })],
  ['has one that is no URL', PROVIDER_METADATA, (origin) => ({ token_endpoint: [`${origin}/token`] })],
  ['may not send us', PROVIDER_METADATA, (origin) => ({ token_endpoint: `${origin.replace('//', '//ada@')}/token` })],
  ['may not send us', PROVIDER_METADATA, (origin) => ({ authorization_endpoint: origin.replace('http', 'ftp') })],
])('faulty metadata ends a sign-in with "%s" (%#)', async (words, path, changesAt) => {
  edit(path, changesAt(provider.origin));
  await expectRefused(words, CHALLENGE);
});

test('the endpoints of a provider that a server names are not guessed', async () => {
  withdraw(PROVIDER_METADATA);
  await expectRefused('publishes no metadata', CHALLENGE);
});

test('metadata that is not where the challenge says is not looked for elsewhere', async () => {
  await expectRefused('has no metadata at', { ...CHALLENGE, metadata: `${provider.origin}/absent` });
  expect(provider.server.urls).toEqual(['/absent']);
});

test.each([429, 500])('status %i does not pass for a server without metadata', async (status) => {
  provider.statuses[RESOURCE_METADATA] = status;
  await expectRefused(`answered with status ${status}`, CHALLENGE);
  expect(provider.server.urls).toEqual([RESOURCE_METADATA]);
});

describe('a server that publishes nothing', () => {
  beforeEach(() => withdraw(RESOURCE_METADATA, PROVIDER_METADATA));

  test('is its own provider if it asks for a login', async () => {
    const { pages, show } = person();
    await loginAt(provider.origin).signIn(REQUEST, CHALLENGE, show);
    expect(pages.map(({ pathname }) => pathname)).toEqual(['/authorize']);
    expect(provider.grants()).toMatchObject([{ resource: `${provider.origin}/mcp` }]);
  });

  test('gets no login if it asks for none', () => expectRefused('does not ask for a login', undefined));
});
