import type { JsonObject } from './json.ts';

/** The body of each event that this release journals. docs/reference/audit.md explains the main fields. */
export interface EventBodies {
  Started: RulesInForce & {
    deadline: string;
    outbound_assignment: string;
    key_id: string;
    owner: object;
    registered?: true;
    on_behalf_of?: { id: string; name: string };
    continues?: { run_id: string; last_hash: string };
  };
  Reloaded: RulesInForce;
  Terminated: { reason: string; successor?: string };
  ModelTurn: Record<'turn' | 'input_tokens' | 'output_tokens' | 'tool_calls', number> & {
    api: string;
    model: string;
    estimated: boolean;
  };
  PolicyEvaluated: OfCall & {
    outcome?: string;
    refusal?: Failure;
    arguments?: JsonObject;
    call_fingerprint?: string;
    decision: object | undefined;
  };
  ApprovalRequested: OfApproval & { reason: string; relays: string[]; expires_at: string; pending_decision?: object };
  ApprovalAnswered: OfApproval & {
    verdict: string;
    relay: string | null;
    by: string | null;
    denial_reason?: string;
    cause?: string;
    standing?: { until: string; any: string[] };
  };
  StandingWithdrawn: { approval_id: string; tool: string; by: string };
  ToolDispatchStarted: OfCall & {
    call_fingerprint: string;
    intent: string;
    read_only: boolean;
    arguments: JsonObject;
    operation: object;
    decision: object | undefined;
    approval: { approval_id: string; relay: string; by: string } | undefined;
  };
  ToolEffect: {
    call_id: string;
    effect: { NetworkRequestStarted: RequestStart } | { NetworkRequestFinished: RequestFinish };
  };
  ToolDispatchFinished: OfCall & {
    outcome: string;
    status: string;
    exit_code?: number | null;
    http_status?: number;
    output_hash?: string | null;
    output_file?: string | null;
    stderr_file?: string;
    attachment_hashes?: string[];
    verbatim_hash?: string;
    extra_text_hash?: string;
    transcript_hash?: string;
    duration_ms: number;
    error?: Failure;
  };
  OutputRead: { call_id: string; of: string; offset: number };
  CallDetached: { call_id: string };
  CallAwaited: { call_id: string; of: string; by: 'wait' | 'repeat' | 'task'; status: string };
  CancelRequested: { call_id: string; of: string };
  Paused: OfPause;
  Resumed: OfPause;
  TokenRevoked: { token_id: string; role: string; name: string; by: string };
  HistoryCleared: { token_id?: string; by: string; labels: string[] };
  SessionStarted: OfSession & { type?: string };
  SessionEnded: OfSession & { reason: string; interactions?: number };
  BrowserRequestBlocked: OfSession & { method: string; url: string; reason: string };
  BrowserRequestsUnrecorded: OfSession & { count: number };
  HostContacted: OfProgram & { host: string; outcome: 'reached' | 'refused' | 'failed' };
  ContainerStarted: OfProgram & { image: string; digest: string; engine: string };
  ScreenshotSaved: { session_id: string; call_id: string; path: string; hash: string };
}

type OfCall = { call_id: string; tool: string; session_id?: string; parent_session_id?: string };
type OfApproval = OfCall & { approval_id: string; call_fingerprint: string };
type OfSession = { session_id: string; parent_session_id?: string; tool: string };
type OfProgram = { call_id: string; tool: string } | OfSession | { server: string };
type OfPause = { by: string; agent?: string; tool?: string };
type Failure = { code: string; message: string };

type ControlFile = 'manifests' | 'policies' | 'scope' | 'settings' | 'servers' | 'agent' | 'profile';
export type RulesInForce = Record<'entry_point' | 'project' | 'workspace' | 'sandbox', string> &
  Record<`${ControlFile}_hash`, string | null> & { sandbox_unavailable?: string };

type RequestStart = Record<'request_id' | 'method' | 'url' | 'request_hash', string> & {
  request_bytes: number;
  outbound: object | null;
};
type RequestFinish = Record<'response_hash' | 'response_headers_hash' | 'error', string | null> & {
  request_id: string;
  sent: boolean;
  status: number | null;
  response_bytes: number;
};

export type EventName = keyof EventBodies;

/** As it is written: one key, the event's name, with its body. */
export type JournalEvent = { [Name in EventName]: Record<Name, EventBodies[Name]> }[EventName];

/** @public Empty as it is published, so that a program may journal events of its own. Our own type check fills it from the union. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface KnownEvents {}

/** Journals an event. To a program that uses these packages, it takes any name and body. */
export type Note = [keyof KnownEvents] extends [never]
  ? (name: string, body: object) => void
  : <Name extends keyof KnownEvents>(name: Name, body: KnownEvents[Name]) => void;

/** The broker's narrower view of an `EffectRecorder`. */
export interface RequestRecorder {
  requestStarted(record: RequestStart): Promise<void>;
  requestFinished(record: RequestFinish): void;
}
