import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { diagnosticAtKey } from '@toolclad/config';
import { hasErrors, realLocation, ToolCladError } from '@toolclad/contract/internal';
import type { Assignment, Diagnostic, Loaded, SourceFile, Tool } from '@toolclad/contract/internal';
import { UNCONFINED } from '@toolclad/sandbox';
import { Secrets } from '@toolclad/secrets';
import type { CustomTypes } from '@toolclad/types/internal';
import type { Surroundings } from './call/surroundings.ts';
import { compileManifest, hasBackend } from './manifest.ts';
import type { Backend, Manifest } from './manifest.ts';

/** Where a manifest's tools run, outside any project. */
export interface ExecutorOptions {
  /** Where programs run, and what `path` arguments are confined to. */
  readonly workspace: string;
  /** Where transcripts go. No `path` argument may lead there. */
  readonly stateDir: string;
  readonly customTypes?: CustomTypes;
}

/** One manifest's tools, for a pipeline of the caller's own: no policy, scope, sandbox or journal stands before them. */
export interface Executor {
  readonly tools: readonly Tool[];
  /** Ends what was started for a run. Give it the very object that the run's calls had. */
  release(run: Assignment): Promise<void>;
}

/** Compiles a manifest of one of these kinds, and has `build` make its executor. */
export function loadExecutor<K extends Backend['kind']>(
  source: SourceFile,
  options: ExecutorOptions,
  kinds: readonly K[],
  build: (
    manifest: Manifest<Extract<Backend, { kind: K }>>,
    surroundings: Surroundings,
    stateDir: string,
  ) => Loaded<Executor>,
): Loaded<Executor> {
  const stateDir = realLocation(resolve(options.stateDir));
  const workspace = existingWorkspace(options.workspace);
  const { value: manifest, diagnostics } = compileManifest(source, options.customTypes);
  if (!manifest) return { diagnostics };
  if (!hasBackend(manifest, ...kinds)) return { diagnostics: [...diagnostics, wrongKind(source, manifest, kinds)] };

  const paths = { workspace, secret: [stateDir], readOnly: [] };
  const around = {
    projectDir: workspace,
    paths,
    sandbox: UNCONFINED,
    secrets: new Secrets(),
    controlLocations: [],
    stateDir,
  };
  const built = build(manifest, around, stateDir);
  const all = [...diagnostics, ...built.diagnostics];
  return hasErrors(all) ? { diagnostics: all } : { value: built.value, diagnostics: all };
}

function existingWorkspace(given: string): string {
  if (statSync(given, { throwIfNoEntry: false })?.isDirectory()) return realLocation(resolve(given));
  throw new ToolCladError({
    code: 'workspace_not_found',
    message: `the workspace ${given} is not a directory`,
    hint: 'Name an existing directory.',
  });
}

function wrongKind(source: SourceFile, { backend }: Manifest, kinds: readonly string[]): Diagnostic {
  return diagnosticAtKey(source, ['tool', 'name'], {
    severity: 'error',
    code: 'unsupported',
    message: `this executor runs ${kinds.join(' and ')} tools, and no ${backend.kind} tool`,
    hint: 'Use @toolclad/host, which runs every kind.',
  });
}
