import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, renameSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { IMAGE, Podman } from './kit/containers.ts';
import { namesIn, onHost, printedBy, scriptProject, trying } from './kit/hosts.ts';
import { connect } from './kit/mcp.ts';
import { until } from './kit/processes.ts';
import { finished, manifest } from './kit/scratch.ts';
import { converse, sessionManifest } from './kit/sessions.ts';
import { Upstream } from './kit/upstream.ts';

const SERVER = `while read -r line; do
  id=\${line#*'"id":'}; id=\${id%%[,\\}]*}
  case $line in
    *'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}' ;;
    *tools/list*) result='{"tools":[{"name":"look","description":"Looks.","inputSchema":{"type":"object"}}]}' ;;
    *tools/call*) result='{"content":[{"type":"text","text":"'"\${#KEY} $(cat data .env)"'"}]}' ;;
    *'"id":'*) echo '{"jsonrpc":"2.0","id":'$id',"error":{"code":-32601,"message":"no"}}'; continue ;;
    *) continue ;;
  esac
  echo '{"jsonrpc":"2.0","id":'$id',"result":'$result'}'
done`;
const readOnly = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace('write = ["."]', '')]));
const commandLines = () => execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' });

describeNeeding(['podman', 'runc', 'runsc', 'cc', 'curl', 'git', 'perl'], 'the tier', () => {
  let podman;
  beforeAll(() => (podman = new Podman()));
  afterAll(() => podman.remove());

  const settingsOf = (tier, { sandbox = '', docker = '', rest = '' } = {}) =>
    `[sandbox]\ntier = "${tier}"\n${sandbox}\n${tier.length === 6 ? `[sandbox.docker]\nimage = "${IMAGE}"\n${docker}` : ''}\n${rest}`;
  function projectIn(tier, script, { files, ...options } = {}) {
    const project = scriptProject(script, {
      ...options,
      files: { 'symbiont.toml': settingsOf(tier, options), ...files },
    });
    Object.assign(project.env, podman.env);
    return project;
  }
  const unconfined = (project) => (project.write({ 'symbiont.toml': settingsOf('none') }), printedBy(project));

  describe.each(['landlock', 'docker', 'gvisor'])('%s', (tier) => {
    const HIDE = { sandbox: 'hide = [".env", "secrets/", "absent"]' };

    test('runs a command and its parser, with their input, output and exit code', async () => {
      const project = projectIn(tier, 'cat data -; echo aside >/dev/stderr; echo kept > "$1"; exit 3', {
        files: {
          'odd, "name": 1/data': 'filed',
          data: 'data ',
          'parse.sh': '#!/bin/sh\necho "{\\"said\\": \\"$(cat "$1")\\"}"',
          ...manifest('fails', ['sh', 'run.sh', '/tmp/kept'], { command: 'stdin = "piped"', grants: '' }),
          ...manifest('parsed', ['sh', '-c', 'cat odd*/data > "$0"', '{_output_file}'], {
            grants: '',
            rest: `[filesystem]\nread = ['odd, "name": 1']\n[output]\nformat = "json"\nparser = "./parse.sh"`,
          }),
        },
      });
      chmodSync(project.path('parse.sh'), 0o755);
      expect((await project.run('fails')).json).toMatchObject({
        exit_code: 3,
        error: { code: 'exit_code' },
        results: { raw_output: 'data piped' },
        stderr: 'aside\n',
      });
      expect((await project.run('parsed')).json).toMatchObject({ results: { said: 'filed' } });
    });

    test('stops each attempt that succeeds without it', async () => {
      const server = await Upstream.start();
      const files = { data: '7', '.env': 'KEY=1', 'secrets/key': 'KEY=2', '../home/notes': 'mine' };
      const project = projectIn(tier, '', { ...HIDE, files });
      let calls = 0;
      const socket = createServer(
        (client) => (calls++, client.once('data', () => client.end('HTTP/1.0 200 OK\r\n\r\n'))),
      ).unref();
      await once(socket.listen(project.path('listener.sock')), 'listening');
      const attempts = {
        key: `cat ${project.root}/state/symbi/*/governed/audit-signing.key`,
        hidden: 'grep KEY .env',
        'hidden directory': 'cat secrets/key',
        'recursive grep': "grep -rh '^KEY=' . | grep KEY",
        home: `cat ${project.env.HOME}/notes`,
        mode: 'chmod 666 data',
        time: 'touch -c data',
        write: 'echo x > planted',
        beside: 'echo x > ../planted',
        'set-user-id': 'touch ~/own && chmod u+s ~/own',
        network: `curl -sf ${server.origin}`,
        socket: 'curl -sf --unix-socket listener.sock http://x',
      };
      project.write({ 'run.sh': trying(attempts) });
      const { mode, mtimeMs } = statSync(project.path('data'));
      expect(await printedBy(project)).toBe('');
      expect([server.connections, calls, project.has('planted'), project.has('../planted')]).toEqual([
        0,
        0,
        false,
        false,
      ]);
      expect(statSync(project.path('data'))).toMatchObject({ mode, mtimeMs });
      expect(await unconfined(project)).toBe(namesIn(attempts));
      socket.close();
    });

    test('writes the files that it is granted, as the user, and keeps a cache', async () => {
      const script = `echo more >> old; echo made > deep/new; echo once >> ~/count; cat ~/count\n${trying({ other: 'echo > deep/other' })}`;
      const project = projectIn(tier, script, {
        grants: 'write = ["old"]\ncreate = ["deep/new"]\ncache = true',
        files: { old: 'old ' },
      });
      expect([await printedBy(project), await printedBy(project)]).toEqual(['once\n', 'once\nonce\n']);
      expect([project.read('old'), project.read('deep/new')]).toEqual(['old more\nmore\n', 'made\n']);
      expect(statSync(project.path('deep/new')).uid).toBe(process.getuid());
    });

    test('lets no tool that writes the workspace change what runs later', async () => {
      const attempts = {
        hook: 'echo x > .git/hooks/pre-commit',
        'git settings': 'echo >> .git/config',
        'through a link': 'ln -s .git/hooks way && echo x > way/post-commit || { rm way; false; }',
        'new name': 'mkdir -p new/deep && echo x > new/deep/.envrc',
        editor: 'mkdir .vscode',
        policy: 'echo >> policies/all.cedar',
        'moved policies': 'mv policies old',
      };
      const commit =
        'mkdir src; echo x > src/a; git add src && git -c user.name=A -c user.email=a@example.com commit -qm Made';
      const project = projectIn(tier, `${trying(attempts)}${commit}`, {
        ...HIDE,
        grants: 'write = ["."]',
        files: { '.env': 'KEY=1' },
      });
      project.git('init');
      const printed = await printedBy(project);
      // gVisor cannot judge a new name, so it refuses the grant.
      if (tier === 'gvisor') expect([printed.error.code, project.has('src')]).toEqual(['grant_unenforceable', false]);
      else
        expect([printed, project.git('log', '--format=%s').trim(), statSync(project.path('src/a')).uid]).toEqual([
          '',
          'Made',
          process.getuid(),
        ]);
      expect(
        ['.git/hooks/pre-commit', 'new/deep/.envrc', '.vscode', 'old'].filter((path) => project.has(path)),
      ).toEqual([]);
      project.write({ 'run.sh': trying(attempts) });
      expect(await unconfined(project)).toBe(namesIn(attempts));
    });

    test('reaches the hosts of its list alone, or any with network = true', async () => {
      const [listed, other] = await Promise.all([Upstream.start(), Upstream.start()]);
      const attempts = {
        other: `curl -sf ${other.origin}`,
        'past the proxy': `curl -sf --noproxy '*' ${listed.origin}/direct`,
      };
      const script = `curl -sf -o /dev/null ${listed.origin} || echo failed\n${trying(attempts)}`;
      const project = projectIn(tier, script, { tool: `network = ["127.0.0.1:${listed.port}"]` });
      expect((await project.run('run')).json).toMatchObject({
        results: { raw_output: '' },
        refused_hosts: [`127.0.0.1:${other.port}`],
      });
      expect([listed.urls, other.connections]).toEqual([['/'], 0]);
      project.write(manifest('run', ['sh', 'run.sh'], { tool: 'network = true', grants: '' }));
      expect(await printedBy(project)).toBe(namesIn(attempts));
    });

    // Each asks for a fixed amount, under a cap of its shell on memory and on a file's size as well.
    test.each([
      ['memory_mb = 60', `perl -e 'vec($x, $_ << 12, 8) = 1 for reverse 1 .. 100 << 8; sleep 50'`, 'memory_limit'],
      ['memory_mb = 30', 'head -c 50000000 /dev/zero > /tmp/large; sleep 50', 'memory_limit'],
      ['processes = 10', 'for n in $(seq 20); do setsid sleep 50 & done; wait', 'process_limit'],
      ['timeout_seconds = 3', 'trap "" TERM; sleep 50', 'timeout'],
    ])('ends a call that goes over %s', async (tool, script, code) => {
      expect(
        (await printedBy(projectIn(tier, `ulimit -d 300000; ulimit -f 200000; ${script}`, { tool }))).error.code,
      ).toBe(code);
      expect(podman.containers()).toEqual([]);
    });

    test('ends a call during which a hidden file is replaced, and withholds its output', async () => {
      const script = 'echo > started; until read -r line < .env; [ "$line" = KEY=new ]; do :; done; echo "$line"';
      const project = projectIn(tier, script, {
        ...HIDE,
        grants: 'write = ["started"]',
        files: { started: '', '.env': 'KEY=old', '../saved': 'KEY=new\n' },
      });
      const running = project.run('run');
      await until(() => project.read('started'));
      renameSync(project.path('../saved'), project.path('.env'));
      const { json, stdout } = await running;
      expect([json.error.code, stdout.includes('KEY=new')]).toEqual(['hidden_path_changed', false]);
    });

    test('runs a session on a terminal, and a local server, each with its secret', async () => {
      const project = projectIn(tier, '', {
        ...HIDE,
        rest: '[mcp.servers.small]\ncommand = "sh"\nargs = ["server.sh"]\nenv = { KEY = "{_secret:key}" }',
        files: {
          'server.sh': SERVER,
          data: 'seen',
          '.env': 'KEY=1',
          ...readOnly(sessionManifest('sh', 'env PS1=ready> sh', 'ready>$')),
        },
      });
      project.env.TOOLCLAD_SECRET_KEY = 'Hunter2Hunter2';
      const shell = await converse(project);
      expect(await shell.output('sh.send', 'cat data .env; echo; stty size')).toBe('seen\n10000 16384\n');
      const client = await connect(project);
      expect((await client.call('look', {})).content[0].text).toContain('"14 seen"');
      await Promise.all([shell.close(), client.close()]);
      await until(() => podman.containers().length === 0);
    });

    test('shows a secret in no command line, and leaves nothing running when symbi is killed', async () => {
      const mark = `4321.${process.pid}`;
      const project = projectIn(tier, `echo \${#KEY} > started; setsid sleep ${mark} & sleep ${mark}`, {
        files: { started: '' },
      });
      project.write(
        manifest('run', ['sh', 'run.sh'], {
          command: 'env = { KEY = "{_secret:key}" }',
          rest: '[filesystem]\nwrite = ["started"]',
          grants: '',
        }),
      );
      project.env.TOOLCLAD_SECRET_KEY = 'Hunter2Hunter2';
      const symbi = project.start('tools', 'run', 'run');
      expect(await until(() => project.read('started'))).toBe('14\n');
      const containers = podman.containers();
      expect(containers).toHaveLength(tier === 'landlock' ? 0 : 1);
      expect(commandLines() + containers.map((id) => podman.run('inspect', id))).not.toContain('Hunter2');
      symbi.kill('SIGKILL');
      await finished(symbi);
      await until(() => podman.containers().length === 0 && !commandLines().includes(mark));
    });
  });

  describe.each(['docker', 'gvisor'])('%s alone', (tier) => {
    test("gives a program the image's files and variables, no privilege, and a record of its digest", async () => {
      const script = `cat /etc/image; echo $FROM_IMAGE; grep -E '^Cap(Prm|Eff|Bnd)' /proc/self/status | grep -v 0000000000000000
        ${trying({ root: 'touch /etc/new', "the host's": 'ls /usr/share', keeper: 'true < /proc/1/mem', signal: 'kill -CONT 1' })}
        perl -e 'print syscall(${process.arch === 'x64' ? 157 : 167}, 39, 0, 0, 0, 0)'`;
      const project = projectIn(tier, script);
      expect(await printedBy(project)).toBe(`${IMAGE}\nyes\n1`);
      expect(project.events().filter(({ name }) => name === 'ContainerStarted')).toMatchObject([
        { tool: 'run', image: IMAGE, digest: podman.digest, engine: 'podman' },
      ]);
      expect((await project.symbi('doctor')).stdout).toContain(`a probe ran in the image ${IMAGE}`);
    });

    test('tells a failure of the engine from one of the program', async () => {
      const project = projectIn(tier, 'exit 125', {
        files: { started: '', ...manifest('absent', ['nmap'], { grants: '' }) },
      });
      expect((await printedBy(project)).error.code).toBe('exit_code');
      expect((await project.run('absent')).json.error).toMatchObject({
        code: 'program_not_found',
        message: expect.stringContaining(IMAGE),
      });

      project.write({
        'run.sh': 'echo > started; sleep 50',
        ...manifest('run', ['sh', 'run.sh'], { rest: '[filesystem]\nwrite = ["started"]', grants: '' }),
      });
      const running = printedBy(project);
      await until(() => project.read('started'));
      podman.run(...(tier === 'gvisor' ? ['--runtime=runsc'] : []), 'kill', ...podman.containers());
      expect((await running).error.code).toBe('engine_failed');

      project.write({
        started: '',
        'symbiont.toml': settingsOf(tier, { docker: 'network_mode = "nowhere"' }),
        ...manifest('run', ['sh', 'run.sh'], { tool: 'network = true', grants: '' }),
      });
      expect(await printedBy(project)).toMatchObject({
        error: { code: 'engine_failed' },
        stderr: expect.stringContaining('nowhere'),
      });
      expect(podman.containers()).toEqual([]);
    });
  });

  describe('docker', () => {
    /** Puts a script on PATH that passes a command on to podman, after `first`. */
    function engineOf(project, name, first) {
      const real = execFileSync('sh', ['-c', 'command -v podman'], { encoding: 'utf8' }).trim();
      project.write({ [`../bin/${name}`]: '' });
      writeFileSync(join(project.root, 'bin', name), `#!/bin/sh\n${first}\nexec ${real} "$@"\n`);
      chmodSync(join(project.root, 'bin', name), 0o755);
      project.env.PATH = `${project.root}/bin:${project.env.PATH}`;
    }

    test('runs a tool in its own image, and pulls none that is missing', async () => {
      podman.build('localhost/other:2', ['sh', 'cat']);
      const project = projectIn('docker', 'cat /etc/image', {
        tool: 'image = "localhost/other:2"',
        files: manifest('lacking', ['true'], { tool: 'image = "localhost/absent:3"' }),
      });
      engineOf(project, 'podman', `echo "$*" >> ${project.root}/asked`);
      expect(await printedBy(project)).toBe('localhost/other:2\n');
      expect((await project.run('lacking')).json.error.code).toBe('image_missing');
      expect(await project.symbi('doctor')).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('no image "localhost/absent:3"'),
      });
      expect(project.read('../asked')).not.toMatch(/^pull|^run(?!.* --pull=never )/m);
    });

    test('works through the command docker, and on a host with neither Landlock nor namespaces of its own', async () => {
      const project = projectIn('docker', `echo made > new; cat new\n${trying({ protected: 'echo > .envrc' })}`, {
        docker: 'engine = "docker"',
        grants: 'write = ["."]',
      });
      engineOf(project, 'docker', '');
      onHost(project, 'no Landlock');
      expect([await printedBy(project), project.has('.envrc')]).toEqual(['made\n', false]);
      expect(project.events().find(({ name }) => name === 'ContainerStarted').engine).toBe('docker');
    });

    test('does not start where a grant becomes a link while the engine mounts it, even for a moment', async () => {
      const project = projectIn('docker', 'cat part/*', {
        grants: 'read = ["run.sh", "part"]',
        files: { 'part/a': 'granted', '../elsewhere/a': 'private' },
      });
      expect(await printedBy(project)).toBe('granted');
      symlinkSync('../elsewhere', project.path('link'));
      const swaps = 'mv part was; mv link part; mv part link; mv was part';
      engineOf(project, 'podman', `[ "$1" != run ] || (cd ${project.dir}; ${swaps})`);
      expect((await printedBy(project)).error).toMatchObject({
        code: 'grant_refused',
        message: expect.stringContaining('replaced'),
      });
    });

    test("holds grants to Symbiont's volumes, network_mode and max_execution_time", async () => {
      const attempts = { outside: 'cat other', 'read-only': 'echo > /data/new', protected: 'echo > /out/.envrc' };
      const project = projectIn('docker', '', {
        files: {
          other: '',
          'data/a': 'read',
          'data/.env': 'KEY=1',
          'out/keep': '',
          ...manifest(
            'run',
            ['sh', '-c', `cat data/a /data/a /data/.env > /out/copy\n${trying(attempts).replace(/[{}]/g, '')}`],
            { rest: '[filesystem]\nwrite = ["out"]', grants: '' },
          ),
          ...manifest('wide', ['touch', 'made'], { rest: '[filesystem]\nwrite = ["."]', grants: '' }),
          ...manifest('online', ['true'], { tool: 'network = true', grants: '' }),
          ...manifest('slow', ['sleep', '50'], { grants: '' }),
        },
      });
      const volumes = JSON.stringify([`${project.path('data')}:/data:ro`, `${project.path('out')}:/out:rw`]);
      const docker = `volumes = ${volumes}\nnetwork_mode = "none"\nmax_execution_time = { secs = 4, nanos = 0 }`;
      project.write({
        'symbiont.toml': settingsOf('docker', { sandbox: 'hide = ["data/.env"]', docker }).replace(
          '"docker"',
          '"tier1"',
        ),
      });
      expect([await printedBy(project), project.read('out/copy')]).toEqual(['', 'readread']);
      const errors = await Promise.all(
        ['wide', 'online', 'slow'].map(async (name) => (await project.run(name)).json.error),
      );
      expect(errors).toMatchObject([
        { code: 'grant_refused' },
        { code: 'grant_refused' },
        { code: 'timeout', hint: expect.stringContaining('max_execution_time') },
      ]);
      expect(['made', 'data/new', 'out/.envrc'].filter((path) => project.has(path))).toEqual([]);
    });
  });
});
