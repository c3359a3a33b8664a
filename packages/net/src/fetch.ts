import { jsonTally, MOST_VALUES } from '@toolclad/contract/internal';
import type { Pool } from 'undici';
import { keptAlive, systemNetwork } from './connect.ts';
import type { Route } from './route.ts';

const LARGEST_RESPONSE = 32 * 1024 * 1024;

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;
type TooLarge = (limit: string) => Error;

const pastLimit: TooLarge = (limit) => new Error(`its answer is past the limit of ${limit}`);

/**
 * A `fetch` for one origin, with the route's checks on addresses and certificates. It follows no redirect, and its
 * responses are bounded as by `cappedResponse`.
 */
export function guardedFetch(
  route: Route,
  mostBytes = LARGEST_RESPONSE,
  tooLarge: (limit: string) => Error = pastLimit,
): (url: string | URL, init?: RequestInit) => Promise<Response> {
  // For bytes that decode to nothing. Any others meet the lower limit first.
  const fetch = originFetch(route, { maxResponseSize: 2 * mostBytes });
  return async (url, init) => cappedResponse(await fetch(url, init), mostBytes, tooLarge);
}

/** The same for a stream of server-sent events, which may last for ever. The bounds hold for each event. */
export function eventsFetch(route: Route, mostBytes = LARGEST_RESPONSE): Fetch {
  const fetch = originFetch(route, {});
  return async (url, init) => {
    const response = await fetch(url, init);
    const isStream = response.ok && /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
    return cappedResponse(response, mostBytes, pastLimit, isStream ? eventEnds() : undefined);
  };
}

/** Says of each chunk whether a blank line ends in it. */
function eventEnds(): (chunk: Uint8Array) => boolean {
  let last = '';
  return (chunk) => {
    const text = last + Buffer.from(chunk).toString('latin1');
    last = text.slice(-1);
    return /\n[\n\r]|\r\r/.test(text);
  };
}

function originFetch(route: Route, limits: { maxResponseSize?: number }): Fetch {
  let dispatcher: Pool | undefined;
  return async (url, init) => {
    if (new URL(url).origin !== route.origin) throw new Error(`Only ${route.origin} may be fetched.`);
    const undici = await import('./pool.ts');
    dispatcher ??= undici.openPool(route, systemNetwork, limits);
    const response = await keptAlive(undici.fetch(url, { ...(init as object), dispatcher, redirect: 'error' }));
    // undici's types and Node's describe the same standard twice.
    return response as unknown as Response;
  };
}

/**
 * The same response, whose body fails once it has decoded to more than `mostBytes`, or to too many JSON values, whoever
 * reads it. `tooLarge` is given the limit that was passed, in words. The count starts again with a chunk that `endsPart`.
 */
export function cappedResponse(
  response: Response,
  mostBytes: number,
  tooLarge: TooLarge,
  endsPart?: (chunk: Uint8Array) => boolean,
): Response {
  const { body, status, headers } = response;
  if (!body) return response;
  let tally = jsonTally();
  let size = 0;
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > mostBytes) throw tooLarge(inWords(mostBytes));
      if (tally(chunk) > MOST_VALUES) throw tooLarge('4 million values');
      if (endsPart?.(chunk)) [size, tally] = [0, jsonTally()];
      // A copy, since a chunk of one byte can keep a whole read of the socket alive.
      controller.enqueue(new Uint8Array(chunk));
    },
  });
  return new Response(body.pipeThrough(cap), { status, headers: [...headers] });
}

function inWords(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} KiB` : `${bytes / 2 ** 20} MiB`;
}
