import { readToml } from '@toolclad/config';
import { oauthCredential } from '../../test/oauth.ts';
import { serverOAuthShape } from '../index.ts';

const CLIENT = { token_url: 'https://login.test/token' };
const PERSON = { ...CLIENT, grant: 'authorization_code' };

test.each([
  { ...CLIENT, 'parameters.audience': 'cases' },
  { ...CLIENT, token_url: 'http://localhost/token' },
  { ...PERSON, client_secret: undefined },
])('%j is a credential', (fields) => {
  expect(oauthCredential(fields)).toMatchObject({ source: { contract: { source: 'oauth2' } }, diagnostics: [] });
});

test.each([
  [{ ...CLIENT, 'parameters.grant_type': 'password' }, 'invalid_value', 'symbi sets grant_type'],
  [{ ...PERSON, 'parameters.code_challenge_method': 'plain' }, 'invalid_value', 'symbi sets code_challenge_method'],
  [{ ...CLIENT, client_secret: undefined }, 'missing_key', 'needs a client_secret'],
  [{ ...CLIENT, client_secret: 'absent' }, 'unknown_credential', 'not the name of a stored credential'],
  [{ ...CLIENT, token_url: 'http://login.test/token' }, 'invalid_value', 'must use https'],
  [{ ...PERSON, authorization_url: 'http://login.test/page' }, 'invalid_value', 'must use https'],
])('%j is refused', (fields, code, words) => {
  expect(oauthCredential(fields).diagnostics).toMatchObject([
    { severity: 'error', code, message: expect.stringContaining(words) },
  ]);
});

test('outside a project a client may have a token, and a person no login', () => {
  expect(oauthCredential(CLIENT, {}).diagnostics).toEqual([]);
  expect(oauthCredential(PERSON, {}).diagnostics).toMatchObject([{ severity: 'error', code: 'unsupported' }]);
});

test("a server's client_secret needs its client_id", () => {
  const read = (text) => readToml({ path: 'symbiont.toml', text }, serverOAuthShape, (settings) => settings);
  expect(read('client_secret = "key"\nclient_id = "desk"').value).toEqual({ client_secret: 'key', client_id: 'desk' });
  expect(read('client_secret = "key"')).toEqual({ diagnostics: [expect.objectContaining({ code: 'missing_key' })] });
});
