import { comment } from '@toolclad/config';
import type { Fields } from '@toolclad/config';
import { escapeInvisible, objectIn } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { encodeLiteral, TRANSFER_LIMITS } from '@toolclad/manifest/internal';
import { headerFault, pathFault } from '@toolclad/outbound/internal';
import { Draft } from '../draft.ts';
import type { Effect, FinishedManifest } from '../draft.ts';
import { Inexpressible, textIn } from '../loose.ts';
import { Resolver } from '../schema/resolver.ts';
import type { Server } from './access.ts';
import { declareBody } from './body.ts';
import { secretTemplate } from './credentials.ts';
import type { Operation } from './operations.ts';
import { declareParameters } from './parameters.ts';
import { responseOf } from './response.ts';
import type { Carriage } from './security.ts';

const EFFECTS: Readonly<Record<string, Effect>> = {
  GET: 'reads',
  HEAD: 'reads',
  POST: 'writes',
  PUT: 'writes',
  PATCH: 'writes',
  DELETE: 'destroys',
};

const STRANGERS = 'If strangers write any of this, as in mail or tickets, add "untrusted" to its labels.';

const SAVE_TO = {
  fields: { type: 'path', description: 'Where in the workspace to save the file.', required: true },
  notes: [],
};

export interface HttpTool extends FinishedManifest {
  readonly url: string;
  /** Absent if the tool is to work without a profile. */
  readonly capability?: Fields;
}

/** Where a tool's requests go, and with what. */
export interface Access {
  readonly server: Server;
  readonly credentials: readonly { readonly name: string; readonly carriage: Carriage }[];
  readonly brokered: boolean;
}

/** The manifest and the capability of one operation. Throws `Inexpressible`. */
export function toolFor(
  operation: Operation,
  { server, credentials, brokered }: Access,
  document: JsonObject,
): HttpTool {
  const { name, source, method, own } = operation;
  const effect = EFFECTS[method];
  if (!effect) throw new Inexpressible(`a capability cannot have the method ${method}`);

  const [draft, resolver] = [new Draft(), new Resolver(document)];
  const carriages = credentials.map(({ carriage }) => carriage);
  const { path, query, header, spreads } = declareParameters(operation, carriages, draft, resolver);
  const body = declareBody(operation, draft, resolver);
  const { accept, output, isDownload, headers: shown } = responseOf(operation, document, draft);
  const saveTo = isDownload ? `{${draft.declare('save_to', 'download', SAVE_TO)}}` : undefined;
  if (spreads && brokered)
    draft.note('the capability does not list the query keys, since a list or an object makes its own');
  if (own.callbacks) draft.note('its callbacks are left out');

  // A plain fragment only tells apart two operations on one route. One with more in it stands for a query or a header.
  const route = operation.path.replace(/#[\w-]+$/, '');
  if (route !== operation.path) draft.note("its path's fragment is not sent");
  const template = pathTemplate(server, route, path, brokered);
  const url = server.origin + template;
  const headers = new Map([['Accept', accept], ['Content-Type', body?.contentType], ...header]);
  const sent = Object.keys(tableOf([...headers]) ?? {});
  for (const { name: credential, carriage } of credentials) {
    const { header: carrier = 'authorization', query_key: key } = carriage;
    const clash = headerFault({ header: carrier }, sent);
    if (clash) throw new Inexpressible(clash);
    if (!brokered) (key === undefined ? headers : query).set(key ?? carrier, secretTemplate(credential, carriage));
  }

  const request = { method, url, query: tableOf([...query]), headers: tableOf([...headers]), ...body?.fields };
  // A service at which the user has an account is no stranger, unless the caller says where it connects.
  const isPrivate = credentials.length > 0 || !!server.reach.private_origin || !!server.reach.addresses?.length;
  const isQuiet = isPrivate && effect === 'reads' && !draft.takesAddress;
  const manifest = draft.finish({
    name,
    source,
    // A download may replace a file of the workspace.
    effect: isDownload && effect === 'reads' ? 'writes' : effect,
    description: descriptionOf(operation),
    traits: { labels: [isPrivate ? 'private' : 'untrusted'], sends: isQuiet ? false : undefined },
    preamble: [originLine(operation, document), ...(isPrivate ? [STRANGERS] : [])],
    sections: {
      http: { capability: brokered ? name : undefined, ...request, save_to: saveTo, response_headers: shown },
      output,
    },
  });
  const capability = {
    tool: name,
    origin: server.origin,
    ...server.reach,
    method,
    path_prefix: template.replace(/[^/{]*\{.*/, ''),
    allow_path_parameters: template.includes(';') || undefined,
    allowed_query_keys: spreads ? undefined : [...query.keys()].map((key) => key.toWellFormed()),
    credential: credentials[0]?.name,
    ...carriages[0],
    max_request_bytes: body?.sendsFiles ? TRANSFER_LIMITS.bytes : undefined,
    max_response_bytes: isDownload ? TRANSFER_LIMITS.bytes : undefined,
    timeout_seconds: body?.sendsFiles || isDownload ? TRANSFER_LIMITS.timeoutSeconds : undefined,
  };
  return { ...manifest, url, capability: brokered ? capability : undefined };
}

function originLine({ source }: Operation, document: JsonObject): string {
  return `${`${importedFrom(document)} ${textIn(objectIn(document.info).version).slice(0, 40)}`.trim()}: ${source}`;
}

function importedFrom({ info }: JsonObject): string {
  return `Imported from ${textIn(objectIn(info).title).slice(0, 80) || 'OpenAPI'}`;
}

/** Whether a manifest's first line says that it came from this operation, in any version of the document. */
export function cameFrom(manifest: string, { source }: Operation, document: JsonObject): boolean {
  const [line = ''] = manifest.split('\n', 1);
  const [start, end] = [comment(importedFrom(document)), escapeInvisible(`: ${source}`)];
  return line.startsWith(start) && line.endsWith(end) && /^( \S+)?$/.test(line.slice(start.length, -end.length));
}

/** The fixed parts are encoded here, so that no brace of theirs can make a placeholder. */
function pathTemplate(
  server: Server,
  path: string,
  placeholders: ReadonlyMap<string, string>,
  brokered: boolean,
): string {
  if (!path.startsWith('/') || /[?#]/.test(path)) throw new Inexpressible('its path has a ? or a #, or no leading /');
  const template = (server.path + path)
    .split(/\{([^{}]+)\}/)
    .map((part, index) => (index % 2 === 1 ? placeholders.get(part) : encodeLiteral(part)))
    .join('');
  // Only a capability refuses a segment that is all matrix parameters.
  const outline = (brokered ? template : template.replaceAll(';', 'x')).replace(/\{\w+\}/g, 'x');
  const fault = pathFault(outline, { pathPrefix: '/', allowPathParameters: true });
  if (fault) throw new Inexpressible(fault);
  return template;
}

function descriptionOf({ own, shared }: Operation): string {
  const [summary = '', details = ''] = [own.summary, own.description].map((text) => textIn(text).trim());
  const parts = details.startsWith(summary.replace(/\.$/, '')) ? [details] : [summary, details];
  const text = parts.filter(Boolean).join('\n') || textIn(shared.summary);
  return own.deprecated === true ? `Deprecated. ${text}` : text;
}

function tableOf(entries: readonly (readonly [string, string | undefined])[]): JsonObject | undefined {
  const present = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  return present.length > 0 ? Object.fromEntries(present) : undefined;
}
