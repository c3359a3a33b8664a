import { compiled, load, TOOL } from '../../test/fixtures.ts';

const commandWith = (type, { tool = '', rest = '' } = {}) =>
  `${TOOL}${tool}\n[args]\nit = { ${type} }\n[command]\nexec = ["cat", "--", "{it}"]\n${rest}`;
const sessionWith = (command) => `${TOOL}[session]\nready_pattern = '> $'\n[session.commands.go]\n${command}`;
const [PATH, URL, TEXT] = ['type = "path"', 'type = "url"', 'type = "string"'];

describe('the grant to write', () => {
  test.each([PATH, 'type = "array", items = "path"'])('follows from %s', (type) => {
    expect(compiled(commandWith(type)).access).toMatchObject({
      read: [['.']],
      write: [[{ name: 'it' }]],
      network: false,
      inferred: ['write'],
    });
  });

  test.each([
    ['a string', commandWith(TEXT)],
    ['a credential file', commandWith('type = "credential_file"')],
    ['the path of a read-only tool', commandWith(PATH, { tool: 'read_only = true' })],
    ['a path beside an empty [filesystem]', commandWith(PATH, { rest: '[filesystem]' })],
    ["the path of a session's command", sessionWith(`template = "open {it}"\nargs.it = { ${PATH}, required = true }`)],
  ])('does not follow from %s', (_, text) => {
    const { write, create, inferred } = compiled(text).access;
    expect([write, create, inferred]).toEqual([[], [], undefined]);
  });

  test('is only what [filesystem] says, where there is one', () => {
    const { write, inferred } = compiled(commandWith(PATH, { rest: '[filesystem]\nwrite = ["build"]' })).access;
    expect([write, inferred]).toEqual([[['build']], undefined]);
  });
});

describe('the network', () => {
  test.each([
    ['a url', commandWith(URL)],
    ['a scope target', commandWith('type = "scope_target"')],
    ['a list of scope targets', commandWith('type = "array", items = "scope_target"')],
    ['a list of urls', commandWith('type = "array", items = "url"')],
    ["the url of a session's command", sessionWith(`template = "get {it}"\nargs.it = { ${URL}, required = true }`)],
    ["the target in a session's line", sessionWith("pattern = 'get (?P<target>.+)'\nextract_target = true")],
  ])('follows from %s, and the definition says so', (_, text) => {
    expect(compiled(text)).toMatchObject({
      access: { network: true, inferred: ['network'] },
      definition: { network: true },
    });
  });

  test.each([
    ['', TEXT, false],
    ['network = false', URL, false],
    ['network = []', URL, false],
    ['network = true', TEXT, true],
    ['network = ["*.example.org:8443"]', URL, ['*.example.org:8443']],
  ])('with %j and %s is %j, and is not marked as inferred', (tool, type, network) => {
    const { access, definition } = compiled(commandWith(type, { tool }));
    expect([access.network, access.inferred, definition.network]).toEqual([network, undefined, network !== false]);
  });
});

test('a cache is named after its tool, and limits are kept', () => {
  const text = commandWith(TEXT, { tool: 'memory_mb = 64\nprocesses = 8', rest: '[filesystem]\ncache = true' });
  expect(compiled(text).access).toMatchObject({ cache: 'tools/demo', memory_mb: 64, processes: 8 });
});

test.each([
  [{ tool: 'network = ["https://example.org/"]' }, '"https://example.org/" is not a host'],
  [{ rest: '[filesystem]\nwrite = [""]' }, 'a grant is empty'],
  [{ rest: '[filesystem]\nread = ["{other}"]' }, 'other'],
  [{ rest: '[filesystem]\nwrite = ["out/{it}"]' }, 'an array must be a whole grant'],
])('%j does not compile', (sections, message) => {
  const { value, diagnostics } = load(commandWith('type = "array", items = "path"', sections));
  expect(value).toBeUndefined();
  expect(diagnostics).toContainEqual(expect.objectContaining({ message: expect.stringContaining(message) }));
});
