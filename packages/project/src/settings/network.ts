import { described, list, refined, table, text } from '@toolclad/config';
import type { Place } from '@toolclad/config';
import { orUndefined } from '@toolclad/contract/internal';
import { parseBypass } from '@toolclad/net';
import type { Bypass } from '@toolclad/net';

/** @public */
export interface ProxySettings {
  readonly origin: string;
  /** `secret` is the name in `{_secret:NAME}`. */
  readonly login?: { readonly user: string; readonly secret: string };
}

/** No fault quotes the text, which may hold a password. */
function proxyOf(written: string, place: Place): ProxySettings | undefined {
  const [, scheme = '', userinfo, server = ''] = /^(\w+:\/\/)?(?:(.*)@)?(.*)$/s.exec(written) ?? [];
  const [, name = '', secret] = /^([^:{}]+):\{_secret:([\w-]{1,64})\}$/.exec(userinfo ?? '') ?? [];
  if (userinfo !== undefined && secret === undefined) {
    const message = "the proxy's password must be a {_secret:NAME}, since tools can read this file";
    const hint = 'Write "http://USER:{_secret:NAME}@HOST:PORT", and declare NAME under [credentials].';
    return place.error('invalid_value', message, hint);
  }
  const url = URL.parse(scheme + server);
  if (!url || !/^https?:$/.test(url.protocol) || !scheme || url.href !== `${url.origin}/`) {
    const hint = 'Write it like "http://proxy.corp:3128". SOCKS and PAC files are not supported.';
    return place.error('invalid_value', 'proxy is not the address of an http or https proxy', hint);
  }
  const user = orUndefined(() => decodeURIComponent(name)) ?? name;
  return { origin: url.origin, login: secret === undefined ? undefined : { user, secret } };
}

const bypass = refined(text, (written, place): Bypass | undefined => {
  const hint = 'Write one to an item: wiki.corp, .corp, wiki.corp:8443, 10.0.0.7 or 10.0.0.0/8.';
  const message = 'this entry of no_proxy is no name, address or range';
  return parseBypass(written.trim()) ?? place.error('invalid_value', message, hint);
});

export const networkShape = table({
  proxy: described(
    'Such as http://proxy.corp:3128, or http://USER:{_secret:NAME}@proxy.corp:3128.',
    refined(text, proxyOf),
  ),
  no_proxy: described('The names, suffixes, addresses and ranges that are reached directly.', list(bypass)),
  ca_certs: described('PEM files with CAs to trust, beside the usual ones.', list(text)),
});
