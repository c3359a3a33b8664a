import { canonicalJson } from './hash.ts';
import { isLongInteger } from './json.ts';
import { lineRewriter } from './line-rewriter.ts';
import { exactJson, markIntegers, markNumbers, parseExact, relayedInteger, unmarkIntegers } from './long-integer.ts';

const ID = '9223372036854775001';

test.each([
  ID,
  `-${ID}`,
  `{"a":[${ID},"${ID}",9007199254740991,9007199254740993,{"b":-${ID}${ID}}]}`,
  `["\\"${ID}","\\\\",${ID},"a,${ID}]"]`,
  `{"${ID}":0.1234567890123456,"__proto__":${ID}}`,
])('%s is read and written with every digit', (text) => {
  expect(exactJson(parseExact(text))).toBe(text);
  expect(canonicalJson(parseExact(text))).toBe(text);
});

test('code that knows nothing of a long integer gets its digits as a string', () => {
  expect(JSON.stringify(parseExact(`[${ID}, 5]`))).toBe(`["${ID}",5]`);
});

test.each([`{${ID}: 1}`, `[0${ID}]`, `[+${ID}]`, `[${ID}x]`])('%s is no more JSON than it was', (text) => {
  expect(() => parseExact(text)).toThrow();
});

test('an object cannot pass for a long integer', () => {
  expect(exactJson(parseExact(`[{"digits":"1"},${ID}]`))).toBe(`[{"digits":"1"},${ID}]`);
});

test('a bigint is written as a number', () => {
  expect(exactJson({ small: 10n, large: BigInt(ID) })).toBe(`{"small":10,"large":${ID}}`);
});

test('digits that a client may have rounded stay a double', () => {
  const [rounded, exact] = parseExact(`[${JSON.stringify(Number(ID))}, ${ID}]`, relayedInteger);
  expect([rounded, isLongInteger(exact)]).toEqual([Number(ID), true]);
});

test('a stream is marked alike wherever it is cut', () => {
  const bytes = Buffer.from(`{"é":${ID}}\r\n["${ID}",${ID}]`);
  for (let cut = 0; cut <= bytes.length; cut += 1) {
    const rewrite = lineRewriter(markIntegers);
    const marked = Buffer.concat([rewrite(bytes.subarray(0, cut)), rewrite(bytes.subarray(cut)), rewrite()]).toString();
    expect(marked).toBe(markIntegers(bytes.toString()));
    expect(unmarkIntegers(marked)).toBe(bytes.toString());
  }
});

test('a line past the limit is passed on before its end', () => {
  const rewrite = lineRewriter((lines) => lines, 4);
  expect(['abc', 'de'].map((piece) => rewrite(Buffer.from(piece)).toString())).toEqual(['', 'abcde']);
});

test('a result keeps each number that a double would change, and no other is touched', () => {
  const text = `[${ID},-0.12345678901234567891,1e-400,1.5e3,0.10000000000000001,"0.12345678901234567891"]`;
  expect(unmarkIntegers(JSON.stringify(JSON.parse(markNumbers(text))))).toBe(
    text.replace('1.5e3,0.10000000000000001', '1500,0.1'),
  );
});
