import type { IncomingMessage } from 'node:http';
import type { Problem } from '@toolclad/contract/internal';
import type { OperatorRole } from '@toolclad/store';
import { HttpRefusal } from '../http.ts';
import { requireRole } from './operator.ts';
import type { Operator } from './operator.ts';
import { requireOnly } from './request.ts';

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
