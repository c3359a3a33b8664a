import { connect } from './kit/mcp.ts';
import { manifest, PERMIT_ALL, Scratch } from './kit/scratch.ts';

/** A project whose tool `read` prints the data, under these lines of `[output]`. */
const printing = (data, output) =>
  new Scratch({ ...PERMIT_ALL, data, ...manifest('read', ['cat', 'data'], { rest: `[output]\n${output}` }) });
const read = async (data, output) => (await printing(data, output).run('read')).json;

describe('CSV', () => {
  const TABLE = 'name,city\nAda,London\n';
  const ROWS = [{ name: 'Ada', city: 'London' }];
  const SCHEMA = 'schema = { type = "array", items.properties.name.type = "string" }';

  test('a clean table of words needs no setting', async () => {
    expect((await read(TABLE, 'format = "csv"')).results).toEqual(ROWS);
  });

  test.each([
    ['a title with a space', `Report, March\n${TABLE}`, '', 1, '2', ROWS],
    ['a title above a blank line', `Report,March\n\n${TABLE}`, '', 1, '3', ROWS],
    ["a title above the schema's one column", 'Report\nname\nAda\n', SCHEMA, 2, '2', [{ name: 'Ada' }]],
    ['a group of columns', `My,My\n${TABLE}`, '', 2, '[1, 2]', [{ 'My name': 'Ada', 'My city': 'London' }]],
  ])('%s fails, and reads with the header_row of the hint', async (_, data, schema, line, header, rows) => {
    const { error, results } = await read(data, `format = "csv"\n${schema}`);
    expect([error.code, results]).toEqual(['output_unparsable', undefined]);
    expect(error.message).toContain(`at line ${line},`);
    expect(error.hint).toContain(`header_row = ${header} if`);
    expect((await read(data, `format = "csv"\nheader_row = ${header}\n${schema}`)).results).toEqual(rows);
  });
});

test('XML keeps the order of words and of elements', async () => {
  const data = '<r>\n<p>Hello <b>x</b> world</p>\n<steps><add>1</add><drop>2</drop><add>3</add></steps>\n</r>';
  const { r } = (await read(data, 'format = "xml"')).results;
  expect(Object.keys(r)).toEqual(['p', 'steps']);
  expect(r).toEqual({
    p: { b: 'x', '#text': 'Hello x world', '#order': [{ '#text': 'Hello ' }, 'b', { '#text': ' world' }] },
    steps: { add: ['1', '3'], drop: '2', '#order': ['add', 'drop', 'add'] },
  });
});

describe('a fraction that a double would round', () => {
  const LONG = '0.123456789012345678901';
  const WRITTEN = [LONG, '0.1', '1.50', '1e3', '0.10000000000000001'];
  const READ = [LONG, 0.1, 1.5, 1000, 0.1];
  const NUMBER = '{ type = "number", minimum = 0, maximum = 1000 }';
  const LIST = `{ type = "array", items = ${NUMBER} }`;

  test.each([
    ['json', `[${WRITTEN.join()}]`, LIST, READ],
    ['jsonl', WRITTEN.join('\n'), LIST, READ],
    ['csv', `n\n${WRITTEN.join('\n')}`, `{ type = "array", items.properties.n = ${NUMBER} }`, READ.map((n) => ({ n }))],
    ['xml', `<r><n>${WRITTEN.join('</n><n>')}</n></r>`, `{ properties.r.properties.n = ${LIST} }`, { r: { n: READ } }],
  ])('keeps its digits in %s, for a client that checks the schema', async (format, data, schema, results) => {
    const client = await connect(printing(data, `format = "${format}"\nschema = ${schema}`), 'older SDK');
    expect((await client.call('read', {})).structuredContent.results).toEqual(results);
  });
});
