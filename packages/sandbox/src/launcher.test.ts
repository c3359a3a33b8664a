import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { isRunning, run, scratchDirectory, sh } from '../test/programs.ts';
import { NO_GRANTS, openSandbox, startProcess, UNCONFINED } from './index.ts';

const dir = scratchDirectory();
const confined = (more = {}, options = {}) => ({
  sandbox: openSandbox('landlock', options),
  grants: { ...NO_GRANTS, ...more },
});

describeNeeding(['cc', 'setsid'], 'the launcher', () => {
  test('gives a program real pipes, and no other descriptor', async () => {
    const { stdout } = await sh('cat /dev/stdin > /dev/stdout; ls /proc/$$/fd', { stdin: 'in\n' });
    expect(stdout).toBe('in\n0\n1\n2\n');
  });

  test('holds a confined program to 16,384 open files of 16 GiB each', async () => {
    const script = 'ulimit -n 16385 || echo files; ulimit -f 33554433 || echo size; ulimit -f 33554432 && echo fits';
    expect((await sh(script, confined())).stdout).toBe('files\nsize\nfits\n');
  });

  test('is reused, with nothing of the last job', async () => {
    const first = await sh('echo $PPID $A', { env: { A: 'a' }, stdin: 'unread' });
    expect((await sh('echo $PPID $A; cat')).stdout).toBe(first.stdout.replace(' a', ''));
  });

  test('a program that kills it still loses its group, and the next call works', async () => {
    const { result, stdout } = await sh('sleep 100 & echo $!; sleep 0.2; kill -9 $PPID; wait');
    expect([result.ending, isRunning(stdout)]).toEqual(['signalled', false]);
    expect((await sh('echo next')).stdout).toBe('next\n');
  });

  test('ends what a long-lived program detached', async () => {
    const live = await startProcess(UNCONFINED, {
      argv: ['sh', '-c', 'read -r s; setsid sleep "$s" & echo $!; wait'],
      cwd: dir,
    });
    live.stdin.write('100\n');
    const pid = String((await once(live.stdout, 'data'))[0]);
    expect(isRunning(pid)).toBe(true);
    await live.stop();
    expect(isRunning(pid)).toBe(false);
  });

  test('removes a private directory, whatever was left in it, and follows no link out of it', async () => {
    writeFileSync(join(dir, 'kept'), '');
    const scratch = join(dir, 'scratch');
    mkdirSync(scratch);
    const script = `cd ${scratch}; mkdir -p a/b; touch a/b/c; ln -s ${dir} a/out; chmod 0 a/b && printf made`;
    const { stdout } = await sh(script, { ...confined(), own: [scratch], scratch });
    expect([stdout, existsSync(scratch), existsSync(join(dir, 'kept'))]).toEqual(['made', false, true]);
  });

  test('takes away privileges, and lowers limits', async () => {
    const { stdout } = await sh('ulimit -c; exec grep -E "CapEff|NoNewPrivs|Seccomp:" /proc/self/status', confined());
    expect(stdout).toMatch(/^0\nCapEff:\s+0+[02]\nNoNewPrivs:\s+1\nSeccomp:\s+2\n$/);
  });

  test('sends each descendant one SIGTERM, in whatever session', async () => {
    const abort = new AbortController();
    const child = `trap "echo term" TERM; echo ready; while :; do sleep 0.05; done`;
    const { stdout } = await sh(`setsid sh -c '${child}' & wait`, {
      signal: abort.signal,
      onStdout: () => abort.abort(),
    });
    expect(stdout).toBe('ready\nterm\n');
  });

  test('starts nothing when a granted path has become a link', async () => {
    symlinkSync(dir, join(dir, 'link'));
    const { result } = await run(['touch', join(dir, 'ran')], confined({ write: [join(dir, 'link')] }));
    expect([result.problem.code, existsSync(join(dir, 'ran'))]).toEqual(['sandbox_unavailable', false]);
  });

  test('uses no view that it built ahead, once a file in it has been made or replaced', async () => {
    const [workspace, hidden] = [join(dir, 'ahead'), join(dir, 'ahead/.env')];
    const options = confined({ read: [workspace] }, { workspace, guarded: () => ({ hidden: [hidden] }) });
    const remake = (text) => {
      rmSync(workspace, { recursive: true, force: true });
      mkdirSync(workspace);
      writeFileSync(join(workspace, 'file'), text);
    };
    const hide = () => (writeFileSync(`${hidden}.new`, 'secret'), renameSync(`${hidden}.new`, hidden));
    const seen = [];
    for (const change of [() => remake('a'), () => remake('b'), hide, hide]) {
      change();
      for (let call = 0; call < 3; call += 1)
        seen.push((await sh('cat file .env', { ...options, cwd: workspace })).stdout);
      // Time for the next view to be built.
      await sleep(100);
    }
    expect(seen.join('')).toBe('aaabbbbbbbbb');
  });

  test('hides a secret that lies in a system directory, and not what stands beside it', async () => {
    const script = 'for file in passwd group; do grep root "/etc/$file" > /dev/null && echo "$file"; done';
    expect((await sh(script, confined({}, { guarded: () => ({ unseen: ['/etc/group'] }) }))).stdout).toBe('passwd\n');
  });

  test.each([
    ['is compiled where none is prebuilt', () => undefined, {}, true],
    ['is copied where the prebuilt one cannot be run', (path) => chmodSync(path, 0o644), { CC: 'false' }, true],
    ['is done without where there is no compiler', () => undefined, { CC: 'false' }, false],
  ])('%s', async (title, spoil, env, available) => {
    const root = join(dir, title);
    const keepsPrebuilt = title.includes('copied');
    mkdirSync(root);
    cpSync(join(__dirname, '../launcher'), join(root, 'launcher'), {
      recursive: true,
      filter: (path) => keepsPrebuilt || !path.endsWith('prebuilt'),
    });
    spoil(join(root, `launcher/prebuilt/linux-${process.arch}/symbi-launch`));
    buildSync({
      entryPoints: [join(__dirname, 'index.ts')],
      outfile: join(root, 'dist/index.mjs'),
      bundle: true,
      platform: 'node',
      format: 'esm',
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      },
      conditions: ['@toolclad/source'],
    });
    const source = `import { openSandbox, runProcess, UNCONFINED } from './dist/index.mjs';
      const { exitCode } = await runProcess(UNCONFINED, { argv: ['true'], cwd: '.', timeoutMs: 1e4 });
      console.log(JSON.stringify([exitCode, !openSandbox('landlock').whyUnavailable()]));`;
    const { stdout } = await run([process.execPath, '--input-type=module', '-e', source], {
      cwd: root,
      env: { ...env, XDG_CACHE_HOME: root },
    });
    expect(JSON.parse(stdout)).toEqual([0, available]);
  });
});
