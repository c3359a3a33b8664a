import { isJsonObject, messageOf, ToolCladError } from '@toolclad/contract/internal';
import type { ErrorCode } from '@toolclad/contract/internal';
import { proxyAdvice, ProxyFailure, retryAfterMs } from '@toolclad/net';
import { reflectionScanner } from '@toolclad/secrets';
import type { CredentialCache } from '@toolclad/secrets';
import type { Conversation, Endpoint } from './conversation.ts';

const TRANSIENT_STATUSES = [408, 409, 429];
/** How `fetch` refuses a redirect. */
const REDIRECTED = 'unexpected redirect';
/** The client's own hints are for the author of a tool. */
const CONNECTION_HINTS: Readonly<Record<string, string>> = {
  address_refused:
    'For a server on this machine write localhost, and list any other internal name in [http] private_hosts in symbiont.toml.',
};

/** What both SDKs tell of a refused request. */
interface ApiError {
  readonly status?: number;
  readonly headers?: Headers;
  readonly code?: unknown;
  readonly param?: unknown;
}

/** Why a request gave no reply. */
export interface Failure {
  readonly error: ToolCladError;
  /** Absent if the server did not answer. */
  readonly status?: number;
  /** Whether the same request may succeed later. */
  readonly transient: boolean;
  /** How long the server asks us to wait. */
  readonly waitMs?: number;
}

export function failureOf(thrown: unknown, { route, key }: Endpoint): Failure {
  const { origin } = route;
  let root = thrown;
  while (isJsonObject(root) && root.cause && !(root instanceof ToolCladError)) root = root.cause;
  if (root instanceof ProxyFailure)
    return { ...final('model_unreachable', root.message, root.hint), transient: root.isTransient };
  if (root instanceof ToolCladError) return final(root.code, root.message, CONNECTION_HINTS[root.code] ?? root.hint);

  const { status, headers } = thrown as ApiError;
  if (status === undefined && messageOf(root) === REDIRECTED)
    return final('model_request_failed', `${origin} answered with a redirect`, 'Set the base URL to where it leads.');
  const detail = screenedMessage(messageOf(root).replace(`${status} `, ''), key.values);
  if (status === undefined) {
    const hint = `Check the base URL, and that the server is up.${proxyAdvice(route)}`;
    return { ...final('model_unreachable', `no reply from ${origin}: ${detail}`, hint), transient: true };
  }
  const transient = (TRANSIENT_STATUSES.includes(status) || status >= 500) && !isOutOfCredit(thrown);
  const hint = transient ? 'Try again later.' : hintFor(thrown);
  const { error } = final('model_request_failed', `${origin} answered ${status}: ${detail}`, hint);
  return { error, status, transient, waitMs: retryAfterMs(headers?.get('retry-after')) };
}

export function invalidReply(why: string): ToolCladError {
  return new ToolCladError({
    code: 'model_reply_invalid',
    message: `the model's reply ${why}`,
    hint: 'Check that the base URL leads to the API itself. For OPENAI_BASE_URL, it most often ends in /v1.',
  });
}

function final(code: ErrorCode, message: string, hint: string): Failure {
  return { error: new ToolCladError({ code, message, hint }), transient: false };
}

/** OpenAI gives this the status of a rate limit, but no wait ends it. */
function isOutOfCredit(error: unknown): boolean {
  return (error as ApiError).code === 'insufficient_quota' || messageOf(error).includes('credit balance is too low');
}

function hintFor(error: unknown): string {
  const { status, code, param } = error as ApiError;
  if (isOutOfCredit(error)) return "Check the account's credit and its spending limit.";
  if (code === 'array_above_max_length' && param === 'tools')
    return "Offer the model fewer tools, with capabilities in the agent's file.";
  if (status === 413 || code === 'context_length_exceeded' || messageOf(error).includes('prompt is too long'))
    return 'The conversation has outgrown the model. Narrow the task, or offer fewer tools.';
  if (status === 401 || status === 403) return 'Check the API key.';
  return "Check the model's name (CHAT_MODEL) and the base URL. For OPENAI_BASE_URL, it most often ends in /v1.";
}

/** A shorter key is a stand-in for a local server, such as `ollama`, and may be an ordinary word in a reply. */
const SHORTEST_SECRET = 12;
const LONGEST_MESSAGE = 500;

/** Withholds a reply that holds the key. It is checked as it is read, when its pieces have been joined and decoded. */
export function screened(conversation: Conversation, key: CredentialCache): Conversation {
  return {
    ...conversation,
    async ask(options) {
      const reply = await conversation.ask(options);
      const secrets = key.values.filter(({ length }) => length >= SHORTEST_SECRET);
      if (!holds(JSON.stringify([reply.text, reply.calls]), secrets)) return reply;
      throw new ToolCladError({
        code: 'credential_reflected',
        message: "the model's reply held the API key, so it was withheld",
        hint: 'None of its calls was made. Find out where the model read the key, and replace the key.',
      });
    },
  };
}

/** What may be shown of a server's error message. One that refuses a key often quotes it. */
function screenedMessage(message: string, keys: readonly string[]): string {
  const parts = keys.reduce((pieces, key) => pieces.flatMap((piece) => piece.split(key)), [message]);
  if (holds(parts.join(' '), keys)) return 'its message held the API key, so it was withheld';
  return parts.join('[redacted]').slice(0, LONGEST_MESSAGE);
}

function holds(text: string, keys: readonly string[]): boolean {
  return reflectionScanner(keys).sees(Buffer.from(text));
}
