import { distance } from 'fastest-levenshtein';

const LONGEST_WORD = 128;

/** The candidate that is within a slip of the finger of `word`, if there is one. */
export function nearestSpelling(word: string, candidates: Iterable<string>): string | undefined {
  const [best] = rank(word, candidates);
  return best && best.edits <= Math.max(1, Math.floor(word.length / 3)) ? best.candidate : undefined;
}

/** ` (did you mean "x"?)`, or nothing, to end a message with. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const known = [...candidates];
  const guess = nearestSpelling(word, known) ?? withSharedPart(word, known);
  return guess === undefined ? '' : ` (did you mean "${guess}"?)`;
}

/** `timeout` for `timeout_seconds`, or `target_ip` for `ip_address`: far apart in edits, but with a part in common. */
function withSharedPart(word: string, candidates: readonly string[]): string | undefined {
  const partsOf = (text: string): string[] => text.toLowerCase().split(/[_-]/);
  const ranked = rank(word, candidates).map(({ candidate }) => candidate);
  return partsOf(word.slice(0, LONGEST_WORD))
    .filter(({ length }) => length > 1)
    .map((part) => ranked.find((candidate) => partsOf(candidate).includes(part)))
    .findLast((candidate) => candidate !== undefined);
}

function rank(word: string, candidates: Iterable<string>): { candidate: string; edits: number }[] {
  if (word.length > LONGEST_WORD) return [];
  return [...candidates]
    .map((candidate) => ({ candidate, edits: editsBetween(word.toLowerCase(), candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
}

/** Levenshtein distance, except that swapped letters count once. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join('') === [...b].sort().join('') ? 1 : edits;
}

/** Names the first key that is not known and nearly is, as `key "contxt" (did you mean "context"?)`. */
export function slipAmong(keys: readonly string[], known: readonly string[]): string | undefined {
  const slip = keys.find((key) => !known.includes(key) && nearestSpelling(key, known) !== undefined);
  return slip === undefined ? undefined : `key "${slip}"${didYouMean(slip, known)}`;
}
