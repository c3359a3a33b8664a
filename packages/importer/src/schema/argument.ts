import type { Fields } from '@toolclad/config';
import { exactJson, isLongInteger, nestsDeeperThan, objectIn } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue } from '@toolclad/contract/internal';
import { shortened } from '../draft.ts';
import type { ArgumentDraft } from '../draft.ts';
import { listIn, numberIn, textIn } from '../loose.ts';
import { numbersIn } from './numbers.ts';
import { bothOf, typeOf, valuesOf } from './resolver.ts';
import type { Resolver } from './resolver.ts';
import { brokenRule, countIn, numberArgument, textArgument } from './scalars.ts';
import type { TextRules } from './scalars.ts';

const LONGEST_VALUE = 1024;
const DEEPEST_CHOICE = 4;

/** Where an argument goes. */
export interface Use {
  readonly required: boolean;
  readonly description?: string;
  readonly text: TextRules;
  /** Whether the value is sent as JSON, where it may have any type. */
  readonly json: boolean;
  /** Whether a default is sent, or only mentioned. */
  readonly sendsDefault: boolean;
}

const DEEPEST = 3;
const WIDEST = 12;

export interface Field {
  readonly name: string;
  readonly schema: JsonObject;
  readonly required: boolean;
}

/** The tightest argument for a resolved schema. */
export function argumentFor(schema: JsonObject, use: Use, resolver: Resolver): ArgumentDraft {
  const { fields, notes: shapeNotes } = shapeOf(schema, use, resolver, 0);
  const notes = [...shapeNotes];
  const nullable = admitsNull(schema, fields, resolver);
  if (nullable && use.required && !use.json) notes.push('null cannot be sent');

  const isText = ['string', 'literal_text', 'enum'].includes(textIn(fields.type));
  const isRounded = typeof schema.default === 'number' && numberIn(schema.default) === undefined;
  const written = isLongInteger(schema.default)
    ? schema.default.digits
    : isText && typeof schema.default !== 'object' && !isRounded
      ? schema.default?.toString()
      : schema.default;
  const stated = written === null || written === '' || isEmptyList(written) ? undefined : written;
  const fault = stated === undefined ? undefined : defaultFault(fields, stated);
  if (fault) notes.push(`the default is left out, as it ${fault}`);
  const fallback = fault ? undefined : stated;

  const structured = ['object', 'json'].includes(textIn(fields.items ?? fields.type));
  const numbers = structured ? numbersIn(schema, resolver) : undefined;
  if (numbers?.isComplete === false) notes.push('it is too large for numbers to list all that it holds');
  const description = [
    shortened(use.description || descriptionOf(schema)),
    fields.type === 'json' ? 'A string is read as JSON, so put text in double quotes.' : '',
    structured && (schema.properties ?? schema.items ?? schema.anyOf) ? `Shape: ${sketchOf(schema, resolver)}` : '',
    fallback !== undefined && !use.sendsDefault ? `Default: ${JSON.stringify(fallback)}` : '',
  ].filter((sentence) => sentence !== '');
  const { type, items, ...constraints } = fields;
  return {
    fields: {
      type,
      items,
      description: description.join(' ') || undefined,
      required: use.required || undefined,
      nullable: (nullable && use.json) || undefined,
      default: use.sendsDefault ? fallback : undefined,
      ...constraints,
      numbers: numbers?.schema,
    },
    notes,
  };
}

/** A schema that names no type admits anything. */
function admitsNull(schema: JsonObject, fields: Fields, resolver: Resolver): boolean {
  const saysSo = ({ nullable, type, enum: options, const: only }: JsonObject): boolean =>
    nullable === true || type === 'null' || only === null || listIn(options).includes(null);
  const branches = listIn(schema.anyOf);
  if (saysSo(schema) || branches.some((branch) => saysSo(resolver.schema(branch)))) return true;
  return fields.type === 'json' && branches.length === 0 && valuesOf(schema).length === 0;
}

function descriptionOf({ description, anyOf, title }: JsonObject): string {
  const ofBranches = listIn(anyOf).map((branch) => objectIn(branch).description);
  return [description, ...ofBranches, title].map(textIn).find((text) => text !== '') ?? '';
}

function shapeOf(schema: JsonObject, use: Use, resolver: Resolver, depth: number): ArgumentDraft {
  const type = typeOf(schema);
  if (type === undefined && schema.anyOf && depth < DEEPEST_CHOICE) return choiceOf(schema, use, resolver, depth);
  if (type === 'integer' || type === 'number') return numberArgument(schema, type);
  if (type === 'boolean') return { fields: { type }, notes: [] };
  if (type === 'object') return { fields: { type }, notes: ['its fields are not checked'] };
  if (type === 'array') return listOf(schema, use, resolver, depth);
  if (type !== 'string' && use.json) return { fields: { type: 'json' }, notes: ['it takes any JSON'] };

  const values = valuesOf(schema).filter((value) => typeof value !== 'object' || isLongInteger(value));
  const allowed = [...new Set(values.map(String))];
  if (allowed.length === 0) return textArgument(schema, use.text);
  if (allowed.every(({ length }) => length <= LONGEST_VALUE)) return { fields: { type: 'enum', allowed }, notes: [] };
  return { ...textArgument(schema, use.text), notes: ['its allowed values are too long to list'] };
}

/** An argument has one type, so it takes the values of one branch. */
function choiceOf({ anyOf, ...shared }: JsonObject, use: Use, resolver: Resolver, depth: number): ArgumentDraft {
  const branches = listIn(anyOf).map((branch) => bothOf(shared, resolver.schema(branch)));
  const types = new Set(branches.map(typeOf));
  const listed = types.size === 1 && branches.every((branch) => valuesOf(branch).length > 0);
  if (listed) return shapeOf({ ...shared, enum: branches.flatMap(valuesOf) }, use, resolver, depth + 1);

  const open = branches.filter((branch) => valuesOf(branch).length === 0);
  const chosen = open.find((branch) => typeOf(branch) === 'string') ?? open[0] ?? branches[0] ?? shared;
  const { fields, notes } = shapeOf(chosen, use, resolver, depth + 1);
  if (types.size === 1 && types.has('object')) return { fields, notes };
  return { fields, notes: [`of its ${branches.length} forms only one is taken`, ...notes] };
}

function listOf(schema: JsonObject, use: Use, resolver: Resolver, depth: number): ArgumentDraft {
  const item = resolver.schema(schema.items);
  const nested = { fields: { type: 'json' }, notes: ['the lists within it are not checked'] };
  const shape = typeOf(item) === 'array' ? nested : shapeOf(item, use, resolver, depth + 1);
  const { fields, notes } = shape.fields.type === 'array' ? nested : shape;
  const unchecked = [
    ...((numberIn(schema.minItems) ?? 0) > (use.json ? 0 : 1) ? ['minItems is not checked'] : []),
    ...(use.json && fields.type !== 'json' && admitsNull(item, fields, resolver) ? ['an item cannot be null'] : []),
    ...(schema.uniqueItems === true ? ['uniqueItems is not checked'] : []),
  ];
  return {
    fields: { ...fields, type: 'array', items: fields.type, max_items: countIn(schema, 'maxItems') },
    notes: [...notes, ...unchecked],
  };
}

function defaultFault(fields: Fields, value: JsonValue): string | undefined {
  if (nestsDeeperThan(value, 8) || JSON.stringify(value).length > LONGEST_VALUE) return 'is too large';
  const holdsNull = (member: JsonValue): boolean =>
    member === null || (typeof member === 'object' && Object.values(member).some(holdsNull));
  if (holdsNull(value)) return 'holds a null';
  if (exactJson(value) !== JSON.stringify(value)) return 'holds a long integer';
  return JSON.stringify(value).match(/\\ud[89a-f]/) ? 'is not well-formed text' : brokenRule(fields, value);
}

function isEmptyList(value: JsonValue | undefined): boolean {
  return Array.isArray(value) && value.length === 0;
}

/** A model is given no schema for the inside of an object, so it learns that from a text like `{id: integer, tags?: [string]}`. */
function sketchOf(schema: JsonObject, resolver: Resolver, depth = 0): string {
  const inner = (member: JsonValue | undefined): string => sketchOf(resolver.schema(member), resolver, depth + 1);
  const values = valuesOf(schema);
  if (values.length > 0) return listed(values, exactJson, ' | ');
  const type = typeOf(schema);
  if (depth === DEEPEST) return type ?? 'any';
  if (type === 'array') return `[${inner(schema.items)}]`;

  if (Object.keys(objectIn(schema.properties)).length === 0)
    return listed(listIn(schema.anyOf), inner, ' | ') || (type ?? 'any');
  const show = ({ name, schema: field, required }: Field): string =>
    `${name}${required ? '' : '?'}: ${sketchOf(field, resolver, depth + 1)}`;
  // One more than is shown, so that a wide object costs no more than a narrow one.
  return `{${listed(fieldsOf(schema, resolver, WIDEST + 1), show, ', ')}}`;
}

function listed<T>(items: readonly T[], show: (item: T) => string, separator: string): string {
  return shortened([...items.slice(0, WIDEST).map(show), ...(items.length > WIDEST ? ['…'] : [])].join(separator));
}

/** The fields that a caller may set in an object. A required one need not be described. */
export function fieldsOf(schema: JsonObject, resolver: Resolver, most = Infinity): Field[] {
  const properties = objectIn(schema.properties);
  const required = new Set(listIn(schema.required).map(textIn));
  const fields: Field[] = [];
  for (const name of new Set([...Object.keys(properties), ...required])) {
    if (fields.length === most) break;
    const field = resolver.schema(properties[name]);
    if (field.readOnly !== true) fields.push({ name, schema: field, required: required.has(name) });
  }
  return fields;
}
