import type { IncomingMessage } from 'node:http';
import { isJsonObject, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject, Problem } from '@toolclad/contract/internal';
import type { OperatorRole } from '@toolclad/store';
import { HttpRefusal, readJson } from '../http.ts';
import { requireRole } from './operator.ts';
import type { Operator } from './operator.ts';

/** A request from an operator. */
interface Asked {
  readonly request: IncomingMessage;
  readonly operator: Operator;
  /** What stood for each `*` of the route. */
  readonly ids: readonly string[];
  readonly query: URLSearchParams;
  /** Aborts when the client has gone. */
  readonly signal: AbortSignal;
}

type Route = (asked: Asked) => object | Promise<object>;

/**
 * By `ROLE METHOD /path?name&name`, where the role is the least that may ask, `*` is any one segment and the names are
 * all that the query may have. Each gives JSON, or the bytes of a PNG.
 */
export type Routes = Readonly<Record<`${OperatorRole} ${string}`, Route>>;

/** Throws a 404 or a 405 if there is none, a 403 for too low a role, and a 400 for a query that it would not heed. */
export function findRoute(
  routes: Routes,
  operator: Operator,
  method: string,
  path: string,
  query: URLSearchParams,
): [Route, ids: string[]] {
  const allowed: string[] = [];
  for (const [key, route] of Object.entries(routes)) {
    const [least, verb = '', pattern = '', ...parameters] = key.split(/[ ?&]/);
    const match = new RegExp(`^${pattern.replaceAll('*', '([\\w.-]{1,200})')}$`).exec(path);
    if (!match) continue;
    if (verb === method) {
      requireRole(operator, least as OperatorRole);
      requireOnly(parameters, query);
      return [route, match.slice(1)];
    }
    allowed.push(verb);
  }
  throw allowed.length > 0 ? wrongMethod(allowed) : nothingHere();
}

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

export function nothingHere(): HttpRefusal {
  return new HttpRefusal(404, { code: 'not_found', message: 'there is nothing here', hint: 'MCP is served at /mcp.' });
}

export function wrongMethod(allowed: readonly string[]): HttpRefusal {
  const allow = allowed.join(', ');
  const problem: Problem = {
    code: 'method_not_allowed',
    message: 'this route has no such method',
    hint: `It has ${allow}.`,
  };
  return new HttpRefusal(405, problem, { allow });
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

const DEFAULT_LIMIT = 50;
const LARGEST_LIMIT = 200;
const PAGE_CHARACTERS = 4 * 1024 * 1024;

export interface Page<Item> {
  readonly items: readonly Item[];
  /** The `offset` of the next page, if there is one. */
  readonly next: number | null;
}

export function windowOf(query: URLSearchParams): { offset: number; limit: number } {
  return {
    offset: integerIn(query, 'offset', 0, Number.MAX_SAFE_INTEGER) ?? 0,
    limit: integerIn(query, 'limit', 1, LARGEST_LIMIT) ?? DEFAULT_LIMIT,
  };
}

/** The page that `offset` and `limit` ask for. */
export function pageOf<Item>(all: readonly Item[], query: URLSearchParams): Page<Item> {
  const { offset, limit } = windowOf(query);
  return pageFrom({ items: all.slice(offset, offset + limit), more: all.length > offset + limit }, offset);
}

/** It ends early once it is large, but always gets on by an item. */
export function pageFrom<Item>({ items, more }: { items: readonly Item[]; more: boolean }, offset: number): Page<Item> {
  let size = 0;
  const last = items.findIndex((item) => (size += JSON.stringify(item).length) > PAGE_CHARACTERS);
  const kept = last === -1 ? items : items.slice(0, last + 1);
  return { items: kept, next: more || kept.length < items.length ? offset + kept.length : null };
}

function integerIn(query: URLSearchParams, name: string, least: number, most: number): number | undefined {
  const given = query.get(name);
  if (given === null) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  const hint = 'Page with `limit`, and with the last `next` as `offset`.';
  throw invalidRequest(`${name} is not a whole number from ${least} to ${most}`, hint);
}

export function invalidRequest(message: string, hint: string): HttpRefusal {
  return new HttpRefusal(400, { code: 'invalid_request', message, hint });
}
