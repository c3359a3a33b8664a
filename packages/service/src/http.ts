import type { IncomingMessage, ServerResponse } from 'node:http';
import { nestsDeeperThan, orUndefined, parseExact, relayedInteger, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { turnOfLargeBody } from './pacing.ts';

/** A problem that ends a request with this status. */
export class HttpRefusal extends ToolCladError {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, problem: Problem, headers: Readonly<Record<string, string>> = {}) {
    super(problem);
    this.status = status;
    this.headers = headers;
  }
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Readonly<Record<string, string>> = {},
): void {
  response
    .writeHead(status, {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      ...headers,
    })
    .end(JSON.stringify(body));
}

/** A fault of ours or of the store is for the log. The caller, who may be anybody, learns only that there is one. */
export function sendRefusal(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  if (error instanceof HttpRefusal) return sendJson(response, error.status, { error }, error.headers);
  const code = error instanceof ToolCladError ? error.code : 'internal_error';
  sendJson(response, code === 'internal_error' ? 500 : 503, {
    error: {
      code,
      message: 'the service cannot answer now',
      hint: 'Try again later. An operator can see why in its log.',
    },
  });
}

/** As on stdio. A file's 1 MiB of text can take six times that with its escapes. */
const LARGEST_BODY = 10 * 1024 * 1024;
/** Whatever writes the value out again would run out of stack. */
const DEEPEST_BODY = 256;

const LARGE_BODY = 128 * 1024;

/** The body as JSON, or nothing if there is none. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return undefined;
  if (bytes.length > LARGE_BODY) await turnOfLargeBody(request);
  const refuse = (message: string, hint: string): never => {
    throw new HttpRefusal(400, { code: 'invalid_json', message, hint });
  };
  const body = orUndefined(() => parseExact(bytes.toString(), relayedInteger));
  if (body === undefined) refuse('the body is not JSON', 'Send one JSON value.');
  return nestsDeeperThan(body, DEEPEST_BODY)
    ? refuse(`the body nests deeper than ${DEEPEST_BODY}`, 'Flatten it.')
    : body;
}

function readBytes(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = (): void =>
      reject(
        new HttpRefusal(413, {
          code: 'body_too_large',
          message: 'the body is past the limit of 10 MiB',
          hint: 'Send less in one call.',
        }),
      );
    if (Number(request.headers['content-length']) > LARGEST_BODY) return tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    request
      .on('error', reject)
      .on('data', (chunk: Buffer) => ((size += chunk.length) > LARGEST_BODY ? tooLarge() : chunks.push(chunk)))
      .on('end', () => resolve(Buffer.concat(chunks.splice(0))));
  });
}
