import { mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, problemFrom, refusalFrom, ToolCladError } from '@toolclad/contract/internal';
import type { Assignment, ExecuteContext, Execution, PreparedCall, Tool } from '@toolclad/contract/internal';
import { isShell, locateProgram, prepareCommand } from '@toolclad/manifest/internal';
import type { Command, Manifest, Surroundings } from '@toolclad/manifest/internal';
import { Contacts, createGranted, NO_GRANTS } from '@toolclad/sandbox';
import { runParser } from './parser.ts';
import { runProgram } from './program.ts';
import type { Launch } from './program.ts';

/** The tool that a `[command]` manifest declares. */
export function commandTool(manifest: Manifest<Command>, surroundings: Surroundings): Tool {
  return {
    definition: manifest.definition,
    prepare: (args, context) => prepareCommand(manifest, args, surroundings, context),
    obstacle: ({ call, run, needsApproval }) =>
      Promise.resolve(needsApproval ? refusalFrom(() => requireParts(manifest, surroundings, call, run)) : undefined),
    execute: (call, context) => execute(manifest, surroundings, call.redeem(), context),
  };
}

/** Throws if a secret or a program that the call needs is missing. */
async function requireParts(
  { parser }: Manifest,
  { projectDir, sandbox, secrets }: Surroundings,
  { operation }: PreparedCall,
  run: Assignment,
): Promise<void> {
  if (operation.kind !== 'command') return;
  const { argv, cwd, grants } = operation;
  const { env } = await secrets.environment(operation.env, { run, isRehearsal: true });
  sandbox.requireProgram({ argv, cwd, grants, env });
  if (parser !== undefined)
    sandbox.requireProgram({
      argv: [locateProgram(parser, projectDir)],
      cwd,
      grants: { ...NO_GRANTS, image: grants?.image },
    });
}

async function execute(
  manifest: Manifest<Command>,
  surroundings: Surroundings,
  call: PreparedCall,
  { run, signal, output, onStderr, live }: ExecuteContext,
): Promise<Execution> {
  const { operation, tool, evidenceFile } = call;
  if (operation.kind !== 'command') throw new Error('A command tool was given the call of another kind of tool.');

  let environment: Required<Pick<Launch, 'env' | 'secrets'>>;
  const { grants = NO_GRANTS } = operation;
  let own: string[];
  let discardUnused: () => void;
  try {
    environment = await surroundings.secrets.environment(operation.env, { run, signal });
    const usesEvidence = manifest.backend.executor !== undefined || manifest.backend.uses.length > 0;
    own = usesEvidence ? [makeDirectory(dirname(evidenceFile))] : [];
    discardUnused = createGranted(grants);
  } catch (error) {
    return { ending: 'unstarted', error: problemFrom(error) };
  }

  const launch: Launch = {
    ...operation,
    ...environment,
    name: nameOf(operation.argv, tool.name),
    outputFile: operation.writesOutputFile ? evidenceFile : undefined,
    successExitCodes: manifest.backend.successExitCodes,
    timeoutSeconds: tool.timeoutSeconds,
    maxBytes: tool.output.maxBytes,
    signal,
    onStderr,
    sandbox: surroundings.sandbox,
    grants,
    own,
    contacts: new Contacts(run, { call_id: call.scanId, tool: tool.name }, [
      ...environment.secrets,
      ...sensitiveIn(call),
    ]),
  };
  // A parser may be there to keep part of the output from the agent.
  const shown = manifest.parser === undefined ? live : { stderr: live?.stderr };
  const execution = await runProgram(launch, (chunk) => output.write(chunk), shown);
  if (execution.error) discardUnused();
  if (manifest.parser === undefined) return execution;
  if (execution.ending !== 'finished') return { ...execution, converted: null };
  return runParser(locateProgram(manifest.parser, surroundings.projectDir), launch, output, execution);
}

/** A shell only carries the manifest's script, so its name would tell the caller nothing. */
function nameOf([program = '']: readonly string[], tool: string): string {
  return isShell(program) ? tool : program;
}

function sensitiveIn({ tool, arguments: values }: PreparedCall): string[] {
  return tool.parameters.flatMap(({ name, sensitive }) => (sensitive ? [values[name] ?? []].flat().map(String) : []));
}

/** Gives its real path. */
function makeDirectory(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return realpathSync.native(path);
  } catch (error) {
    const message = `cannot make the evidence directory: ${messageOf(error)}`;
    throw new ToolCladError({
      code: 'evidence_unavailable',
      message,
      hint: 'Check output_dir and TOOLCLAD_EVIDENCE_DIR.',
    });
  }
}
