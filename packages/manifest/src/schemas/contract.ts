import { join } from 'node:path';
import { canonicalHash, deepFreeze, isList, objectIn } from '@toolclad/contract/internal';
import type { JsonObject, Operation, Parameter, Tool, ToolDefinition } from '@toolclad/contract/internal';
import { DEFAULT_INLINE_BYTES, DEFAULT_MAX_BYTES } from '../sections/output.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../sections/tool.ts';
import type { Checker } from './checker.ts';
import { plain } from './integers.ts';
import { outputSchemaOf } from './mcp.ts';

const SCALARS = ['string', 'integer', 'number', 'boolean'] as const;

/** A tool that has JSON Schemas and no manifest, and so no risk tier. */
interface SchemaSpec
  extends
    Pick<ToolDefinition, 'name' | 'description' | 'source' | 'inputSchema'>,
    Partial<
      Pick<ToolDefinition, 'version' | 'readOnly' | 'humanApproval' | 'network' | 'sends' | 'timeoutSeconds' | 'cedar'>
    >,
    Pick<ToolDefinition['output'], 'labels' | 'facts'> {
  readonly kind: 'mcp' | 'native';
  /** Of the results, and enforced. */
  readonly resultSchema?: JsonObject;
}

/** The definition of such a tool, and its `prepare`. The schema is compiled on the first call. */
export function schemaContract(
  spec: SchemaSpec,
  operationOf: (args: JsonObject) => Operation,
): { readonly definition: ToolDefinition; readonly prepare: Tool['prepare'] } {
  const { resultSchema: schema, labels, facts, ...stated } = spec;
  const output = {
    format: 'json',
    schema,
    maxBytes: DEFAULT_MAX_BYTES,
    inlineBytes: DEFAULT_INLINE_BYTES,
    envelope: true,
    ...(labels && { labels }),
    ...(facts && { facts }),
  } as const;
  // An argument that no schema declares is one that no policy's author knew of.
  const isComposed = ['allOf', 'anyOf', 'oneOf', '$ref'].some((keyword) => keyword in spec.inputSchema);
  const inputSchema = {
    type: 'object',
    properties: {},
    ...(!isComposed && { additionalProperties: false }),
    ...spec.inputSchema,
  };
  const definition: ToolDefinition = deepFreeze({
    ...stated,
    version: spec.version ?? '',
    contractHash: canonicalHash(spec),
    readOnly: spec.readOnly ?? false,
    humanApproval: spec.humanApproval ?? false,
    network: spec.network ?? false,
    timeoutSeconds: spec.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    parameters: parametersOf(inputSchema),
    inputSchema,
    outputSchema: outputSchemaOf(output, spec.kind),
    output,
  });

  let checker: Checker | undefined;
  return {
    definition,
    async prepare(args, { scanId, evidenceRoot }) {
      checker ??= (await import('./checker.ts')).compileChecker(definition);
      const normalised = checker(args);
      const invocation = { arguments: normalised, targets: [], operation: operationOf(normalised) };
      return {
        invocation,
        masked: invocation,
        evidenceFile: join(evidenceRoot, `${scanId}-${spec.name}`, 'scan.json'),
      };
    },
  };
}

function parametersOf(root: JsonObject): Parameter[] {
  const { properties, required } = root;
  return Object.entries(objectIn(properties)).map(([name, written]) => {
    const schema = plain(written, root);
    const list = schema.type === 'array';
    const item = list ? plain(schema.items, root) : schema;
    const allowed = isList(item.enum) && item.enum.every((value) => typeof value === 'string') ? item.enum : undefined;
    const kind = SCALARS.find((scalar) => scalar === (item.type ?? (allowed && 'string'))) ?? 'json';
    const alwaysSet = (isList(required) && required.includes(name)) || (schema.default ?? null) !== null;
    const mixed = kind === 'json' && item.type !== 'object' && item.type !== 'array';
    return { name, type: list ? 'array' : kind, kind, mixed, list, allowed, alwaysSet, sensitive: false };
  });
}
