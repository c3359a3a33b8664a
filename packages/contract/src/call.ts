import type { ToolDefinition } from './definition.ts';
import type { JsonObject } from './json.ts';
import type { Operation } from './operation.ts';

/** What a call will do, exactly. */
export interface Invocation<Op extends Operation = Operation> {
  /** Validated and normalised, with defaults filled in. An unset argument is absent. */
  readonly arguments: JsonObject;
  /** What must be in scope. */
  readonly targets: readonly Target[];
  readonly operation: Op;
  /** For a command of a terminal or a browser. */
  readonly session?: SessionView;
}

/** The session that a call was prepared for, as it was then. */
export interface SessionView {
  readonly id: string;
  readonly parentId?: string;
  /** What policies see as further attributes of the resource. */
  readonly state: JsonObject;
}

/** What a call is aimed at, and the argument that names it. */
export interface Target {
  readonly argument: string;
  /** A canonical address, range or host name. */
  readonly value: string;
  /** The tool has a scope of its own, so the project's holds only where there is one. */
  readonly bounded?: true;
}

/** One call, frozen. Policy, the approver, the journal and the executor all see this one object. */
export interface PreparedCall extends Invocation {
  readonly tool: ToolDefinition;
  readonly agent: string;
  readonly runId: string;
  readonly scanId: string;
  /** Where this call's raw output is kept, if it is. Its directory is made only when needed. */
  readonly evidenceFile: string;
  /** The invocation as records keep it, with a keyed hash in place of each sensitive value. */
  readonly masked: Invocation;
  /** Covers this one call, generated ids included. */
  readonly fingerprint: string;
  /** Covers the contract, the agent and the arguments, so it is the same when an agent repeats itself. */
  readonly intent: string;
}

/** Leave to run one prepared call once. It prevents mistakes; code in this process is trusted. */
export class AuthorisedCall {
  #call: PreparedCall | undefined;

  constructor(call: PreparedCall) {
    this.#call = call;
  }

  redeem(): PreparedCall {
    const call = this.#call;
    if (!call) throw new Error('An authorised call can be run only once.');
    this.#call = undefined;
    return call;
  }
}

/**
 * How a call ended.
 *
 * - `refused`: stopped before dispatch.
 * - `recorded`: the tool gave a definite answer, which may be a failure.
 * - `blocked`: nothing was sent, and only an operator can help.
 * - `unconfirmed`: it may have taken effect, and the result is unknown or withheld.
 */
export type Outcome = 'refused' | 'recorded' | 'blocked' | 'unconfirmed';
