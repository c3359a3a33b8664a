import { escapeInvisible, objectIn, orUndefined, systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { proxyAdvice, sendOnce } from '@toolclad/net';
import type { OutboundRequest, Route } from '@toolclad/net';

const TIMEOUT_SECONDS = 30;
const LARGEST_ANSWER = 256 * 1024;
const LONGEST_QUOTE = 300;

/** The provider will never take this code or refresh token. */
export class GrantRefused extends ToolCladError {}

/** For whom a provider is asked, and how it is reached. */
export interface Errand {
  /** Such as `the credential "billing"`. */
  readonly subject: string;
  /** What to do when the provider refuses, where no key of the settings can be at fault. */
  readonly advice?: string;
  /** Throws for a URL that may not be asked. */
  routeTo(url: URL): Route;
}

/** One request, which nobody can cancel: an answer that is not read may hold the only valid refresh token. */
export async function ask(
  errand: Errand,
  url: URL,
  request: Omit<OutboundRequest, 'origin' | 'target'> = { method: 'GET', headers: { accept: 'application/json' } },
): Promise<{ status: number; json: JsonObject }> {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const route = errand.routeTo(url);
  try {
    const sent = { ...request, target: url.pathname + url.search };
    const { status, body = '' } = await sendOnce(route, sent, () => LARGEST_ANSWER, signal);
    const json: unknown = orUndefined(() => JSON.parse(body.toString()) as unknown);
    return { status, json: objectIn(json) };
  } catch (error) {
    if (error instanceof ToolCladError) throw noToken(errand, error.message, error.hint);
    const cause = signal.aborted ? `no answer within ${TIMEOUT_SECONDS} s` : systemCodeOf(error);
    const reason = `cannot reach ${url.origin} (${cause ?? 'protocol error'})`;
    throw noToken(errand, reason, `Check that it is up.${proxyAdvice(route)}`);
  }
}

export function noToken({ subject }: Errand, reason: string, hint: string): ToolCladError {
  return new ToolCladError({ code: 'credential_unavailable', message: `${subject} got no token: ${reason}`, hint });
}

export function loginFailure(message: string, hint: string): ToolCladError {
  return new ToolCladError({ code: 'login_failed', message, hint });
}

/** A server's own words, fit for a terminal. */
export function shown(said: string): string {
  return escapeInvisible(said.slice(0, LONGEST_QUOTE).toWellFormed());
}
