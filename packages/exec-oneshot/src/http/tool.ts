import type { Stats } from 'node:fs';
import { canonicalHash, deepFreeze, quoted, refusalFrom, ToolCladError } from '@toolclad/contract/internal';
import type {
  HttpOperation,
  Invocation,
  PreparedCall,
  PrepareContext,
  Tool,
  ToolDefinition,
  UploadedFile,
} from '@toolclad/contract/internal';
import {
  DEFAULT_MAX_BYTES,
  grantsOf,
  locateProgram,
  prepareHttp,
  TRANSFER_LIMITS,
  workspaceOf,
} from '@toolclad/manifest/internal';
import type { Http, Manifest, Surroundings } from '@toolclad/manifest/internal';
import { allowanceRefusal, ceilingRefusal, quotaOf } from '@toolclad/outbound/internal';
import type { Capability } from '@toolclad/outbound/internal';
import { Contacts, failAsChanged, NO_GRANTS, refuseDirectory, replacedBy } from '@toolclad/sandbox';
import { knownAbsence } from '@toolclad/secrets';
import { runParser } from '../command/parser.ts';
import { outboundFacts, revealedRequest, sizedRequest } from './request.ts';
import { send, unsent } from './send.ts';
import type { Egress, Sender } from './send.ts';
import { emptyFilesOf, filesOf } from './upload.ts';
import type { UploadLimit } from './upload.ts';

/** The tool that an `[http]` manifest declares. */
export function httpTool(manifest: Manifest<Http>, surroundings: Surroundings, egress: Egress): Tool {
  const { parser, backend: http, statedLimits } = manifest;
  const { projectDir, paths, sandbox, secrets } = surroundings;
  const capability = 'capability' in egress ? egress.capability : undefined;
  const bound = capability ? boundDefinition(manifest, capability) : manifest.definition;
  // A download's limit is for its file, and not for the few lines that tell of it.
  const definition = http.saveTo
    ? deepFreeze({ ...bound, output: { ...bound.output, maxBytes: DEFAULT_MAX_BYTES } })
    : bound;
  const workspace = workspaceOf(surroundings);
  const maxBytes =
    http.saveTo && !capability ? (statedLimits.maxBytes ?? TRANSFER_LIMITS.bytes) : bound.output.maxBytes;
  const sender: Sender = { http, egress, surroundings, workspace, maxBytes };
  /** The stamp of the file that each approver was told would be replaced. */
  const reviewed = new WeakMap<PreparedCall, string>();

  async function uploaded(operation: HttpOperation, { run }: PrepareContext): Promise<UploadedFile[] | undefined> {
    if (http.maxUploadBytes === undefined) return undefined;
    try {
      return await filesOf(operation, workspace, uploadLimit(http.maxUploadBytes, capability));
    } catch (error) {
      if (run || !(error instanceof ToolCladError) || error.code !== 'path_not_found') throw error;
      return emptyFilesOf(operation);
    }
  }

  return {
    definition,
    awaitsEffects: true,
    async prepare(args, context) {
      const preparation = prepareHttp(manifest, args, surroundings, context);
      if (http.saveTo) refuseDirectory(args, http.saveTo.name);
      const files = await uploaded(preparation.invocation.operation, context);
      const invocation = withFacts(preparation.invocation, files, capability);
      const refusal = capability && ceilingRefusal(capability, sizedRequest(invocation.operation));
      if (refusal) throw new ToolCladError(refusal);
      const masked =
        preparation.masked === preparation.invocation ? invocation : withFacts(preparation.masked, files, capability);
      return { ...preparation, invocation, masked };
    },
    diff(call) {
      const path = targetOf(call);
      if (path === undefined) return Promise.resolve(undefined);
      const old = replacedBy(workspace, path);
      reviewed.set(call, stampOf(old));
      return Promise.resolve(
        `--- ${old ? `a/${path} (${old.size} bytes)` : '/dev/null'}\n+++ b/${path} (the response)`,
      );
    },
    async obstacle({ call, run, signal, meter, needsApproval }) {
      if (!needsApproval) return undefined;
      const missing = await refusalFrom(async () => {
        if (call.operation.kind === 'http') await revealedRequest(call.operation, secrets, { run, isRehearsal: true });
        if (parser !== undefined)
          sandbox.requireProgram({
            argv: [locateProgram(parser, projectDir)],
            cwd: paths.workspace,
            grants: { ...NO_GRANTS, image: manifest.access.image },
          });
      });
      if (missing || !capability) return missing;
      const { credential } = capability;
      return (
        (credential && (await knownAbsence(credential.source, { agent: run.agent, signal }))) ??
        allowanceRefusal(capability, await meter.peek(quotaOf(capability)))
      );
    },
    async execute(authorised, context) {
      const { signal, output } = context;
      const call = authorised.redeem();
      try {
        const path = targetOf(call);
        const stamp = path === undefined ? undefined : stampOf(replacedBy(workspace, path));
        if (reviewed.has(call) && reviewed.get(call) !== stamp)
          failAsChanged(`${quoted(path ?? '')} has changed since the approver was asked`);
      } catch (error) {
        return unsent(error);
      }
      const execution = await send(sender, call, context);
      if (parser === undefined) return execution;
      if (execution.ending !== 'finished') return { ...execution, converted: null };
      if (execution.error) return execution;
      const grants = grantsOf(manifest, new Map(), surroundings) ?? NO_GRANTS;
      const limits = { timeoutSeconds: definition.timeoutSeconds, maxBytes: definition.output.maxBytes };
      const contacts = new Contacts(context.run, { call_id: call.scanId, tool: definition.name });
      const launch = { ...limits, cwd: paths.workspace, secrets: [], signal, sandbox, grants, contacts };
      return runParser(locateProgram(parser, projectDir), launch, output, execution);
    },
  };
}

/** The capability is part of the contract. Where both set a limit, the lower holds. */
function boundDefinition({ definition, statedLimits }: Manifest, capability: Capability): ToolDefinition {
  return deepFreeze({
    ...definition,
    contractHash: canonicalHash([definition.contractHash, capability.contractHash]),
    timeoutSeconds: Math.min(statedLimits.timeoutSeconds ?? Infinity, capability.timeoutSeconds),
    output: {
      ...definition.output,
      maxBytes: Math.min(statedLimits.maxBytes ?? Infinity, capability.maxResponseBytes),
    },
  });
}

function uploadLimit(own: number, capability: Capability | undefined): UploadLimit {
  return capability && capability.maxRequestBytes < own
    ? { bytes: capability.maxRequestBytes, key: 'max_request_bytes' }
    : { bytes: own, key: 'max_upload_bytes' };
}

function withFacts(
  invocation: Invocation<HttpOperation>,
  files: UploadedFile[] | undefined,
  capability: Capability | undefined,
): Invocation<HttpOperation> {
  const operation = { ...invocation.operation, ...(files && { files }) };
  return {
    ...invocation,
    operation: capability ? { ...operation, outbound: outboundFacts(operation, capability) } : operation,
  };
}

function targetOf({ operation }: PreparedCall): string | undefined {
  return operation.kind === 'http' ? operation.saveTo : undefined;
}

function stampOf(stats: Stats | undefined): string {
  return stats ? [stats.ino, stats.size, stats.ctimeMs].join() : 'absent';
}
