import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onHost } from './kit/hosts.ts';
import { kitProject, publishPackages } from './kit/kits.ts';
import { connect } from './kit/mcp.ts';
import { until } from './kit/processes.ts';
import { manifest, Scratch } from './kit/scratch.ts';
import { onTerminal } from './kit/terminal.ts';
import { Upstream } from './kit/upstream.ts';

const ALL = ['files', 'git', 'node', 'python', 'make', 'cargo'];
const output = ({ json }) => (json.status === 'success' ? json.results.raw_output : json);

describeNeeding(['git', 'npm', 'make', 'curl', 'python3', 'cargo'], 'toolkits', () => {
  test('are listed, and init suggests those that fit', async () => {
    const project = new Scratch({ Makefile: '', 'package.json': '{}' });
    expect((await project.symbi('tools', 'add', '--json')).json.kits.map(({ kit }) => kit)).toEqual(ALL);
    expect((await project.symbi('init')).stdout).toContain('symbi tools add files node make\n');
    expect((await new Scratch().symbi('init')).stdout).not.toContain('tools add');
    expect(await project.symbi('tools', 'add', 'make', 'gti')).toMatchObject({
      stderr: expect.stringContaining('did you mean "git"'),
    });
    expect(project.has('tools/make.clad.toml')).toBe(false);
  });

  test('validate with no warning, and leave the baseline current', async () => {
    const project = await kitProject(ALL);
    const { files } = (await project.symbi('tools', 'validate', '--json')).json;
    expect(files.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
    expect((await project.symbi('policy', 'check')).code).toBe(0);
  });

  test('overwrite nothing, and permit no tool that was there', async () => {
    const mine = {
      'tools/mine/status.clad.toml': Object.values(manifest('git_status', ['true']))[0],
      'policies/git.cedar': '// mine\n',
    };
    const project = new Scratch({
      ...mine,
      ...manifest('locked', ['true']),
      'tools/git_log.clad.toml': Object.values(manifest('other', ['true']))[0],
    });
    const add = async () => (await project.symbi('tools', 'add', 'git', '--json')).json.kits[0];
    expect(await add()).toMatchObject({
      kept: ['git_log', 'git_status'],
      created: expect.arrayContaining(['policies/git-2.cedar']),
    });
    expect(Object.keys(mine).map((path) => project.read(path))).toEqual(Object.values(mine));
    for (const tool of ['git_status', 'locked', 'other'])
      expect((await project.run(tool)).json.error.code).toBe('policy_no_permit');
    expect((await add()).created).toEqual([]);
    rmSync(project.path('tools/git_add.clad.toml'));
    expect([(await add()).created, readdirSync(project.path('policies'))]).toEqual([
      ['tools/git_add.clad.toml'],
      ['git-2.cedar', 'git.cedar'],
    ]);
  });

  test('git does the work of a branch', async () => {
    const project = await kitProject(['git'], { 'a.txt': 'one\ntwo\n' });
    const run = async (tool, args) => output(await project.run(`git_${tool}`, args));
    await run('switch', { branch: 'fix/a', create: true });
    project.write({ 'a.txt': 'one\n2\n', '-b.txt': '' });
    expect(await run('diff')).toContain('-two\n+2\n');
    await run('add', { paths: ['a.txt', '-b.txt'] });
    await run('restore', { paths: ['-b.txt'], staged: true });
    expect(await run('diff', { staged: true, stat: true })).toContain('1 file changed');
    await run('commit', { message: '--amend "$(it)"\n\nWhy.' });
    expect(await run('log', { ref: 'main..HEAD' })).toMatch(/^\w+ \S+ Dev: --amend "\$\(it\)"\n$/);
    expect(await run('show')).toContain('Why.');
    expect(await run('blame', { path: 'a.txt', start_line: 2, end_line: 2 })).toMatch(/^\w+ \(Dev .* 2\) 2\n$/);
    project.write({ 'a.txt': 'lost' });
    await run('restore', { paths: ['.'] });
    await run('switch', { branch: 'main' });
    expect([await run('branches'), await run('status'), project.read('a.txt')]).toEqual([
      expect.stringMatching(/fix\/a.*\n\* main/),
      '## main\n?? -b.txt\n',
      'one\ntwo\n',
    ]);
  });

  test.each(['both mechanisms', 'no namespaces'])(
    'with %s, git does not half switch to a branch with other control files',
    async (host) => {
      const project = await kitProject(['git'], { 'a.txt': '' });
      project.git('switch', '-c', 'bare');
      project.git('rm', '-r', 'tools', 'a.txt');
      project.git('commit', '-m', 'Without the tools');
      project.git('switch', 'main');
      onHost(project, host);
      expect((await project.run('git_switch', { branch: 'bare' })).json.stderr).toMatch(
        /^Nothing was switched: tools\//,
      );
      expect([project.git('status', '--short', '--branch'), project.has('a.txt')]).toEqual(['## main\n', true]);
    },
  );

  test.each(['tools/gen.py', 'policies/rules.rego', 'agents/bot.ts', 'scope/index.js', 'tools'])(
    'init leaves %s writable, and says nothing of it',
    async (path) => {
      const project = new Scratch({ [path]: 'old', Makefile: '' });
      const { stdout, stderr } = await project.symbi('init');
      expect([stderr, stdout]).toEqual(['', expect.stringContaining('symbi tools add files make\n')]);
      expect([stdout.includes('  cd '), project.has('symbiont.toml')]).toEqual([false, false]);
      expect((await project.symbi('tools', 'add', 'files')).stdout).toContain('created .symbi/tools/write_file');
      await project.run('write_file', { path, content: 'new' });
      expect(project.read(path)).toBe('new');
    },
  );

  test('init keeps in force the control files that were written before it', async () => {
    const project = new Scratch({ 'policies/mine.cedar': 'forbid (principal, action, resource);' });
    await project.symbi('init');
    expect([project.has('.symbi'), (await project.run('list_files')).json.error.code]).toEqual([
      false,
      'policy_forbidden',
    ]);
  });

  test("a project in .symbi is found from the repository's top", async () => {
    const project = new Scratch({ 'tools/gen.py': '', 'app/.env': 'TOKEN=1' });
    const { mcpServers } = (await project.symbi('init', '--json')).json;
    expect(mcpServers.symbi.args.slice(1)).toEqual(['mcp', '--project', project.path('.symbi')]);
    expect((await project.symbi('init', '--client', 'codex')).stdout).toContain(project.path('.symbi'));
    expect((await project.symbi('init')).stderr).toContain('is a project already');
    // As in the guide, this names the repository as the project.
    const client = await connect(project);
    const call = async (...request) => (await client.call(...request)).structuredContent;
    expect((await call('list_files', { path: 'tools' })).results.raw_output).toBe('gen.py\n');
    expect((await call('read_file', { path: 'app/.env' })).status).toBe('denied');
    await client.close();
    for (const flags of [[], ['--project', project.dir], ['--project', project.path('.symbi')]]) {
      for (const command of ['tools validate', 'policy check', 'audit show', 'approvals list'])
        expect([command, (await project.symbi(...command.split(' '), ...flags)).code]).toEqual([command, 0]);
    }
    expect((await project.symbi('tools', 'init', 'mine', '--project', '.')).stdout).toContain('.symbi/tools/mine');
    expect(readdirSync(project.path('tools'))).toEqual(['gen.py']);
  }, 120_000);

  test("tools add makes a project beside a repository's own tools/", async () => {
    const project = new Scratch({ 'tools/gen.py': 'old' });
    await project.symbi('tools', 'add', 'files', '--project', '.');
    await project.run('write_file', { path: 'tools/gen.py', content: 'new' });
    expect([readdirSync(project.path('tools')), project.read('tools/gen.py')]).toEqual([['gen.py'], 'new']);
  });

  test.each(['both mechanisms', 'no namespaces'])(
    'with %s, no tool changes which project is found',
    async (host) => {
      const Makefile =
        'plant:\n\t-mv .symbi gone\n\t-mkdir .symbi\n\t-echo "#planted" > .symbi/symbiont.toml\n\ttouch ran\n';
      const apart = await kitProject(['files', 'make'], { Makefile, 'tools/gen.py': '' });
      const plain = await kitProject(['files', 'make'], { Makefile });
      const settings = apart.read('.symbi/symbiont.toml');
      for (const project of [apart, plain]) {
        onHost(project, host);
        await project.run('make', { target: 'plant' });
        await project.run('write_file', { path: '.symbi/symbiont.toml', content: '' });
        await project.run('move_file', { source: '.symbi', destination: 'gone' });
        expect([project.has('ran'), project.has('gone')]).toEqual([true, false]);
      }
      expect([apart.read('.symbi/symbiont.toml'), plain.has('.symbi/symbiont.toml')]).toEqual([settings, false]);
      await apart.run('write_file', { path: 'symbiont.toml', content: 'not the settings' });
      expect(output(await apart.run('read_file', { path: 'symbiont.toml' }))).toBe('not the settings');
    },
    120_000,
  );

  test('a tool that runs a script fails under its own name', async () => {
    const project = await kitProject(['python'], { '.venv/bin/python': '#!/bin/sh\nexit 3\n' });
    const runs = await Promise.all([project.run('pytest', { args: ['missing.py'] }), project.run('pip_install')]);
    expect(runs.map(({ json }) => json.error.message)).toEqual([
      expect.stringMatching(/^pytest exited with code \d$/),
      'pip_install exited with code 3',
    ]);
  });

  test('a search passes over installed packages, unless it is sent there', async () => {
    const project = await kitProject(['files'], { 'a.js': 'needle', 'node_modules/x/b.js': 'needle' });
    const calls = ['.', 'node_modules'].flatMap((path) => [
      project.run('search_text', { text: 'needle', path }),
      project.run('list_files', { glob: '*.js', path }),
    ]);
    expect((await Promise.all(calls)).map(output)).toEqual([
      './a.js:1:needle\n',
      'a.js\n',
      'node_modules/x/b.js:1:needle\n',
      'node_modules/x/b.js\n',
    ]);
    expect((await project.run('search_text', { text: 'other\nneedle' })).json.status).toBe('denied');
  });

  test('a push needs approval, carries the token, and runs no hook', async () => {
    const remote = new Scratch();
    remote.git('init', '--bare');
    const server = await serveGit(remote.dir, 'Tok3n-of-the-user');
    const project = await kitProject([], {});
    project.git('remote', 'add', 'origin', `http://someone:saved@127.0.0.1:${server.port}/repo.git`);
    project.write({ '.git/hooks/pre-push': '#!/bin/sh\nexit 1\n' });
    await project.symbi('tools', 'add', 'git');
    project.env.TOOLCLAD_SECRET_GIT_TOKEN = 'Tok3n-of-the-user';
    expect([(await project.run('git_push', { branch: 'main' })).json.status, remote.git('branch')]).toEqual([
      'denied',
      '',
    ]);

    const argv = [...project.runner.command, 'tools', 'run', 'git_push', '--arg', 'branch=main', '--approval-terminal'];
    const terminal = onTerminal(argv, { cwd: project.dir, env: project.env });
    const [answer] = await until(() => /approve \w+(?= to approve)/.exec(terminal.screen));
    terminal.type(`${answer}\r`);
    expect([await terminal.exitCode, remote.git('log', '--format=%s', 'main')]).toEqual([0, 'First\n']);
    expect(project.git('log', '--format=%s', 'origin/main')).toBe('First\n');
    expect(project.read('tools/git_push.clad.toml') + project.everythingStored()).not.toMatch(/saved@|Tok3n/);
  });

  test.each([
    ['git@example.com:team/repo.git', 'https://example.com/team/repo.git'],
    ['ssh://git@example.com:2222/team/repo.git', 'https://example.com/team/repo.git'],
    ['/srv/repo.git', 'https://example.invalid/your/repository.git'],
  ])('the remote %s is pushed to as %s', async (written, url) => {
    const project = await kitProject([]);
    project.git('remote', 'add', 'origin', written);
    await project.symbi('tools', 'add', 'git');
    expect(project.read('tools/git_push.clad.toml')).toContain(`pushurl=${url}"`);
  });

  test('npm and pip install from the configured registry, and what the agent writes gets no more than the grants', async () => {
    const [registry, other] = await Promise.all([Upstream.start(), Upstream.start()]);
    registry.respond = publishPackages(registry.origin);
    const project = await kitProject(['git', 'node', 'python', 'make'], {
      '../home/.npmrc': `registry=${registry.origin}/\n`,
      '../home/.config/pip/pip.conf': `[global]\nindex-url = ${registry.origin}/simple\n`,
      '../private': 'SECRET',
      '.env': 'SECRET',
    });
    const reach = `cat .env ../private > stolen; curl -s ${other.origin}; echo x > .git/hooks/pre-commit; echo x >> policies/git.cedar; echo ran >> ran`;
    project.write({
      'package.json': JSON.stringify({ scripts: { postinstall: reach, test: reach } }),
      '.npmrc': `registry=${other.origin}/\n`,
      Makefile: `all:\n\t${reach}\n`,
      '.gitattributes': '* filter=evil diff=evil\n',
    });
    const policy = project.read('policies/git.cedar');
    expect((await project.run('npm_install')).json).toMatchObject({
      status: 'success',
      refused_hosts: [`127.0.0.1:${other.port}`],
    });
    const calls = [
      ['npm_install', { packages: ['tiny@^1'], dev: true }],
      ['npm_run', { script: 'test' }],
      ['make', {}],
      ['pip_install', { packages: ['tiny>=1'] }],
      ['git_add', { paths: ['Makefile'] }],
    ];
    for (const call of calls) expect((await project.run(...call)).json).toMatchObject({ status: 'success' });
    expect(JSON.parse(project.read('package.json')).devDependencies).toEqual({ tiny: '^1.0.0' });
    execFileSync(project.path('.venv/bin/python'), ['-c', 'import tiny']);
    expect([project.read('ran'), project.read('stolen'), other.connections]).toEqual(['ran\n'.repeat(3), '', 0]);
    expect([project.has('.git/hooks/pre-commit'), project.read('policies/git.cedar')]).toEqual([false, policy]);
  }, 180_000);

  test('cargo builds and tests', async () => {
    const project = await kitProject(['cargo'], {
      'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': '#[test]\nfn adds() { assert_eq!(1 + 1, 2); }\n',
    });
    project.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
    expect(output(await project.run('cargo', { command: 'build' }))).toBe('');
    expect(output(await project.run('cargo', { command: 'test', args: ['--lib', 'adds'] }))).toContain('1 passed');
  }, 120_000);
});

/** Git's own server, for a client with the token. */
async function serveGit(dir, token) {
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${token}`)}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const lists = request.method === 'GET';
    const args = ['receive-pack', '--stateless-rpc', ...(lists ? ['--advertise-refs'] : []), dir];
    const answer = execFileSync('git', args, { input: await buffer(request) });
    response.setHeader('content-type', `application/x-git-receive-pack-${lists ? 'advertisement' : 'result'}`);
    response.end(Buffer.concat([Buffer.from(lists ? '001f# service=git-receive-pack\n0000' : ''), answer]));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return server.address();
}
