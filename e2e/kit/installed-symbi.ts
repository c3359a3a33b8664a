import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { askApi } from './console.ts';
import type { Newcomer } from './newcomer.ts';
import { finished, manifest, PERMIT_ALL, REPOSITORY } from './scratch.ts';
import type { Scratch } from './scratch.ts';
import { connectOverHttp, createToken, startService } from './service.ts';
import { shellSession } from './sessions.ts';

declare const expect: { stringMatching(pattern: RegExp): unknown };

const PAGES = join(REPOSITORY, 'apps/runtime/dist/console');

/** What `tryOut` sees of a whole installation. */
export const WORKING = {
  starter: { status: 'success' },
  call: { results: { ok: true } },
  audit: { journal_complete: true },
  sandbox: {
    status: 'error',
    stderr: expect.stringMatching(/^cat: \.\.\/outside\.txt: (No such file|Permission denied)/),
  },
  encryptedSecrets: 'api\n',
  session: { status: 'success', results: { output: 'on a terminal, unprivileged\n' } },
  console: { faultyPages: [], api: 200 },
  stopped: 0,
};

/** Uses an installed `symbi` as this user. */
export async function tryOut(user: Newcomer, symbi: string): Promise<Record<keyof typeof WORKING, unknown>> {
  const project = demandingProject(user, symbi);
  const first = await project.run('ok');
  if (first.code !== 0) throw new Error(`${symbi} made no call:\n${first.stdout}${first.stderr}`);
  const audit = (await project.symbi('audit', 'inspect', project.journals()[0] ?? '')).json;
  const sandbox = (await project.run('stray')).json;
  await project.symbi('init', '../fresh');
  const starter = (await project.run('list_files', {}, '--project', '../fresh')).json;

  const setting = project.start('secrets', 'set', 'api', '--store', 'store.toml');
  setting.stdin.end('a secret value');
  await finished(setting);
  const encryptedSecrets = (await project.symbi('secrets', 'list', '--store', 'store.toml')).stdout;

  return { starter, call: first.json, audit, sandbox, encryptedSecrets, ...(await serve(project)) };
}

async function serve(project: Scratch): Promise<Record<'session' | 'console' | 'stopped', unknown>> {
  const [agent, operator] = [await createToken(project, 'agent', 'a'), await createToken(project, 'operator', 'o')];
  const service = await startService(project);
  const client = await connectOverHttp(service.url, agent);
  const command = 'test -t 0 && test "$(id -u)" != 0 && echo on a terminal, unprivileged';
  const { structuredContent: session } = await client.callTool({ name: 'shell__send', arguments: { command } });
  const { status: api } = await askApi(service, operator, 'runs');
  return { session, console: { faultyPages: await faultyPages(service.url), api }, stopped: await service.stop() };
}

/** A project that needs each part of an installation that is not plain JavaScript. */
function demandingProject(user: Newcomer, program: string): Scratch {
  const project = user.directory({
    ...PERMIT_ALL,
    'symbiont.toml': '',
    '../outside.txt': 'out of bounds',
    'store.toml': `type = "file"\npath = "../secrets.json"\n[encryption]\nenabled = true\n[encryption.key]\nprovider = "env"\nenv_var = "STORE_KEY"`,
    ...manifest('ok', ['echo', '{"ok": true}'], {
      rest: '[output]\nformat = "json"\n[output.schema]\nrequired = ["ok"]',
    }),
    ...manifest('stray', ['cat', '../outside.txt']),
    ...shellSession('shell', { rest: '[filesystem]\ncreate = ["shell.pids", "shell.typed"]' }),
  });
  project.env.STORE_KEY = 'a password';
  // Through `env`, the link and its #! line are tried too.
  project.runner = { command: ['/usr/bin/env', program], uid: user.uid };
  return project;
}

/** The files of the console that a service does not serve as the checkout built them. */
export async function faultyPages(url: string): Promise<string[]> {
  const faulty = [];
  for (const name of readdirSync(PAGES)) {
    const response = await fetch(new URL(name === 'index.html' ? '/' : name, url));
    if ((await response.text()) !== readFileSync(join(PAGES, name), 'utf8')) faulty.push(name);
  }
  return faulty;
}
