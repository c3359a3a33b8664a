import { canonicalHost, parseAddress, parseHostName, parseRange } from '@toolclad/net';
import { reject } from './base-type.ts';
import type { BaseType } from './base-type.ts';
import { textOf } from './text-types.ts';

const DEFAULT_SCHEMES = ['http', 'https'];
const TARGET = { kind: 'string', jsonSchema: { type: 'string' }, alwaysScoped: true } as const;

export const ipAddress: BaseType = {
  ...TARGET,
  normalise: (value) =>
    parseAddress(textOf(value))?.text ?? reject('must be an IPv4 or IPv6 address, with no octal, hex or short form'),
};

export const cidr: BaseType = {
  ...TARGET,
  normalise: (value) => parseRange(textOf(value))?.text ?? reject('must be a CIDR range, such as 10.0.1.0/24'),
};

export const scopeTarget: BaseType = { ...TARGET, normalise: (value) => targetOf(textOf(value)) };

export const url: BaseType = {
  kind: 'string',
  jsonSchema: { type: 'string' },
  normalise(value, { schemes = DEFAULT_SCHEMES }) {
    const parsed = URL.parse(textOf(value)) ?? reject('must be an absolute URL');
    if (!schemes.includes(parsed.protocol.slice(0, -1)))
      reject(`must be a URL with the scheme ${schemes.join(' or ')}`);
    if (parsed.username || parsed.password) reject('must be a URL without a user name or password');
    return parsed.href;
  },
};

export function targetOf(text: string): string {
  const target = (parseAddress(text) ?? parseRange(text))?.text ?? parseHostName(text);
  if (target === undefined) reject('must be one IP address, CIDR range or ASCII host name, with no wildcard or space');
  // Punycode spells names that look like others to the person who approves the call.
  if (/(^|\.)xn--/.test(target)) reject('must not have a punycode label');
  return target;
}

/** The parser lets through hosts such as `{a,b}.example.com`, which curl would expand, so the host is checked again. */
export function hostOf(href: string): string {
  return canonicalHost(new URL(href).hostname) ?? reject('must be a URL with a plain host name or address');
}
