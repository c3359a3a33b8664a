import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capability, httpManifest, profile } from './kit/http-tools.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { sessionManifest } from './kit/sessions.ts';

const tool = 'human_approval = true';
const ORIGIN = 'http://127.0.0.1:1';
const URL_LINE = `url = "${ORIGIN}/records/1"`;
const SECRET = 'env = { KEY = "{_secret:key}" }';
const KEY = { TOOLCLAD_SECRET_KEY: 'a-long-Secret-52ab' };
const PROGRAM = { 'bin/program': '#!/bin/sh\n' };
const PARSER = '[output]\nformat = "json"\nparser = "bin/program"';
const under = (credential) => ({
  'symbiont.toml': profile(credential) + capability('it', ORIGIN),
  ...httpManifest('it', `capability = "it"\n${URL_LINE}`, { tool }),
});
const BROWSER = `[tool]\nname = "it"\ndescription = "A browser"\n${tool}
[browser]\nengine = "cdp"\nexecutable = "bin/program"\nscope.allowed_domains = ["example.com"]
[browser.commands.snapshot]\ndescription = "Reads the page"`;
const script = (line) => ({ ...manifest('it', ['bin/program'], { tool }), 'bin/program': `#!${line}\n` });
const LINE = ['it.send', { command: 'a' }];

test.each([
  ["a command's program", 'program_not_found', manifest('it', ['bin/program'], { tool }), { files: PROGRAM }],
  ["a script's interpreter", 'interpreter_not_found', script('/usr/bin/nosuch -e'), { files: PROGRAM }],
  [
    'what env would start',
    'interpreter_not_found',
    script('/usr/bin/env nosuch'),
    { files: script('/usr/bin/env sh') },
  ],
  ["a command's secret", 'credential_unavailable', manifest('it', ['true'], { tool, command: SECRET }), { env: KEY }],
  ["a command's parser", 'program_not_found', manifest('it', ['true'], { tool, rest: PARSER }), { files: PROGRAM }],
  [
    "a request's secret",
    'credential_unavailable',
    httpManifest('it', `${URL_LINE}\nheaders.key = "{_secret:key}"`, { tool }),
    { env: KEY },
  ],
  ["a request's parser", 'program_not_found', httpManifest('it', URL_LINE, { tool, rest: PARSER }), { files: PROGRAM }],
  ["a capability's variable", 'credential_unavailable', under(), { env: { CASE_KEY: KEY.TOOLCLAD_SECRET_KEY } }],
  [
    "a session's program",
    'program_not_found',
    sessionManifest('it', 'bin/program', '> $', { tool }),
    { files: PROGRAM, call: LINE },
  ],
  [
    "a session's secret",
    'credential_unavailable',
    sessionManifest('it', 'cat', '> $', { tool, session: SECRET }),
    { env: KEY, call: LINE },
  ],
  ['the browser', 'browser_not_found', { 'tools/it.clad.toml': BROWSER }, { files: PROGRAM, call: ['it.snapshot'] }],
])('nobody is asked while %s is missing', async (_, code, declared, { files = {}, env, call = ['it'] }) => {
  const project = new Scratch({ ...PERMIT_ALL, ...declared });
  expect((await project.run(...call)).json.error.code).toBe(code);
  expect(project.events().filter(({ name }) => name.startsWith('Approval'))).toEqual([]);

  project.write(files);
  Object.assign(project.env, env);
  expect((await project.run(...call)).json.error.code).toBe('approval_unavailable');
});

test('nobody is asked while a file store is missing, or lacks the key', async () => {
  const project = new Scratch(PERMIT_ALL);
  const [config, store] = ['store.toml', 'secrets.json'].map((name) => join(project.root, name));
  writeFileSync(config, 'type = "file"\npath = "secrets.json"\nformat = "json"\n[encryption]\nenabled = false', {
    mode: 0o600,
  });
  project.write(under(`source = "secret_store"\nconfig_file = "${config}"\nkey = "case"`));
  const errorWith = async (secrets?) => {
    if (secrets) writeFileSync(store, JSON.stringify(secrets), { mode: 0o600 });
    return (await project.run('it')).json.error;
  };
  const unavailable = (words) => ({ code: 'credential_unavailable', message: expect.stringContaining(words) });

  expect(await errorWith()).toMatchObject(unavailable(`${store} does not exist`));
  expect(await errorWith({ other: KEY.TOOLCLAD_SECRET_KEY })).toMatchObject(unavailable('no key "case"'));
  expect(project.events().filter(({ name }) => name.startsWith('Approval'))).toEqual([]);

  expect((await errorWith({ case: KEY.TOOLCLAD_SECRET_KEY })).code).toBe('approval_unavailable');
  expect(project.everythingStored() + project.printed.join()).not.toContain(KEY.TOOLCLAD_SECRET_KEY);
});
