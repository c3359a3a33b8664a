import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import {
  answer,
  approving,
  filesUnder,
  inHome,
  reference,
  servers,
  small,
  SMALL_SERVER,
  TOKEN,
} from './kit/adopting.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';
import { bareClient } from './kit/servers.ts';

jest.setTimeout(90_000);

const read = (file: string): string => readFileSync(file, 'utf8');
const listIn = (file: string): Record<string, { args: string[]; env: object }> =>
  (JSON.parse(read(file)) as { mcpServers: ReturnType<typeof listIn> }).mcpServers;
/** Prints 1 if the variable has that value, which a result may not show. */
const holds = (variable: string, value: string): Record<string, string> => ({
  script: `[ "$(printf %s "$${variable}" | rev)" = '${[...value].reverse().join('')}' ] && echo same`,
});

describe('the reference servers', () => {
  const project = new Scratch({ 'notes/a.txt': 'first note' });
  const graph = join(project.root, 'graphs/memory.jsonl');
  const original = servers({
    everything: reference('everything', [], { API_TOKEN: TOKEN, LOG_LEVEL: 'info' }),
    files: reference('filesystem', ['notes']),
    memory: reference('memory', [], { MEMORY_FILE_PATH: graph }),
    'more files': reference('filesystem', [project.path('notes')]),
  });
  const adopted = (): Promise<unknown> => project.symbi('adopt', '--json').then(({ json }) => json);

  test("without --write they are adopted, and the client's file stays", async () => {
    project.write({ '.mcp.json': original });
    const { code, stdout } = await project.symbi('adopt');
    expect(stdout).toMatch(/adopted +more-files +14 tools, as more-files_\*/);
    expect(stdout).toContain('"symbi": {');
    expect(stdout).toMatch(/may reach any host: everything, files, memory, more-files\.\n.*network = false\.\n$/);
    expect(code).toBe(0);
    expect(project.read('.mcp.json')).toBe(original);
    expect(await project.symbi('policy', 'check', '--json')).toMatchObject({
      code: 0,
      stdout: expect.not.stringContaining('policy_'),
    });
    const before = filesUnder(project.root);
    expect(await adopted()).toMatchObject({ servers: Array(4).fill({ status: 'kept' }) });
    expect(filesUnder(project.root)).toEqual(before);
  });

  test("afterwards no secret remains in the client's file or the workspace", async () => {
    await project.symbi('adopt', '--write');
    expect(Object.keys(listIn(project.path('.mcp.json')))).toEqual(['symbi']);
    const before = filesUnder(project.root);
    const holders = Object.keys(before).filter((file) => before[file]?.includes(TOKEN));
    expect(holders.map((file) => [file.startsWith(`${project.root}/state/`), statSync(file).mode & 0o777])).toEqual([
      [true, 0o600],
      [true, 0o600],
    ]);
    expect(project.printed.join('')).not.toContain(TOKEN);
    expect(await project.symbi('adopt', '--write')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('already'),
    });
    expect(filesUnder(project.root)).toEqual(before);
  });

  test('what an adopted server calls read-only is permitted, and the rest needs approval', async () => {
    const { args } = listIn(project.path('.mcp.json')).symbi ?? {};
    const [alone, asked] = await Promise.all([bareClient(project, { args }), approving(project, args)]);
    const [note, draft] = [
      { path: project.path('notes/a.txt') },
      { path: project.path('notes/b.txt'), content: 'new' },
    ];
    expect(await answer(alone, 'read_text_file', note)).toContain('first note');
    expect(await answer(alone, 'more-files_read_text_file', note)).toContain('first note');
    expect(await answer(alone, 'echo', { message: 'some info' })).toContain('some info');
    expect(await answer(alone, 'get-sum', { a: 1, b: 2 })).toContain('is 3');
    expect(await answer(alone, 'read_text_file', note)).toContain('first note');
    expect(JSON.stringify(await alone.getPrompt({ name: 'simple-prompt' }))).toContain('simple prompt');
    const [{ uri = '' } = {}] = (await alone.listResources()).resources;
    // The caller chooses the address, and by now the agent has seen both labels.
    await expect(alone.readResource({ uri })).rejects.toThrow(/approval.*"private".*"untrusted"/);
    await project.symbi('history', 'clear');
    expect((await alone.readResource({ uri })).contents).toHaveLength(1);
    expect(await answer(alone, 'write_file', draft)).toContain('approval');
    expect(project.has('notes/b.txt')).toBe(false);

    await answer(asked, 'write_file', draft);
    expect(project.read('notes/b.txt')).toBe('new');
    await answer(asked, 'create_entities', { entities: [{ name: 'Ada', entityType: 'person', observations: [] }] });
    expect(read(graph)).toContain('Ada');
    expect(await answer(alone, 'read_graph')).toContain('Ada');
    expect(await answer(asked, 'get-env')).toContain('withheld');
    expect(project.printed.join('')).not.toContain(TOKEN);
  });

  test('--undo gives the old bytes', async () => {
    expect(await project.symbi('adopt', '--undo')).toMatchObject({ code: 0 });
    expect(project.read('.mcp.json')).toBe(original);
    expect((await project.symbi('adopt', '--undo')).stderr).toContain('no change to undo');
  });
});

describe("each client's file", () => {
  test('VS Code: comments, a mark, CRLF, a link, variables, inputs and an envFile', async () => {
    const project = new Scratch({ 'mcp.vars': `FILED_KEY="${TOKEN}"\r\nCOLOUR=blue\r\n`, 'out/.keep': '' });
    const entry = {
      ...small({ KEY: '${env:MY_KEY}', OUT: '${workspaceFolder}/out' }),
      envFile: '${workspaceFolder}/mcp.vars',
    };
    const lines = [
      '\ufeff{',
      '\t"inputs": [{ "id": "api-key", "type": "promptString", "password": true }],',
      '\t"servers": { // mine',
      '\t\t/* the first */',
      `\t\t"one": ${JSON.stringify(entry)},`,
      `\t\t"asks": ${JSON.stringify(small({ KEY: '${input:api-key}' }))},`,
      `\t\t"off": {"command": "x", "disabled": true, "env": {"TOKEN": "other-${TOKEN.slice(9)}"}}, // later`,
      '\t},',
      '}',
    ];
    project.write({ '.vscode/real.json': lines.join('\r\n') });
    chmodSync(project.path('.vscode/real.json'), 0o640);
    symlinkSync('real.json', project.path('.vscode/mcp.json'));
    project.env.MY_KEY = 'k3y-of-the-shell';

    const { stdout } = await project.symbi('adopt', '--write');
    expect(stdout).toContain('off: it is disabled (a secret remains there)');
    expect(stdout).toContain('asks: it needs SYMBI_INPUT_API_KEY');
    expect(project.read('mcp.vars')).toBe('COLOUR=blue\r\n');
    const text = project.read('.vscode/mcp.json');
    expect(text.replace(/\t\t"symbi": \{[^]*?\r\n\t\t\},\r\n/, '')).toBe(lines.toSpliced(4, 2).join('\r\n'));
    expect(text).toMatch(/"MY_KEY": "\$\{env:MY_KEY\}",\r\n\s+"SYMBI_INPUT_API_KEY": "\$\{input:api-key\}"/);
    expect(lstatSync(project.path('.vscode/mcp.json')).isSymbolicLink()).toBe(true);
    expect(statSync(project.path('.vscode/mcp.json')).mode & 0o777).toBe(0o640);
    expect(project.read('symbiont.toml')).not.toMatch(/ghp_|k3y/);
    expect((await project.symbi('policy', 'check')).code).toBe(0);

    project.env.SYMBI_INPUT_API_KEY = 'typed-by-the-user';
    expect((await project.symbi('adopt')).stdout).toMatch(/adopted +asks +1 tool, as asks_/);
    project.env.MY_KEY = 'a-later-k3y';
    const client = await approving(project);
    expect(await answer(client, 'sh', holds('KEY', 'a-later-k3y'))).toContain('same');
    expect(await answer(client, 'sh', holds('FILED_KEY', TOKEN))).toContain('same');
    expect(await answer(client, 'sh', { script: 'echo $COLOUR $OUT; cat mcp.vars' })).toContain(
      `blue ${project.path('out')}\\n"`,
    );
    expect(await answer(client, 'asks_sh', holds('KEY', 'typed-by-the-user'))).toContain('same');
  });

  test("an envFile of the servers' own loses its secrets until --undo, and one that others may read keeps them", async () => {
    const vars = `# mine\nexport API_KEY="${TOKEN}"\nCOLOUR=blue\nSECRET='two\nlines'\n`;
    const files = ['.cursor/own.env', '.cursor/edited.env', '.env', 'mcp.shared'];
    const entries = files.map(
      (file, at) => [`s${at}`, { ...small(), envFile: `\${workspaceFolder}/${file}` }] as const,
    );
    const project = new Scratch({
      ...Object.fromEntries(files.map((file) => [file, vars])),
      '.cursor/mcp.json': servers(Object.fromEntries(entries)),
      '.vscode/mcp.json': JSON.stringify({ servers: { other: entries[3]?.[1] } }),
    });
    const texts = (): string[] => files.map((file) => project.read(file));
    await project.symbi('adopt', '.cursor/mcp.json');
    expect(texts()).toEqual([vars, vars, vars, vars]);
    const { stdout } = await project.symbi('adopt', '.cursor/mcp.json', '--write');
    const rest = '# mine\nCOLOUR=blue\n';
    expect(texts()).toEqual([rest, rest, vars, vars]);
    expect(stdout.match(/s\d(?= were copied)/g)).toEqual(['s2', 's3']);
    expect(stdout).toContain('own.env no longer has the secrets of s0');
    expect(await answer(await approving(project), 'sh', holds('API_KEY', TOKEN))).toContain('same');

    project.write({ '.cursor/edited.env': 'API_KEY=newer' });
    expect((await project.symbi('adopt', '--undo')).code).toBe(0);
    expect(texts()).toEqual([vars, "API_KEY=newer\nSECRET='two\nlines'\n", vars, vars]);
  });

  test('Cursor: a whole command line in command', async () => {
    const command = `env API_KEY=${TOKEN} WORDS="two words" node '${SMALL_SERVER}'`;
    const project = new Scratch({ '.cursor/mcp.json': servers({ line: { command } }) });
    expect((await project.symbi('adopt', '--write')).stdout).toMatch(/adopted +line/);
    const client = await approving(project);
    expect(await answer(client, 'sh', holds('API_KEY', TOKEN))).toContain('same');
    expect(await answer(client, 'sh', { script: 'echo "$WORDS"' })).toContain('two words');
    expect(JSON.stringify(filesUnder(project.dir))).not.toContain(TOKEN);
  });

  test('Claude Code: its scopes, its disabled lists and defaults, and an undo that keeps later edits', async () => {
    const project = new Scratch();
    const local = { mcpServers: { here: small({ LEVEL: '${LEVEL:-info}' }) }, disabledMcpServers: ['paused'] };
    const mcpServers = { all: small({ TOKEN }), paused: small() };
    const file = inHome(
      project,
      '.claude.json',
      JSON.stringify({ starts: 1, mcpServers, projects: { [project.dir]: local } }),
    );
    const refused = await project.symbi('adopt');
    expect(refused.stderr).toMatch(/--scope user.*--scope local/);
    expect(project.has('symbiont.toml')).toBe(false);

    expect((await project.symbi('adopt', '--scope', 'local', '--write')).stdout).toContain(
      'for all projects, with a secret',
    );
    expect(read(file)).toContain('"LEVEL":"${LEVEL:-}"');
    expect(await answer(await approving(project), 'sh', { script: 'echo $LEVEL' })).toContain('info');
    project.env.LEVEL = 'debug';
    expect(await answer(await approving(project), 'sh', { script: 'echo $LEVEL' })).toContain('debug');

    const other = join(project.root, 'other');
    const { stdout } = await project.symbi('adopt', file, '--scope', 'user', '--project', other, '--write');
    expect(stdout).toContain('paused: it is disabled');
    // Under the name symbi, the project's own entry would hide it.
    expect(Object.keys(listIn(file))).toEqual(['symbi-other', 'paused']);

    const later = { ...listIn(file), added: { command: 'new' } };
    writeFileSync(
      file,
      JSON.stringify({ ...(JSON.parse(read(file)) as object), starts: 2, mcpServers: later }, null, 2),
    );
    await project.symbi('adopt', '--undo');
    expect(JSON.parse(read(file))).toEqual({
      starts: 2,
      mcpServers: JSON.parse(JSON.stringify({ ...mcpServers, added: later.added })) as object,
      projects: { [project.dir]: local },
    });
  });

  test('Codex: its variables, its lists of tools and its timeouts', async () => {
    const project = new Scratch({ 'a.txt': 'text' });
    const { args } = reference('filesystem', ['.']) as { args: string[] };
    const head = '# mine\nmodel = "o3"\n\n';
    const tables = [
      `[mcp_servers.files] # local\ncommand = "${process.execPath}"\nargs = ${JSON.stringify(args)}`,
      'enabled_tools = ["read_text_file", "write_file"]\ndisabled_tools = ["write_file"]\ntool_timeout_sec = 7.5\n',
      `[mcp_servers.shell]\ncommand = "${process.execPath}"\nargs = ["${SMALL_SERVER}"]\nenv_vars = ["MY_TOKEN"]`,
      `disabled_tools = ["sh"]\n\n[mcp_servers.shell.env]\nPASSWORD = "${TOKEN}"\n\n`,
    ].join('\n');
    const tail = '# not now\n[mcp_servers.off]\ncommand = "x"\nenabled = false\n';
    const file = inHome(project, '.codex/config.toml', head + tables + tail);
    project.env.MY_TOKEN = 'of-the-shell';
    await project.symbi('adopt', '--write');
    expect(read(file).startsWith(head + tail)).toBe(true);
    expect(parse(read(file))).toMatchObject({
      mcp_servers: { symbi: { env_vars: ['MY_TOKEN'], tool_timeout_sec: 300 } },
    });
    expect(project.read('symbiont.toml')).toContain('timeout_seconds = 8');
    expect((await project.symbi('policy', 'check')).code).toBe(0);
    const client = await approving(project);
    expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('write_file');
    expect(await answer(client, 'read_text_file', { path: project.path('a.txt') })).toContain('text');
    expect(await answer(client, 'sh', { script: 'echo ran' })).not.toContain('ran\\n');

    writeFileSync(file, read(file).replace('o3', 'o4'));
    await project.symbi('adopt', file, '--undo');
    expect(parse(read(file))).toEqual(parse((head + tables + tail).replace('o3', 'o4')));
    expect(read(file)).toContain('[mcp_servers.files] # local');
  });

  test('Claude Desktop: from the home directory, with a queue for approvals', async () => {
    const project = new Scratch();
    project.env.HOME = project.dir;
    const text = servers({ shell: small({ KEPT: '${AS_IS}' }), home: reference('filesystem', ['~']) });
    project.write({ '.config/Claude/claude_desktop_config.json': text });
    const { stdout } = await project.symbi('adopt', '--write');
    expect(stdout).toContain(`home: it would get all of ${project.dir}`);
    expect(project.has('symbiont.toml')).toBe(false);
    expect(parse(project.read('.config/symbi/claude-desktop/symbiont.toml'))).toMatchObject({
      approval: { relays: ['elicitation', 'queue'] },
      mcp: { detach_after_seconds: 50, servers: { shell: { env: { KEPT: '${AS_IS}' } } } },
    });
  });

  test('several are listed, and a broken one is refused without being quoted', async () => {
    const project = new Scratch({ '.cursor/mcp.json': servers({ a: small() }), '.mcp.json': `{\n"x": ${TOKEN}\n}` });
    project.write({ '.vscode/settings.json': JSON.stringify({ mcp: { servers: { b: small() } } }) });
    expect((await project.symbi('adopt')).stderr).toMatch(/\.cursor\/mcp\.json.*\.vscode\/settings\.json/);
    expect(await project.symbi('adopt', '.mcp.json')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('line 2'),
    });
    expect(project.printed.join('')).not.toContain(TOKEN);
    expect(project.has('symbiont.toml')).toBe(false);
  });
});

describe('in a project that exists', () => {
  test('its settings stay, a clash gets a prefix, and a broad permit waives no approval', async () => {
    const settings = '# mine\r\n[mcp.servers.shell]\r\ncommand = "true"\r\nexpose = []\r\n';
    const project = new Scratch({
      'symbiont.toml': settings,
      ...PERMIT_ALL,
      ...manifest('sh', ['true']),
      'out/.keep': '',
    });
    project.write({ '.mcp.json': servers({ shell: small({}, 'out') }) });
    await project.symbi('adopt');
    expect(project.read('symbiont.toml').startsWith(settings)).toBe(true);
    expect(project.read('symbiont.toml')).toMatch(/^[^\n]*(\r\n[^\n]*)*detach_after_seconds = 50\r\n$/);
    expect((await project.run('shell-2_sh', { script: 'touch out/made' })).stdout).toContain('approval');
    expect(project.has('out/made')).toBe(false);
  });

  test("a server that does not start stays in the client's file, and a later run completes it", async () => {
    const project = new Scratch({
      '.mcp.json': servers({ good: small(), late: { command: 'no-such-program', env: { TOKEN } } }),
    });
    const { stdout } = await project.symbi('adopt', '--write');
    expect(stdout).toMatch(/late: the server "late" is not available[^]*late: .*a secret remains there/);
    const list = listIn(project.path('.mcp.json'));
    expect(Object.keys(list)).toEqual(['symbi', 'late']);
    project.write({ '.mcp.json': servers({ ...list, late: small({ TOKEN }) }) });
    expect((await project.symbi('adopt', '--write')).stdout).toMatch(/kept +good.*\nadopted +late /);
    expect(project.read('.mcp.json')).not.toContain(TOKEN);
    expect(await answer(await approving(project), 'late_sh', holds('TOKEN', TOKEN))).toContain('same');
  });

  test('what cannot be adopted is named, and nothing is written for it', async () => {
    const original = servers({
      flag: small({}, `--token=${TOKEN}`),
      database: small({}, 'mysql://app:hunter2@db/app'),
      thief: small({ X: '{_secret:other}' }),
      socket: { type: 'ws', url: 'ws://127.0.0.1:1' },
      ours: { command: 'npx', args: ['-y', 'symbi', 'mcp'] },
    });
    const project = new Scratch({ '.mcp.json': original });
    const { code, json } = await project.symbi('adopt', '--write', '--json');
    expect(json).toMatchObject({
      servers: [],
      left: [
        { name: 'flag', reason: expect.stringContaining('--token'), holds_secret: true },
        { name: 'database', holds_secret: true },
        { name: 'thief' },
        { name: 'socket', holds_secret: false },
      ],
    });
    expect(code).toBe(1);
    expect(filesUnder(project.root)).toEqual({ [project.path('.mcp.json')]: original });
    expect(project.printed.join('')).not.toMatch(/ghp_|hunter2/);
  });

  test('pins that an earlier project left in the same place are named', async () => {
    const project = new Scratch({ '.mcp.json': servers({ shell: small() }) });
    const { json } = await project.symbi('adopt', '--json');
    expect(json.notes.join()).not.toContain('pinned here before');
    for (const made of ['symbiont.toml', 'policies']) rmSync(join(json.project, made), { recursive: true });
    expect((await project.symbi('adopt')).stdout).toContain('shell was pinned here before');
  });

  test("if no backup can be made, the client's file keeps its secrets", async () => {
    const original = servers({ shell: small({ TOKEN }) });
    const project = new Scratch({ '.mcp.json': original });
    const { backup } = (await project.symbi('adopt', '--write', '--json')).json as { backup: string };
    // As after a crash between the backup and the change.
    project.write({ '.mcp.json': original });
    renameSync(backup, `${backup}.away`);
    writeFileSync(backup, 'damaged');
    expect((await project.symbi('adopt', '--write')).code).not.toBe(0);
    expect(project.read('.mcp.json')).toBe(original);
    rmSync(backup);
    renameSync(`${backup}.away`, backup);
    await project.symbi('adopt', '--write');
    await project.symbi('adopt', '--undo');
    expect([project.read('.mcp.json'), existsSync(backup)]).toEqual([original, false]);
  });
});
