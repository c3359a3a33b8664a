import { endOfScope } from './action.ts';
import type { CedarRequest } from './request.ts';
import type { Token } from './syntax.ts';

const ARGUMENTS = String.raw`context \. invocation \. arguments`;
/** The text is the literal's first run without a wildcard or an escape. */
const OPENING = new RegExp(
  String.raw`^when \{ (?:${ARGUMENTS} has (\w+) & & )?${ARGUMENTS} \. (\w+) (?:==|like) "\**([^"*\\]+)(?=["*\\])(?:[^"\\]|\\[^])*" ([}&])`,
);

/** Text that an argument must contain for a policy to apply, as in each entry of a long list of forbidden values. */
export interface Keyword {
  readonly argument: string;
  readonly text: string;
}

/** Reads it from a valid policy's first condition, past which Cedar does not look if that is false. */
export function keywordOf(tokens: readonly Token[]): Keyword | undefined {
  const conditions = tokens.slice(endOfScope(tokens) + 1).map(({ text }) => text);
  const [, guarded, argument, text = '', next] = OPENING.exec(conditions.join(' ')) ?? [];
  if (!argument || (guarded ?? argument) !== argument) return undefined;
  return next === '}' || !conditions.includes('|') ? { argument, text } : undefined;
}

/** An argument that is missing or is not text may make the policy fail, which Cedar must be left to find. */
export function mayContain({ context }: CedarRequest, { argument, text }: Keyword): boolean {
  const value = context.invocation.arguments[argument];
  return typeof value !== 'string' || value.includes(text);
}
