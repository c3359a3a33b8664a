import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isEntityTypeName } from '@toolclad/cedar-gate/internal';
import { Place, table } from '@toolclad/config';
import type { PlacedFinding } from '@toolclad/config';
import { isJsonObject, messageOf, quoted, slipAmong, ToolCladError } from '@toolclad/contract/internal';
import { jsonSchemaOf } from '@toolclad/exec-oneshot/internal';
import type { NativeTool } from '@toolclad/exec-oneshot/internal';
import { factsShape, labelsShape, sendsShape } from '@toolclad/manifest/internal';
import { configuredPath, SETTINGS_FILE } from '../files/discovery.ts';
import type { FileSet } from '../files/file-set.ts';
import type { Settings } from '../settings/settings.ts';
import { importModule } from './import-module.ts';

const KEYS =
  'name description inputSchema outputSchema version readOnly humanApproval labels facts sends timeoutSeconds cedar handler'.split(
    ' ',
  );
const traitsShape = table({ labels: labelsShape, facts: factsShape, sends: sendsShape });

/** @public What a module's `registerTools` is given. */
export interface NativeRegistry {
  register(tool: NativeTool): void;
}

/** Each native tool by its name, with the module that registered it. */
export type Natives = ReadonlyMap<string, { readonly tool: NativeTool; readonly source: string }>;

/** Runs each module under `[native]`. They are the operator's code, and are trusted like our own. */
export async function loadNatives(
  { native }: Settings,
  files: FileSet,
  embedded: readonly NativeTool[] = [],
): Promise<Natives> {
  const natives = new Map<string, { tool: NativeTool; source: string }>();
  const registryFor = (source: string): NativeRegistry => ({
    register(tool) {
      const fault =
        faultOf(tool) ??
        (natives.has(tool.name) ? `${natives.get(tool.name)?.source} has registered ${tool.name} already` : undefined);
      if (fault)
        throw new ToolCladError({
          code: 'native_invalid',
          message: fault,
          hint: 'Give each tool once, as { name, description, inputSchema, handler }.',
        });
      natives.set(tool.name, { tool, source });
    },
  });
  for (const tool of embedded) registryFor('(embedded)').register(tool);

  for (const [index, written] of (native?.modules ?? []).entries()) {
    const path = configuredPath(files.dir, written);
    try {
      const module = (await importModule(pathToFileURL(path))) as Registrar & { default?: Registrar };
      const { registerTools = module.default?.registerTools } = module;
      if (typeof registerTools !== 'function') throw new Error('it does not export registerTools');
      await registerTools(registryFor(relative(files.dir, path)));
    } catch (error) {
      const hint =
        error instanceof ToolCladError ? error.hint : 'Name a JavaScript module that exports registerTools(registry).';
      const message = `cannot load ${written}: ${messageOf(error)}`;
      files.error(SETTINGS_FILE, ['native', 'modules', index], { code: 'native_invalid', message, hint });
    }
  }
  return natives;
}

interface Registrar {
  readonly registerTools?: (registry: NativeRegistry) => unknown;
}

function faultOf(tool: NativeTool): string | undefined {
  if (typeof tool !== 'object' || typeof tool.name !== 'string') return 'a tool needs a name';
  const { name, outputSchema = {}, timeoutSeconds = 1, cedar } = tool;
  const inputSchema = jsonSchemaOf(name, tool.inputSchema);
  if (!/^[\w-]{1,64}$/.test(name) || name.startsWith('symbi_')) return `${quoted(name)} cannot name a tool`;
  // Other keys may be the author's own, but `human_approval` must not pass for a tool that needs none.
  const slip = slipAmong(Object.keys(tool), KEYS);
  if (slip) return `${name} has the ${slip}`;
  if ('parameters' in tool && !tool.inputSchema) return `${name} has parameters, where it needs inputSchema`;
  if (typeof tool.handler !== 'function') return `${name} has no handler`;
  if (!isJsonObject(inputSchema) || !isJsonObject(outputSchema)) return `the schemas of ${name} must be objects`;
  // An MCP client refuses the whole list of tools over one that takes anything else.
  if ((inputSchema.type ?? 'object') !== 'object') return `the input schema of ${name} must have the type "object"`;
  if (!(timeoutSeconds > 0)) return `the timeout of ${name} must be positive`;
  return cedar && !(isEntityTypeName(cedar.resource) && cedar.action)
    ? `${name} needs a Cedar type and an action`
    : faultInTraits(tool);
}

function faultInTraits({ name, labels, facts, sends }: NativeTool): string | undefined {
  const findings: PlacedFinding[] = [];
  const given = Object.entries({ labels, facts, sends }).filter(([, value]) => value !== undefined);
  traitsShape.read(Object.fromEntries(given), new Place(findings));
  return findings[0] && `${name}: ${findings[0].finding.message}`;
}
