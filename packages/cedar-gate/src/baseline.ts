import type { SourceFile, ToolDefinition } from '@toolclad/contract/internal';
import { actionSpellings } from './action.ts';
import { splitPolicies } from './policy.ts';
import { entityLiteral, stringLiteral } from './syntax.ts';

const HEADER = `// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.`;
const HAS_PHASE = 'context has phase';
const IS_APPROVED = 'context.has_human_approval';

const LEAK_RULE = {
  id: 'require-approval-to-send',
  text: `// Untrusted text may tell the agent to give private data away. Once it has seen both, a person
// approves each call that can reach a stranger.
@id("require-approval-to-send")
forbid (principal, action, resource)
when {
  resource.sends && context.history.labels.contains("untrusted") &&
  (context.history.labels.contains("private") || resource.carries.contains("private"))
}
unless { ${IS_APPROVED} };`,
};

/**
 * The baseline for these tools, in order of name, as the text of a policy file. A tool with no risk tier gets none, and
 * a policy whose `@id` is in one of the `existing` files is left out. `labels` are those of the whole project.
 */
export function generatePolicies(
  tools: readonly ToolDefinition[],
  existing: readonly SourceFile[] = [],
  labels: readonly string[] = tools.flatMap(({ output }) => output.labels ?? []),
): string {
  const taken = new Set(existing.flatMap(splitPolicies).map(({ id }) => id));
  const sorted = tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const canLeak = labels.includes('untrusted') && labels.includes('private');
  const policies = [...sorted.flatMap(policiesFor), ...(canLeak ? [LEAK_RULE] : [])].filter(({ id }) => !taken.has(id));
  return `${[HEADER, ...policies.map(({ text }) => text)].join('\n\n')}\n`;
}

function policiesFor(tool: ToolDefinition): { id: string; text: string }[] {
  const { name, riskTier } = tool;
  if (!riskTier) return [];
  const needsPhase = riskTier === 'medium';
  const needsApproval = needsApprovalFor(tool);
  const needs = [...(needsPhase ? ['a phase'] : []), ...(needsApproval ? ["a human's approval"] : [])];

  // Tools can share an action, so every policy also names its tool.
  const scope = `(principal, action == ${entityLiteral(actionSpellings(tool)[0])}, resource)`;
  const isTool = `resource.tool_name == ${stringLiteral(name)}`;
  const conditions = [isTool, ...(needsPhase ? [HAS_PHASE] : []), ...(needsApproval ? [IS_APPROVED] : [])];
  const [permitId, forbidId] = [`allow-${name}`, `require-approval-${name}`];
  const permit = [
    `// Risk tier ${riskTier}: ${needs.length > 0 ? `a call needs ${needs.join(' and ')}` : 'any agent may call it'}.`,
    `@id(${stringLiteral(permitId)})`,
    `permit ${scope}`,
    `when { ${conditions.join(' && ')} };`,
  ].join('\n');
  if (!needsApproval) return [{ id: permitId, text: permit }];

  const forbid = [
    '// Keeps a broader permit from waiving the approval.',
    `@id(${stringLiteral(forbidId)})`,
    `forbid ${scope}`,
    `when { ${isTool} }`,
    `unless { ${IS_APPROVED} };`,
  ].join('\n');
  return [
    { id: permitId, text: permit },
    { id: forbidId, text: forbid },
  ];
}

export function needsApprovalFor({ humanApproval, riskTier }: ToolDefinition): boolean {
  return humanApproval || riskTier === 'high' || riskTier === 'critical';
}
