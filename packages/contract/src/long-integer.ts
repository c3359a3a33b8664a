import { Digits, isLongInteger } from './json.ts';
import type { JsonValue, LongInteger } from './json.ts';

/** What stands for an integer's digits in a value that was parsed. */
type Revive = (digits: string) => unknown;

/** Stands before an integer's digits in a string, while it passes through code that uses the built-in `JSON`. */
const MARK = `integer-${crypto.getRandomValues(new Uint32Array(4)).join('-')}:`;
const MARKED = new RegExp(`"${MARK}([\\d.eE+-]+)"`, 'g');
const LANDMARK = /\\.|["\r\n]|(?<![\w.+-])-?[1-9]\d{15,}(?![\d.eE]|\s*:)/g;
const NUMBER_LANDMARK =
  /\\.|["\r\n]|(?<![\w.+-])-?(?=[\d.]{16}|[\d.]+[eE])(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\d.eE]|\s*:)/g;

/** The most digits that a program needs to print a double. */
const DOUBLE_DIGITS = 17;

/** Whether a double would change this decimal number. A double that was printed with up to 17 digits is that double. */
export function isOversized(number: string): boolean {
  const value = Number(number);
  if (Math.abs(value) > (/e/i.test(number) ? Number.MAX_VALUE : Number.MAX_SAFE_INTEGER)) return true;
  if (number.length < 16 && !/e/i.test(number)) return false;
  const digits = significantDigits(number);
  if (digits === significantDigits(String(value))) return false;
  if (digits.length > DOUBLE_DIGITS) return true;
  const printed = (count: number): string => significantDigits(value.toPrecision(count));
  // At a tie C may round down, where JavaScript rounds up.
  return printed(digits.length) !== digits && printed(digits.length + 1) !== `${digits}5`;
}

function significantDigits(number: string): string {
  // The look-behind keeps a long run of zeros from taking quadratic time.
  return number.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');
}

/** An integer as JSON values hold it. Text must be decimal digits with no leading zero. */
export function exactInteger(integer: bigint | string): number | LongInteger {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : new Digits(String(integer));
}

/**
 * For JSON from a client that may have held it in doubles. Digits that a double would print could be another integer,
 * rounded, so they stay a double, which no integer argument takes.
 */
export function relayedInteger(digits: string): number | LongInteger {
  return String(Number(digits)) === digits ? Number(digits) : exactInteger(digits);
}

/** `JSON.parse`, but no integer is rounded. */
export function parseExact(text: string, revive?: Revive): JsonValue {
  const marked = markIntegers(text);
  const value = JSON.parse(marked) as JsonValue;
  return marked === text ? value : reviveIntegers(value, revive);
}

/** `JSON.stringify`, with each `LongInteger` and `bigint` as a number. */
export function exactJson(value: unknown): string {
  return unmarkIntegers(markedJson(value));
}

/** Whole lines of JSON, with each long integer made a marked string, which any parser leaves alone. */
export function markIntegers(text: string): string {
  return /\d{16}/.test(text) ? withMarks(text, LANDMARK) : text;
}

/** The same for a result, in which a fraction keeps its digits too. */
export function markNumbers(text: string): string {
  return /[\d.]{16}|\d[eE]/.test(text) ? withMarks(text, NUMBER_LANDMARK) : text;
}

/** Revives what `markNumbers` marked. It is only for writing as JSON again, since it may not be an integer. */
export function asWritten(number: string): LongInteger {
  return new Digits(number);
}

function withMarks(text: string, landmarks: RegExp): string {
  let [marked, copied, inString] = ['', 0, false];
  for (const { 0: token, index } of text.matchAll(landmarks)) {
    if (token.length === 1) inString = token === '"' && !inString;
    else if (!inString && token.length > 2 && isOversized(token)) {
      marked += `${text.slice(copied, index)}"${MARK}${token}"`;
      copied = index + token.length;
    }
  }
  return marked + text.slice(copied);
}

/** Turns the marked strings of a parsed value back into integers, in place and at any depth. */
export function reviveIntegers<T>(value: T, revive: Revive = exactInteger): T {
  const root = { value };
  const pending: object[] = [root];
  for (let holder = pending.pop(); holder; holder = pending.pop()) {
    for (const [key, member] of Object.entries(holder) as [string, unknown][]) {
      if (typeof member === 'object' && member !== null) pending.push(member);
      else if (typeof member === 'string' && member.startsWith(MARK))
        Reflect.set(holder, key, revive(member.slice(MARK.length)));
    }
  }
  return root.value;
}

/** A value as JSON, with each `LongInteger` and `bigint` as a marked string. */
export function markedJson(value: unknown): string {
  // A value that JSON has no place for, such as a function, gives `undefined`.
  return JSON.stringify(value, withMark) || 'null';
}

export function unmarkIntegers(text: string): string {
  return text.replace(MARKED, '$1');
}

function withMark(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return MARK + String(value);
  return typeof value === 'string' && isLongInteger(this[key]) ? MARK + value : value;
}
