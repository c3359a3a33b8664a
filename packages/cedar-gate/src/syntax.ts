export interface Token {
  readonly text: string;
  /** In UTF-16 code units. */
  readonly start: number;
}

/** Comments and strings end exactly where Cedar's own lexer ends them. */
const TOKEN = /\/\/[^\n\r]*|"[^"\\]*(?:\\[^][^"\\]*)*"|\??\w+|::|==|\P{White_Space}/gu;
const ESCAPE = /\\(?:u\{([\da-fA-F]{1,6})\}|x([0-7][\da-fA-F])|([nrt0\\'"]))/g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', 0: '\0' };
const RESERVED_WORDS = new Set(['true', 'false', 'if', 'then', 'else', 'in', 'is', 'like', 'has', '__cedar']);
const LAST_CODE_POINT = 0x10ffff;

/** Cedar text without its comments and white space. It accepts anything: Cedar is the judge of syntax. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(TOKEN)) {
    if (!match[0].startsWith('//')) tokens.push({ text: match[0], start: match.index });
  }
  return tokens;
}

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text) && !RESERVED_WORDS.has(text);
}

/** The value of a Cedar string literal, or nothing if it is not one. */
export function parseString(literal: string): string | undefined {
  const body = /^"([^]*)"$/.exec(literal)?.[1];
  if (body === undefined || /["\\]/.test(body.replace(ESCAPE, ''))) return undefined;
  const value = body.replace(ESCAPE, (_, long?: string, byte?: string, short: string = '') => {
    const hex = long ?? byte;
    if (hex === undefined) return SHORT_ESCAPES[short] ?? short;
    const point = parseInt(hex, 16);
    const isScalar = point <= LAST_CODE_POINT && (point < 0xd800 || point > 0xdfff);
    // Two lone surrogates, which cannot pair up with a neighbour, make the check below fail.
    return isScalar ? String.fromCodePoint(point) : '\ud800\ud800';
  });
  return value.isWellFormed() ? value : undefined;
}

export function stringLiteral(value: string): string {
  const escaped = value
    .replace(/["\\]/g, '\\$&')
    .replace(
      /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
      (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
    );
  return `"${escaped}"`;
}

/** `PenTest::Phase::"recon"` is `{ type: 'PenTest::Phase', id: 'recon' }`. */
export type EntityUid = {
  readonly type: string;
  readonly id: string;
};

/** Reads a principal as a policy would spell it, such as `PenTest::Phase::"recon"`. */
export function parsePrincipal(text: string): EntityUid | undefined {
  const [, type = '', literal = ''] = /^([\w:]+)::("[^]*)$/.exec(text.trim()) ?? [];
  const id = parseString(literal);
  return id !== undefined && isEntityTypeName(type) ? { type, id } : undefined;
}

/** Whether a principal or a resource can have this type. Cedar keeps `Action`, in any namespace, for actions. */
export function isEntityTypeName(text: string): boolean {
  const names = text.split('::');
  return names.every(isIdentifier) && names.at(-1) !== 'Action';
}

export function entityLiteral({ type, id }: EntityUid): string {
  return `${type}::${stringLiteral(id)}`;
}

export function keyText(name: string): string {
  return isIdentifier(name) ? name : stringLiteral(name);
}
