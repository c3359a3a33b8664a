import { displayCommand, isJsonObject, isList, objectIn } from '@toolclad/contract/internal';
import type { JsonObject, JsonValue } from '@toolclad/contract/internal';
import { count, EffectTracker, stepFor, text, texts } from '@toolclad/evidence/internal';
import type { CallReader, JournalRecord, Recorded } from '@toolclad/evidence/internal';

/** A run as a person reads it. Its text is as the journal has it, so whoever shows it must escape it. */
export interface Timeline {
  /** In the order in which each began. */
  readonly entries: readonly (CallEntry | EventEntry)[];
}

/** All the records of one call. What the journal does not say is null. */
export interface CallEntry {
  readonly kind: 'call';
  readonly timestamp: string;
  readonly call_id: string;
  tool: string | null;
  session_id: string | null;
  /** The command, or the request's method and URL. */
  operation: string | null;
  /** With sensitive values masked. */
  arguments: JsonObject | null;
  decision: {
    readonly verdict: string | null;
    readonly policies: readonly string[];
    /** What forbids in observe mode would have made of the call, if they would have stopped it. */
    readonly observed?: readonly { readonly policy: string | null; readonly verdict: string | null }[];
    /** For a call that was denied or held: the earlier calls that brought each label. */
    readonly label_origins?: Origins;
  } | null;
  approval: CallApproval | null;
  readonly requests: CallRequest[];
  /** `refused`, `recorded`, `blocked` or `unconfirmed`. Without one, `undispatched` or `unfinished`. */
  outcome: string;
  /** It had not started when its process ended, and so never will. */
  abandoned?: true;
  /** Whether it may have had an effect of which the journal cannot tell. */
  unknown: boolean;
  result: {
    readonly status: string | null;
    readonly exit_code: number | null;
    readonly duration_ms: number | null;
    readonly output_hash: string | null;
    readonly output_file: string | null;
    /** For a command whose result is in its session's transcript. */
    readonly transcript_hash?: string;
  } | null;
  /** Why it was refused, or failed. */
  error: { readonly code: string | null; readonly message: string | null } | null;
}

type Origins = Readonly<Record<string, readonly Readonly<Record<'tool' | 'call_id' | 'at', string>>[]>>;

export interface CallApproval {
  readonly approval_id: string | null;
  /** Why a person was needed. */
  readonly reason: string | null;
  /** Null while there is no answer. */
  readonly verdict: string | null;
  readonly relay: string | null;
  readonly by: string | null;
  /** What a person who denied it said. */
  readonly denial_reason?: string;
  /** What cancelled it: `caller`, `pause`, `shutdown`, `revocation` or `run_end`. */
  readonly cause?: string;
  /** How long the approval also covers later calls, and which of their arguments may differ. */
  readonly standing?: { readonly until: string | null; readonly any: readonly string[] };
}

export interface CallRequest {
  readonly request_id: string | null;
  readonly method: string | null;
  readonly url: string | null;
  readonly capability: string | null;
  sent: boolean | null;
  http_status: number | null;
  error: string | null;
}

/** Any other record, known to this release or not. */
export interface EventEntry {
  readonly kind: 'event';
  readonly timestamp: string;
  readonly name: string;
  readonly body: JsonObject;
}

/** Each adds a record to its call. It returns false if the record is not understood, and must be shown as it is. */
const STEPS: CallReader<CallEntry, unknown> = {
  PolicyEvaluated: judged,
  ApprovalRequested: asked,
  ApprovalAnswered: asked,
  ToolDispatchStarted: started,
  ToolEffect: effect,
  ToolDispatchFinished: finished,
};

/** Gathers one run's verified records, from wherever they are kept, into calls and other events. */
export async function buildTimeline(
  records: AsyncIterable<JournalRecord> | Iterable<JournalRecord>,
  signal?: AbortSignal,
): Promise<Timeline> {
  const entries: (CallEntry | EventEntry)[] = [];
  const calls = new Map<string | null, CallEntry>();
  const effects = new EffectTracker();
  for await (const record of records) {
    signal?.throwIfAborted();
    effects.add(record);
    const { timestamp, event } = record;
    const known = calls.size;
    const call = addToCall(calls, record);
    if (!call) entries.push({ kind: 'event', timestamp, ...event });
    else if (calls.size > known) entries.push(call);
  }
  // The verifier's own judgement, so that a timeline never looks more settled than `audit inspect` says.
  for (const { call_id, status } of effects.list()) {
    const call = calls.get(call_id);
    if (call && status === 'unknown') call.unknown = true;
  }
  return { entries };
}

/** Gives the call that the record is part of, which may be a new one, or nothing if it is no part of any. */
export function addToCall(
  calls: Map<string | null, CallEntry>,
  { timestamp, event }: JournalRecord,
): CallEntry | undefined {
  const id = text(event.body.call_id);
  const step = stepFor(STEPS, event);
  if (id === null || !step) return undefined;
  const call = calls.get(id) ?? newCall(id, timestamp);
  if (step(event.body, call) === false) return undefined;
  call.tool ??= text(event.body.tool);
  call.session_id ??= text(event.body.session_id);
  calls.set(id, call);
  return call;
}

function newCall(call_id: string, timestamp: string): CallEntry {
  return {
    kind: 'call',
    timestamp,
    call_id,
    tool: null,
    session_id: null,
    operation: null,
    arguments: null,
    decision: null,
    approval: null,
    requests: [],
    outcome: 'undispatched',
    unknown: false,
    result: null,
    error: null,
  };
}

function judged(body: Recorded<'PolicyEvaluated'>, call: CallEntry): void {
  decided(call, body.decision);
  call.outcome = text(body.outcome) ?? call.outcome;
  call.error = errorOf(body.refusal);
  if (isJsonObject(body.arguments)) call.arguments = body.arguments;
}

/** A call that Cedar refused has no start record, so what it asked for is taken from what Cedar was shown. */
function decided(call: CallEntry, decision: JsonValue | undefined): void {
  if (!isJsonObject(decision)) return;
  const invocation = objectIn(objectIn(objectIn(decision.request).context).invocation);
  const resolved = objectIn(invocation.resolved);
  const observed =
    isList(decision.observed) &&
    decision.observed.map(objectIn).map(({ policy, verdict }) => ({ policy: text(policy), verdict: text(verdict) }));
  // A call that is judged again after its approval keeps what its approver was told.
  const origins = isJsonObject(decision.label_origins)
    ? originsIn(decision.label_origins)
    : call.decision?.label_origins;
  call.decision = {
    verdict: text(decision.verdict),
    policies: texts(decision.policies),
    ...(observed && { observed }),
    ...(origins && { label_origins: origins }),
  };
  call.operation = requestLine(resolved.http_method, resolved.http_url) ?? text(resolved.command);
  if (isJsonObject(invocation.arguments)) call.arguments = invocation.arguments;
}

function originsIn(labels: JsonObject): Origins {
  const originOf = ({ tool, call_id, at }: JsonObject): Origins[string][number] => ({
    tool: text(tool) ?? '?',
    call_id: text(call_id) ?? '?',
    at: text(at) ?? '',
  });
  return Object.fromEntries(
    Object.entries(labels).map(([label, calls]) => [label, isList(calls) ? calls.map(objectIn).map(originOf) : []]),
  );
}

function asked(body: Recorded<'ApprovalRequested'> & Recorded<'ApprovalAnswered'>, call: CallEntry): void {
  decided(call, body.pending_decision);
  const { standing } = body;
  call.approval = {
    ...call.approval,
    approval_id: text(body.approval_id),
    reason: text(body.reason) ?? call.approval?.reason ?? null,
    verdict: text(body.verdict),
    relay: text(body.relay),
    by: text(body.by),
    ...(typeof body.denial_reason === 'string' && { denial_reason: body.denial_reason }),
    ...(typeof body.cause === 'string' && { cause: body.cause }),
    ...(isJsonObject(standing) && { standing: { until: text(standing.until), any: texts(standing.any) } }),
  };
}

function started(body: Recorded<'ToolDispatchStarted'>, call: CallEntry): void {
  decided(call, body.decision);
  const { argv, method, url } = objectIn(body.operation);
  call.operation = requestLine(method, url) ?? (displayCommand(texts(argv)) || call.operation);
  if (isJsonObject(body.arguments)) call.arguments = body.arguments;
  if (isJsonObject(body.approval)) asked({ ...body.approval, verdict: 'approved' }, call);
  call.outcome = 'unfinished';
}

function effect(body: Recorded<'ToolEffect'>, { requests }: CallEntry): boolean {
  const { NetworkRequestStarted: start, NetworkRequestFinished: finish } = objectIn(body.effect);
  if (isJsonObject(start)) {
    const target = { request_id: text(start.request_id), method: text(start.method), url: text(start.url) };
    const capability = text(objectIn(start.outbound).capability);
    requests.push({ ...target, capability, sent: null, http_status: null, error: null });
    return true;
  }
  if (!isJsonObject(finish)) return false;
  const request = requests.find(({ request_id }) => request_id === finish.request_id);
  if (!request) return false;
  request.sent = typeof finish.sent === 'boolean' ? finish.sent : null;
  request.http_status = count(finish.status);
  request.error = text(finish.error);
  return true;
}

function finished(body: Recorded<'ToolDispatchFinished'>, call: CallEntry): void {
  call.outcome = text(body.outcome) ?? call.outcome;
  call.error = errorOf(body.error);
  call.result = {
    status: text(body.status),
    exit_code: count(body.exit_code),
    duration_ms: count(body.duration_ms),
    output_hash: text(body.output_hash),
    output_file: text(body.output_file),
    ...(typeof body.transcript_hash === 'string' && { transcript_hash: body.transcript_hash }),
  };
}

function requestLine(method: JsonValue | undefined, url: JsonValue | undefined): string | undefined {
  return text(method) && text(url) ? `${text(method)} ${text(url)}` : undefined;
}

function errorOf(error: JsonValue | undefined): CallEntry['error'] {
  return isJsonObject(error) ? { code: text(error.code), message: text(error.message) } : null;
}
