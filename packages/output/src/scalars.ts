import { isOversized, type Guide, type JsonValue } from '@toolclad/contract/internal';
import type { Parsed } from './parser.ts';

const INTEGER = /^[+-]?\d+$/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** As XML Schema, PostgreSQL and SQLite spell them. */
const TRUE = /^(?:true|t|1)$/i;
const FALSE = /^(?:false|f|0)$/i;

/**
 * Gives text the type that its schema names. Text that does not convert stays as it is, for the validator to refuse.
 * Empty text whose type is neither string nor null is `undefined`: there is no value.
 */
export type Convert = (text: string, guide: Guide) => JsonValue | undefined;

/** Builds a result from text, and builds it again with doubles if any number had to keep its digits. */
export function withTypedScalars(build: (convert: Convert) => JsonValue): Parsed {
  let keptDigits = 0;
  const keepDigits = (number: string): JsonValue => {
    if (!isOversized(number)) return Number(number);
    keptDigits += 1;
    return number;
  };
  const value = build((text, guide) => convert(text, guide, keepDigits));
  return keptDigits === 0 ? { value } : { value, rounded: build((text, guide) => convert(text, guide, Number)) };
}

function convert(text: string, { types }: Guide, toNumber: (number: string) => JsonValue): JsonValue | undefined {
  if (types.size === 0) return text;
  if (types.has('string')) return text === '' && types.has('null') ? null : text;
  const bare = text.trim();
  if (bare === '') return types.has('null') ? null : undefined;
  if (types.has('number') ? NUMBER.test(bare) : types.has('integer') && INTEGER.test(bare)) return toNumber(bare);
  if (types.has('boolean') && (TRUE.test(bare) || FALSE.test(bare))) return TRUE.test(bare);
  return text;
}
