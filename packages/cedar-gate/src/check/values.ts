import { didYouMean, escapeInvisible, quoted, type Parameter } from '@toolclad/contract/internal';
import { code } from '../failure.ts';
import type { Token } from '../syntax.ts';
import { relevant, type Case } from './cases.ts';
import { covers, type Expression, type Outline } from './outline.ts';
import {
  ARGUMENTS,
  comparisonIn,
  groupBy,
  nameOf,
  pathsIn,
  startsWith,
  TOTAL,
  type Comparison,
  type Group,
} from './references.ts';
import { toolsOf, type Report } from './report.ts';
import { shapeAt } from './shape.ts';
import type { WrongType } from './validator.ts';

const CLEARED = ['context', 'invocation', 'cleared'];

/** One report for each expression with operands of the wrong type, however many tools it is wrong for. */
export function typeReports(
  outline: Outline,
  cases: readonly Case[],
  faults: readonly WrongType[],
  neverPermits: boolean,
): Report[] {
  const inOrder = faults.toSorted((a, b) => a.start - b.start);
  return groupBy(inOrder, ({ kind, start }) => `${kind} ${expressionAt(outline, start).start}`).map((group) => {
    const [{ kind, start, detail }] = group;
    const expression = expressionAt(outline, start);
    const tools = toolsOf(group.map((fault) => fault.case));
    const isAlwaysWrong = !isRightElsewhere(expression, group, relevant(cases));
    const hint = hintFor(expression, detail);
    if (kind === 'comparison') {
      const message = `${code(expression.text)} compares ${detail}, which are never equal, for ${tools}`;
      return { start, severity: isAlwaysWrong ? 'error' : 'warning', code: 'policy_never_equal', message, hint };
    }
    const isError = outline.policy.effect === 'forbid' || isAlwaysWrong || neverPermits;
    const message = `${code(expression.text)} fails to evaluate for ${tools}: ${escapeInvisible(detail)}`;
    return { start, severity: isError ? 'error' : 'warning', code: 'policy_wrong_type', message, hint };
  });
}

function expressionAt({ leaves, requirements, body }: Outline, offset: number): Expression {
  const candidates = [...leaves, ...requirements.map(({ expression }) => expression)];
  return candidates.find((candidate) => covers(candidate, offset)) ?? body;
}

/** Whether some other case has all that the expression reads, and with other types. */
function isRightElsewhere(expression: Expression, faults: Group<WrongType>, cases: readonly Case[]): boolean {
  const paths = pathsIn(expression);
  const typesIn = ({ shape }: Case): (string | undefined)[] => paths.map(({ names }) => shapeAt(shape, names)?.type);
  const wrong = new Set(faults.map((fault) => typesIn(fault.case).join()));
  return cases.map(typesIn).some((types) => !types.includes(undefined) && !wrong.has(types.join()));
}

function hintFor(expression: Expression, detail: string): string {
  const reads = (path: readonly string[]): boolean => pathsIn(expression).some(({ names }) => startsWith(names, path));
  if (expression.tokens.some(({ text }) => text === 'in')) {
    return 'Write `["a", "b"].contains(value)` to test a set, as `in` is only for entities.';
  }
  if (reads(TOTAL))
    return 'The total of a `number` is a decimal, as in `.greaterThan(decimal("100.0"))`, and that of an `integer` is a Long, as in `> 100`.';
  if (reads(['context', 'now']))
    return 'Compare `context.now` with `datetime("2026-03-01T09:00:00Z")`, or `context.now.toTime()` with `duration("9h")`.';
  if (detail.includes('decimal')) {
    return 'Compare a value in `context.invocation.decimals` with a method, as in `.lessThan(decimal("1.5"))`.';
  }
  if (detail.includes('entity')) return 'Compare an entity with another, as in `principal == Agent::"name"`.';
  if (detail.includes('saw Set'))
    return 'Test a list with `contains`, or leave the tools that take one out of the policy.';
  return 'Use operands of the right type, as Cedar does not convert: only an integer argument is a Long.';
}

/** The literals that a policy compares an argument with, and that none of the policy's tools accepts for it. */
export function unknownValues({ leaves }: Outline, cases: readonly Case[]): Report[] {
  return leaves.flatMap((leaf) => {
    const comparison = comparisonIn(leaf);
    if (comparison?.ofItems && startsWith(comparison.names, CLEARED))
      return comparison.literals.flatMap((literal) => unknownCleared(literal, relevant(cases)));
    if (comparison?.names.length !== ARGUMENTS.length + 1 || !startsWith(comparison.names, ARGUMENTS)) return [];
    return comparison.literals.flatMap((literal) => unknownValue(literal, comparison, relevant(cases)));
  });
}

function unknownCleared(literal: Token, cases: readonly Case[]): Report[] {
  const name = nameOf(literal);
  const names = cases.flatMap(({ tools }) => tools.flatMap(({ parameters }) => parameters.map((each) => each.name)));
  if (cases.length === 0 || names.includes(name)) return [];
  const message = `there is no argument ${quoted(name)} to clear for ${toolsOf(cases)}${didYouMean(name, names)}`;
  const hint = 'Correct the name, or remove the condition.';
  return [{ start: literal.start, severity: 'error', code: 'policy_unknown_value', message, hint }];
}

function unknownValue({ text, start }: Token, { names, ofItems }: Comparison, cases: readonly Case[]): Report[] {
  const name = names.at(-1) ?? '';
  const isText = text.startsWith('"');
  // A literal of another type is reported as that.
  const isCompared = (parameter: Parameter): boolean =>
    parameter.name === name &&
    parameter.list === ofItems &&
    parameter.kind !== 'boolean' &&
    isText === (parameter.kind !== 'integer');
  const having = cases.filter(({ tools: [tool] }) => tool.parameters.some(isCompared));
  const parameters = having.flatMap(({ tools: [tool] }) => tool.parameters.filter(isCompared));
  const value = isText ? nameOf({ text, start }) : String(BigInt(text));
  if (parameters.length === 0 || parameters.some(({ allowed }) => allowed?.includes(value) ?? true)) return [];

  const allowed = [...new Set(parameters.flatMap((parameter) => parameter.allowed ?? []))];
  const shown = (each: string): string => (isText ? quoted(each) : each);
  const guess = isText ? didYouMean(value, allowed) : '';
  const message = `the argument ${quoted(name)} can never ${ofItems ? 'hold' : 'be'} ${shown(value)} for ${toolsOf(having)}${guess}`;
  const hint = `Use one of ${allowed.map(shown).join(', ')}.`;
  return [{ start, severity: 'error', code: 'policy_unknown_value', message, hint }];
}
