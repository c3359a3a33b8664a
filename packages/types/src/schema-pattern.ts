import { isJavaScriptPattern } from '@toolclad/contract/internal';
import { RE2JS } from 're2js';

const SPACE = String.raw`\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`;
const NOT_SPACE =
  String.raw`\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
  String.raw`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`;

/** What both syntaxes accept but read differently, spelt out as ECMAScript means it. */
const OUTSIDE_CLASS: Readonly<Record<string, string>> = {
  '.': String.raw`[^\n\r\x{2028}\x{2029}]`,
  '\\s': `[${SPACE}]`,
  '\\S': `[^${SPACE}]`,
  '[]': String.raw`[^\x00-\x{10ffff}]`,
  '[^]': String.raw`[\x00-\x{10ffff}]`,
};
const INSIDE_CLASS: Readonly<Record<string, string>> = { '\\s': SPACE, '\\S': NOT_SPACE, '\\b': '\\x08', '[': '\\[' };

/**
 * A JSON Schema pattern as a test that runs in linear time. It is read as ECMA-262 says, or as RE2 does if it is not
 * valid there. Throws if RE2 cannot run it.
 */
export function linearPattern(source: string): (text: string) => boolean {
  const spelt = withCodePoints(source);
  const meant = isJavaScriptPattern(spelt) ? withEcmaScriptMeaning(spelt) : source;
  const expression = RE2JS.compile(RE2JS.translateRegExp(meant));
  return (text) => expression.test(text);
}

/** Escaped punctuation such as `\@` is valid only without the flag `u`, and RE2 reads a surrogate pair as two characters. */
function withCodePoints(source: string): string {
  return source.replace(/\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|\\./gs, (escape) => {
    if (escape.length > 2) return JSON.parse(`"${escape}"`) as string;
    return /[ -/:-@[-`{-~]$/.test(escape) ? `\\x${escape.charCodeAt(1).toString(16)}` : escape;
  });
}

/** MCP clients and servers check values again with their own regular expressions, and must come to the same verdict. */
function withEcmaScriptMeaning(source: string): string {
  return source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\./gs, (token) => {
    if (token in OUTSIDE_CLASS || !token.startsWith('[')) return OUTSIDE_CLASS[token] ?? token;
    return `[${token.slice(1).replace(/\\.|\[/gs, (member) => INSIDE_CLASS[member] ?? member)}`;
  });
}
