import { isIP } from 'node:net';
import { canonicalHost, parseAddress } from './address.ts';
import type { Route } from './route.ts';

const WEB_PORTS = [80, 443];

interface Entry {
  /** Canonical. */
  readonly host: string;
  /** It stands for every name below the host, and not for the host itself. */
  readonly below: boolean;
  readonly port?: number;
}

/** Reads `name`, `*.name` or an address, each with an optional `:port`. An IPv6 address stands in brackets. */
export function parseHostEntry(text: string): Entry | undefined {
  const [, star, bracketed, plain, port] = /^(\*\.)?(?:\[(.+)\]|([^:]+))(?::([1-9]\d{0,4}))?$/.exec(text) ?? [];
  const host = bracketed === undefined ? canonicalHost(plain ?? '') : parseAddress(bracketed)?.text;
  if (host === undefined || Number(port) > 65_535 || (star && (isIP(host) || !host.includes('.')))) return undefined;
  return { host, below: star !== undefined, port: port === undefined ? undefined : Number(port) };
}

/** Which addresses a list of such entries lets a host lead to. Only an exact `host:port` admits a private one. */
export function reachUnder(list: readonly string[], asked: string, port: number): Route['reach'] | undefined {
  const host = canonicalHost(asked);
  const matches = list
    .flatMap((text) => parseHostEntry(text) ?? [])
    .filter((entry) => (entry.below ? host?.endsWith(`.${entry.host}`) : host === entry.host))
    .filter((entry) => (entry.port === undefined ? WEB_PORTS.includes(port) : entry.port === port));
  if (matches.length === 0) return undefined;
  return matches.some((entry) => !entry.below && entry.port !== undefined) ? 'private' : 'public';
}
