import { isBlank } from './parser.ts';

/** A line's cells as they were written, except that quotes hold either `word` or nothing. */
type Cells = readonly string[];

/** Whether a line is written in some way, or undefined if it does not show. */
type Trait = (cells: Cells) => boolean | undefined;

/** No program has to quote it. */
const WORD = /^ *("?)[a-z]\w*\1 *$/i;

const isSpaced: Trait = (cells) => {
  const later = cells.slice(1).filter((cell) => !isBlank(cell));
  return later.length === 0 ? undefined : later.some((cell) => cell.startsWith(' '));
};

const isQuoted: Trait = (cells) => {
  const ways = new Set(cells.filter((cell) => WORD.test(cell)).map((cell) => cell.includes('"')));
  return ways.size === 1 ? ways.has(true) : undefined;
};

/**
 * What sets the first line of a table apart from the others, as if another hand had written it. Many programs quote a
 * header and its data differently, so most signs count only if the second row could be the header.
 */
export function oddityOfFirstLine(text: string, separator: string, secondMayBeNames: boolean): string | undefined {
  const lines = text
    .replace(/"[^"]*"/g, (quoted) => (WORD.test(quoted) ? '"word"' : '""'))
    .split(/\r\n?|\n/)
    .map((line) => line.split(separator));
  const filled = [...lines.keys()].filter((index) => !lines[index]?.every(isBlank));
  const [first = [], ...rest] = filled.map((index) => lines[index] ?? []);
  const differs = (trait: Trait): boolean => {
    const own = trait(first);
    return own !== undefined && trait(rest[0] ?? []) === !own && !rest.some((cells) => trait(cells) === own);
  };

  // Some programs put a blank line after every row.
  const [, second = 0, third = lines.length - 1] = filled;
  if (second > 1 && third - second < second) return 'stands above a blank line';
  if (differs(isSpaced) && (secondMayBeNames || isSpaced(first))) return 'is spaced unlike the rest';
  return secondMayBeNames && differs(isQuoted) ? 'is quoted unlike the rest' : undefined;
}
