import { unescape } from 'node:querystring';
import { guideTo, isJsonObject, objectIn, quoted } from '@toolclad/contract/internal';
import type { Guide, JsonObject, JsonValue } from '@toolclad/contract/internal';
import { Inexpressible, isNumber, listIn } from '../loose.ts';

const MOST_STEPS = 100_000;
const DEEPEST = 64;

/** Follows the references of one tool, within one document. A few can stand for billions, so its work is bounded. */
export class Resolver {
  /** About how many more characters the tool's manifest may spend on saying where its arguments hold numbers. */
  roomForNumbers = 100_000;
  readonly #root: JsonObject;
  #steps = 0;

  constructor(root: JsonObject) {
    this.#root = root;
  }

  /** A parameter, a response or the like, which may be a reference to one. */
  object(value: JsonValue | undefined, depth = 0): JsonObject {
    const { $ref: reference, ...own } = this.#visit(value, depth);
    return typeof reference === 'string' ? { ...this.object(this.#target(reference), depth + 1), ...own } : own;
  }

  /**
   * A schema with `$ref` and `allOf` folded in, and `anyOf` for either kind of choice. However null is admitted, the
   * result says so with `nullable`. Its members stay as they were written, so a recursive schema is no trouble.
   */
  schema(value: JsonValue | undefined, depth = 0): JsonObject {
    const { $ref: reference, allOf, oneOf, anyOf = oneOf, ...own } = this.#visit(value, depth);
    const parts = [...(typeof reference === 'string' ? [this.#target(reference)] : []), ...listIn(allOf)];
    const folded = parts.map((part) => this.schema(part, depth + 1));
    const whole = [...folded, this.#choice(listIn(anyOf), depth), withoutNull(own)];
    this.#spend(whole.reduce((sum, { properties }) => sum + Object.keys(objectIn(properties)).length, 0));
    return whole.reduce(bothOf);
  }

  /** What all the branches of a schema say together. */
  guide(schema: JsonObject): Guide {
    return guideTo(this.#root, [schema]);
  }

  #choice(written: readonly JsonValue[], depth: number): JsonObject {
    if (written.length === 0) return {};
    // A branch often builds on the schema that lists it, so branches are resolved only when they are used.
    const branches = written.filter((branch) => objectIn(branch).type !== 'null');
    const nullable: JsonObject = branches.length < written.length ? { nullable: true } : {};
    return { ...(branches.length === 1 ? this.schema(branches[0], depth + 1) : { anyOf: branches }), ...nullable };
  }

  #visit(value: JsonValue | undefined, depth: number): JsonObject {
    if (depth > DEEPEST) throw new Inexpressible(`its references form a loop, or a chain of more than ${DEEPEST}`);
    this.#spend(1 + Object.keys(objectIn(value)).length);
    return objectIn(value);
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new Inexpressible('its references expand to too much');
  }

  #target(reference: string): JsonValue {
    if (!/^#(\/|$)/.test(reference)) {
      throw new Inexpressible(`the reference ${quoted(reference)} is not a pointer within the document`);
    }
    let target: JsonValue | undefined = this.#root;
    for (const step of reference.split('/').slice(1).map(unescaped)) {
      const holder: JsonObject = typeof target === 'object' && target !== null ? (target as JsonObject) : {};
      target = Object.hasOwn(holder, step) ? holder[step] : undefined;
    }
    if (isJsonObject(target) || typeof target === 'boolean') return target;
    throw new Inexpressible(`the reference ${quoted(reference)} leads nowhere`);
  }
}

function unescaped(step: string): string {
  return unescape(step).replaceAll('~1', '/').replaceAll('~0', '~');
}

function withoutNull(schema: JsonObject): JsonObject {
  const { type, ...rest } = schema;
  if (!Array.isArray(type)) return schema;
  // YAML reads an unquoted null as the value.
  const types = listIn(type).filter((name) => name !== 'null' && name !== null);
  const [only = 'null'] = types;
  return {
    ...rest,
    ...(types.length > 1 ? { anyOf: types.map((name) => ({ ...rest, type: name })) } : { type: only }),
    ...(types.length < type.length && { nullable: true }),
  };
}

/** The JSON type that a resolved schema names or implies. */
export function typeOf(schema: JsonObject): string | undefined {
  if (typeof schema.type === 'string') return schema.type;
  if (schema.properties !== undefined) return 'object';
  if (schema.items !== undefined) return 'array';
  const types = new Set(
    valuesOf(schema).map((value) => (Array.isArray(value) ? 'array' : isNumber(value) ? 'number' : typeof value)),
  );
  return types.size === 1 ? [...types][0] : undefined;
}

/** The only values that a schema admits, null aside. It is empty if the schema lists none. */
export function valuesOf(schema: JsonObject): JsonValue[] {
  return (schema.const === undefined ? listIn(schema.enum) : [schema.const]).filter((value) => value !== null);
}

/** One schema for the values that fit two. Where a keyword cannot be combined, the later schema's holds. */
export function bothOf(earlier: JsonObject, later: JsonObject): JsonObject {
  return overlaid(earlier, later, (first, second, keyword) => {
    if (keyword === 'properties') return overlaid(objectIn(first), objectIn(second), allOf);
    if (keyword === 'items') return allOf(first, second);
    if (keyword === 'required') return [...new Set([...listIn(first), ...listIn(second)])];
    if (keyword === 'enum') {
      const admitted = new Set(listIn(first));
      const shared = listIn(second).filter((value) => admitted.has(value));
      return shared.length > 0 ? shared : second;
    }
    if (!isNumber(first) || !isNumber(second)) return second;
    const [lower, higher] = Number(first) < Number(second) ? [first, second] : [second, first];
    if (/^(min|exclusiveMin)/.test(keyword)) return higher;
    return /^(max|exclusiveMax)/.test(keyword) ? lower : second;
  });
}

function overlaid(
  earlier: JsonObject,
  later: JsonObject,
  combine: (first: JsonValue, second: JsonValue, key: string) => JsonValue,
): JsonObject {
  const members = new Map(Object.entries(earlier));
  for (const [key, second] of Object.entries(later)) {
    const first = members.get(key);
    members.set(key, first === undefined || first === second ? second : combine(first, second, key));
  }
  return Object.fromEntries(members);
}

function allOf(first: JsonValue, second: JsonValue): JsonValue {
  return { allOf: [first, second] };
}
