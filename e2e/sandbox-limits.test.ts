import { onHost, printedBy, scriptProject } from './kit/hosts.ts';
import { converse, sessionManifest } from './kit/sessions.ts';
import { PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { USERS } from './kit/unprivileged.ts';

// Each program asks for a fixed amount, and runs under this file's own cap on memory as well.
const hold = (megabytes, seconds) =>
  `perl -e 'vec($x, $_ << 12, 8) = 1 for reverse 1 .. ${megabytes} << 8; sleep ${seconds}'`;
const sleepers = (count, seconds) => `for n in $(seq ${count}); do setsid sleep ${seconds} & done; wait`;
const CASES = ['both mechanisms', 'no namespaces'].flatMap((host) => USERS.map((user) => [host, user]));

describeNeeding(['cc', 'perl', 'setsid'], 'the sandbox', () => {
  describe.each(CASES)('with %s, as %s,', (host, user) => {
    test.each([
      ['memory_mb = 60', (seconds) => `${hold(40, seconds)} & ${hold(40, seconds)}; wait`, 'memory_limit'],
      ['processes = 20', (seconds) => sleepers(40, seconds), 'process_limit'],
    ])('kills a call that goes over %s, and says which', async (limit, script, code) => {
      const project = scriptProject(`${script(50)}; touch finished`, {
        grants: 'write = ["."]',
        files: { 'symbiont.toml': `[sandbox]\n${limit}` },
      });
      onHost(project, host);
      expect((await printedBy(project, user)).error).toMatchObject({
        code,
        message: `run was killed for going over ${limit}`,
      });
      expect(project.has('finished')).toBe(false);
      project.write({ 'symbiont.toml': '', 'run.sh': `${script(1)}; echo finished` });
      expect(await printedBy(project, user)).toBe('finished\n');
    });
  });

  test("counts files in the private /tmp, and a tool's own limit overrules the project's", async () => {
    const fill = (seconds) => `head -c 40000000 /dev/zero > /tmp/large; sleep ${seconds}`;
    const files = { 'symbiont.toml': '[sandbox]\nmemory_mb = 20' };
    const [small, large] = [
      scriptProject(fill(50), { files }),
      scriptProject(fill(1), { files, tool: 'memory_mb = 100' }),
    ];
    expect(await Promise.all([small, large].map((project) => printedBy(project)))).toMatchObject([
      { error: { code: 'memory_limit' } },
      '',
    ]);
  });

  test('counts once what forked processes share', async () => {
    const script = `perl -e 'vec($x, $_ << 12, 8) = 1 for reverse 1 .. 30 << 8; fork; fork; fork; sleep 1'`;
    expect(await printedBy(scriptProject(script, { tool: 'memory_mb = 100' }))).toBe('');
  });

  test('counts once a file in /dev/shm that is mapped', async () => {
    const script = `/usr/bin/python3 -c 'import mmap, time; f = open("/dev/shm/a", "w+b"); f.truncate(60 << 20); m = mmap.mmap(f.fileno(), 0); m[::4096] = bytes(15360); time.sleep(1)'`;
    expect(await printedBy(scriptProject(script, { tool: 'memory_mb = 100' }))).toBe('');
  });

  test('ends a session that goes over a limit, and says which', async () => {
    const project = new Scratch({
      ...PERMIT_ALL,
      ...sessionManifest('sh', 'env PS1=ready> sh', 'ready>$', { tool: 'processes = 20' }),
    });
    const client = await converse(project);
    // On a terminal `setsid` forks and ends, so `wait` alone could return before the processes are counted.
    expect(await client.send('sh.send', `${sleepers(40, 50)}; sleep 50`)).toMatchObject({
      error: { code: 'session_exited' },
      stderr: expect.stringContaining('over the limit processes = 20'),
    });
    await client.close();
  });
});
