import { compileChecker } from './checker.ts';

function admitter(pattern) {
  const check = compileChecker({ name: 'tool', inputSchema: { properties: { text: { pattern } } }, parameters: [] });
  return (text) => {
    try {
      return check({ text }).text === text;
    } catch (error) {
      expect(error.code).toBe('invalid_arguments');
      return false;
    }
  };
}

test.each(['^.$', '^\\s$', '^\\S$', '^[\\s.]$', '^[^\\S\\n]$', '^[^]$', '[]', '^[[\\b]$', '^\\u00e9|\\p{Lu}$'])(
  'reads the pattern %s as ECMA-262 does',
  (pattern) => {
    const texts = [...'aA.[é😀 \b\n\r\v\u0085\u00a0\u2028\u200b\u3000\ufeff'];
    expect(texts.filter(admitter(pattern))).toEqual(texts.filter((text) => new RegExp(pattern, 'u').test(text)));
  },
);

test.each(['^\\S\\-?$', '^[^\\s\\@]$', '^.\\_?$', '^[\\!-\\@\\]]$', '^\\ud83d\\ude00$', '^\\\\|\\.$'])(
  'reads the escapes in %s as JavaScript does',
  (pattern) => {
    const texts = [...'a.@]\\ \r\v\u00a0\u2028\ufeff', ...(pattern.includes('d83d') ? ['😀'] : [])];
    expect(texts.filter(admitter(pattern))).toEqual(texts.filter((text) => new RegExp(pattern).test(text)));
  },
);

test.each(['^(a+)+$', '^(\\S+\\s?)+a$', '^(.*)*a$'])('%s does not backtrack', (pattern) => {
  expect(['aaa', `${'a'.repeat(10_000)}b`].map(admitter(pattern))).toEqual([true, false]);
});

test('a pattern that needs backtracking is left to the tool', () => {
  expect(admitter('^(?=a)')('b')).toBe(true);
});
