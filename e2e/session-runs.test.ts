import { ScriptedModel } from './kit/model.ts';
import { isRunning, runningIn, until } from './kit/processes.ts';
import { PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { converse, sessionManifest, shellSession } from './kit/sessions.ts';

const SHELL = /^\/bin\/sh \S*\/sh\.sh /;
const listed = async (project) => (await project.symbi('tools', 'sessions', '--json')).json.sessions;
const named = (project, event) => project.events().filter(({ name }) => name === event);

test('twenty sessions at once keep their outputs apart, and two runs never share one', async () => {
  const names = Array.from({ length: 10 }, (_, index) => `sh${index}`);
  const project = new Scratch(Object.assign({ ...PERMIT_ALL }, ...names.map((name) => shellSession(name))));
  const clients = await Promise.all([converse(project), converse(project)]);
  const talk = async (client, name, mark) => {
    expect(await client.output(`${name}.send`, `echo "[$mark]"; mark=${mark}`)).toBe('[]\n');
    for (let turn = 0; turn < 5; turn += 1)
      expect(await client.output(`${name}.send`, `yes "$mark ${turn}" | head -n 500`)).toBe(
        `${mark} ${turn}\n`.repeat(500),
      );
  };
  await Promise.all(clients.flatMap((client, run) => names.map((name) => talk(client, name, `${run}-${name}`))));
  expect(await listed(project)).toHaveLength(20);
});

test('tools sessions lists those of every live process, and a transcript outlasts a crash', async () => {
  const project = new Scratch({
    ...PERMIT_ALL,
    'policies/rules.cedar':
      '@id("no-rm") forbid (principal, action, resource) when { context.invocation.arguments.command like "rm *" };',
    'symbiont.toml': '[agents.ada]\n[agents.bob]',
    ...shellSession('sh'),
  });
  expect(await project.symbi('tools', 'sessions')).toMatchObject({ code: 0 });
  const [ada, bob] = await Promise.all(['ada', 'bob'].map((agent) => converse(project, '--agent', agent)));
  await ada.output('sh.send', 'echo $((6 * 7))');
  await ada.send('sh.send', 'rm -f kept');
  await ada.output('sh.send', "printf 'turned \\342\\200\\256 around\\n'");
  await bob.output('sh.send', 'true');

  const [heading, ...rows] = (await project.symbi('tools', 'sessions')).stdout.trimEnd().split('\n');
  expect(heading.split(/ +/)).toEqual(['SESSION', 'TOOL', 'AGENT', 'STATE', 'INTERACTIONS', 'UPTIME']);
  expect(rows).toEqual([
    expect.stringMatching(/^[\da-f-]{36} +sh +ada +ready +2 +\d+m \d\ds$/),
    expect.stringMatching(/^[\da-f-]{36} +sh +bob +ready +1 +\d+m \d\ds$/),
  ]);

  const transcript = (id = rows[0].slice(0, 36)) => project.symbi('tools', 'session', id, 'transcript');
  const { stdout: live } = await transcript();
  expect(live).toMatch(/\d\d:\d\d:\d\d[^]*echo \$\(\(6 \* 7\)\)[^]*42[^]*rm -f kept[^]*turned \\u202e around/);
  expect(live).toContain('no-rm');

  process.kill(ada.pid, 'SIGKILL');
  await until(() => !isRunning(ada.pid));
  expect(await listed(project)).toMatchObject([{ agent: 'bob' }]);
  expect((await transcript()).stdout).toContain('turned');
  for (const id of ['no-such-session', '../governed/audit-signing.key'])
    expect(await transcript(id)).toMatchObject({ code: 1, stdout: '' });
});

describeNeeding(['setsid'], 'what a session started', () => {
  const DETACH = `setsid sh -c 'trap "" TERM HUP; exec sleep 600' >/dev/null 2>&1 &`;
  const ends = {
    'the client closes stdin': (client) => client.close(),
    SIGKILL: ({ pid }) => process.kill(pid, 'SIGKILL'),
  };

  test.concurrent.each(['none', 'landlock'].flatMap((tier) => Object.keys(ends).map((end) => [tier, end])))(
    'does not outlive its run, under the tier %s, after: %s',
    async (tier, end) => {
      const project = new Scratch({
        ...PERMIT_ALL,
        'symbiont.toml': `[sandbox]\ntier = "${tier}"`,
        '../outside': 'private\n',
        ...shellSession('sh', { rest: '[filesystem]\ncreate = ["sh.pids", "sh.typed"]' }),
      });
      const client = await converse(project);
      expect(await client.output('sh.send', 'cat ../outside')).toMatch(
        tier === 'none' ? /^private/ : /No such file|denied/,
      );
      await client.output('sh.send', DETACH);
      const detached = await until(() => runningIn(project.dir, /^sleep 600$/)[0]);
      const pids = [...runningIn(project.dir, SHELL), detached];
      expect(pids.map(isRunning)).toEqual([true, true]);
      await ends[end](client);
      await until(() => !pids.some(isRunning));
    },
  );
});

describeNeeding(['python3'], 'a child session', () => {
  test('has its own commands and decisions, and its evidence links to its parent', async () => {
    const project = new Scratch({
      ...PERMIT_ALL,
      'policies/rules.cedar': `@id("no-import") forbid (principal, action == Action::"tool_call::sh.child.send", resource)
        when { context.invocation.arguments.command like "*import*" };`,
      ...shellSession('sh', {
        rest: `[session.child_detection]\npattern = '^>>> '\ntype = "python"\nmanifest = "tools/python.clad.toml"`,
      }),
      ...sessionManifest('python', 'python3', '^>>> $'),
    });
    const client = await converse(project);
    const status = async (name, line) => (await client.send(name, line)).status;
    expect(client.tools.map(({ name }) => name)).toEqual(['sh__child__send', 'sh__send', 'symbi_read_output']);

    expect(await client.output('sh.send', 'echo import')).toBe('import\n');
    expect(await status('sh.child.send', 'echo early')).toBe('denied');
    await client.output('sh.send', 'python3 -I -q');
    expect((await client.send('sh.child.send', '6 * 7')).results).toMatchObject({
      output: '42\n',
      interaction_count: 1,
    });
    expect((await client.send('sh.child.send', 'import os; open("made", "w")')).error.message).toContain('no-import');
    expect(await status('sh.send', 'open("made", "w")')).toBe('denied');
    const [parent, child] = await listed(project);
    expect(child).toMatchObject({ session_id: `${parent.session_id}.child_1` });

    await client.output('sh.child.send', 'exit()');
    expect(await status('sh.child.send', 'echo late')).toBe('denied');
    expect(await client.output('sh.send', 'echo back')).toBe('back\n');
    expect([project.has('made'), project.read('sh.typed')]).toEqual([false, 'echo import\npython3 -I -q\necho back\n']);

    expect(named(project, 'SessionStarted')[1]).toMatchObject({
      session_id: child.session_id,
      parent_session_id: parent.session_id,
    });
    const { stdout } = await project.symbi('tools', 'session', child.session_id, 'transcript');
    expect(stdout).toMatch(/6 \* 7[^]*42[^]*no-import/);

    await client.output('sh.send', 'python3 -I -q');
    await client.close();
    expect(named(project, 'SessionEnded').map(({ session_id }) => session_id.slice(36))).toEqual([
      '.child_1',
      '.child_2',
      '',
    ]);
  });
});

test('symbi run keeps one session over its turns, and ends it', async () => {
  const model = await ScriptedModel.start(
    [['sh__send', { command: 'total=40' }]],
    [['sh.send', { command: 'echo $((total + 2))' }]],
    'It is 42.',
  );
  const project = new Scratch({ ...PERMIT_ALL, ...shellSession('sh'), 'agents/clerk.symbi': 'agent clerk {}' });
  Object.assign(project.env, model.env());
  expect(await project.symbi('run', 'clerk', '--input', 'Add')).toMatchObject({ code: 0, stdout: 'It is 42.\n' });
  expect(model.requests[0].tools.map((tool) => tool.function.name)).toContain('sh__send');
  expect(model.observations.map(({ results }) => results.output)).toEqual(['', '42\n']);
  expect(runningIn(project.dir, SHELL)).toEqual([]);
});

describeNeeding(['python3'], 'tools init --kind session', () => {
  test('writes a manifest that works', async () => {
    const project = new Scratch({ ...PERMIT_ALL, 'symbiont.toml': '' });
    await project.symbi('tools', 'init', 'sums', '--kind', 'session');
    const { files } = (await project.symbi('tools', 'validate', '--json')).json;
    expect(files.flatMap(({ diagnostics }) => diagnostics)).toEqual([]);
    expect((await project.run('sums.calculate', { command: '6 * 7' })).json.results.output).toBe('42\n');
  });
});
