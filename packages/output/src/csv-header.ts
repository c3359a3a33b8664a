import type { Row } from './csv-rows.ts';

import Papa from 'papaparse';

/** A number, a sum of money or a date. */
const FIGURE = /^\s*[-+(]?\p{Sc}?\.?\d/u;
const NO_VALUE = /^(?:\s*|-|\?|n\/?a|nan|nil|null|none|unknown|\((?:none|null)\)|\\N|[-+]?inf(?:inity)?)$/i;
/** A unit in brackets, or the rule that some programs draw under a header. */
const ORNAMENT = /^(?:\([^()]+\)|\[(?![-\d])[^[\]"]+\]|-{2,}|={2,})$/;

export const SEPARATORS = [',', ';', '\t', '|'];

/** Whether the first row may be a title, or the names of groups of columns, that a spreadsheet filled out with separators. */
export function looksLikeTitle([first = [], second]: readonly Row[]): boolean {
  if (!second || first.every(Boolean)) return false;
  // A column of row labels often has no name.
  const isMostlyUnnamed = !first.slice(1).every(Boolean) && first.filter(Boolean).length * 2 <= first.length;
  return isMostlyUnnamed || !second.some(isFigure);
}

/** Whether a row has no figure, gap or truth value, any of which would mark it as data. */
export function mayBeNames(row: Row): boolean {
  return row.every((cell) => !isFigure(cell) && !NO_VALUE.test(cell ?? '') && !/^(?:true|false)$/i.test(cell ?? ''));
}

/**
 * Whether the second row may belong to the header: it underlines the first, tells its repeated names apart, or has words
 * above a column of figures and no figure of its own. A column that the schema types as text may hold anything.
 */
export function looksLikeSecondHeader(rows: readonly Row[], isText: (name: string) => boolean): boolean {
  const [first = [], second, third = []] = rows;
  if (!second) return false;
  if (isOrnament(second) && !isOrnament(third)) return true;
  if (second.some(isFigure)) return false;
  if (!isDistinct(first) && isDistinct(joinedNames([first, second]))) return true;
  const data = rows.slice(2);
  return second.some(
    (cell, column) => !NO_VALUE.test(cell ?? '') && !isText(first[column] ?? '') && holdsFigures(data, column),
  );
}

/** In a single column, a cell that equals the name is no sign of anything. */
export function repeats(header: Row, row: Row): boolean {
  return header.length > 1 && header.every((name, column) => name?.trim() === row[column]?.trim());
}

/** One name for each column, from the rows of a header. */
export function joinedNames(rows: readonly Row[]): Row {
  const [first = []] = rows;
  if (rows.length === 1) return first;
  return first.map((_, column) => [...new Set(rows.map((row) => row[column]))].filter(Boolean).join(' '));
}

function isOrnament(row: Row): boolean {
  const words = row.filter((cell) => cell && !NO_VALUE.test(cell));
  return words.length > 0 && words.every((cell) => ORNAMENT.test(cell?.trim() ?? ''));
}

function isDistinct(names: Row): boolean {
  return new Set(names).size === names.length;
}

function holdsFigures(rows: readonly Row[], column: number): boolean {
  return (
    rows.every((row) => isFigure(row[column]) || NO_VALUE.test(row[column] ?? '')) &&
    rows.some((row) => isFigure(row[column]))
  );
}

function isFigure(cell: string | null | undefined): boolean {
  return FIGURE.test(cell ?? '');
}

/** What Papa Parse takes for the separator of some rows: none, one, or two that fit equally well. */
export function guessSeparators(rows: string, candidates: readonly string[] = SEPARATORS): string[] {
  // Of equals it takes the first, so a tie shows as another answer for the reverse order.
  const guesses = [[...candidates], candidates.toReversed()].flatMap((delimitersToGuess) => {
    const { errors, meta } = Papa.parse(rows, { delimitersToGuess, preview: 1, skipEmptyLines: 'greedy' });
    return errors.some(({ code }) => code === 'UndetectableDelimiter') ? [] : [meta.delimiter];
  });
  return [...new Set(guesses)];
}
