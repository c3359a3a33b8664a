import { isJsonObject, messageOf, objectIn, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject, Tool } from '@toolclad/contract/internal';

const TARGET = { target: 'draft-2020-12' } as const;

/** @public A schema of Zod, ArkType or any other library that has Standard Schema and Standard JSON Schema. */
export interface StandardSchema {
  readonly '~standard': {
    validate(value: unknown): unknown;
    readonly jsonSchema: { input(options: { readonly target: string }): object };
  };
}

interface Validated {
  readonly value?: unknown;
  readonly issues?: readonly {
    readonly message: string;
    readonly path?: readonly (PropertyKey | { key: PropertyKey })[];
  }[];
}

/** ArkType's are functions. */
export function isStandard(schema: unknown): schema is StandardSchema {
  return (typeof schema === 'function' || (typeof schema === 'object' && schema !== null)) && '~standard' in schema;
}

/** A tool's input schema as JSON Schema. Throws a `ToolCladError` if it has no such form. */
export function jsonSchemaOf(name: string, schema: JsonObject | StandardSchema = {}): JsonObject {
  if (!isStandard(schema) && !Object.values(objectIn(schema)).some(isStandard)) return schema;
  try {
    if (!isStandard(schema)) throw new Error('it is a table of schemas, and not one schema of an object');
    if (!('jsonSchema' in schema['~standard'])) throw new Error('its library does not offer that');
    return JSON.parse(JSON.stringify(schema['~standard'].jsonSchema.input(TARGET))) as JsonObject;
  } catch (error) {
    throw new ToolCladError({
      code: 'native_invalid',
      message: `the input schema of ${name} gives no JSON Schema: ${messageOf(error)}`,
      hint: "Use z.object of Zod 4.2 or newer, and not zod/mini or zod/v3. Or use your library's converter to Standard JSON Schema. Use only types that JSON has.",
    });
  }
}

/**
 * Runs the schema's own checks too. What it makes of the arguments, as by trimming them, is prepared again, so that
 * policies judge the very values that the handler gets.
 */
export function preparingBy(schema: StandardSchema, prepare: Tool['prepare']): Tool['prepare'] {
  return async (args, context) => {
    const { invocation } = await prepare(args, context);
    const { value, issues } = (await schema['~standard'].validate(invocation.arguments)) as Validated;
    if (issues) {
      const faults = issues.map(({ message, path = [] }) =>
        [path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.'), message]
          .filter(Boolean)
          .join(': '),
      );
      throw new ToolCladError({
        code: 'invalid_arguments',
        message: faults.join('; '),
        hint: 'Correct the arguments, and call again.',
      });
    }
    try {
      if (!isJsonObject(value) || !isPlain(value)) throw new Error('they are not JSON');
      return await prepare(JSON.parse(JSON.stringify(value)) as JsonObject, context);
    } catch (error) {
      throw new ToolCladError({
        code: 'native_invalid',
        message: `the tool's schema turns its arguments into another type: ${messageOf(error)}`,
        hint: "The tool's author can move that transform into the handler.",
      });
    }
  };
}

/** Not a `Date`, for one, which JSON would turn back into text. */
function isPlain(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return / (Object|Array)]$/.test(Object.prototype.toString.call(value)) && Object.values(value).every(isPlain);
}
