import {
  didYouMean,
  EQUALITY_KEYWORDS,
  escapeInvisible,
  guideTo,
  isList,
  markedJson,
  mendUnevaluatedProperties,
  messageOf,
  objectIn,
  orUndefined,
  quoted,
  reviveIntegers,
  ToolCladError,
} from '@toolclad/contract/internal';
import type { JsonObject, JsonValue, Parameter, ToolDefinition } from '@toolclad/contract/internal';
import { linearPattern } from '@toolclad/types/internal';
import { _, Ajv, Name } from 'ajv';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { MOST_FAULTS_SHOWN, refusalOf } from '../call/bind.ts';
import { inDoubles, mayBeRounded, overExactItems, withLongIntegers } from './integers.ts';

/** What RE2 cannot run is left to the tool itself, since a backtracking match could stall the gate. */
const regExp = Object.assign(
  (source: string) => ({ test: orUndefined(() => linearPattern(source)) ?? (() => true), toString: () => source }),
  { code: 'linearPattern' },
);

/** Gives a call's arguments as policy and the tool will see them. Throws a `ToolCladError` to refuse. */
export type Checker = (args: JsonObject) => JsonObject;

export function compileChecker({ name, inputSchema, parameters }: ToolDefinition): Checker {
  const validate = compile(name, inputSchema);
  const { required, properties } = inputSchema;
  const names = parameters.map((parameter) => parameter.name);
  const mayBeAbsent = (key: string): boolean => !(isList(required) && required.includes(key));
  // Filled in here, so that a policy sees the value that the tool will use. One that we hold rounded is left to the tool.
  const defaults = Object.entries(objectIn(properties)).flatMap(([key, schema]) => {
    const value = objectIn(schema).default ?? null;
    return value === null || mayBeRounded(value) ? [] : [[key, value] as const];
  });
  const guide = guideTo(inputSchema);
  const faultsIn = (args: JsonObject): ErrorObject[] => (validate(inDoubles(args)) ? [] : (validate.errors ?? []));

  return (args) => {
    const copy = withLongIntegers(
      reviveIntegers(JSON.parse(markedJson(args)) as JsonObject),
      guide,
      refuse,
    ) as JsonObject;
    const given = Object.entries(copy).map(([key, value]) => {
      const parameter = parameters.find((candidate) => candidate.name === key);
      return [key, converted(value, parameter)] as const;
    });
    let normalised: JsonObject = Object.fromEntries([...defaults, ...given]);
    let faults = faultsIn(normalised);
    if (faults.length > 0) {
      // Where the schema has no place for a null, it is a model's way to leave an optional argument out.
      const blamed = blamedKeys(faults);
      const kept = given.filter(([key, value]) => value !== null || !blamed.has(key) || !mayBeAbsent(key));
      normalised = Object.fromEntries([...defaults, ...kept]);
      if (kept.length < given.length) faults = faultsIn(normalised);
    }
    if (faults.length === 0) return normalised;
    const hint = "Follow the tool's input schema, and call again.";
    throw refusalOf(faults.slice(0, MOST_FAULTS_SHOWN).map((error) => ({ message: describe(error, names), hint })));
  };
}

function refuse(path: string, rule: string, hint: string): never {
  throw refusalOf([{ message: `argument ${quoted(path.slice(1))} ${rule}`, hint }]);
}

/** None where the arguments as a whole have alternatives, since one of those may allow what another blames. */
function blamedKeys(faults: readonly ErrorObject[]): Set<unknown> {
  if (faults.some(({ instancePath, keyword }) => instancePath === '' && ['anyOf', 'oneOf'].includes(keyword)))
    return new Set();
  return new Set(
    faults.map(({ instancePath, params }): unknown =>
      instancePath === ''
        ? (params.additionalProperty ?? params.unevaluatedProperty)
        : instancePath.slice(1).replaceAll('~1', '/').replaceAll('~0', '~'),
    ),
  );
}

function compile(name: string, { $schema, ...schema }: JsonObject): ValidateFunction {
  const Dialect = typeof $schema === 'string' && /\/draft-0[467]\//.test($schema) ? Ajv : Ajv2020;
  try {
    if (schema.$async) throw new Error('$async is not JSON Schema');
    const options = {
      strict: false,
      logger: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
    } as const;
    const ajv = new Dialect({ ...options, allErrors: true, verbose: true, ownProperties: true, code: { regExp } });
    for (const own of EQUALITY_KEYWORDS)
      ajv.removeKeyword(own.keyword).addKeyword(own.keyword === 'uniqueItems' ? overExactItems(own) : own);
    mendUnevaluatedProperties(ajv, { _, Name });
    return ajv.compile(schema);
  } catch (error) {
    throw new ToolCladError({
      code: 'input_schema_invalid',
      message: `the input schema of ${name} is not valid: ${escapeInvisible(messageOf(error))}`,
      hint: 'An operator can wrap the tool in a manifest that declares its arguments.',
    });
  }
}

/** To Cedar, "9" is not 9, so a number or a boolean that came as text is converted first. */
function converted(value: JsonValue, parameter: Parameter | undefined): JsonValue {
  if (parameter?.list && isList(value)) return value.map((item) => converted(item, { ...parameter, list: false }));
  if (typeof value !== 'string' || !parameter) return value;
  if (parameter.kind === 'boolean' && (value === 'true' || value === 'false')) return value === 'true';
  const numeric = parameter.kind === 'integer' || parameter.kind === 'number';
  return numeric && Number.isFinite(Number(value)) && String(Number(value)) === value ? Number(value) : value;
}

function describe({ instancePath, keyword, params, message, schema }: ErrorObject, names: readonly string[]): string {
  const { additionalProperty = '', missingProperty = '' } = params as Record<string, string | undefined>;
  if (instancePath !== '')
    return `argument ${quoted(instancePath.slice(1))} ${message}${keyword === 'enum' ? `: ${JSON.stringify(schema)}` : ''}`;
  if (keyword === 'required') return `argument ${quoted(missingProperty)} is required`;
  if (keyword !== 'additionalProperties') return `the arguments ${message}`;
  return `unknown argument ${quoted(additionalProperty)}${didYouMean(additionalProperty, names)}`;
}
