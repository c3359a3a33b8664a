import { randomUUID } from 'node:crypto';
import { CLIENT_CAPABILITIES_META_KEY, inputRequired } from '@modelcontextprotocol/server';
import type {
  CallToolRequest,
  ClientCapabilities,
  ElicitRequestFormParams,
  InputRequests,
  InputRequiredResult,
  Server,
  ServerContext,
} from '@modelcontextprotocol/server';
import { renderRequest } from '@toolclad/approval';
import type { Answer, ApprovalRequest, Relay } from '@toolclad/approval';
import { canonicalHash, objectIn, onAbort, timerDelay, ToolCladError } from '@toolclad/contract/internal';
import { isRunning, WAIT_TOOL } from '@toolclad/pipeline';
import type { CallOptions, CallState } from '@toolclad/pipeline';

const QUESTION = 'approval';
/** A client that comes back a little late is told that the approval expired, and not that it never was. */
const GRACE_MS = 10 * 60 * 1000;

type Params = CallToolRequest['params'];
export type Call = (params: Params, options: Pick<CallOptions, 'signal' | 'relay'>) => Promise<CallState>;

/** A question that a stateless client has yet to answer. */
interface Question {
  readonly request: ApprovalRequest;
  readonly answer: (answer: Answer) => void;
}

/** A request that was answered with a question, and that the client will make again. */
interface Held extends Question {
  readonly paramsHash: string;
  /** Absent once the call has detached, since the client is then owed a fresh wait. */
  result?: Promise<CallState>;
  readonly cancel?: () => void;
}

/** Asks for approvals through the MCP client, which is trusted to ask a person. */
export class Elicitations {
  /** By request state. */
  readonly #held = new Map<string, Held>();
  /** By scan id. */
  readonly #open = new Map<string, Question>();

  /** Makes a call, or takes up one whose question the client has come back to answer. */
  call(
    server: Server,
    params: Params,
    { mcpReq }: ServerContext,
    call: Call,
    asTask: boolean,
  ): Promise<CallState | InputRequiredResult> {
    const { envelope, signal } = mcpReq;
    const state = mcpReq.requestState<unknown>();
    if (state !== undefined) return this.#resume(state, params, mcpReq, call);

    const stateless = (envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    if (!showsForms(stateless ?? server.getClientCapabilities())) return call(params, { signal });
    if (asTask) return call(params, { signal, relay: this.#relay() });
    if (stateless) return this.#startStateless(params, signal, call);
    // This request of ours stays open when the call detaches.
    const ask: Relay['ask'] = async (request, withdrawn) => {
      const options = { signal: withdrawn, timeout: timerDelay(Infinity) };
      return answerOf(await mcpReq.send({ method: 'elicitation/create', params: formFor(request) }, options));
    };
    return call(params, { signal, relay: { name: 'elicitation', ask } });
  }

  /** What the client of a task is to ask, if anything. */
  questionsOf(scanId: string): InputRequests | undefined {
    const question = this.#open.get(scanId);
    return question && inputRequestsFor(question);
  }

  /** Takes what the client of a task was told. */
  answer(scanId: string, responses: Record<string, unknown> | undefined): void {
    if (responses?.[QUESTION] !== undefined) this.#open.get(scanId)?.answer(answerOf(responses[QUESTION]));
  }

  /** Keeps its question for whichever request next waits for the call. */
  #relay(onAsk?: (question: Question) => void): Relay {
    const ask: Relay['ask'] = (request, withdrawn) =>
      new Promise((resolve) => {
        const close = (): void => void this.#open.delete(request.call_id);
        const question = { request, answer: (answer: Answer): void => (close(), resolve(answer)) };
        this.#open.set(request.call_id, question);
        onAbort(withdrawn, close);
        onAsk?.(question);
      });
    return { name: 'elicitation', ask };
  }

  /** The stateless protocol has no requests from the server: the question is a result, and the client calls again. */
  #startStateless(params: Params, signal: AbortSignal, call: Call): Promise<CallState | InputRequiredResult> {
    const waitedFor = params.name === WAIT_TOOL.name && this.#open.get(String(params.arguments?.scan_id));
    if (waitedFor) return Promise.resolve(this.#put({ ...waitedFor, paramsHash: hashOf(params) }));

    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    const stopListening = onAbort(signal, cancel);
    return new Promise((resolve, reject) => {
      let held: Held | undefined;
      const relay = this.#relay((question) => {
        stopListening();
        held = { ...question, paramsHash: hashOf(params), result, cancel };
        resolve(this.#put(held));
      });
      const result = call(params, { signal: controller.signal, relay });
      result.then((state) => {
        if (held && isRunning(state)) held.result = undefined;
        resolve(state);
      }, reject);
    });
  }

  #put(held: Held): InputRequiredResult {
    const requestState = randomUUID();
    this.#held.set(requestState, held);
    const lifetime = Date.parse(held.request.expires_at) - Date.now() + GRACE_MS;
    setTimeout(() => this.#held.delete(requestState), lifetime).unref();
    return inputRequired({ requestState, inputRequests: inputRequestsFor(held) });
  }

  /** The id is spent whatever comes of it, and only the call that was prepared can run. */
  #resume(state: unknown, params: Params, request: ServerContext['mcpReq'], call: Call): Promise<CallState> {
    const { inputResponses, signal } = request;
    const held = this.#held.get(String(state));
    this.#held.delete(String(state));
    if (held?.paramsHash !== hashOf(params)) {
      held?.cancel?.();
      throw new ToolCladError({
        code: 'approval_invalid',
        message: 'this approval is unknown, used, expired or for another call',
        hint: 'Nothing more ran. If it was used, the call has taken place: check that before you make it afresh.',
      });
    }
    if (held.cancel) onAbort(signal, held.cancel);
    held.answer(answerOf(inputResponses?.[QUESTION]));
    return held.result ?? call({ name: WAIT_TOOL.name, arguments: { scan_id: held.request.call_id } }, { signal });
  }
}

function inputRequestsFor({ request }: Question): InputRequests {
  return { [QUESTION]: inputRequired.elicit(formFor(request)) };
}

/** A client from before there were two modes declares an empty capability, and means forms. */
function showsForms({ elicitation }: ClientCapabilities = {}): boolean {
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** It has a field to set, because some clients accept a form with none without showing it. */
function formFor(request: ApprovalRequest): ElicitRequestFormParams {
  const approve = { type: 'boolean', title: `Approve this call of ${request.tool}`, default: false } as const;
  return {
    message: renderRequest(request),
    requestedSchema: { type: 'object', properties: { approve }, required: ['approve'] },
  };
}

function answerOf(response: unknown): Answer {
  const { action, content } = objectIn(response);
  return { approved: action === 'accept' && objectIn(content).approve === true, by: "the MCP client's user" };
}

function hashOf({ name, arguments: args = {} }: Params): string {
  return canonicalHash([name, args]);
}
