import { readdirSync, readFileSync } from 'node:fs';
import type { ToolDefinition } from '@toolclad/contract/internal';
import { call, forbidWhen, IDENTITY, NMAP, parameter, permitWhen, request, tool } from '../../test/fixtures.ts';
import { checkPolicies, generatePolicies, loadPolicies, type Identity } from '../internal.ts';
import { requestShape, shapeAt } from './shape.ts';

const ROOT = new URL('../../../../', import.meta.url);
const ARGS = 'context.invocation.arguments';
const DECIMALS = 'context.invocation.decimals';
const always = { alwaysSet: true };
const TOOLS = [
  tool('git_log', { parameters: [parameter('count', 'integer', always), parameter('path', 'string')] }),
  tool('git_push', { riskTier: 'high', readOnly: false, parameters: [parameter('refs', 'string', { list: true })] }),
  tool('refund', { riskTier: 'medium', parameters: [parameter('amount', 'number'), parameter('dry-run', 'boolean')] }),
  { ...NMAP, parameters: [parameter('target', 'string', always), parameter('port', 'integer', always)] },
  { ...NMAP, name: 'nikto', parameters: [parameter('port', 'string', always)] },
  tool('read_output', { riskTier: undefined }),
];
const IDENTITIES: Identity[] = [
  { ...IDENTITY, context: { environment: 'dev', limits: { daily: 5 }, ports: [] } },
  {
    ...IDENTITY,
    principal: { type: 'Team::Role', id: 'ops' },
    context: { environment: 'prod', phase: 'a', team: 'x' },
  },
];

function check(text: string, tools: ToolDefinition[] = TOOLS, identities = IDENTITIES) {
  const { policies, diagnostics } = loadPolicies([{ path: 'p.cedar', text }], tools);
  if (!policies) throw new Error(JSON.stringify(diagnostics));
  return checkPolicies(policies, identities);
}

const forTool = (name: string, condition: string) =>
  `forbid (principal, action == Action::"tool_call::${name}", resource) when { ${condition} };`;

test.each([
  generatePolicies(TOOLS),
  ...readdirSync(new URL('policies', ROOT))
    .filter((name) => name.endsWith('.cedar') && name !== 'generated.cedar')
    .map((name) => readFileSync(new URL(`policies/${name}`, ROOT), 'utf8')),
  /## Examples\s+```cedar([^`]+)```/.exec(readFileSync(new URL('docs/reference/policies.md', ROOT), 'utf8'))?.[1] ??
    'missing',
  'permit (principal, action, resource);',
  'permit (principal is Agent, action in [PenTest::ScanTarget::Action::"execute_tool"], resource is PenTest::ScanTarget,);',
  `forbid (principal, action, resource == Tool::"git_log") when { ${ARGS}.count > 1 };`,
  'forbid (principal == Team::Role::"ops", action, resource) when { context.team == context.phase };',
  'forbid (principal == Agent::"new", action, resource) when { context.limits.daily > 1 };',
  `forbid (principal, action, resource) unless { resource.tool_name != "git_log" || ${ARGS}.count < 9 };`,
  forTool('nmap', `ip(${ARGS}.target).isLoopback() && ${ARGS}.port == 22`),
  forTool('git_log', 'context.invocation.resolved.command like "*--all*"'),
  forTool('refund', `${DECIMALS} has amount && ${ARGS}.amount == "1"`),
  permitWhen(`${ARGS}.count > 1 && resource.tool_name == "git_log"`),
  ...[
    `resource.tool_name == "git_log" && ${ARGS}.count > 1`,
    `["git_log"].contains(resource.tool_name) && ${ARGS}.count > 1`,
    `resource.tool_name like "*_log" && ${ARGS}.count > 1`,
    `(resource.tool_name == "nmap" && ${ARGS}.port > 1) || (action == Action::"tool_call::nikto" && ${ARGS}.port == "1")`,
    `(if resource.tool_name == "git_log" then ${ARGS}.count else 0) > 1`,
    `!(${ARGS} has path) || ${ARGS}.path == "é"`,
    `${ARGS} has "dry-run" && ${ARGS}["dry-run"]`,
    'context has invocation.arguments.path && context.invocation.arguments.path == "a"',
    'if !(context has phase) then true else context.phase == "a"',
    'resource has risk_tier && resource.risk_tier == "critical"',
    'principal is Team::Role && context.team == "x"',
    'context has ports && context.ports.contains(22)',
    '[1, "a"].contains(context.environment) || [].contains(1)',
    '{ context: 1, b: resource.read_only && true }.context == 1',
    'principal.capabilities.contains("a") && resource.call_fingerprint == "b"',
  ].map(forbidWhen),
])('finds nothing in %s', (text) => expect(check(text)).toEqual([]));

// Each row: the policy, the one finding, the text that it points at, and a part of its message or hint.
test.each([
  [forbidWhen('resource.tool_nam == "a"'), 'error unknown_attribute', 'resource.tool_nam', 'mean "tool_name"?'],
  [permitWhen(`"é😀" != "" && ${ARGS}.cuont > 1`), 'error unknown_attribute', ARGS, 'mean "count"?'],
  [
    forbidWhen(`${ARGS} has pth && ${ARGS}.pth == "a"`),
    'error unknown_attribute',
    ARGS,
    'always false (did you mean "path"?)',
  ],
  [forbidWhen('context has enviroment'), 'error unknown_attribute', 'context', 'mean "environment"?'],
  [forbidWhen('context has limits.dayly'), 'error unknown_attribute', 'context', 'mean "daily"?'],
  [forbidWhen('context.count > 1'), 'error unknown_attribute', 'context', `The argument is \`${ARGS}.count\``],
  [forTool('nmap', `${ARGS} has path`), 'warning unknown_attribute', ARGS, 'for the tool "nmap"'],
  [forbidWhen(`${ARGS} has url || ${ARGS}.url == ""`), 'error unknown_attribute', ARGS, '"url"'],
  [
    'forbid (principal == Agent::"a", action, resource) when { context.team == "" };',
    'error unknown_attribute',
    'context',
    'Agent::"a"',
  ],

  [
    forbidWhen(`${ARGS}.count > 1 && ${ARGS}.count < 9`),
    'error missing_guard',
    ARGS,
    '"git_push", "nikto", "nmap", "read_output" and "refund"',
  ],
  [
    forbidWhen(`${ARGS}.count > 1 && resource.tool_name == "git_log"`),
    'error missing_guard',
    ARGS,
    `\`${ARGS} has count\``,
  ],
  [forTool('git_log', `${ARGS}.path == "a"`), 'error missing_guard', ARGS, 'can be absent'],
  [forTool('git_log', `(${ARGS}).path == "a"`), 'error missing_guard', `(${ARGS}`, '… has'],
  [forTool('refund', `${ARGS}["dry-run"]`), 'error missing_guard', ARGS, 'has "dry-run"'],
  [
    forTool('refund', `${ARGS} has amount && ${DECIMALS}.amount == decimal("1.0")`),
    'error missing_guard',
    DECIMALS,
    `${DECIMALS} has amount`,
  ],
  [forbidWhen('context.phase == "a"'), 'error missing_guard', 'context', '`context has phase`'],
  [
    forbidWhen('context.team == "a"'),
    'error missing_guard',
    'context',
    '`Agent::"default"` and any unconfigured agent',
  ],
  [forbidWhen('resource.risk_tier == "high"'), 'error missing_guard', 'resource.risk', 'the tool "read_output"'],
  [permitWhen(`${ARGS}.count < 9`), 'warning missing_guard', ARGS, 'does not permit'],

  [forTool('git_log', `${ARGS}.count == "9"`), 'error never_equal', ARGS, 'Long and String'],
  [forbidWhen('"9" == 9'), 'error never_equal', '"9"', 'Long and String'],
  [permitWhen('resource.read_only == "true"'), 'error never_equal', 'resource.read', 'Bool and String'],
  [permitWhen('action == "execute_tool"'), 'error never_equal', 'action ==', 'entity'],
  [forbidWhen(`${ARGS} has refs && ${ARGS}.refs.contains(1)`), 'error never_equal', `${ARGS}.refs`, '"git_push"'],
  [forbidWhen(`${ARGS} has port && ${ARGS}.port == 22`), 'warning never_equal', `${ARGS}.port`, 'the tool "nikto"'],
  [permitWhen('context has phase && context.phase in ["x"]'), 'error wrong_type', 'context.phase', '.contains(value)'],
  [
    forbidWhen(`${ARGS} has port && ${ARGS}.port > 1`),
    'error wrong_type',
    `${ARGS}.port`,
    '"nikto": expected Long but saw String',
  ],
  [permitWhen(`${ARGS} has port && ${ARGS}.port > 1`), 'warning wrong_type', `${ARGS}.port`, 'the tool "nikto"'],
  [
    forbidWhen(`${DECIMALS} has amount && ${DECIMALS}.amount > 1`),
    'error wrong_type',
    `${DECIMALS}.amount`,
    '.lessThan(',
  ],
  [forbidWhen('decimal("1") == decimal("1.0")'), 'error wrong_type', 'decimal', 'failed to parse'],

  [
    forTool('git_lgo', 'resource.tool_name == "git_lgo"'),
    'error unknown_action',
    'Action',
    'mean `Action::"tool_call::git_log"`?',
  ],
  [permitWhen('action == Action::"git_log"'), 'error unknown_action', 'Action', '"tool_call::git_log"'],
  [
    permitWhen('action == Action::"execute_tool"'),
    'error unknown_action',
    'Action',
    'mean `PenTest::Action::"execute_tool"`?',
  ],
  [forbidWhen('["nmap", "nitko"].contains(resource.tool_name)'), 'error unknown_tool', '"nitko"', 'mean "nikto"?'],
  [forbidWhen('"nmpa" != resource.tool_name'), 'error unknown_tool', '"nmpa"', 'mean "nmap"?'],
  [
    'permit (principal, action, resource == Tool::"nmap");',
    'error unknown_resource',
    'Tool',
    'PenTest::ScanTarget::"nmap"',
  ],
  [
    'permit (principal, action, resource is PenTest::ScanTaget);',
    'error unknown_resource',
    'PenTest',
    '"PenTest::ScanTarget"?',
  ],
  [forbidWhen('resource has risk_tier && resource.risk_tier == "hihg"'), 'error unknown_tier', '"hihg"', '"high"?'],
  ['permit (principal == Team::Role::"opps", action, resource);', 'warning unknown_principal', 'Team', 'Role::"ops"'],
])('%s gives one %s', (text, expected, at, said) => {
  const found = check(`// A comment.\n@id("a")\n${text}`);
  expect(found.map(({ severity, code }) => `${severity} ${code.replace('policy_', '')}`)).toEqual([expected]);
  expect(found[0]).toMatchObject({ file: 'p.cedar', line: 3, column: text.indexOf(at) + 1, excerpt: text });
  expect(`${found[0]?.message} ${found[0]?.hint}`).toContain(said);
  expect(found[0]?.hint).toMatch(/^[A-Z].*\.$/);
});

test('a permit that needs the arguments of two tools can work for neither', () => {
  const severities = (operator: string) =>
    check(permitWhen(`${ARGS}.count > 1 ${operator} ${ARGS}.target == "a"`)).map(({ severity }) => severity);
  expect(severities('&&')).toEqual(['error', 'error']);
  expect(severities('||')).toEqual(['warning', 'warning']);
});

test('a phase that every identity sets needs no guard', () => {
  expect(check(forbidWhen('context.phase == "a"'), TOOLS, [{ ...IDENTITY, context: { phase: 'b' } }])).toEqual([]);
});

test('one fault among 1,000 tools and their baseline is one diagnostic', () => {
  const tools = Array.from({ length: 1000 }, (_, index) => ({
    ...(TOOLS[index % 5] as ToolDefinition),
    name: `t${index}`,
  }));
  const found = check(generatePolicies(tools) + forbidWhen(`${ARGS}.count > 1`), tools);
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining('and 795 more')]);
}, 60_000);

test('the shape that policies are checked against has every attribute of a real request', () => {
  const definition = TOOLS[2] as ToolDefinition;
  const operation = { kind: 'command', argv: ['refund'] } as never;
  const { principal, resource, context } = request(call(definition, { arguments: { amount: 1 }, operation }));
  const paths = (value: unknown, names: string[]): string[][] =>
    typeof value === 'object' && !Array.isArray(value)
      ? Object.entries(value as object).flatMap(([name, inner]) => paths(inner, [...names, name]))
      : [names];
  const all = paths({ principal: principal.attrs, resource: resource.attrs, context }, []);
  expect(all.filter((names) => !shapeAt(requestShape(definition, IDENTITY), names))).toEqual([]);
});
