import { createRequire } from 'node:module';
import { join } from 'node:path';
import { deepFreeze } from '@toolclad/contract/internal';
import { publishedSchema } from './published.ts';

// The validators of the real MCP clients, which the end-to-end tests install.
const fromE2e = createRequire(join(__dirname, '../../../../e2e/package.json'));
const clients = ['sdk/validation/ajv', 'client/validators/ajv'].map(
  (entry) => new (fromE2e(`@modelcontextprotocol/${entry}`).AjvJsonSchemaValidator)(),
);

const BIG = '9007199254740993';
const publish = (schema) => publishedSchema(deepFreeze(schema), '/properties/results');

function verdicts(schema, results) {
  const outputSchema = { type: 'object', properties: { results: publish(schema) } };
  return clients.map((client) => client.getValidator(outputSchema)({ results }).valid);
}

test('an ordinary schema is unchanged', () => {
  const schema = {
    type: 'object',
    required: ['hosts'],
    additionalProperties: false,
    properties: {
      hosts: { type: 'array', description: 'Hosts', uniqueItems: true, items: { type: 'string', format: 'ipv4' } },
      port: { type: 'integer', minimum: 1, maximum: 65535 },
      state: { enum: ['up', 'down'], default: 'up' },
      $id: { type: 'string', pattern: '^a' },
    },
  };
  expect(publish(schema)).toEqual(schema);
});

test('a result with properties is an object, and has no $id or $schema', () => {
  const schema = { $id: 'urn:example:a', $schema: 'http://json-schema.org/draft-07/schema#', properties: {} };
  expect(publish(schema)).toEqual({ type: 'object', properties: {} });
});

test('data that looks like a reference is left alone', () => {
  expect(publish({ default: { $ref: '#' } })).toEqual({ default: { $ref: '#' } });
});

test.each([
  [{ type: 'integer', format: 'int64', minimum: 0 }, BIG, 'five'],
  [{ type: 'number' }, '-1.5E+400', null],
  [{ type: 'number', minimum: 0, maximum: 1 }, '.12345678901234567891', 2],
  [{ type: ['integer', 'string'], maxLength: 2, format: 'date' }, BIG, true],
  [{ type: 'integer', enum: [2 ** 53] }, BIG, 1.5],
  [{ type: 'string', nullable: true }, null, 1],
  [{ oneOf: [{ type: 'integer' }, { type: 'string' }] }, BIG, null],
  [{ type: ['integer', 'string'], not: { type: 'string' } }, BIG, null],
  [{ type: 'array', uniqueItems: true }, [BIG, BIG], {}],
  [{ type: 'array', prefixItems: [{ type: 'string' }], items: false }, ['a'], {}],
  [{ type: 'array', items: [{ type: 'string' }] }, ['a', 1], {}],
  [{ type: 'array', contains: { type: 'null' }, minContains: 0 }, [], {}],
  [{ type: 'string', pattern: '^a\\-b$' }, 'a-b', 1],
  [{ type: 'object', patternProperties: { '(?i)a': true }, additionalProperties: false }, { A: 1 }, 1],
  [{ properties: { constructor: { type: 'string' } }, additionalProperties: false }, {}, { a: 1 }],
  [{ type: 'array', items: { $ref: '#' } }, [[[]]], [[1]]],
  [{ definitions: { 'a/b c': { type: 'integer' } }, items: { $ref: '#/definitions/a~1b%20c' } }, [BIG], [null]],
  [{ oneOf: [{ type: 'null' }, { type: 'array', items: { $ref: '#/oneOf/0' } }] }, [null], [[]]],
  [{ items: { $id: 'urn:example:b', $defs: { n: { type: 'null' } }, items: { $ref: '#/$defs/n' } } }, [[null]], [[1]]],
  [{ type: 'array', $defs: { n: { $anchor: 'n', type: 'null' } }, items: { $ref: '#n' } }, [null], 1],
])('under %j both clients admit %j and refuse %j', (schema, good, bad) => {
  expect(verdicts(schema, good)).toEqual([true, true]);
  expect(verdicts(schema, bad)).toEqual([false, false]);
});

test.each([
  { type: 'text' },
  { id: 'a', required: true, minimum: 'one', enum: [], pattern: '(' },
  { $ref: '#/$defs/absent' },
  { $defs: { a: { $ref: '#/$defs/a' } }, $ref: '#/$defs/a' },
])('the invalid %j does not stop a client from listing tools', (schema) => {
  expect(verdicts(schema, {})).toEqual([true, true]);
});
