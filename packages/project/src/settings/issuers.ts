import { AGENT_NAME } from '@toolclad/agent-file';
import { described, integer, list, refined, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';
import { isLoopbackHost } from '@toolclad/net';
import { secretReference } from './approval.ts';
import { claimsShape } from './claims.ts';

const issuer = refined(text, (written, place) => {
  const url = URL.parse(written);
  const isLocal = url?.protocol === 'http:' && isLoopbackHost(url.hostname);
  const isBare = url && !url.username && !url.password && !/[?#]|\/\.well-known\//.test(written);
  if (isBare && (isLocal || url.protocol === 'https:')) return written;
  const hint = 'Write the iss of its tokens, such as https://id.example.com. Plain http is only for loopback.';
  return place.error('invalid_value', "this is not an issuer's https URL", hint);
});

const scope = refined(text, (written, place) =>
  /^[!#-[\]-~]+$/.test(written)
    ? written
    : place.error('invalid_value', 'this is not one scope', 'Write each by itself, with no space or quote.'),
);

const agent = refined(text, (written, place) =>
  AGENT_NAME.test(written)
    ? written
    : place.error('invalid_name', 'this cannot name an agent', 'Use at most 64 letters, digits, _ and -.'),
);

const filled = refined(text, (written, place) =>
  written.trim() ? written : place.error('invalid_value', `${place.name} is empty`, 'Write a value, or remove it.'),
);

export const oidcShape = refined(
  table(
    {
      issuer: described("The provider's URL, which is https except on loopback.", issuer),
      client_id: described("The console's id at the provider.", filled),
      client_secret: described('"{_secret:name}". A public client has none.', secretReference),
      scopes: described(
        'Asked for beside openid. Some providers need groups here. Default: profile and email.',
        list(scope),
      ),
      groups_claim: described(
        "The top-level claim with a person's groups, in the ID token or else the user info. Default: groups.",
        filled,
      ),
      viewer: described('The groups whose members may read.', list(filled)),
      approver: described('The groups whose members may also answer held calls, and pause.', list(filled)),
      admin: described('The groups whose members may also resume, and revoke tokens.', list(filled)),
      sign_in_seconds: described(
        'How long a sign-in lasts, with the groups that it began with. Default: 28800, which is 8 hours.',
        integer({ minimum: 1, maximum: 7 * 86_400 }),
      ),
    },
    { required: ['issuer', 'client_id'] },
  ),
  (settings, place) => {
    if (!place.failed && ![settings.viewer, settings.approver, settings.admin].some((groups) => groups?.length))
      place.error('missing_key', 'no group has a role, so nobody could sign in', 'Add admin = ["GROUP"].');
    return settings;
  },
);

export const jwtShape = table(
  {
    issuer: described('The iss of the tokens: a URL, which is https except on loopback.', issuer),
    agent: described('The agent that the bearer of such a token calls tools as.', agent),
    audience: described(
      "What a token's aud must have. Do not use the id of a client that people sign in to, whose ID tokens have it too. Default: the service's URL with /mcp.",
      filled,
    ),
    scopes: described('Clients are told to ask for these, and a token must have them all.', list(scope)),
    claims: described(
      'The claims that policies see in `principal.claims`, each with its type: string, strings, integer or boolean. A token with a claim of another type is refused.',
      claimsShape,
    ),
  },
  { required: ['issuer', 'agent'] },
);

export type OidcSettings = ValueOf<typeof oidcShape>;
export type JwtSettings = ValueOf<typeof jwtShape>;
