import { runningIn, until } from './kit/processes.ts';
import { PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { converse, sessionManifest, shellSession } from './kit/sessions.ts';

const project = new Scratch({
  ...PERMIT_ALL,
  'policies/rules.cedar': `@id("no-rm") forbid (principal, action, resource)
    when { context.invocation.arguments has command && context.invocation.arguments.command like "rm *" };
    @id("two-only") forbid (principal, action == Action::"tool_call::counted.send", resource)
    when { resource.command == "send" && resource.interaction_count >= 2 };`,
  '../home/.inputrc': '"x": "rebound"',
  'scope/scope.toml': '[scope]\ntargets = ["10.0.1.0/24"]',
  ...sessionManifest('python', 'python3 -I -q', '^>>> $', { session: "continuation_pattern = '^\\.\\.\\. $'" }),
  ...sessionManifest('bash', 'bash --norc --noprofile', '{_prompt_nonce}> $', {
    session: 'env = { PS1 = "{_prompt_nonce}> " }',
  }),
  ...sessionManifest('mute', './mute.sh', 'never', { session: 'startup_timeout_seconds = 1' }),
  'mute.sh': '#!/bin/sh\necho loading\nwhile sleep 600; do :; done',
  ...sessionManifest('broken', 'sh -c "echo no database; exit 3"', 'never'),
  ...sessionManifest('colour', './colour.sh', '^db \\(main\\)> $'),
  'colour.sh': `#!/bin/sh
    while printf '\\033[1;32mdb (ma\\033[3'; sleep 0.05; printf '4min)>\\033[0m '; read -r line; do
      printf '\\033[31m%s\\033[0m\\n' "$line"
    done`,
  ...shellSession('sh'),
  ...shellSession('guarded', {
    rest: `[session.commands.risky]\ndescription = "Needs a person"\npattern = '.+'\nhuman_approval = true
      [session.commands.probe]\ndescription = "Names a target"\npattern = 'echo (?P<target>.+)'\nextract_target = true
      [session.commands.greet]\ndescription = "Typed"\ntemplate = "echo hello {count}"\nargs.count = { type = "integer", required = true }
      [session.commands.bye]\ndescription = "Ends it"\npattern = 'echo bye'\nfinalize = true`,
  }),
  ...shellSession('slow', { tool: 'timeout_seconds = 1' }),
  ...shellSession('counted'),
  ...shellSession('short', { session: 'max_interactions = 2' }),
  ...shellSession('idle', { session: 'idle_timeout_seconds = 1' }),
  ...shellSession('brief', { session: 'session_timeout_seconds = 1' }),
  ...shellSession('chatty', { rest: '[session.events]\nenabled = true' }),
});
let client;
beforeAll(async () => (client = await converse(project)));

const shellsOf = (name) => runningIn(project.dir, new RegExp(`^/bin/sh \\S*/${name}\\.sh\\b`));
const gone = (name) => until(() => shellsOf(name).length === 0);
const results = async (name, line) => (await client.send(name, line)).results;

describeNeeding(['python3'], 'the Python REPL', () => {
  test('holds a conversation with exact output', async () => {
    const turns = [
      ['total = 40', ''],
      ['total + 2', '42\n'],
      ['print("a\\n\\n b ")', 'a\n\n b \n'],
      ['print("é日本🙂")', 'é日本🙂\n'],
      ['print(">>> "); print("more")', '>>> \nmore\n'],
      [`len("${'x'.repeat(4000)}")`, '4000\n'],
      ['print("y" * 10000)', `${'y'.repeat(10000)}\n`],
      ['import time; print(1); time.sleep(0.2); print(2)', '1\n2\n'],
    ];
    for (const [index, [line, output]] of turns.entries())
      expect(await results('python.send', line)).toMatchObject({ output, interaction_count: index + 1 });
    expect(await client.output('python.send', '1 / 0')).toMatch(/^Traceback[^]*division by zero\n$/);
    expect((await client.send('python.send', 'total = (1 +')).error.code).toBe('incomplete_input');
    expect(await client.output('python.send', 'total')).toBe('40\n');
  });
});

describe('the gate', () => {
  test('each command is a tool of its own', () => {
    const guarded = client.tools.filter(({ name }) => name.startsWith('guarded'));
    expect(guarded.map(({ name, inputSchema }) => `${name}(${Object.keys(inputSchema.properties).join()})`)).toEqual([
      'guarded__bye(command)',
      'guarded__greet(count)',
      'guarded__probe(command)',
      'guarded__risky(command)',
      'guarded__send(command)',
    ]);
  });

  test('a denied or unapproved line never reaches the terminal', async () => {
    const refusals = [
      ['send', 'rm -f kept', 'policy_forbidden'],
      ['risky', 'echo risky', 'approval_unavailable'],
      ['probe', 'echo 10.0.1.5 10.0.2.5', 'out_of_scope'],
      ['probe', 'echo 10.0.1.5 intranet', 'out_of_scope'],
      ['probe', 'true; echo 10.0.1.5', 'invalid_arguments'],
      ['greet', { count: '1; id' }, 'invalid_arguments'],
      ...['\n', '\r', '\t', '\x03', '\x15', '\x1b[A', '\x7f', '\x85', '\u2028'].map((control) => [
        'send',
        `echo a${control}echo b`,
        'invalid_arguments',
      ]),
    ];
    const refuseAll = async () => {
      for (const [command, input, code] of refusals)
        expect([input, (await client.send(`guarded.${command}`, input)).error?.code]).toEqual([input, code]);
    };
    await refuseAll();
    expect(project.has('guarded.pids')).toBe(false);
    expect(await client.output('guarded.probe', 'echo 10.0.1.5')).toBe('10.0.1.5\n');
    await refuseAll();
    expect(await client.output('guarded.greet', { count: '7' })).toBe('hello 7\n');
    expect(project.read('guarded.typed')).toBe('echo 10.0.1.5\necho hello 7\n');
  });

  test('calls that come at once take turns, and each is judged on the state that it meets', async () => {
    const replies = await Promise.all([1, 2, 3, 4].map((n) => client.send('counted.send', `echo ${n}`)));
    expect(replies.map(({ results, error }) => results?.output ?? error.code)).toEqual([
      '1\n',
      '2\n',
      'policy_forbidden',
      'policy_forbidden',
    ]);
    expect(project.read('counted.typed')).toBe('echo 1\necho 2\n');
  });
});

describe('framing', () => {
  test('a line arrives whole or is refused', async () => {
    const line = (bytes) => `echo ${'x'.repeat(bytes - 5)}`;
    expect(await client.output('sh.send', line(4095))).toBe(`${'x'.repeat(4090)}\n`);
    for (const long of [line(4096), line(5000), `echo ${'日'.repeat(1400)}`])
      expect((await client.send('sh.send', long)).status).toBe('denied');
    expect(project.read('sh.typed')).toBe(`${line(4095)}\n`);
  });

  test('a coloured prompt that arrives in two writes is recognised', async () => {
    for (const word of ['one', 'two'])
      expect(await results('colour.send', word)).toMatchObject({ output: `${word}\n` });
  });

  test('output that lacks a last line break, repeats the line or is not UTF-8 comes as it is', async () => {
    expect(await client.output('sh.send', 'printf abc')).toMatch(/^abc\n?$/);
    expect(await client.output('sh.send', 'echo "$line"')).toBe('echo "$line"\n');
    expect(await client.output('sh.send', "printf 'a\\377b\\n'")).toBe('a\ufffdb\n');
  });

  test('the nonce is hidden from the agent', async () => {
    const reply = await client.send('sh.send', 'echo "$1" | tee nonce');
    expect(project.read('nonce')).toMatch(/^\w{12,}\n$/);
    expect(JSON.stringify(reply)).not.toContain(project.read('nonce').trim());
  });

  test('output between commands comes as events', async () => {
    await client.output('chatty.send', '(until [ -e go ]; do sleep 0.02; done; printf "\\njob done\\n"; touch said) &');
    project.write({ go: '' });
    await until(() => project.has('said'));
    expect(await results('chatty.send', 'echo next')).toMatchObject({ output: 'next\n', events: ['job done'] });
    expect((await results('chatty.send', 'true')).events).toEqual([]);
  });

  describeNeeding(['git', 'less', 'bash'], 'bash', () => {
    test('a long git log starts no pager, and the next command gets its own output', async () => {
      const body = Array.from({ length: 3000 }, (_, index) => `line ${index}`).join('\n');
      project.git('init');
      project.git('config', 'core.pager', 'less');
      project.git('commit', '--allow-empty', '-m', body);
      expect(await client.output('bash.send', 'git log --format=%B')).toBe(`${body}\n\n`);
      expect(await client.output('bash.send', 'echo next')).toBe('next\n');
    });

    test('a line editor takes no letter for an editing key, whatever the locale', async () => {
      expect(await client.output('bash.send', 'echo x é日本🙂')).toBe('x é日本🙂\n');
    });
  });
});

describe('the end of a session', () => {
  const toldOnce = async (name) => {
    expect((await client.send(`${name}.send`, 'echo lost')).error.code).toBe('session_ended');
    expect(await results(`${name}.send`, 'echo again')).toMatchObject({ output: 'again\n', interaction_count: 1 });
    expect(project.read(`${name}.typed`)).not.toContain('lost');
  };

  test('a program that exits in mid-command', async () => {
    expect(await client.send('sh.send', 'echo last words; exit 3')).toMatchObject({
      status: 'error',
      exit_code: 3,
      stderr: 'last words\n',
    });
    await toldOnce('sh');
  });

  test('a program that floods', async () => {
    const { error, stderr } = await client.send('sh.send', 'yes');
    expect([error.code, stderr.startsWith('y\ny\n'), stderr.length < 10_000]).toEqual(['output_limit', true, true]);
    await gone('sh');
    await toldOnce('sh');
  });

  test('a program that never prompts, or that fails to start', async () => {
    const [mute, broken] = await Promise.all(['mute', 'broken'].map((name) => client.send(`${name}.send`, 'x')));
    expect(mute).toMatchObject({ status: 'timeout', stderr: 'loading\n' });
    expect(broken).toMatchObject({ status: 'error', stderr: 'no database\n' });
    await gone('mute');
  });

  test('a command that does not return, and one that is cancelled', async () => {
    expect(await client.send('slow.send', 'echo so far; sleep 600')).toMatchObject({
      status: 'timeout',
      stderr: 'so far\n',
    });
    await gone('slow');
    await toldOnce('slow');

    const cancel = new AbortController();
    const call = client.call('sh__send', { command: 'touch begun; sleep 600' }, { signal: cancel.signal });
    await until(() => project.has('begun'));
    cancel.abort();
    await expect(call).rejects.toThrow();
    await gone('sh');
  });

  test('at a limit the next command is told so once, and the one after starts afresh', async () => {
    for (const name of ['idle', 'brief', 'short', 'short']) await client.output(`${name}.send`, 'true');
    for (const name of ['idle', 'brief', 'short']) {
      await gone(name);
      await toldOnce(name);
    }
  });

  test('a program that dies between commands', async () => {
    await client.output('chatty.send', 'true');
    const ends = () => project.events().filter(({ name, tool }) => name === 'SessionEnded' && tool === 'chatty');
    expect(shellsOf('chatty')).toHaveLength(1);
    process.kill(shellsOf('chatty')[0], 'SIGKILL');
    await until(() => ends().length);
    await toldOnce('chatty');
  });

  test('a finalizing command', async () => {
    expect(await client.output('guarded.bye', 'echo bye')).toBe('bye\n');
    await gone('guarded');
  });

  test('the journal has the start and the end of each, and verifies', async () => {
    await client.close();
    const ids = (event) => project.events().flatMap(({ name, session_id }) => (name === event ? [session_id] : []));
    expect(ids('SessionStarted').length).toBeGreaterThan(10);
    expect(ids('SessionEnded').sort()).toEqual(ids('SessionStarted').sort());
    expect((await project.symbi('audit', 'inspect', project.journals()[0])).code).toBe(0);
  });
});

test('a command that does not mark its target is refused at load with the fix, and nothing is typed', async () => {
  const site = new Scratch({
    ...PERMIT_ALL,
    'scope/scope.toml': '[scope]\ntargets = ["10.0.1.0/24"]',
    ...shellSession('loose', { send: "pattern = 'echo [^;]+'\nextract_target = true" }),
  });
  const { code, stdout, stderr } = await site.run('loose.send', { command: 'echo 10.0.1.5 intranet' });
  expect(code).not.toBe(0);
  expect(stdout + stderr).toContain('(?P<target>');
  expect(site.has('loose.pids')).toBe(false);
});
