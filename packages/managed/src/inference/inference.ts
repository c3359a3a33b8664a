import { canonicalHash, escapeInvisible, exactJson, isJsonObject } from '@toolclad/contract/internal';
import type { JsonObject, Problem } from '@toolclad/contract/internal';
import { isLoopbackHost } from '@toolclad/net';
import { Broker, sealed } from '@toolclad/outbound/internal';
import type { BrokerContext, Capability, Reply } from '@toolclad/outbound/internal';
import { credentialOf } from '@toolclad/project';
import type { InferenceSettings } from '@toolclad/project';

import type { CredentialSource } from '@toolclad/secrets';
import { adviceFor, errorAnswer, providerMessage, refusal, readingsOf } from './answer.ts';
import type { Answer } from './answer.ts';
import { TokenBudget, tokensUsedBy } from './budget.ts';
import { requestFault } from './rules.ts';

export const LARGEST_REQUEST = 1024 * 1024;
export const DEFAULT_OUTPUT_TOKENS = 4096;
export const ROUTES = ['/v1/messages', '/v1/messages/count_tokens'];
const LARGEST_RESPONSE = 4 * 1024 * 1024;

/** What one worker has used, and what went wrong that only an operator can settle. */
export interface Usage {
  requests: number;
  reservedTokens: number;
  /** The first budget that ran out. */
  spent?: Problem;
  /** Why the latest request failed, if it did. */
  failure?: Problem;
  blocked?: Problem;
  withheld?: Problem;
}

interface Provider {
  readonly inference: InferenceSettings;
  readonly credential: CredentialSource;
  readonly uplink: Capability['uplink'];
}

/** Passes one worker's requests to the provider, through the same broker as any HTTP tool's. */
export class Inference {
  readonly usage: Usage = { requests: 0, reservedTokens: 0 };
  readonly #settings: InferenceSettings;
  readonly #capability: Capability;
  readonly #budget: TokenBudget;
  /** The session's own authority, beside that of the project's HTTP tools. Both have the run's epoch. */
  readonly #broker = new Broker();
  readonly #context: BrokerContext;

  constructor(provider: Provider, budgetTokens: number, context: BrokerContext) {
    this.#settings = provider.inference;
    this.#capability = capabilityOf(provider);
    this.#budget = new TokenBudget(budgetTokens);
    this.#context = context;
  }

  /** `route` is one of `ROUTES`. */
  async answer(route: string, body: unknown): Promise<Answer> {
    const { model = '', max_output_tokens_per_request: most = DEFAULT_OUTPUT_TOKENS } = this.#settings;
    const generates = route === ROUTES[0];
    if (!isJsonObject(body)) return refusal(400, 'the body must be a JSON object');
    const fault = requestFault(body, { model, mostOutputTokens: generates ? most : undefined });
    if (fault) return this.refuse(400, fault);

    const tokens = generates ? Number(body.max_tokens) : 0;
    const sent = await this.#budget.spend(tokens, async () => {
      const { reply, received } = await this.#send(route, body);
      return { reply, received, cost: costOf(reply, received, tokens) };
    });
    this.usage.reservedTokens = this.#budget.reserved;
    if (sent) return this.#answerTo(sent.reply, sent.received, body.stream === true);
    const message = `the budget of ${this.#budget.total} output tokens cannot cover another ${tokens}`;
    this.usage.spent ??= { code: 'tokens_spent', message, hint: 'Narrow the task, or raise --budget-tokens.' };
    return refusal(400, message);
  }

  /** Turns a request down, and remembers why for the operator. */
  refuse(status: number, message: string): Answer {
    this.#failed(status, message);
    return refusal(status, message);
  }

  close(): void {
    this.#broker.close(this.#context.run);
  }

  async #send(route: string, body: JsonObject): Promise<{ reply: Reply; received: Buffer }> {
    const { origin, pathPrefix, timeoutSeconds, credential } = this.#capability;
    const { beta_headers: betas = [] } = this.#settings;
    const request = {
      method: 'POST',
      origin,
      target: pathPrefix + route.slice('/v1/messages'.length),
      headers: {
        'content-type': 'application/json',
        'anthropic-version': '2023-06-01',
        ...(betas.length > 0 && { 'anthropic-beta': betas.join() }),
      },
      // Written afresh, so that the provider cannot read a repeated key otherwise than we did.
      body: exactJson(body),
    };
    const chunks: Uint8Array[] = [];
    const reply = await this.#broker.send(
      this.#capability,
      {
        request,
        shown: {
          url: origin + request.target,
          requestHash: canonicalHash({ ...request, credential: credential?.source.contract }),
        },
        timeoutSeconds,
        maxBytes: LARGEST_RESPONSE,
        wants: () => true,
        write: (chunk) => chunks.push(chunk),
        readings: () => readingsOf(Buffer.concat(chunks)),
      },
      this.#context,
    );
    if (reply.ending !== 'unstarted') this.usage.requests += 1;
    return { reply, received: Buffer.concat(chunks) };
  }

  #answerTo(reply: Reply, received: Buffer, streams: boolean): Answer {
    if (reply.ending !== 'answered') return this.#unanswered(reply);
    const { status, retryAfter } = reply;
    if (status < 300) {
      this.usage.failure = this.usage.blocked = undefined;
      const headers = { 'content-type': streams ? 'text/event-stream' : 'application/json' };
      return { status: 200, headers, body: received };
    }
    const ours = `the provider answered with status ${status}`;
    const theirs = providerMessage(status, received);
    this.#failed(status, theirs ? `${ours}: ${escapeInvisible(theirs)}` : ours);
    return errorAnswer(status < 400 ? 502 : status, theirs || `symbi: ${ours}`, retryAfter);
  }

  #unanswered(reply: Exclude<Reply, { ending: 'answered' }>): Answer {
    if (reply.error.code === 'allowance_spent')
      this.usage.spent ??= {
        ...reply.error,
        hint: 'Narrow the task, or raise max_requests under [managed_cli.inference].',
      };
    if (reply.error.code === 'credential_unavailable') this.usage.blocked ??= reply.error;
    if (reply.ending === 'withheld') this.usage.withheld ??= reply.error;
    // A client repeats a request after a 5xx, which helps only where the connection was at fault.
    const isFinal = reply.ending === 'unstarted' || reply.ending === 'withheld';
    return this.refuse(
      isFinal ? 400 : 502,
      reply.error.code === 'credential_unavailable' ? 'the credential is unavailable' : reply.error.message,
    );
  }

  #failed(status: number, message: string): void {
    this.usage.failure = {
      code: 'worker_failed',
      message: `the worker's last request failed: ${message}`,
      hint: adviceFor(status, message),
    };
  }
}

/** A request that was not sent, or was turned down, cost nothing. Without a count, any other cost all that it reserved. */
function costOf(reply: Reply, received: Buffer, reserved: number): number {
  if (reply.ending === 'answered') return reply.status >= 300 ? 0 : (tokensUsedBy(received) ?? reserved);
  return reply.ending === 'unstarted' || reply.ending === 'failed' ? 0 : reserved;
}

function capabilityOf({ inference: settings, credential: source, uplink }: Provider): Capability {
  const base = new URL(settings.base_url ?? '');
  return sealed({
    name: 'managed_inference',
    tool: 'claude_code',
    tenant: '',
    workspace: '',
    origin: base.origin,
    uplink,
    reach: isLoopbackHost(base.hostname) ? 'private' : 'public',
    method: 'POST',
    pathPrefix: `${base.pathname.replace(/(\/v1)?\/*$/, '')}/v1/messages`,
    allowPathParameters: false,
    allowedQueryKeys: [],
    credential: { name: 'inference', version: credentialOf(settings)?.version ?? '', source },
    header: 'x-api-key',
    prefix: '',
    maxRequests: settings.max_requests ?? 32,
    maxRequestBytes: LARGEST_REQUEST,
    maxResponseBytes: LARGEST_RESPONSE,
    timeoutSeconds: settings.request_timeout_seconds ?? 60,
  });
}
