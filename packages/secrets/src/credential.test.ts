import { rmSync, writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import {
  expectRefusal,
  fileConfig,
  KEY_IN_FILE,
  PASSWORD,
  REQUEST,
  sample,
  scratchSecretStore,
  SECRET,
  vaultConfig,
} from '../test/fixtures.ts';
import { knownAbsence } from './credential.ts';
import { env } from './file/formats.ts';
import { CredentialCache, openCredential } from './index.ts';

const FROM_ENVIRONMENT = { source: 'environment', variable: 'CASE_KEY', version: 'v1' };

function inSecretStore(config, files) {
  const scratch = scratchSecretStore(config, files);
  const reference = { source: 'secret_store', config_file: scratch.configFile, key: 'case_service', version: 'v2' };
  return { ...scratch, reference, source: openCredential(reference).value };
}

test('a variable is read when it is asked for, and its value is in no contract', async () => {
  const { value: source } = openCredential(FROM_ENVIRONMENT);
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable', 'CASE_KEY is not set');
  process.env.CASE_KEY = ' ';
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable', 'CASE_KEY is empty');
  process.env.CASE_KEY = SECRET;
  expect(await source.resolve(REQUEST)).toEqual({ value: SECRET });
  expect(source).toEqual({
    contract: FROM_ENVIRONMENT,
    files: [],
    variables: ['CASE_KEY'],
    isLocal: true,
    resolve: source.resolve,
  });
});

test("a store's contract is the reference and the digest, without the token", () => {
  const { source, reference, store } = inSecretStore(vaultConfig('https://vault.test'));
  expect(source.contract).toEqual({ ...reference, store_digest: store.digest });
  expect(inspect([source, store], { depth: null })).not.toContain(SECRET);
});

test('a configuration that cannot be read gives diagnostics and no source', () => {
  const { reference, dir } = inSecretStore(fileConfig());
  expect(openCredential({ ...reference, config_file: `${dir}/absent.toml` })).toEqual({
    diagnostics: [expect.objectContaining({ code: 'file_unreadable' })],
  });
});

test('the configuration is captured, while a value is read afresh and a failure can be retried', async () => {
  const { source, store, configFile } = inSecretStore(fileConfig('json', '[common]\nenable_cache = true'));
  writeFileSync(configFile, fileConfig().replace('secrets', 'elsewhere'));
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable');
  for (const value of ['first', 'second']) {
    await store.set('case_service', value, REQUEST);
    expect(await source.resolve(REQUEST)).toEqual({ value });
  }
});

test.each([
  ['a missing store', fileConfig(), {}, 'does not exist'],
  ['a missing key', fileConfig(), { secrets: `{"other": "${SECRET}"}` }, 'no key "case_service"'],
  ['a missing key in the env format', fileConfig('env'), { secrets: `other=${SECRET}` }, 'no key'],
  ['an empty value', fileConfig(), { secrets: '{"case_service": ""}' }, 'empty'],
  ['a damaged store', fileConfig(), { secrets: `{"case_service": "${SECRET}"` }, 'syntax error'],
  ['a wrong password', fileConfig('json', KEY_IN_FILE), { secrets: sample('older-kdf'), key: 'wrong' }, 'decrypt'],
])('%s never falls back to the environment', async (_, config, files, words) => {
  for (const name of ['case_service', 'CASE_SERVICE', 'TOOLCLAD_SECRET_CASE_SERVICE']) process.env[name] = SECRET;
  const { source } = inSecretStore(config, files);
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable', words);
  expect((await knownAbsence(source, REQUEST)).message).toContain(words);
});

test('a store that is missing is known to be, while its configuration may go once it has been read', async () => {
  const { source, configFile, file } = inSecretStore(fileConfig(), { secrets: `{"case_service": "${SECRET}"}` });
  rmSync(configFile);
  expect(await knownAbsence(source, REQUEST)).toBeUndefined();
  rmSync(file);
  expect(await knownAbsence(source, REQUEST)).toMatchObject({
    code: 'credential_unavailable',
    message: expect.stringContaining(`${file} does not exist`),
  });
});

test('a source that is not local is only looked at', async () => {
  const { source, file } = inSecretStore(fileConfig(), { secrets: '{}' });
  const remote = { ...source, isLocal: false };
  expect(await knownAbsence(remote, REQUEST)).toBeUndefined();
  rmSync(file);
  expect((await knownAbsence(remote, REQUEST)).message).toContain(`${file} does not exist`);
});

test("Vault's configuration may go too, once it has been read", async () => {
  const { source, configFile } = inSecretStore(vaultConfig('https://vault.test'));
  rmSync(configFile);
  expect(await knownAbsence(source, REQUEST)).toBeUndefined();
});

test('a cancelled request gets no value', async () => {
  process.env.CASE_KEY = SECRET;
  const resolving = openCredential(FROM_ENVIRONMENT).value.resolve({ ...REQUEST, signal: AbortSignal.abort(SECRET) });
  await expectRefusal(resolving, 'credential_unavailable', 'cancelled');
});

test('a variable is not read for a cancelled request, nor handed to one that is cancelled meanwhile', async () => {
  const controller = new AbortController();
  const get = jest.fn(() => (controller.abort(), SECRET));
  Object.defineProperty(process.env, 'CASE_KEY', { get, configurable: true });
  const resolve = () => openCredential(FROM_ENVIRONMENT).value.resolve({ ...REQUEST, signal: controller.signal });
  await expectRefusal(resolve(), 'credential_unavailable', 'cancelled');
  await expectRefusal(resolve(), 'credential_unavailable', 'cancelled');
  expect(get).toHaveBeenCalledTimes(1);
});

test('nor does one that is cancelled while the store is decrypted', async () => {
  const { source } = inSecretStore(fileConfig('json', KEY_IN_FILE), { secrets: sample('older-kdf'), key: PASSWORD });
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  await expectRefusal(source.resolve({ ...REQUEST, signal: controller.signal }), 'credential_unavailable', 'cancelled');
  expect(await source.resolve(REQUEST)).toEqual({ value: SECRET });
});

test("a parser's own failure is not quoted, since it may quote the store", async () => {
  const { source } = inSecretStore(fileConfig('env'), { secrets: `case_service=${SECRET}` });
  const parse = jest.spyOn(env, 'parse').mockImplementation((text) => {
    throw new RangeError(text);
  });
  await expectRefusal(source.resolve(REQUEST), 'credential_unavailable', 'its source failed');
  parse.mockRestore();
});

describe('a cache of a credential that expires', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  function lasting(ms) {
    const resolve = jest.fn(async () => ({ value: `token-${resolve.mock.calls.length}`, expiresAt: Date.now() + ms }));
    return { resolve, cache: new CredentialCache({ resolve }, REQUEST) };
  }

  test.each([
    [3_600_000, 3_570_000],
    [10_000, 5000],
  ])('renews one of %i ms after %i ms, once for concurrent calls, and remembers both', async (life, due) => {
    const { cache } = lasting(life);
    await cache.value();
    jest.advanceTimersByTime(due - 1);
    expect(await cache.value()).toBe('token-1');
    jest.advanceTimersByTime(1);
    expect(await Promise.all([cache.value(), cache.value()])).toEqual(['token-2', 'token-2']);
    expect(cache.values).toEqual(['token-1', 'token-2']);
  });

  test('is due until it has a value', async () => {
    const { cache } = lasting(1000);
    expect(cache.isDue).toBe(true);
    await cache.value();
    expect(cache.isDue).toBe(false);
  });

  test('gives no stale value when a renewal fails, and tries again', async () => {
    const { cache, resolve } = lasting(1000);
    await cache.value();
    jest.advanceTimersByTime(1000);
    resolve.mockRejectedValueOnce(new Error('outage'));
    await expect(cache.value()).rejects.toThrow('outage');
    expect(await cache.value()).toBe('token-3');
  });

  test('renews one that a service turned down', async () => {
    const { cache } = lasting(Infinity);
    await cache.value();
    cache.expire();
    const renewing = cache.value();
    cache.expire();
    expect(await Promise.all([renewing, cache.value()])).toEqual(['token-2', 'token-2']);
  });
});
