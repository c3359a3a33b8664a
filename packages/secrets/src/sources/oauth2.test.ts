import dns from 'node:dns/promises';
import { expectRefusal, fileConfig, REQUEST, scratchSecretStore, SECRET } from '../../test/fixtures.ts';
import { oauthCredential, scriptedProvider, TOKENS } from '../../test/oauth.ts';
import { knownAbsence, openCredential } from '../index.ts';

let provider, source;
beforeEach(async () => {
  provider = await scriptedProvider();
  ({ source } = oauthCredential({ token_url: `${provider.origin}/token` }));
});
afterEach(() => jest.restoreAllMocks());

test('a client gets a token for its secret, which may not come back either', async () => {
  expect(await source.resolve(REQUEST)).toMatchObject({ value: 'access-1', companions: [SECRET] });
  expect(provider.posts()).toMatchObject([{ headers: { authorization: `Basic ${btoa(`desk:${SECRET}`)}` } }]);
});

test.each([
  [401, {}, 'status 401'],
  [200, { error: 'invalid_scope' }, 'status 200 (invalid_scope)'],
  [401, { error: 'invalid_client', error_description: `not ${SECRET}` }, 'status 401'],
])('a token that comes with status %i and %j is not used', async (status, said, words) => {
  provider.statuses['/token'] = status;
  provider.documents['/token'] = { ...TOKENS, ...said };
  await expect(source.resolve(REQUEST)).rejects.toMatchObject({
    code: 'credential_unavailable',
    message: `the credential "cases" got no token: ${provider.origin} answered with ${words}`,
  });
});

test('a public name that leads to this machine is not sent the secret, and the refusal says why', async () => {
  jest.spyOn(dns, 'lookup').mockResolvedValue([{ address: '127.0.0.1', family: 4 }]);
  ({ source } = oauthCredential({ token_url: `https://login.test:${provider.server.port}/token` }));
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable', 'leads to a loopback address');
  expect(provider.server.connections).toBe(0);
});

test('a client secret that its store lacks is known to be missing, without asking the provider', async () => {
  const { configFile, store } = scratchSecretStore(fileConfig(), { secrets: '{}' });
  const { value: stored } = openCredential({ source: 'secret_store', config_file: configFile, key: 'desk' });
  const fields = { token_url: `${provider.origin}/token`, client_secret: 'stored' };
  ({ source } = oauthCredential(fields, { outer: new Map([['stored', stored]]) }));
  expect((await knownAbsence(source, REQUEST)).message).toContain('no key "desk"');
  await store.set('desk', SECRET, REQUEST);
  expect(await knownAbsence(source, REQUEST)).toBeUndefined();
  expect(provider.server.connections).toBe(0);
});
