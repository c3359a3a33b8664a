import { MOST_VALUES, ToolCladError } from '@toolclad/contract/internal';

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
