import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFileSync } from 'node:child_process';
import { parse } from 'smol-toml';
import { manifest, Scratch } from './kit/scratch.ts';

const NAME = `Ann's "tools" $HOME`;
const scratch = new Scratch();
let welcome;
beforeAll(async () => {
  welcome = (await scratch.symbi('init', NAME)).stdout;
});

/** How each client finds the server in its configuration. */
const READERS = {
  'claude-code': (text) => {
    const printed = execFileSync('sh', ['-c', `claude() { printf '%s\\n' "$@"; }; ${text}`], { encoding: 'utf8' });
    const words = printed.trimEnd().split('\n');
    expect(words.splice(0, 3)).toEqual(['mcp', 'add', 'symbi']);
    const env = {};
    while (words.shift() === '-e') {
      const [name, value] = words.shift().split('=');
      env[name] = value;
    }
    return { command: words[0], args: words.slice(1), env };
  },
  'claude-desktop': (text) => JSON.parse(text).mcpServers.symbi,
  cursor: (text) => JSON.parse(text).mcpServers.symbi,
  vscode: (text) => {
    expect(JSON.parse(text).servers.symbi.type).toBe('stdio');
    return JSON.parse(text).servers.symbi;
  },
  codex: (text) => parse(text).mcp_servers.symbi,
};

test.each(Object.entries(READERS))('the configuration for %s parses and connects', async (name, read) => {
  const { stdout } = await scratch.symbi('init', `${NAME}/tools`, '--client', name);
  expect(welcome).toContain(stdout.replace(/^(?=.)/gm, '  '));
  const { command, args, env: given } = read(stdout);
  const runsBefore = scratch.journals().length;

  // As a desktop client starts it: from elsewhere, and without the user's PATH or other variables.
  const env = { HOME: scratch.env.HOME, PATH: '/usr/bin:/bin', ...given };
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env, cwd: '/', stderr: 'ignore' }));
  const output = async (tool, given) =>
    (await client.callTool({ name: tool, arguments: given })).structuredContent.results.raw_output;
  try {
    expect(await output('list_files', {})).toBe('policies/\nsymbiont.toml\ntools/\n');
    expect(await output('read_file', { path: 'symbiont.toml' })).toBe(scratch.read(`${NAME}/symbiont.toml`));
    expect(await output('search_text', { text: '[context]' })).toMatch(/^\.\/symbiont\.toml:\d+:\[context]\n$/);
  } finally {
    await client.close();
  }
  expect(scratch.has(`${NAME}/tools/symbiont.toml`)).toBe(false);
  expect(scratch.journals()).toHaveLength(runsBefore + 1);
});

test.each(Object.entries(READERS))('for %s, secrets are left to fill in, outside the workspace', async (name, read) => {
  const project = new Scratch(manifest('keyed', ['true'], { command: 'env.KEY = "{_secret:notes}"' }));
  project.env.TOOLCLAD_SECRET_NOTES = 'hunter2';
  const { stdout, stderr } = await project.symbi('init', '--client', name);
  expect(read(stdout).env).toEqual({ XDG_STATE_HOME: project.env.XDG_STATE_HOME, TOOLCLAD_SECRET_NOTES: '' });
  expect(stderr).toContain('Fill in TOOLCLAD_SECRET_NOTES');
  expect(stderr).not.toMatch(/ \.(vscode|cursor)\/|hunter2/);
});

test('the new project is clean', async () => {
  const { files } = (await scratch.symbi('tools', 'validate', '--json', '--project', NAME)).json;
  expect(files.map(({ diagnostics }) => diagnostics)).toEqual([[], [], [], [], []]);
});

test('an existing project is left alone', async () => {
  const project = new Scratch(manifest('mine', ['true']));
  expect([(await project.symbi('init')).code, project.has('symbiont.toml')]).toEqual([1, false]);
});
