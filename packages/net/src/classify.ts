import { MAPPED_BASE, parseAddress, parseRange } from './address.ts';
import type { IpRange } from './address.ts';

/** @public Where an address leads. Only `public` is on the internet, and `reserved` is whatever no service should be at. */
export type AddressClass = 'public' | 'loopback' | 'private' | 'link_local' | 'metadata' | 'reserved';

/** The IANA special-purpose registries, and the clouds' credential endpoints. The first range that fits decides. */
const TABLE: [AddressClass, string][] = [
  ['metadata', '169.254.169.254/32 169.254.170.2/32 100.100.100.200/32 168.63.129.16/32 192.0.0.192/32'],
  ['metadata', 'fd00:ec2::/32 fd20:ce::254/128 fd00:c1::a9fe:a9fe/128'],
  ['loopback', '127.0.0.0/8 ::1/128'],
  ['link_local', '169.254.0.0/16 fe80::/10'],
  ['private', '10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7'],
  ['reserved', '0.0.0.0/8 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24'],
  ['reserved', '224.0.0.0/3 2001::/23 2001:db8::/32 3fff::/20'],
  ['public', '0.0.0.0/0 2000::/3'],
];
/** Parsed on first use, since Node takes milliseconds to ready its pattern for IPv6. */
let ranges: ReturnType<typeof rangesOf> | undefined;

/** A gateway turns these into the IPv4 address within, so they would otherwise be a way around every rule above. */
const NAT64_PREFIX = 0x64ff9bn << 64n;
const SIX_TO_FOUR_PREFIX = 0x2002n;

/** Classifies an IPv4 or IPv6 address. Text that is no plain address is `reserved`. */
export function classifyAddress(address: string): AddressClass {
  const value = parseAddress(address)?.first;
  if (value === undefined) return 'reserved';
  const subject = embeddedIpv4(value) ?? value;
  ranges ??= TABLE.flatMap(rangesOf);
  return ranges.find(({ first, last }) => first <= subject && subject <= last)?.kind ?? 'reserved';
}

/**
 * Whether a host is surely this machine, so that plain HTTP to it stays here. It takes a URL's host name or a canonical
 * host. The class `loopback` is wider, since it is for refusing: it has addresses that lead through a gateway.
 */
export function isLoopbackHost(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

/** Whether a name is kept for loopback (RFC 6761), and so is never public. Not every resolver keeps it there. */
export function isLocalhostName(host: string): boolean {
  return /(^|\.)localhost\.?$/.test(host);
}

function embeddedIpv4(value: bigint): bigint | undefined {
  if (value >> 32n === NAT64_PREFIX) return MAPPED_BASE + BigInt.asUintN(32, value);
  return value >> 112n === SIX_TO_FOUR_PREFIX ? MAPPED_BASE + BigInt.asUintN(32, value >> 80n) : undefined;
}

function rangesOf([kind, texts]: [AddressClass, string]): (IpRange & { kind: AddressClass })[] {
  return texts.split(' ').map((text) => {
    const range = parseRange(text);
    if (!range) throw new Error(`${text} is no range.`);
    return { kind, ...range };
  });
}
