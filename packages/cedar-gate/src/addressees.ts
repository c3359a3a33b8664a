import { endOfScope } from './action.ts';
import type { CedarRequest } from './request.ts';
import { parseString, type Token } from './syntax.ts';

const PARTIES = ['principal', 'action', 'resource'] as const;
const BY_TOOL_NAME = 'when { resource . tool_name ==';

/** What a request must name for a policy to apply: one of the ids, for each party that the policy names any for. */
export type Addressees = Partial<Record<(typeof PARTIES)[number] | 'tool', readonly string[]>>;

/**
 * Reads them from a valid policy's scope, and from a first condition on `resource.tool_name`. Cedar looks no further
 * once one of those fails, so such a policy neither matches nor errs. `tokens` start at the policy's effect.
 */
export function addresseesOf(tokens: readonly Token[]): Addressees {
  const end = endOfScope(tokens);
  const named: Record<string, Token[]> = { tool: toolNamedBy(tokens.slice(end + 1)) };
  let party = '';
  for (const [at, token] of tokens.slice(0, end).entries()) {
    const opensPart = ['(', ','].includes(tokens[at - 1]?.text ?? '') && tokens[at + 1]?.text !== '::';
    if (opensPart) party = token.text;
    if (token.text.startsWith('"')) (named[party] ??= []).push(token);
  }
  const read = Object.entries(named).map(([name, ids]) => [name, ids.map(({ text }) => parseString(text))] as const);
  return Object.fromEntries(read.filter(([, ids]) => ids.length > 0 && !ids.includes(undefined)));
}

function toolNamedBy(conditions: readonly Token[]): Token[] {
  const texts = conditions.map(({ text }) => text);
  const [name, next] = texts.slice(6);
  const standsAlone = next === '}' || (next === '&' && !texts.includes('|'));
  return texts.slice(0, 6).join(' ') === BY_TOOL_NAME && name?.startsWith('"') && standsAlone
    ? conditions.slice(6, 7)
    : [];
}

/** The tool is left out where its name is not text, since any policy may then be about it. */
export function namesIn({ principal, action, resource }: CedarRequest): Addressees {
  const tool = resource.attrs.tool_name;
  return {
    principal: [principal.id],
    action: [action, ...action.parents].map(({ id }) => id),
    resource: [resource.id],
    ...(typeof tool === 'string' && { tool: [tool] }),
  };
}

export function mayApply(addressees: Addressees, names: Addressees): boolean {
  return ([...PARTIES, 'tool'] as const).every((party) => {
    const [wanted, given] = [addressees[party], names[party]];
    return !wanted || !given || given.some((id) => wanted.includes(id));
  });
}
