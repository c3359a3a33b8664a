import { choice, described, flag, integer, jsonValue, table, text } from '@toolclad/config';
import type { Place, ValueOf } from '@toolclad/config';
import { guideTo, problemFrom, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue, Parameter } from '@toolclad/contract/internal';
import { compileType, constraintFields, orNull } from '@toolclad/types/internal';
import type { ArgumentType, CustomTypes } from '@toolclad/types/internal';
import { withLongIntegers } from '../schemas/integers.ts';
import { schemaShape } from './schema-shape.ts';

const MOST_ARGUMENTS = 256;
export const TARGET_NAME = /^(target|host|hostname|rhost|domain)s?$/i;

export const argumentShape = table(
  {
    type: described('A built-in type, or one from toolclad.toml.', text),
    description: described('What a model reads to fill in the argument.', text),
    required: described('A call must give it, unless it has a default. Default: false.', flag),
    default: described(
      'Passes the same checks as a given value. "", and 0 for a port, mean unset. Put a long integer in quotes.',
      jsonValue,
    ),
    nullable: described(
      'Take null as a value. Without this, null leaves the argument out. Outside JSON, null is sent as empty ' +
        'text.',
      flag,
    ),
    position: described('The order in which arguments are listed.', integer()),
    ...constraintFields,
    numbers: described(
      'A JSON Schema that says where a json or object value holds numbers, so that a long string of digits ' +
        'there is sent as one. It checks nothing.',
      schemaShape,
    ),
    feeds_decision: described('A policy depends on this value, so warn if it is free text.', flag),
    allow_leading_dash: described('Let the value start a command entry with - or @.', flag),
    allow_slash: described(
      'Let the value hold / or \\ in the path of a URL, where it is sent encoded. Default: true if it has a ' +
        'pattern or allowed. A capability always refuses them.',
      flag,
    ),
    separator: described(
      'In a URL, a header or a form, sends a list or an object as one value, joined by this. An array in a path ' +
        'needs one.',
      text,
    ),
    spread: described(
      'In a query or a form, pairs sends an object as KEY=VALUE, with keys that the caller chooses. brackets ' +
        'sends NAME[KEY]=VALUE or NAME[]=ITEM.',
      choice(['pairs', 'brackets']),
    ),
    allow_whitespace: described('Has no effect: a value is never split.', flag),
    unscoped: described('This free text cannot name a target, although the tool has a scope-checked argument.', flag),
    sensitive: described('Records keep a keyed hash in place of the value.', flag),
  },
  { required: ['type'] },
);

export type ArgumentData = ValueOf<typeof argumentShape>;

export interface Argument {
  readonly name: string;
  /** The type as the manifest names it. */
  readonly typeName: string;
  readonly type: ArgumentType;
  readonly description?: string;
  readonly required: boolean;
  /** As written. It is normalised with each call, since a path may lead elsewhere by then. */
  readonly default?: JsonValue;
  readonly nullable: boolean;
  readonly allowLeadingDash: boolean;
  /** It may hold a separator in a URL's path: the manifest says so, or has its own rule for the value. */
  readonly allowSlash: boolean;
  /** How a list or an object is laid out where a request holds only text. */
  readonly separator?: string;
  readonly spread?: 'pairs' | 'brackets';
  readonly unscoped: boolean;
  readonly sensitive: boolean;
}

/** In their listed order. One whose definition is at fault maps to nothing, so that its uses are not reported too. */
export type DeclaredArguments = ReadonlyMap<string, Argument | undefined>;

export function compileArguments(
  declared: ReadonlyMap<string, ArgumentData | undefined> = new Map(),
  customTypes: CustomTypes,
  root: Place,
  commandDefaults: ReadonlyMap<string, JsonValue | undefined> = new Map(),
): DeclaredArguments {
  if (declared.size > MOST_ARGUMENTS) {
    root
      .at('args')
      .error('too_many_arguments', `a tool may have at most ${MOST_ARGUMENTS} arguments`, 'Split the tool.');
    return new Map([...declared.keys()].map((name) => [name, undefined]));
  }
  const last = Number.MAX_SAFE_INTEGER;
  const ordered = [...declared].sort(([, a], [, b]) => (a?.position ?? last) - (b?.position ?? last));
  return new Map(
    ordered.map(([name, data = {}]) => {
      const place = root.at('args', name);
      const argument = compileArgument(name, data, customTypes, place);
      if (!argument) return [name, undefined];
      const own = checkedDefault(argument, data.default, place.at('default'));
      const fallback = checkedDefault(argument, commandDefaults.get(name), root.at('command', 'defaults', name));
      return [name, { ...argument, default: own ?? fallback }];
    }),
  );
}

export function isAlwaysSet(argument: Argument): boolean {
  return argument.required || argument.default !== undefined;
}

export function warnOfUnused(declared: DeclaredArguments, used: ReadonlySet<string>, user: string, root: Place): void {
  for (const name of [...declared.keys()].filter((candidate) => !used.has(candidate))) {
    root
      .at('args', name)
      .key.warn('unused_argument', `the ${user} never uses "${name}"`, `Use {${name}}, or remove the argument.`);
  }
}

function compileArgument(
  name: string,
  data: ArgumentData,
  customTypes: CustomTypes,
  place: Place,
): Argument | undefined {
  if (!/^[A-Za-z]\w*$/.test(name)) {
    place.key.error(
      'invalid_name',
      `${quoted(name)} cannot name an argument`,
      'Start with a letter, and use only letters, digits and _.',
    );
  }
  const named = data.type === undefined ? undefined : compileType(data.type, data, customTypes, place);
  if (!named || data.type === undefined) return undefined;
  const type = data.numbers ? withNumbers(named, data.numbers, place.at('numbers')) : named;

  checkLayout(data, type, place);
  if (data.feeds_decision && type.freeText) {
    const hint = 'Give it a pattern or make it an enum, so that another spelling cannot get around a policy.';
    place.at('feeds_decision').key.warn('free_text_decision', `"${name}" feeds a decision but is free text`, hint);
  }
  if (
    TARGET_NAME.test(name) &&
    type.kind === 'string' &&
    !type.scopeChecked &&
    !type.isPath &&
    !type.allowed &&
    !data.unscoped
  ) {
    const hint = 'Add scope_check = true if it names a host, or unscoped = true if it does not.';
    place
      .at('type')
      .warn('unchecked_target', `"${name}" looks like a target but is not checked against the scope`, hint);
  }
  return {
    name,
    typeName: data.type,
    type: data.nullable ? { ...type, jsonSchema: orNull(type.jsonSchema) } : type,
    description: data.description ?? type.description,
    required: data.required ?? false,
    nullable: data.nullable ?? false,
    allowLeadingDash: data.allow_leading_dash ?? false,
    allowSlash: data.allow_slash ?? (data.pattern !== undefined || data.allowed !== undefined),
    separator: data.separator,
    spread: data.spread,
    unscoped: data.unscoped ?? false,
    sensitive: data.sensitive ?? false,
  };
}

function checkLayout({ separator, spread }: ArgumentData, { list, kind, base }: ArgumentType, place: Place): void {
  const misfit = (key: string): undefined =>
    place
      .at(key)
      .key.error(
        'inapplicable_key',
        `${key} does not apply to ${list ? 'this array' : `the type ${base}`}`,
        'Remove it, or change the type.',
      );
  const isStructured = list || kind === 'json';
  if (spread && (!isStructured || (list && spread === 'pairs'))) misfit('spread');
  if (separator === undefined) return;
  if (!isStructured) misfit('separator');
  else if (spread === 'brackets')
    place.at('separator').key.error('inapplicable_key', 'separator does not go with brackets', 'Keep one of them.');
  else if (!/^[ -~]+$/.test(separator) || /[#?&/\\]/.test(separator))
    place
      .at('separator')
      .error('invalid_value', 'a separator is printable ASCII, without # ? & / or \\', 'Use one such as "," or "|".');
}

/** A result shows a long integer as a string, which must go out as a number again. */
function withNumbers(type: ArgumentType, numbers: JsonObject, place: Place): ArgumentType {
  if (type.kind !== 'json')
    place.key.error(
      'inapplicable_key',
      `numbers does not apply to the type ${type.base}`,
      'Remove it, or change the type.',
    );
  const guide = guideTo(numbers);
  // The path is left out, since the keys of a sensitive value are sensitive too.
  const refuse = (_: string, rule: string, hint: string): never => {
    throw new ToolCladError({ code: 'invalid_argument', message: `holds a value that ${rule}`, hint });
  };
  return {
    ...type,
    meaning: { ...type.meaning, numbers },
    normalise: (value, paths) => withLongIntegers(type.normalise(value, paths), guide, refuse),
  };
}

function checkedDefault({ name, type }: Argument, value: JsonValue | undefined, place: Place): JsonValue | undefined {
  const noPort = type.base === 'port' && (value === 0 || value === '0');
  if (value === undefined || value === '' || noPort || type.isBlank(value)) return undefined;
  try {
    type.normalise(value);
    return value;
  } catch (error) {
    const message = `the default of "${name}" ${problemFrom(error).message}`;
    return place.error('invalid_default', message, 'Correct it, or write "" for no default.');
  }
}

export function parameterOf(argument: Argument): Parameter {
  const { name, typeName, type, sensitive } = argument;
  const { kind, list, allowed } = type;
  return { name, type: typeName, kind, list, allowed, alwaysSet: isAlwaysSet(argument), sensitive };
}
