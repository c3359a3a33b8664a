import { choice, described, flag, integer, list, positive, refined, table, text } from '@toolclad/config';
import type { Shape, ValueOf } from '@toolclad/config';
import { jwtShape, oidcShape } from './issuers.ts';
import { symbiontRuntimeKeys } from './symbiont-keys.ts';

const publicKey: Shape<string> = {
  jsonSchema: { type: 'string', pattern: '^[0-9a-fA-F]{64}$' },
  read(value, place) {
    const written = text.read(value, place);
    if (written === undefined || /^[\da-f]{64}$/i.test(written)) return written?.toLowerCase();
    return place.error('invalid_value', 'a key has 64 hexadecimal digits', 'Copy what `symbi audit key` prints.');
  },
};

const variableName = refined(text, (written, place) => {
  if (/^[a-z_]\w*$/i.test(written)) return written;
  // It is not quoted, since it may be the URL itself.
  return place.error('invalid_value', "this is not a variable's name", 'Write one like DATABASE_URL, and set it.');
});

const runtimeTable = table({
  listen: described('HOST:PORT, where port 0 picks a free one. --listen overrides it. Default: 127.0.0.1:8787.', text),
  public_url: described(
    'The origin by which clients reach it, if that is not the listener itself. Its name is then accepted as Host.',
    text,
  ),
  tls_cert: described(
    'A PEM file, read at the start. A listener beyond loopback needs this and tls_key, or tls_by_proxy.',
    text,
  ),
  tls_key: described("A PEM file with that certificate's key.", text),
  tls_by_proxy: described('A proxy in front provides TLS. Default: false.', flag),
  store: described(
    'Where tokens, approvals and journals are kept. postgres lets replicas share them. Default: file.',
    choice(['file', 'postgres']),
  ),
  database_url_env: described(
    "The variable with the URL of the database. In it, sslmode=require, prefer, verify-ca and verify-full all verify the server's certificate, and sslrootcert names a private CA. Default: DATABASE_URL.",
    variableName,
  ),
  trusted_keys: described(
    "The other replicas' public keys, whose journals in the database are believed.",
    list(publicKey),
  ),
  sign_in_link: described(
    'Print a link that signs one browser in to the console as an admin. Turn it off where others read the log. Default: true.',
    flag,
  ),
  max_runs: described('The most tokens with a run on one replica. A further one gets 503. Default: 1024.', positive),
  requests_per_minute: described(
    'For each token on each replica, with each message of a batch counted. A further request gets 429. Default: 120000.',
    positive,
  ),
  drain_seconds: described(
    'How long running and held calls may finish after SIGTERM, while new ones get 503. Default: 25.',
    integer({ minimum: 0, maximum: 3600 }),
  ),
  log_level: described(
    "The level of the service's log. trace and debug show what info does. SYMBI_LOG_LEVEL overrides it. Default: info.",
    choice(['trace', 'debug', 'info', 'warn', 'error', 'silent']),
  ),
  oidc: described('Signs operators in to the console at an OpenID provider.', oidcShape),
  jwt: described('Lets an agent bear the access token of an issuer.', jwtShape),
  ...symbiontRuntimeKeys,
});

export const runtimeShape = refined(runtimeTable, (settings, place) => {
  const { oidc, jwt } = settings;
  if (jwt?.audience !== undefined && jwt.audience === oidc?.client_id) {
    const message = "this is the console's client_id, so its ID tokens would pass for an agent's";
    place.at('jwt').at('audience').error('invalid_value', message, 'Give the agents an audience of their own.');
  }
  return settings;
});

export type RuntimeSettings = ValueOf<typeof runtimeShape> & {
  /** The project says that it has no service, so there is no default listener. */
  readonly disabled?: boolean;
};

export function databaseVariable({ database_url_env: variable = 'DATABASE_URL' }: RuntimeSettings): string {
  return variable;
}

/** Undefined unless the store is `postgres` and this process has its variable. */
export function databaseUrl(runtime: RuntimeSettings = {}): string | undefined {
  const variable = databaseVariable(runtime);
  if (runtime.store !== 'postgres' || !Object.hasOwn(process.env, variable)) return undefined;
  return process.env[variable]?.trim() || undefined;
}
