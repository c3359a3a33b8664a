import type { IncomingMessage } from 'node:http';
import { isJsonObject, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { HttpRefusal, readJson } from '../http.ts';

export function requireOnly(parameters: readonly string[], query: URLSearchParams): void {
  const name = [...query.keys()].find((each, index, all) => !parameters.includes(each) || all.indexOf(each) < index);
  if (name === undefined) return;
  throw invalidRequest(
    `the parameter ${quoted(name)} is ${parameters.includes(name) ? 'given twice' : 'not known'}`,
    parameters.length > 0
      ? `This route takes ${new Intl.ListFormat('en-GB').format(parameters)}, once each.`
      : 'This route takes none.',
  );
}

/** The body, which may have only the example's keys, each with a value of the example's type. */
export async function bodyLike<Body extends JsonObject>(
  example: Body,
  request: IncomingMessage,
  defaults: Partial<Body> = {},
): Promise<Body> {
  const hint = `Send JSON like ${JSON.stringify(example)}.`;
  const given = (await readJson(request)) ?? {};
  if (!isJsonObject(given)) throw invalidRequest('the body is not an object', hint);
  const body: JsonObject = { ...defaults, ...given };
  for (const key of Object.keys({ ...body, ...example })) {
    if (!Object.hasOwn(example, key)) throw invalidRequest(`${quoted(key)} is not a known key`, hint);
    if (typeof body[key] !== typeof example[key])
      throw invalidRequest(`${quoted(key)} is missing, or of the wrong type`, hint);
  }
  return body as Body;
}

/** For a `catch`: a problem with one of these codes is the operator's to see. */
export function blaming(statuses: Readonly<Record<string, number>>, otherwise?: number): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ToolCladError)) throw error;
    const status = statuses[error.code] ?? otherwise;
    throw status === undefined ? error : new HttpRefusal(status, error);
  };
}

export function invalidRequest(message: string, hint: string): HttpRefusal {
  return new HttpRefusal(400, { code: 'invalid_request', message, hint });
}
