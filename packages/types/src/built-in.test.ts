import fc from 'fast-check';
import { refusal, typeOf } from '../test/fixtures.ts';
import { canonicalText } from './internal.ts';

const MAX = Number.MAX_SAFE_INTEGER;
const METACHARACTERS = [...';|&$`(){}[]<>!'];
const CONTROLS = [...'\0\t\n\r\x1b\x1f\x7f\x85\x9f'];
const NOT_TEXT = [5, true, null, ['a'], {}, 'a\ud800', '\udc00a'];
const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
const hostName = (length) => `${'a'.repeat(63)}.`.repeat(3) + 'b'.repeat(length - 192);
const within = (characters) => characters.map((character) => `a${character}b`);

// prettier-ignore
const TYPES = {
  string: {
    keeps: [`it's "quoted" #1`, ' outer ', '日本語 مرحبا 😀', 'a\\b*?~=%,^\xa0'],
    refuses: [...within(METACHARACTERS), ...within(CONTROLS), ...NOT_TEXT],
  },
  "regex_match, pattern = '^a.*$'": { keeps: ['a', 'a b'], refuses: ['ba', 'a;'] },
  literal_text: {
    keeps: ['', `fix(api)!: don't "crash" #12\n\nbody`, METACHARACTERS.join(''), '\t\r\x1b\u200b', 'e\u0301', 'a'.repeat(32_768), 'é'.repeat(16_384)],
    refuses: ['a\0b', 'a'.repeat(32_769), `${'é'.repeat(16_384)}a`, ...NOT_TEXT],
  },
  file_text: {
    keeps: ['', '\ufeffa\r\n', 'é'.repeat(2 ** 19)],
    refuses: ['a\0b', `${'é'.repeat(2 ** 19)}a`, ...NOT_TEXT],
  },
  agent_summary: {
    keeps: ['', 'two\nlines; $(fine) 日本'],
    turns: within([...'\u200b\u200d\u202e\u2066\ufeff\xad\u{e0041}']).map((text) => [text, 'ab']),
    refuses: ['a\0b', 'a'.repeat(32_769), ...NOT_TEXT],
  },
  integer: {
    keeps: [0, -7, MAX, -MAX],
    turns: [['5', 5], ['-5', -5], ['-0', 0], [-0, 0], ['010', 10], [`${MAX}`, MAX]],
    refuses: ['', ' 5', '5\n', '+5', '0x10', '1_000', '5x', '1e3', '5.0', '５', 'NaN', NaN, Infinity, 1.5, MAX + 1, -MAX - 1, '18446744073709551616', '-9223372036854775809', '9'.repeat(1e6), true, [5], null],
  },
  'integer, min = 1, max = 10': { keeps: [1, 10], refuses: [0, 11, '11'] },
  'integer, min = 1, max = 10, clamp = true': { keeps: [1, 5, 10], turns: [[0, 1], ['11', 10]], refuses: ['5x', 10.5] },
  'integer, min = 0.5, max = 2.5, clamp = true': { turns: [[0, 1], [3, 2]] },
  'integer, allowed = [1, 3]': { keeps: [1], turns: [['3', 3]], refuses: [2] },
  port: { keeps: [1, 65_535], turns: [['443', 443]], refuses: [0, 65_536, -1, '', '0x50', 80.5] },
  'port, clamp = true': { turns: [[0, 1], [65_536, 65_535]] },
  number: {
    keeps: [0, -2.5, 1e-9],
    turns: [['2.50', 2.5], ['-3', -3], ['-0.00', 0], ['0100', 100], ['0.0000005', 5e-7], [`1${'0'.repeat(21)}.0`, 1e21]],
    refuses: ['9007199254740993', '0.10000000000000000001', `0.${'0'.repeat(1e6)}1`, '', '0x10', '1_000', '5x', '1e3', '1,5', 'NaN', 'Infinity', NaN, Infinity, '9'.repeat(400), false],
  },
  'number, allowed = [5e-7]': { keeps: [5e-7], refuses: [5e-8] },
  'number, min_float = 0.1, max_float = 0.9': { keeps: [0.1, 0.9], refuses: [0.099, 0.901] },
  boolean: { keeps: [true, false], turns: [['true', true], ['false', false]], refuses: ['True', 'yes', '1', 1, 0, '', null] },
  'enum, allowed = ["fast", "-x", "a;b"]': { keeps: ['fast', '-x', 'a;b'], refuses: ['Fast', 'fast ', 'fas', '', ['fast']] },
  duration: {
    keeps: [0, 30],
    turns: [['30', 30], ['30s', 30], ['5m', 300], ['1h30m', 5400], ['1h1m1s', 3661]],
    refuses: ['', 's', '1d', '5M', '30m1h', '1h30', '1.5h', '5 m', '-5', -5, 1.5, `${MAX}h`, true],
  },
  'duration, min = 60, max = 120': { turns: [['1m', 60], ['2m', 120]], refuses: ['59s', '2m1s'] },
  ip_address: {
    keeps: ['10.0.1.5', '0.0.0.0', '255.255.255.255', '::1', '2001:db8::1'],
    turns: [['2001:DB8:0:0:0:0:0:1', '2001:db8::1'], ['::ffff:a00:105', '10.0.1.5']],
    refuses: ['010.0.1.5', '0x0a.0.1.5', '10.1', '167772421', '10.0.1.256', '10.0.1.5 ', '10.0.1.5/32', 'fe80::1%eth0', '[::1]', 'example.com', '', 5],
  },
  cidr: {
    keeps: ['10.0.1.0/24', '10.0.1.5/32', '0.0.0.0/0', '2001:db8::/128'],
    turns: [['::ffff:10.0.1.0/120', '10.0.1.0/24']],
    refuses: ['10.0.1.0', '10.0.1.0/33', '::/129', '10.0.1.0/024', '10.0.1.0/', '10/8', '010.0.1.0/24', '10.0.1.0/255.255.255.0'],
  },
  scope_target: {
    keeps: ['10.0.1.5', '10.0.1.0/24', '::1', 'localhost', 'a-b.example.com', 'axn--b.example', hostName(253)],
    turns: [['Example.COM.', 'example.com']],
    refuses: [hostName(254), `${'a'.repeat(64)}.com`, '*.example.com', 'xn--e1a.com', 'a.XN--e1a.com', 'bücher.de', ' example.com', 'example.com ', 'a.com b.com', 'a..com', '-a.com', 'a.com:80', '10.0.1.1-9', '10.0.1.1,2', '0x7f.1', '2130706433', ''],
  },
  url: {
    keeps: ['http://example.com/', 'https://example.com:8443/a?b=1&c=(2)#d'],
    turns: [['HTTPS://Example.com:443/a/../b c', 'https://example.com/b%20c'], ['http://0x0a.1', 'http://10.0.0.1/']],
    refuses: ['example.com', '/path', 'http://', 'ftp://example.com/', 'file:///a', 'javascript:1', 'http://user@example.com', 'http://:pass@example.com', ''],
  },
  'url, schemes = ["FTP"]': { keeps: ['ftp://example.com/'], refuses: ['https://example.com/'] },
  'url, scope_check = true': { keeps: ['http://[::1]/'], refuses: ['http://{a,b}.example.com/'] },
  msf_options: {
    keeps: ['set LPORT 4444', 'LPORT 4444', 'set A 1; B two words;set C 3', 'set A 1;'],
    refuses: ['run', 'set LPORT', 'set A 1; run', 'set A 1;; set B 2', ';', 'set A $HOME', 'set A 1\nrun', 'set A 1 | b'],
  },
  json: {
    keeps: [{ a: [1, null, '$(b)'] }, [], 5, false, nested(32)],
    turns: [['{"a": 1}', { a: 1 }], ['"text"', 'text'], ['null', null]],
    refuses: ['{a: 1}', '', nested(33), JSON.stringify(nested(33)), [2 ** 53], '[1e30]', [NaN]],
  },
  object: { keeps: [{}, { a: nested(31) }], turns: [['{"a": []}', { a: [] }]], refuses: [[], '[]', 5, 'null', { a: nested(32) }] },
  'array, items = "string"': {
    keeps: [[], ['a', 'b c'], Array(256).fill('a')],
    refuses: ['a', '["a"]', ['a;'], [''], [null], [['a']], Array(2), Array(257).fill('a')],
  },
  'array, items = "json"': { keeps: [[null]], refuses: [Array(1)] },
  'array, items = "literal_text"': { keeps: [['', 'a;']] },
  'array, items = "integer", max = 9, max_items = 2': { turns: [[['1', 9], [1, 9]]], refuses: [[1, 10], [1, 2, 3]] },
  'array, items = "string", max_items = 300': { keeps: [Array(300).fill('a')] },
  'string, max_length = 2': { keeps: ['ab', '😀😀'], refuses: ['abc'] },
  "string, pattern = 'b'": { keeps: ['b', 'abc'], refuses: ['ac'] },
  "literal_text, pattern = '^a$'": { keeps: ['a'], refuses: ['a\n', 'b\na'] },
  "string, pattern = '^(a+)+$'": { keeps: ['a'.repeat(40)], refuses: [`${'a'.repeat(40)}b`, `${'a'.repeat(30_000)}b`] },
  'literal_text, sanitize = ["injection"]': { keeps: ['a b'], refuses: ['a;b', 'a\nb'] },
  'string, scope_check = true': { keeps: ['example.com'], refuses: ['example.com 10.9.9.9'] },
};

const titled = (value) => [(JSON.stringify(value) ?? '').slice(0, 60), value];

describe.each(Object.entries(TYPES))('%s', (written, { keeps = [], turns = [], refuses = [] }) => {
  const type = typeOf(written);

  for (const [given, normal] of [...keeps.map((value) => [value, value]), ...turns]) {
    test(`accepts ${titled(given)[0]}`, () => expect(type.normalise(given)).toEqual(normal));
  }
  for (const [title, value] of refuses.map(titled)) {
    test(`refuses ${title}`, () => expect(refusal(type, value).code).toBe('invalid_argument'));
  }
  test('gives a value or a refusal for any input, and never anything else', () => {
    const property = fc.property(fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' })), (value) => {
      try {
        return type.normalise(value) !== undefined;
      } catch (error) {
        return error.code === 'invalid_argument';
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

test('the refusal of a metacharacter names it and points to literal_text', () => {
  expect(refusal(typeOf('string'), 'a|b')).toMatchObject({
    message: expect.stringContaining('"|"'),
    hint: expect.stringContaining('literal_text'),
  });
});

test('a number is spelt as a plain decimal, which reads back as the same number', () => {
  const spelt = (value) => canonicalText(value, 'number');
  expect([5e-7, -1.25e-7, 1.5e21].map(spelt)).toEqual(['0.0000005', '-0.000000125', '1500000000000000000000']);
  const type = typeOf('number');
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(finite, (value) => type.normalise(spelt(value)) === value),
    { seed: 1, numRuns: 2000 },
  );
  expect(refusal(typeOf('number, min = 5e-7'), 0).message).toBe('must be at least 0.0000005');
});

test('the refusal of an integer tells a fraction from a number that is too large', () => {
  expect(refusal(typeOf('integer'), 1.5).message).toContain('whole number');
  expect(refusal(typeOf('integer'), 2 ** 53).message).toContain('rounded');
  expect(refusal(typeOf('integer'), String(2n ** 64n)).message).toContain('64 bits');
});

test('the refusal of an item says which', () => {
  expect(refusal(typeOf('array, items = "port"'), [80, 0]).message).toBe('item 2 must be at least 1');
});

test.each(Object.keys(TYPES))('a refusal by %s does not quote the value', (written) => {
  const { message, hint } = refusal(typeOf(written), 'hunter2;\0');
  expect(message + hint).not.toContain('hunter2');
});

test('a JSON value is copied, so it cannot change after it was judged', () => {
  const given = { list: [1] };
  const judged = typeOf('json').normalise(given);
  given.list.push(2);
  expect(judged).toEqual({ list: [1] });
});

test.each([
  ['ip_address', '10.0.1.5', ['10.0.1.5']],
  ['cidr', '10.0.1.0/24', ['10.0.1.0/24']],
  ['scope_target, scope_check = false', 'Example.com', ['example.com']],
  ['array, items = "scope_target"', ['a.com', '::1'], ['a.com', '::1']],
  ['string, scope_check = true', 'Example.com.', ['example.com']],
  ['url, scope_check = true', 'https://Example.com:8443/a.com', ['example.com']],
  ['url, scope_check = true', 'http://[::ffff:10.0.1.5]/', ['10.0.1.5']],
  ['url', 'https://example.com/', []],
  ['string', '10.0.1.5', []],
])('%s puts %j to the scope as %j', (written, value, targets) => {
  const type = typeOf(written);
  expect(type.targets(type.normalise(value))).toEqual(targets);
});

// prettier-ignore
test.each([
  ["string, pattern = '^a+$', max_length = 9", { type: 'string', pattern: '^a+$', maxLength: 9 }],
  ["string, pattern = '(?i)^a$'", { type: 'string' }],
  ['enum, allowed = ["a", "b"]', { type: 'string', enum: ['a', 'b'] }],
  ['integer, min = 0, allowed = [1, 2]', { type: 'integer', minimum: 0, enum: [1, 2] }],
  ['port', { type: 'integer', minimum: 1, maximum: 65_535 }],
  ['number, min_float = 0.5, max_float = 1.5', { type: 'number', minimum: 0.5, maximum: 1.5 }],
  ['boolean', { type: 'boolean' }],
  ['path', { type: 'string' }],
  ['object', { type: 'object' }],
  ['json', {}],
  ['array, items = "integer", max = 3', { type: 'array', items: { type: 'integer', maximum: 3 }, maxItems: 256 }],
])('%s is described as %j', (written, schema) => {
  expect(typeOf(written).jsonSchema).toEqual(schema);
});
