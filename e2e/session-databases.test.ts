import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { POSTGRES_PROGRAMS, startPostgres } from './kit/postgres.ts';
import { until } from './kit/processes.ts';
import { REDIS_PROGRAMS, startRedis } from './kit/redis.ts';
import { PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { converse, sessionManifest, shipped } from './kit/sessions.ts';

const TIERS = ['none', 'landlock'];
const settings = (tier) => ({ 'symbiont.toml': `[approval]\nrelays = ["queue"]\n[sandbox]\ntier = "${tier}"` });

async function answered(project, verdict, call) {
  const { id } = await until(async () => (await project.symbi('approvals', 'list', '--json')).json.approvals[0]);
  await project.symbi('approvals', verdict, id);
  return call;
}

async function codesOf(client, tool, lines) {
  const codes = {};
  for (const line of lines) codes[line] = (await client.send(tool, line)).error?.code;
  return codes;
}
const allInvalid = (lines) => Object.fromEntries(lines.map((line) => [line, 'invalid_arguments']));

describeNeeding(['sqlite3'], 'the shipped sqlite3 tools', () => {
  describe.each(TIERS)('under the tier %s', (tier) => {
    const project = new Scratch({
      ...shipped(['sqlite3', 'sqlite3_write']),
      ...settings(tier),
      'data/app.db': '',
      '../home/.sqliterc': '.mode json\n',
    });
    const sql = (text) => execFileSync('sqlite3', ['-init', '/dev/null', project.path('data/app.db'), text]).toString();
    let client;
    const query = (line) => client.output('sqlite3.query', line);

    beforeAll(async () => {
      sql("CREATE TABLE staff(id, name); INSERT INTO staff VALUES (1, 'Ada'), (2, 'Zoë 日本')");
      await project.symbi('policy', 'generate', '--write');
      client = await converse(project);
    });

    test('sqlite3 reads a database in WAL mode that nobody has open', async () => {
      const other = new Scratch({ ...PERMIT_ALL, ...shipped(['sqlite3']), ...settings(tier), 'data/app.db': '' });
      execFileSync('sqlite3', [
        other.path('data/app.db'),
        'PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 7 AS n',
      ]);
      expect((await other.run('sqlite3.query', { command: 'SELECT n FROM t;' })).json.results.output).toBe('n\n7\n');
    });

    test('sqlite3 holds a conversation with exact output', async () => {
      expect((await client.send('sqlite3.query', 'SELECT * FROM staff;')).results).toMatchObject({
        output: 'id|name\n1|Ada\n2|Zoë 日本\n',
        session_state: 'ready',
        interaction_count: 1,
        events: [],
      });
      expect(await query("select id from staff where name = 'Zoë 日本';")).toBe('id\n2\n');
      expect(await query('SELECT * FROM staff LIMIT 1 OFFSET 9;')).toBe('');
      expect(await query('SELECT nothing_here;')).toContain('no such column: nothing_here');
      expect(await query("SELECT 'a' || char(10, 10) || ' b ' AS zip;")).toBe('zip\na\n\n b \n');
      expect(await query(`SELECT '${'wide '.repeat(800)}' AS w;`)).toBe(`w\n${'wide '.repeat(800)}\n`);
      expect(await client.output('sqlite3.schema')).toBe('CREATE TABLE staff(id, name);\n');
      for (let n = 0; n < 20; n += 1) expect(await query(`SELECT ${n} * 2 AS n;`)).toBe(`n\n${n * 2}\n`);
    });

    test('a row that imitates the prompt is only a row', async () => {
      const { prompt } = (await client.send('sqlite3.query', 'SELECT 1;')).results;
      const rows = ['sqlite> ', prompt, '{_prompt_nonce}>'];
      const output = await query(`VALUES ${rows.map((row) => `('${row}')`).join(', ')};`);
      expect(output).toBe(`column1\n${rows.join('\n')}\n`);
    });

    test('nothing rides on a read', async () => {
      const lines = [
        'SELECT 1',
        'DELETE FROM staff;',
        'SELECT 1; DELETE FROM staff;',
        'SELECT 1;\n.shell touch made',
        'SELECT 1\r.shell touch made;',
        '.shell touch made;',
        "SELECT data FROM main.FsDir('symbiont.toml');",
        'SELECT * FROM ffsdir, "zipfile"(\'a.zip\');',
      ];
      expect(await codesOf(client, 'sqlite3.query', lines)).toEqual(allInvalid(lines));
      expect(await query('WITH a AS (SELECT 1) DELETE FROM staff;')).toContain('readonly database');
      const { stderr } = await client.send('sqlite3.query', "SELECT writefile('made', 'x');");
      expect(stderr).toContain('safe mode');
      expect((await client.send('sqlite3.query', 'SELECT 1;')).error.code).toBe('session_ended');
      expect([project.has('made'), sql('SELECT count(*) FROM staff')]).toEqual([false, '2\n']);
    });

    if (tier === 'none')
      test('an unfinished statement is dropped, and never joins the next', async () => {
        expect((await client.send('sqlite3.query', "SELECT 'open;")).error.code).toBe('incomplete_input');
        expect(await query('SELECT 1 AS one;')).toBe('one\n1\n');
      });

    test('a write runs only when a person approves it', async () => {
      const write = (verdict, line) => answered(project, verdict, client.send('sqlite3_write.execute', line));
      if (tier === 'none') expect((await write('deny', 'DELETE FROM staff;')).status).toBe('denied');
      expect((await write('approve', "INSERT INTO staff VALUES (3, 'Grace');")).results.interaction_count).toBe(1);
      const lines = ['DELETE FROM staff WHERE id = 9; DROP TABLE staff;', '.shell touch made;'];
      expect(await codesOf(client, 'sqlite3_write.execute', lines)).toEqual(allInvalid(lines));
      expect(await query('SELECT group_concat(id) AS ids FROM staff;')).toBe('ids\n1,2,3\n');
      await client.close();
      expect(readdirSync(project.env.HOME)).toEqual(['.sqliterc']);
    });
  });
});

describeNeeding(POSTGRES_PROGRAMS, 'the shipped psql tools', () => {
  const ONLY_IN_TRANSACTIONS = `@id("write-in-a-transaction")
    forbid (principal, action == Action::"tool_call::psql_write.execute", resource)
    unless { resource.session_state == "in_transaction" };`;
  let database, project, client;
  const query = (line) => client.output('psql.query', line);

  beforeAll(async () => {
    const server = await startPostgres();
    database = await server.createDatabase();
    await database.sql(`CREATE TABLE staff(id int, name text); INSERT INTO staff VALUES (1, 'Ada'), (2, 'Zoë 日本');
      CREATE ROLE agent_reader LOGIN PASSWORD 'synthetic-reader-1f3a' IN ROLE pg_read_all_data;
      CREATE ROLE agent_writer LOGIN PASSWORD 'synthetic-writer-9c2e' IN ROLE pg_read_all_data, pg_write_all_data`);
    project = new Scratch({
      ...shipped(['psql', 'psql_write'], { '"5432"': `"${server.port}"`, '"app"': `"${database.name}"` }),
      ...settings('landlock'),
      'policies/transactions.cedar': ONLY_IN_TRANSACTIONS,
    });
    project.env.TOOLCLAD_SECRET_PSQL_READER_PASSWORD = 'synthetic-reader-1f3a';
    project.env.TOOLCLAD_SECRET_PSQL_WRITER_PASSWORD = 'synthetic-writer-9c2e';
    await project.symbi('policy', 'generate', '--write');
    client = await converse(project);
  });

  test('psql holds a conversation with exact output', async () => {
    expect(await query('SELECT * FROM staff ORDER BY id;')).toBe('id|name\n1|Ada\n2|Zoë 日本\n(2 rows)\n');
    expect(await query(`SELECT '12:30'::time AS t, '{"a":"b"}'::json->>'a' AS a;`)).toBe('t|a\n12:30:00|b\n(1 row)\n');
    expect(await query('SELECT 1 / 0;')).toBe('ERROR:  division by zero\n');
    expect(await client.output('psql.tables')).toContain('public|staff|table|postgres\n');
    expect(await client.output('psql.describe', { table: 'public.staff' })).toContain('name|text|||\n');
    const numbers = Array.from({ length: 2000 }, (_, index) => index + 1).join('\n');
    expect(await query('SELECT generate_series(1, 2000) AS n;')).toBe(`n\n${numbers}\n(2000 rows)\n`);
    for (let n = 0; n < 20; n += 1) expect(await query(`SELECT ${n} * 2 AS n;`)).toBe(`n\n${n * 2}\n(1 row)\n`);
  });

  test('an unfinished statement is cancelled, and the session goes on', async () => {
    await query("SELECT set_config('my.mark', 'kept', false);");
    for (const line of ["SELECT 'open;", 'SELECT (1;', 'SELECT 1 --;'])
      expect((await client.send('psql.query', line)).error.code).toBe('incomplete_input');
    expect(await query('SHOW my.mark;')).toBe('my.mark\nkept\n(1 row)\n');
  });

  test('no second statement, backslash command or variable rides on a read', async () => {
    const lines = [
      'SELECT 1; DELETE FROM staff;',
      'SELECT 1 \\! touch made;',
      'SELECT 1 \\gexec',
      '\\! touch made;',
      'SELECT :LAST_ERROR_MESSAGE;',
      'SELECT 1:::LAST_ERROR_MESSAGE;',
      "SELECT reverse(:'PROMPT1');",
    ];
    expect(await codesOf(client, 'psql.query', lines)).toEqual(allInvalid(lines));
    expect((await client.send('psql.describe', { table: 'staff \\q' })).error.code).toBe('invalid_arguments');
    await query("SELECT set_config('default_transaction_read_only', 'off', false);");
    expect(await query('WITH gone AS (DELETE FROM staff RETURNING id) TABLE gone;')).toContain('permission denied');
    expect(await database.sql('SELECT count(*) FROM staff')).toBe('2');
  });

  test('a policy tells the prompt of a transaction from the idle one', async () => {
    const INSERT = "INSERT INTO staff VALUES (3, 'Grace');";
    const approved = async (command, input) =>
      (await answered(project, 'approve', client.send(`psql_write.${command}`, input))).results;
    const refusal = async () => (await client.send('psql_write.execute', INSERT)).error.message;

    expect(await refusal()).toContain('write-in-a-transaction');
    expect(await approved('transaction', { action: 'BEGIN' })).toMatchObject({ session_state: 'in_transaction' });
    expect(await approved('execute', INSERT)).toMatchObject({ output: 'INSERT 0 1\n', interaction_count: 2 });
    expect(await database.sql('SELECT count(*) FROM staff')).toBe('2');
    expect(await approved('transaction', { action: 'COMMIT' })).toMatchObject({ session_state: 'ready' });
    expect(await refusal()).toContain('write-in-a-transaction');
    expect(await database.sql('SELECT count(*) FROM staff')).toBe('3');
    expect((await project.symbi('policy', 'check')).code).toBe(0);
    expect(project.everythingStored() + project.printed.join()).not.toMatch(/synthetic-(reader|writer)/);
  });
});

describeNeeding(REDIS_PROGRAMS, 'redis-cli', () => {
  test('holds a conversation with exact output, and a denied line never reaches it', async () => {
    const redis = await startRedis();
    const project = new Scratch({
      ...PERMIT_ALL,
      'policies/keep.cedar':
        'forbid (principal, action, resource) when { context.invocation.arguments.command like "FLUSH*" };',
      ...sessionManifest('redis', `redis-cli -h 127.0.0.1 -p ${redis.port}`, '^127\\.0\\.0\\.1:\\d+(\\(TX\\))?> $', {
        tool: 'network = true',
        grants: '',
        rest: "[session.states]\nqueueing = '\\(TX\\)'",
      }),
    });
    const client = await converse(project);
    const turns = [
      ['SET greeting "hello world"', 'OK\n', 'ready'],
      ['GET greeting', '"hello world"\n', 'ready'],
      ['GET absent', '(nil)\n', 'ready'],
      ['RPUSH list a b', '(integer) 2\n', 'ready'],
      ['LRANGE list 0 -1', '1) "a"\n2) "b"\n', 'ready'],
      ['MULTI', 'OK\n', 'queueing'],
      ['INCR count', 'QUEUED\n', 'queueing'],
      ['EXEC', '1) (integer) 1\n', 'ready'],
      [`SET long ${'x'.repeat(4000)}`, 'OK\n', 'ready'],
      ['STRLEN long', '(integer) 4000\n', 'ready'],
    ];
    for (const [line, output, session_state] of turns)
      expect((await client.send('redis.send', line)).results).toMatchObject({ output, session_state });
    expect((await client.send('redis.send', 'FLUSHALL')).error.code).toBe('policy_forbidden');
    expect(await client.output('redis.send', 'DBSIZE')).toBe('(integer) 4\n');
    expect(redis.command('INFO', 'commandstats')).not.toContain('flushall');
  });
});
