import { readFileSync, writeFileSync } from 'node:fs';
import { routeTo } from '@toolclad/net';
import { expectRefusal, scratchDirectory } from '../../test/fixtures.ts';
import { scriptedProvider } from '../../test/oauth.ts';
import { Login } from './login.ts';
import { Provider } from './provider.ts';
import { inTurn } from './turns.ts';

const EXPIRED = { access: 'access-0', expiresAt: 1, refresh: 'refresh-0' };

let provider, login;
beforeEach(async () => {
  provider = await scriptedProvider();
  login = newLogin();
});
afterEach(() => jest.restoreAllMocks());

function newLogin() {
  const subject = 'the credential "cases"';
  return new Login({ subject, command: 'symbi login cases', identity: 'a1', stateDir: scratchDirectory() });
}

function token() {
  const errand = { subject: 'the credential "cases"', routeTo: ({ origin }) => routeTo(origin, {}) };
  return login.token(() => new Provider({ token_url: `${provider.origin}/token`, client_id: 'desk' }, errand));
}

async function expectSignInNeeded(words) {
  expect(() => login.require()).toThrow(words);
  await expectRefusal(token(), 'credential_unavailable', words);
}

test('an expired token is renewed once, for all who want it', async () => {
  await login.save(EXPIRED);
  login.require();
  const renewed = { value: 'access-1', companions: ['refresh-1'] };
  expect(await Promise.all([token(), token()])).toMatchObject([renewed, renewed]);
  expect(provider.grants()).toMatchObject([{ grant_type: 'refresh_token', refresh_token: 'refresh-0' }]);
});

test.each([
  ['has no login yet', () => undefined],
  ['has a login that has lapsed', () => login.save({ ...EXPIRED, refresh: undefined })],
  [
    "has a login that this project's key does not open",
    async () => {
      const foreign = newLogin();
      await Promise.all([foreign.save(EXPIRED), login.save(EXPIRED)]);
      writeFileSync(login.file, readFileSync(foreign.file));
    },
  ],
])('the provider is not asked for a credential that %s', async (words, prepare) => {
  await prepare();
  await expectSignInNeeded(words);
  expect(provider.server.connections).toBe(0);
});

test.each([
  [400, 'invalid_grant'],
  [200, 'bad_refresh_token'],
])('a refresh token that is answered with %i %s is never sent again', async (status, error) => {
  await login.save(EXPIRED);
  provider.statuses['/token'] = status;
  provider.documents['/token'] = { error };
  await expectRefusal(token(), 'credential_unavailable', 'has lapsed');
  await expectSignInNeeded('has lapsed');
  expect(provider.grants()).toHaveLength(1);
});

test('a login outlasts an outage of the provider', async () => {
  await login.save(EXPIRED);
  provider.statuses['/token'] = 503;
  await expectRefusal(token(), 'credential_unavailable', 'status 503');
  delete provider.statuses['/token'];
  expect((await token()).value).toBe('access-1');
  expect(provider.grants()).toMatchObject([{ refresh_token: 'refresh-0' }, { refresh_token: 'refresh-0' }]);
});

test('a renewal whose turn never comes is given up, and spends no refresh token', async () => {
  await login.save(EXPIRED);
  await inTurn(`${login.file}.turn`, async () => {
    const waiting = token();
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    await expectRefusal(waiting, 'credential_unavailable', 'another process is still renewing');
  });
  expect(provider.server.connections).toBe(0);
});
