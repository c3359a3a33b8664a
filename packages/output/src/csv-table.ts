import type { Guide } from '@toolclad/contract/internal';
import {
  guessSeparators,
  joinedNames,
  looksLikeSecondHeader,
  looksLikeTitle,
  mayBeNames,
  repeats,
  SEPARATORS,
} from './csv-header.ts';
import { splitRows, type Dialect, type Row, type Rows, withoutPadding } from './csv-rows.ts';
import { oddityOfFirstLine } from './csv-style.ts';
import { countMatches, limitValues, type Layout, unparsable } from './parser.ts';

const END_OF_CELL = /[,;\t|\n]|\r\n?/;
/** Excel's way to name the separator, on a line above the header. */
const SEPARATOR_LINE = /^sep=([,;\t|])(?:\r\n?|\n)/i;
const QUOTED = /"[^"]*"/g;
/** The guess looks at the first ten rows, which this nearly always holds. */
const SAMPLE = 256 * 1024;

const NAME_SEPARATOR = 'Name the separator with separator under [output].';
const NAME_CHARSET = 'If it is UTF-16 with no byte-order mark, set charset = "utf-16le" under [output].';
const MALFORMED =
  'If lines stand above the header, set header_row under [output], and if the separator was mistaken, set separator. ' +
  'Or else have the tool quote each cell that holds a separator, a quote or a line break, or set format = "text".';

interface Header extends Omit<Dialect, 'separator'> {
  /** The row with its quoted cells left empty. */
  readonly unquoted: string;
}

/** Reads the rows, the names first. What could be read in two ways is refused, unless the layout settles it. */
export function readTable(source: string, layout: Layout, guide: Guide): readonly Row[] {
  const { separator: stated, headerRows } = layout;
  limitValues(source, () => countMatches(source, END_OF_CELL) + countOthers(source, stated));
  const header = findHeader(source, headerRows?.[0]);
  if (header.unquoted.includes('\0'))
    throw unparsable(source, header.start, 'is CSV with NUL in its header', NAME_CHARSET);
  const known = stated ?? SEPARATOR_LINE.exec(source)?.[1] ?? guessSeparator(source, header);
  const separator = known ?? ',';

  const isPadded = header.unquoted.includes(`${separator} `) && separator !== ' ';
  const text = isPadded
    ? source.slice(0, header.start) + withoutPadding(source.slice(header.start), separator)
    : source;
  const split = splitRows(text, { ...header, separator });
  const height = headerRows ? headerRows[1] - headerRows[0] + 1 : 1;
  const rows = squared(text, split, height);
  if (split.fault) throw unparsable(text, split.fault.offset, split.fault.reason, MALFORMED);

  if (known === undefined) refuseHiddenColumns(text, split);
  if (!headerRows && rows[1]) {
    const sample = source.slice(header.start, header.start + SAMPLE);
    // Under a single column, a blank line is a row.
    const oddity = rows[1].length > 1 ? oddityOfFirstLine(sample, separator, mayBeNames(rows[1])) : undefined;
    refuseDoubtfulHeader(text, { rows, offsets: split.offsets }, guide, oddity);
  }
  if (!headerRows || rows.length === 0) return rows;
  const names = rows.slice(0, height);
  return [joinedNames(names), ...rows.slice(height).filter((row) => !names.some((name) => repeats(name, row)))];
}

function refuseDoubtfulHeader(text: string, { rows, offsets }: Rows, guide: Guide, oddity: string | undefined): void {
  const line = (row: number): number => countMatches(text.slice(0, offsets[row]), /\r\n?|\n/) + 1;
  const refusal = (row: number, reason: string, choices: string): Error =>
    unparsable(text, offsets[row] ?? 0, `is CSV whose ${reason}`, `Under [output], set header_row = ${choices}.`);
  const bothOrFirst = (): string =>
    `[${line(0)}, ${line(0) + 1}] if the header has two rows, or ${line(0)} if it is line ${line(0)} alone`;
  const laterOr = (row: number): string => `${line(row)} if line ${line(row)} is the header, ${bothOrFirst()}`;
  const isText = (name: string): boolean => guide.property(name).types.has('string');
  const declared = (row: Row): number =>
    new Set(row.map((cell) => cell?.trim() ?? '').filter((name) => guide.names.has(name))).size;

  const inFirst = declared(rows[0] ?? []);
  if (inFirst < guide.names.size) {
    const later = rows.findIndex((row) => declared(row) > inFirst);
    if (later !== -1) throw refusal(later, 'schema names the cells of a row below the first', laterOr(later));
    if (declared(joinedNames(rows.slice(0, 2))) > inFirst)
      throw refusal(1, 'schema has names that take in the second row', bothOrFirst());
  }
  if (looksLikeTitle(rows)) {
    const firstFull = rows.findIndex((row) => row.slice(1).every(Boolean));
    throw refusal(0, 'header, with columns unnamed, may be a title', laterOr(Math.max(1, firstFull)));
  }
  // A first line that holds all of the schema's names is no title, however it is written.
  if (oddity && (inFirst === 0 || inFirst < guide.names.size))
    throw refusal(0, `first line ${oddity}, and may be a title`, laterOr(1));
  if (looksLikeSecondHeader(rows, isText)) throw refusal(1, 'second row may belong to the header', bothOrFirst());
  const again = rows.findIndex((row, index) => index > 0 && repeats(rows[0] ?? [], row));
  if (again !== -1) throw refusal(again, 'header is repeated', `${line(0)} to pass over each repeat`);
}

function countOthers(text: string, separator: string | undefined): number {
  if (separator === undefined || SEPARATORS.includes(separator)) return 0;
  let count = 0;
  for (let at = text.indexOf(separator); at !== -1; at = text.indexOf(separator, at + 1)) count += 1;
  return count;
}

/** The header is the first line from `line` on that holds more than separators and white space. */
function findHeader(text: string, line = SEPARATOR_LINE.test(text) ? 2 : 1): Header {
  const lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  let start = 0;
  for (let number = 1; start < text.length; number += 1, start = lines.lastIndex) {
    if (/[^\s,;|]/.test(lines.exec(text)?.[1] ?? '') && number >= line) break;
  }
  const unquoted = text.slice(start, start + SAMPLE).replace(QUOTED, '""');
  const { 0: end = '\n', index } = /\r\n?|\n/.exec(unquoted) ?? { 0: undefined, index: undefined };
  return { start, newline: end === '\r' ? '\r' : '\n', unquoted: unquoted.slice(0, index) };
}

/** Only what parts the header's names can be the separator. Undefined for a single column. */
function guessSeparator(text: string, { start, unquoted }: Header): string | undefined {
  const candidates = SEPARATORS.filter((separator) => unquoted.includes(separator));
  const [best, rival] = guessSeparators(text.slice(start, start + SAMPLE), candidates);
  if (rival) throw unparsable(text, start, 'is CSV that two separators fit equally well', NAME_SEPARATOR);
  // Where the guess fails, the rows are ragged, and reading them says which.
  return best ?? candidates[0];
}

/** A title above a table that has another separator reads as a single column, whose last rows give it away. */
function refuseHiddenColumns(text: string, { rows, offsets }: Rows): void {
  const parted = [...rows.keys()]
    .filter((index) => index > 0 && rows[index]?.[0])
    .slice(-3)
    .filter((index) => guessSeparators(text.slice(offsets[index], offsets[index + 1]).slice(0, SAMPLE)).length > 0);
  if (parted.length < 2) return;
  const hint = `If it is a title, say where the header is with header_row under [output]. For a single column, set separator = ",".`;
  throw unparsable(text, offsets[0] ?? 0, 'is CSV whose rows have more cells than the header', hint);
}

/** Makes all rows equally wide. A separator may end the header, every other row, or both, and then makes no column. */
function squared(text: string, { rows, offsets }: Rows, headerHeight: number): readonly Row[] {
  const [header = []] = rows;
  const width = rows.reduce((most, row) => Math.max(most, row.findLastIndex((cell) => cell !== null) + 1), 1);
  const written = rows[headerHeight]?.length;
  const faulty = rows.findIndex(
    (row, index) =>
      row.slice(header.length).some((cell) => cell !== null) ||
      row.length < Math.min(width, header.length) ||
      (index > headerHeight && row.length !== written),
  );
  if (faulty === -1) return rows.map((row) => (row.length === width ? row : row.slice(0, width)));

  // Of two rows that differ, the fault is in the one that differs from the header.
  const at = rows[faulty]?.length === header.length ? headerHeight : faulty;
  const cells = `${header.length} ${header.length === 1 ? 'cell' : 'cells'}`;
  const reason = `is CSV whose header has ${cells}, but the row has ${rows[at]?.length}`;
  throw unparsable(text, offsets[at] ?? 0, reason, MALFORMED);
}
