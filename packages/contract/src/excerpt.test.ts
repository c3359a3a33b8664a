import { textExcerpt } from './excerpt.ts';

function excerptOf(bytes, limit, chunkSize = 1) {
  const excerpt = textExcerpt(limit);
  for (let at = 0; at < bytes.length; at += chunkSize) excerpt.write(bytes.subarray(at, at + chunkSize));
  return excerpt.text();
}

test('keeps text that fits, even with a character across the middle', () => {
  expect(excerptOf(Buffer.from('a😀b'), 6)).toBe('a😀b');
});

test('marks what it leaves out', () => {
  expect(excerptOf(Buffer.from('0123456789'), 4)).toBe('01\n[… 6 bytes left out …]\n89');
});

test('counts escapes, and says where it leaves off', () => {
  const excerpt = textExcerpt(12);
  excerpt.write(Buffer.from('"""""\x1b'));
  expect([excerpt.text(), excerpt.gap()]).toEqual(['"""\n[… 2 bytes left out …]\n\x1b', 3]);
});

test('replaces bytes that are not UTF-8', () => {
  expect(excerptOf(Buffer.from([0x61, 0xff, 0x62]), 8)).toBe('a\ufffdb');
});

test.each([1, 3, 7, 100])('cuts between characters and accounts for every byte, in chunks of %d', (chunkSize) => {
  const text = 'aé日😀'.repeat(5);
  for (let limit = 0; limit < Buffer.byteLength(text); limit += 1) {
    const [start, leftOut, end] = excerptOf(Buffer.from(text), limit, chunkSize).split(/\n\[… (\d+) .*\]\n/);
    const kept = Buffer.byteLength(start + end);
    expect(text.startsWith(start) && text.endsWith(end)).toBe(true);
    expect(kept + Number(leftOut)).toBe(Buffer.byteLength(text));
    expect(kept).toBeLessThanOrEqual(limit);
    expect(kept).toBeGreaterThanOrEqual(limit - 6);
  }
});
