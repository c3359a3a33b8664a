import type { ApprovalReason } from '@toolclad/approval';
import { AuthorisedCall, ToolCladError } from '@toolclad/contract/internal';
import type { PreparedCall, Problem, Tool } from '@toolclad/contract/internal';
import type { EarlierCall, Standing } from '@toolclad/store';
import { seekApproval } from './approval.ts';
import type { Approval } from './approval.ts';
import { Attempt } from './attempt.ts';
import type { RunCallOptions } from './call.ts';
import { decide, scopeRefusal } from './decision.ts';
import type { Decided } from './decision.ts';
import type { Permit } from './dispatch.ts';
import type { Gate } from './gate.ts';
import { dispatchEntry, noteShown, pastIn, termsOf } from './history.ts';
import type { Recalled } from './history.ts';
import { rateRefusal } from './limits.ts';
import { pauseRefusal } from './pauses.ts';
import { prepareCall } from './prepare.ts';
import { keyOf, repeatRefusal } from './repeats.ts';
import { readerFor } from './results.ts';
import type { RunState } from './run-state.ts';
import { standingFor } from './standing.ts';

interface Judged {
  readonly gate: Gate;
  readonly tool: Tool;
  readonly call: PreparedCall;
  /** Of the history that it was judged by. */
  readonly version: number;
  /** Why a person is needed, if one is. */
  readonly reason?: ApprovalReason;
  /** The unconfirmed call that this one repeats. */
  readonly earlier?: EarlierCall;
  /** What a person has approved already, and covers it. */
  readonly standing?: Standing;
}

const CALL_CHANGED: Problem = {
  code: 'call_changed',
  message: 'this call, or the rules for it, changed while it waited',
  hint: 'Nothing ran. Call again.',
};

/**
 * The one way to a permit. Each step that refuses throws a `ToolCladError`. A check that must still hold after a wait
 * belongs in `judge`, and any other here.
 */
export async function authorise(run: RunState, attempt: Attempt, options: RunCallOptions): Promise<Permit> {
  const { signal, onStage } = options;
  const asked = await resolve(run, attempt);
  // Before the arguments are looked at, so that a loop of large calls costs little time and little of the journal.
  refuseIf(await rateRefusal(run.ledger.rates, { agent: run.assignment.agent, tool: asked.definition }, 'peek'));
  attempt.hold(await asked.turn?.(run.assignment, signal));
  let judged = await judge(run, attempt);
  const { tool, call } = judged;
  const reader = await readerFor(call.tool);
  refuseIf(await rateRefusal(run.ledger.rates, call));
  // It goes round again only if other calls have meanwhile made a person necessary.
  for (;;) {
    refuseIf(await executorRefusal(run, judged, signal));
    let approval = standingApproval(judged) ?? (await askPerson(run, attempt, judged, options));
    const { waited, leave } = await run.limits.enter(call, signal);
    attempt.hold(leave);
    if (waited || approval?.receipt) approval = confirmed((judged = await judge(run, attempt)), approval);
    if (await spend(run, attempt, judged, approval)) {
      onStage?.('running');
      return { authorised: new AuthorisedCall(call), attempt, tool, call, reader, signal, approval };
    }
    attempt.letGo(leave);
    judged = await judge(run, attempt);
  }
}

async function resolve(run: RunState, attempt: Attempt, gate = run.gate()): Promise<Tool> {
  const tool = await gate.tools.resolve(attempt.asked, run.assignment);
  attempt.tool = tool.definition.name;
  attempt.definition = tool.definition;
  refuseIf(gate.agentRefusal?.(attempt.tool));
  return tool;
}

/** Prepares a call under the rules in force now, and refuses what they forbid, so that nobody is asked about it. */
async function judge(run: RunState, attempt: Attempt): Promise<Judged> {
  const gate = run.gate();
  const tool = await resolve(run, attempt, gate);
  // A call that only reads needs no database, so one that is down must not hold it up.
  const pauses = await run.ledger.pauses.inForce({ insist: !tool.definition.readOnly });
  refuseIf(pauseRefusal(pauses, gate.agent, attempt.tool));
  const ids = { run: run.assignment, scanId: attempt.scanId, mask: run.journal.mask };
  const call = await prepareCall(gate, tool, attempt.args, ids);
  attempt.call ??= call;
  if (call.fingerprint !== attempt.call.fingerprint) refuseIf(CALL_CHANGED);

  const { history, unconfirmed } = run.ledger;
  const { value: ruling, version } = await history.look(termsOf(gate), (tally) =>
    permitted(gate, attempt, call, pastIn(tally, history, call.tool)),
  );
  refuseIf(scopeRefusal(gate.scope, call));
  const earlier = call.tool.readOnly ? undefined : await unconfirmed.find(keyOf(call, gate));
  const reason = earlier ? 'repeat' : reasonIn(ruling, call);
  const standing = reason && (await standingFor(run.ledger.standing, gate, call, reason));
  return { gate, tool, call, version, earlier, reason, standing };
}

function permitted(gate: Gate, attempt: Attempt, call: PreparedCall, past: Recalled): Decided {
  const ruling = decide(gate, call, past);
  [attempt.decision, attempt.past] = [ruling.record, past];
  refuseIf(ruling.problem);
  return ruling;
}

export function reasonIn(
  { verdict, byHistory }: Pick<Decided, 'verdict' | 'byHistory'>,
  { tool }: PreparedCall,
): ApprovalReason | undefined {
  if (verdict !== 'approval') return undefined;
  return byHistory ? 'history' : tool.humanApproval ? 'manifest' : 'policy';
}

/** Counts the call in its history, unless it turns out to need a person who has not been asked. */
async function spend(run: RunState, attempt: Attempt, judged: Judged, approval?: Approval): Promise<boolean> {
  const { gate, call, reason, version } = judged;
  if (reason && !approval) return false;
  const { history } = run.ledger;
  return history.spend(termsOf(gate), dispatchEntry(gate, call), version, (tally) => {
    const { verdict, byHistory } = permitted(gate, attempt, call, pastIn(tally, history, call.tool));
    return verdict === 'allow' || (byHistory ? approval?.receipt : approval) !== undefined;
  });
}

async function executorRefusal(
  { assignment, ledger }: RunState,
  { tool, call, reason, standing }: Judged,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  return tool.obstacle?.({
    call,
    signal,
    run: assignment,
    meter: ledger.allowances,
    needsApproval: reason !== undefined && !standing,
  });
}

async function askPerson(
  run: RunState,
  { decision }: Attempt,
  { tool, call, reason, earlier }: Judged,
  { signal, relay, onStage }: RunCallOptions,
): Promise<Approval | undefined> {
  if (!reason) return undefined;
  // The agent learns whether its change fits the file, which tells of the content. A download has no result yet.
  if (tool.diff && call.tool.kind !== 'http') await noteShown(run, call.tool, call.scanId);
  const held = { call, reason, earlier, decision, diff: await tool.diff?.(call) };
  onStage?.('approval');
  const relays = [...(relay ? [relay] : []), ...run.approval.relays];
  return seekApproval(run, held, { ...run.approval, relays }, signal);
}

/** A call that has waited is judged again: a link, a manifest or a policy may have changed, or its twin gone unconfirmed. */
function confirmed(judged: Judged, approval: Approval | undefined): Approval | undefined {
  const { call, reason, earlier } = judged;
  if (earlier && approval?.reason !== 'repeat') refuseIf(repeatRefusal(earlier));
  if (approval?.receipt) refuseIf(reason && !approval.receipt.redeem(call) ? CALL_CHANGED : undefined);
  else if (approval || reason === 'history') return standingApproval(judged);
  else if (reason) refuseIf(CALL_CHANGED);
  return approval;
}

function standingApproval({ reason, standing }: Judged): Approval | undefined {
  return reason && standing && { reason, record: { approval_id: standing.id, relay: 'standing', by: standing.by } };
}

function refuseIf(problem: Problem | undefined): void {
  if (problem) throw new ToolCladError(problem);
}
