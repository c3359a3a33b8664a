import { expectRefusal, REQUEST } from '../../test/fixtures.ts';
import { oauthCredential, person, scriptedProvider } from '../../test/oauth.ts';

let provider;
beforeEach(async () => (provider = await scriptedProvider()));

const open = (fields) =>
  oauthCredential({ grant: 'authorization_code', token_url: `${provider.origin}/token`, ...fields }).source;

test.each([
  ["the provider's metadata", undefined, '/page'],
  ['authorization_url', '/written', '/written'],
])('a person signs in at the page of %s', async (_, written, path) => {
  const source = open({ authorization_url: written && provider.origin + written });
  const { pages, show } = person();
  await source.signIn(REQUEST, show);
  expect(pages.map(({ origin, pathname }) => origin + pathname)).toEqual([provider.origin + path]);
  expect((await source.resolve(REQUEST)).value).toBe('access-1');
});

test.each([
  [{}, 'came back with no code from this provider'],
  [{ code: '' }, 'came back with no code from this provider'],
  [{ code: 'code-1', iss: 'another' }, 'came back with no code from this provider'],
  [{ error: 'access_denied', error_description: 'not today' }, 'refused the sign-in (access_denied: not today)'],
])('a browser that comes back with %j gets no token', async (answer, words) => {
  const source = open();
  await expectRefusal(source.signIn(REQUEST, person(answer).show), 'login_failed', words);
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable', 'has no login yet');
  expect(provider.grants()).toEqual([]);
});
