import { didYouMean, isList, quoted } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue } from '@toolclad/contract/internal';
import type { Place } from './place.ts';

/** The schema of one TOML value. The loader reads with it, and editors get the same rules as JSON Schema. */
export interface Shape<T> {
  /** Reports what is wrong and returns what is usable, so that one fault does not hide the next. */
  read(value: unknown, place: Place): T | undefined;
  readonly jsonSchema: JsonObject;
}

export type ValueOf<S> = S extends Shape<infer T> ? T : never;

export const text: Shape<string> = {
  jsonSchema: { type: 'string' },
  read(value, place) {
    if (typeof value !== 'string') return wrongType(value, place, 'text', 'Put it in quotes.');
    if (!value.includes('\0')) return value;
    return place.error('invalid_value', `${place.name} holds a NUL character`, 'Remove it.');
  },
};

export const flag: Shape<boolean> = {
  jsonSchema: { type: 'boolean' },
  read: (value, place) =>
    typeof value === 'boolean' ? value : wrongType(value, place, 'true or false', 'Write it without quotes.'),
};

export const number: Shape<number> = {
  jsonSchema: { type: 'number' },
  read: (value, place) =>
    Number.isFinite(value) ? Number(value) : wrongType(value, place, 'a finite number', 'Write it without quotes.'),
};

export function integer(bounds: { minimum?: number; maximum?: number } = {}): Shape<number> {
  const { minimum = -Infinity, maximum = Infinity } = bounds;
  return {
    jsonSchema: { type: 'integer', ...bounds },
    read(value, place) {
      if (typeof value !== 'number' || !Number.isSafeInteger(value)) {
        return wrongType(value, place, 'a whole number', 'Write digits only, without quotes or a unit.');
      }
      if (value >= minimum && value <= maximum) return value;
      const rule = value < minimum ? `at least ${minimum}` : `at most ${maximum}`;
      return place.error('invalid_value', `${place.name} must be ${rule}`, `Set it to ${rule}, or leave it out.`);
    },
  };
}

export const positive: Shape<number> = integer({ minimum: 1 });

export function choice<const T extends string>(options: readonly T[]): Shape<T> {
  return {
    jsonSchema: { type: 'string', enum: options },
    read(value, place) {
      const written = text.read(value, place);
      const option = options.find((candidate) => candidate === written);
      if (written === undefined || option !== undefined) return option;
      const message = `${place.name} cannot be ${quoted(written)}${didYouMean(written, options)}`;
      return place.error('invalid_value', message, `Use one of: ${options.join(', ')}.`);
    },
  };
}

/** A list is usable only if all of it is, since later findings refer to items by their index. */
export function list<T>(item: Shape<T>): Shape<readonly T[]> {
  return {
    jsonSchema: { type: 'array', items: item.jsonSchema },
    read(value, place) {
      if (!isList(value)) return wrongType(value, place, 'a list', 'Write it in square brackets.');
      const items = value.map((element, index) => item.read(element, place.at(index)));
      return items.every((element) => element !== undefined) ? items : undefined;
    },
  };
}

/** `first` for the values that `isFirst` picks, and `second` for the rest. */
export function either<A, B>(isFirst: (value: unknown) => boolean, first: Shape<A>, second: Shape<B>): Shape<A | B> {
  return {
    jsonSchema: { anyOf: [first.jsonSchema, second.jsonSchema] },
    read: (value, place) => (isFirst(value) ? first.read(value, place) : second.read(value, place)),
  };
}

/** What `shape` reads, checked further or converted. `refine` reports what it refuses, and then gives nothing. */
export function refined<A, B>(shape: Shape<A>, refine: (value: A, place: Place) => B | undefined): Shape<B> {
  return {
    jsonSchema: shape.jsonSchema,
    read(value, place) {
      const read = shape.read(value, place);
      return read === undefined ? undefined : refine(read, place);
    },
  };
}

/** For a shape that contains itself. Editors get `jsonSchema` in its place. */
export function lazy<T>(shape: () => Shape<T>, jsonSchema: JsonObject): Shape<T> {
  return { jsonSchema, read: (value, place) => shape().read(value, place) };
}

export const anyValue: Shape<unknown> = { jsonSchema: {}, read: (value) => value };

/** Any value that JSON can hold too. */
export const jsonValue: Shape<JsonValue> = {
  jsonSchema: {},
  read(value, place) {
    if (value instanceof Date || typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) {
      return wrongType(value, place, 'a value that JSON can hold', 'Put it in quotes.');
    }
    if (typeof value !== 'object' || value === null) return value as JsonValue;
    if (isList(value)) return list(jsonValue).read(value, place);
    const members = Object.entries(value).map(([key, member]) => [key, jsonValue.read(member, place.at(key))] as const);
    return members.every(([, member]) => member !== undefined)
      ? (Object.fromEntries(members) as JsonObject)
      : undefined;
  },
};

/** Adds what an editor shows for the key. */
export function described<T>(description: string, shape: Shape<T>): Shape<T> {
  return { ...shape, jsonSchema: { ...shape.jsonSchema, description } };
}

export function wrongType(value: unknown, place: Place, expected: string, hint: string): undefined {
  if (typeof value === 'bigint') {
    const message = `${place.name} cannot hold an integer beyond ±${Number.MAX_SAFE_INTEGER}`;
    return place.error('wrong_type', message, 'Put it in quotes if it stands for an argument, or use a smaller one.');
  }
  return place.error('wrong_type', `${place.name} must be ${expected}, not ${describe(value)}`, hint);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the text ${quoted(value)}`;
  if (value instanceof Date) return 'a date';
  if (isList(value)) return 'a list';
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : 'a table';
}
