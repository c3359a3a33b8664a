import { expectRefusal, REQUEST } from '../../test/fixtures.ts';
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

test('a server needs no login until it asks for one, and has one once a person has signed in', async () => {
  const login = loginAt(provider.origin);
  expect(await login.check()).toBe(false);
  await login.want(['notes:read']);
  await expectRefusal(login.check(), 'credential_unavailable', 'needs a login, and has none');
  await login.signIn(REQUEST, CHALLENGE, person().show);
  expect(await login.check()).toBe(true);
  expect((await login.token.resolve(REQUEST)).value).toBe('access-1');
  expect(provider.grants()).toMatchObject([{ client_id: 'registered', code: 'code-1' }]);
});

test('a server with oauth settings needs a login before it has asked for one', async () => {
  const login = loginAt(provider.origin, { client_id: 'desk' });
  await expectRefusal(login.check(), 'credential_unavailable', 'has no login yet');
  expect(provider.server.connections).toBe(0);
});

test('a client that was registered by hand is not taken to another provider', async () => {
  const login = loginAt(provider.origin, { client_id: 'desk' });
  await login.signIn(REQUEST, CHALLENGE, person().show);
  const other = await scriptedProvider();
  provider.documents[RESOURCE_METADATA].authorization_servers = [other.origin];
  const { pages, show } = person();
  await expectRefusal(login.signIn(REQUEST, CHALLENGE, show), 'login_failed', `now names the provider ${other.origin}`);
  expect(pages).toEqual([]);
  expect(other.posts()).toEqual([]);
});

test('a provider that registers no clients is not asked to', async () => {
  delete provider.documents[PROVIDER_METADATA].registration_endpoint;
  await expectNoSignIn(loginAt(provider.origin), CHALLENGE, 'does not register clients by itself');
  expect(provider.posts()).toEqual([]);
});

test.each([
  [400, { client_id: 'registered', error: 'invalid_redirect_uri' }, 'status 400: invalid_redirect_uri'],
  [201, { client_id: 7 }, 'status 201'],
  [201, { client_id: '' }, 'status 201'],
])('status %i with %j registers no client', async (status, answer, said) => {
  provider.statuses['/register'] = status;
  provider.documents['/register'] = answer;
  await expectNoSignIn(loginAt(provider.origin), CHALLENGE, `did not register a client (${said})`);
  expect(provider.grants()).toEqual([]);
});
