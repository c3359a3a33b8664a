import { isAuthorized } from '@cedar-policy/cedar-wasm/nodejs';
import { exactInteger } from '@toolclad/contract/internal';
import { call, forbidWhen, load, parameter, PERMIT_ALL, permitWhen, request, tool } from '../test/fixtures.ts';
import { toQuestion } from './question.ts';
import { relevantTo } from './relevance.ts';
import fc from 'fast-check';

const TOOL = { type: 'Tool', id: 't' };
const question = (context, attrs) => ({
  principal: { type: 'Agent', id: 'a' },
  action: { type: 'Action', id: 'x' },
  resource: TOOL,
  context,
  entities: [{ uid: TOOL, attrs, parents: [] }],
});

test('keeps only what the policies can read', () => {
  const cut = relevantTo([permitWhen('context.a.b == {x: 1} && context has c && resource["n\\x61me"] like "\\*"')]);
  const whole = question({ a: { b: { x: 1, y: 2 }, z: 3 }, c: 4, d: 5 }, { name: 'n', other: 'o' });
  expect(cut(whole)).toEqual(question({ a: { b: { x: 1, y: 2 } }, c: 4 }, { name: 'n' }));
});

test('Cedar answers the same to a question that was cut down', () => {
  const name = fc.constantFrom('a', 'b', 'context', 'isEmpty');
  const leaf = fc.constantFrom(1, true, [], {}, { a: 1 }, { __extn: { fn: 'decimal', arg: '1.5' } });
  const recordOf = (value) =>
    fc.record({ a: value, b: value, context: value, isEmpty: value }, { requiredKeys: [], noNullPrototype: true });
  const record = recordOf(fc.oneof(leaf, recordOf(leaf)));
  const step = fc
    .tuple(name, fc.constantFrom('.%', '.%', '["%"]', ' // c\n. %'))
    .map(([key, form]) => form.replace('%', key));
  const root = fc.constantFrom(
    'context',
    'context',
    'context',
    '(context)',
    'resource',
    'Tool::"t"',
    '{a: context}',
    '(if true then context else context.a)',
  );
  const value = fc.tuple(root, fc.array(step, { maxLength: 2 })).map(([first, steps]) => first + steps.join(''));
  const form = fc.constantFrom(
    '$1 has a',
    '$1 has "b"',
    '$1 has a.b',
    '$1 == $2',
    '$1 == {}',
    '$1 == {a: 1}',
    '$1.isEmpty()',
    '[$1].contains($2)',
    '$1 has a && $1.a == 1',
    'if false then $2 has a else $1 has b',
  );
  const condition = fc
    .tuple(form, value, value)
    .map(([text, one, two]) => text.replaceAll('$1', one).replaceAll('$2', two));
  const seen = new Set();

  fc.assert(
    fc.property(condition, record, record, (text, context, attrs) => {
      const texts = [PERMIT_ALL, forbidWhen(text)];
      const answer = (asked) => {
        const { response } = isAuthorized({ ...asked, policies: { staticPolicies: texts.join('\n') } });
        return response.diagnostics.errors.length > 0 ? 'error' : response.decision;
      };
      const whole = answer(question(context, attrs));
      seen.add(whole);
      expect(answer(relevantTo(texts)(question(context, attrs)))).toBe(whole);
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect([...seen].sort()).toEqual(['allow', 'deny', 'error']);
});

test("the gate's decision on a call, and the policies behind it, are those of the whole request", () => {
  const parameters = [parameter('text', 'string'), parameter('count', 'integer'), parameter('ratio', 'number')];
  const definition = tool('pay', { parameters, state: { turns: 2 } });
  const given = fc.record(
    {
      text: fc.constantFrom('a', 'b', null),
      count: fc.constantFrom(0, 7, null, exactInteger('9223372036854775001')),
      ratio: fc.constantFrom(0.5, 2),
    },
    { requiredKeys: [], noNullPrototype: true },
  );
  const atom = fc.constantFrom(
    'context.invocation.arguments has text && context.invocation.arguments.text == "a"',
    'context.invocation.arguments["count"] > 3',
    'context.invocation.arguments == {}',
    'context has invocation.decimals.ratio && context.invocation.decimals.ratio.lessThan(decimal("1.0"))',
    'context.invocation.cleared.contains("text")',
    'context.invocation.resolved.targets.isEmpty()',
    'context has phase',
    'context.has_human_approval',
    'principal.capabilities.contains("ops")',
    'resource has risk_tier && resource.tool_name like "p*"',
    'Tool::"pay"["read_only"]',
  );
  const condition = fc
    .tuple(atom, fc.constantFrom('&&', '||', '== !'), atom)
    .map(([one, operator, two]) => `(${one}) ${operator}(${two})`);
  const policies = fc.array(fc.tuple(fc.constantFrom(permitWhen, permitWhen, forbidWhen), condition), {
    minLength: 1,
    maxLength: 4,
  });
  const identity = fc.record({ capabilities: fc.subarray(['ops']), context: fc.constantFrom({}, { phase: 'recon' }) });
  const seen = new Set();

  fc.assert(
    fc.property(policies, given, identity, fc.boolean(), (written, args, who, approved) => {
      const texts = written.map(([policy, when], index) => `@id("policy${index}") ${policy(when)}`);
      const asked = request(call(definition, { arguments: args }), who, approved);
      const { response } = isAuthorized({ ...toQuestion(asked), policies: { staticPolicies: texts.join('\n') } });
      const broken = response.diagnostics.errors.filter(({ policyId }) => texts[policyId.slice(6)].includes('forbid'));
      const decision = load(texts.join('\n')).decide(asked);
      seen.add(decision.problem?.code ?? 'allow');
      if (broken.length > 0) return void expect(decision.problem.code).toBe('policy_error');
      expect([decision.allowed, decision.policies]).toEqual([
        response.decision === 'allow',
        response.diagnostics.reason.toSorted(),
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect([...seen].sort()).toEqual(['allow', 'policy_error', 'policy_forbidden', 'policy_no_permit']);
});

test('among many policies, and with answers remembered, each decision is that of plain Cedar', () => {
  const [agents, tools] = [
    ['a', 'b', 'action'],
    ['pay', 'mail', 'resource'],
  ];
  const [agent, name] = [fc.constantFrom(...agents), fc.constantFrom(...tools)];
  const filled = (id, ...forms) =>
    fc.tuple(fc.constantFrom(...forms), id, id).map(([form, one, two]) => form.replace('$1', one).replace('$2', two));
  const policy = fc.tuple(
    fc.constantFrom('permit', 'permit', 'permit', 'forbid'),
    filled(
      agent,
      '',
      ' == Agent::"$1"',
      ' in Agent::"$1"',
      ' is Agent',
      ' is Agent in Agent::"$1"',
      ' == action::"$1"',
    ),
    filled(name, '', ' in Action::"tool_call::$1"', ' in [Action::"tool_call::$1", principal::Action::"$2"]', ' in []'),
    filled(name, '', '', ' == Tool::"$1"', ' is Tool in Tool::"$1"', ' == Tool::"p\\u{61}y"', ' == Other::"$1"'),
    filled(
      name,
      '',
      'when { resource.tool_name == "$1" }',
      'when { resource.tool_name == "$1" && context.invocation.arguments.count > 3 }',
      'when { resource.tool_name == "$1" && false || context.has_human_approval }',
      'when { resource.tool_name == "$1" || resource.tool_name == "$2" }',
      'unless { resource.tool_name == "$1" }',
      'when { context.invocation.arguments.count > 3 } when { resource.tool_name == "$1" }',
    ),
  );
  const asking = fc.tuple(agent, name, fc.constantFrom({}, { count: 1 }, { count: 7 }), fc.boolean());
  const idle = Array.from({ length: 32 }, (_, n) => `forbid (principal, action, resource == Tool::"retired_${n}");`);
  const seen = new Set();

  fc.assert(
    fc.property(
      fc.array(policy, { minLength: 1, maxLength: 6 }),
      fc.array(asking, { minLength: 8 }),
      (written, calls) => {
        const texts = written.map(
          ([effect, who, does, what, when], index) =>
            `@id("policy${index}") ${effect} (principal${who}, action${does}, resource${what}) ${when};`,
        );
        const set = load([...texts, ...idle].join('\n'));
        for (const [id, toolName, args, approved] of [...calls, ...calls]) {
          const definition = tool(toolName, { parameters: [parameter('count', 'integer')] });
          const asked = request(call(definition, { arguments: args }), { principal: { type: 'Agent', id } }, approved);
          const { response } = isAuthorized({ ...toQuestion(asked), policies: { staticPolicies: texts.join('\n') } });
          const isBroken = response.diagnostics.errors.some(
            ({ policyId }) => written[policyId.slice(6)][0] === 'forbid',
          );
          const { allowed, policies, problem } = set.decide(asked);
          seen.add(problem?.code ?? 'allow');
          expect(isBroken ? problem.code : [allowed, policies]).toEqual(
            isBroken ? 'policy_error' : [response.decision === 'allow', response.diagnostics.reason.toSorted()],
          );
        }
      },
    ),
    { seed: 1, numRuns: 150 },
  );
  expect([...seen].sort()).toEqual(['allow', 'policy_error', 'policy_forbidden', 'policy_no_permit']);
});
