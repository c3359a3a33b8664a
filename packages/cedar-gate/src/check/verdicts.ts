import { acceptEverySpelling } from '../action.ts';
import { authorize, compile } from '../engine.ts';
import { requestFault, toQuestion } from '../question.ts';
import type { CedarRequest } from '../request.ts';
import { tokenize } from '../syntax.ts';
import type { Expression } from './outline.ts';

/** The values of expressions, by their text. One that fails to evaluate, or is not a Bool, has none. */
export type Verdicts = ReadonlyMap<string, boolean>;

/** Has Cedar evaluate each expression alone, as the condition of a policy of its own. May throw. */
export function judgeOf(expressions: readonly Expression[]): (request: CedarRequest) => Verdicts {
  const texts = [...new Set(expressions.map(({ text }) => text))];
  const program = texts.length > 0 ? compile(texts.map(asPolicy).entries()) : undefined;
  return (request) => {
    const answer = program && !requestFault(request) ? authorize(program, toQuestion(request)) : undefined;
    if (answer?.type !== 'success') return new Map();
    const { reason, errors } = answer.response.diagnostics;
    const failed = new Set(errors.map(({ policyId }) => Number(policyId)));
    const held = new Set(reason.map(Number));
    return new Map(texts.flatMap((text, index) => (failed.has(index) ? [] : [[text, held.has(index)]])));
  };
}

function asPolicy(condition: string): string {
  const text = `permit (principal, action, resource) when { ${condition} };`;
  return acceptEverySpelling(text, tokenize(text));
}
