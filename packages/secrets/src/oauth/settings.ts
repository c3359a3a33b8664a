import { choice, described, list, record, refined, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';
import { versionLabel } from '../credential.ts';
import { complete, filled, textThat } from '../shapes.ts';

/** The protocol's own parameters, which `parameters` would otherwise override. */
const RESERVED =
  /^(client_(id|secret)|code(_.*)?|grant_type|redirect_uri|refresh_token|response_(type|mode)|scope|state)$/;
const FOR_SIGN_IN = ['authorization_url', 'redirect_uri'] as const;

const endpoint = textThat(
  (written) => {
    const url = URL.parse(written);
    return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.hash;
  },
  'is not an http or https URL, or has a user name',
  'Write it like https://login.example.com/oauth/token.',
);

const loopbackUrl = textThat(
  (written) => /^http:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(\/[^?#]*)?$/.test(written) && URL.canParse(written),
  'is not an http URL on this machine',
  'Write it like http://127.0.0.1:8765/callback.',
);

export const isScope = (written: string): boolean => /^[!#-[\]-~]+$/.test(written);

const scope = textThat(isScope, 'is not one scope', 'List each scope by itself.');

const oauthTable = complete(
  {
    source: described('oauth2 is an access token that symbi fetches and renews.', choice(['oauth2'])),
    grant: described(
      'authorization_code acts as a person, after `symbi login`. Default: client_credentials.',
      choice(['client_credentials', 'authorization_code']),
    ),
    token_url: described(
      "The provider's token endpoint. It follows the address rules of HTTP tools, and a public one needs HTTPS.",
      endpoint,
    ),
    client_id: described('The id under which the provider registered the client.', filled),
    client_secret: described(
      "The name of the credential that holds the client's secret. A public client has none.",
      filled,
    ),
    client_auth: described('Where the client secret is sent. Default: basic.', choice(['basic', 'body'])),
    scopes: described(
      'The scopes to ask for, one to an item. Most providers give a refresh token only for offline_access.',
      list(scope),
    ),
    parameters: described(
      'Further parameters that the provider asks for, such as audience. Google gives a refresh token only for ' +
        'access_type = "offline".',
      record(text),
    ),
    authorization_url: described("Where a person signs in. Default: from the provider's metadata.", endpoint),
    redirect_uri: described(
      'Where the browser returns after a sign-in. Default: http://127.0.0.1/callback, on any free port.',
      loopbackUrl,
    ),
    version: versionLabel,
  },
  ['source', 'token_url', 'client_id'],
);

export const oauthShape = refined(oauthTable, (settings, place) => {
  for (const name of settings.parameters?.keys() ?? []) {
    if (RESERVED.test(name))
      place.at('parameters', name).key.error('invalid_value', `symbi sets ${name}`, 'Remove it.');
  }
  if (settings.grant === 'authorization_code' || place.failed) return settings;
  const hint = 'To have a person sign in, set grant = "authorization_code".';
  for (const key of FOR_SIGN_IN.filter((candidate) => candidate in settings))
    place.at(key).key.error('invalid_value', `${key} does not go with client_credentials`, hint);
  if (settings.client_secret === undefined) {
    const message = 'client_credentials needs a client_secret';
    place.at('client_secret').error('missing_key', message, `Name the credential that holds it. ${hint}`);
  }
  return settings;
});

export type OAuthSettings = ValueOf<typeof oauthShape>;

const serverOAuthTable = table({
  client_id: described(
    'For a provider that does not register clients by itself. It may be the URL of a client ID metadata document.',
    filled,
  ),
  client_secret: described('A credential\'s name, or "{_secret:name}".', filled),
  scopes: described(
    'The scopes to ask for. The server cannot ask for more. Default: those that it asks for.',
    list(scope),
  ),
  redirect_uri: described(
    'Where the browser returns after a sign-in. Default: http://127.0.0.1/callback, on any free port.',
    loopbackUrl,
  ),
});

/** Reads `oauth` of a remote MCP server. */
export const serverOAuthShape = refined(serverOAuthTable, (settings, place) =>
  settings.client_secret !== undefined && settings.client_id === undefined && !place.failed
    ? place.at('client_id').error('missing_key', 'client_secret needs a client_id', 'Add the one that it belongs to.')
    : settings,
);

export type ServerOAuthSettings = ValueOf<typeof serverOAuthTable>;

/** What is asked for: in the token request of a client, or on the page where a person signs in. */
export function wishOf({ scopes = [], parameters }: OAuthSettings): Record<string, string> {
  const further = Object.fromEntries([...(parameters ?? [])].map(([name, value = '']) => [name, value]));
  return { ...further, ...(scopes.length > 0 && { scope: scopes.join(' ') }) };
}
