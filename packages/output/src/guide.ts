import { unescape } from 'node:querystring';
import {
  isJsonObject,
  isList,
  isOversized,
  objectIn,
  type JsonObject,
  type JsonValue,
} from '@toolclad/contract/internal';
import type { Parsed } from './parser.ts';

/** What a schema says about one place in the result, for formats that have no types of their own. It checks nothing. */
export interface Guide {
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
  item(): Guide;
}

type Subschema = JsonValue | undefined;

const INTEGER = /^[+-]?\d+$/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** As XML Schema, PostgreSQL and SQLite spell them. */
const TRUE = /^(?:true|t|1)$/i;
const FALSE = /^(?:false|f|0)$/i;

/**
 * Gives text the type that its schema names. Text that does not convert stays as it is, for the validator to refuse.
 * Empty text whose type is neither string nor null is `undefined`: there is no value.
 */
export type Convert = (text: string, guide: Guide) => JsonValue | undefined;

/** Follows local `$ref`, `allOf`, `anyOf` and `oneOf`, and only as far as it is asked, so a schema may be recursive. */
export function guideTo(root: JsonObject, subschemas: readonly Subschema[] = [root]): Guide {
  const schemas = withBranches(root, subschemas);
  const types = new Set(schemas.flatMap(typesOf));
  const names = new Set(schemas.flatMap(({ properties }) => Object.keys(objectIn(properties))));
  const implies = (keyword: string): boolean => types.size === 0 && schemas.some((schema) => keyword in schema);

  const known = new Map<string, Guide>();
  const below = (key: string, pick: (schema: JsonObject) => Subschema): Guide => {
    const guide = known.get(key) ?? (schemas.length === 0 ? self : guideTo(root, schemas.map(pick)));
    known.set(key, guide);
    return guide;
  };
  const self: Guide = {
    types,
    names,
    wantsList: types.has('array') || implies('items'),
    wantsObject: (types.has('object') && !types.has('string')) || implies('properties'),
    admits: (name) => names.has(name) || schemas.every(isOpen),
    property: (name) => below(names.has(name) ? `.${name}` : 'other', (schema) => propertyOf(schema, name)),
    item: () => below('item', ({ items }) => items),
  };
  return self;
}

function withBranches(root: JsonObject, subschemas: readonly Subschema[]): JsonObject[] {
  // A set visits what is added while it is iterated, and each only once, so references that loop come to an end.
  const found = new Set(subschemas.filter(isJsonObject));
  for (const { $ref, allOf, anyOf, oneOf } of found) {
    for (const branch of [resolve(root, $ref), allOf, anyOf, oneOf].flat()) if (isJsonObject(branch)) found.add(branch);
  }
  return [...found];
}

function resolve(root: JsonObject, reference: Subschema): Subschema {
  if (typeof reference !== 'string' || !/^#(?:\/|$)/.test(reference)) return undefined;
  const steps = reference.split('/').slice(1);
  const keys = steps.map((step) => unescape(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<Subschema>(member, root);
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

/** Builds a result from text, and builds it again with doubles if any number had to keep its digits. */
export function withTypedScalars(build: (convert: Convert) => JsonValue): Parsed {
  let keptDigits = 0;
  const keepDigits = (number: string): JsonValue => {
    if (!isOversized(number)) return Number(number);
    keptDigits += 1;
    return number;
  };
  const value = build((text, guide) => convert(text, guide, keepDigits));
  return keptDigits === 0 ? { value } : { value, rounded: build((text, guide) => convert(text, guide, Number)) };
}

function convert(text: string, { types }: Guide, toNumber: (number: string) => JsonValue): JsonValue | undefined {
  if (types.size === 0) return text;
  if (types.has('string')) return text === '' && types.has('null') ? null : text;
  const bare = text.trim();
  if (bare === '') return types.has('null') ? null : undefined;
  if (types.has('number') ? NUMBER.test(bare) : types.has('integer') && INTEGER.test(bare)) return toNumber(bare);
  if (types.has('boolean') && (TRUE.test(bare) || FALSE.test(bare))) return TRUE.test(bare);
  return text;
}
