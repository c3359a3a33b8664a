import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import type { ApprovalRequest } from './request.ts';

/** Who answers, as far as a relay knows. */
export interface Approver {
  readonly by: string;
  /** What a tool's `approvers` may name them by. */
  readonly groups?: readonly string[];
  /** Their other names, in which a call may have been made. */
  readonly aliases?: readonly string[];
}

/** A person's answer to an `ApprovalRequest`. */
export interface Answer extends Approver {
  readonly approved: boolean;
  /** For a denial: what the agent and the journal are told. */
  readonly reason?: string;
  /** For an approval: how long it also covers later calls, and which of their arguments may differ. */
  readonly standing?: { readonly seconds: number; readonly any?: readonly string[] };
  /** @internal For an approval: why the call must not run all the same. The journal still names who approved. */
  readonly overruled?: Pick<Problem, 'code' | 'message' | 'hint'>;
}

/** A way to reach a person. */
export interface Relay {
  readonly name: string;
  /** Whom it reaches, if that is known before it asks. Nobody is asked who may not approve. */
  approver?(request: ApprovalRequest): Approver;
  /** Rejects if nobody can be asked this way. When the signal aborts, the question is withdrawn. */
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<Answer>;
}

/** An agent that is not answered must not be able to fill the memory, or an operator's screen. */
const MOST_HELD = 256;
/** What a run may hold however full the queue is. In the service, each token has one run. */
const SHARE = 16;

/** Holds calls until an operator comes to answer them. */
export interface ApprovalQueue extends Relay {
  /** Oldest first. */
  list(): Promise<ApprovalRequest[]>;
  /** False if no such call is waiting: it was answered, withdrawn or has expired. */
  answer(id: string, answer: Answer): Promise<boolean>;
}

/** The calls that one process holds. */
export class MemoryQueue implements ApprovalQueue {
  readonly name = 'queue';
  readonly #held = new Map<string, { request: ApprovalRequest; resolve: (answer: Answer) => void }>();

  ask(request: ApprovalRequest, signal: AbortSignal): Promise<Answer> {
    return new Promise((resolve) => {
      signal.throwIfAborted();
      const own = [...this.#held.values()].filter((held) => held.request.run_id === request.run_id).length;
      if (this.#held.size >= MOST_HELD && own >= SHARE) {
        throw new ToolCladError({
          code: 'too_many_calls',
          message: `${this.#held.size} calls are waiting for approval already, ${own} of them of this run`,
          hint: 'Nothing ran. Call again when one of them has been answered.',
        });
      }
      this.#held.set(request.id, { request, resolve });
      signal.addEventListener('abort', () => this.#held.delete(request.id));
    });
  }

  list(): Promise<ApprovalRequest[]> {
    return Promise.resolve([...this.#held.values()].map(({ request }) => request));
  }

  answer(id: string, answer: Answer): Promise<boolean> {
    const held = this.#held.get(id);
    this.#held.delete(id);
    held?.resolve(answer);
    return Promise.resolve(held !== undefined && Date.now() <= Date.parse(held.request.expires_at));
  }
}
