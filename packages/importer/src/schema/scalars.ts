import { Place } from '@toolclad/config';
import type { Fields, PlacedFinding } from '@toolclad/config';
import { isLongInteger, problemFrom, quoted } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue, LongInteger } from '@toolclad/contract/internal';
import { compileType, greatest, least } from '@toolclad/types/internal';
import type { ArgumentType } from '@toolclad/types/internal';
import type { ArgumentDraft } from '../draft.ts';
import { isNumber, numberIn, textIn } from '../loose.ts';
import { valuesOf } from './resolver.ts';

const LONGEST_PATTERN = 4096;
/** RE2 repeats nothing more often. */
const MOST_REPEATS = 1000;
const ANY = String.raw`[\s\S]`;
const FORMATS = new Map([
  ['uuid', '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$'],
  ['date', String.raw`^\d{4}-\d{2}-\d{2}$`],
  ['date-time', String.raw`^\d{4}-\d{2}-\d{2}[Tt]\d{2}:\d{2}:\d{2}(\.\d+)?([Zz]|[+-]\d{2}:\d{2})$`],
  ['email', String.raw`^[^@\s]+@[^@\s]+$`],
]);

/** How text is taken where its schema says no more. */
export interface TextRules {
  readonly type: 'string' | 'literal_text';
  readonly maxLength?: number;
}

const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];

export function textArgument(schema: JsonObject, rules: TextRules): ArgumentDraft {
  const format = textIn(schema.format);
  const written = textIn(schema.pattern);
  const shortest = numberIn(schema.minLength) ?? 0;
  const own = written === '' ? undefined : runnable(written);
  const shaped = own ?? FORMATS.get(format);
  const byLength = Number.isInteger(shortest) && shortest > 0 && shortest <= MOST_REPEATS;
  const isFixed = own === undefined && (format === 'uuid' || format === 'date');
  const isUrl = format === 'uri' || format === 'url';

  const notes = [];
  if (written !== '' && own === undefined) notes.push(`RE2 cannot run the pattern ${quoted(written)}`);
  if (shortest > 1 && (shaped !== undefined || !byLength)) notes.push('minLength is not checked');
  const fields = {
    type: isUrl ? 'url' : own === undefined ? rules.type : 'literal_text',
    pattern: shaped ?? (byLength ? `^${ANY}{${shortest},}$` : undefined),
    max_length: countIn(schema, 'maxLength') ?? (isFixed ? undefined : rules.maxLength),
    sensitive: format === 'password' || undefined,
  };
  return { fields, notes };
}

export function countIn(schema: JsonObject, keyword: string): number | undefined {
  const count = numberIn(schema[keyword]) ?? 0;
  return count >= 1 ? Math.floor(count) : undefined;
}

/** The pattern in RE2's syntax. Both languages search, so one without anchors gets some that change nothing. */
function runnable(written: string): string | undefined {
  if (written.length > LONGEST_PATTERN) return undefined;
  const pattern = written.replace(/\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]+)\}|[^])/g, (escape, short, long) =>
    (short ?? long) ? `\\x{${String(short ?? long)}}` : escape,
  );
  const [finding] = patternFindings(pattern);
  const anchored = finding === 'unanchored_pattern' ? `^${ANY}*(?:${pattern})${ANY}*$` : pattern;
  return patternFindings(anchored).length === 0 ? anchored : undefined;
}

export function numberArgument(schema: JsonObject, type: 'integer' | 'number'): ArgumentDraft {
  const allowed = valuesOf(schema).flatMap((value) => numberIn(value) ?? []);
  if (valuesOf(schema).some(isTooLong)) return { fields: { type }, notes: ['its allowed values are too long to list'] };
  if (allowed.length > 0) return { fields: { type, allowed }, notes: [] };

  const above = exclusive(schema, 'minimum', 'exclusiveMinimum');
  const below = exclusive(schema, 'maximum', 'exclusiveMaximum');
  const whole = type === 'integer';
  const int32 = schema.format === 'int32' ? 2 ** 31 : undefined;
  const min = greatest(numberIn(schema.minimum), whole && above !== undefined ? Math.floor(above) + 1 : above);
  const max = least(numberIn(schema.maximum), whole && below !== undefined ? Math.ceil(below) - 1 : below);

  const admitted = whole ? [] : [above === min ? above : undefined, below === max ? below : undefined];
  const notes = admitted.flatMap((bound) => (bound === undefined ? [] : `the exclusive bound ${bound} is admitted`));
  if (schema.multipleOf !== undefined) notes.push('multipleOf is not checked');
  const fields = {
    type,
    min: min ?? (int32 && -int32) ?? (whole ? longBound(schema.minimum, schema.exclusiveMinimum) : undefined),
    max: max ?? (int32 && int32 - 1) ?? (whole ? longBound(schema.maximum, schema.exclusiveMaximum) : undefined),
  };
  const lost = BOUNDS.filter(
    (key) => isTooLong(schema[key]) && schema[key] !== fields.min && schema[key] !== fields.max,
  );
  return { fields, notes: [...notes, ...lost.map((key) => `${key} is too long to check`)] };
}

/** TOML's integers have 64 bits and a sign. */
function longBound(bound: JsonValue | undefined, isExclusive: JsonValue | undefined): LongInteger | undefined {
  if (!isLongInteger(bound) || isExclusive === true) return undefined;
  return BigInt.asIntN(64, BigInt(bound.digits)) === BigInt(bound.digits) ? bound : undefined;
}

function isTooLong(value: JsonValue | undefined): boolean {
  return isNumber(value) && numberIn(value) === undefined;
}

/** OpenAPI 3.0 has a flag beside the bound, where JSON Schema has a number of its own. */
function exclusive(schema: JsonObject, bound: string, keyword: string): number | undefined {
  return numberIn(schema[keyword] === true ? schema[bound] : schema[keyword]);
}

/** The codes of what the manifest's own compiler finds in a pattern. */
function patternFindings(pattern: string): string[] {
  const findings: PlacedFinding[] = [];
  compiled({ type: 'literal_text', pattern }, findings);
  return findings.map(({ finding }) => finding.code);
}

/** The rule of an argument that a value breaks, if it breaks one. */
export function brokenRule(fields: Fields, value: JsonValue): string | undefined {
  try {
    compiled(fields, [])?.normalise(value);
    return undefined;
  } catch (error) {
    return problemFrom(error).message;
  }
}

function compiled({ type, ...constraints }: Fields, findings: PlacedFinding[]): ArgumentType | undefined {
  const present = Object.entries(constraints).filter(([, value]) => value !== undefined);
  const exact = present.map(([key, value]) => [key, isLongInteger(value) ? BigInt(value.digits) : value] as const);
  return compileType(textIn(type), Object.fromEntries(exact), new Map(), new Place(findings));
}
