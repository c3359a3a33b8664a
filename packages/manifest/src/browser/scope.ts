import type { Place } from '@toolclad/config';
import type { Problem } from '@toolclad/contract/internal';
import { canonicalHost, classifyAddress, isLocalhostName, parseAddress, portOf } from '@toolclad/net';

/** Where a browser may connect. Hosts are canonical, and a pattern has `*` as its first or last label. */
export interface BrowserScope {
  readonly allowed: readonly string[];
  readonly blocked: readonly string[];
  readonly allowExternal: boolean;
  readonly privateOrigins: readonly string[];
}

const FAULTS = {
  scheme: ['is not an http or https URL', 'A browser opens nothing else.'],
  blocked_domain: ['is blocked', 'It is listed under blocked_domains in [browser.scope].'],
  out_of_scope: ["is outside the browser's scope", 'An operator can list it under allowed_domains in [browser.scope].'],
  private_address: [
    'leads to a private address',
    'An operator can list its origin under private_origins in [browser.network].',
  ],
  reserved_address: ['leads to a reserved address', 'No tool may reach such an address.'],
} as const;

export type ScopeFault = keyof typeof FAULTS;

/** `private` admits private addresses too. Whoever resolves a name must hold its addresses to the reach. */
export type Verdict = { readonly reach: 'public' | 'private'; readonly fault?: never } | { readonly fault: ScopeFault };

/** Judges a URL as it is written, and looks nothing up. */
export function urlVerdict(scope: BrowserScope, href: string): Verdict {
  const url = URL.parse(href);
  if (!url || !['http:', 'https:'].includes(url.protocol)) return { fault: 'scheme' };
  return hostVerdict(scope, url.hostname, scope.privateOrigins.includes(url.origin));
}

/** Judges a connection, whose scheme is not known. */
export function endpointVerdict(scope: BrowserScope, host: string, port: number): Verdict {
  const granted = scope.privateOrigins.some((origin) => {
    const url = new URL(origin);
    const own = portOf(origin);
    return own === port && canonicalHost(url.hostname) === canonicalHost(host);
  });
  return hostVerdict(scope, host, granted);
}

export function scopeProblem(subject: string, fault: ScopeFault): Problem {
  const [rule, hint] = FAULTS[fault];
  return { code: 'out_of_scope', message: `${subject} ${rule}`, hint };
}

/** The one spelling of a URL's host that policies see. Empty where it has none. */
export function domainOf(href: string): string {
  const url = URL.parse(href.replace(/^blob:/, ''));
  return (url && /^https?:$/.test(url.protocol) && canonicalHost(url.hostname)) || '';
}

function hostVerdict({ allowed, blocked, allowExternal }: BrowserScope, written: string, granted: boolean): Verdict {
  const host = canonicalHost(written);
  if (host === undefined) return { fault: 'out_of_scope' };
  if (blocked.some((pattern) => covers(pattern, host))) return { fault: 'blocked_domain' };
  if (!allowExternal && !allowed.some((pattern) => covers(pattern, host))) return { fault: 'out_of_scope' };

  const kind = parseAddress(host) ? classifyAddress(host) : isLocalhostName(host) ? 'loopback' : 'public';
  if (kind !== 'public' && kind !== 'private' && kind !== 'loopback') return { fault: 'reserved_address' };
  if (granted) return { reach: 'private' };
  return kind === 'public' ? { reach: 'public' } : { fault: 'private_address' };
}

function covers(pattern: string, host: string): boolean {
  if (pattern.startsWith('*.')) return host.endsWith(pattern.slice(1));
  return pattern.endsWith('.*') ? host.startsWith(pattern.slice(0, -1)) : host === pattern;
}

/** Reads an origin from a manifest. */
export function originOf(entry: string, place: Place): string | undefined {
  const url = URL.parse(entry);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && canonicalHost(url.hostname))
    return url.origin;
  // The text is not quoted, since it may hold a password.
  return place.error(
    'invalid_value',
    'this is not an http or https origin',
    'Write it like http://127.0.0.1:8080, with no path, user or wildcard.',
  );
}
