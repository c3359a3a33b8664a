import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** A run of addresses. A single address is a range of one. */
export interface IpRange {
  /** Canonical: dotted decimal or RFC 5952, with the IPv4-mapped spelling turned into IPv4. */
  readonly text: string;
  /** Both families share one number line, with IPv4 at its mapped place, so no spelling can slip past a range. */
  readonly first: bigint;
  readonly last: bigint;
}

const MAPPED_PREFIX_BITS = 96;
export const MAPPED_BASE = 0xffffn << 32n;

/** One address. Octal, hex and short forms are refused, because programs disagree on what they mean. */
export function parseAddress(text: string): IpRange | undefined {
  const value = numberOf(text);
  return value === undefined ? undefined : { text: spell(value), first: value, last: value };
}

/** `ADDRESS/PREFIX`. Host bits may be set: they stay in `text`, and the range is the whole network. */
export function parseRange(text: string): IpRange | undefined {
  const [, address = '', length = ''] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  const value = numberOf(address);
  const prefix = Number(length) + (isIP(address) === 4 ? MAPPED_PREFIX_BITS : 0);
  if (value === undefined || prefix > 128) return undefined;

  const hostBits = (1n << BigInt(128 - prefix)) - 1n;
  const canonical =
    isMapped(value) && prefix >= MAPPED_PREFIX_BITS
      ? `${spell(value)}/${prefix - MAPPED_PREFIX_BITS}`
      : `${spellIpv6(value)}/${prefix}`;
  return { text: canonical, first: value & ~hostBits, last: value | hostBits };
}

export function isInRanges(address: string, ranges: readonly IpRange[]): boolean {
  const value = numberOf(address);
  return value !== undefined && ranges.some(({ first, last }) => first <= value && value <= last);
}

/** The first and the last address of a range. */
export function endsOf({ first, last }: IpRange): [string, string] {
  return [spell(first), spell(last)];
}

function numberOf(text: string): bigint | undefined {
  const family = text.includes('%') ? 0 : isIP(text);
  if (family === 0) return undefined;
  // The URL parser goes first because ipaddr.js reads `::1.2.3.4` as a mapped address, which it is not.
  const bytes = ipaddr.parse(family === 4 ? text : new URL(`http://[${text}]`).hostname.slice(1, -1)).toByteArray();
  return BigInt(`0x${Buffer.from(bytes).toString('hex')}`) + (family === 4 ? MAPPED_BASE : 0n);
}

function isMapped(value: bigint): boolean {
  return value >> 32n === 0xffffn;
}

function spell(value: bigint): string {
  return isMapped(value) ? bytesOf(value).slice(-4).join('.') : spellIpv6(value);
}

function spellIpv6(value: bigint): string {
  return new ipaddr.IPv6(bytesOf(value)).toRFC5952String();
}

function bytesOf(value: bigint): number[] {
  return [...Buffer.from(value.toString(16).padStart(32, '0'), 'hex')];
}

const LONGEST_NAME = 253;
const LABEL = /^(?!-)[\w-]{1,63}(?<!-)$/;
/** A resolver reads `2130706433` and `0x7f.1` as addresses, and nmap `10.0.1.1-9` as a range. */
const NUMBER = /^([\d-]+|0x[\da-f]*)$/i;

/** An ASCII host name, in lower case and without a final dot. */
export function parseHostName(text: string): string | undefined {
  const name = text.endsWith('.') ? text.slice(0, -1) : text;
  if (name.length > LONGEST_NAME) return undefined;
  const labels = name.split('.');
  const valid = labels.every((label) => LABEL.test(label)) && !NUMBER.test(labels.at(-1) ?? '');
  return valid ? name.toLowerCase() : undefined;
}

/** An address or a host name in its one spelling. An IPv6 address may stand in brackets, as it does in a URL. */
export function canonicalHost(text: string): string | undefined {
  return parseAddress(text.replace(/^\[([^:]*:.*)]$/, '$1'))?.text ?? parseHostName(text);
}
