import { isIP } from 'node:net';
import { bypasses } from './bypass.ts';
import { classifyAddress, isLocalhostName } from './classify.ts';
import { hostOf, portOf } from './route.ts';
import type { CompanyProxy, Route, Uplink } from './route.ts';

const PROXY_VARIABLES = /^(https?|all)_proxy$/i;

/**
 * The route to an origin that no capability covers. It is private only where the author plainly meant that, or a public
 * name could be pointed at an internal service.
 */
export function routeTo(origin: string, uplink: Uplink): Route {
  const host = hostOf(origin);
  const meant = isIP(host) !== 0 || ['localhost', ...(uplink.privateHosts ?? [])].includes(host.replace(/\.$/, ''));
  return { origin, reach: meant ? 'private' : 'public', uplink };
}

/**
 * The route to a URL that a server named, or nothing if it may not name that. Only an internal server may name another
 * internal one, and plain HTTP goes nowhere else.
 */
export function routeNamedBy(server: Route, url: URL): Route | undefined {
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  const route = routeTo(url.origin, server.uplink ?? {});
  if (isInternal(route)) return isInternal(server) ? route : undefined;
  return url.protocol === 'https:' && !isLocalhostName(hostOf(url.origin)) ? { ...route, reach: 'public' } : undefined;
}

function isInternal({ origin, reach }: Route): boolean {
  const host = hostOf(origin);
  return reach === 'private' && !(isIP(host) && classifyAddress(host) === 'public');
}

/** The proxy that serves an origin, which is at `addresses` if those are known. Its loopback is not ours. */
export function proxyFor(
  { origin, uplink: { proxy } = {} }: Pick<Route, 'origin' | 'uplink'>,
  addresses?: readonly string[],
): CompanyProxy | undefined {
  if (!proxy) return undefined;
  const host = hostOf(origin);
  const known = addresses ?? (isIP(host) ? [host] : []);
  return isLoopback(host, known) || bypasses(proxy.bypass, host, portOf(origin), known) ? undefined : proxy;
}

function isLoopback(host: string, addresses: readonly string[]): boolean {
  if (isLocalhostName(host)) return true;
  return addresses.length > 0 && addresses.every((address) => classifyAddress(address) === 'loopback');
}

/** The names of the proxy variables that are set. Other programs heed them, and we do not. */
export function ignoredProxyVariables(): string[] {
  return Object.keys(process.env).filter((name) => PROXY_VARIABLES.test(name) && process.env[name]);
}

/** What to add to the hint of a failed connection, where the lack of a proxy may be its cause. */
export function proxyAdvice({ origin, uplink }: Pick<Route, 'origin' | 'uplink'>): string {
  const host = hostOf(origin);
  if (uplink?.proxy || isLoopback(host, isIP(host) ? [host] : [])) return '';
  const [variable] = ignoredProxyVariables();
  const opening = variable ? `${variable} has no effect on symbi:` : 'Behind a proxy,';
  return ` ${opening} set proxy under [network] in symbiont.toml.`;
}
