import type { ApprovalReason } from '@toolclad/approval';
import { AuthorisedCall, ToolCladError } from '@toolclad/contract/internal';
import type { PreparedCall, Problem, Tool } from '@toolclad/contract/internal';
import type { EarlierCall } from '@toolclad/store';
import { seekApproval } from './approval.ts';
import type { Approval, HeldCall } from './approval.ts';
import { Attempt } from './attempt.ts';
import type { RunCallOptions } from './call.ts';
import { decide, scopeRefusal } from './decision.ts';
import type { Permit } from './dispatch.ts';
import { rateRefusal } from './limits.ts';
import { prepareCall } from './prepare.ts';
import { keyOf, repeatRefusal } from './repeats.ts';
import { readerFor } from './results.ts';
import type { RunState } from './run-state.ts';

interface Judged {
  readonly tool: Tool;
  readonly call: PreparedCall;
  /** Why a person is needed, if one is. */
  readonly reason?: ApprovalReason;
  /** The unconfirmed call that this one repeats. */
  readonly earlier?: EarlierCall;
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
  attempt.hold(await (await resolve(run, attempt)).turn?.(run.assignment, signal));
  const judged = await judge(run, attempt);
  const { tool, call, reason, earlier } = judged;
  const reader = await readerFor(call.tool);
  refuseIf(await rateRefusal(run.ledger.rates, call));
  refuseIf(await executorRefusal(run, judged, signal));
  const diff = reason && (await tool.diff?.(call));
  const approval =
    reason && (await askPerson(run, { call, reason, earlier, diff, decision: attempt.decision }, options));
  const { waited, leave } = await run.limits.enter(call, signal);
  attempt.hold(leave);
  if (waited || approval) confirm(call, await judge(run, attempt), approval);
  onStage?.('running');
  return { authorised: new AuthorisedCall(call), attempt, tool, call, reader, signal, approval };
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
  const ids = { run: run.assignment, scanId: attempt.scanId, mask: run.journal.mask };
  const call = await prepareCall(gate, tool, attempt.args, ids);
  attempt.call ??= call;
  if (call.fingerprint !== attempt.call.fingerprint) refuseIf(CALL_CHANGED);

  const ruling = decide(gate, call);
  attempt.decision = ruling.record;
  refuseIf(ruling.problem);
  refuseIf(scopeRefusal(gate.scope, call));
  const earlier = call.tool.readOnly ? undefined : await run.ledger.unconfirmed.find(keyOf(call));
  if (earlier) return { tool, call, reason: 'repeat', earlier };
  if (ruling.verdict !== 'approval') return { tool, call };
  return { tool, call, reason: call.tool.humanApproval ? 'manifest' : 'policy' };
}

async function executorRefusal(
  { assignment, ledger }: RunState,
  { tool, call, reason }: Judged,
  signal: AbortSignal,
): Promise<Problem | undefined> {
  return tool.obstacle?.({
    call,
    signal,
    run: assignment,
    meter: ledger.allowances,
    needsApproval: reason !== undefined,
  });
}

function askPerson(
  { journal, approval }: RunState,
  held: HeldCall,
  { signal, relay, onStage }: RunCallOptions,
): Promise<Approval> {
  onStage?.('approval');
  const relays = relay ? [relay, ...approval.relays] : approval.relays;
  return seekApproval(journal, held, { ...approval, relays }, signal);
}

/** A call that has waited is judged again: a link, a manifest or a policy may have changed, or its twin gone unconfirmed. */
function confirm(call: PreparedCall, { reason, earlier }: Judged, approval: Approval | undefined): void {
  if (earlier && approval?.reason !== 'repeat') refuseIf(repeatRefusal(earlier));
  if (reason && !approval?.receipt.redeem(call)) refuseIf(CALL_CHANGED);
}

function refuseIf(problem: Problem | undefined): void {
  if (problem) throw new ToolCladError(problem);
}
