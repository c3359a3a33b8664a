import {
  exactInteger,
  isJsonObject,
  isList,
  isLongInteger,
  isOversized,
  objectIn,
  referredTo,
} from '@toolclad/contract/internal';
import type { EQUALITY_KEYWORDS, Guide, JsonObject, JsonValue } from '@toolclad/contract/internal';

type Keyword = (typeof EQUALITY_KEYWORDS)[number];

/** What each list that `inDoubles` made was made from. */
const exactLists = new WeakMap<object, unknown>();

const DEEPEST_REFERENCE = 8;

export function mayBeRounded(value: JsonValue): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** Where the schema wants a number and takes no text, at any depth, long digits that came as a string become one. */
export function withLongIntegers(
  whole: JsonValue,
  root: Guide,
  refuse: (path: string, rule: string, hint: string) => never,
): JsonValue {
  const visit = (value: JsonValue, guide: Guide, path: string): JsonValue => {
    const { schemas, types } = guide;
    if (schemas.length === 0) return value;
    if (isList(value)) return value.map((item, index) => visit(item, guide.item(index), `${path}/${index}`));
    if (isJsonObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, member]) => [key, visit(member, guide.property(key), `${path}/${key}`)]),
      );
    }
    if (types.has('integer') && !types.has('number') && mayBeRounded(value))
      refuse(
        path,
        'is a number so large that it may have been rounded on its way here',
        'Send its digits as a string.',
      );
    if (typeof value !== 'string' || !wantsNumber(guide)) return value;
    if (/^-?[1-9]\d{15,}$/.test(value)) return exactInteger(value);
    if (/^-?\d+\.\d+$/.test(value) && isOversized(value))
      refuse(
        path,
        'has more digits than a number carries exactly',
        'Round it to 15 significant digits, and send a number.',
      );
    return value;
  };
  return visit(whole, root, '');
}

export function wantsNumber({ types }: Guide): boolean {
  return (types.has('integer') || types.has('number')) && !types.has('string');
}

/** A copy for Ajv, which knows only doubles. So are a schema's own bounds. */
export function inDoubles(value: JsonValue): JsonValue {
  if (isLongInteger(value)) return Number(value.digits);
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inDoubles(member)]));
  if (!isList(value)) return value;
  const rounded = value.map(inDoubles);
  exactLists.set(rounded, value);
  return rounded;
}

/** Two ids that are one double are still two items. */
export function overExactItems(keyword: Keyword): Keyword {
  return {
    ...keyword,
    compile(schema) {
      const holds = keyword.compile(schema);
      return (items) => holds(exactLists.get(items as object));
    },
  };
}

/** A schema with its references and wrappers undone, since a string that passed for JSON would equal no string in a policy. */
export function plain(written: JsonValue | undefined, root: JsonObject, depth = 0): JsonObject {
  const schema = withoutNull(written);
  const { $ref, allOf, ...own } = schema;
  const inner = referredTo(root, $ref) ?? (isList(allOf) && allOf.length === 1 ? allOf[0] : undefined);
  return inner === undefined || depth > DEEPEST_REFERENCE ? schema : { ...plain(inner, root, depth + 1), ...own };
}

/** An optional string is a string to policies, in whichever way its schema admits null. */
function withoutNull(schema: JsonValue | undefined): JsonObject {
  if (!isJsonObject(schema)) return {};
  const { type, anyOf = schema.oneOf } = schema;
  const types = isList(type) ? type.filter((name) => name !== 'null') : [];
  if (types.length === 1) return { ...schema, type: types[0] ?? null };
  const [only, ...others] = isList(anyOf) ? anyOf.filter((option) => objectIn(option).type !== 'null') : [];
  return isJsonObject(only) && others.length === 0 ? { ...schema, ...only } : schema;
}
