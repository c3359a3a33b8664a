import { unescape } from 'node:querystring';
import { isJsonObject, isList, objectIn, type JsonObject, type JsonValue } from './json.ts';

/** What a schema says about one place in a value. It checks nothing. */
export interface Guide {
  /** Each subschema that applies here, or may. */
  readonly schemas: readonly JsonObject[];
  /** Every type that is named for this place, or that its `enum` or `const` holds. */
  readonly types: ReadonlySet<JsonValue>;
  /** The keys of its `properties`. */
  readonly names: ReadonlySet<string>;
  /** Its `type` is `array`, or it has `items` and no type. */
  readonly wantsList: boolean;
  /** Its `type` is `object` and not also `string`, or it has `properties` and no type. */
  readonly wantsObject: boolean;
  /** It declares this key, or puts no rule on those that it does not declare. */
  admits(name: string): boolean;
  property(name: string): Guide;
  /** How many items at the start of a list have a schema of their own. */
  readonly prefixLength: number;
  /** With no index, an item after those. */
  item(index?: number): Guide;
}

type Subschema = JsonValue | undefined;

/** Follows local `$ref`, `allOf`, `anyOf` and `oneOf`, and only as far as it is asked, so a schema may be recursive. */
export function guideTo(root: JsonObject, subschemas: readonly Subschema[] = [root]): Guide {
  const schemas = withBranches(root, subschemas);
  const types = new Set(schemas.flatMap(typesOf));
  const names = new Set(schemas.flatMap(({ properties }) => Object.keys(objectIn(properties))));
  const implies = (keyword: string): boolean => types.size === 0 && schemas.some((schema) => keyword in schema);
  const prefixLength = schemas.reduce((most, schema) => Math.max(most, prefixOf(schema).length), 0);

  const known = new Map<string, Guide>();
  const below = (key: string, pick: (schema: JsonObject) => Subschema): Guide => {
    const guide = known.get(key) ?? (schemas.length === 0 ? self : guideTo(root, schemas.map(pick)));
    known.set(key, guide);
    return guide;
  };
  const self: Guide = {
    schemas,
    types,
    names,
    wantsList: types.has('array') || implies('items'),
    wantsObject: (types.has('object') && !types.has('string')) || implies('properties'),
    admits: (name) => names.has(name) || schemas.every(isOpen),
    property: (name) => below(names.has(name) ? `.${name}` : 'other', (schema) => propertyOf(schema, name)),
    prefixLength,
    item: (index = prefixLength) =>
      below(`${Math.min(index, prefixLength)}`, (schema) => prefixOf(schema)[index] ?? schema.items),
  };
  return self;
}

function withBranches(root: JsonObject, subschemas: readonly Subschema[]): JsonObject[] {
  // A set visits what is added while it is iterated, and each only once, so references that loop come to an end.
  const found = new Set(subschemas.filter(isJsonObject));
  for (const { $ref, allOf, anyOf, oneOf } of found) {
    for (const branch of [referredTo(root, $ref), allOf, anyOf, oneOf].flat())
      if (isJsonObject(branch)) found.add(branch);
  }
  return [...found];
}

/** What a `$ref` within the document points to. */
export function referredTo(root: JsonObject, reference: Subschema): Subschema {
  if (typeof reference !== 'string' || !/^#(?:\/|$)/.test(reference)) return undefined;
  const steps = reference.split('/').slice(1);
  const keys = steps.map((step) => unescape(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<Subschema>(member, root);
}

/** Before 2020-12, a tuple was a list under `items`. */
function prefixOf({ items, prefixItems = items }: JsonObject): readonly JsonValue[] {
  return isList(prefixItems) ? prefixItems : [];
}

function isOpen({ additionalProperties, unevaluatedProperties }: JsonObject): boolean {
  return (additionalProperties ?? unevaluatedProperties ?? true) === true;
}

function typesOf({ type, enum: choices, const: only }: JsonObject): readonly JsonValue[] {
  if (type !== undefined) return isList(type) ? type : [type];
  const values = isList(choices) ? choices : only === undefined ? [] : [only];
  return values.map((value) => (value === null ? 'null' : isList(value) ? 'array' : typeof value));
}

/** Which names `patternProperties` takes is unknown here, so beside it `additionalProperties` says nothing. */
function propertyOf({ properties, patternProperties, additionalProperties }: JsonObject, name: string): Subschema {
  return member(properties, name) ?? (patternProperties === undefined ? additionalProperties : undefined);
}

function member(container: Subschema, key: string): Subschema {
  if (isList(container)) return container[Number(key)];
  return isJsonObject(container) && Object.hasOwn(container, key) ? container[key] : undefined;
}
