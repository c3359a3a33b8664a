import { decodeHTMLStrict } from 'entities/decode';
import { spellingsOf } from './spellings.ts';

/** Watches one stream for credentials, across the boundaries of its chunks. */
export interface ReflectionScanner {
  /** Whether a credential has appeared, up to and including this chunk. */
  sees(chunk: Uint8Array): boolean;
}

/** Room for one byte as a character reference within JSON, such as `\u0026#x002B;`, with line breaks on top. */
const LONGEST_SPELLING = 16;
/** How long a line waits for the rest of a credential that was wrapped at its end. */
const SETTLING_MS = 250;
/** A shorter text is decoded whole, since sifting it would save nothing. */
const SIFTED_FROM = 4096;
/** Spares a busy run spelling its credential out for every call. It is also how long one may stay here after its run. */
const KEPT_MS = 1000;

/** Spares a long download a new buffer for each read of its socket. */
const scratch = Buffer.allocUnsafe(128 * 1024);
const recentNeedles = new Map<string, readonly string[]>();

/**
 * Finds a credential as it is, JSON-escaped, percent-encoded, in character references, in hex or in base64, also when
 * wrapped into lines or sent as UTF-16. That catches a tool that echoes its input. It cannot catch one that sets out to
 * disguise it.
 *
 * `onCleared` gets the stream in order. It lags by the length of the longest spelling, but for lines that have settled.
 * What it gets, and when, never depends on how much of a credential has matched: a caller whose input is echoed could
 * otherwise guess one letter by letter.
 */
export function reflectionScanner(
  credentials: readonly string[],
  onCleared?: (chunk: Uint8Array) => void,
): ReflectionScanner {
  const plain = credentials.map((credential) => credential.trim()).filter(Boolean);
  const needles = plain.flatMap(needlesOf);
  const overlap = LONGEST_SPELLING * Math.max(0, ...plain.map((credential) => Buffer.byteLength(credential)));
  const linesSettle = !plain.some((credential) => /[\r\n]/.test(credential));
  let tail = '';
  let seen = false;
  let runs: RegExp | undefined;
  /** The end of the stream that has not been cleared, and how much of that is waiting to settle. */
  let [held, settling] = ['', 0];
  let timer: NodeJS.Timeout | undefined;

  function clear(length: number): void {
    if (length <= 0) return;
    const text = held.slice(0, length);
    [held, settling] = [held.slice(length), settling - length];
    onCleared?.(Buffer.from(text, 'latin1'));
  }

  function settle(): void {
    settling = Math.max(held.lastIndexOf('\n'), held.lastIndexOf('\r')) + 1;
    if (settling === 0) return;
    timer = setTimeout(() => {
      timer = undefined;
      // A stream that stops within a line was cut by a buffer, which may have the rest of a credential.
      if (seen || !/[\r\n]$/.test(held)) return;
      clear(settling);
      settle();
    }, SETTLING_MS).unref();
  }

  return {
    sees(chunk) {
      if (needles.length === 0) onCleared?.(chunk);
      if (seen || needles.length === 0) return seen;
      const text = withoutNul(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
      const window = tail + text;
      tail = tailOf(window, overlap);
      const suspect = window.length < SIFTED_FROM ? window : (window.match((runs ??= runsOf(needles))) ?? []).join('');
      seen = holdsAny(suspect, needles);
      if (seen || !onCleared) return seen;
      held += text;
      clear(held.length - tail.length);
      if (linesSettle && !timer) settle();
      return false;
    },
  };
}

function holdsAny(text: string, needles: readonly string[]): boolean {
  return readingsOf(text).some((reading) => needles.some((needle) => reading.includes(needle)));
}

/**
 * Matches the only stretches that could hold a needle, each with the character that ends it. A character that is in no
 * needle, escape or line break stays one in every reading, and no escape stands for twice its own length.
 */
function runsOf(needles: readonly string[]): RegExp {
  const own = [...new Set(needles.join(''))].map((each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const shortest = Math.min(LONGEST_SPELLING, ...needles.map(({ length }) => Math.ceil(length / 2)));
  const member = String.raw`[\w\\&#;%\r\n${own.join('')}]`;
  // With `{n,}`, V8 keeps a step back for each character, and runs out of stack on a few megabytes of base64.
  return new RegExp(`${member}{${shortest}}${member}*[^]?`, 'g');
}

function needlesOf(credential: string): readonly string[] {
  const known = recentNeedles.get(credential);
  if (known) return known;
  const needles = [...new Set(spellingsOf(Buffer.from(credential)).map(withoutFiller))].filter(Boolean);
  if (recentNeedles.size === 0) setTimeout(() => recentNeedles.clear(), KEPT_MS).unref();
  recentNeedles.set(credential, needles);
  return needles;
}

/** UTF-16 without its NUL bytes is ASCII, escapes and all. A loop, since a pattern is slow to match every other byte. */
function withoutNul(bytes: Buffer): string {
  if (!bytes.includes(0)) return bytes.toString('latin1');
  const kept = bytes.length <= scratch.length ? scratch : Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at += 1) {
    const byte = bytes[at];
    if (byte) kept[length++] = byte;
  }
  return kept.toString('latin1', 0, length);
}

/** The end of a window. It never starts inside an escape, or each pair of backslashes after that would be misread. */
function tailOf(window: string, length: number): string {
  const start = Math.max(0, window.length - length);
  let backslashes = 0;
  while (window[start - backslashes - 1] === '\\') backslashes += 1;
  return window.slice(start - (backslashes % 2));
}

const JSON_ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** From the outside in, as in a link on a page within JSON. Text without the `sign` has nothing to decode. */
const DECODERS = [
  { sign: '\\', decode: jsonUnescaped },
  { sign: '&', decode: referencesDecoded },
  { sign: '%', decode: percentDecoded },
];

/**
 * The text, and what it says with any of its kinds of escape undone, all with one character to a byte. Encoders differ
 * in which characters they escape, so the text is decoded rather than the credential encoded.
 */
function readingsOf(text: string): string[] {
  // One more layer may lie outside those, as with JSON that is quoted in JSON or in a URL.
  const readings = new Set([
    text,
    ...DECODERS.flatMap(({ sign, decode }) => (text.includes(sign) ? decode(text) : [])),
  ]);
  for (const { sign, decode } of DECODERS) {
    for (const reading of [...readings]) if (reading.includes(sign)) readings.add(decode(reading));
  }
  return [...readings].map(withoutFiller);
}

/** Drops what may stand between a credential's characters: line breaks, and the NUL bytes of UTF-16. */
function withoutFiller(text: string): string {
  return text.replace(/[\r\n\0]/g, '');
}

function jsonUnescaped(text: string): string {
  return text.replace(/((?:\\u[\da-fA-F]{4})+)|\\([^])/g, (_, units?: string, character: string = '') =>
    units ? asBytes(JSON.parse(`"${units}"`) as string) : (JSON_ESCAPES[character] ?? character),
  );
}

function referencesDecoded(text: string): string {
  return text.replace(/&#?\w{1,32};/g, (reference) => asBytes(decodeHTMLStrict(reference)));
}

function percentDecoded(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

function asBytes(text: string): string {
  return text.length === 1 && text < '\x80' ? text : Buffer.from(text).toString('latin1');
}
