import { call, forbidWhen, IDENTITY, load, parameter, permitWhen, tool } from '../test/fixtures.ts';
import { amountsOf, buildRequest, NO_PAST } from './internal.ts';

const parameters = [
  parameter('count', 'integer'),
  parameter('price', 'number'),
  parameter('pin', 'integer', { sensitive: true }),
  parameter('note', 'string'),
];
const PAYMENT = call(tool('pay', { parameters }), { arguments: { count: 2, price: 1.5, pin: 4321, note: '7' } });

test('only numbers that are not sensitive are summed', () => {
  expect(Object.fromEntries(amountsOf(PAYMENT))).toEqual({ count: 20_000n, price: 15_000n });
});

test('a total includes this call, and is a Long or a decimal according to its own argument', () => {
  const past = { ...NO_PAST, amounts: amountsOf(PAYMENT) };
  const asked = buildRequest(PAYMENT, IDENTITY, { hasHumanApproval: false, past });
  const set = load(permitWhen('context.history.total == { count: 4, price: decimal("3.0") }'));
  expect(set.decide(asked)).toMatchObject({ allowed: true });
});

test.each([
  ['context.history.count > 1', true],
  ['context has history', true],
  ['context["history"].count > 1', true],
  ['context.invocation.seen.to.isEmpty()', true],
  ['context.invocation == {}', true],
  ['context.invocation.arguments.history == 1', false],
  ['context.has_human_approval', false],
  ['resource.history == 1', false],
])('whether %s may read the history: %s', (condition, reads) => {
  expect([...load(`@id("p") ${forbidWhen(condition)}`).historyReaders]).toEqual(reads ? ['p'] : []);
});
