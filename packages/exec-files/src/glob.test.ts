import { globTest } from './glob.ts';

const PATHS = ['a.ts', 'b.js', '.c.ts', 'src/a.ts', 'src/x/é.js', 'src/[id].ts', 'a+ts'];

test.each([
  ['*.ts', ['a.ts', '.c.ts', 'src/a.ts', 'src/[id].ts']],
  ['./*.ts', ['a.ts', '.c.ts']],
  ['src/*', ['src/a.ts', 'src/[id].ts']],
  ['src/**', ['src/a.ts', 'src/x/é.js', 'src/[id].ts']],
  ['**/?.{js,py}', ['b.js', 'src/x/é.js']],
  ['[!b-z].ts', ['a.ts', 'src/a.ts']],
  ['\\[id\\].ts', ['src/[id].ts']],
  ['a+ts', ['a+ts']],
])('%s', (glob, expected) => {
  expect(PATHS.filter(globTest(glob))).toEqual(expected);
});

test('many stars cannot stall it, and an open brace is refused', () => {
  expect(globTest(`${'*a'.repeat(40)}b`)('a'.repeat(250))).toBe(false);
  expect(() => globTest('*.{js')).toThrow('malformed');
});

test.each(['*.ts', '**/*.ts', 'src/**'])('%s crosses a directory with a line end in its name', (glob) => {
  expect(['src/a\rb/c.ts', 'src/a\u2028b/c.ts', 'src/a\nb/c.ts'].map(globTest(glob))).toEqual([true, true, true]);
});
