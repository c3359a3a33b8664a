import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runApart } from './kit/apart.ts';
import { onHost, scriptProject } from './kit/hosts.ts';
import { manifest, PERMIT_ALL, REPOSITORY, Scratch } from './kit/scratch.ts';
import { NOBODY, USERS } from './kit/unprivileged.ts';
import { Upstream } from './kit/upstream.ts';

const TOUCH = { grants: 'write = ["."]' };
const doctor = async (project, topic = 'sandbox') =>
  (await project.symbi('doctor', '--json')).json.checks.filter((check) => check.topic === topic);

describeNeeding(['cc'], 'a host', () => {
  test.each([
    ['neither mechanism', (project) => onHost(project, 'neither mechanism')],
    ['no launcher', (project) => (project.env.SYMBI_LAUNCHER = 'none')],
  ])('with %s refuses a program, unless the project lets it run unconfined', async (_, spoil) => {
    const server = await Upstream.start();
    const http = `[tool]\nname = "get"\ndescription = "Gets"\n[http]\nmethod = "GET"\nurl = "${server.origin}/"`;
    const project = scriptProject('touch ran', { ...TOUCH, files: { 'tools/get.clad.toml': http } });
    spoil(project);
    const { error } = (await project.run('run')).json;
    expect([error.code, error.hint, project.has('ran')]).toEqual([
      'sandbox_unavailable',
      expect.stringContaining('tier = "none"'),
      false,
    ]);
    expect((await project.run('get')).json.status).toBe('success');
    expect(await doctor(project)).toMatchObject([{ status: 'error', message: expect.stringContaining('no sandbox') }]);

    project.write({ 'symbiont.toml': '[sandbox]\nrequired = false' });
    expect([(await project.run('run')).stderr, project.has('ran')]).toEqual([
      expect.stringContaining('tools run unconfined'),
      true,
    ]);
    expect((await project.symbi('audit', 'show')).stdout).toMatch(/Started .*unconfined/);
    expect(project.events()).toContainEqual(
      expect.objectContaining({
        name: 'Started',
        sandbox: 'none',
        sandbox_unavailable: expect.stringContaining('no sandbox'),
      }),
    );
  });

  test('with a sandbox uses it under required = false', async () => {
    const project = scriptProject('touch ran', { files: { 'symbiont.toml': '[sandbox]\nrequired = false' } });
    const { json, stderr } = await project.run('run');
    expect([json.status, project.has('ran'), stderr.includes('unconfined')]).toEqual(['error', false, false]);
  });

  test('with no sandbox gets a new project that runs there', async () => {
    const project = new Scratch();
    project.env.SYMBI_LAUNCHER = 'none';
    expect((await project.symbi('init', '--json')).json.sandbox).toBe('none');
    expect(await project.run('list_files')).toMatchObject({ code: 0, stderr: expect.stringContaining('unconfined') });
  });

  test.each([
    [
      'no namespaces',
      'a list of hosts',
      { ...TOUCH, tool: 'network = ["example.com"]' },
      /named hosts.*refuses user namespaces/,
    ],
    [
      'no namespaces',
      'a write beside a hidden file',
      { ...TOUCH, files: { '.env': '', 'symbiont.toml': '[sandbox]\nhide = [".env"]' } },
      /hide .*\.env/,
    ],
    ['a seccomp listener of its own', 'a write', TOUCH, /another program/],
  ])('with %s refuses %s, and doctor says why', async (host, _, options, reason) => {
    const [lacking, whole] = [scriptProject('touch ran', options), scriptProject('touch ran', options)];
    onHost(lacking, host);
    const [{ json }] = await Promise.all([lacking.run('run'), whole.run('run')]);
    expect(json.error).toMatchObject({ code: 'grant_unenforceable', message: expect.stringMatching(reason) });
    expect([lacking.has('ran'), whole.has('ran')]).toEqual([false, true]);
    expect(await doctor(lacking)).toContainEqual({
      topic: 'sandbox',
      status: 'error',
      message: `run: ${json.error.message}`,
      fix: json.error.hint,
    });
  });

  test.each([
    ['no namespaces', /no \/tmp.*Docker/, /--security-opt/],
    ['no Landlock', /no Landlock/, /lsm=/],
    ['a seccomp listener of its own', /no tool can be granted a write/, /WSL2/],
  ])('with %s runs a tool that needs no more, and doctor names the lack', async (host, message, fix) => {
    const project = scriptProject('echo x > "$TMPDIR/own"');
    onHost(project, host);
    expect((await project.run('run')).json.status).toBe('success');
    expect(await doctor(project)).toMatchObject([
      { status: 'ok' },
      { status: 'warning', message: expect.stringMatching(message), fix: expect.stringMatching(fix) },
    ]);
  });

  test('with no namespaces tells a worker the cause and the fix', async () => {
    const settings =
      '[managed_cli]\nexecutable = "true"\n[managed_cli.inference]\nbase_url = "http://127.0.0.1:9"\nmodel = "m"\napi_key_env = "KEY"';
    const project = new Scratch({ ...PERMIT_ALL, 'symbiont.toml': settings });
    project.env.KEY = 'x';
    expect(await doctor(project, 'worker')).toMatchObject([{ status: 'ok' }]);
    onHost(project, 'no namespaces');
    expect(await doctor(project, 'worker')).toMatchObject([
      { status: 'error', message: expect.stringContaining('Docker'), fix: expect.stringContaining('--security-opt') },
    ]);
  });

  test('a tier that is not there refuses to run', async () => {
    const project = new Scratch({ ...PERMIT_ALL, ...manifest('touch', ['touch', 'ran']) });
    const { PATH } = project.env;
    // With no engine to be found.
    project.env.PATH = project.path('bin');
    for (const tier of ['docker', 'gvisor', 'firecracker']) {
      project.write({ 'symbiont.toml': `[sandbox]\ntier = "${tier}"\nrequired = false` });
      expect(await project.run('touch')).toMatchObject({
        code: tier === 'firecracker' ? 1 : 2,
        stderr: expect.stringContaining('sandbox_unavailable'),
      });
    }
    expect(project.has('ran')).toBe(false);
    project.env.PATH = PATH;
    project.write({ 'symbiont.toml': '[sandbox]\ntier = "none"' });
    await project.run('touch');
    expect(project.has('ran')).toBe(true);
    expect((await project.symbi('doctor')).stdout).toContain('could read the signing key, or change a control file');
  });
});

describeNeeding(['cc', 'unshare', 'setpriv'], 'doctor', () => {
  test('tells of a workspace whose file system does not keep its inodes, where a call fails too', async () => {
    async function outcome(manner) {
      const project = new Scratch({
        ...PERMIT_ALL,
        ...manifest('list', ['ls'], { grants: '' }),
        'symbiont.toml': '[workspace]\nroot = "shifting/notes"',
        'shifting/keep': '',
      });
      const server = join(project.root, 'shifting-fs');
      execFileSync('cc', ['-Wall', '-Wextra', '-Werror', '-o', server, join(REPOSITORY, 'e2e/kit/shifting-fs.c')]);
      onHost(project, 'no namespaces');
      runApart(project, USERS[0], `'${server}' shifting ${manner}`);
      return [(await doctor(project))[0], (await project.run('list')).json.status];
    }
    expect(await Promise.all([outcome(''), outcome('steady')])).toMatchObject([
      [
        {
          status: 'error',
          message: expect.stringMatching(/could not read the workspace .*shifting\/notes/),
          fix: expect.stringContaining('/mnt/c'),
        },
        'error',
      ],
      [{ status: 'ok' }, 'success'],
    ]);
  });

  test('finds no fault with a private workspace that a call can read', async () => {
    const project = scriptProject('ls');
    if (USERS.includes('root')) chownSync(project.dir, NOBODY, NOBODY);
    chmodSync(project.dir, 0o700);
    expect([(await project.run('run')).json.status, await doctor(project)]).toMatchObject([
      'success',
      [{ status: 'ok' }],
    ]);
  });

  // The refusal and Ubuntu's setting are both simulated, so this does not show that the profile works.
  test.each([
    ['1', /AppArmor .* Ubuntu 24\.04/, /profile symbi ".*\/wrapper" .* userns/],
    ['0', /namespaces cannot be made/, /allow this user/],
  ])('names the cause of refused namespaces where the setting of AppArmor is %s', async (setting, message, fix) => {
    const project = scriptProject('true');
    onHost(project, 'no namespaces');
    const setup = `mount -t tmpfs none /proc/sys/kernel
      echo ${setting} > /proc/sys/kernel/apparmor_restrict_unprivileged_userns
      : > ../closed; chmod 0 ../closed
      for mark in /.dockerenv /run/.containerenv; do [ ! -e $mark ] || mount --bind ../closed $mark; done`;
    runApart(project, USERS.at(-1), setup);
    expect(await doctor(project)).toMatchObject([
      { status: 'ok' },
      { status: 'warning', message: expect.stringMatching(message), fix: expect.stringMatching(fix) },
    ]);
  });
});

describe('a local upstream server', () => {
  const files = {
    ...PERMIT_ALL,
    '../code/server.cjs': readFileSync(join(REPOSITORY, 'e2e/kit/small-server.cjs')),
    '../private': 'mine',
  };
  const server = (name, more = '') =>
    `[mcp.servers.${name}]\ncommand = "node"\nargs = ["../code/server.cjs"]\n${more}\n`;

  test('is confined, unless it alone leaves the sandbox', async () => {
    const project = new Scratch({ ...files, 'notes/a': '' });
    const script =
      'cat ../private 2>/dev/null; for file in notes/b other; do touch $file 2>/dev/null && echo " $file"; done; true';
    const printed = async (more) => {
      project.write({ 'symbiont.toml': server('small', more) });
      return (await project.run('sh', { script })).json.results.raw_output;
    };
    expect([await printed(), project.has('notes/b')]).toEqual(['', false]);
    expect([await printed('filesystem = { write = ["notes"] }'), project.has('other')]).toEqual([' notes/b\n', false]);
    expect(await printed('tier = "none"')).toBe('mine notes/b\n other\n');
  });

  test('reaches its listed hosts alone, and the result and the journal name the rest', async () => {
    const [listed, other] = await Promise.all([Upstream.start(), Upstream.start()]);
    const project = new Scratch({
      ...files,
      'symbiont.toml': server('small', `network = ["127.0.0.1:${listed.port}"]`),
    });
    const { json } = await project.run('sh', { script: `curl -sf ${listed.origin} && curl -sf ${other.origin}` });
    expect(json).toMatchObject({
      refused_hosts: [`127.0.0.1:${other.port}`],
      error: { hint: expect.stringContaining('refused 127.0.0.1') },
    });
    expect([listed.connections, other.connections]).toEqual([1, 0]);
    expect(project.events().filter(({ name }) => name === 'HostContacted')).toMatchObject([
      { server: 'small', outcome: 'reached' },
      { outcome: 'refused' },
    ]);
  });

  test('is started by doctor, which tells of the one in six that exits at once', async () => {
    const sound = [1, 2, 3, 4, 5].map((number) => server(`s${number}`)).join('');
    const project = new Scratch({
      ...files,
      'symbiont.toml': `${sound}[mcp.servers.broken]\ncommand = "false"\n[sandbox]\ntier = "none"`,
    });
    const { code, json } = await project.symbi('doctor', '--json');
    const said = (topic) =>
      json.checks.filter((check) => check.topic === topic).map(({ status, message }) => `${status} ${message}`);
    expect(said('servers')).toEqual([
      ...Array(5).fill(expect.stringMatching(/^ok s\d starts, and lists 1 tool/)),
      expect.stringMatching(/^error .*"broken".*exited with code 1/),
    ]);
    expect([code, said('sandbox')]).toEqual([1, [expect.stringMatching(/^warning none: a tool's program could read/)]]);
  });
});
