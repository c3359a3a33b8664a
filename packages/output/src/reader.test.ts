import { inspect } from 'node:util';
import { BIG, mismatch, reading } from '../test/read.ts';
import { outputReader } from './index.ts';

const read = (raw, schema?, format = 'json') => reading(format)(raw, schema);

describe('text', () => {
  test.each([
    { properties: { raw_output: { type: 'string', maxLength: 1 } } },
    { properties: { raw_output: { type: 'integer' } } },
    { required: ['other'] },
    { additionalProperties: false },
    { type: 'string' },
  ])('can fail %j', async (schema) => {
    await expect(read('ab', schema, 'text')).rejects.toMatchObject(mismatch);
  });
});

describe('JSON', () => {
  test.each([
    [`[${BIG}, -${BIG}, 9007199254740991, "${BIG}"]`, [BIG, `-${BIG}`, 9007199254740991, BIG]],
    ['[1e999, -1.5E+400, 1e21, 0.12345678901234567890]', ['1e999', '-1.5E+400', 1e21, '0.12345678901234567890']],
    [
      '[90071992547409.93, 1e-400, 1.00000000000000000001e5]',
      ['90071992547409.93', '1e-400', '1.00000000000000000001e5'],
    ],
    ['[0.1, 1.50, 1e3, 0e9, -0.100000000000000000000, 4.9E-324]', [0.1, 1.5, 1000, 0, -0.1, 5e-324]],
    ['[0.10000000000000001, 0.30000000000000004, 100.00003051757812]', [0.1, 0.1 + 0.2, 100 + 2 ** -15]],
    [`{"a\\"\\\\": ${BIG}, "b": "\\" ${BIG} ["}`, { 'a"\\': BIG, b: `" ${BIG} [` }],
    [BIG, BIG],
    [`[${BIG}.0, -${BIG}.25]`, [`${BIG}.0`, `-${BIG}.25`]],
    ['\ufeff{"a":1}\r\n', { a: 1 }],
  ])('reads %s', async (raw, value) => {
    expect(await read(raw)).toEqual(value);
  });

  test('reads empty output as what the schema asks for', async () => {
    const values = await Promise.all([{}, { type: 'object' }, { type: 'array' }].map((schema) => read('\n', schema)));
    expect(values).toEqual([null, {}, []]);
    await expect(read('', { type: 'object', required: ['id'] })).rejects.toMatchObject(mismatch);
  });

  test('keeps __proto__ as data', async () => {
    const raw = '{"__proto__":{"admin":true}}';
    const value = await read(raw, { type: 'object' });
    expect([JSON.stringify(value), value.admin]).toEqual([raw, undefined]);
  });

  test('nests 256 levels and no more', async () => {
    const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    expect(JSON.stringify(await read(nested(256)))).toBe(nested(256));
    for (const depth of [257, 4e6]) await expect(read(nested(depth))).rejects.toThrow('256 levels deep at line 1');
  });

  test('takes one pass over long strings and numbers', async () => {
    expect(await read(`"${'\\"'.repeat(4e6)}"`)).toHaveLength(4e6);
    expect(await read(`0.${'1'.repeat(8e6)}`)).toHaveLength(8e6 + 2);
    expect(await read(`0.1${'0'.repeat(8e6)}`)).toBe(0.1);
  });

  test.each([
    ['{\n  "a": hunter2\n}', 'is not valid JSON at line 2, column 8'],
    ['["hunter2",]', 'is not valid JSON at line 1, column 12'],
    ['{"hunter2": [1', 'is JSON that breaks off at line 1, column 15'],
    ['{} "hunter2"', 'is not valid JSON at line 1, column 4'],
    [`{${BIG}: "hunter2"}`, 'is not valid JSON at line 1, column 2'],
  ])('locates the fault in %j without quoting it', async (raw, reason) => {
    const error = await read(raw).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'output_unparsable', message: `the output ${reason}` });
    expect(inspect(error)).not.toContain('hunter2');
  });

  test('finds a fault where valid JSON stops, and no sooner', async () => {
    const text = String.raw`{"a": [[], {}, -0.5e+3, true, null], "\"": {"b": "\\"}}`;
    await expect(read(`${text} ?`)).rejects.toThrow(`at line 1, column ${text.length + 2}`);
  });
});

describe('a schema', () => {
  test('wraps a list only where it wants an object', async () => {
    expect(await read('[1]', { type: 'object', required: ['parsed_output'] })).toEqual({ parsed_output: [1] });
    expect(await read('[1]', { properties: {} })).toEqual({ parsed_output: [1] });
    expect(await read('[1]', { type: ['object', 'array'] })).toEqual([1]);
  });

  test('changes nothing', async () => {
    const schema = { properties: { a: { type: 'integer', default: 1 }, constructor: { type: 'string' } } };
    expect(await read('{"extra":"1"}', schema)).toEqual({ extra: '1' });
  });

  test.each([
    [{ type: 'integer' }, '5', '"5"'],
    [{ type: 'integer', minimum: 0 }, BIG, `-${BIG}`],
    [{ type: 'integer' }, BIG, `"${BIG}"`],
    [{ type: 'string' }, BIG, '5'],
    [{ type: 'number' }, '1e999', 'null'],
    [{ format: 'date' }, '"2024-02-29"', '"2023-02-29"'],
    [{ prefixItems: [{ type: 'string' }], items: false }, '["a"]', '["a",1]'],
    [{ $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }] }, '["a",1]', '[1]'],
    [{ definitions: { n: { type: 'null' } }, items: { $ref: '#/definitions/n' } }, '[null]', '[1]'],
    [{ uniqueItems: true }, '[{"valueOf":1},{"valueOf":2}]', '[{"a":1,"b":2},{"b":2,"a":1}]'],
    [{ anyOf: [{ properties: { valueOf: {} } }, {}], unevaluatedProperties: false }, '{"valueOf":1}', '{"toString":1}'],
    [
      { anyOf: [{ additionalProperties: { type: 'null' } }, {}], unevaluatedProperties: false },
      '{"a":null}',
      '{"a":1}',
    ],
    [{ pattern: '^(a+)+$' }, '"aa"', `"${'a'.repeat(40)}b"`],
    [{ allOf: [{ pattern: 'a' }, { pattern: 'b' }] }, '"ab"', '"a"'],
    [{ pattern: '^[[:alpha:]]\\-$' }, '"a-"', '"1-"'],
    [{ patternProperties: { '^(a+)+$': true }, additionalProperties: false }, '{"a":1}', `{"${'a'.repeat(40)}b":1}`],
  ])('%j accepts %s and refuses %s', async (schema, good, bad) => {
    await expect(read(good, schema)).resolves.toBeDefined();
    await expect(read(bad, schema)).rejects.toMatchObject(mismatch);
  });

  test.each(['^.$', '^\\s$', '^\\S$', '^[\\s.]$', '^[^\\S\\n]$', '^[^]$', '[]', '^[[\\b]$', '^\\u00e9|\\p{Lu}$'])(
    'reads the pattern %s as a client does',
    async (pattern) => {
      const reader = await outputReader({ format: 'json', schema: { pattern } });
      for (const text of 'aA.[é😀 \b\n\r\v\u0085\u00a0\u2028\u200b\u3000\ufeff') {
        const matches = await reader.read(JSON.stringify(text)).then(Boolean, () => false);
        expect([text, matches]).toEqual([text, new RegExp(pattern, 'u').test(text)]);
      }
    },
  );

  test('names its own rule in a mismatch, and nothing of the output', async () => {
    await expect(read('{"hunter2":"hunter2"}', { additionalProperties: { type: 'integer' } })).rejects.toThrow(
      /^the output does not match its schema: the value at \.\* must be integer \(#\/additionalProperties\/type\)$/,
    );
  });

  const ROWS = { type: 'array', items: { properties: { port: { type: 'integer' }, 'a/b~': { type: 'null' } } } };
  test.each([
    ['json', '"hunter2"', ROWS, 'the value must be array'],
    ['json', '[{}, {"port": "hunter2"}]', ROWS, 'the value at [1].port must be integer'],
    ['jsonl', '{"a/b~": 1}', ROWS, 'the value at [0]["a/b~"] must be null'],
    ['csv', 'port\n80\nhunter2\n', ROWS, 'the value at [1].port must be integer'],
    ['json', '{"4321": [{"port": ""}]}', { additionalProperties: ROWS }, 'the value at .*[0].port must be integer'],
  ])('says where %s %j fails it', async (format, raw, schema, reason) => {
    const error = await read(raw, schema, format).catch((thrown) => thrown);
    expect(error.message).toContain(`: ${reason} (#`);
    expect(inspect(error)).not.toMatch(/hunter2|4321/);
  });

  test("may share its $id with another tool's", async () => {
    const $id = 'urn:example:result';
    expect([await read('1', { $id, type: 'integer' }), await read('"a"', { $id, type: 'string' })]).toEqual([1, 'a']);
  });

  test('logs nothing about an unknown format', async () => {
    const warn = jest.spyOn(console, 'warn');
    expect(await read('"a"', { format: 'colour' })).toBe('a');
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([
    { type: 'text' },
    { properties: { a: 'string' } },
    { $ref: '#/$defs/absent' },
    { $ref: 'urn:example:elsewhere' },
    { pattern: '(?=a)' },
    { $async: true, type: 'string' },
  ])('%j is invalid', async (schema) => {
    await expect(outputReader({ format: 'text', schema })).rejects.toMatchObject({ code: 'output_schema_invalid' });
  });
});

test.each([
  ['jsonl', []],
  ['csv', ['papaparse']],
  ['xml', ['saxes']],
])('%s loads only %j, when it first reads', async (format, expected) => {
  const loaded = [];
  jest.resetModules();
  for (const name of ['papaparse', 'saxes']) jest.doMock(name, () => loaded.push(name) && jest.requireActual(name));
  const reader = await (await import('./index.ts')).outputReader({ format });
  expect(loaded).toEqual([]);
  await reader.read('');
  expect(loaded).toEqual(expected);
});

test.each([
  [{ type: 'object', properties: { raw_output: { type: 'string', description: 'Log' } } }, []],
  [{ maxProperties: 1 }, ['ajv']],
  [{ propertyNames: { pattern: 'raw' } }, ['ajv', 're2js']],
])('%j loads only %j', async (schema, expected) => {
  const loaded = [];
  jest.resetModules();
  for (const name of ['ajv', 're2js']) jest.doMock(name, () => loaded.push(name) && jest.requireActual(name));
  await (await import('./index.ts')).outputReader({ format: 'text', schema });
  expect(loaded).toEqual(expected);
});

describe('output may have 4 million values', () => {
  const MOST = 4_000_000;

  test.each([
    ['that many', () => `[${'0,'.repeat(MOST - 1)}0]`, MOST],
    ['more in a string', () => `["${'{},'.repeat(MOST)}"]`, 1],
  ])('JSON with %s is read', async (_, raw, length) => {
    expect((await read(raw())).length).toBe(length);
  });

  test.each([
    ['json', 'items', () => `[${'0,'.repeat(MOST)}0]`],
    ['json', 'objects', () => `[${'{},'.repeat(MOST * 2)}0]`],
    ['jsonl', 'lines', () => '0\n'.repeat(MOST + 1)],
    ['jsonl', 'lines and items', () => '[0]\n'.repeat(MOST / 2) + '0'],
    ['csv', 'rows', () => 'a\n'.repeat(MOST + 1)],
    ['csv', 'columns', () => `${'a|'.repeat(MOST)}a\n`],
    ['xml', 'elements', () => `<r>${'<a/>'.repeat(MOST)}</r>`],
    ['xml', 'attributes', () => `<r>${'<a b = ""/>'.repeat(MOST / 2)}</r>`],
  ])('%s with more %s is refused before it is built', async (format, _, raw) => {
    await expect(read(raw(), undefined, format)).rejects.toMatchObject({
      code: 'output_too_large',
      message: expect.stringContaining('4 million values'),
    });
  });
});

describe('under the memory cap', () => {
  test('a CSV header of 16 MiB is read', async () => {
    expect(await read(`${'a'.repeat(2 ** 24)}\n`, undefined, 'csv')).toEqual([]);
  });

  test('so are many rows whose columns have numbers for names', async () => {
    const rows = await read(`host,200,404,1000\n${'a,1,2,3\n'.repeat(100_000)}`, undefined, 'csv');
    expect([rows.length, rows.at(-1)]).toEqual([100_000, { host: 'a', 200: '1', 404: '2', 1000: '3' }]);
  });

  test('contains looks through a long list, and says when it finds too few or too many', async () => {
    const contains = { anyOf: [{ type: 'string' }, { type: 'object' }, { type: 'null' }] };
    const endingIn = (items) => read(`[${'0,'.repeat(1e6)}${items}]`, { type: 'array', contains, maxContains: 1 });
    expect((await endingIn('null')).length).toBe(1e6 + 1);
    for (const items of ['0', 'null,null']) await expect(endingIn(items)).rejects.toThrow('must contain at least 1');
  });
});

test('the tests of limits do run under that cap', () => {
  expect(() => Buffer.alloc(2 ** 30)).toThrow('allocation failed');
});
