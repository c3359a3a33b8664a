import { execFileSync } from 'node:child_process';
import { BIG, expectUnparsable, mismatch, reading } from '../test/read.ts';

const read = reading('csv');
const rowsOf = (properties, required = []) => ({ type: 'array', items: { properties, required } });

test.each([
  ['', []],
  ['\r\n \n', []],
  ['a,b\n', []],
  ['a,b\n007,"x\r\ny ""z"""', [{ a: '007', b: 'x\r\ny "z"' }]],
  [
    '\ufeff\r\na,b\r\n\r\n1,2\n \n"3"",","4\r"\r\n,\r\n\n',
    [
      { a: '1', b: '2' },
      { a: '3",', b: '4\r' },
    ],
  ],
  ['a,b\r1,"2\n"\r', [{ a: '1', b: '2\n' }]],
  ['a,b\n5" disk, x \n', [{ a: '5" disk', b: ' x ' }]],
  ['a\n\nx\r\n\r\n', [{ a: '' }, { a: 'x' }, { a: '' }]],
  ['id,id,,id_2,""\n1,2,3,4,5', [{ id: '1', id_3: '2', column_3: '3', id_2: '4', column_5: '5' }]],
])('reads %j', async (raw, rows) => {
  expect(await read(raw)).toEqual(rows);
});

test('reads UTF-16 after its mark', async () => {
  expect(await read(Buffer.from('\ufeffa\tb\r\né\t😀\r\n', 'utf16le'))).toEqual([{ a: 'é', b: '😀' }]);
});

test('asks for the charset of UTF-16 that has no mark', async () => {
  await expect(read(Buffer.from('a,b\n1,2', 'utf16le'))).rejects.toMatchObject({
    hint: expect.stringContaining('charset'),
  });
});

test('keeps __proto__ as data', async () => {
  const rows = await read('__proto__,constructor\n1,2', rowsOf({}));
  expect(JSON.stringify(rows)).toBe('[{"__proto__":"1","constructor":"2"}]');
});

test('refuses a header that its rows would multiply past any use', async () => {
  // As a JSON list, the name takes 64 KiB.
  const withRows = (count) => read(`${'a'.repeat(2 ** 16 - 4)}\n${'1\n'.repeat(count)}`);
  expect((await withRows(4096)).length).toBe(4096);
  await expect(withRows(4097)).rejects.toMatchObject({ code: 'output_too_large' });
});

test.each([
  ['a,b\n1,"hunter2\n2,3\n', 'is CSV with a quote that never closes at line 2, column 3'],
  ['\n"hunter2', 'is CSV with a quote that never closes at line 2, column 1'],
  ['a,b\n1,"hunter2"x"\n', 'is CSV with a stray quote in the quoted cell at line 2, column 3'],
  ['a,b\n"1\n",2\nhunter2\n', 'is CSV whose header has 2 cells, but the row has 1 at line 4, column 1'],
  ['a;b\n1;2;hunter2\n', 'is CSV whose header has 2 cells, but the row has 3 at line 2, column 1'],
  ['hunter2\na,b\n1,2\n', 'is CSV whose header has 1 cell, but the row has 2 at line 2, column 1'],
  ['hunter2\na;b\n1;2\nEnd\n', 'is CSV whose rows have more cells than the header at line 1, column 1'],
  ['a,b;c\n1,2;hunter2\n', 'is CSV that two separators fit equally well at line 1, column 1'],
])('locates the fault in %j', (raw, reason) => expectUnparsable(read(raw), reason));

describe('the separator', () => {
  test.each([
    ['a|b\n1|2', { a: '1', b: '2' }],
    ['a\tb\n1,2;3\t', { a: '1,2;3', b: '' }],
    ['a;b\n1,5;2,5', { a: '1,5', b: '2,5' }],
    ['a;"b,c"\n1;"2,3"', { a: '1', 'b,c': '2,3' }],
    ['a;b;net, EUR\nx;y;1,5', { a: 'x', b: 'y', 'net, EUR': '1,5' }],
    ['a,b,c;d\n1,2,3;4', { a: '1', b: '2', 'c;d': '3;4' }],
    ['id,a||b\n1,xy', { id: '1', 'a||b': 'xy' }],
    ['sep=;\r\na;b,c\r\n1;2,3', { a: '1', 'b,c': '2,3' }],
    ['a\nx;y|z\t', { a: 'x;y|z\t' }],
    ['"a,b"\n"1,2"', { 'a,b': '1,2' }],
  ])('of %j is found', async (raw, row) => {
    expect(await read(raw)).toEqual([row]);
  });

  test.each([
    ['a,b;c\n1,2;3', ';', [{ 'a,b': '1,2', c: '3' }]],
    ['a||b\nxy', ',', [{ 'a||b': 'xy' }]],
    ['tags\nx;y\ny;z', ',', [{ tags: 'x;y' }, { tags: 'y;z' }]],
  ])('of %j is in doubt until it is named', async (raw, separator, rows) => {
    await expect(read(raw)).rejects.toMatchObject({ hint: expect.stringMatching(/(set|with) separator/) });
    expect(await reading('csv', { separator })(raw)).toEqual(rows);
  });

  test('may be any character', async () => {
    expect(await reading('csv', { separator: '^' })('a^b\n1,5^"^"')).toEqual([{ a: '1,5', b: '^' }]);
  });
});

describe.each([',', ';', '\t', '|'])('a table parted by %j', (separator) => {
  const saved = (text) => text.replaceAll('/', separator);
  const table = 'item/mass\n"a, b"/1\nnut/2\n';
  const rows = [
    { item: 'a, b', mass: '1' },
    { item: 'nut', mass: '2' },
  ];

  test.each([
    ['a space after each separator', 'item/ "mass"\n"a, b"/ 1\nnut/ 2\n'],
    ['spaces on both sides', 'item / mass\n"a, b" / 1\nnut / 2\n'],
    ['a space after each name', 'item /mass \n"a, b"/1\nnut/2\n'],
    ['a trailing separator', 'item/mass/\r\n"a, b"/1/\r\nnut/2/\r\n'],
    ['one on the header alone', 'item/mass/\n"a, b"/1\nnut/2\n'],
    ['one on the rows alone', 'item/mass\n"a, b"/1/\nnut/2/\n'],
    ['rows of separators alone', '/\nitem/mass\n/\n"a, b"/1\n///\nnut/2\n/\n'],
  ])('reads the same with %s', async (_, text) => {
    expect(await read(saved(text))).toEqual(rows);
  });

  test.each([
    ['a title', `Stock\n${table}`, 2],
    ['a title that is filled out', `Stock/\n/\n${table}`, 3],
    ['several lines of title', `Stock\nAs of May\n\n${table}`, 4],
  ])('with %s fails until header_row is set', async (_, text, line) => {
    await expect(read(saved(text))).rejects.toMatchObject({
      message: expect.stringMatching(/at line \d/),
      hint: expect.stringContaining('header_row'),
    });
    expect(await reading('csv', { headerRows: [line, line] })(saved(text))).toEqual(rows);
  });

  test.each([
    ['/kg', { item: 'a, b', 'mass kg': '1' }],
    ['name/(kg)', { 'item name': 'a, b', 'mass (kg)': '1' }],
  ])('with the second header row %j fails until header_row is set', async (second, row) => {
    const text = saved(table.replace('\n', `\n${second}\n`));
    await expect(read(text)).rejects.toMatchObject({
      message: 'the output is CSV whose second row may belong to the header at line 2, column 1',
      hint: expect.stringContaining('header_row'),
    });
    expect(await reading('csv', { headerRows: [1, 2] })(text)).toEqual([row, expect.anything()]);
    expect(await reading('csv', { headerRows: [1, 1] })(text)).toHaveLength(3);
  });

  test.each([
    ['item/mass\n"a, b"/1\n\ufeffitem/mass\nnut/2\n', 3],
    [`item/mass\n${table}`, 2],
  ])('%j, whose header is repeated, fails until header_row is set', async (text, line) => {
    await expect(read(saved(text))).rejects.toMatchObject({ message: expect.stringContaining(`at line ${line},`) });
    expect(await reading('csv', { headerRows: [1, 1] })(saved(text))).toEqual(rows);
  });

  test.each([
    ['Stock/\n', 2],
    ['\nStock/\nAs of May/\n/\n', 5],
  ])('below %j has the line of its header in the hint', async (title, line) => {
    const hint = expect.stringContaining(`header_row = ${line} if`);
    await expect(read(saved(title + table))).rejects.toMatchObject({ hint });
  });
});

test.each([
  ['a missing figure', 'item,mass\nbolt,n/a\nnut,2', undefined],
  ['words in a column of text', 'item,tag\nbolt,latest\nnut,2', rowsOf({ tag: { type: 'string' } })],
  ['an unnamed column of row labels', ',item\n0,bolt\n1,nut', undefined],
])('a first row with %s is data', async (_, raw, schema) => {
  expect(await read(raw, schema)).toHaveLength(2);
});

describe('a table of words', () => {
  const TABLE = 'name,city\nAda,London\nBob,Paris\n';
  const text = { type: 'string' };
  const people = rowsOf({ name: text, city: text });

  test.each([
    [`Report, March\n${TABLE}`, undefined, 'is spaced', 1, 2],
    ['Report, March\nname,city\n', undefined, 'is spaced', 1, 2],
    ['Sales, EUR\nname,2024\nAda,5\n', undefined, 'is spaced', 1, 2],
    [`Report,March\n${TABLE.replaceAll(',', ', ')}`, undefined, 'is spaced', 1, 2],
    [`"Report","March"\n${TABLE}`, undefined, 'is quoted', 1, 2],
    [`Report,March\n${TABLE.replace(/\w+/g, '"$&"')}`, undefined, 'is quoted', 1, 2],
    [`Report,March\n\n${TABLE}`, undefined, 'blank line', 1, 3],
    [`\nReport,March\r\n,\r\n${TABLE}`, undefined, 'blank line', 2, 4],
    [`,Home\n${TABLE}`, undefined, 'unnamed', 1, 2],
    [`Report,March\nBy,Eve\n${TABLE}`, people, 'schema names', 3, 3],
    [`name,Home\n${TABLE}`, people, 'schema names', 2, 2],
    ['Report\nname\nAda\n', rowsOf({ name: text }), 'schema names', 2, 2],
  ])('%j fails until header_row passes over its title', async (raw, schema, sign, line, header) => {
    await expect(read(raw, schema)).rejects.toMatchObject({
      message: expect.stringMatching(`${sign}.* at line ${line},`),
      hint: expect.stringContaining(`header_row = ${header} if`),
    });
    const rows = await reading('csv', { headerRows: [header, header] })(raw, schema);
    expect(rows.map(({ name }) => name)).toEqual(raw.match(/Ada|Bob/g) ?? []);
  });

  test.each([
    ['Home,Home\ncity,street\nLondon,Strand', undefined, 'Home city'],
    ['area,use\n[m2],[kind]\nlarge,shop', undefined, 'area [m2]'],
    ['size\n(UK)\nlarge', undefined, 'size (UK)'],
    ['first,home\nname,city\nAda,London', rowsOf({ 'first name': text }), 'first name'],
  ])('%j fails until header_row takes in its second row', async (raw, schema, name) => {
    await expect(read(raw, schema)).rejects.toMatchObject({
      message: expect.stringContaining('at line 2,'),
      hint: expect.stringContaining('header_row = [1, 2] if'),
    });
    expect((await reading('csv', { headerRows: [1, 2] })(raw, schema)).map((row) => name in row)).toEqual([true]);
  });

  test.each([
    ['nothing odd', TABLE, undefined],
    ['every cell quoted', TABLE.replace(/\w+/g, '"$&"'), undefined],
    ['quotes where there is a space', 'name,city\n"Ada L","New York"\n"Bob M","Le Mans"', undefined],
    ['a quoted header above figures', '"id","name"\n1,Ada\n2,Bob', undefined],
    ['a quoted header above truth values', '"up","on"\nTRUE,FALSE\nTRUE,TRUE', undefined],
    ['a blank line after every row', TABLE.replaceAll('\n', '\n\n'), undefined],
    ['line breaks in a cell', 'name,"home\n\ncity"\nAda,London\nBob,Paris', undefined],
    ['brackets in every row', 'level,thread\n[INFO],[main]\n[WARN],[pool]', undefined],
    ['an odd header that the schema names', 'name, city\n\nAda,London\nBob,Paris', people],
    ['a column that the schema names and it lacks', 'name,kind\nAda,city\nBob,town', people],
  ])('with %s needs no setting', async (_, raw, schema) => {
    expect(await read(raw, schema)).toHaveLength(2);
  });
});

describe('a typed cell', () => {
  test.each([
    [{ type: 'integer' }, ' -007', -7],
    [{ type: 'integer', minimum: 0 }, BIG, BIG],
    [{ type: 'number' }, '1.0e+20', 1e20],
    [{ type: 'number' }, '1e999', '1e999'],
    [{ type: 'number', maximum: 1 }, '0.12345678901234567891', '0.12345678901234567891'],
    [{ type: 'boolean' }, 't', true],
    [{ type: 'boolean' }, 'FALSE', false],
    [{ type: ['string', 'integer'] }, '007', '007'],
    [{ enum: [1, 2] }, '2', 2],
    [{ anyOf: [{ type: 'integer' }, { type: 'null' }] }, '', null],
    [{ type: ['string', 'null'] }, '', null],
    [{ type: ['string', 'null'] }, '""', ''],
    [{ type: 'string' }, '', ''],
  ])('%j reads %j as %j', async (schema, cell, a) => {
    expect(await read(`a\n${cell}\n`, rowsOf({ a: schema }))).toEqual([{ a }]);
  });

  test.each([
    ['integer', '1.000'],
    ['integer', '0x10'],
    ['integer', '12abc'],
    ['number', '"1,5"'],
    ['number', 'Infinity'],
    ['boolean', 'maybe'],
  ])('of type %s refuses %s', async (type, cell) => {
    await expect(read(`a\n${cell}`, rowsOf({ a: { type } }))).rejects.toMatchObject(mismatch);
  });

  test('that is empty and may not be null is left out', async () => {
    const properties = { a: { type: 'integer' } };
    expect(await read('a,b\n,x', rowsOf(properties))).toStrictEqual([{ b: 'x' }]);
    await expect(read('a,b\n,x', rowsOf(properties, ['a']))).rejects.toMatchObject(mismatch);
  });

  test('is found through parsed_output and references', async () => {
    const $defs = {
      result: { type: 'object', properties: { parsed_output: { items: { $ref: '#/$defs/a~1row' } } } },
      'a/row': { properties: { id: { type: 'string' } }, additionalProperties: { $ref: '#/$defs/a%20count' } },
      'a count': { type: 'integer' },
    };
    expect(await read('id,n\n1,2', { $ref: '#/$defs/result', $defs })).toEqual({ parsed_output: [{ id: '1', n: 2 }] });
  });
});

describeNeeding(['sqlite3'], 'what sqlite3 prints', () => {
  const query = (sql, schema?) => read(execFileSync('sqlite3', ['-csv', '-header', ':memory:', sql]), schema);

  test('tells NULL from the empty string in a single column', async () => {
    const sql = "select null a union all select '' union all select 'x;y' union all select null";
    const rows = await query(sql, rowsOf({ a: { type: ['string', 'null'] } }));
    expect(rows).toEqual([{ a: null }, { a: '' }, { a: 'x;y' }, { a: null }]);
  });

  test('keeps every column, and may be empty', async () => {
    expect(await query(`select ${BIG} id, 'a,"b' || char(10) id`)).toEqual([{ id: BIG, id_2: 'a,"b\n' }]);
    expect(await query('select 1 where 0')).toEqual([]);
  });
});
