import { invalidRequest } from './request.ts';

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
