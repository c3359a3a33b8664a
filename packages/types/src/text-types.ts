import { quoted } from '@toolclad/contract/internal';
import { reject } from './base-type.ts';
import type { BaseType } from './base-type.ts';

const LONGEST_LITERAL_BYTES = 32_768;
const LONGEST_FILE_BYTES = 1024 * 1024;
/** What a shell, or a program with a language like one, would act on. */
export const METACHARACTER = /[;|&$`(){}[\]<>!]/;
const CONTROL = /\p{Cc}/u;
const INVISIBLE_FORMATTING = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;
const MSF_PAIR = /^(set +)?[A-Za-z_][\w:]* +\S/;
const TEXT = { kind: 'string', jsonSchema: { type: 'string' }, freeText: true } as const;

export const plainString: BaseType = { ...TEXT, normalise: (value) => requirePlain(textOf(value)) };

export const literalText: BaseType = { ...TEXT, keepsEmpty: true, normalise: (value) => literalOf(value) };

export const fileText: BaseType = { ...literalText, normalise: (value) => literalOf(value, LONGEST_FILE_BYTES) };

export const agentSummary: BaseType = {
  ...literalText,
  normalise: (value) => literalOf(value).replace(INVISIBLE_FORMATTING, ''),
};

export const enumeration: BaseType = { ...TEXT, freeText: false, normalise: textOf };

export const msfOptions: BaseType = {
  ...TEXT,
  normalise(value) {
    const text = textOf(value);
    const pairs = text.split(';').map((pair) => requirePlain(pair).trim());
    if (pairs.at(-1) === '' && pairs.length > 1) pairs.pop();
    if (!pairs.every((pair) => MSF_PAIR.test(pair) && !/^set +\S+$/.test(pair))) {
      reject('must be "set KEY VALUE" or "KEY VALUE" pairs, split by ";"');
    }
    return text;
  },
};

export function textOf(value: unknown): string {
  if (typeof value !== 'string') reject('must be a string');
  if (!value.isWellFormed()) reject('must be well-formed text, with no lone surrogate');
  return value;
}

export function requirePlain(text: string): string {
  const [found] = METACHARACTER.exec(text) ?? CONTROL.exec(text) ?? [];
  if (found === undefined) return text;
  return reject(
    `must be plain text, without ${quoted(found)}`,
    'Leave the character out. If the tool should take any text, its manifest must use type = "literal_text".',
  );
}

function literalOf(value: unknown, mostBytes = LONGEST_LITERAL_BYTES): string {
  const text = textOf(value);
  if (text.includes('\0')) reject('must not hold a NUL character');
  if (Buffer.byteLength(text) > mostBytes) reject(`must be at most ${mostBytes} bytes long`);
  return text;
}
