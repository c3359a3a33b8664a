import type { Place } from '@toolclad/config';
import { didYouMean, quoted } from '@toolclad/contract/internal';
import type { BaseType } from './base-type.ts';
import { tighten } from './constraints.ts';
import type { Constraints, Rules } from './constraints.ts';
import { json, object } from './json-types.ts';
import { cidr, ipAddress, scopeTarget, url } from './network-types.ts';
import { credentialFile, path } from './path-types.ts';
import { boolean, duration, integer, number } from './scalar-types.ts';
import { agentSummary, enumeration, fileText, literalText, msfOptions, plainString } from './text-types.ts';

/** Every built-in type but `array`, which is a list of one of these. */
const BASE_TYPES: ReadonlyMap<string, BaseType> = new Map(
  Object.entries({
    string: plainString,
    regex_match: plainString,
    literal_text: literalText,
    file_text: fileText,
    agent_summary: agentSummary,
    integer,
    port: integer,
    number,
    boolean,
    enum: enumeration,
    duration,
    ip_address: ipAddress,
    cidr,
    scope_target: scopeTarget,
    url,
    path,
    credential_file: credentialFile,
    msf_options: msfOptions,
    json,
    object,
  }),
);

export const BUILT_IN_NAMES: readonly string[] = [...BASE_TYPES.keys(), 'array'];

/** A type with all that it inherits. */
export interface ResolvedType {
  /** @internal The built-in type of the value, or of each item of a list. */
  readonly baseName: string;
  /** @internal */
  readonly base: BaseType;
  readonly list: boolean;
  /** @internal */
  readonly rules: Rules;
  readonly description?: string;
}

/** `get` gives nothing for a type whose own definition is at fault, which has been reported where it stands. */
export type TypeLookup = Pick<ReadonlyMap<string, ResolvedType | undefined>, 'keys' | 'has' | 'get'>;

/** Looks up the type that `place` names under `key`, and adds the constraints written beside it. */
export function resolveType(
  name: string,
  own: Constraints,
  custom: TypeLookup,
  place: Place,
  key: string,
): ResolvedType | undefined {
  const parent = name === 'array' ? listOf(own.items, custom, place) : lookUp(name, custom, place.at(key));
  if (!parent) return undefined;
  const type = { ...parent, rules: tighten(parent.rules, own, place) };
  checkKeysApply(type, name, own, place);
  checkSatisfiable(type, place);
  return type;
}

function lookUp(name: string, custom: TypeLookup, place: Place): ResolvedType | undefined {
  const base = BASE_TYPES.get(name);
  const bounds = name === 'port' ? { min: 1, max: 65_535 } : {};
  if (base) return { baseName: name, base, list: false, rules: { patterns: [], ...bounds } };
  if (custom.has(name)) return custom.get(name);
  const known = [...BUILT_IN_NAMES, ...custom.keys()];
  const hint = `Use one of ${known.join(', ')}, or define the type in toolclad.toml.`;
  return place.error('unknown_type', `unknown type ${quoted(name)}${didYouMean(name, known)}`, hint);
}

function listOf(items: string | undefined, custom: TypeLookup, place: Place): ResolvedType | undefined {
  if (items === undefined) {
    return place
      .at('items')
      .error('missing_key', 'an array needs the type of its items', 'Add items = "string", or another type.');
  }
  const item = items === 'array' ? undefined : lookUp(items, custom, place.at('items'));
  if (items === 'array' || item?.list) {
    return place
      .at('items')
      .error('invalid_value', 'an array cannot hold arrays', 'Use type = "json" for nested data.');
  }
  return item && { ...item, list: true };
}

/** A constraint that cannot apply would otherwise be dropped without a word. */
function checkKeysApply({ base, baseName, list }: ResolvedType, name: string, own: Constraints, place: Place): void {
  const numeric = base.kind === 'integer' || base.kind === 'number';
  const applies: Partial<Record<keyof Constraints, boolean>> = {
    min: numeric,
    max: numeric,
    min_float: numeric,
    max_float: numeric,
    clamp: numeric || !own.clamp,
    schemes: baseName === 'url',
    scope_check: base.kind === 'string' || !own.scope_check,
    items: name === 'array',
    max_items: list,
  };
  for (const [key] of Object.entries(applies).filter(([key, fits]) => key in own && !fits)) {
    const hint =
      key === 'max' ? 'Use max_length to bound text, and max_items to bound a list.' : 'Remove it, or change the type.';
    place.at(key).key.error('inapplicable_key', `${key} does not apply to the type ${name}`, hint);
  }
  if (own.scope_check === false && base.alwaysScoped) {
    const hint = 'Add the value to the scope, or use a string with a pattern if it is not a target.';
    place.at('scope_check').warn('no_effect', `a value of type ${baseName} is always checked against the scope`, hint);
  }
}

function checkSatisfiable({ base, rules }: ResolvedType, place: Place): void {
  const { min = -Infinity, max = Infinity } = rules;
  if ((base.kind === 'integer' && typeof min === 'number' ? Math.ceil(min) : min) > max) {
    place.at('min').error('invalid_value', `no value is at least ${min} and at most ${max}`, 'Correct min or max.');
  }
  for (const key of ['allowed', 'schemes'] as const) {
    if (rules[key]?.length === 0)
      place.at(key).error('invalid_value', `${key} leaves nothing to choose`, 'List at least one value.');
  }
}
