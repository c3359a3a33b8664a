import { choice, either, flag, integer, jsonValue, lazy, list, number, record, table, text } from '@toolclad/config';
import type { Shape } from '@toolclad/config';
import { didYouMean, isJsonObject, isList, quoted } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';

const schema: Shape<unknown> = lazy(() => either((value) => typeof value === 'boolean', flag, keywords), {});
const typeName = choice(['object', 'array', 'string', 'integer', 'number', 'boolean', 'null']);
const count = integer({ minimum: 0 });

const KEYWORDS: Record<string, Shape<unknown>> = {
  type: either(isList, list(typeName), typeName),
  enum: list(jsonValue),
  examples: list(jsonValue),
  required: list(text),
  dependentRequired: record(list(text)),
  ...each(jsonValue, 'const default'),
  ...each(text, '$schema $id $ref $anchor $comment title description pattern format contentEncoding contentMediaType'),
  ...each(flag, 'uniqueItems deprecated readOnly writeOnly nullable'),
  ...each(number, 'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf'),
  ...each(count, 'minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains'),
  ...each(
    schema,
    'items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties not if then else',
  ),
  ...each(list(schema), 'allOf anyOf oneOf prefixItems'),
  ...each(record(schema), 'properties patternProperties dependentSchemas $defs definitions'),
};

const keywords = table(KEYWORDS, {
  onUnknown(key, _value, place) {
    if (key.startsWith('x-')) return;
    const message = `unknown JSON Schema keyword ${quoted(key)}${didYouMean(key, Object.keys(KEYWORDS))}`;
    place.error('unknown_key', message, 'A field goes under "properties". An extension starts with "x-".');
  },
});

/** A JSON Schema, whose keywords are checked like any other key: a validator would pass over `requierd` in silence. */
export const schemaShape: Shape<JsonObject> = {
  jsonSchema: { type: 'object' },
  read(value, place) {
    keywords.read(value, place);
    const plain = place.failed ? undefined : jsonValue.read(value, place);
    return isJsonObject(plain) ? plain : undefined;
  },
};

function each(shape: Shape<unknown>, names: string): Record<string, Shape<unknown>> {
  return Object.fromEntries(names.split(' ').map((name) => [name, shape]));
}
