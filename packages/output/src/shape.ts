import {
  guideTo,
  isJsonObject,
  isList,
  type JsonObject,
  type JsonValue,
  type OutputFormat,
} from '@toolclad/contract/internal';

const ANNOTATIONS = new Set(['$schema', '$id', '$comment', 'title', 'description', 'default', 'examples']);
const TYPES = new Set<JsonValue>(['null', 'boolean', 'integer', 'number', 'string', 'array', 'object']);

/** Manifests often list a result's properties and leave it unsaid that the result is an object. */
export function withImpliedType(schema: JsonObject): JsonObject {
  return schema.type === undefined && schema.properties !== undefined ? { type: 'object', ...schema } : schema;
}

/** The container that a schema's `type` asks for. It is `array` whenever a list would do. */
export function expectedContainer(schema: JsonObject): 'array' | 'object' | undefined {
  const { types } = guideTo(schema);
  return (['array', 'object'] as const).find((type) => types.has(type));
}

/** What a document of no bytes stands for. */
export function emptyValue(schema: JsonObject): JsonValue {
  const container = expectedContainer(schema);
  if (container === undefined) return null;
  return container === 'object' ? {} : [];
}

/** Whether the schema is plainly valid and no output of this format can fail it, so that it needs no validator. */
export function admitsAllOutput(schema: JsonObject, format: OutputFormat): boolean {
  return everyConstraint(schema, (keyword, value) => format === 'text' && holdsForText(keyword, value, schema));
}

/** Text is always `{raw_output: string}`. */
function holdsForText(keyword: string, value: JsonValue, { properties }: JsonObject): boolean {
  switch (keyword) {
    case 'type':
      return value === 'object';
    case 'required':
      return isList(value) && value.every((name) => name === 'raw_output');
    case 'additionalProperties':
      return value === true || (value === false && isJsonObject(properties) && 'raw_output' in properties);
    case 'properties':
      return isJsonObject(value) && Object.entries(value).every(([name, property]) => propertyHolds(name, property));
    default:
      return false;
  }
}

function propertyHolds(name: string, property: JsonValue): boolean {
  const fits = (type: JsonValue): boolean => (name === 'raw_output' ? type === 'string' : TYPES.has(type));
  return isJsonObject(property) && everyConstraint(property, (keyword, value) => keyword === 'type' && fits(value));
}

function everyConstraint(schema: JsonObject, holds: (keyword: string, value: JsonValue) => boolean): boolean {
  return Object.entries(schema).every(([keyword, value]) => ANNOTATIONS.has(keyword) || holds(keyword, value));
}
