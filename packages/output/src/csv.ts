import { guideTo, ToolCladError, type Guide, type JsonObject, type JsonValue } from '@toolclad/contract/internal';
import type { Row } from './csv-rows.ts';
import { readTable } from './csv-table.ts';
import { setOwn, type Layout, type Parsed } from './parser.ts';
import { type Convert, withTypedScalars } from './scalars.ts';

/** Each row repeats the header, so a small output could give a result too large to write as JSON. */
const MOST_REPEATED_CHARACTERS = 256 * 1024 * 1024;
const HUGE_INDEX = 2 ** 30;

type Fields = Record<string, JsonValue>;

interface Column {
  readonly name: string;
  readonly guide: Guide;
}

/** Parses a table into a list of objects, keyed by its header row. */
export function parseCsv(text: string, schema: JsonObject, layout: Layout): Parsed {
  const root = guideTo(schema);
  const guide = (root.names.has('parsed_output') ? root.property('parsed_output') : root).item();
  const [header = [], ...rows] = readTable(text, layout, guide);
  const names = distinctNames(header.map((name) => name?.trim() ?? ''));
  if (JSON.stringify(names).length * rows.length > MOST_REPEATED_CHARACTERS) {
    throw new ToolCladError({
      code: 'output_too_large',
      message: 'the output is CSV whose column names, repeated in each row, are past the limit of 256 MiB',
      hint: 'Ask for fewer rows, or for shorter column names.',
    });
  }
  const columns = names.map((name) => ({ name, guide: guide.property(name) }));
  const newRecord = names.some((name) => /^\d+$/.test(name)) ? sparseRecord : (): Fields => ({});
  return withTypedScalars((convert) => rows.map((row) => filled(newRecord(), row, columns, convert)));
}

/** An empty name becomes `column_N`, and a repeated one gets `_2`, `_3`. Neither takes a name that the header has. */
function distinctNames(header: readonly string[]): string[] {
  const written = new Set(header);
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return header.map((cell, index) => {
    const stem = cell === '' ? `column_${index + 1}` : cell;
    let name = stem;
    let count = counts.get(stem) ?? 1;
    while (taken.has(name) || (name !== cell && written.has(name))) name = `${stem}_${(count += 1)}`;
    counts.set(stem, count);
    taken.add(name);
    return name;
  });
}

/** For a column named `404`, V8 would give each record over 404 slots. One that has had a huge index gets a table instead. */
function sparseRecord(): Fields {
  const record: Fields = { [HUGE_INDEX]: null };
  Reflect.deleteProperty(record, HUGE_INDEX);
  return record;
}

function filled(record: Fields, row: Row, columns: readonly Column[], convert: Convert): JsonObject {
  columns.forEach(({ name, guide }, index) => {
    const cell = row[index];
    // A pair of quotes is the empty string, even where the column may be null.
    const value = cell === '' && guide.types.has('string') ? '' : convert(cell ?? '', guide);
    if (value !== undefined) setOwn(record, name, value);
  });
  return record;
}
