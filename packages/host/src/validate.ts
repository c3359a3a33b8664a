import { resolve } from 'node:path';
import type { KeyPath } from '@toolclad/config';
import { problemFrom, realLocation, refusalFrom, ToolCladError } from '@toolclad/contract/internal';
import type { Finding, Problem, Tool } from '@toolclad/contract/internal';
import { programsOf } from '@toolclad/manifest/internal';
import type { Example } from '@toolclad/manifest/internal';
import { outputReader } from '@toolclad/output';
import { scopeRefusal } from '@toolclad/pipeline';
import {
  loadControlFiles,
  locateEvidence,
  locateState,
  nameOfFile,
  projectDirectory,
  readPolicyCases,
  reportOn,
  workspaceOf,
} from '@toolclad/project';
import type { ControlFiles, LoadedManifest, ValidationReport } from '@toolclad/project';
import { findProgram } from '@toolclad/sandbox';
import { Executors } from './executors.ts';
import type { ProjectOptions } from './project.ts';

/** What to validate, and with which additions. */
export interface ValidateOptions extends ProjectOptions {
  /** Reports on just these files. A manifest among them need not be part of the project, nor the directory be one. */
  readonly only?: readonly string[];
}

/** Checks every control file, more thoroughly than opening the project does: programs, schemas and examples too. */
export async function validateProject(directory: string, options: ValidateOptions = {}): Promise<ValidationReport> {
  const dir = options.only ? realLocation(resolve(directory)) : projectDirectory(directory);
  const control = await loadControlFiles(dir, workspaceOf(options));
  const { files } = control;
  control.policies.check();
  readPolicyCases(files);

  const named = options.only?.map((path) => nameOfFile(dir, path, files.paths));
  const outside = (named ?? []).filter((path) => !files.paths.includes(path)).map(requireManifest);
  const manifests = [...control.manifests, ...outside.flatMap((path) => control.loadManifest(path) ?? [])];

  await examineManifests(
    control,
    manifests.filter(({ source }) => named?.includes(source.path) ?? true),
  );
  return reportOn(files, named);
}

function requireManifest(path: string): string {
  if (path.endsWith('.clad.toml')) return path;
  throw new ToolCladError({
    code: 'not_a_control_file',
    message: `${path || '.'} is neither a manifest nor a control file of this project`,
    hint: 'Name .clad.toml files, or name none to check the whole project.',
  });
}

type Located = readonly [key: KeyPath, finding: Finding];

/** Adds to the file set the checks that cost too much, or depend too much on the machine, to make at every start. */
export async function examineManifests(control: ControlFiles, manifests: readonly LoadedManifest[]): Promise<void> {
  const stateDir = locateState(control.files.dir, control.settings);
  const evidenceRoot = locateEvidence(stateDir);
  const toolOf = new Executors(stateDir).factory(control);
  for (const loaded of manifests) {
    const tools = toolOf(loaded.manifest);
    const [tool] = tools;
    if (!tool) continue;
    const found = [
      ...missingPrograms(loaded, control),
      ...(await faultySchema(tool)),
      ...(await failedExamples(loaded, tools, control, evidenceRoot)),
    ];
    for (const [key, finding] of found) control.files.reportAt(loaded.source.path, key, finding);
  }
}

function missingPrograms({ manifest }: LoadedManifest, { files, workspace, sandbox }: ControlFiles): Located[] {
  if (sandbox.hasImages) return [];
  return programsOf(manifest, files.dir)
    .filter(({ program }) => findProgram(program, workspace) === undefined)
    .map(({ program, key }) => {
      const message = `the program ${program} is not installed`;
      const hint = program.includes('/')
        ? 'Check the path, and that the file is executable.'
        : 'Install it, or add its directory to PATH.';
      return [key, { severity: 'warning', code: 'program_not_found', message, hint }];
    });
}

async function faultySchema({ definition }: Tool): Promise<Located[]> {
  const problem = await refusalFrom(() => outputReader(definition.output));
  // The message about a path starts with its key.
  const key = problem?.code === 'output_path_invalid' ? problem.message.replace(/ .*/s, '') : 'schema';
  return problem ? [[['output', ...key.split(/(?<=^facts)\./)], { severity: 'error', ...problem }]] : [];
}

/** An example is judged as `symbi tools test` judges a call: by its arguments, and by the scope if there is one. */
async function failedExamples(
  { manifest }: LoadedManifest,
  tools: readonly Tool[],
  { scope }: ControlFiles,
  evidenceRoot: string,
): Promise<Located[]> {
  async function refusalOf({ command, args }: Example): Promise<Problem | undefined> {
    const { name } = manifest.definition;
    const tool = tools.find(
      ({ definition }) => definition.name === (command === undefined ? name : `${name}.${command}`),
    );
    if (!tool) return { code: 'unknown_command', message: 'it names none of the commands', hint: '' };
    try {
      const { invocation, masked } = await tool.prepare(args, {
        scanId: 'example',
        evidenceRoot,
        mask: () => '<sensitive>',
      });
      return scope && scopeRefusal(scope, { targets: invocation.targets, masked });
    } catch (error) {
      return problemFrom(error);
    }
  }

  const refusals = await Promise.all(manifest.examples.map(refusalOf));
  return manifest.examples.flatMap(({ expect }, index): Located[] => {
    const refusal = refusals[index];
    if (refusal?.code !== 'unknown_command' && (refusal === undefined) === (expect === 'accept')) return [];
    const message = refusal
      ? `this example should be accepted, but ${refusal.message}`
      : 'this example should be refused, but is accepted';
    const hint = `Correct the example, or ${refusal ? 'loosen' : 'tighten'} the arguments.`;
    return [[['examples', index, 'args'], { severity: 'error', code: 'example_failed', message, hint }]];
  });
}
