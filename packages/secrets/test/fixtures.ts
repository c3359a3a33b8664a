import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { openSecretStore } from '../src/index.ts';

/** The password of the files in `samples`, and a value that they hold. */
export const PASSWORD = 'sample pässword';
export const SECRET = 'sk-sample-7c41e0';

export const REQUEST = { agent: 'reader', signal: new AbortController().signal };
export const KEY_IN_VARIABLE =
  '[encryption]\nenabled = true\n[encryption.key]\nprovider = "env"\nenv_var = "STORE_KEY"';
export const KEY_IN_FILE = '[encryption]\nenabled = true\n[encryption.key]\nprovider = "file"\nfile_path = "key"';

const made: string[] = [];
const environment = { ...process.env };

afterEach(() => {
  made.splice(0).forEach((path) => rmSync(path, { recursive: true, force: true }));
  process.env = { ...environment };
});

export function sample(name: string): string {
  return readFileSync(join(__dirname, 'samples', `${name}.json`), 'utf8');
}

/** The configuration of a store in the file `secrets`. */
export function fileConfig(format = 'json', rest = ''): string {
  return `type = "file"\npath = "secrets"\nformat = "${format}"\n${rest}\n`;
}

export function vaultConfig(url: string, rest = '', auth = `method = "token"\ntoken = "${SECRET}"`): string {
  return `type = "vault"\nurl = "${url}"\n${rest}\n[auth]\n${auth}\n`;
}

/** It is removed after the test. */
export function scratchDirectory(): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'secrets-')));
  made.push(dir);
  return dir;
}

/** Opens `store.toml` among private files, in a directory that is removed after the test. */
export function scratchSecretStore(config: string, files: Record<string, string | Buffer> = {}) {
  const dir = scratchDirectory();
  for (const [name, content] of Object.entries({ ...files, 'store.toml': config })) {
    writeFileSync(join(dir, name), content, { mode: 0o600 });
  }
  const [configFile, file] = [join(dir, 'store.toml'), join(dir, 'secrets')];
  const { value: store, diagnostics } = openSecretStore(configFile);
  return { dir, configFile, file, store, diagnostics, stored: () => readFileSync(file, 'utf8') };
}

/** Also shows that the error holds neither the secret nor the password, be it in its stack or its cause. */
export async function expectRefusal(attempt: Promise<unknown>, code: string, words = '') {
  const error = await attempt.catch((thrown) => thrown);
  expect(error).toMatchObject({ code, message: expect.stringContaining(words), hint: expect.stringMatching(/\w/) });
  for (const secret of [SECRET, PASSWORD]) expect(inspect(error, { showHidden: true })).not.toContain(secret);
}
