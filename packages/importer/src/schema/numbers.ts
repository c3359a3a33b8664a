import type { Guide, JsonObject } from '@toolclad/contract/internal';
import { wantsNumber } from '@toolclad/manifest/internal';
import type { Resolver } from './resolver.ts';

/** Each level takes two of the 64 that TOML may nest. */
const DEEPEST = 24;
/** No object has this key, so it finds the schema of those that are not named. */
const OTHER_KEY = '\0';

export interface Numbers {
  /** Absent if the value holds none. */
  readonly schema?: JsonObject;
  readonly isComplete: boolean;
}

/** The least JSON Schema that says where a value holds numbers. A part that comes again is a `$ref` to its first place. */
export function numbersIn(whole: JsonObject, resolver: Resolver): Numbers {
  const ids = new Map<JsonObject, number>();
  const idOf = (schema: JsonObject): number => ids.get(schema) ?? ids.set(schema, ids.size).size - 1;
  const met = new Map<string, JsonObject | undefined>();
  const walk = { hasNumber: false, isComplete: true };

  function visit(guide: Guide, pointer: string, depth: number): JsonObject | undefined {
    const own = wantsNumber(guide) ? { type: guide.types.has('number') ? 'number' : 'integer' } : undefined;
    walk.hasNumber ||= own !== undefined;
    const holders = guide.schemas.filter((s) => s.properties ?? s.additionalProperties ?? s.items ?? s.prefixItems);
    if (own || holders.length > 0) resolver.roomForNumbers -= pointer.length;
    if (holders.length === 0) return own;
    const key = `${own?.type} ${holders.map(idOf).join()}`;
    if (met.has(key)) return met.get(key);
    // An object's own fields, and those of a list's items, are always looked at.
    const isFull = resolver.roomForNumbers < 0 && pointer !== '#' && pointer !== '#/items';
    if (depth > DEEPEST || isFull) return void (walk.isComplete = false);

    met.set(key, { $ref: pointer });
    const below = (part: Guide, step: string): JsonObject | undefined => visit(part, `${pointer}/${step}`, depth + 1);
    const other = below(guide.property(OTHER_KEY), 'additionalProperties');
    const properties = [...guide.names].flatMap((name) => {
      const step = encodeURIComponent(name.toWellFormed().replaceAll('~', '~0').replaceAll('/', '~1'));
      // Left out, a field would count among the others.
      const member = below(guide.property(name), `properties/${step}`) ?? (other && {});
      return member ? [[name, member] as const] : [];
    });
    const prefix = Array.from({ length: guide.prefixLength }, (_, at) => below(guide.item(at), `prefixItems/${at}`));
    const items = below(guide.item(), 'items');
    const schema = {
      ...own,
      ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
      ...(other && { additionalProperties: other }),
      ...(prefix.some((item) => item ?? items) && { prefixItems: prefix.map((item) => item ?? {}) }),
      ...(items && { items }),
    };
    return Object.keys(schema).length > 0 ? schema : void met.set(key, undefined);
  }

  const schema = visit(resolver.guide(whole), '#', 0);
  return { schema: walk.hasNumber ? schema : undefined, isComplete: walk.isComplete };
}
