import { compiled, load, TOOL } from '../../test/fixtures.ts';
import { prepareLine } from './prepare.ts';

const START = `startup_command = "repl"\nready_pattern = '> $'`;
const GO = "[session.commands.go]\npattern = 'go'";
const text = (session, commands = GO) => `${TOOL}[session]\n${session}\n${commands}\n`;
const command = (keys, session = START) => text(session, `[session.commands.go]\n${keys}`);

test.each([
  ['no ready_pattern', text('startup_command = "repl"'), 'missing_key', 4],
  ['a prompt that may be empty', text(`startup_command = "repl"\nready_pattern = '>?'`), 'invalid_pattern', 6],
  ['a continuation that may be empty', text(`${START}\ncontinuation_pattern = '\\.*'`), 'invalid_pattern', 7],
  ['a state that does not compile', text(`${START}\nstates.busy = '('`), 'invalid_pattern', 7],
  [
    'a misspelt nonce',
    text(`ready_pattern = '> $'\nstartup_command = "repl {_promt_nonce}"`),
    'unknown_placeholder',
    6,
  ],
  [
    'a misspelt nonce in a pattern',
    text(`startup_command = "repl"\nready_pattern = '{_promt_nonce}>'`),
    'unknown_placeholder',
    6,
  ],
  [
    'a secret on the command line',
    text(`ready_pattern = '> $'\nstartup_command = "repl {_secret:key}"`),
    'misplaced_secret',
    6,
  ],
  ['a bad variable', text(`${START}\nenv = { "A=B" = "c" }`), 'invalid_name', 7],
  ['a misspelt key', command("pattern = 'go'\nhuman_aproval = true"), 'unknown_key', 9],
  ['no command', text(START, ''), 'missing_key', 4],
  ['a command named child', text(START, GO.replace('.go', '.child')), 'invalid_name', 7],
  ['a command with neither pattern nor template', command('description = "Go"'), 'missing_key', 7],
  ['an undeclared argument', command('template = "go {where}"'), 'unknown_placeholder', 8],
  ['a template of two lines', command('template = "go\\nstop"'), 'invalid_template', 8],
])('%s is an error', (_, manifest, code, line) => {
  const { value, diagnostics } = load(manifest);
  expect(value).toBeUndefined();
  expect(diagnostics).toMatchObject([{ severity: 'error', code, line }]);
});

test.each([
  ["pattern = '^SELECT .+$'", true],
  ["pattern = 'GET \\S+'", true],
  ["pattern = 'GET [^ ]*'", true],
  ['template = "go {to}"\nargs.to = { type = "literal_text" }', true],
  ["pattern = '^SELECT [^;]+;$'", false],
  ["pattern = 'GET \\w+\\.*'", false],
  ['template = "go {to}"\nargs.to = { type = "string" }', false],
  [`pattern = '.+'\n[session.interaction]\ninput_sanitize = ["injection"]`, false],
])('%s admits a second statement: %s', (keys, warns) =>
  expect(load(command(keys)).diagnostics.map(({ code }) => code)).toEqual(warns ? ['second_statement'] : []),
);

test('by default a session keeps 100 events for 300 seconds', () => {
  expect(compiled(text(START)).backend.events).toEqual({ depth: 100, ttlSeconds: 300 });
});

describe('the line', () => {
  function prepared(keys, args) {
    const manifest = compiled(command(keys));
    const surroundings = { projectDir: '/project', paths: { workspace: '/', secret: [], readOnly: [] } };
    const context = { scanId: 'id-1', evidenceRoot: '/evidence', mask: () => 'masked' };
    return prepareLine(manifest, manifest.commands[0], args, surroundings, context);
  }
  const lineOf = (keys, args) => prepared(keys, args).masked.operation.line;

  test('matches its pattern in full, with or without anchors', () => {
    expect(lineOf("pattern = 'up|upward'", { command: 'upward' })).toBe('upward');
    for (const line of ['up; down', 'down; upward'])
      expect(() => lineOf("pattern = '^up|upward$'", { command: line })).toThrow('in full');
  });

  test('is plain text apart from one last semicolon, where that is demanded', () => {
    const keys = `pattern = '.+'\n[session.interaction]\ninput_sanitize = ["injection"]`;
    expect(lineOf(keys, { command: 'show tables;' })).toBe('show tables;');
    for (const line of ['a; b;', 'a;;', 'a $(b)']) expect(() => lineOf(keys, { command: line })).toThrow('plain text');
  });

  test('takes no value that could close the quotes around it, and hides a sensitive one', () => {
    const keys = `template = "find '{name}' {key}"\nargs.name = { type = "string" }\nargs.key = { type = "string", sensitive = true }`;
    expect(lineOf(keys, { name: 'a "b"', key: 'k' })).toBe(`find 'a "b"' masked`);
    for (const name of ["a' or '1", 'a\\']) expect(() => lineOf(keys, { name })).toThrow('quotes');
  });

  test('hides a target that it takes from a sensitive value, and still has it checked', () => {
    const keys = `template = "login {to} {key}"\npattern = 'login (?P<target>.+)'\nextract_target = true\nargs.to = { type = "string" }\nargs.key = { type = "string", sensitive = true }`;
    const { invocation, masked } = prepared(keys, { to: 'db.example.com', key: 'hunter.two' });
    expect(invocation.targets.map(({ value }) => value)).toEqual(['db.example.com', 'hunter.two']);
    expect(masked.targets.map(({ value }) => value)).toEqual(['db.example.com', 'masked']);
    expect(JSON.stringify(masked)).not.toContain('hunter');
  });
});
