import type { ToolCladError } from '@toolclad/contract/internal';
import { type Dialect, type Fault, type Row, splitRows } from './csv-rows.ts';
import { unparsable } from './parser.ts';
import { countMatches, limitValues } from './value-limit.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const END_OF_CELL = /[,;\t|\n]|\r\n?/;

/** Excel's way to name the separator, on a line above the header. */
const SEPARATOR_LINE = /^sep=([,;\t|])[\r\n]+/i;

interface Header extends Omit<Dialect, 'separator'> {
  /** The row with its quoted cells left empty. */
  readonly unquoted: string;
  readonly source: string;
}

/**
 * Reads the rows, header first, with a separator that the header has outside quotes and that gives every row the same
 * width. Papa Parse's own guess looks at ten rows, and splits a single column whose cells hold a semicolon.
 */
export function readTable(text: string, expectedNames: ReadonlySet<string>): readonly Row[] {
  limitValues(text, () => countMatches(text, END_OF_CELL));
  const { 0: preamble = '', 1: declared } = SEPARATOR_LINE.exec(text) ?? [];
  const header = findHeader(text, preamble.length);
  const separators = declared ? [declared] : SEPARATORS.filter((separator) => header.unquoted.includes(separator));
  const readings = separators
    .map((separator) => ({
      rank: rankOf(separator, header, expectedNames),
      ...splitRows(text, { ...header, separator }),
    }))
    .sort((a, b) => b.rank - a.rank);

  const [best, rival] = readings.filter(({ fault }) => !fault);
  if (best && best.rank === rival?.rank && best.rows.length > 1) throw ambiguous(text, header.start);
  if (best) return best.rows;

  // What is left is a single column. Its name may hold a separator, as `a||b` does, provided that no row does.
  const body = text.slice(header.start + header.source.length);
  const splitsRows = separators.some((separator) => separator === ',' || body.includes(separator));
  const { rows, fault } = (splitsRows ? readings[0] : undefined) ?? splitRows(text, { ...header, separator: ',' });
  if (fault) throw malformed(text, fault);
  return rows;
}

function findHeader(text: string, from: number): Header {
  let start = from;
  for (let at = from; at < text.length && ' \r\n\ufeff'.includes(text.charAt(at)); at += 1) {
    if (text[at] !== ' ') start = at + 1;
  }
  let [end, lastQuote, inQuotes] = [start, start - 1, false];
  // Joined by the stretch, since each piece that is added to a string costs dozens of bytes.
  let unquoted = '';
  for (let mayOpen = true; end < text.length; end += 1) {
    const character = text.charAt(end);
    if (character === '"' && (inQuotes || mayOpen)) {
      if (!inQuotes) unquoted += text.slice(lastQuote + 1, end);
      [lastQuote, inQuotes] = [end, !inQuotes];
    } else if (inQuotes) continue;
    else if (character === '\r' || character === '\n') break;
    else mayOpen = SEPARATORS.includes(character);
  }
  if (!inQuotes) unquoted += text.slice(lastQuote + 1, end);
  const newline = text[end] === '\r' && text[end + 1] !== '\n' ? '\r' : '\n';
  return { start, newline, unquoted, source: text.slice(start, end) };
}

/** Columns that the schema names count first, then how many there are. A comma before a space is more likely prose. */
function rankOf(separator: string, { source, unquoted }: Header, expectedNames: ReadonlySet<string>): number {
  const named = source.split(separator).filter((name) => expectedNames.has(name.replaceAll('"', ''))).length;
  return named * source.length + unquoted.replaceAll(', ', '').split(separator).length;
}

function ambiguous(text: string, offset: number): ToolCladError {
  const hint = 'Name the columns in [output.schema], or have the tool quote the names in its header.';
  return unparsable(text, offset, 'is CSV that two separators fit equally well', hint);
}

function malformed(text: string, { offset, reason }: Fault): ToolCladError {
  const hint =
    'Have the tool print only a header and rows as wide as it, quoting each cell that holds a separator, ' +
    'a quote or a line break, or set format = "text" under [output].';
  return unparsable(text, offset, reason, hint);
}
