import { comment, section } from '@toolclad/config';
import { objectIn } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { snakeCase } from '../draft.ts';
import { listIn, textIn } from '../loose.ts';
import type { ExistingManifests } from '../project/files.ts';
import type { Settings } from '../project/settings.ts';
import type { ProfileReport } from '../report.ts';
import type { Flow } from './oauth.ts';
import type { Carriage, Need, SecurityOptions } from './security.ts';

/** Without it, a document could pick a name such as AWS_SECRET_ACCESS_KEY, and have that variable sent to its server. */
const VARIABLE_PREFIX = 'TOOLCLAD_API_';
export const CLIENT_ID_PLACEHOLDER = 'YOUR_CLIENT_ID';
const CARRIAGE_KEYS = ['header', 'prefix', 'auth', 'query_key'] as const;

interface Added {
  /** Needs that agree in this share the credential. */
  readonly identity: string;
  readonly origin: string;
  readonly holds: string;
  readonly flow?: Flow;
  readonly client?: { readonly client_id: string; readonly client_secret?: string };
  readonly scopes: Set<string>;
  isUsed: boolean;
}

export interface NewCredentials extends Pick<ProfileReport, 'credentials' | 'logins'> {
  readonly tables: readonly string[];
  readonly lacksClientId: boolean;
}

/** Names the credentials of an import. One that the project has is shared only with an origin that gets it already. */
export class Credentials {
  readonly #added = new Map<string, Added>();
  readonly #api: string;
  readonly #options: SecurityOptions;
  readonly #declared: JsonObject;
  readonly #capabilities: readonly JsonObject[];
  readonly #requests: readonly JsonObject[];
  readonly #texts: readonly string[];

  constructor(api: string, { text, data }: Settings, manifests: ExistingManifests, options: SecurityOptions) {
    const outbound = objectIn(data.outbound);
    this.#api = api;
    this.#options = options;
    this.#declared = { ...objectIn(data.credentials), ...objectIn(outbound.credentials) };
    this.#capabilities = Object.values(objectIn(outbound.capabilities)).map(objectIn);
    this.#requests = [...manifests.values()].map((manifest) => objectIn(manifest.data.http));
    this.#texts = [text, ...[...manifests.values()].map((manifest) => manifest.text)];
  }

  /**
   * An application gets a token for each set of scopes, so that a tool has no more than it needs. A person signs in once,
   * for the scopes of all the tools.
   */
  nameFor(need: Need, origin: string): string {
    const { scheme, holds, flow } = need;
    const family = `${this.#api}_${snakeCase(scheme).slice(0, 32) || 'credential'}`;
    const scopes = flow?.grant === 'client_credentials' ? flow.scopes : [];
    const suffix = snakeCase(scopes.map((scope) => scope.replace(/^https?:.*\/(?=.)/, '')).join(' ')).slice(0, 32);
    const kin = Object.keys(this.#declared).filter(
      (name) => `${name}_`.startsWith(`${family}_`) && this.#goesTo(name, origin, need.carriage),
    );
    const stem = suffix ? `${family}_${suffix}` : family;
    const shared = kin.find(
      (name) => (name === family || /^(_\d+)?$/.test(name.replace(stem, ''))) && this.#serves(name, flow),
    );
    if (shared !== undefined) return shared;
    const client = flow && this.#clientOf(kin, family, flow, origin);
    return this.#add(stem, {
      identity: JSON.stringify([origin, scheme, flow?.token_url, scopes]),
      origin,
      holds,
      flow,
      client,
    });
  }

  /** Only the credentials of the tools that are written are declared. */
  use(name: string, { flow }: Need): void {
    const credential = this.#added.get(name);
    if (!credential) return;
    for (const scope of flow?.scopes ?? []) credential.scopes.add(scope);
    for (const each of [credential, this.#added.get(credential.client?.client_secret ?? '')])
      if (each) each.isUsed = true;
  }

  finish(): NewCredentials {
    const used = [...this.#added].filter(([, { isUsed }]) => isUsed);
    const { brokered } = this.#options;
    const tables = used.map(([name, { holds, flow, client, scopes }]) => {
      const path = brokered ? ['outbound', 'credentials', name] : ['credentials', name];
      const version = brokered ? 'v1' : undefined;
      if (flow)
        return section(path, {
          source: 'oauth2',
          ...flow,
          ...client,
          scopes: scopes.size > 0 ? [...scopes] : undefined,
          version,
        });
      return `${comment(`The variable holds ${holds}.`)}\n${section(path, { source: 'environment', variable: variableOf(name), version })}`;
    });
    return {
      tables,
      credentials: used.flatMap(([name, { flow, holds, origin }]) =>
        flow ? [] : { variable: variableOf(name), holds, origin },
      ),
      logins: used.filter(([, { flow }]) => flow?.grant === 'authorization_code').map(([name]) => name),
      lacksClientId: used.some(([, { client }]) => client?.client_id === CLIENT_ID_PLACEHOLDER),
    };
  }

  #add(stem: string, credential: Omit<Added, 'scopes' | 'isUsed'>): string {
    for (let count = 1; ; count += 1) {
      const name = count === 1 ? stem : `${stem}_${count}`;
      // To declare a name would also change what an undeclared `{_secret:…}` of that name reads.
      const mention = new RegExp(String.raw`\b${variableOf(name)}\b|_secret:${name}\}`);
      if (Object.hasOwn(this.#declared, name) || this.#texts.some((text) => mention.test(text))) continue;
      if (!this.#added.has(name)) this.#added.set(name, { ...credential, scopes: new Set(), isUsed: false });
      if (this.#added.get(name)?.identity === credential.identity) return name;
    }
  }

  /** The client of an earlier import, or else a new one. */
  #clientOf(kin: readonly string[], family: string, flow: Flow, origin: string): Added['client'] {
    const { clientId } = this.#options;
    const earlier = kin
      .map((name) => objectIn(this.#declared[name]))
      .find(
        ({ token_url: url, client_id: id, client_secret: secret }) =>
          url === flow.token_url && id === (clientId ?? id) && (secret ?? flow.grant === 'authorization_code'),
      );
    if (earlier)
      return { client_id: textIn(earlier.client_id), client_secret: textIn(earlier.client_secret) || undefined };
    const secret = {
      identity: JSON.stringify([origin, flow.token_url]),
      origin: new URL(flow.token_url).origin,
      holds: "the OAuth client's secret",
    };
    return {
      client_id: clientId ?? CLIENT_ID_PLACEHOLDER,
      client_secret: this.#add(`${family}_client_secret`, secret),
    };
  }

  /** Whether the project sends it to this origin in this way. In another way, it would have to hold something else. */
  #goesTo(name: string, origin: string, carriage: Carriage): boolean {
    const sendsIt = (capability: JsonObject): boolean =>
      capability.credential === name &&
      capability.origin === origin &&
      CARRIAGE_KEYS.every((key) => capability[key] === carriage[key]);
    const holdsIt = (http: JsonObject): boolean =>
      textIn(http.url).startsWith(`${origin}/`) &&
      JSON.stringify([http.headers, http.query]).includes(`"${secretTemplate(name, carriage)}"`);
    return this.#capabilities.some(sendsIt) || this.#requests.some(holdsIt);
  }

  #serves(name: string, flow: Flow | undefined): boolean {
    const {
      source,
      scopes,
      grant = 'client_credentials',
      client_id: id,
      token_url: url,
    } = objectIn(this.#declared[name]);
    const given = this.#options;
    if (!flow) return true;
    if (source !== 'oauth2') return !(given.clientId ?? given.tokenUrl ?? given.grant);
    const agrees = id === (given.clientId ?? id) && url === (given.tokenUrl ?? url) && grant === (given.grant ?? grant);
    return agrees && flow.scopes.every((scope) => listIn(scopes).includes(scope));
  }
}

/** What a manifest with no capability writes as the value of the header or the query key. */
export function secretTemplate(name: string, { prefix, query_key: key }: Carriage): string {
  return `${key === undefined ? (prefix ?? 'Bearer ') : ''}{_secret:${name}}`;
}

function variableOf(name: string): string {
  return VARIABLE_PREFIX + name.toUpperCase();
}
