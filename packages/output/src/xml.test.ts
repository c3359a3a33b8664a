import { execFileSync } from 'node:child_process';
import { BIG, expectUnparsable, mismatch, reading } from '../test/read.ts';

const read = reading('xml');
const within = (properties) => ({ properties: { r: { properties } } });

test.each([
  [' \n', null],
  ['<r/>', { r: '' }],
  ['<r> 007 </r>', { r: ' 007 ' }],
  ['<r a="1">x</r>', { r: { '@a': '1', '#text': 'x' } }],
  ['<r>\n <a>1</a>\n <b/>\n <a n:c=""/>\n</r>', { r: { a: ['1', { '@n:c': '' }], b: '', '#order': ['a', 'b', 'a'] } }],
  ['<r>\n <a>1</a>\n <a>2</a>\n <b/> <c/>\n</r>', { r: { a: ['1', '2'], b: '', c: '' } }],
  ['<r>a <b>c</b>d</r>', { r: { b: 'c', '#text': 'a cd', '#order': [{ '#text': 'a ' }, 'b', { '#text': 'd' }] } }],
  [
    '<r><b><i>a</i> <u>b</u></b><br/><![CDATA[c]]>d</r>',
    { r: { b: { i: 'a', u: 'b' }, br: '', '#text': 'a bcd', '#order': ['b', 'br', { '#text': 'cd' }] } },
  ],
  ['<r>&lt;&#x1F600;<!-- c --><![CDATA[<&amp;>]]></r>', { r: '<😀<&amp;>' }],
  ['\ufeff\r\n<?xml version="1.0"?>\r\n<r>a\r\nb</r>\r\n\r\n', { r: 'a\nb' }],
])('reads %j', async (raw, value) => {
  expect(await read(raw)).toEqual(value);
});

test('refuses mixed text that its levels would multiply past any use', async () => {
  const nested = (depth) => read('<a>x'.repeat(depth) + 'y'.repeat(2 ** 20) + '<b/>' + '</a>'.repeat(depth));
  expect((await nested(63)).a['#text']).toHaveLength(2 ** 20 + 63);
  await expect(nested(64)).rejects.toMatchObject({ code: 'output_too_large' });
});

test('leaves the entities of a DOCTYPE as written', async () => {
  const doctype = '<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "absent.txt">]>';
  expect(await read(`${doctype}<r a="&a;">&b;&c;&amp;&constructor;</r>`)).toEqual({
    r: { '@a': '&a;', '#text': '&b;&c;&&constructor;' },
  });
});

test('keeps __proto__ as data', async () => {
  const value = await read('<__proto__ __proto__="1"><__proto__><a/></__proto__></__proto__>', { properties: {} });
  expect(JSON.stringify(value)).toBe('{"__proto__":{"@__proto__":"1","__proto__":{"a":""}}}');
});

test('nests 256 levels and no more, lists included', async () => {
  const nested = (depth, tag = '<a>') => tag.repeat(depth) + '</a>'.repeat(depth);
  expect(JSON.stringify(await read(nested(256)))).toBe(`${'{"a":'.repeat(256)}""${'}'.repeat(256)}`);
  for (const raw of [nested(257), '<a>'.repeat(3e6), nested(129, '<a><a/>')]) {
    await expect(read(raw)).rejects.toThrow('256 levels deep at line 1');
  }
});

test.each([
  ['\n<r>\n<hunter2 a="', 'is XML that breaks off at line 3, column 13'],
  ['<hunter2>', 'is XML that breaks off at line 1, column 10'],
  ['<r>\n</hunter2>', 'is not well-formed XML at line 2, column 10'],
  ['<r>&hunter2;</r>', 'is not well-formed XML at line 1, column 12'],
  ['<r/><hunter2/>', 'is not well-formed XML at line 1, column 13'],
])('locates the fault in %j', (raw, reason) => expectUnparsable(read(raw), reason));

test.each([
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), 'é😀', 'é😀'],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(), 'é😀', 'é😀'],
  ['utf-16', (text) => Buffer.from(text), 'é', 'é'],
  ['ISO-8859-1', (text) => Buffer.from(text, 'latin1'), 'é', 'é'],
  ['windows-1252', (text) => Buffer.from(text, 'latin1'), 'é\x80', 'é€'],
])('decodes what is declared as %s', async (label, encode, written, r) => {
  expect(await read(encode(`<?xml version="1.0" encoding="${label}"?><r>${written}</r>`))).toEqual({ r });
});

describe('a schema', () => {
  const integer = { type: 'integer' };

  test('makes lists and objects, and types text and attributes', async () => {
    const schema = within({
      '@up': { type: 'boolean' },
      id: { type: 'array', items: integer },
      size: { properties: { '#text': integer } },
      names: { type: 'object' },
      none: { type: ['integer', 'null'] },
      gone: integer,
    });
    const raw = `<r up="1" n="1"><id>${BIG}</id><size>\n 5\n</size><names>\n</names><none/><gone/></r>`;
    expect(await read(raw, schema)).toEqual({
      r: { '@up': true, '@n': '1', id: [BIG], size: { '#text': 5 }, names: {}, none: null },
    });
  });

  test("types an element's own text, and gets no #order that it would refuse", async () => {
    const size = { properties: { '#text': integer, unit: {} }, additionalProperties: false };
    expect(await read('<r><size>5<unit>kg</unit></size></r>', within({ size }))).toEqual({
      r: { size: { '#text': 5, unit: 'kg' } },
    });
  });

  test('may be recursive', async () => {
    const schema = { properties: { '@n': integer, a: { type: 'array', items: { $ref: '#' } } } };
    expect(await read('<a n="1"><a n="2"/></a>', schema)).toEqual({ a: [{ '@n': 1, a: [{ '@n': 2 }] }] });
  });

  test.each([
    [integer, '<a>x</a>'],
    [integer, '<a unit="s">1</a>'],
    [integer, '<a>1</a><a>2</a>'],
    [{ items: integer }, '<a>1</a><a/>'],
  ])('%j refuses %s', async (a, raw) => {
    await expect(read(`<r>${raw}</r>`, within({ a }))).rejects.toMatchObject(mismatch);
  });
});

describeNeeding(['nmap'], 'what nmap prints', () => {
  test('is read, DOCTYPE and stylesheet included', async () => {
    // A list scan sends nothing.
    const raw = execFileSync('nmap', ['-sL', '-n', '-oX', '-', '127.0.0.1']);
    const { nmaprun } = await read(raw, { properties: { nmaprun: { properties: { host: { type: 'array' } } } } });
    expect(nmaprun).toMatchObject({ '@scanner': 'nmap', host: [{ address: { '@addr': '127.0.0.1' } }] });
  });
});
