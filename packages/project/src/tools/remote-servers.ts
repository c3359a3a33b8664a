import type { KeyPath } from '@toolclad/config';
import { didYouMean } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { SECRET_PLACEHOLDER } from '@toolclad/exec-mcp';
import type { RemoteEndpoint, ServerSettings } from '@toolclad/exec-mcp';
import { routeTo } from '@toolclad/net';
import { openCredential, serverLogin } from '@toolclad/secrets';
import type { CredentialSource } from '@toolclad/secrets';
import type { Layout, Setup } from '../layout.ts';
import { secretNamed } from '../settings/approval.ts';
import { locateState } from '../settings/state-dir.ts';
import { namedCredentials } from './credentials.ts';

type Surroundings = Pick<Setup, 'secrets' | 'profile'> & Pick<Layout, 'files' | 'settings' | 'uplink'>;

/** Reports a fault at one of a server's keys. */
export type Refuse = (key: KeyPath, problem: Problem) => undefined;

export function remoteEndpoint(
  name: string,
  server: ServerSettings & { url: string },
  around: Surroundings,
  refuse: Refuse,
): RemoteEndpoint {
  const { url, transport, credential, oauth: settings = {} } = server;
  const { files, uplink, secrets } = around;
  const parsed = URL.parse(url);
  const isUsable = parsed && ['http:', 'https:'].includes(parsed.protocol) && !parsed.username && !parsed.password;
  if (!isUsable) {
    const hint = 'Write it like https://mcp.example.com/mcp.';
    refuse(['url'], { code: 'invalid_value', message: 'the url is not http or https, or has a user name', hint });
    return { url, route: routeTo('https://invalid', uplink), headers: {}, secrets };
  }
  const route = routeTo(parsed.origin, uplink);
  if (route.reach === 'public' && !route.origin.startsWith('https:'))
    refuse(['url'], {
      code: 'invalid_value',
      message: 'a public server must use https',
      hint: 'Write https://, or list an internal name in [http] private_hosts.',
    });
  const headers = Object.fromEntries([...(server.headers ?? [])].map(([header, value = '']) => [header, value]));
  const endpoint = { url, route, transport, headers, secrets };
  if (typeof credential === 'string')
    return { ...endpoint, credential: sourceNamed(credential, ['credential'], around, refuse) };
  if (credential) return { ...endpoint, credential: files.take(openCredential(credential, uplink)) };
  if (Object.keys(headers).some((header) => /^authorization$/i.test(header)) || secretsIn(url).length > 0)
    return endpoint;

  const login = serverLogin({
    ...{ name, url, route, settings },
    command: `symbi login ${namedCredentials(around).get(name)?.signIn ? '--server ' : ''}${name}`,
    stateDir: locateState(files.dir, around.settings),
    clientSecret: settings.client_secret
      ? sourceNamed(settings.client_secret, ['oauth', 'client_secret'], around, refuse)
      : undefined,
  });
  return { ...endpoint, login, credential: login.token };
}

function sourceNamed(
  written: string,
  key: KeyPath,
  around: Surroundings,
  refuse: Refuse,
): CredentialSource | undefined {
  const secret = secretNamed(written);
  if (secret !== undefined) return around.secrets.sourceOf(secret);
  const known = namedCredentials(around);
  const message = `the credential is not declared${didYouMean(written, known.keys())}`;
  const hint = 'Name one of [credentials], or write "{_secret:name}".';
  return known.get(written) ?? refuse(key, { code: 'unknown_credential', message, hint });
}

export function secretsIn(text: string): string[] {
  return [...text.matchAll(SECRET_PLACEHOLDER)].map(([, name = '']) => name);
}
