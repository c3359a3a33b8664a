import {
  MOST_VALUES,
  ToolCladError,
  type JsonObject,
  type JsonValue,
  type OutputRules,
} from '@toolclad/contract/internal';

/** How deep lists and objects may nest in parsed output. */
export const DEEPEST_NESTING = 256;

/** Parses one format. The schema may guide it, but is checked elsewhere. Throws `output_unparsable`. */
export type Parser = (text: string, schema: JsonObject, layout: Layout) => Parsed;

/** What a manifest says of a table. */
export type Layout = Pick<OutputRules, 'separator' | 'headerRows'>;

export interface Parsed {
  readonly value: JsonValue;
  /** Where `value` has strings for numbers that a double would change: the same, with the nearest doubles instead. */
  readonly rounded?: JsonValue;
}

export function isBlank(text: string): boolean {
  return !/[^ \t\r\n]/.test(text);
}

/** Assignment, except that `__proto__` is a key like any other. */
export function setOwn(object: Record<string, JsonValue>, key: string, value: JsonValue): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function tooDeep(text: string, offset: number): ToolCladError {
  const hint = 'Have the tool print a flatter structure, or set format = "text" under [output].';
  return unparsable(text, offset, `nests more than ${DEEPEST_NESTING} levels deep`, hint);
}

/** The reason goes into the journal, so it must not quote the output. */
export function unparsable(text: string, offset: number, reason: string, hint: string): ToolCladError {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', lineStart)) {
    line += 1;
    lineStart = end + 1;
  }
  const message = `the output ${reason} at line ${line}, column ${offset - lineStart + 1}`;
  return new ToolCladError({ code: 'output_unparsable', message, hint });
}

/** Refuses output with too many values, before any is built. Each takes a character, so short text is not counted. */
export function limitValues(text: string, count: () => number): void {
  if (text.length <= MOST_VALUES || count() <= MOST_VALUES) return;
  throw new ToolCladError({
    code: 'output_too_large',
    message: 'the output is past the limit of 4 million values for parsing',
    hint: 'Ask for less. A manifest can take any size as format = "text" with no schema, or reduce it with a parser.',
  });
}

/** How often a pattern matches, up to just past the limit. */
export function countMatches(text: string, pattern: RegExp): number {
  const search = new RegExp(pattern, 'g');
  let count = 0;
  while (count <= MOST_VALUES && search.test(text)) count += 1;
  return count;
}
