import {
  EQUALITY_KEYWORDS,
  escapeInvisible,
  guideTo,
  isJsonObject,
  isList,
  mendUnevaluatedProperties,
  messageOf,
  ToolCladError,
  type JsonObject,
  type JsonValue,
  type Problem,
} from '@toolclad/contract/internal';
import { _, Ajv, Name, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import type { CodeKeywordDefinition, KeywordCxt } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';

/** Says what is wrong with a value, if anything, and leaves it as it is. */
export type Validator = (value: JsonValue) => Problem | undefined;

type Dialect = typeof Ajv | typeof Ajv2020;

const OPTIONS: Options = { strict: false, logger: false, ownProperties: true };

/** Compiling a meta-schema is the slow part, so each is compiled once. */
const schemaCheckers = new Map<Dialect, Ajv | Ajv2020>();

/** Throws `output_schema_invalid`. */
export async function compileValidator(schema: JsonObject): Promise<Validator> {
  const validate = await compile(schema);
  return (value) => {
    try {
      return validate(value) ? undefined : mismatch(describe(validate.errors?.at(-1), value, schema));
    } catch {
      // A reference that loops, or a string long enough to exhaust the stack of a format's check.
      return mismatch('the check could not be completed');
    }
  };
}

async function compile({ $schema, ...rest }: JsonObject): Promise<ValidateFunction> {
  const dialect = typeof $schema === 'string' && /\/draft-0[467]\//.test($schema) ? Ajv : Ajv2020;
  const source = JSON.stringify(rest);
  const usesPatterns = /"pattern(?:Properties)?":/.test(source);
  const code = usesPatterns ? { regExp: (await import('./pattern.ts')).linearRegExp } : {};
  try {
    const schema = JSON.parse(source) as JsonObject;
    checkSchema(schema, dialect);
    // Each schema gets an instance of its own, so that no tool sees the `$id` of another.
    const ajv = new dialect({ ...OPTIONS, code, meta: false, validateSchema: false });
    formats.default(ajv);
    for (const own of EQUALITY_KEYWORDS) ajv.removeKeyword(own.keyword).addKeyword(own);
    mendUnevaluatedProperties(ajv, { _, Name });
    mendContains(ajv);
    return ajv.compile(schema);
  } catch (cause) {
    const message = `the output schema is not valid: ${escapeInvisible(messageOf(cause))}`;
    const hint = 'Correct [output.schema]. It is JSON Schema, and each $ref must point inside it.';
    throw new ToolCladError({ code: 'output_schema_invalid', message, hint }, { cause });
  }
}

function checkSchema(schema: JsonObject, dialect: Dialect): void {
  // It would make Ajv answer with a promise, and every promise is truthy.
  if (schema.$async) throw new Error('$async is not JSON Schema');
  const checker = schemaCheckers.get(dialect) ?? new dialect(OPTIONS);
  schemaCheckers.set(dialect, checker);
  if (checker.validateSchema(schema) !== true) {
    throw new Error(checker.errorsText(checker.errors?.slice(0, 1), { dataVar: '#' }));
  }
}

function describe(error: ErrorObject | undefined, value: JsonValue, schema: JsonObject): string {
  const location = locationOf(error?.instancePath ?? '', value, schema);
  const subject = location === '' ? 'the value' : `the value at ${location}`;
  return escapeInvisible(`${subject} ${error?.message ?? 'is not valid'} (${error?.schemaPath ?? '#'})`);
}

function mismatch(reason: string): Problem {
  return {
    code: 'output_schema_mismatch',
    message: `the output does not match its schema: ${reason}`,
    hint: 'Compare what the tool prints with [output.schema], and correct whichever is wrong.',
  };
}

/**
 * Spells a JSON Pointer into the output, as in `[3].ports[0]`. A key that the schema does not declare is the output's own
 * text, which an error must not carry, so it shows as `*`.
 */
function locationOf(pointer: string, output: JsonValue, schema: JsonObject): string {
  let location = '';
  let guide = guideTo(schema);
  let value: JsonValue | undefined = output;
  for (const step of pointer.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    if (isList(value)) {
      location += `[${key}]`;
      guide = guide.item();
      value = value[Number(key)];
    } else {
      location += guide.names.has(key) ? keyStep(key) : '.*';
      guide = guide.property(key);
      value = isJsonObject(value) ? value[key] : undefined;
    }
  }
  return location;
}

function keyStep(key: string): string {
  return /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** Ajv keeps the errors of every item that `contains` passes over, which for a long list is gigabytes. This drops them. */
function mendContains(ajv: Pick<Ajv, 'getKeyword' | 'removeKeyword'>): void {
  const stock = ajv.getKeyword('contains') as CodeKeywordDefinition;
  const code = (context: KeywordCxt): void => {
    const checkItem = context.subschema.bind(context);
    context.subschema = (...item) => {
      const checked = checkItem(...item);
      context.reset();
      return checked;
    };
    stock.code(context);
  };
  ajv.removeKeyword('contains').addKeyword({ ...stock, code });
}
