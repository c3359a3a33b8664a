import { choice, described, either, flag, integer, list, record, refined, table, text } from '@toolclad/config';
import type { Place, ValueOf } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import type { Grants } from '@toolclad/contract/internal';
import { filesystemShape, grantFields, labelsShape, sendsShape } from '@toolclad/manifest/internal';
import type { Route } from '@toolclad/net';
import { credentialShape, serverOAuthShape } from '@toolclad/secrets';
import type { CredentialSource, Secrets, ServerLogin } from '@toolclad/secrets';

/** HTTP and MCP set these themselves. */
const RESERVED_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|accept(-encoding)?|last-event-id|(content|proxy|mcp)-.*)$/i;
const REMOTE_KEYS = ['credential', 'headers', 'transport', 'oauth'];

const serverTable = table({
  command: described('The program of a local server, which speaks over stdio.', text),
  args: described(
    "The program's arguments. Here and in command, env, url and headers, {_env:NAME} or {_env:NAME:-default} " +
      "stands for a variable of symbi's.",
    list(text),
  ),
  env: described('Its further environment. A value may use {_secret:name}.', record(text)),
  cwd: described('Where it runs. Default: the project.', text),
  tier: described('none runs a local server with all your rights.', choice(['none'])),
  filesystem: described('What it may read beside the workspace, and write. A path may lie anywhere.', filesystemShape),
  ...grantFields,
  url: described(
    'The endpoint of a remote server. Its path or query may use {_secret:name}, which goes in unescaped. The ' +
      'server then has no login.',
    text,
  ),
  transport: described(
    'sse is the transport of 2024. Default: streamable HTTP, or SSE if the server answers that with 400, 404 ' +
      'or 405.',
    choice(['sse']),
  ),
  headers: described('Sent with each request. A value may use {_secret:name}.', record(text)),
  oauth: described('For `symbi login`, where the defaults do not do.', serverOAuthShape),
  credential: described(
    'Its bearer token: a credential\'s name, "{_secret:name}", or a table like those of [credentials].',
    either((value) => typeof value === 'string', text, credentialShape),
  ),
  expose: described(
    'The tools that are offered without a manifest, and "resources/*" and "prompts/*". Default: all.',
    list(text),
  ),
  prefix: described(
    "Stands before the names of its tools and prompts, so that they clash with no other's. work gives " +
      "work_NAME. Policies use the full name, while expose and a wrapping manifest use the server's own.",
    text,
  ),
  labels: labelsShape,
  sends: sendsShape,
  sends_nothing: described(
    'The tools without a manifest, and "resources/*" and "prompts/*", that tell no stranger anything.',
    list(text),
  ),
  envelope: described(
    "false shows an MCP client the server's own results, schemas and annotations. Refusals and long results " +
      'still come in the envelope.',
    flag,
  ),
  timeout_seconds: described(
    'How long a call of a tool without a manifest may take. Default: 60.',
    integer({ minimum: 1, maximum: 86_400 }),
  ),
  startup_timeout_seconds: described(
    'How long it may take to start and list its tools. Default: 20.',
    integer({ minimum: 1, maximum: 600 }),
  ),
});

export type ServerSettings = ValueOf<typeof serverTable>;

/** Reads `[mcp.servers]`. */
export const serversShape = refined(record(serverTable), (servers, place) => {
  for (const [name, server] of servers) if (server) checkServer(name, server, place.at(name));
  return servers;
});

/** An upstream server, with every name in its settings resolved. */
export interface UpstreamServer {
  readonly name: string;
  readonly endpoint: LocalEndpoint | RemoteEndpoint;
  /** Secrets that variables have put into the endpoint, which must not come back either. */
  readonly variableSecrets?: readonly string[];
  readonly expose?: readonly string[];
  /** Empty, or with its separator. */
  readonly prefix: string;
  readonly labels?: readonly string[];
  readonly sends?: boolean;
  /** By the server's own names. */
  readonly sendsNothing?: readonly string[];
  /** False shows an MCP client its tools as the server gives them. */
  readonly envelope?: boolean;
  readonly timeoutSeconds?: number;
  readonly startupSeconds: number;
}

interface LocalEndpoint {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** With `{_secret:name}` still in its values. */
  readonly env: Readonly<Record<string, string>>;
  readonly secrets: Secrets;
  /** Absent for a server that has left the sandbox. */
  readonly grants?: Grants;
  /** Its paths as they were written, links included. */
  readonly aliases?: readonly string[];
}

export interface RemoteEndpoint {
  readonly url: string;
  readonly route: Route;
  readonly transport?: 'sse';
  /** With `{_secret:name}` still in its values. */
  readonly headers: Readonly<Record<string, string>>;
  readonly secrets: Secrets;
  /** Its bearer token, which may be that of `login`. */
  readonly credential?: CredentialSource;
  /** Absent where the settings say what goes in `Authorization`. */
  readonly login?: ServerLogin;
}

export const SECRET_PLACEHOLDER = /\{_secret:([\w-]+)\}/g;

/** A text's plain parts and its secrets, in turn. */
export function templateOf(value: string): (string | { secret: string })[] {
  return value.split(SECRET_PLACEHOLDER).map((part, index) => (index % 2 ? { secret: part } : part));
}

/** A word that its settings also have in the clear, as in postgres:postgres, is in too many answers to be looked for. */
export function isOpenWord(secret: string, { argv, env }: LocalEndpoint): boolean {
  const words = [...argv.flatMap((word) => word.split(/[:/@=]/)), ...Object.values(env)];
  return /^[a-z]{1,12}$/.test(secret) && words.includes(secret);
}

export function isHeaderValue(value: string): boolean {
  return /^[\t -~]*$/.test(value);
}

function checkServer(name: string, server: ServerSettings, place: Place): void {
  if (!/^[\w-]{1,64}$/.test(name))
    place.key.error('invalid_name', `${quoted(name)} cannot name a server`, 'Use at most 64 letters, digits, _ and -.');
  if (!/^[A-Za-z\d][\w-]{0,31}$/.test(server.prefix ?? 'a'))
    place
      .at('prefix')
      .error('invalid_name', 'the prefix cannot start a name', 'Use at most 32 letters, digits, _ and -.');
  if (place.failed) return;
  const kind = server.url === undefined ? 'command' : 'url';
  if ((server.command === undefined) === (server.url === undefined)) {
    const hint = 'Give a local server its command, or a remote one its url.';
    return place.key.error('missing_key', 'a server needs either command or url', hint);
  }
  const foreign =
    kind === 'command' ? REMOTE_KEYS : ['args', 'env', 'cwd', 'tier', 'filesystem', ...Object.keys(grantFields)];
  for (const key of foreign.filter((candidate) => candidate in server)) {
    const hint =
      'A local server takes args, env, cwd and grants, and a remote one credential, headers, transport and oauth.';
    place.at(key).key.error('invalid_value', `${key} does not go with ${kind}`, hint);
  }
  if (server.args?.some((word) => word.includes('{_secret:'))) {
    const hint = 'Any user of the machine can read a command line.';
    place.at('args').error('misplaced_secret', 'a secret can be used only in env', hint);
  }
  if (server.url === undefined) return;
  checkHeaders(server, place);
}

function checkHeaders({ headers = new Map<string, string>(), credential, oauth }: ServerSettings, place: Place): void {
  const seen = new Set<string>();
  for (const [name, value = ''] of headers) {
    const at = place.at('headers', name);
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name))
      at.key.error('invalid_name', `${quoted(name)} cannot name a header`, 'Write it like X-Api-Key.');
    else if (RESERVED_HEADER.test(name)) at.key.error('invalid_value', `symbi sets the header ${name}`, 'Remove it.');
    else if (seen.has(name.toLowerCase()))
      at.key.error('invalid_value', `the header ${name} is given twice`, 'Keep one of them.');
    else if (!isHeaderValue(value))
      at.error('invalid_value', `the value of ${name} is not printable ASCII`, 'Encode it as the server expects.');
    else if (value.replace(SECRET_PLACEHOLDER, '').includes('{_secret'))
      at.error(
        'invalid_value',
        `${name} has a malformed secret`,
        'Write {_secret:name}, with letters, digits, _ and -.',
      );
    seen.add(name.toLowerCase());
  }
  const rivals = Object.entries({ credential, headers: seen.has('authorization'), oauth }).filter(([, given]) => given);
  const [first, second] = rivals.map(([key]) => key);
  if (second !== undefined)
    place.at(second).key.error('invalid_value', `${first} and ${second} both set Authorization`, 'Keep one of them.');
}
