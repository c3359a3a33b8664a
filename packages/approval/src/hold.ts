import { messageOf, timerDelay, ToolCladError } from '@toolclad/contract/internal';
import type { PreparedCall, Problem } from '@toolclad/contract/internal';
import { answerRefusal, approverRefusal } from './answers.ts';
import type { Answer, Relay } from './relay.ts';
import type { ApprovalRequest } from './request.ts';

type Answered = Pick<Answer, 'by' | 'reason' | 'standing' | 'overruled'> & { readonly relay: string };

export type Resolution =
  | (Answered & { readonly verdict: 'approved'; readonly receipt: Receipt })
  | (Answered & { readonly verdict: 'denied' })
  | { readonly verdict: 'unavailable'; readonly reasons: readonly string[]; readonly queueFull?: Problem }
  | { readonly verdict: 'expired' | 'cancelled' };

/** A person's leave for one fingerprint, in one run, once. */
export class Receipt {
  #request: ApprovalRequest | undefined;

  constructor(request: ApprovalRequest) {
    this.#request = request;
  }

  /** Whether it covers this call. Either way it is spent. */
  redeem({ fingerprint, runId }: PreparedCall): boolean {
    const request = this.#request;
    this.#request = undefined;
    return request?.call_fingerprint === fingerprint && request.run_id === runId;
  }
}

/** Asks through every relay at once. The first answer decides, and the other questions are withdrawn. */
export async function hold(
  request: ApprovalRequest,
  relays: readonly Relay[],
  signal: AbortSignal,
): Promise<Resolution> {
  if (signal.aborted) return { verdict: 'cancelled' };
  const withdrawal = new AbortController();
  const deadline = Date.parse(request.expires_at);
  try {
    return await new Promise<Resolution>((resolve) => {
      const timer = setTimeout(() => resolve({ verdict: 'expired' }), timerDelay(deadline - Date.now()));
      const cancel = (): void => resolve({ verdict: 'cancelled' });
      signal.addEventListener('abort', cancel);
      withdrawal.signal.addEventListener('abort', () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', cancel);
      });

      const answers = relays.map(async (relay): Promise<Resolution> => {
        const { approved, by, reason, standing, overruled } = await answerFrom(relay, request, withdrawal.signal);
        // A timer stands still while a laptop sleeps, and the clock does not.
        if (Date.now() > deadline) return { verdict: 'expired' };
        return approved
          ? { verdict: 'approved', relay: relay.name, by, standing, overruled, receipt: new Receipt(request) }
          : { verdict: 'denied', relay: relay.name, by, reason };
      });
      Promise.any(answers).then(resolve, ({ errors }: AggregateError) =>
        resolve({
          verdict: 'unavailable',
          reasons: errors.map(messageOf),
          queueFull: errors.find(isQueueFull)?.toJSON(),
        }),
      );
    });
  } finally {
    withdrawal.abort();
  }
}

function isQueueFull(error: unknown): error is ToolCladError {
  return error instanceof ToolCladError && error.code === 'too_many_calls';
}

async function answerFrom(relay: Relay, request: ApprovalRequest, signal: AbortSignal): Promise<Answer> {
  const unfit = relay.approver && approverRefusal(request, relay.approver(request));
  if (unfit) throw new ToolCladError(unfit);
  const answer = await relay.ask(request, signal);
  const refusal = answer.approved && answerRefusal(request, answer);
  if (refusal) throw new ToolCladError(refusal);
  return answer;
}
