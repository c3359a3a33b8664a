import { setTimeout as sleep } from 'node:timers/promises';
import {
  cappedResponse,
  isJsonObject,
  messageOf,
  MOST_VALUES,
  nestsDeeperThan,
  ToolCladError,
} from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import type { AskOptions, Endpoint } from './conversation.ts';

const RETRIES = 3;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
/** Node's `fetch` waits no longer, and would blame the headers. */
const PATIENCE_MS = 5 * 60 * 1000;
const LARGEST_REPLY = 16 * 1024 * 1024;
const DEEPEST_REPLY = 256;
const LONGEST_MESSAGE = 500;
/** A shorter key is a stand-in for a local server, such as `ollama`, and may be an ordinary word in a reply. */
const SHORTEST_SECRET = 12;
const REDACTED = '[redacted]';

/**
 * The SDKs would also retry what was never answered, log to the console when a variable says so, carry the key
 * along a redirect, and read an error's body whatever its size. The run's own budget bounds the time.
 */
export const CLIENT_OPTIONS = {
  maxRetries: 0,
  timeout: 24 * 60 * 60 * 1000,
  logLevel: 'off',
  fetch: async (...request: Parameters<typeof fetch>): Promise<Response> =>
    cappedResponse(await fetch(...request), LARGEST_REPLY, (limit) => invalidReply(`is past the limit of ${limit}`)),
  fetchOptions: { redirect: 'manual' },
} as const;

type Send = (signal: AbortSignal) => Promise<Response>;

/** Sends one model request, again after a 429 or a 5xx, and returns its JSON. The key is in nothing that comes out. */
export async function exchange(endpoint: Endpoint, send: Send, { signal, onRetry }: AskOptions): Promise<JsonObject> {
  for (let retry = 0; ; retry += 1) {
    try {
      return parseReply(await receive(send, signal), endpoint);
    } catch (error) {
      if (error instanceof ToolCladError) throw error;
      const { status = 0, headers } = error as { status?: number; headers?: Headers };
      const mayPass = (status === 429 || status >= 500) && !isOutOfCredit(error);
      if (retry === RETRIES || !mayPass) throw failure(error, status, endpoint);
      const asked = Number(headers?.get('retry-after') ?? NaN) * 1000;
      const waitMs = Math.min(asked >= 0 ? asked : FIRST_WAIT_MS * 2 ** retry, LONGEST_WAIT_MS);
      onRetry?.(status, waitMs);
      await sleep(waitMs, undefined, { signal });
    }
  }
}

export function invalidReply(why: string): ToolCladError {
  return new ToolCladError({
    code: 'model_reply_invalid',
    message: `the model's reply ${why}`,
    hint: 'Check that the base URL leads to the API itself. For OPENAI_BASE_URL, it most often ends in /v1.',
  });
}

async function receive(send: Send, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  // The SDKs leave their listeners on a signal, so each request gets its own.
  const request = new AbortController();
  const abort = (): void => request.abort();
  signal.addEventListener('abort', abort);
  const patience = setTimeout(abort, PATIENCE_MS);
  try {
    const response = await send(request.signal).catch((error: unknown) => {
      throw request.signal.aborted && !signal.aborted ? tooSlow() : error;
    });
    clearTimeout(patience);
    const chunks: Uint8Array[] = [];
    const sink = new WritableStream<Uint8Array>({ write: (chunk) => void chunks.push(chunk) });
    await response.body?.pipeTo(sink, { signal: request.signal });
    return new TextDecoder().decode(Buffer.concat(chunks));
  } finally {
    clearTimeout(patience);
    signal.removeEventListener('abort', abort);
  }
}

function tooSlow(): ToolCladError {
  return new ToolCladError({
    code: 'model_unreachable',
    message: "the model's reply did not start within five minutes",
    hint: 'Check the server, or use a faster model.',
  });
}

function parseReply(text: string, { apiKey }: Endpoint): JsonObject {
  if (mayHoldTooManyValues(text)) throw invalidReply('is past the limit of 4 million values');
  let reply: unknown;
  try {
    reply = JSON.parse(text);
  } catch {
    throw invalidReply('is not JSON');
  }
  if (!isJsonObject(reply) || nestsDeeperThan(reply, DEEPEST_REPLY)) throw invalidReply('is not a usable JSON object');
  if (apiKey.length < SHORTEST_SECRET) return reply;
  const withoutKey = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replaceAll(apiKey, REDACTED) : value;
  return JSON.parse(text, withoutKey) as JsonObject;
}

/** Unlike `cappedResponse`, this counts within strings too, since a call's arguments are JSON in a string. */
function mayHoldTooManyValues(text: string): boolean {
  const valueStart = /[,[{]/g;
  for (let count = 0; count <= MOST_VALUES; count += 1) if (!valueStart.test(text)) return false;
  return true;
}

function failure(error: unknown, status: number, { baseUrl, apiKey }: Endpoint): ToolCladError {
  let root = error;
  while (isJsonObject(root) && root.cause) root = root.cause;
  const detail = messageOf(root).replace(`${status} `, '').replaceAll(apiKey, REDACTED).slice(0, LONGEST_MESSAGE);
  const { origin } = new URL(baseUrl);
  return new ToolCladError(
    status === 0
      ? {
          code: 'model_unreachable',
          message: `no reply from ${origin}: ${detail}`,
          hint: 'Check the base URL, and that the server is up.',
        }
      : {
          code: 'model_request_failed',
          message: `${origin} answered ${status}: ${detail}`,
          hint: hintFor(status, error),
        },
  );
}

/** OpenAI gives this the status of a rate limit, but no wait ends it. */
function isOutOfCredit(error: unknown): boolean {
  return (error as { code?: unknown }).code === 'insufficient_quota';
}

function hintFor(status: number, error: unknown): string {
  const { code, param } = error as { code?: unknown; param?: unknown };
  if (isOutOfCredit(error)) return "Check the account's credit and its spending limit.";
  if (code === 'array_above_max_length' && param === 'tools')
    return "Offer the model fewer tools, with capabilities in the agent's file.";
  if (status === 413 || code === 'context_length_exceeded' || messageOf(error).includes('prompt is too long'))
    return 'The conversation has outgrown the model. Narrow the task, or offer fewer tools.';
  if (status < 400) return 'A redirect is never followed. Set the base URL to where it leads.';
  if (status === 401 || status === 403) return 'Check the API key.';
  if (status === 429 || status >= 500) return `It was tried ${RETRIES + 1} times. Try again later.`;
  return "Check the model's name (CHAT_MODEL) and the base URL. For OPENAI_BASE_URL, it most often ends in /v1.";
}
