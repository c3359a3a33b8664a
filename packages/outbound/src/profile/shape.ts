import { isIP } from 'node:net';
import { choice, described, flag, integer, list, positive, record, refined, table, text } from '@toolclad/config';
import type { Place, Shape, ValueOf } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import { classifyAddress, endsOf, hostOf, isLocalhostName, parseAddress, parseRange } from '@toolclad/net';
import type { AddressClass } from '@toolclad/net';
import { namedCredentialShape, versioned } from '@toolclad/secrets';
import { isTransportHeader, pathFault } from '../ceiling.ts';

export const MOST_CAPABILITIES = 128;
const NEEDS_HTTPS = { message: 'a public origin must use https', hint: 'Write https://.' };

const capabilityTable = table(
  {
    tool: described('The one tool that may use it.', text),
    origin: described('Scheme, host and port, such as https://api.example.com. A public one needs HTTPS.', text),
    private_origin: described('Permits an origin that is a loopback or private IP address.', flag),
    ca_cert: described("A PEM file with the CA to trust, in place of the system's.", text),
    addresses: described(
      'All that the name may resolve to, such as 10.20.0.0/16. It may then be private. Plain HTTP is allowed if ' +
        'all of them are.',
      list(text),
    ),
    client_cert: described('A PEM file with the certificate to present, and then its chain.', text),
    client_key: described("A PEM file with that certificate's key, unencrypted. Tools cannot read it.", text),
    method: described('The one method that it permits.', choice(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'])),
    path_prefix: described('Requests stay at or below this path. It matches whole segments.', text),
    allow_path_parameters: described('Permits ; in the path.', flag),
    allowed_query_keys: described(
      'The keys that a query may have, each once. [] permits no query. Default: any.',
      list(text),
    ),
    credential: described('A name in [credentials] or [outbound.credentials].', text),
    header: described('Carries the credential. Default: authorization.', text),
    prefix: described('Stands before the credential. Default: "Bearer ".', text),
    auth: described('basic sends the credential by HTTP Basic.', choice(['basic'])),
    username: described(
      'With basic, the user whose password the credential is. Without it, the credential is USER:PASSWORD.',
      text,
    ),
    query_key: described('Carries the credential in the query, in place of a header.', text),
    max_requests: described(
      'The most requests in each run. One whose effect is unknown still counts. Default: 32.',
      positive,
    ),
    window_seconds: described(
      'A request stops counting after this long. Set it for long-lived MCP connections.',
      integer({ minimum: 1, maximum: 86_400 }),
    ),
    max_request_bytes: described(
      'The most bytes in the body, the URL and the headers, each by itself. Default: 65536.',
      positive,
    ),
    max_response_bytes: described(
      'The most bytes in a response. A lower limit in the manifest wins. Default: 262144.',
      positive,
    ),
    timeout_seconds: described(
      'How long a request may take. A lower limit in the manifest wins. Default: 15.',
      integer({ minimum: 1, maximum: 86_400 }),
    ),
  },
  { required: ['tool', 'origin', 'method', 'path_prefix'] },
);

const profileTable = table(
  {
    schema_version: described('Always 1.', integer()),
    tenant: described('Who owns the profile. Policies and records see it.', text),
    workspace: described('What the profile is for. Policies and records see it.', text),
    credentials: described(
      'Credentials that only capabilities and remote servers may use. Each needs a version.',
      record(versioned(namedCredentialShape)),
    ),
    capabilities: described('The HTTP operations that tools may perform, by name.', record(capabilityTable)),
  },
  { required: ['schema_version', 'tenant', 'workspace'] },
);

export type CapabilitySettings = ValueOf<typeof capabilityTable>;
export type ProfileSettings = ValueOf<typeof profileTable>;

/** Reads `[outbound]`, and makes every check that needs no other file. */
export const profileShape: Shape<ProfileSettings> = refined(profileTable, checkedProfile);

function checkedProfile(profile: ProfileSettings, place: Place): ProfileSettings {
  const { schema_version: version = 1, capabilities = new Map<string, undefined>() } = profile;
  if (version !== 1) {
    place
      .at('schema_version')
      .error('unsupported', `unknown schema_version ${version}`, 'This release reads version 1.');
  }
  for (const label of ['tenant', 'workspace'] as const) {
    if (profile[label]?.trim() === '') place.at(label).error('invalid_value', `${label} is empty`, 'Give it a name.');
  }
  if (capabilities.size > MOST_CAPABILITIES) {
    const message = `a profile may have ${MOST_CAPABILITIES} capabilities, and this one has ${capabilities.size}`;
    place.at('capabilities').error('limit_exceeded', message, 'Split the tools between several projects.');
  }
  for (const [name, capability = {}] of capabilities) {
    checkRoute(capability, place.at('capabilities', name));
    checkCarriage(capability, place.at('capabilities', name));
  }
  return profile;
}

function checkRoute(capability: CapabilitySettings, place: Place): void {
  const { origin, path_prefix: prefix = '/', allow_path_parameters: allowPathParameters = false } = capability;
  const kinds = capability.addresses && kindsOfAddresses(capability.addresses, place.at('addresses'));
  const fault = origin === undefined ? undefined : originFault(origin, capability.private_origin ?? false, kinds);
  if (fault) place.at('origin').error('invalid_origin', fault.message, fault.hint);
  for (const key of ['ca_cert', 'client_cert'] as const) {
    if (capability[key] !== undefined && origin?.startsWith('http:'))
      place.at(key).error('invalid_value', `${key} has no effect without https`, 'Use https, or remove it.');
  }
  if ('client_cert' in capability !== 'client_key' in capability) {
    const key = 'client_cert' in capability ? 'client_cert' : 'client_key';
    place.at(key).error('missing_key', 'client_cert and client_key go together', 'Set both, or neither.');
  }
  const prefixFault = pathFault(prefix, { pathPrefix: '/', allowPathParameters });
  if (prefixFault) place.at('path_prefix').error('invalid_value', prefixFault, 'Write it like /records/.');
  else if (/[{}]/.test(prefix)) {
    place.at('path_prefix').error('invalid_value', 'a prefix has no placeholders', 'End it before the first one.');
  }
}

/** The classes of the ends of each range. What lies between them is checked again at each connection. */
function kindsOfAddresses(addresses: readonly string[], place: Place): AddressClass[] {
  const hint = 'Write ranges or single addresses, such as 10.20.0.0/16 or 10.20.0.7.';
  if (addresses.length === 0) place.error('invalid_value', 'addresses is empty', hint);
  return addresses.flatMap((written, index) => {
    const range = parseRange(written) ?? parseAddress(written);
    if (!range) return place.at(index).error('invalid_value', `${quoted(written)} is no address or range`, hint) ?? [];
    const kinds = endsOf(range).map(classifyAddress);
    const barred = kinds.find((kind) => !['public', 'private', 'loopback'].includes(kind));
    if (!barred) return kinds;
    const message = `${written} has ${barred.replace('_', '-')} addresses`;
    return place.at(index).error('invalid_value', message, 'No capability may reach them.') ?? [];
  });
}

function checkCarriage(capability: CapabilitySettings, place: Place): void {
  const { credential, header, prefix, auth, username, query_key: queryKey } = capability;
  const refuse = (key: string, message: string, hint: string): undefined =>
    place.at(key).error('invalid_value', message, hint);
  for (const [key, others] of [
    ['auth', ['prefix']],
    ['query_key', ['auth', 'header', 'prefix']],
  ] as const) {
    if (!(key in capability)) continue;
    if (credential === undefined) refuse(key, `${key} has no credential to send`, 'Name one in credential.');
    for (const other of others.filter((each) => each in capability))
      refuse(other, `${other} does not go with ${key}`, 'Keep one of them.');
  }
  if (username !== undefined && (!auth || /[:\p{Cc}]/u.test(username)))
    refuse(
      'username',
      'a username goes with auth = "basic", and has no colon',
      'Write the password in the credential.',
    );
  if (queryKey !== undefined && !/^[!-~]+$/.test(queryKey))
    refuse('query_key', `${quoted(queryKey)} cannot carry a credential`, 'Use a key such as api_key.');
  if (header !== undefined && (!/^[\w-]+$/.test(header) || isTransportHeader(header))) {
    const hint = 'Use a header such as authorization or x-api-key.';
    place.at('header').error('invalid_value', `${quoted(header)} cannot carry a credential`, hint);
  }
  if (prefix !== undefined && !/^[ -~]*$/.test(prefix)) {
    place.at('prefix').error('invalid_value', 'the prefix is not printable ASCII', 'Write it like "Bearer ".');
  }
}

/** Why a capability cannot have this origin, if it cannot. It never quotes the text, which may hold a password. */
export function originFault(
  origin: string,
  isPrivate: boolean,
  listed?: readonly AddressClass[],
): { message: string; hint: string } | undefined {
  const url = URL.parse(origin);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.hostname.includes('*')) {
    return { message: 'the origin is not an http or https origin', hint: 'Write it like https://api.example.com.' };
  }
  if (url.origin !== origin) {
    return {
      message: `the origin is not in its canonical form, which is ${url.origin}`,
      hint: 'Write it in lower case, with no default port, final slash, path, query or user.',
    };
  }
  const host = hostOf(origin);
  const kind = isIP(host) ? classifyAddress(host) : undefined;
  if (kind === 'metadata' || kind === 'link_local' || kind === 'reserved') {
    return { message: `${host} is a ${kind.replace('_', '-')} address`, hint: 'No capability may reach it.' };
  }
  if (listed) {
    if (kind) return { message: 'addresses is only for an origin with a name', hint: 'Remove it, or write the name.' };
    return url.protocol === 'https:' || !listed.includes('public') ? undefined : NEEDS_HTTPS;
  }
  const isLocal = kind === 'loopback' || kind === 'private';
  if (isPrivate) {
    if (isLocal) return undefined;
    return {
      message: 'private_origin is only for a loopback or private IP address',
      hint: 'For a name, list its ranges in its place, as in addresses = ["10.20.0.0/16"].',
    };
  }
  if (isLocal || isLocalhostName(host)) {
    return { message: `${host} is not a public host`, hint: 'Write its IP address, and set private_origin = true.' };
  }
  return url.protocol === 'https:' ? undefined : NEEDS_HTTPS;
}
