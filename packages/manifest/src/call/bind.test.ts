import { outcomeOf, prepare, toolOf } from '../../test/fixtures.ts';

const withArgument = (keys, more = '') => toolOf(`exec = ["run", "{a}"]\n${more}`, { a: keys });

test.each([
  ['type = "integer"', { a: '5' }, { a: 5 }],
  ['type = "integer"', { a: null }, {}],
  ['type = "integer"', {}, {}],
  ['type = "string"', { a: '' }, {}],
  ['type = "array", items = "port"', { a: [] }, {}],
  ['type = "literal_text", required = true', { a: '' }, { a: '' }],
  ['type = "integer", default = 5', {}, { a: 5 }],
  ['type = "integer", default = 5', { a: null }, { a: 5 }],
  ['type = "integer", default = 5', { a: 0 }, { a: 0 }],
  ['type = "integer", default = 0', {}, { a: 0 }],
  ['type = "boolean", default = true', { a: false }, { a: false }],
  ['type = "boolean", default = false', {}, { a: false }],
  ['type = "duration", required = true, default = "5m"', {}, { a: 300 }],
  ['type = "port", default = 0', {}, {}],
  ['type = "integer", default = ""', {}, {}],
  ['type = "literal_text", default = ""', {}, {}],
  ['type = "scope_target", default = ""', {}, {}],
])('{ %s } binds %j as %j', (keys, given, bound) => {
  expect(prepare(withArgument(keys), given).invocation.arguments).toEqual(bound);
});

test.each([
  ['type = "integer"', { a: '5x' }, 'argument "a" must be a whole number'],
  ['type = "integer", default = 5', { a: '' }, 'argument "a" must be a whole number'],
  ['type = "port", default = 0', { a: 0 }, 'argument "a" must be at least 1'],
  ['type = "string", required = true', {}, 'argument "a" is required'],
  ['type = "string", required = true', { a: null }, 'argument "a" is required'],
  ['type = "string", required = true, default = ""', {}, 'argument "a" is required'],
  ['type = "string", required = true, default = "x"', { a: '' }, 'argument "a" must not be empty'],
  ['type = "array", items = "port", required = true', { a: [] }, 'argument "a" must not be empty'],
  ['type = "string"', { b: null }, 'unknown argument "b"'],
  ['type = "string"', { _scan_id: 'x' }, 'unknown argument "_scan_id"'],
  ['type = "string"', JSON.parse('{"__proto__": {"a": "x"}}'), 'unknown argument "__proto__"'],
])('{ %s } refuses %j', (keys, given, message) => {
  expect(outcomeOf(withArgument(keys), given)).toContain(message);
});

test("an argument's own default beats the command's, and a value beats both", () => {
  const [own, shared] = [', default = 1', ''].map((keys) => withArgument(`type = "port"${keys}`, 'defaults.a = 2'));
  expect([outcomeOf(own), outcomeOf(shared), outcomeOf(own, { a: 3 })].map(([, port]) => port)).toEqual([...'123']);
});

test('an argument may share its name with a property of every object', () => {
  const manifest = toolOf('exec = ["run", "{constructor}"]', { constructor: 'type = "string"' });
  expect([outcomeOf(manifest), outcomeOf(manifest, { constructor: 'x' })]).toEqual([['run'], ['run', 'x']]);
});

test('all faults of a call come back together', () => {
  const manifest = toolOf('template = "run {name} {count} {ref}"', {
    name: 'type = "string", required = true',
    count: 'type = "integer", max = 5',
    ref: 'type = "string"',
  });
  expect(outcomeOf(manifest, { nmae: 'x', count: 6, ref: '-x' })).toMatch(
    /^unknown argument "nmae".*"name".*; argument "name" is required; argument "count" must be at most 5; argument "ref" must not start/,
  );
});

test('every scope-checked value is a target, defaults and items included', () => {
  const manifest = toolOf('executor = "run"', {
    hosts: 'type = "array", items = "scope_target"',
    proxy: 'type = "url", scope_check = true, default = "http://proxy.test:8080"',
    unset: 'type = "cidr"',
    note: 'type = "string"',
  });
  expect(prepare(manifest, { hosts: ['A.test', '::1'], note: '10.9.9.9' }).invocation.targets).toEqual([
    { argument: 'hosts', value: 'a.test' },
    { argument: 'hosts', value: '::1' },
    { argument: 'proxy', value: 'proxy.test' },
  ]);
});

describe('a sensitive value', () => {
  const ARGS = { key: 'type = "string", sensitive = true', user: 'type = "string"' };

  test('reaches the program, and is masked wherever it stands in the record', () => {
    const manifest = toolOf('exec = ["run", "{user}:{key}"]\nstdin = "{key}!"\nenv.KEY = "{key}"', ARGS);
    const shown = (key) => ({
      arguments: { key, user: 'me' },
      operation: { argv: ['run', `me:${key}`], stdin: `${key}!`, env: { KEY: [key] } },
    });
    expect(prepare(manifest, { key: 'hunter2', user: 'me' })).toMatchObject({
      invocation: shown('hunter2'),
      masked: shown('<7>'),
    });
  });

  // prettier-ignore
  describe.each([
    ['type = "literal_text"', 'x "31337"'],
    ['type = "integer"', 31_337],
    ['type = "string", default = "31337"', undefined],
    ['type = "scope_target"', 'a31337.test'],
    ['type = "url", scope_check = true', 'https://a31337.test/'],
    ['type = "array", items = "port"', [1, 31_337]],
    ['type = "object"', { pin: 31_337 }],
  ])('of { %s }', (keys, key) => {
    test.each([
      'executor = "run"',
      'exec = ["run", ["-k", "{key}"]]\nstdin = "{key}"\nenv.KEY = "{key}"',
      `template = "run {_c}"\nconditionals.c = { when = "key != ''", template = "-k {key}" }`,
    ])('is nowhere in the record of %j', (command) => {
      const { invocation, masked } = prepare(toolOf(command, { key: `${keys}, sensitive = true` }), { key });
      expect(JSON.stringify(invocation.operation)).toContain('31337');
      expect(JSON.stringify(masked)).not.toContain('31337');
      expect(masked.operation.argv).toHaveLength(invocation.operation.argv.length);
    });
  });

  test('leaves nothing to mask when it is unset', () => {
    const { invocation, masked } = prepare(toolOf('executor = "run"', ARGS), { user: 'me' });
    expect(masked).toBe(invocation);
  });
});

describe('numbers', () => {
  const ID = '9223372036854775001';
  const tool = withArgument(
    `type = "object", numbers.properties = { id.type = "integer", rate.type = "number", either.type = ["integer", "string"], below.items."$ref" = "#" }`,
  );

  test('turns long digits into a number where it says, and nowhere else', () => {
    expect(outcomeOf(tool, { a: { below: [{ id: `-${ID}`, name: ID }], either: ID, id: ID } })).toEqual([
      'run',
      `{"below":[{"id":-${ID},"name":"${ID}"}],"either":"${ID}","id":${ID}}`,
    ]);
  });

  test('refuses a fraction that could go out only rounded or as text', () => {
    expect(outcomeOf(tool, { a: { rate: '0.12345678901234567891' } })).toContain('more digits');
  });

  test('is only for JSON', () => {
    expect(() => withArgument('type = "string", numbers.type = "integer"')).toThrow('inapplicable_key');
  });
});
