import type { Fields } from '@toolclad/config';
import { canonicalJson, objectIn } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import type { Draft } from '../draft.ts';
import { attempt } from '../loose.ts';
import { outputSchemaFor } from '../schema/output.ts';
import { Resolver } from '../schema/resolver.ts';
import { isBinary, isJson, mediaOf } from './operations.ts';
import type { Media, Operation } from './operations.ts';

const TEXT_TYPE = /^text\/|^unknown$|json|xml$|yaml|javascript|urlencoded|jwt/;
/** These tell an agent nothing, or have a place of their own in the envelope. */
const DULL_HEADER = /^(content-(type|length|encoding)|transfer-encoding|connection|access-control-.*)$/;
/** The reflection check does not know a credential that the service has just made. */
const SECRET_HEADER = /auth|cookie|session|secret|password|api[-_]?key|token|jwt|[cx]srf/;
const PAGING_HEADER = /(page|next|continuation|cursor)[-_]?token$/;

export interface Response {
  readonly accept?: string;
  /** Whether the body is a file, to be saved. */
  readonly isDownload?: boolean;
  /** Those that the document names, in lower case. */
  readonly headers?: readonly string[];
  /** Keys of `[output]`. Without them, a result is text or a file. */
  readonly output?: Fields;
}

/** A response that cannot be described does not stop the import, since the request is sound without it. */
export function responseOf(operation: Operation, document: JsonObject, draft: Draft): Response {
  return draft.orNote('the response is not parsed', () => described(operation, new Resolver(document), draft)) ?? {};
}

function described({ method, own }: Operation, resolver: Resolver, draft: Draft): Response {
  const responses = Object.entries(objectIn(own.responses));
  const successes = responses.filter(([status]) => status.startsWith('2'));
  if (successes.length === 0 && responses.some(([status]) => /^30[12378]/.test(status))) {
    draft.note('it answers with a redirect, which is never followed');
  }
  const answers = successes.map(([, response]) => resolver.object(response));
  return { headers: headersOf(answers, draft), ...(method === 'HEAD' ? {} : bodyOf(answers, resolver, draft)) };
}

function headersOf(answers: readonly JsonObject[], draft: Draft): string[] | undefined {
  const named = answers.flatMap(({ headers }) => Object.keys(objectIn(headers)).map((name) => name.toLowerCase()));
  const shown = [...new Set(named)].filter((name) => {
    if (!/^[\w.-]+$/.test(name) || DULL_HEADER.test(name)) return false;
    const isSecret = SECRET_HEADER.test(name) && !PAGING_HEADER.test(name);
    if (isSecret) draft.note(`the response's header ${name} is not shown, as it may hold a credential`);
    return !isSecret;
  });
  return shown.length > 0 ? shown : undefined;
}

function bodyOf(answers: readonly JsonObject[], resolver: Resolver, draft: Draft): Response {
  const offers = answers.map(mediaOf).filter(({ length }) => length > 0);
  const isFile = ({ type, schema }: Media): boolean => {
    const resolved = attempt(
      () => resolver.schema(schema),
      (): JsonObject => ({}),
    );
    return isBinary(resolved) || (!TEXT_TYPE.test(type) && !resolved.properties);
  };
  if (offers.length > 0 && offers.flat().every(isFile)) {
    const types = new Set(offers.flat().map(({ type }) => type));
    const isVague = types.has('unknown') || types.has('application/octet-stream');
    return { accept: isVague ? undefined : [...types].join(', '), isDownload: true };
  }
  const json = offers.flatMap((offered) => offered.find(isJson) ?? []);
  if (offers.length === 0 || json.length < offers.length) return {};

  const schemas = json.map(({ schema }) =>
    draft.orNote('the response has no schema', () => outputSchemaFor(schema, resolver)),
  );
  const agree = new Set(schemas.map((schema) => canonicalJson(schema ?? {}))).size === 1;
  if (!agree) draft.note('the response has no schema, as it differs by status');
  return { accept: json[0]?.type, output: { format: 'json', schema: agree ? schemas[0] : undefined } };
}
