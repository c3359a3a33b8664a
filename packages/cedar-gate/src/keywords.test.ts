import { isAuthorized } from '@cedar-policy/cedar-wasm/nodejs';
import fc from 'fast-check';
import { call, forbidWhen, load, parameter, PERMIT_ALL, request, tool } from '../test/fixtures.ts';
import { splitPolicies } from './policy.ts';
import { toQuestion } from './question.ts';

const spelt = (text) => text.replaceAll('@', 'context.invocation.arguments');

test.each([
  ['@ has to && @.to == "a b"', { argument: 'to', text: 'a b' }],
  ['@.to like "*evil*.test" && true', { argument: 'to', text: 'evil' }],
  ['@.to like "*"', undefined],
  ['@.to == "a" && true || true', undefined],
  ['@ has cc && @.to == "a"', undefined],
  ['@.to != "a"', undefined],
])('the keyword of %s', (condition, keyword) => {
  expect(splitPolicies({ path: 'p.cedar', text: forbidWhen(spelt(condition)) })[0].keyword).toEqual(keyword);
});

test('with a long list of values, each decision is that of plain Cedar', () => {
  const often = (common, rare) => fc.oneof({ weight: 2, arbitrary: common }, rare);
  const [letter, star] = [fc.constantFrom('a', 'b'), fc.constantFrom('', '*')];
  const piece = often(letter, fc.constantFrom(' ', '*', '\\u{2a}', '\\x61', '\\"', '\\\\', '😀', '\\" }'));
  const literal = fc.tuple(star, fc.array(piece, { maxLength: 2 }), star).map((parts) => `"${parts.flat().join('')}"`);
  const form = fc.constantFrom(
    'when { @.to % }',
    'when { @ has to && @.to % }',
    'when { @ has cc && @.to % }',
    'when { @.to % && @.cc == "a" }',
    'when { @.to % && false || true }',
    'when { @.to % || true }',
    'when { @.to % } unless { @.cc == "a" }',
    'unless { @.to % }',
    'when { !(@.to %) }',
    'when { @.cc == "a" } when { @.to % }',
  );
  const policy = fc
    .tuple(fc.constantFrom('permit', 'forbid'), form, fc.constantFrom('==', 'like'), literal)
    .map(([effect, when, operator, text]) => [effect, spelt(when).replace('%', `${operator} ${text}`)]);
  const text = fc.string({ unit: often(letter, fc.constantFrom(' ', '*', '"', '\\', '😀')), maxLength: 4 });
  const value = often(text, fc.constantFrom(null, 1, ['a']));
  const given = fc.record({ to: value, cc: value }, { requiredKeys: [], noNullPrototype: true });
  const definition = tool('mail', { parameters: [parameter('to', 'string'), parameter('cc', 'string')] });
  const seen = new Set();

  fc.assert(
    fc.property(
      policy,
      fc.constantFrom('resource', 'resource == Tool::"mail"'),
      fc.array(given, { minLength: 10 }),
      ([effect, when], resource, calls) => {
        // Copies make the list long, and leave it to this one policy whether Cedar is asked.
        const copy = (n) => `@id("policy${n}") ${effect} (principal, action, ${resource}) ${when};`;
        const texts = [...Array.from({ length: 33 }, (_, n) => copy(n)), ...(effect === 'forbid' ? [PERMIT_ALL] : [])];
        const set = load(texts.join('\n'));
        for (const args of calls) {
          const asked = request(call(definition, { arguments: args }));
          const staticPolicies = texts.slice(32).join('\n');
          const { response } = isAuthorized({ ...toQuestion(asked), policies: { staticPolicies } });
          const hasFailed = response.diagnostics.errors.length > 0;
          const { allowed, problem } = set.decide(asked);
          seen.add(problem?.code ?? 'allow');
          expect([allowed, /failed to evaluate/.test(problem?.message)]).toEqual([
            response.decision === 'allow' && !hasFailed,
            hasFailed,
          ]);
        }
      },
    ),
    { seed: 1, numRuns: 150 },
  );
  expect([...seen].sort()).toEqual(['allow', 'policy_error', 'policy_forbidden', 'policy_no_permit']);
});
