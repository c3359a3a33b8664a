/** The program that `readApart` starts. It prints a line with its verdict, and then the results as JSON. */
import { readFileSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { isJsonObject, isList, orUndefined, ToolCladError } from '@toolclad/contract/internal';
import type { JsonValue } from '@toolclad/contract/internal';
import { decodeDocument, decoderFor } from './encoding.ts';
import type { Reading, Verdict } from './read-apart.ts';
import { outputReader } from './reader.ts';

const NICENESS = 15;
const ITEMS_AT_ONCE = 1000;
const DEEPEST_SPLIT = 6;
const CHUNK_CHARACTERS = 64 * 1024;

async function main(): Promise<void> {
  orUndefined(() => setPriority(NICENESS));
  const reading = JSON.parse(readFileSync(0, 'utf8')) as Reading;
  const verdict: Verdict = {};
  let results: JsonValue | undefined;
  try {
    const reader = await outputReader(reading.rules);
    results = await reader.read(textOf(reading), (found) => (verdict.facts = [...found]));
  } catch (error) {
    if (!(error instanceof ToolCladError)) throw error;
    verdict.problem = error.toJSON();
  }
  let chunk = `${JSON.stringify(verdict)}\n`;
  for (const piece of results === undefined || reading.rules.format === 'text' ? [] : piecesOf(results, 0)) {
    if ((chunk += piece).length < CHUNK_CHARACTERS) continue;
    writeFileSync(1, chunk);
    chunk = '';
  }
  writeFileSync(1, chunk);
}

/** Plain text has been checked already, and may have been cut inside a character. */
function textOf({ file, charset, rules }: Reading): string {
  const bytes = readFileSync(file);
  return rules.format === 'text' ? decoderFor(bytes, charset).decode(bytes) : decodeDocument(bytes, charset);
}

/** What `JSON.stringify` gives, with no need to hold all of it. */
function* piecesOf(value: JsonValue, depth: number): Generator<string, undefined, undefined> {
  if (isList(value) && value.length > ITEMS_AT_ONCE) {
    for (let at = 0; at < value.length; at += ITEMS_AT_ONCE)
      yield (at === 0 ? '[' : ',') + JSON.stringify(value.slice(at, at + ITEMS_AT_ONCE)).slice(1, -1);
    return yield ']';
  }
  const members = depth < DEEPEST_SPLIT && isJsonObject(value) ? Object.entries(value) : [];
  if (members.length === 0) return yield JSON.stringify(value);
  for (const [at, [name, member]] of members.entries()) {
    yield `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`;
    yield* piecesOf(member, depth + 1);
  }
  yield '}';
}

void main();
