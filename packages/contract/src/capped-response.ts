import { jsonTally, MOST_VALUES } from './json-tally.ts';

/**
 * The same response, whose body fails once it has decoded to more than `mostBytes`, or to too many JSON values, whoever
 * reads it. `tooLarge` is given the limit that was passed, in words.
 */
export function cappedResponse(response: Response, mostBytes: number, tooLarge: (limit: string) => Error): Response {
  const { body, status, headers } = response;
  if (!body) return response;
  const tally = jsonTally();
  let size = 0;
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > mostBytes) throw tooLarge(inWords(mostBytes));
      if (tally(chunk) > MOST_VALUES) throw tooLarge('4 million values');
      // A copy, since a chunk of one byte can keep a whole read of the socket alive.
      controller.enqueue(new Uint8Array(chunk));
    },
  });
  return new Response(body.pipeThrough(cap), { status, headers: [...headers] });
}

function inWords(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} KiB` : `${bytes / 2 ** 20} MiB`;
}
