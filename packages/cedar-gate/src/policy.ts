import type { SourceFile } from '@toolclad/contract/internal';
import { acceptEverySpelling } from './action.ts';
import { addresseesOf, type Addressees } from './addressees.ts';
import { keywordOf, type Keyword } from './keywords.ts';
import { readsContext } from './relevance.ts';
import { parseString, tokenize, type Token } from './syntax.ts';

/** One policy, and where it came from. */
export interface Policy {
  /** Its `@id`, or else `file:line`. */
  readonly name: string;
  readonly id: string | undefined;
  readonly effect: 'permit' | 'forbid';
  readonly file: SourceFile;
  /** Where `text` starts in the file, in UTF-16 code units. */
  readonly offset: number;
  readonly line: number;
  /** As its author wrote it, from the first annotation to the semicolon. */
  readonly text: string;
  /** As Cedar evaluates it, with every spelling of an action accepted. */
  readonly evaluatedText: string;
  readonly addressees: Addressees;
  readonly keyword: Keyword | undefined;
  /** It may depend on what came before a call. */
  readonly readsHistory: boolean;
  /** Its `@mode`, and where that starts in `text`. A policy that loads can have only `observe`. */
  readonly mode: { readonly value: string; readonly start: number } | undefined;
}

/**
 * Cuts a file into policies, which may yet be invalid. Cedar can split a file too, but that costs a second parse and
 * loses the positions.
 */
export function splitPolicies(file: SourceFile): Policy[] {
  let line = 1;
  let counted = 0;
  return statements(tokenize(file.text)).map((statement) => {
    const offset = statement[0]?.start ?? 0;
    line += file.text.slice(counted, offset).split('\n').length - 1;
    counted = offset;

    const tokens = statement.map(({ text, start }) => ({ text, start: start - offset }));
    const last = tokens.at(-1);
    const text = file.text.slice(offset, last && offset + last.start + last.text.length);
    const { id, mode, body } = readAnnotations(tokens);
    // Whatever is not plainly a permit gets a forbid's caution.
    const effect = body[0]?.text === 'permit' ? 'permit' : 'forbid';
    const evaluatedText = acceptEverySpelling(text, body);
    const readsHistory = readsContext(body, ['history']) || readsContext(body, ['invocation', 'seen']);
    const name = id ?? `${file.path}:${line}`;
    const [addressees, keyword] = [addresseesOf(body), keywordOf(body)];
    return { name, id, effect, file, offset, line, text, evaluatedText, addressees, keyword, readsHistory, mode };
  });
}

export function placeOf({ file, line }: Policy): string {
  return `${file.path}:${line}`;
}

function statements(tokens: readonly Token[]): Token[][] {
  const found: Token[][] = [];
  let first = 0;
  for (const [index, { text }] of tokens.entries()) {
    if (text !== ';' && index < tokens.length - 1) continue;
    found.push(tokens.slice(first, index + 1));
    first = index + 1;
  }
  return found;
}

/** An annotation is `@name` or `@name("value")`. An empty `@id` names nothing. */
function readAnnotations(tokens: readonly Token[]): Pick<Policy, 'id' | 'mode'> & { body: Token[] } {
  let id: string | undefined;
  let mode: Policy['mode'];
  let at = 0;
  while (tokens[at]?.text === '@') {
    const hasValue = tokens[at + 2]?.text === '(';
    const value = (hasValue && parseString(tokens[at + 3]?.text ?? '')) || '';
    if (tokens[at + 1]?.text === 'id') id = value || undefined;
    if (tokens[at + 1]?.text === 'mode') mode = { value, start: tokens[at]?.start ?? 0 };
    at += hasValue ? 5 : 2;
  }
  return { id, mode, body: tokens.slice(at) };
}
