import { NO_PAST } from '@toolclad/cedar-gate/internal';
import type { Past } from '@toolclad/cedar-gate/internal';
import {
  canonicalJson,
  isJsonObject,
  messageOf,
  nestsDeeperThan,
  operationView,
  orUndefined,
  parseExact,
  refusalOutcome,
  ToolCladError,
} from '@toolclad/contract/internal';
import type {
  Envelope,
  JsonObject,
  JsonValue,
  PreparedCall,
  Problem,
  ToolDefinition,
} from '@toolclad/contract/internal';
import type { CallResult } from './call.ts';
import type { DecisionRecord } from './decision.ts';
import { newScanId } from './prepare.ts';
import { sessionFields } from './records.ts';
import type { RunJournal } from './run-journal.ts';

const LONGEST_NAME = 128;

/** One call on its way through the pipeline, with what is known of it so far, so that it can end at any step. */
export class Attempt {
  readonly scanId: string;
  /** The name as the caller gave it. */
  readonly asked: string;
  /** The arguments as the caller gave them. */
  readonly args: unknown;
  tool: string;
  definition?: ToolDefinition;
  call?: PreparedCall;
  decision?: DecisionRecord;
  /** What that decision knew of the history. */
  past: Past = NO_PAST;
  readonly #timestamp = new Date().toISOString();
  readonly #held: (() => void)[] = [];
  #started = performance.now();

  constructor(tool: string, args?: unknown, scanId = newScanId()) {
    this.scanId = scanId;
    this.args = args;
    this.asked = this.tool = tool.slice(0, LONGEST_NAME).toWellFormed();
  }

  /** Keeps a turn or a place until `release`, however the call ends. */
  hold(free: (() => void) | undefined): void {
    if (free) this.#held.unshift(free);
  }

  letGo(free: () => void): void {
    this.#held.splice(this.#held.indexOf(free), 1);
    free();
  }

  release(): void {
    for (const free of this.#held.splice(0)) free();
  }

  /** So that a call's duration is the tool's, without the wait for a person or for its turn. */
  restartClock(): void {
    this.#started = performance.now();
  }

  /** The part of the envelope that every ending has. */
  envelope(status: Envelope['status']): Envelope {
    const operation = this.call?.masked.operation;
    const command = operation && operationView('line', operation);
    return {
      status,
      scan_id: this.scanId,
      tool: this.tool,
      timestamp: this.#timestamp,
      duration_ms: Math.round(performance.now() - this.#started),
      ...(command !== undefined && { command }),
      ...sessionFields(this.call),
      ...(operation?.kind === 'http' && { http_method: operation.method }),
    };
  }

  /** Ends the call before dispatch, and records why. */
  async refuse(journal: RunJournal, problem: Problem): Promise<CallResult> {
    const { scanId: call_id, tool, call, decision } = this;
    const outcome = refusalOutcome(problem.code);
    // A decision has the arguments already.
    const attempted = !decision && attemptedArguments(this.args, this.definition, journal.mask);
    const refusal = { code: problem.code, message: problem.message };
    try {
      await journal.record({
        PolicyEvaluated: {
          call_id,
          tool,
          ...sessionFields(call),
          outcome,
          refusal,
          ...attempted,
          call_fingerprint: call?.fingerprint,
          decision,
        },
      });
    } catch (error) {
      return { outcome: 'blocked', envelope: { ...this.envelope('denied'), error: problemOf(error) } };
    }
    return { outcome, envelope: { ...this.envelope('denied'), error: problem } };
  }
}

/** A fault of our own still ends the call with a result, and with a record. */
export function problemOf(thrown: unknown): Problem {
  if (thrown instanceof ToolCladError) return thrown.toJSON();
  return {
    code: 'internal_error',
    message: `symbi failed: ${messageOf(thrown)}`,
    hint: 'Restart symbi. If this happens again, please report it.',
  };
}

const MOST_NAMES = 32;
const LONGEST_ARGUMENT_NAME = 64;
const LONGEST_VALUE = 256;
const LARGE_VALUE = 64 * 1024;
const DEEPEST_NESTING = 64;

/** What a call asked for, as the journal keeps it when the call was refused before Cedar. */
interface AttemptedArguments {
  readonly arguments: JsonObject;
  /** Present if a name or a value was cut or left out. */
  readonly arguments_cut?: true;
}

/** The arguments as they were given, bounded. Whatever may be sensitive is hashed. */
function attemptedArguments(
  given: unknown,
  tool: ToolDefinition | undefined,
  mask: (text: string) => string,
): AttemptedArguments {
  const entries = isJsonObject(given) ? Object.entries(given).filter(([, value]) => value !== undefined) : [];
  let isCut = entries.length > MOST_NAMES || !isJsonObject(given ?? {});
  const cut = (text: string, length: number): string => {
    if (text.length <= length) return text;
    isCut = true;
    return `${text.slice(0, length).toWellFormed()}…`;
  };
  const recorded = (name: string, value: JsonValue): JsonValue => {
    const isSensitive = mayBeSensitive(name, tool);
    // Only the start of a large value is kept, and putting all of it in order would take ten times as long.
    const quick = isSensitive || typeof value !== 'object' ? '' : (orUndefined(() => JSON.stringify(value)) ?? '');
    const text = quick.length > LARGE_VALUE ? quick : textOf(value);
    if (text === undefined) return ((isCut = true), '…');
    if (isSensitive) return mask(text);
    const isText = typeof value === 'string' || text.length > LONGEST_VALUE;
    return isText ? cut(text, LONGEST_VALUE) : parseExact(text);
  };
  const kept = entries
    .slice(0, MOST_NAMES)
    .map(([name, value]) => [cut(name, LONGEST_ARGUMENT_NAME), recorded(name, value)]);
  return { arguments: Object.fromEntries(kept) as JsonObject, ...(isCut && { arguments_cut: true }) };
}

/** A misspelt name may be that of a sensitive argument or of its tool, and a browser may be typing a password. */
function mayBeSensitive(name: string, tool: ToolDefinition | undefined): boolean {
  if (tool === undefined) return true;
  const declared = tool.parameters.find((parameter) => parameter.name === name);
  if (tool.kind === 'browser' && (name === 'text' || !declared)) return true;
  return declared?.sensitive ?? tool.parameters.some(({ sensitive }) => sensitive);
}

/** Undefined for what has no JSON, which only an embedder can pass, and for what nests too deeply to write. */
function textOf(value: JsonValue): string | undefined {
  if (typeof value === 'string') return value;
  return orUndefined(() => (nestsDeeperThan(value, DEEPEST_NESTING) ? undefined : canonicalJson(value)));
}
