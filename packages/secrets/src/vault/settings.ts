import { choice, flag, table, text } from '@toolclad/config';
import type { Place, ValueOf } from '@toolclad/config';
import { isLoopbackHost } from '@toolclad/net';
import type { Uplink } from '@toolclad/net';
import { isKey } from '../secret-store.ts';
import { commonShape, complete, filled, inert, seconds, tagged, textThat } from '../shapes.ts';

const SERVICE_ACCOUNT_TOKEN = '/var/run/secrets/kubernetes.io/serviceaccount/token';

export type VaultAuth =
  | { readonly method: 'token'; readonly token: string }
  | { readonly method: 'approle'; readonly mount: string; readonly roleId: string; readonly secretId: string }
  | { readonly method: 'kubernetes'; readonly mount: string; readonly role: string; readonly tokenPath: string };

export interface VaultSettings {
  readonly type: 'vault';
  /** Without a trailing slash. */
  readonly url: string;
  readonly namespace?: string;
  readonly mount: string;
  readonly auth: VaultAuth;
  readonly tls: { readonly ca?: string; readonly client?: { readonly cert: string; readonly key: string } };
  /** In seconds: to connect, for one request, and for a login with all that follows it. */
  readonly timeouts: { readonly connect: number; readonly request: number; readonly total: number };
  /** The project's, and so no part of the store's digest. */
  readonly uplink?: Uplink;
}

type Locate = (path: string) => string;

const mountShape = textThat(
  (value) => isKey(withoutOuterSlashes(value)),
  'is not the path of a mount',
  'Write it as Vault lists it, such as "secret" or "teams/operations".',
);

const authShape = tagged('method', {
  token: complete({
    method: choice(['token']),
    token: textThat((value) => /^[!-~]+$/.test(value), 'is not a token', 'Paste it with no spaces or line breaks.'),
  }),
  approle: complete({ method: choice(['approle']), role_id: filled, secret_id: filled, mount_path: mountShape }, [
    'method',
    'role_id',
    'secret_id',
  ]),
  kubernetes: complete({ method: choice(['kubernetes']), role: filled, token_path: filled, mount_path: mountShape }, [
    'method',
    'role',
  ]),
});

const tlsShape = table({ ca_cert: filled, client_cert: filled, client_key: filled, skip_verify: flag });

export const vaultShape = complete(
  {
    type: choice(['vault']),
    url: text,
    namespace: textThat((value) => /^[!-~]*$/.test(value), 'is not a namespace', 'Write it in ASCII, without spaces.'),
    mount_path: mountShape,
    api_version: choice(['v2']),
    auth: authShape,
    tls: tlsShape,
    connection: table({
      connection_timeout_seconds: seconds,
      request_timeout_seconds: seconds,
      max_connections: inert,
    }),
    common: commonShape,
  },
  ['type', 'url', 'auth'],
);

export function vaultSettings(
  data: ValueOf<typeof vaultShape>,
  root: Place,
  locate: Locate,
): VaultSettings | undefined {
  const tls = tlsOf(data.tls ?? {}, root.at('tls'), locate);
  const url = urlOf(data.url, tls, root.at('url'));
  if (url === undefined) return undefined;
  return {
    type: 'vault',
    url,
    namespace: data.namespace || undefined,
    mount: withoutOuterSlashes(data.mount_path ?? 'secret'),
    auth: authOf(data.auth, locate),
    tls,
    timeouts: {
      connect: data.connection?.connection_timeout_seconds ?? 10,
      request: data.connection?.request_timeout_seconds ?? 30,
      total: data.common?.timeout_seconds ?? 30,
    },
  };
}

function tlsOf(tls: ValueOf<typeof tlsShape>, place: Place, locate: Locate): VaultSettings['tls'] {
  const { ca_cert: ca, client_cert: cert, client_key: key } = tls;
  if (!cert !== !key && !place.failed) {
    place.error('missing_key', 'client_cert and client_key go together in [tls]', 'Set both, or neither.');
  }
  if (tls.skip_verify) {
    const hint = "Remove it, and set ca_cert to the CA that signed Vault's certificate.";
    place.at('skip_verify').error('invalid_value', 'tls.skip_verify = true is refused', hint);
  }
  return { ca: ca && locate(ca), client: cert && key ? { cert: locate(cert), key: locate(key) } : undefined };
}

function urlOf(written: string, tls: VaultSettings['tls'], place: Place): string | undefined {
  const url = URL.parse(written);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    const hint = 'Write it as "https://vault.example.com:8200", with no user, query or fragment.';
    return place.error('invalid_value', 'url is not the address of a server', hint);
  }
  if (url.protocol === 'http:' && (tls.ca || tls.client)) {
    return place.error('invalid_value', '[tls] names certificates, but url is not https', 'Use https, or remove them.');
  }
  if (url.protocol === 'http:' && !isLoopbackHost(url.hostname)) {
    place.warn('store_without_tls', 'secrets will cross the network unencrypted', 'Use an https url.');
  }
  return withoutOuterSlashes(url.href);
}

function authOf(auth: ValueOf<typeof authShape>, locate: Locate): VaultAuth {
  if (auth.method === 'token') return auth;
  const mount = withoutOuterSlashes(auth.mount_path ?? auth.method);
  return auth.method === 'approle'
    ? { method: auth.method, mount, roleId: auth.role_id, secretId: auth.secret_id }
    : { method: auth.method, mount, role: auth.role, tokenPath: locate(auth.token_path ?? SERVICE_ACCOUNT_TOKEN) };
}

function withoutOuterSlashes(path: string): string {
  return path.replace(/^\/|\/$/g, '');
}
