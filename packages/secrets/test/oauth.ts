import { readToml, record } from '@toolclad/config';
import { routeTo } from '@toolclad/net';
import { Upstream } from '#kit/upstream.ts';
import { namedCredentialShape, openCredentials, serverLogin } from '../src/index.ts';
import type { CredentialSetting, ServerLogin } from '../src/index.ts';
import { expectRefusal, REQUEST, scratchDirectory, SECRET } from './fixtures.ts';

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource/mcp';
export const PROVIDER_METADATA = '/.well-known/oauth-authorization-server';
export const TOKENS = { access_token: 'access-1', refresh_token: 'refresh-1', expires_in: 3600 };

const started: Upstream[] = [];
afterEach(() => started.splice(0).forEach((server) => server.close()));

/**
 * An MCP server at `/mcp` that is its own provider, for what a real one cannot be made to say. A test edits `documents`
 * and `statuses`, which are by path.
 */
export async function scriptedProvider() {
  const server = await Upstream.start(({ url }, response) =>
    response.writeHead(statuses[url] ?? (documents[url] ? 200 : 404)).end(JSON.stringify(documents[url])),
  );
  started.push(server);
  const { origin } = server;
  const statuses: Record<string, number> = {};
  const documents: Record<string, object> = {
    [RESOURCE_METADATA]: { resource: `${origin}/mcp`, authorization_servers: [origin] },
    [PROVIDER_METADATA]: {
      issuer: origin,
      authorization_endpoint: `${origin}/page`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      code_challenge_methods_supported: ['S256'],
    },
    '/register': { client_id: 'registered' },
    '/token': TOKENS,
  };
  const posts = () => server.received.filter(({ method }) => method === 'POST');
  const grants = () =>
    posts().flatMap(({ url, body }) => (url === '/token' ? Object.fromEntries(new URLSearchParams(body)) : []));
  return { server, origin, documents, statuses, posts, grants };
}

/** A person whose browser comes straight back with `answer`. `pages` are those that they were shown. */
export function person(answer: Record<string, string> = { code: 'code-1' }) {
  const pages: URL[] = [];
  function show(url: string): void {
    const page = new URL(url);
    pages.push(page);
    const { redirect_uri: back, state } = Object.fromEntries(page.searchParams);
    void fetch(`${back}?${new URLSearchParams({ ...answer, state })}`)
      .then((response) => response.text())
      .catch(() => undefined);
  }
  return { pages, show };
}

export function loginAt(origin: string, settings = {}) {
  return serverLogin({
    name: 'notes',
    command: 'symbi login notes',
    url: `${origin}/mcp`,
    route: routeTo(origin, {}),
    stateDir: scratchDirectory(),
    settings,
  });
}

/** Opens the credential `cases`, beside `key`, which is in the variable CLIENT_KEY. */
export function oauthCredential(
  fields: object,
  setting: Partial<CredentialSetting> = { stateDir: scratchDirectory() },
) {
  process.env.CLIENT_KEY = SECRET;
  const lines = Object.entries({ source: 'oauth2', client_id: 'desk', client_secret: 'key', ...fields }).flatMap(
    ([key, value]) => (value === undefined ? [] : `${key} = ${JSON.stringify(value)}`),
  );
  const text = ['[key]', 'source = "environment"', 'variable = "CLIENT_KEY"', '[cases]', ...lines].join('\n');
  const file = { path: 'symbiont.toml', text };
  const read = readToml(file, record(namedCredentialShape), (references) => references);
  const { sources, diagnostics } = openCredentials(read.value, { file, key: [] }, { ...setting, uplink: {} });
  return { source: sources.get('cases'), diagnostics: [...read.diagnostics, ...diagnostics] };
}

/** Also shows that nobody was sent to a page, and that there is no token. */
export async function expectNoSignIn(login: ServerLogin, challenge, words: string) {
  const { pages, show } = person();
  await expectRefusal(login.signIn(REQUEST, challenge, show), 'login_failed', words);
  expect(pages).toEqual([]);
  expect((await login.token.resolve(REQUEST)).value).toBe('');
}
