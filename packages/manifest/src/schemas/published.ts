import {
  isJavaScriptPattern,
  isJsonObject,
  isList,
  objectIn,
  orUndefined,
  type JsonObject,
  type JsonValue,
} from '@toolclad/contract/internal';

type Node = Record<string, JsonValue>;

/** Where a subschema is, as JSON pointers: in the author's schema, in the published one, and its nearest `$id`. */
interface Place {
  readonly written: string;
  readonly published: string;
  readonly base: string;
}

/** Each published subschema by where it was written, with the place that its `$ref` names, if any. */
type Index = Map<string, { readonly node: Node; readonly published: string; readonly target?: string }>;

const TYPES = new Set<unknown>(['null', 'boolean', 'integer', 'number', 'string', 'array', 'object']);
const NUMBER_FORMATS = new Set<unknown>(['int32', 'int64', 'float', 'double']);
/** The string that stands for a number that a double would change. CSV and XML may start it with `+` or a point. */
const NUMERAL = '^[+-]?[.]?[0-9][0-9.eE+-]*$';

/** Keywords that are copied, given a value that every client can compile and reads as we do. */
const COPIED = new Map<string, (value: JsonValue) => boolean>([
  ...each('title description $comment default examples deprecated readOnly writeOnly', () => true),
  ...each('contentEncoding contentMediaType', () => true),
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', Number.isFinite),
  ...each('minLength maxLength minItems maxItems minProperties maxProperties', Number.isInteger),
  ['type', (value) => [value].flat().length > 0 && [value].flat().every((type) => TYPES.has(type))],
  ['required', (value) => isList(value) && value.every((name) => typeof name === 'string')],
  ['enum', (value) => isList(value) && value.length > 0 && value.every(isExactScalar)],
  ['const', isExactScalar],
  ['format', (value) => typeof value === 'string'],
  ['pattern', isJavaScriptPattern],
]);

/**
 * An output schema as it is embedded in an MCP `outputSchema`, at the JSON pointer `pointer`.
 *
 * Clients check results again, some by draft-07 and some by 2020-12, and hide a result that fails. So what is published
 * admits all that we accept: it keeps the keywords on which everyone agrees, and leaves out the rest, which we enforce
 * all the same. A number also admits the string that is returned for one that a double would change.
 */
export function publishedSchema(schema: JsonObject, pointer: string): JsonObject {
  // As when output is read, a result that has properties is an object.
  const root = schema.type === undefined && schema.properties !== undefined ? { type: 'object', ...schema } : schema;
  const index: Index = new Map();
  const published = publish(root, { written: '', published: pointer, base: '' }, index);
  for (const { node, target } of index.values()) {
    const destination = target === undefined || loops(target, index) ? undefined : index.get(target);
    if (destination) node.$ref = `#${destination.published.split('/').map(encodeSegment).join('/')}`;
  }
  return published;
}

function publish(schema: JsonObject, parent: Place, index: Index): Node {
  const opensResource = typeof schema.$id === 'string' && /^[^#]/.test(schema.$id);
  const place = opensResource ? { ...parent, base: parent.written } : parent;
  const node: Node = {};
  for (const [keyword, value] of Object.entries(schema)) {
    // Loosened alternatives may overlap, so "exactly one" becomes "at least one".
    const name = keyword === 'oneOf' && schema.anyOf === undefined ? 'anyOf' : keyword;
    const kept = COPIED.get(name)?.(value) ? value : applicator(name, value, schema, step(place, keyword, name), index);
    if (kept !== undefined) node[name] = kept;
  }
  if (schema.nullable === true) addType(node, 'null');
  if (typeof schema.uniqueItems === 'boolean' && holdsOneScalarType(schema)) node.uniqueItems = schema.uniqueItems;
  if (admitsOversizedNumber(node)) admitNumerals(node);
  index.set(place.written, { node, published: place.published, target: targetOf(schema.$ref, place) });
  return node;
}

/** Only keywords that get looser when their subschemas do are published. `not` and `if`, for example, do not. */
function applicator(
  keyword: string,
  value: JsonValue,
  schema: JsonObject,
  place: Place,
  index: Index,
): JsonValue | undefined {
  const child = (subschema: JsonValue, at: Place): JsonValue =>
    isJsonObject(subschema) ? publish(subschema, at, index) : subschema !== false;
  const table = (): JsonValue | undefined => {
    if (!isJsonObject(value)) return undefined;
    // Clients find `constructor` and its like on every object, and would check the inherited function.
    const entry = ([name, subschema]: [string, JsonValue]): [string, JsonValue] => [
      name,
      name in Object.prototype ? {} : child(subschema, step(place, name)),
    ];
    return Object.fromEntries(Object.entries(value).map(entry));
  };
  const patterns = Object.keys(objectIn(schema.patternProperties));

  switch (keyword) {
    case 'properties':
    case '$defs':
    case 'definitions':
      return table();
    case 'patternProperties':
      return patterns.every(isJavaScriptPattern) ? table() : undefined;
    case 'additionalProperties':
      return patterns.every(isJavaScriptPattern) ? child(value, place) : undefined;
    case 'propertyNames':
      return child(value, place);
    case 'items':
      // The drafts disagree on tuples.
      return isList(value) || schema.prefixItems !== undefined ? undefined : child(value, place);
    case 'allOf':
    case 'anyOf':
      return isList(value) && value.length > 0 ? value.map((item, at) => child(item, step(place, `${at}`))) : undefined;
    default:
      return undefined;
  }
}

function admitsOversizedNumber(node: Node): boolean {
  const types = [node.type ?? 'number'].flat();
  if (!types.includes('number') && !types.includes('integer')) return false;
  if ('enum' in node || 'const' in node || node.format === 'int32') return false;
  // No bound keeps a fraction short.
  if (types.includes('number')) return true;
  return !isExactNumber(node.minimum ?? node.exclusiveMinimum) || !isExactNumber(node.maximum ?? node.exclusiveMaximum);
}

function admitNumerals(node: Node): void {
  delete node.minLength;
  delete node.maxLength;
  delete node.pattern;
  if (!NUMBER_FORMATS.has(node.format)) delete node.format;
  if (addType(node, 'string')) node.pattern = NUMERAL;
}

/** Whether the type had to be added. A schema without `type` admits them all already. */
function addType(node: Node, type: string): boolean {
  if (node.type === undefined || [node.type].flat().includes(type)) return false;
  node.type = [node.type, type].flat();
  return true;
}

/** Among mixed items, a number's string could equal a string that was there before. */
function holdsOneScalarType({ items, prefixItems }: JsonObject): boolean {
  const type = isJsonObject(items) && prefixItems === undefined ? items.type : undefined;
  return type === 'string' || type === 'integer' || type === 'number';
}

/** Anchors and URIs are not followed, and such a reference is left out. */
function targetOf(reference: JsonValue | undefined, { base }: Place): string | undefined {
  if (typeof reference !== 'string' || !/^#(?:\/|$)/.test(reference)) return undefined;
  return orUndefined(() => base + decodeURIComponent(reference.slice(1)));
}

/** A client cannot compile references that go round in a circle, and would then list no tool at all. */
function loops(start: string, index: Index): boolean {
  const seen = new Set<string>();
  for (let at: string | undefined = start; at !== undefined; at = index.get(at)?.target) {
    if (seen.has(at)) return true;
    seen.add(at);
  }
  return false;
}

function step({ written, published, base }: Place, key: string, publishedKey = key): Place {
  const escaped = (name: string): string => name.replaceAll('~', '~0').replaceAll('/', '~1');
  return { written: `${written}/${escaped(key)}`, published: `${published}/${escaped(publishedKey)}`, base };
}

function encodeSegment(segment: string): string {
  return encodeURIComponent(segment).replaceAll('%24', '$');
}

function isExactScalar(value: JsonValue): boolean {
  return value === null || typeof value === 'string' || typeof value === 'boolean' || isExactNumber(value);
}

function isExactNumber(value: JsonValue | undefined): boolean {
  return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function each<T>(keywords: string, value: T): [string, T][] {
  return keywords.split(' ').map((keyword) => [keyword, value]);
}
