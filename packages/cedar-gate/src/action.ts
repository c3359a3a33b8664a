import type { ToolDefinition } from '@toolclad/contract/internal';
import type { EntityUid, Token } from './syntax.ts';

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The action of a tool's requests, then the other spellings by which a policy may name it. No two are equal. */
export function actionSpellings({ name, cedar }: ToolDefinition): [EntityUid, ...EntityUid[]] {
  const byToolName = { type: 'Action', id: `tool_call::${name}` };
  if (!cedar) return [byToolName];
  const namespace = cedar.resource.split('::').slice(0, -1);
  const action = { type: [...namespace, 'Action'].join('::'), id: cedar.action };
  const byResourceType = { type: `${cedar.resource}::Action`, id: cedar.action };
  // An action that was its own parent would be a cycle, which Cedar refuses.
  const coincide = action.type === byToolName.type && action.id === byToolName.id;
  return coincide ? [action, byResourceType] : [action, byResourceType, byToolName];
}

/**
 * Rewrites one policy so that every spelling of an action means that action. A request gives the other spellings as
 * the action's parents, which `in` sees and `==` does not.
 *
 * The rewrite works on text, because Cedar's JSON form would round 64-bit literals on its way through JavaScript.
 * `tokens` start at the policy's effect, and their offsets are into `text`.
 */
export function acceptEverySpelling(text: string, tokens: readonly Token[]): string {
  const scopeEnd = endOfScope(tokens);
  const edits = [...scopeEdits(tokens.slice(0, scopeEnd)), ...conditionEdits(tokens.slice(scopeEnd))];
  return edits.reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

export function endOfScope(tokens: readonly Token[]): number {
  let depth = 0;
  for (const [index, { text }] of tokens.entries()) {
    if (text === '(') depth++;
    if (text === ')' && --depth === 0) return index;
  }
  return tokens.length;
}

/** `action == X` becomes `action in X`. `action == [X]` is left alone, so that it stays a syntax error. */
function scopeEdits(scope: readonly Token[]): Edit[] {
  const operator = scope.find(({ text }, index) => text === '==' && scope[index - 1]?.text === 'action');
  if (!operator || scope.some(({ text }) => text === '[')) return [];
  return [{ start: operator.start, end: operator.start + operator.text.length, text: ' in ' }];
}

/**
 * Each action literal becomes an expression that yields the request's action when the literal is a spelling of it.
 * That covers `==`, `!=`, `contains` and every other way to compare, on either side and at any depth.
 */
function conditionEdits(tokens: readonly Token[]): Edit[] {
  return tokens.flatMap((id, index) => {
    if (!id.text.startsWith('"') || tokens[index - 1]?.text !== '::' || tokens[index - 2]?.text !== 'Action') return [];
    let first = index - 2;
    while (first >= 2 && tokens[first - 1]?.text === '::') first -= 2;
    const parts = tokens.slice(first, index + 1);
    const literal = parts.map(({ text }) => text).join('');
    const text = `(if action in ${literal} then action else ${literal})`;
    return [{ start: (parts[0] ?? id).start, end: id.start + id.text.length, text }];
  });
}
