import type { ServerContext } from '@modelcontextprotocol/server';
import { isRunning } from '@toolclad/pipeline';
import type { CallState, Running } from '@toolclad/pipeline';

const INTERVAL_MS = 1000;
const LONGEST_LINE = 200;

export interface Progress {
  /** Names the call that the request waits for. */
  readonly follow: (call: { readonly state: CallState }) => void;
  stop(): void;
}

/** Tells a client that asked for progress that the call is alive, which keeps its own timeout from firing. */
export function reportProgress({ mcpReq }: ServerContext): Progress {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { follow: () => undefined, stop: () => undefined };
  let progress = 0;
  let followed: { readonly state: CallState } | undefined;
  const timer = setInterval(() => {
    progress += 1;
    const state = followed?.state;
    const message = state && isRunning(state) ? statusLine(state) : undefined;
    // A client that has gone away is noticed by the transport.
    mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress, message } })
      .catch(() => undefined);
  }, INTERVAL_MS);
  return { follow: (call) => (followed = call), stop: () => clearInterval(timer) };
}

/** One line for a person, with the last one that the tool printed. */
export function statusLine({ tool, duration_ms, waiting_for, latest_output = '' }: Running): string {
  if (waiting_for) return `${tool} is waiting for a person's approval`;
  const lines = latest_output.split(/[\r\n]/).map((line) => line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ').trim());
  const last = lines.findLast(Boolean)?.slice(0, LONGEST_LINE).toWellFormed();
  return `${tool} has been running for ${Math.round(duration_ms / 1000)} s${last ? `: ${last}` : ''}`;
}
