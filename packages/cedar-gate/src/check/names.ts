import { didYouMean, nearestSpelling, quoted, RISK_TIERS } from '@toolclad/contract/internal';
import { code } from '../failure.ts';
import { entityLiteral } from '../syntax.ts';
import type { Token } from '../syntax.ts';
import { ANY_AGENT } from './cases.ts';
import type { Catalogue } from './cases.ts';
import type { Expression, Outline } from './outline.ts';
import {
  comparisonIn,
  entitiesIn,
  groupBy,
  nameOf,
  pathsIn,
  pathText,
  type EntityReference,
  typesIn,
  valuesComparedWith,
} from './references.ts';
import type { Report } from './report.ts';

/** `name` tells when two reports are of one fault, as a removed tool's action and its `tool_name` are. */
type Unknown = Report & { readonly name: string };

const TOOL_ACTION = 'tool_call::';
/** The steps of Symbiont's loop other than a call, which its default policy permits. */
const LOOP_ACTIONS = ['respond', 'terminate', 'delegate'];
/** A rule on these is no slip, and may wait for a tool that is yet to come. */
const CONVENTIONAL_LABELS = ['untrusted', 'private'];
const TOOL_HINT =
  'Correct the name, or remove the rule if the tool is gone. If your own program adds the tool, check with validateProject().';

/** The actions, tools, resources, risk tiers, principals, labels and facts that a policy names and nothing has. */
export function unknownNames({ scope, leaves }: Outline, catalogue: Catalogue): Report[] {
  const unknown = [...scope, ...leaves].flatMap((expression) => unknownIn(expression, catalogue));
  return groupBy(unknown, ({ name }) => name).map(([first]) => first);
}

function unknownIn(expression: Expression, catalogue: Catalogue): Unknown[] {
  const subjects = new Set(pathsIn(expression).map(({ names }) => names.join('.')));
  const isAbout = (variable: string): boolean => subjects.size === 1 && subjects.has(variable);
  return [
    ...entitiesIn(expression).flatMap((entity) => {
      if (entity.type.split('::').at(-1) === 'Action' || isAbout('action')) return unknownAction(entity, catalogue);
      if (isAbout('resource')) return unknownResource(entity, catalogue);
      return isAbout('principal') ? unknownPrincipal(entity, catalogue) : [];
    }),
    ...(isAbout('resource') ? typesIn(expression) : []).flatMap((type) => unknownResourceType(type, catalogue)),
    ...valuesComparedWith('tool_name', expression).flatMap((token) => unknownTool(token, catalogue)),
    ...valuesComparedWith('risk_tier', expression).flatMap(unknownTier),
    ...unknownInHistory(expression, catalogue),
  ];
}

function unknownInHistory(expression: Expression, catalogue: Catalogue): Unknown[] {
  const comparison = comparisonIn(expression);
  if (!comparison?.ofItems) return [];
  const { names, literals } = comparison;
  const each = (unknown: (token: Token, catalogue: Catalogue) => Unknown[]): Unknown[] =>
    literals.filter(({ text }) => text.startsWith('"')).flatMap((token) => unknown(token, catalogue));
  if (pathText(names) === 'context.history.labels') return each(unknownLabel);
  if (pathText(names) === 'context.history.called') return each(unknownTool);
  return pathText(names.slice(0, -1)) === 'context.invocation.seen' ? each(unknownFact) : [];
}

function unknownLabel(token: Token, { labels }: Catalogue): Unknown[] {
  const label = nameOf(token);
  if (labels.has(label)) return [];
  const message = `no tool's results have the label ${quoted(label)}${didYouMean(label, labels)}`;
  const hint = "Correct it, or add it to `labels` under a manifest's [output] or on an upstream server.";
  const severity = CONVENTIONAL_LABELS.includes(label) ? 'warning' : 'error';
  return [{ name: `label ${label}`, start: token.start, severity, code: 'policy_unknown_value', message, hint }];
}

function unknownFact(token: Token, { facts }: Catalogue): Unknown[] {
  const fact = nameOf(token);
  if (facts.has(fact)) return [];
  const message = `no tool's results have the fact ${quoted(fact)}${didYouMean(fact, facts)}`;
  const hint = "Correct it, or name it under a manifest's [output.facts].";
  return [{ name: `fact ${fact}`, start: token.start, severity: 'error', code: 'policy_unknown_value', message, hint }];
}

function unknownAction(entity: EntityReference, { actions, tools }: Catalogue): Unknown[] {
  const literal = entityLiteral(entity);
  if (actions.has(literal)) return [];
  if (LOOP_ACTIONS.includes(entity.id) && !tools.has(entity.id)) {
    const message = `${code(literal)} is never asked about, since only calls of tools are put to Cedar`;
    const hint = 'It belongs to Symbiont, and has no effect here. You can remove it.';
    return [{ name: literal, start: entity.start, severity: 'warning', code: 'policy_unknown_action', message, hint }];
  }
  const name = entity.id.startsWith(TOOL_ACTION) ? entity.id.slice(TOOL_ACTION.length) : entity.id;
  const tool = nearestSpelling(name, tools.keys());
  // The prefix would make any two of these look alike.
  const declared = [...actions.keys()].filter((action) => !action.includes(TOOL_ACTION));
  const guess =
    declared.find((action) => action.endsWith(literal.slice(entity.type.length))) ??
    (tool === undefined
      ? nearestSpelling(literal, declared)
      : entityLiteral({ type: 'Action', id: TOOL_ACTION + tool }));
  const message = `no tool has the action ${code(literal)}${suggest(guess)}`;
  return [{ name, start: entity.start, severity: 'error', code: 'policy_unknown_action', message, hint: TOOL_HINT }];
}

function unknownResource(entity: EntityReference, catalogue: Catalogue): Unknown[] {
  const { type, id, start } = entity;
  if (catalogue.resources.has(entityLiteral(entity))) return [];
  const tool = catalogue.tools.get(nearestSpelling(id, catalogue.tools.keys()) ?? id);
  const guess = tool && entityLiteral({ type: tool.cedar?.resource ?? 'Tool', id: tool.name });
  const message = `no tool is the resource ${code(entityLiteral({ type, id }))}${suggest(guess)}`;
  return [{ name: id, start, severity: 'error', code: 'policy_unknown_resource', message, hint: TOOL_HINT }];
}

function unknownResourceType({ text: name, start }: Token, { resourceTypes }: Catalogue): Unknown[] {
  if (resourceTypes.has(name)) return [];
  const message = `no tool has the resource type ${quoted(name)}${didYouMean(name, resourceTypes)}`;
  const hint = "Use `Tool`, or the `resource` in a manifest's [tool.cedar] table.";
  return [{ name, start, severity: 'error', code: 'policy_unknown_resource', message, hint }];
}

function unknownTool(token: Token, { tools }: Catalogue): Unknown[] {
  const name = nameOf(token);
  if (tools.has(name)) return [];
  const message = `no tool is named ${quoted(name)}${didYouMean(name, tools.keys())}`;
  return [{ name, start: token.start, severity: 'error', code: 'policy_unknown_tool', message, hint: TOOL_HINT }];
}

function unknownTier(token: Token): Unknown[] {
  const name = nameOf(token);
  if (RISK_TIERS.some((tier) => tier === name)) return [];
  const message = `${quoted(name)} is not a risk tier${didYouMean(name, RISK_TIERS)}`;
  const hint = `Use one of ${RISK_TIERS.join(', ')}.`;
  return [{ name, start: token.start, severity: 'error', code: 'policy_unknown_tier', message, hint }];
}

function unknownPrincipal(entity: EntityReference, { identities, principals }: Catalogue): Unknown[] {
  const name = entityLiteral(entity);
  const known = identities.map(({ principal }) => entityLiteral(principal));
  if (known.includes(name)) return [];
  if (entity.type === ANY_AGENT.type) return replacedPrincipal(entity, principals);
  const message = `no agent has the principal ${code(name)}${suggest(nearestSpelling(name, known))}`;
  const hint = "Correct it, or make it an agent's `principal` in symbiont.toml.";
  return [{ name, start: entity.start, severity: 'warning', code: 'policy_unknown_principal', message, hint }];
}

/** Any other agent can call under its own name, configured or not. */
function replacedPrincipal(entity: EntityReference, principals: Catalogue['principals']): Unknown[] {
  const configured = principals.get(entity.id);
  if (!configured) return [];
  const name = entityLiteral(entity);
  const message = `${code(name)} never matches, because symbiont.toml gives the agent ${quoted(entity.id)} another principal`;
  const hint = `Write ${code(entityLiteral(configured))} in its place.`;
  return [{ name, start: entity.start, severity: 'error', code: 'policy_unknown_principal', message, hint }];
}

/** An entity has quotes of its own. */
function suggest(entity: string | undefined): string {
  return entity === undefined ? '' : ` (did you mean ${code(entity)}?)`;
}
