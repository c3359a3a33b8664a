import { didYouMean, nearestSpelling, quoted } from '@toolclad/contract/internal';
import { code, typeTestFor } from '../failure.ts';
import type { Policy } from '../policy.ts';
import { keyText } from '../syntax.ts';
import { RUNTIME_NAMES } from '../values.ts';
import { relevant, type Case } from './cases.ts';
import type { Outline } from './outline.ts';
import { ARGUMENTS, groupBy, pathsIn, pathText, startsWith, TOTAL, type Group, type Path } from './references.ts';
import { callersOf, toolsOf, type Report } from './report.ts';
import { missingPrefix, requestShape, shapeAt } from './shape.ts';
import type { MissingAttribute } from './validator.ts';

const CLAIMS = ['principal', 'claims'];

/** A path up to an attribute that no request has. */
interface Unknown {
  readonly path: Path;
  readonly names: readonly string[];
}

/** The attributes that no request has, and those that some lack and the policy reads without a guard. */
export function attributeReports(
  outline: Outline,
  cases: readonly Case[],
  faults: readonly MissingAttribute[],
  neverPermits: boolean,
): Report[] {
  const applying = relevant(cases);
  const unknown = pathsIn(outline.body).flatMap((path) => unknownPart(path, applying));
  const unguarded = faults.filter(({ start }) => !unknown.some(({ path }) => path.start === start));
  return [
    ...groupBy(unknown, ({ names }) => pathText(names)).map((uses) => {
      const isRead = uses.some(({ path }) => faults.some(({ start }) => start === path.start));
      return unknownAttribute(uses[0], outline.policy, applying, isRead);
    }),
    ...groupBy(
      unguarded.toSorted((a, b) => a.start - b.start),
      ({ names }) => pathText(names),
    ).map((group) => missingGuard(group, outline.policy.effect, neverPermits)),
  ];
}

function unknownPart(path: Path, cases: readonly Case[]): Unknown[] {
  const prefixes = cases.map(({ shape }) => missingPrefix(shape, path.names));
  if (!prefixes.every((prefix) => prefix !== undefined)) return [];
  const [names] = prefixes.sort((a, b) => b.length - a.length);
  return names ? [{ path, names }] : [];
}

function unknownAttribute({ path, names }: Unknown, policy: Policy, cases: readonly Case[], isRead: boolean): Report {
  const [parent, name = ''] = [names.slice(0, -1), names.at(-1)];
  const known = attributesAt(parent, cases);
  const whose = isTrusted(names) ? callersOf(cases) : toolsOf(cases);
  const lack = `${code(pathText(parent))} has no attribute ${quoted(name)} for ${whose}`;
  const isOnlyTested = !isRead && path.read < names.length;
  return {
    start: path.start,
    // A guard may be there for a tool or a setting that is yet to come, unless it looks like a slip.
    severity: isOnlyTested && nearestSpelling(name, known) === undefined ? 'warning' : 'error',
    code: 'policy_unknown_attribute',
    message: `${lack}${isOnlyTested ? ', so this `has` is always false' : ''}${didYouMean(name, known)}`,
    hint: unknownHint(names, policy, cases),
  };
}

function unknownHint(names: readonly string[], policy: Policy, cases: readonly Case[]): string {
  const [variable = '', attribute] = names;
  if (variable !== 'context' && attribute === 'type')
    return `To test the type, write ${typeTestFor(policy, variable)}.`;
  if (startsWith(names, CLAIMS)) return 'Correct the name, or list the claim in claims, under [runtime.jwt].';
  if (startsWith(names, TOTAL)) return totalHint(names.at(-1) ?? '', cases);
  const argument = [...ARGUMENTS, names.at(-1) ?? ''];
  const isMisplaced = !startsWith(names, ['context', 'history']);
  if (isMisplaced && cases.some(({ shape }) => shapeAt(shape, argument)))
    return `The argument is ${code(pathText(argument))}.`;
  if (isTrusted(names)) return 'Correct the name, or set the value under [context] in symbiont.toml.';
  return 'Correct the name, or remove the condition.';
}

function totalHint(name: string, cases: readonly Case[]): string {
  const parameters = cases.flatMap(({ tools: [tool] }) => tool.parameters.filter((each) => each.name === name));
  if (parameters.some(({ sensitive }) => sensitive))
    return 'A sensitive argument has no total, as that would give its values away. Use `context.history.count`.';
  if (parameters.length > 0) return 'Only an `integer` or a `number` argument has a total.';
  return "A total sums an argument of the tool that is being called, and never another tool's. Correct the name, or the policy's action.";
}

function attributesAt(parent: readonly string[], cases: readonly Case[]): Set<string> {
  const shapes = cases.flatMap(({ tools, callers }) => [
    ...tools.map((tool) => requestShape(tool, callers[0])),
    ...callers.map((caller) => requestShape(tools[0], caller)),
  ]);
  return new Set(shapes.flatMap((shape) => [...(shapeAt(shape, parent)?.attributes?.keys() ?? [])]));
}

function missingGuard(faults: Group<MissingAttribute>, effect: 'permit' | 'forbid', neverPermits: boolean): Report {
  const [{ names, start }] = faults;
  const cases = faults.map((fault) => fault.case);
  const name = names.at(-1) ?? '';
  const guard = `${pathText(names.slice(0, -1)) || '…'} has ${keyText(name)}`;
  const calls = isTrusted(names) ? `by ${callersOf(cases)} to ${toolsOf(cases)}` : `to ${toolsOf(cases)}`;
  const absence = `${code(pathText(names))} ${faults.some(({ optional }) => optional) ? 'can be' : 'is'} absent`;
  const outcome = effect === 'forbid' ? 'denies them' : neverPermits ? 'permits nothing' : 'does not permit them';
  return {
    start,
    severity: effect === 'forbid' || neverPermits ? 'error' : 'warning',
    code: 'policy_missing_guard',
    message: `${absence} in calls ${calls}, and this ${effect} then fails to evaluate and ${outcome}`,
    hint: `Test ${code(guard)} first, or limit the policy to the calls that have it.`,
  };
}

/** Whether the caller, and not the tool, decides if the value is there. */
function isTrusted(names: readonly string[]): boolean {
  return startsWith(names, CLAIMS) || (names[0] === 'context' && !RUNTIME_NAMES.has(names[1] ?? ''));
}
