import { readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onHost, printedBy, scriptProject } from './kit/hosts.ts';
import { connect } from './kit/mcp.ts';
import { until } from './kit/processes.ts';
import { manifest, PERMIT_ALL, REPOSITORY, Scratch } from './kit/scratch.ts';
import { converse, shellSession } from './kit/sessions.ts';
import { handOver, USERS } from './kit/unprivileged.ts';

const HIDE = '[sandbox]\nhide = [".env", "absent", "secrets/", "deep/er/key", "linked"]';
const FILES = { '.env': 'KEY=old', 'out/keep': '', plain: 'KEY=plain' };
/** It starts no other program, so that it reads as soon after the change as a program can. */
const reading = (path) =>
  `: > out/started; until read -r line < ${path}; [ "$line" = KEY=new ]; do :; done 2>/dev/null; echo "$line"; echo "$line" >&2`;

const replace = (path) => (project) => {
  project.write({ '../saved': 'KEY=new' });
  renameSync(project.path('../saved'), project.path(path));
};
const make = (path) => (project) => project.write({ [path]: 'KEY=new' });

async function runWhile(project, user, change) {
  rmSync(project.path('out/started'), { force: true });
  handOver(project, user);
  const running = project.run('run');
  await until(() => project.has('out/started'));
  change(project);
  return running;
}

function projectOn(host, script, settings = HIDE) {
  const project = scriptProject(script, { grants: 'write = ["out"]', files: { ...FILES, 'symbiont.toml': settings } });
  symlinkSync('.env', project.path('linked'));
  onHost(project, host);
  return project;
}

describeNeeding(['cc'], 'a hidden path', () => {
  const user = USERS.at(-1);

  describe.each(['both mechanisms', 'no namespaces'])('on a host with %s', (host) => {
    test.each([
      ['.env', '.env', replace, USERS[0]],
      ['linked', 'linked', replace, user],
      ['absent', 'absent', make, user],
      ['secrets', 'secrets/key', make, USERS[0]],
      ['deep/er/key', 'deep/er/key', make, user],
    ])('ends a call during which it is made or replaced: %s', async (hidden, path, change, who) => {
      const [guarded, free] = [projectOn(host, reading(path)), projectOn(host, reading(path), '')];
      const [{ json, stdout, stderr }, control] = await Promise.all(
        [guarded, free].map((project) => runWhile(project, who, change(path))),
      );
      expect(control.json.results.raw_output).toBe('KEY=new\n');
      expect(json.error).toMatchObject({
        code: 'hidden_path_changed',
        message: expect.stringContaining(`${guarded.path(hidden)} was made or replaced`),
      });
      expect(stdout + stderr + guarded.everythingStored()).not.toContain('KEY=new');

      guarded.write({ 'run.sh': `cat ${path} plain 2>/dev/null; true` });
      expect(await printedBy(guarded, who)).toBe('KEY=plain');
    });

    test('lets a call go on when it is edited in place or removed, or something is made beside it', async () => {
      const script = ': > out/started; until [ -e out/go ]; do sleep 0.05; done; cat .env plain 2>/dev/null; true';
      const { json } = await runWhile(projectOn(host, script), user, (project) => {
        project.write({ '.env': 'KEY=new', beside: '', 'deep/er/other': '' });
        rmSync(project.path('linked'));
        project.write({ 'out/go': '' });
      });
      expect(json.results.raw_output).toBe('KEY=plain');
    });
  });

  test('ends a call although it is gone again, and withholds the output file', async () => {
    const script = ': > out/started; until [ -e out/go ]; do cat absent >> "$1"; done 2>/dev/null; true';
    const project = projectOn('both mechanisms', script);
    project.write(manifest('run', ['sh', 'run.sh', '{_output_file}'], { rest: '[filesystem]\nwrite = ["out"]' }));
    const { json, stdout } = await runWhile(project, user, () => {
      project.write({ absent: 'KEY=new' });
      rmSync(project.path('absent'));
      project.write({ 'out/go': '' });
    });
    expect(json.error.code).toBe('hidden_path_changed');
    expect(stdout + project.everythingStored()).not.toContain('KEY=new');
  });
});

describe('a local upstream server', () => {
  test('ends when a hidden file is replaced, and starts again without it', async () => {
    const project = new Scratch({
      ...PERMIT_ALL,
      ...FILES,
      '../code/server.cjs': readFileSync(join(REPOSITORY, 'e2e/kit/small-server.cjs')),
      'symbiont.toml': `${HIDE}\n[mcp.servers.small]\ncommand = "node"\nargs = ["../code/server.cjs"]\nfilesystem = { write = ["out"] }`,
    });
    const client = await connect(project);
    const waiting = client.call('sh', { script: ': > out/started; sleep 30' });
    await until(() => project.has('out/started'));
    replace('.env')(project);
    expect(JSON.stringify(await waiting)).toContain(`the hidden ${project.path('.env')} was made or replaced`);
    const again = async () => (await client.call('sh', { script: 'cat .env plain' })).structuredContent.results;
    expect((await until(again)).raw_output).toBe('KEY=plain');
  });
});

test('a session ends when a hidden file is replaced, and the next one cannot read it', async () => {
  const project = new Scratch({ ...PERMIT_ALL, ...FILES, ...shellSession('shell'), 'symbiont.toml': HIDE });
  const client = await converse(project);
  const waiting = client.send('shell.send', ': > out/started; sleep 30');
  await until(() => project.has('out/started'));
  replace('.env')(project);
  const ended = await waiting;
  expect([ended.status, JSON.stringify(ended)]).toEqual(['error', expect.stringContaining('was made or replaced')]);
  expect((await client.send('shell.send', 'cat .env')).error.code).toBe('session_ended');
  expect(await client.output('shell.send', 'cat .env plain')).toBe('KEY=plain');
});

test.each(['hide', 'read'])('a path in %s with .. after a link is refused, since it names two places', async (key) => {
  const project = scriptProject('cat deep/secret', { files: { 'deep/er/keep': '', 'deep/secret': 'KEY=real' } });
  symlinkSync('deep/er', project.path('hop'));
  const setTo = (path) => project.write({ 'symbiont.toml': `[sandbox]\n${key} = ["${path}"]` });
  setTo('hop/../secret');
  const { code, stdout, stderr } = await project.run('run');
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain(`leads a program to ${project.path('deep/secret')}`);
  setTo('deep/er/../secret');
  expect((await project.symbi('tools', 'validate')).code).toBe(0);
});
