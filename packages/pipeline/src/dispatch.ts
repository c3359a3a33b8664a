import type {
  AuthorisedCall,
  Envelope,
  ExecuteContext,
  Execution,
  JsonObject,
  Outcome,
  PreparedCall,
  Problem,
  Tool,
} from '@toolclad/contract/internal';
import { OutputCapture } from '@toolclad/evidence/internal';
import type { OutputReader } from '@toolclad/output';
import type { Approval } from './approval.ts';
import { problemOf } from './attempt.ts';
import type { Attempt } from './attempt.ts';
import type { CallOptions, CallResult } from './call.ts';
import { withCause } from './cancellation.ts';
import { decide } from './decision.ts';
import type { Gate } from './gate.ts';
import { noteFacts, noteShown } from './history.ts';
import { effectRecorder, finishRecord, sessionFields, startRecord } from './records.ts';
import { keyOf } from './repeats.ts';
import { presentOutput } from './results.ts';
import type { JournalWriter } from './run-journal.ts';
import type { RunState } from './run-state.ts';
import { Stderr } from './stderr.ts';

const HAS_RUN = 'The tool has run.';

/** A call that has passed every check, and may run once. */
export interface Permit {
  readonly authorised: AuthorisedCall;
  readonly attempt: Attempt;
  readonly tool: Tool;
  readonly call: PreparedCall;
  readonly reader: OutputReader;
  readonly signal: AbortSignal;
  readonly approval?: Approval;
  readonly onOutput?: CallOptions['onOutput'];
  readonly client?: CallOptions['client'];
}

/** Runs a call, which counts as unconfirmed until its result is on record. It throws only while nothing has run. */
export async function dispatch(run: RunState, permit: Permit): Promise<CallResult> {
  const { call, signal, approval } = permit;
  if (call.tool.readOnly) return record(run, permit);
  const mark = await run.ledger.unconfirmed.mark(keyOf(call, run.gate()));
  // A client that gives up may be back with the same call before this one has stopped.
  const doubt = (): void => void mark.doubt();
  if (outcomeOf({ ending: 'reaped' }, call, approval !== undefined) === 'unconfirmed')
    signal.addEventListener('abort', doubt);
  let result: CallResult | undefined;
  try {
    return (result = await record(run, permit));
  } finally {
    signal.removeEventListener('abort', doubt);
    await (result?.outcome === 'unconfirmed' ? mark.doubt() : mark.clear());
  }
}

/** Records the start, runs the tool and records the finish. */
function record(run: RunState, permit: Permit): Promise<CallResult> {
  const { attempt, call } = permit;
  attempt.restartClock();
  return run.journal.hold(async (journal) => {
    journal.append(startRecord(call, attempt.decision, permit.approval?.record));
    if (!permit.tool.awaitsEffects) await journal.sync();

    const result = await execute(run, permit, journal).catch((error: unknown) => unconfirmed(attempt, error));
    try {
      journal.append(finishRecord(result));
      await journal.flush();
      return call.tool.output.cut ? withoutRawOutput(result) : result;
    } catch (error) {
      if (result.outcome === 'blocked') throw error;
      // A result that the journal does not have is withheld, or the agent would know more than the operator.
      return unconfirmed(attempt, error);
    }
  });
}

/** Its hash would let a caller test guesses at what was cut. The journal has both. */
function withoutRawOutput({ envelope, ...result }: CallResult): CallResult {
  const shown = Object.entries(envelope).filter(([key]) => key !== 'output_hash' && key !== 'output_file');
  return { ...result, envelope: Object.fromEntries(shown) as unknown as Envelope };
}

async function execute(run: RunState, permit: Permit, journal: JournalWriter): Promise<CallResult> {
  const { assignment, ledger, outputs } = run;
  const { attempt, tool, call, reader, signal, approval } = permit;
  const output = new OutputCapture(call.evidenceFile, call.tool.output.maxBytes);
  const stderr = new Stderr(call);
  let keep = false;
  try {
    const execution = await tool.execute(permit.authorised, {
      signal,
      output,
      onStderr: (chunk) => stderr.write(chunk),
      run: assignment,
      meter: ledger.allowances,
      effects: effectRecorder(journal, call),
      note: assignment.note,
      live: liveOutput(permit),
      client: permit.client,
      rejudge: (state) => rejudge(run.gate(), journal, permit, state),
    });
    const hasOutput = execution.ending === 'finished' || execution.ending === 'reaped';
    const shown = hasOutput
      ? await presentOutput({
          call,
          execution,
          output,
          reader,
          outputs,
          signal,
          onFacts: (found) => noteFacts(run, found),
        })
      : { fields: {}, keep };
    keep = shown.keep;
    const outcome = outcomeOf(execution, call, approval !== undefined);
    const fault = execution.error ? withCause(execution.error, signal) : shown.error && afterEffect(shown.error, call);
    const error = fault && outcome === 'unconfirmed' ? inDoubt(fault) : fault;
    const attachments = hasOutput ? shown.attachments : execution.attachments;
    const envelope: Envelope = {
      ...attempt.envelope(execution.ending === 'refused' ? 'denied' : statusOf(error)),
      ...(execution.exitCode !== undefined && { exit_code: execution.exitCode }),
      ...stderr.present(execution, outputs),
      ...(execution.httpStatus !== undefined && { http_status: execution.httpStatus }),
      ...(execution.httpHeaders && { http_headers: execution.httpHeaders }),
      ...(!!execution.refusedHosts?.length && { refused_hosts: execution.refusedHosts }),
      ...shown.fields,
      ...(error && { error }),
    };
    await noteShown(run, call.tool, call.scanId, !error);
    const saysMore = error || envelope.extra_text || envelope.http_headers;
    const bare = call.tool.output.envelope || saysMore ? undefined : envelope.results;
    return {
      outcome,
      envelope,
      ...(bare !== undefined && { bare }),
      ...(attachments && { attachments }),
      ...(execution.transcriptHash && { transcriptHash: execution.transcriptHash }),
      ...(execution.verbatim && !shown.error && { verbatim: execution.verbatim }),
    };
  } finally {
    output.close({ keep });
    stderr.close();
  }
}

/** Output that must first be parsed or checked is not shown early, since it may never be. */
function liveOutput({ onOutput, call, reader }: Permit): ExecuteContext['live'] {
  const isPlain = call.tool.output.format === 'text' && reader.admitsAll;
  return onOutput && { stderr: onOutput, stdout: isPlain ? onOutput : undefined };
}

/** A person's approval of the line stands, but none can be sought for it now. */
function rejudge(
  gate: Gate,
  journal: JournalWriter,
  { call, approval, attempt }: Permit,
  state: JsonObject,
): Problem | undefined {
  const session = call.session && { ...call.session, state };
  const restated = { ...call, session, masked: { ...call.masked, session } };
  const { verdict, problem, record: decision } = decide(gate, restated, attempt.past);
  journal.append({
    PolicyEvaluated: { call_id: call.scanId, tool: call.tool.name, ...sessionFields(call), decision },
  });
  if (verdict !== 'approval' || approval) return problem;
  return {
    code: 'call_changed',
    message: "in the session's present state this call needs approval",
    hint: 'Nothing ran. Call again.',
  };
}

/** Output that cannot be read is no reason to do a write again. */
function afterEffect(problem: Problem, { tool }: PreparedCall): Problem {
  if (tool.readOnly || problem.hint.startsWith(HAS_RUN)) return problem;
  return { ...problem, hint: `${HAS_RUN} Do not repeat it unless that is safe. ${problem.hint}` };
}

/** "Ask for less" alone would invite a second try with other arguments, which is no repeat to us. */
function inDoubt(problem: Problem): Problem {
  if (problem.hint.includes('may have taken effect')) return problem;
  return { ...problem, hint: `The call may have taken effect, so check what happened first. ${problem.hint}` };
}

function statusOf(error: Problem | undefined): Envelope['status'] {
  if (!error) return 'success';
  return error.code === 'timeout' ? 'timeout' : 'error';
}

function outcomeOf({ ending }: Execution, { tool }: PreparedCall, approved: boolean): Outcome {
  switch (ending) {
    case 'finished':
    case 'failed':
      return 'recorded';
    case 'refused':
      return 'refused';
    case 'unstarted':
      return 'blocked';
    case 'reaped':
      // What a local program did can be looked at. What it sent over the network cannot, and what needed
      // a person is too weighty to try again on a guess.
      return tool.readOnly || !(tool.network || approved) ? 'recorded' : 'unconfirmed';
    case 'lost':
      return tool.readOnly ? 'recorded' : 'unconfirmed';
    case 'withheld':
      return 'unconfirmed';
  }
}

/** The cause's own hint is for a call that has not run, and would invite a second try. */
function unconfirmed(attempt: Attempt, cause: unknown): CallResult {
  const hint = 'The call may have taken effect. Do not repeat it: check what happened, or tell the user.';
  return { outcome: 'unconfirmed', envelope: { ...attempt.envelope('error'), error: { ...problemOf(cause), hint } } };
}
