import type { Fields } from '@toolclad/config';
import { objectIn, quoted } from '@toolclad/contract/internal';
import type { JsonObject } from '@toolclad/contract/internal';
import { shortened } from '../draft.ts';
import type { ArgumentDraft, Draft } from '../draft.ts';
import { Inexpressible, listIn, textIn } from '../loose.ts';
import { argumentFor, fieldsOf } from '../schema/argument.ts';
import type { Field } from '../schema/argument.ts';
import { typeOf } from '../schema/resolver.ts';
import type { Resolver } from '../schema/resolver.ts';
import { countIn } from '../schema/scalars.ts';
import { isBinary, isJson, mediaOf } from './operations.ts';
import type { Media, Operation } from './operations.ts';
import { asJson } from './parameters.ts';
import { styled, styleOf } from './styles.ts';

const JSON_TYPE = 'application/json';
const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';
const TEXT_KEYWORDS = ['format', 'pattern', 'enum', 'maxLength', 'contentEncoding', 'contentMediaType', 'anyOf'];
/** A tool may have 256 arguments, parameters included. */
const MOST_FIELDS = 200;
/** No default is sent: in an update, it would overwrite a field that the caller never mentioned. */
const IN_BODY = { text: { type: 'literal_text' }, json: true, sendsDefault: false } as const;

export interface Body {
  readonly contentType?: string;
  /** Keys of `[http]`. */
  readonly fields: Fields;
  readonly sendsFiles?: boolean;
}

/** Declares an argument for each field of the body or, if it has no fixed fields, one for the whole. */
export function declareBody({ method, own }: Operation, draft: Draft, resolver: Resolver): Body | undefined {
  const body = resolver.object(own.requestBody);
  const offered = mediaOf(body);
  const [first] = offered;
  if (!first) return undefined;
  if (method === 'GET' || method === 'HEAD') {
    if (body.required === true) throw new Inexpressible(`it needs a body, which a ${method} cannot have`);
    return void draft.note(`the body is left out, as a ${method} cannot have one`);
  }
  const isMultipart = ({ type }: Media): boolean => type.startsWith('multipart/');
  const hasFiles = (media: Media): boolean =>
    fieldsOf(resolver.schema(media.schema), resolver).some((field) => fileArgument(field, media, resolver));
  const chosen =
    offered.find(isJson) ??
    offered.find((media) => isMultipart(media) && hasFiles(media)) ??
    offered.find(({ type }) => type === FORM) ??
    offered.find(isMultipart) ??
    offered.find(({ type }) => type.startsWith('text/')) ??
    first;

  const schema = resolver.schema(chosen.schema);
  const isData = typeOf(schema) === 'object' || typeOf(schema) === 'array';
  // Generators write */* for a body that is JSON in fact.
  const media = chosen.type === 'unknown' && isData ? { ...chosen, type: JSON_TYPE } : chosen;
  const description = textIn(body.description);
  if (!isBinary(schema) && (media.type === FORM || isMultipart(media))) return formBody(media, schema, draft, resolver);
  if (media.type === 'application/octet-stream' && schema.properties)
    throw new Inexpressible('its body is raw bytes, and yet has fields');
  if (isBinary(schema) || !(isJson(media) || /^text\/(?!xml|html)/.test(media.type)))
    return fileBody(media, offered, description, draft);

  const fields = isJson(media) && typeOf(schema) === 'object' && !schema.anyOf ? fieldsOf(schema, resolver) : [];
  if (fields.length === 0 || fields.length > MOST_FIELDS) {
    const whole = isJson(media) ? schema : { ...schema, type: 'string' };
    const name = draft.declare(
      'body',
      'request',
      argumentFor(whole, { ...IN_BODY, required: true, description }, resolver),
    );
    return { contentType: media.type, fields: { body_template: `{${name}}` } };
  }

  if (schema.additionalProperties) draft.note('the body can have only the fields that the document names');
  const json = fields.map(
    ({ name, schema: field, required }) =>
      [name, `{${draft.declare(name, 'body field', argumentFor(field, { ...IN_BODY, required }, resolver))}}`] as const,
  );
  return { contentType: media.type === JSON_TYPE ? undefined : media.type, fields: { json: Object.fromEntries(json) } };
}

function fileBody({ type }: Media, offered: readonly Media[], description: string, draft: Draft): Body {
  if (type.startsWith('multipart/')) throw new Inexpressible('its form has no fixed fields');
  const contentType = type === 'unknown' ? undefined : type;
  if (offered.length > 1 || !contentType)
    draft.note(`the file is sent as ${contentType ?? 'application/octet-stream'}; for another type, set Content-Type`);
  const about = `The file to send${contentType ? ` as ${contentType}` : ''}, by its path in the workspace. ${shortened(description)}`;
  const name = draft.declare('file', 'request', {
    fields: { type: 'path', description: about.trim(), required: true },
    notes: [],
  });
  return { contentType, fields: { body_file: `{${name}}` }, sendsFiles: true };
}

function formBody(media: Media, schema: JsonObject, draft: Draft, resolver: Resolver): Body | undefined {
  if (!schema.properties) throw new Inexpressible('its form has no fixed fields');
  if (schema.anyOf) draft.note('which fields of the form go together is not checked');
  const isMultipart = media.type !== FORM;
  const files: string[] = [];
  const entries = fieldsOf(schema, resolver).flatMap((field) => {
    const { name, required } = field;
    const placeholder = draft.orLeftOut(`the form field ${quoted(name)}`, required, () => {
      const file = fileArgument(field, media, resolver);
      if (file && !isMultipart) throw new Inexpressible('it is a file, which a URL-encoded form cannot hold');
      if (file) files.push(name);
      return `{${draft.declare(name, 'form field', file ?? textArgument(field, media, resolver))}}`;
    });
    return placeholder === undefined ? [] : [[name, placeholder] as const];
  });
  if (entries.length === 0) return undefined;
  if (isMultipart && files.length === 0)
    draft.note('no field is marked as a file; to upload one, give its argument the type path');
  return {
    contentType: [FORM, MULTIPART].includes(media.type) ? undefined : media.type,
    fields: { [isMultipart ? 'multipart' : 'form']: Object.fromEntries(entries) },
    sendsFiles: files.length > 0,
  };
}

/** The argument for a field that is a file, or a list of files. */
function fileArgument(
  { name, schema, required }: Field,
  { type, encoding }: Media,
  resolver: Resolver,
): ArgumentDraft | undefined {
  const forms = [schema, ...listIn(schema.anyOf).map((branch) => resolver.schema(branch))];
  // In OpenAPI 3.1 a part of no type is raw bytes, but so is many a field that is only described badly.
  const hasBytes = type !== FORM && /^(?!text\/plain)(?!.*json)./.test(textIn(objectIn(encoding[name]).contentType));
  // Some documents, such as Stripe's, give the upload no format. As text, a caller would send its name.
  const isNamedSo = (form: JsonObject): boolean =>
    type !== FORM &&
    /^files?(\[\])?$/i.test(name) &&
    (typeOf(form) ?? 'string') === 'string' &&
    !TEXT_KEYWORDS.some((key) => key in form);
  const isFile = (form: JsonObject): boolean =>
    isBinary(form) || isNamedSo(form) || (hasBytes && typeOf(form) === undefined && !form.anyOf);
  const list = forms.find((form) => typeOf(form) === 'array' && isFile(resolver.schema(form.items)));
  if (!list && !forms.some(isFile)) return undefined;
  const what = list ? 'The files to upload, by their paths' : 'The file to upload, by its path';
  const description = `${what} in the workspace. ${shortened(textIn(schema.description))}`.trim();
  const shape = list ? { type: 'array', items: 'path', max_items: countIn(list, 'maxItems') } : { type: 'path' };
  return { fields: { ...shape, description, required: required || undefined }, notes: [] };
}

/** A field with no style of its own goes by its content: an object as JSON, and a list item by item. */
function textArgument({ name, schema, required }: Field, { encoding }: Media, resolver: Resolver): ArgumentDraft {
  const [written, use] = [objectIn(encoding[name]), { ...IN_BODY, required, json: false }];
  if ([written.style, written.explode, written.allowReserved].some((key) => key !== undefined))
    return styled(name, argumentFor(schema, use, resolver), styleOf(written, 'query'));
  const isJsonList = typeOf(schema) === 'array' && /[/+]json\b/.test(textIn(written.contentType));
  return isJsonList ? asJson(schema, use, resolver) : argumentFor(schema, use, resolver);
}
