import {
  exactJson,
  markedJson,
  messageOf,
  reviveIntegers,
  timerDelay,
  ToolCladError,
  unlessAborted,
} from '@toolclad/contract/internal';
import type {
  ExecuteContext,
  Execution,
  JsonObject,
  OutputFormat,
  PreparedCall,
  Problem,
  Tool,
} from '@toolclad/contract/internal';
import { delegatedInput, prepareDelegated, schemaContract } from '@toolclad/manifest/internal';
import type { Callback, Manifest, Surroundings } from '@toolclad/manifest/internal';
import { isStandard, jsonSchemaOf, preparingBy } from './standard-schema.ts';
import type { StandardSchema } from './standard-schema.ts';

const LONGEST_MESSAGE = 2000;

/** @public What a handler is told of its call. */
export interface NativeContext {
  /** Aborts at the timeout, on cancellation, and when the run ends. */
  readonly signal: AbortSignal;
  readonly agent: string;
  readonly runId: string;
  readonly scanId: string;
  readonly workspace: string;
  /** Adds a line to the latest output, which a client sees while the call runs. It is no part of the result. */
  readonly progress: (line: string) => void;
}

/** A function in this process, offered as a tool. With a `dispatch = "callback"` manifest, only its handler, `humanApproval` and `labels` count. */
export interface NativeTool {
  readonly name: string;
  readonly description?: string;
  /** JSON Schema, or a Standard Schema such as Zod's. Without it, the tool takes no arguments. */
  readonly inputSchema?: JsonObject | StandardSchema;
  /** JSON Schema that what the handler returns must match. */
  readonly outputSchema?: JsonObject;
  readonly version?: string;
  readonly readOnly?: boolean;
  readonly humanApproval?: boolean;
  /** Words that mark its results in a history, such as `private` and `untrusted`. */
  readonly labels?: readonly string[];
  /** JSONPaths by name. A history keeps the values that they match in a successful result. */
  readonly facts?: Readonly<Record<string, string>>;
  /** False promises that a call tells no stranger anything. Default: true. */
  readonly sends?: boolean;
  /** Default: 60. */
  readonly timeoutSeconds?: number;
  readonly cedar?: { readonly resource: string; readonly action: string };
  /** Returns text or JSON. An integer beyond ±(2^53−1) is a `bigint` both ways. The message of what it throws is shown to the agent. */
  handler(args: JsonObject, context: NativeContext): unknown;
}

export function nativeTool(native: NativeTool, source: string, workspace: string): Tool {
  const { name, description = '', version, readOnly, humanApproval, timeoutSeconds, cedar } = native;
  const { inputSchema: given, outputSchema: resultSchema, labels, facts, sends } = native;
  const spec = { name, description, source, version, readOnly, humanApproval, timeoutSeconds, sends };
  const copied = structuredClone({ inputSchema: jsonSchemaOf(name, given), resultSchema, cedar, labels, facts });
  const { definition, prepare } = schemaContract({ ...spec, ...copied, kind: 'native' }, () => ({ kind: 'internal' }));
  return {
    definition,
    prepare: isStandard(given) ? preparingBy(given, prepare) : prepare,
    execute(authorised, context) {
      const call = authorised.redeem();
      return invoke(native, call.arguments, call, workspace, context, (value) =>
        losslessJson(typeof value === 'string' ? { raw_output: value } : (value ?? {})),
      );
    },
  };
}

/** The tool that a manifest with `dispatch = "callback"` declares. */
export function callbackTool(manifest: Manifest<Callback>, surroundings: Surroundings, native: NativeTool): Tool {
  const { definition } = manifest;
  const labels = [...(definition.output.labels ?? []), ...(native.labels ?? [])];
  return {
    // The function's own demand for a person holds too, and so do its labels.
    definition: {
      ...definition,
      humanApproval: definition.humanApproval || !!native.humanApproval,
      output: { ...definition.output, ...(labels.length > 0 && { labels }) },
    },
    prepare: (args, context) => prepareDelegated(manifest, args, surroundings, context),
    execute(authorised, context) {
      const call = authorised.redeem();
      const input = delegatedInput(manifest, call.arguments, surroundings);
      return invoke(native, input, call, surroundings.paths.workspace, context, (value) =>
        rawOutput(value, call.tool.output.format),
      );
    },
  };
}

function rawOutput(value: unknown, format: OutputFormat): string {
  if (value === undefined) return '';
  return typeof value === 'string' && format !== 'json' ? value : losslessJson(value);
}

/** Throws where `JSON.stringify` would write `null` for a number, or `{}` for the likes of a Map. */
function losslessJson(result: unknown): string {
  JSON.stringify(result, (_, value: unknown) => {
    const isOpaque =
      typeof value === 'object' &&
      !/ (Object|Array|Null)]$/.test(Object.prototype.toString.call(value)) &&
      Object.keys(value ?? {}).length === 0;
    if (isOpaque || (typeof value === 'number' && !Number.isFinite(value))) throw new TypeError('not JSON');
    return typeof value === 'bigint' ? null : value;
  });
  return exactJson(result);
}

/** A function cannot be killed, so one that outlasts its call may yet take effect. */
async function invoke(
  native: NativeTool,
  args: JsonObject,
  { tool, agent, runId, scanId }: PreparedCall,
  workspace: string,
  context: ExecuteContext,
  spell: (value: unknown) => string,
): Promise<Execution> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timerDelay(tool.timeoutSeconds * 1000));
  const signal = AbortSignal.any([context.signal, timeout.signal]);
  try {
    signal.throwIfAborted();
    const progress = (line: string): void => context.live?.stderr?.(Buffer.from(`${line}\n`));
    const returned = native.handler(withBigInts(args), { signal, agent, runId, scanId, workspace, progress });
    const value = await unlessAborted(Promise.resolve(returned), signal, () => new Error('stopped'));
    return delivered(tool, () => context.output.write(Buffer.from(spell(value))));
  } catch (error) {
    const hint = 'It may still take effect. Check before you call it again.';
    if (timeout.signal.aborted)
      return {
        ending: 'lost',
        error: { code: 'timeout', message: `${tool.name} did not finish within ${tool.timeoutSeconds} s`, hint },
      };
    if (signal.aborted)
      return { ending: 'lost', error: { code: 'cancelled', message: 'the call was cancelled', hint } };
    const failure: Problem = {
      code: 'tool_failed',
      message: messageOf(error).slice(0, LONGEST_MESSAGE).toWellFormed(),
      hint: 'The tool ran, and failed. Check the arguments, and what it had done by then.',
    };
    return { ending: 'failed', error: error instanceof ToolCladError ? error.toJSON() : failure };
  } finally {
    clearTimeout(timer);
  }
}

/** The handler has run, so no fault in its result may read as a call that did nothing, unless it only reads. */
function delivered({ name, readOnly }: PreparedCall['tool'], write: () => void): Execution {
  try {
    write();
    return { ending: 'finished' };
  } catch (error) {
    const unusable: Problem = {
      code: 'result_unusable',
      message: `what ${name} returned cannot be written as JSON`,
      hint: 'Its author should have it return plain data, with no cycle, Map, Set, NaN or Infinity.',
    };
    if (readOnly && !(error instanceof ToolCladError)) return { ending: 'failed', error: unusable };
    const { code, message, hint } = error instanceof ToolCladError ? error : unusable;
    return { ending: 'withheld', error: { code, message, hint: `The tool ran, so do not repeat the call. ${hint}` } };
  }
}

/** A copy that the handler may change. */
function withBigInts(args: JsonObject): JsonObject {
  return reviveIntegers(JSON.parse(markedJson(args)) as JsonObject, BigInt);
}
