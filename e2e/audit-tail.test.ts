import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, renameSync } from 'node:fs';
import { connect } from './kit/mcp.ts';
import { ocsfFaults } from './kit/ocsf.ts';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { isRunning, until } from './kit/processes.ts';
import { finished, manifest, Scratch, SYMBI } from './kit/scratch.ts';
import { connectOverHttp, createToken, startService } from './kit/service.ts';

const upTo = (n) => ({
  'policies/p.cedar': `permit (principal, action, resource) when { context.invocation.arguments.n <= ${n} };`,
});
const N = '[args.n]\ntype = "integer"\nrequired = true\n';
const FILES = {
  ...upTo(10),
  ...manifest('count', ['true', '{n}', '{pin}'], { rest: `${N}[args.pin]\ntype = "string"\nsensitive = true` }),
  ...manifest('wait', ['sleep', '{n}00'], { rest: N }),
};
const eventsIn = (text) => (text.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
const word = ({ kind, arguments: given, outcome, name, problem }) =>
  kind === 'call' ? `${given.n} ${outcome}` : (name ?? problem.code);

const followers = [];
afterAll(() => followers.forEach((child) => child.kill('SIGKILL')));

/** `symbi audit tail --follow --cursor cursor >> log` */
function follow(project) {
  const log = openSync(project.path('log'), 'a');
  const args = [SYMBI, 'audit', 'tail', '--follow', '--cursor', 'cursor'];
  const child = spawn(process.execPath, args, { cwd: project.dir, env: project.env, stdio: ['ignore', log, 'ignore'] });
  closeSync(log);
  followers.push(child);
  return async () => child.kill('SIGKILL') && (await once(child, 'close'));
}

/** What a log system has that drops repeats. */
const logged = (project) => [...new Map(eventsIn(project.read('log')).map((each) => [each.id, word(each)])).values()];

describe('on files', () => {
  const project = new Scratch(FILES);

  test('loses no call when it or the server is killed', async () => {
    const kill = follow(project);
    const client = await connect(project, 'initialize');
    await client.call('count', { n: 1, pin: 'pin-4711' });
    await until(() => logged(project).length === 1);
    await kill();
    appendFileSync(project.path('log'), '{"id":"half a li');
    await client.call('count', { n: 11 });
    client.call('wait', { n: 6 }).catch(() => undefined);
    await until(() => project.events().some(({ tool }) => tool === 'wait'));

    const killAgain = follow(project);
    await until(() => logged(project).length === 2);
    process.kill(client.pid, 'SIGKILL');
    await until(() => !isRunning(client.pid) && logged(project).length === 3);
    await project.symbi('pause');
    await until(
      () => logged(project).length === 4 && JSON.stringify(JSON.parse(project.read('cursor')).cursor.runs) === '{}',
    );
    await killAgain();
    expect(logged(project)).toEqual(['1 recorded', '11 refused', '6 unconfirmed', 'Paused']);
    expect(project.read('log')).not.toContain('pin-4711');
  });

  test('a reader that is gone, or has not said that it has them, is sent the events again', async () => {
    const tail = (...flags) => project.symbi('audit', 'tail', '--cursor', 'piped', ...flags);
    const first = await tail();
    expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining('mv piped.next piped') });
    const orphan = project.start('audit', 'tail', '--cursor', 'piped');
    orphan.stdout.destroy();
    const { code, stderr } = await finished(Object.assign(orphan, { stdout: [] }));
    expect([code, stderr, project.has('piped.next')]).toEqual([1, expect.stringContaining('takes no more'), false]);

    const events = eventsIn((await tail('--format', 'ocsf')).stdout);
    expect(events.map(({ metadata }) => metadata.uid)).toEqual(eventsIn(first.stdout).map(({ id }) => id));
    expect(events.flatMap(ocsfFaults)).toEqual([]);
    expect(ocsfFaults({ ...events[0], actor: {} })).not.toEqual([]);
    expect(events).toMatchObject([
      { status: 'Success', actor: { app_name: 'default' }, api: { operation: 'count', request: { data: { n: 1 } } } },
      { status: 'Failure', status_code: 'policy_no_permit' },
      { status: 'Unknown', status_code: 'unconfirmed' },
      { api: { operation: 'Paused' } },
    ]);
    renameSync(project.path('piped.next'), project.path('piped'));
    expect(await tail()).toMatchObject({ code: 0, stdout: '', stderr: '' });
  });

  test('behind a pipe that it follows into, the cursor moves only when the reader says so', async () => {
    const follower = project.start('audit', 'tail', '--follow', '--cursor', 'followed');
    followers.push(follower);
    const ended = finished(follower);
    await until(() => project.has('followed.next'));
    follower.kill('SIGKILL');
    const { stdout } = await ended;
    const confirmed = project.read('followed.next');
    expect((await project.symbi('audit', 'tail', '--cursor', 'followed')).stdout).toBe(stdout);
    project.write({ followed: confirmed });
    expect(await project.symbi('audit', 'tail', '--cursor', 'followed')).toMatchObject({ code: 0, stdout: '' });
  });

  test('refuses a cursor that is some other file, or cannot be kept, and sends nothing', async () => {
    for (const cursor of ['policies/p.cedar', 'nowhere/cursor'])
      expect(await project.symbi('audit', 'tail', '--cursor', cursor)).toMatchObject({ code: 1, stdout: '' });
    expect(project.read('policies/p.cedar')).toBe(FILES['policies/p.cedar']);
  });
});

test('loses no call when the reader of its pipe is killed with events that it has not stored', async () => {
  const project = new Scratch({
    ...upTo(0),
    ...manifest('note', ['true', '{n}', '{text}'], { rest: `${N}[args.text]\ntype = "string"\nrequired = true` }),
  });
  const numbers = Array.from({ length: 100 }, (_, at) => at + 1);
  const client = await connect(project, 'initialize');
  for (const n of numbers) await client.call('note', { n, text: 'x'.repeat(50_000) });

  const reader = 'head -c 3000000 > log; head -c 1000000 > /dev/null; kill -KILL $$';
  const line = `"$0" "$1" audit tail --follow --cursor cursor | sh -c '${reader}'; echo "\${PIPESTATUS[*]}"`;
  const pipeline = spawn('bash', ['-c', line, process.execPath, SYMBI], { cwd: project.dir, env: project.env });
  followers.push(pipeline);
  expect(await finished(pipeline)).toMatchObject({
    stdout: '1 137\n',
    stderr: expect.stringContaining('takes no more'),
  });

  const numbersIn = (text) => eventsIn(text).map((each) => each.arguments.n);
  const stored = numbersIn(project.read('log').split('\n').slice(0, -1).join('\n'));
  const again = numbersIn((await project.symbi('audit', 'tail', '--cursor', 'cursor')).stdout);
  expect(stored.length).toBeLessThan(numbers.length);
  expect(again).toEqual(numbers);
});

describeNeeding(POSTGRES_PROGRAMS, 'on PostgreSQL', () => {
  test('search, tail, replay, suggest and prune cover the runs of two keys', async () => {
    const { url } = await startPostgres();
    const settings = (more = '') => ({ 'symbiont.toml': `[runtime]\nstore = "postgres"\n${more}` });
    const [a, b] = [0, 1].map(() => new Scratch({ ...FILES, ...settings() }));
    for (const { env } of [a, b]) env.DATABASE_URL = url;
    const token = await createToken(a, 'agent', 'coder');
    async function serve(project, n) {
      const service = await startService(project);
      await (await connectOverHttp(service.url, token)).callTool({ name: 'count', arguments: { n } });
      await service.stop();
    }
    await Promise.all([serve(a, 1), serve(b, 12)]);
    const untrusted = await b.symbi('policy', 'replay', '--json');
    expect(untrusted).toMatchObject({ code: 1, json: { calls: 1, unverified: [{ code: 'journal_key_untrusted' }] } });

    b.write({ ...settings(`trusted_keys = ["${(await a.symbi('audit', 'key')).stdout.trim()}"]`), ...upTo(0) });
    const kill = follow(b);
    const json = async (...args) => (await b.symbi(...args, '--json')).json;
    const [search, replay, suggest] = await Promise.all([
      json('audit', 'search', 'n=1'),
      json('policy', 'replay'),
      json('policy', 'suggest'),
    ]);
    expect(search.calls.map(word).sort()).toEqual(['1 recorded', '12 refused']);
    expect(replay).toMatchObject({ calls: 2, unverified: [], changed: [{ arguments: { n: 1 } }] });
    expect(suggest).toMatchObject({ permits: 1, policies: expect.stringContaining('12') });
    await serve(a, 3);
    await until(() => logged(b).length === 3);
    await kill();
    expect(logged(b).sort()).toEqual(['1 recorded', '12 refused', '3 recorded']);

    expect((await json('audit', 'prune', '--older-than', '0s')).removed).toHaveLength(3);
    expect(b.everythingStored()).not.toContain('n=12');
    expect((await json('audit', 'search')).calls).toEqual([]);
    expect(eventsIn((await b.symbi('audit', 'tail')).stdout).map(word)).toEqual(Array(3).fill('run_pruned'));
  });
});
