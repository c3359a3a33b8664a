import { approvalRequest, hold } from '@toolclad/approval';
import type { ApprovalReason, ApprovalRequest, Receipt, Resolution } from '@toolclad/approval';
import { cancelled, objectIn, ToolCladError } from '@toolclad/contract/internal';
import type { PreparedCall, Problem } from '@toolclad/contract/internal';
import type { EarlierCall } from '@toolclad/store';
import { causeOf } from './cancellation.ts';
import { withOrigins } from './decision.ts';
import type { DecisionRecord } from './decision.ts';
import { factText } from './history.ts';
import { repeatRefusal } from './repeats.ts';
import type { ApprovalRules, RunState } from './run-state.ts';
import { standingFrom } from './standing.ts';

export interface HeldCall {
  readonly call: PreparedCall;
  readonly reason: ApprovalReason;
  /** The unconfirmed call that this one repeats. */
  readonly earlier?: EarlierCall;
  /** What it would change in a file. */
  readonly diff?: string;
  readonly decision: DecisionRecord | undefined;
}

export interface Approval {
  readonly reason: ApprovalReason;
  /** Absent for a standing approval, which no person has given for this very call. */
  readonly receipt?: Receipt;
  /** What the call's start record says of it. */
  readonly record: { readonly approval_id: string; readonly relay: string; readonly by: string };
}

/** Holds a call until a person approves it, and journals the question and the answer. Anything else throws. */
export async function seekApproval(
  { journal, ledger, gate }: Pick<RunState, 'journal' | 'ledger' | 'gate'>,
  held: HeldCall,
  { relays, timeoutSeconds }: ApprovalRules,
  signal: AbortSignal,
): Promise<Approval> {
  const { call, reason, decision } = held;
  const refusal = (problem: Problem): ToolCladError =>
    new ToolCladError(reason === 'history' ? withOrigins(problem, decision?.label_origins) : problem);
  if (relays.length === 0) throw refusal(unavailable(held, []));
  const request = approvalRequest(call, reason, timeoutSeconds, {
    diff: held.diff,
    origins: decision?.label_origins,
    history: reason === 'history' ? countedIn(decision) : undefined,
    person: gate().person,
  });
  const { id: approval_id, call_id, tool, call_fingerprint, expires_at } = request;
  const about = { call_id, tool, approval_id, call_fingerprint };
  await journal.record({
    ApprovalRequested: {
      ...about,
      reason,
      relays: relays.map(({ name }) => name),
      expires_at,
      pending_decision: decision,
    },
  });

  const resolution = await hold(request, relays, signal);
  const { relay = null, by = null, reason: denial_reason, standing: asked } = 'by' in resolution ? resolution : {};
  const overruled = resolution.verdict === 'approved' ? resolution.overruled : undefined;
  const cause = resolution.verdict === 'cancelled' ? causeOf(signal) : undefined;
  const standing =
    asked && !overruled ? standingFrom(gate(), call, { id: approval_id, by: by ?? '' }, asked) : undefined;
  const terms = standing && { until: standing.until, any: [...standing.any] };
  await journal.record({
    ApprovalAnswered: { ...about, verdict: resolution.verdict, relay, by, denial_reason, cause, standing: terms },
  });
  if (standing) await ledger.standing.add(standing);
  if (resolution.verdict !== 'approved') throw refusal(refusalOf(resolution, held, timeoutSeconds));
  if (overruled) throw new ToolCladError(overruled);
  return { reason, receipt: resolution.receipt, record: { approval_id, relay: resolution.relay, by: resolution.by } };
}

/** What a budget has read, unless nothing has been counted. */
function countedIn(decision: DecisionRecord | undefined): ApprovalRequest['history'] {
  const { count = 0, total = {} } = decision?.request.context.history ?? {};
  const sums = Object.entries(total).map(([name, sum]) => [name, factText(objectIn(sum).long ?? sum)] as const);
  return count > 0 || sums.length > 0 ? { count, total: Object.fromEntries(sums) } : undefined;
}

function refusalOf(
  resolution: Exclude<Resolution, { verdict: 'approved' }>,
  held: HeldCall,
  timeoutSeconds: number,
): Problem {
  switch (resolution.verdict) {
    case 'denied':
      return {
        code: 'approval_denied',
        message: `a person denied this call of ${held.call.tool.name}${resolution.reason ? `, and said: ${resolution.reason}` : ''}`,
        hint: 'Nothing ran. Do not try it another way: ask the user what they want.',
      };
    case 'expired':
      if (held.earlier) return { ...repeatRefusal(held.earlier), code: 'approval_expired' };
      return {
        code: 'approval_expired',
        message: `nobody approved this call within ${timeoutSeconds} s, so it is denied`,
        hint: 'Nothing ran. Call again when somebody is there to answer.',
      };
    case 'cancelled':
      return cancelled().toJSON();
    case 'unavailable':
      return unavailable(held, resolution.reasons, resolution.queueFull);
  }
}

function unavailable({ call: { tool }, earlier }: HeldCall, faults: readonly string[], queueFull?: Problem): Problem {
  if (earlier) return repeatRefusal(earlier);
  if (queueFull) return queueFull;
  return {
    code: 'approval_unavailable',
    message: `${tool.name} needs a person's approval, and ${faults.join(', and ') || 'there is no relay to ask through'}`,
    hint: 'Start symbi on a terminal with --approval-terminal, use an MCP client that supports elicitation, or set relays = ["queue"] under [approval] in symbiont.toml.',
  };
}
