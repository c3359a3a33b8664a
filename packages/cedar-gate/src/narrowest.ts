import { isJsonObject, isList, quoted } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue, ToolDefinition } from '@toolclad/contract/internal';
import { needsApprovalFor } from './baseline.ts';
import { ARGUMENTS, pathText } from './check/references.ts';
import type { CedarRequest } from './request.ts';
import { entityLiteral, keyText, stringLiteral } from './syntax.ts';

/** A policy with no `@id` yet, and what its reviewer should know. Each caveat fits on one line of a comment. */
export interface Draft {
  readonly text: string;
  readonly caveats: readonly string[];
}

/** The permit for a recorded request and as little else as can be. The `masked` arguments are hashes in it. */
export function narrowestPermit(
  { principal, resource, context }: CedarRequest,
  masked: readonly string[],
  tool: ToolDefinition,
): Draft {
  const { phase, invocation } = context;
  const { url_domain: domain } = resource.attrs;
  const needsPerson = needsApprovalFor(tool);
  const conditions = [
    ...(masked.length > 0 ? eachArgument(invocation.arguments, masked, tool) : [allArguments(invocation.arguments)]),
    ...(typeof domain === 'string' ? [`resource.url_domain == ${stringLiteral(domain)}`] : []),
    ...(typeof phase === 'string' ? [`context has phase && context.phase == ${stringLiteral(phase)}`] : []),
    ...(needsPerson ? ['context.has_human_approval'] : []),
  ];
  const action = entityLiteral({ type: 'Action', id: `tool_call::${tool.name}` });
  const scope = `(principal == ${entityLiteral(principal)}, action == ${action}, resource)`;
  const caveats = [
    ...masked.map((name) => `It permits any value of ${quoted(name)}, which is sensitive and was not recorded.`),
    ...(needsPerson ? ["The tool's risk tier or manifest asks for a person, and so does this permit."] : []),
    ...(tool.riskTier === 'medium' && phase === undefined
      ? ['The baseline asks for a phase at the risk tier medium, and this permit does not.']
      : []),
  ];
  return { text: `permit ${scope}\nwhen {\n  ${conditions.join(' &&\n  ')}\n};`, caveats };
}

/** As a whole record, so that a call with one more argument does not match. */
function allArguments(given: JsonObject): string {
  const fields = Object.keys(given)
    .sort()
    .map((name) => `${keyText(name)}: ${literal(given[name] ?? null)}`);
  return `${pathText(ARGUMENTS)} == {${fields.length > 0 ? ` ${fields.join(', ')} ` : ''}}`;
}

function eachArgument(given: JsonObject, masked: readonly string[], { parameters }: ToolDefinition): string[] {
  return [...new Set([...parameters.map(({ name }) => name), ...Object.keys(given)])].map((name) => {
    const has = `${pathText(ARGUMENTS)} has ${keyText(name)}`;
    if (!Object.hasOwn(given, name)) return `!(${has})`;
    if (given[name] === null) return `context.invocation.cleared.contains(${stringLiteral(name)})`;
    return masked.includes(name)
      ? has
      : `${has} && ${pathText([...ARGUMENTS, name])} == ${literal(given[name] ?? null)}`;
  });
}

/** A stored argument as Cedar sees it. A cleared one is an empty record. */
function literal(value: JsonValue): string {
  if (typeof value === 'string') return stringLiteral(value);
  if (isList(value)) return `[${value.map(literal).join(', ')}]`;
  if (isJsonObject(value)) return typeof value.long === 'string' && /^-?\d+$/.test(value.long) ? value.long : '{}';
  return value === null ? '{}' : String(value);
}
