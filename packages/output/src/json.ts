import { jsonFault } from '@toolclad/config';
import { isOversized, jsonTally, type JsonObject, type JsonValue } from '@toolclad/contract/internal';
import { countMatches, DEEPEST_NESTING, isBlank, limitValues, tooDeep, type Parsed, unparsable } from './parser.ts';
import { emptyValue } from './shape.ts';

/** Every number that might not fit a double has 16 digits or an exponent, and starts where this matches. */
const LANDMARK = /["[\]{}]|(?<![\d.eE+-])-?(?:[\d.]{16}|[\d.]+[eE])[\d.eE+-]*/g;
const LINE = /[^\r\n]+/g;

type Span = readonly [start: number, end: number];

/** Where a JSON text stands in the output. */
interface Place {
  readonly output: string;
  readonly start: number;
  /** How many lists and objects of the result enclose it. */
  readonly depth: number;
  /** What to do about a syntax error. */
  readonly hint: string;
}

/** Parses one JSON value. A number that a double cannot hold becomes a string of its own characters. */
export function parseJson(output: string, schema: JsonObject): Parsed {
  if (isBlank(output)) return { value: emptyValue(schema) };
  limitValues(output, () => jsonTally()(Buffer.from(output)));
  const hint = 'Have the tool print one JSON value and nothing else, or set format = "text" under [output].';
  return parseValue(output, { output, start: 0, depth: 0, hint });
}

/** Parses a JSON value from each line that is not blank, into a list. */
export function parseJsonLines(output: string): Parsed {
  limitValues(output, () => countMatches(output, LINE) + jsonTally()(Buffer.from(output)));
  const hint = 'Have the tool print one JSON value on each line, or set format = "json" or "text" under [output].';
  const lines: Parsed[] = [];
  for (const { 0: line, index: start } of output.matchAll(LINE)) {
    if (!isBlank(line)) lines.push(parseValue(line, { output, start, depth: 1, hint }));
  }
  const value = lines.map((line) => line.value);
  if (lines.every((line) => line.rounded === undefined)) return { value };
  return { value, rounded: lines.map((line) => line.rounded ?? line.value) };
}

function parseValue(text: string, place: Place): Parsed {
  const oversized = survey(text, place);
  // The text is parsed as written first, since quotes could make it valid: `{12345678901234567890: 1}`.
  const rounded = parse(text, place);
  return oversized.length === 0 ? { value: rounded } : { value: parse(withQuotes(text, oversized), place), rounded };
}

/** Refuses deep nesting before any of it is built, and finds the numbers that `JSON.parse` would spoil. */
function survey(text: string, place: Place): Span[] {
  const oversized: Span[] = [];
  const landmarks = new RegExp(LANDMARK);
  let { depth } = place;
  for (let match = landmarks.exec(text); match !== null; match = landmarks.exec(text)) {
    const { 0: token, index } = match;
    if (token === '"') landmarks.lastIndex = endOfString(text, index);
    else if (token === '[' || token === '{') depth += 1;
    else if (token === ']' || token === '}') depth -= 1;
    else if (isOversized(token)) oversized.push([index, landmarks.lastIndex]);

    if (depth > DEEPEST_NESTING) throw tooDeep(place.output, place.start + index);
  }
  return oversized;
}

/** The offset just past the string that opens at `start`, or the text's length if it never closes. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function withQuotes(text: string, spans: readonly Span[]): string {
  const cuts = [0, ...spans.flat()];
  return cuts.map((start, index) => text.slice(start, cuts[index + 1])).join('"');
}

function parse(text: string, { output, start, hint }: Place): JsonValue {
  try {
    return JSON.parse(text) as JsonValue;
  } catch {
    // The engine's error is left behind, even as a cause: it quotes the text, and often gives no position.
    const offset = jsonFault(text)?.offset ?? 0;
    const reason = offset === text.length ? 'is JSON that breaks off' : 'is not valid JSON';
    throw unparsable(output, start + offset, reason, hint);
  }
}
