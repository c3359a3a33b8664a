import { described, either, flag, integer, jsonValue, list, number, record, table, text } from '@toolclad/config';
import type { ValueOf } from '@toolclad/config';
import type { Encoding, SecretPiece } from '@toolclad/contract/internal';
import type { Argument } from '../sections/arguments.ts';

/** A piece of a template. The author's text is already as it will be sent, and each hole knows how it is spelt. */
export type Slot = string | SecretPiece | ArgumentSlot | { readonly scanId: true };

export interface ArgumentSlot {
  readonly argument: Argument;
  /** `value` is a whole JSON value, where `json` is the inside of a JSON string. */
  readonly encoding?: Encoding | 'value';
}

export type Template = readonly Slot[];

/** A JSON body, with a template for each scalar. */
export type JsonTemplate =
  | { readonly template: Template }
  | { readonly items: readonly JsonTemplate[] }
  | { readonly members: readonly (readonly [name: string, value: JsonTemplate])[] };

export type Body =
  { readonly text: Template } | { readonly pairs: readonly Template[] } | { readonly json: JsonTemplate };

/** One key of `multipart`. */
export interface PartTemplate {
  readonly name: string;
  readonly template: Template;
}

/** A body that is put together as it is sent, since it may hold files. */
export type Upload = { readonly parts: readonly PartTemplate[] } | { readonly file: Argument };

/** For a call that sends or saves a file, unless its manifest or its capability says otherwise. */
export const TRANSFER_LIMITS = { timeoutSeconds: 1800, bytes: 2 * 1024 ** 3 };

/** The compiled `[http]` section. */
export interface Http {
  readonly kind: 'http';
  readonly method: string;
  readonly origin: string;
  readonly path: Template;
  /** One template for each `key=value`. */
  readonly query: readonly Template[];
  readonly headers: readonly (readonly [name: string, value: Template])[];
  readonly body?: Body;
  readonly upload?: Upload;
  /** Present if a call can send a file: the most that its files may have together. */
  readonly maxUploadBytes?: number;
  readonly saveTo?: Argument;
  /** A GET with `save_to`, whose author does not say that it changes anything at the service. */
  readonly onlyDownloads: boolean;
  /** In lower case. */
  readonly responseHeaders: readonly string[];
  /** The failing statuses whose body is shown even under a capability. */
  readonly showErrorBody: readonly number[];
  readonly successStatus?: readonly number[];
  readonly errorStatus: readonly number[];
  readonly capability?: string;
}

const statuses = list(integer({ minimum: 200, maximum: 599 }));
const constant = either((value) => typeof value === 'boolean', flag, number);
const pairs = record(either((value) => typeof value === 'string', text, constant));

export const httpShape = table(
  {
    method: described(
      'GET (default), HEAD, POST, PUT, PATCH, DELETE or OPTIONS. Required with form, multipart or body_file.',
      text,
    ),
    url: described('The scheme, host and port are fixed. The path and the query may have placeholders.', text),
    query: described(
      'Templates for further query pairs. A pair with an unset value is left out, and an array repeats its pair.',
      pairs,
    ),
    headers: described('Templates for request headers. One with an unset value is left out.', record(text)),
    json: described(
      'A JSON body. A value that is exactly one placeholder keeps its JSON type. An unset one is left out.',
      record(jsonValue),
    ),
    body_template: described(
      'The body as text. Values are escaped for JSON, a form or XML, by the Content-Type or else by how the ' +
        'text starts.',
      text,
    ),
    form: described('Templates for the fields of a URL-encoded form.', pairs),
    multipart: described(
      'Templates for the parts of a multipart body. A path argument alone is sent as a file.',
      pairs,
    ),
    body_file: described(
      'A path argument, as "{name}", whose file is the whole body. Its type is application/octet-stream, unless ' +
        'a header sets another.',
      text,
    ),
    max_upload_bytes: described(
      "The most that one call's files may have together. Default: 2 GiB.",
      integer({ minimum: 1 }),
    ),
    save_to: described('A path argument, as "{name}", that a successful response is saved to.', text),
    response_headers: described(
      "Headers of the response that go into the envelope's http_headers. Cookies and authorization cannot be " +
        'listed. Retry-After of a 429 or 503, and Location of a 201 or 202, always come.',
      list(text),
    ),
    show_error_body: described(
      'The 4xx statuses whose body is shown under a capability. They stay failures.',
      list(integer({ minimum: 400, maximum: 499 })),
    ),
    success_status: described('The statuses that are a success. Default: every 2xx.', statuses),
    error_status: described('Statuses that are a failure, whatever success_status says.', statuses),
    capability: described('The capability of the [outbound] profile that this tool uses.', text),
  },
  { required: ['url'] },
);

export type HttpData = ValueOf<typeof httpShape>;

export function isArgumentSlot(slot: Slot): slot is ArgumentSlot {
  return typeof slot === 'object' && 'argument' in slot;
}

/** The argument that is the whole of a template, if one is. */
export function soleArgument([only, ...rest]: Template): Argument | undefined {
  return only !== undefined && rest.length === 0 && isArgumentSlot(only) ? only.argument : undefined;
}

/** Spells a value so that in its place it can only be text. */
export function encodeFor(encoding: Encoding | undefined, text: string): string {
  switch (encoding) {
    case 'url':
      return encodeURIComponent(text.toWellFormed());
    case 'form':
      return new URLSearchParams({ '': text }).toString().slice(1);
    case 'json':
      return JSON.stringify(text).slice(1, -1);
    case 'xml':
      return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
    case undefined:
      return text;
  }
}

/** The author's part of a URL, with what a request line cannot hold encoded, and what is encoded already left alone. */
export function encodeLiteral(text: string): string {
  return encodeURI(text.toWellFormed()).replace(/%25([\da-f]{2})/gi, '%$1');
}

/** A header value may hold a tab, and no other control character. */
export function breaksHeader(text: string): boolean {
  return /[^\P{Cc}\t]/u.test(text);
}
