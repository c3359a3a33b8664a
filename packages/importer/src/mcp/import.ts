import type { Fields } from '@toolclad/config';
import { didYouMean, exposedName, objectIn, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { loadControlFiles } from '@toolclad/project';
import { Draft, Names, snakeCase, unreserved } from '../draft.ts';
import type { Effect, FinishedManifest, Traits } from '../draft.ts';
import { Inexpressible, orSkipped, textIn } from '../loose.ts';
import { existingManifests, placed } from '../project/files.ts';
import { keep } from '../project/keep.ts';
import type { ImportedTool, ImportReport, Skipped } from '../report.ts';
import { argumentFor, fieldsOf } from '../schema/argument.ts';
import { outputSchemaFor } from '../schema/output.ts';
import { Resolver } from '../schema/resolver.ts';
import type { ListedTool } from './listed-tool.ts';
import { traitsOfServer } from './traits.ts';

export interface McpOptions {
  /** Only these, by the server's names for them. */
  readonly tools?: readonly string[];
  /** Stands before the name of each tool. */
  readonly prefix?: string;
  /** Names of the project's other tools, such as native ones, which a new manifest must not take over. */
  readonly taken?: readonly string[];
  /** Writes nothing. */
  readonly dryRun?: boolean;
}

const USE = { text: { type: 'literal_text' }, json: true, sendsDefault: true } as const;
const PATH_NAME = /(paths?|files?|file_?names?|dirs?|directory|folder|^source|^destination)$/i;
const CLAIM = [
  "read_only and the lack of approval rest on readOnlyHint, which is only the server's claim.",
  'Check it. If the tool can change anything, put human_approval = true in its place.',
];

/** Writes a manifest for each tool that a server lists, unless one wraps it already. No file is overwritten. */
export async function importMcp(
  server: string,
  listed: readonly ListedTool[],
  project: string,
  options: McpOptions = {},
): Promise<ImportReport> {
  const { tools: wanted = [], prefix = '', taken = [] } = options;
  requireListed(wanted, listed);
  const existing = existingManifests(project);
  const names = new Names();
  const traitsOf = await wrapperTraits(server, listed, project);

  function imported(tool: ListedTool, name: string): ImportedTool {
    // A second wrapper would be a way around the first, which may have been tightened.
    const [wrapper] =
      [...existing].find(
        ([, { data }]) => objectIn(data.mcp).server === server && objectIn(data.mcp).tool === tool.name,
      ) ?? [];
    const place = placed(wrapperFor(tool, wrapper ?? name, server, traitsOf(tool)), project, existing);
    if (wrapper !== undefined || (place.status === 'created' && !taken.includes(name))) return place;
    throw new Inexpressible(`the project has another tool named ${name}; choose a --prefix`);
  }

  const skipped: Skipped[] = [];
  const tools = listed
    .map((tool) => ({ tool, name: names.take(nameOf(tool, prefix)) }))
    .filter(({ tool }) => wanted.length === 0 || wanted.includes(tool.name))
    .flatMap(({ tool, name }) => orSkipped(tool.name, skipped, () => imported(tool, name)) ?? []);
  await keep(project, tools, options);
  return { tools, skipped };
}

/** A wrapper has its server's `labels` and `sends` anyway. Where the settings have labels, they are the last word. */
async function wrapperTraits(
  name: string,
  listed: readonly ListedTool[],
  project: string,
): Promise<(tool: ListedTool) => Traits> {
  const upstream = (await loadControlFiles(project)).upstreams.get(name);
  const server = upstream?.server;
  const found = upstream && !server?.labels ? await traitsOfServer(upstream, listed) : undefined;
  const inferred = server?.sends === undefined ? found : undefined;
  const quiet = [...(server?.sendsNothing ?? []), ...(inferred?.sendsNothing ?? [])];
  return (tool) => ({
    labels: found?.labels,
    sends: inferred?.isClosed || quiet.includes(tool.name) ? false : undefined,
  });
}

/** The name that the tool has without a manifest, where it can be, so that callers and policies need not change. */
function nameOf({ name }: ListedTool, prefix: string): string {
  const own = /^\w[\w.-]*$/.test(name) ? exposedName(name) : snakeCase(name) || 'tool';
  return unreserved([snakeCase(prefix), own].filter(Boolean).join('_'));
}

function requireListed(wanted: readonly string[], listed: readonly ListedTool[]): void {
  const known = listed.map(({ name }) => name);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new ToolCladError({
    code: 'unknown_tool',
    message: `the server has no tool ${quoted(unknown)}${didYouMean(unknown, known)}`,
    hint: 'Correct the filter, or leave it out.',
  });
}

/** The manifest that wraps one upstream tool. Throws `Inexpressible`. */
function wrapperFor(tool: ListedTool, name: string, server: string, traits: Traits): FinishedManifest {
  const draft = new Draft();
  const renamed = declareArguments(tool.inputSchema, draft);
  const effect = effectOf(objectIn(tool.annotations));
  return draft.finish({
    name,
    source: tool.name,
    effect,
    traits,
    description: tool.description || textIn(tool.annotations?.title),
    preamble: [`Imported from the MCP server ${server}: ${tool.name}`, ...(effect === 'reads' ? CLAIM : [])],
    sections: {
      mcp: { server, tool: tool.name, field_map: renamed.length > 0 ? Object.fromEntries(renamed) : undefined },
      output: tool.outputSchema && outputOf(tool.outputSchema, draft),
    },
  });
}

/** Gives our name and the server's for each argument whose names differ. */
function declareArguments(inputSchema: JsonObject, draft: Draft): (readonly [string, string])[] {
  const resolver = new Resolver(inputSchema);
  const schema = resolver.schema(inputSchema);
  const fields = fieldsOf(schema, resolver);
  if (fields.length === 0 && (schema.anyOf || schema.additionalProperties)) {
    throw new Inexpressible('its arguments have no fixed names');
  }
  if (schema.anyOf) draft.note('which arguments go together is not checked');
  if (schema.additionalProperties) draft.note('only the arguments that the server names can be given');

  const names = fields.map(({ name: theirs, schema: field, required }) => {
    const argument = argumentFor(field, { ...USE, required }, resolver);
    const ours = draft.declare(theirs, 'field', argument);
    // Only the reviewer knows whether the server's files are those of the workspace.
    if (PATH_NAME.test(ours) && (argument.fields.items ?? argument.fields.type) === 'literal_text') {
      draft.note(`${ours}: it is text; if it names a file of the workspace, give it the type path`);
    }
    return [ours, theirs] as const;
  });
  return names.filter(([ours, theirs]) => ours !== theirs);
}

function effectOf({ readOnlyHint, destructiveHint }: JsonObject): Effect {
  if (destructiveHint === true) return 'destroys';
  return readOnlyHint === true ? 'reads' : 'writes';
}

function outputOf(outputSchema: JsonObject, draft: Draft): Fields {
  const schema = draft.orNote('the result has no schema', () =>
    outputSchemaFor(outputSchema, new Resolver(outputSchema)),
  );
  return { format: 'json', schema };
}
