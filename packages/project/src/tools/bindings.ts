import type { KeyPath } from '@toolclad/config';
import { nearestSpelling } from '@toolclad/contract/internal';
import type { Problem, Tool } from '@toolclad/contract/internal';
import { fileExecutor } from '@toolclad/exec-files';
import { checkBinding } from '@toolclad/exec-oneshot/internal';
import { hasBackend } from '@toolclad/manifest/internal';
import type { AddedSection, Callback, Manifest, Mcp, Surroundings } from '@toolclad/manifest/internal';
import type { FileSet } from '../files/file-set.ts';
import type { LoadedManifest, Setup } from '../layout.ts';
import { refuseHeldCredentials } from './credentials.ts';
import { unknownServer } from './servers.ts';

/** An executor that is whole in its own package. */
interface AddedExecutor extends AddedSection {
  /** What the rest of a manifest has that does not fit the section, each with its key. */
  faults?(manifest: Manifest<Callback>, settings: unknown): [KeyPath, Problem][];
  tool(manifest: Manifest<Callback>, settings: unknown, surroundings: Surroundings): Tool;
}

/** Where such executors are wired in. The sections that `manifest` compiles are wired in `host`. */
export const ADDED_EXECUTORS: readonly AddedExecutor[] = [fileExecutor];

/** Checks what a manifest names of the project's settings: a secret, a capability, a server or a function. */
export function checkBindings(loaded: LoadedManifest, setup: Setup, files: FileSet): void {
  const { manifest, source } = loaded;
  const { profile, natives, upstreams } = setup;
  if (hasBackend(manifest, 'http'))
    for (const [key, finding] of checkBinding(manifest, profile)) files.reportAt(source.path, ['http', key], finding);
  refuseHeldCredentials(loaded, setup, files);
  if (hasBackend(manifest, 'mcp')) checkWrapper(manifest.backend, source.path, upstreams, files);
  if (!hasBackend(manifest, 'native')) return;
  const { section, settings } = manifest.backend;
  const added = ADDED_EXECUTORS.find((executor) => executor.section === section);
  for (const [key, problem] of added?.faults?.(manifest, settings) ?? []) files.error(source.path, key, problem);
  if (!section && !natives.has(manifest.definition.name)) {
    files.warn(source.path, ['tool', 'dispatch'], {
      code: 'callback_missing',
      message: `no function is registered as "${manifest.definition.name}", so the tool is not offered`,
      hint: 'Register it in a module under [native] in symbiont.toml, or pass it to openProject.',
    });
  }
}

function checkWrapper({ server, tool }: Mcp, path: string, upstreams: Setup['upstreams'], files: FileSet): void {
  const pins = upstreams.get(server)?.pins;
  if (!pins) return files.error(path, ['mcp', 'server'], unknownServer(server, upstreams.keys()));
  if (!pins.exist || pins.get(tool)) return;
  const listed = pins.all().map(({ name }) => name);
  const meant = nearestSpelling(tool, listed);
  if (meant === undefined) return;
  files.warn(path, ['mcp', 'tool'], {
    code: 'wrapper_unmatched',
    message: `the server has not listed this tool (did you mean "${meant}"?)`,
    hint: 'Until the names match, that tool is offered raw.',
  });
}
