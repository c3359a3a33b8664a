import { guideTo, ToolCladError, type Guide, type JsonObject, type JsonValue } from '@toolclad/contract/internal';
import { SaxesParser } from 'saxes';
import {
  countMatches,
  DEEPEST_NESTING,
  isBlank,
  limitValues,
  setOwn,
  tooDeep,
  type Parsed,
  unparsable,
} from './parser.ts';
import { type Convert, withTypedScalars } from './scalars.ts';
import { emptyValue } from './shape.ts';

interface Context {
  readonly source: string;
  readonly convert: Convert;
  /** How long the `#text` of all elements with mixed content is so far. */
  mixedLength: number;
}

/** Each level of mixed content repeats the text below it, so a small output could give a huge result. */
const MOST_MIXED_CHARACTERS = 64 * 1024 * 1024;
const ENTITY_NAME = /^[\p{L}_:][\p{L}\p{M}\p{N}_:.-]*$/u;
const ELEMENT_OR_ATTRIBUTE = /<[^/!?]|=\s*["']/;

/** There may be millions, so one has no empty list and no map. */
interface XmlElement {
  readonly name: string;
  /** Where its start tag ends. */
  readonly offset: number;
  /** How much of its parent's text stands before it. */
  readonly position: number;
  readonly attributes?: Readonly<Record<string, string>>;
  children?: XmlElement[];
  /** All its own text and CDATA, joined. */
  text: string;
  /** With that of its children, once it has been asked for. */
  wholeText?: string;
}

/** Parses a document into `{root: ...}`, with `@attribute`, `#text` and `#order` keys. */
export function parseXml(source: string, schema: JsonObject): Parsed {
  if (isBlank(source)) return { value: emptyValue(schema) };
  const document = readTree(source);
  const guide = guideTo(schema);
  return withTypedScalars((convert) => objectOf(document, guide, 1, { source, convert, mixedLength: 0 }));
}

/** `depth` is the level that the object has in the result, where lists count too. */
function objectOf(element: XmlElement, guide: Guide, depth: number, context: Context): JsonObject {
  const { offset, attributes = {}, children, text } = element;
  if (depth > DEEPEST_NESTING) throw tooDeep(context.source, offset);
  const object: Record<string, JsonValue> = {};
  const add = (key: string, value: JsonValue | undefined): void => {
    if (value !== undefined) setOwn(object, key, value);
  };

  for (const [name, value] of Object.entries(attributes))
    add(`@${name}`, context.convert(value, guide.property(`@${name}`)));
  for (const [name, group] of childrenByName(element))
    add(name, groupOf(group, guide.property(name), depth + 1, context));
  // White space alone is layout, unless the element is one that holds text.
  const holdsText = !children && (!guide.wantsObject || guide.names.has('#text'));
  const isMixed = children !== undefined && !isBlank(text);
  if (holdsText ? text !== '' : !isBlank(text)) add('#text', textOf(element, guide.property('#text'), context));
  if ((isMixed || isInterleaved(element)) && guide.admits('#order')) {
    const parts = isMixed ? contentOf(element) : (children ?? []);
    add(
      '#order',
      parts.map((part) => (typeof part === 'string' ? { '#text': part } : part.name)),
    );
  }
  return object;
}

/** A number beside a child, as in `5<unit>kg</unit>`, is the element's own text. Words are read through the children. */
function textOf(element: XmlElement, guide: Guide, context: Context): JsonValue | undefined {
  if (!element.children || (guide.types.size > 0 && !guide.types.has('string')))
    return context.convert(element.text, guide);
  const text = wholeTextOf(element);
  if ((context.mixedLength += text.length) <= MOST_MIXED_CHARACTERS) return text;
  throw new ToolCladError({
    code: 'output_too_large',
    message: 'the output is XML whose mixed text, repeated at each level, is past the limit of 64 MiB',
    hint: 'Ask for less, or set format = "text" under [output].',
  });
}

function wholeTextOf(element: XmlElement): string {
  if (!element.children) return element.text;
  // Joined with +, the levels share their text until it is written.
  return (element.wholeText ??= contentOf(element).reduce<string>(
    (text, part) => text + (typeof part === 'string' ? part : wholeTextOf(part)),
    '',
  ));
}

/** The children, and the text around them, in the document's order. */
function contentOf({ children = [], text }: XmlElement): (XmlElement | string)[] {
  const parts = children.flatMap((child, index) => [text.slice(children[index - 1]?.position, child.position), child]);
  return [...parts, text.slice(children.at(-1)?.position)].filter((part) => part !== '');
}

/** Whether a name comes back after another, so that lists by name would lose the order. */
function isInterleaved({ children = [] }: XmlElement): boolean {
  const runs = children.filter(({ name }, index) => name !== children[index - 1]?.name);
  return runs.length > 2 && new Set(runs.map(({ name }) => name)).size < runs.length;
}

/** The children of one name. */
function groupOf(group: readonly XmlElement[], guide: Guide, depth: number, context: Context): JsonValue | undefined {
  const [first] = group;
  if (first === undefined) return undefined;
  if (group.length === 1 && !guide.wantsList) return valueOf(first, guide, depth, context);
  if (depth > DEEPEST_NESTING) throw tooDeep(context.source, first.offset);
  return group.map((element) => {
    const value = valueOf(element, guide.item(), depth + 1, context);
    // A list cannot leave a place out, so there the empty text is left for the validator to refuse.
    return value === undefined ? element.text : value;
  });
}

function valueOf(element: XmlElement, guide: Guide, depth: number, context: Context): JsonValue | undefined {
  const isPlain = !element.attributes && !element.children && !guide.wantsObject;
  return isPlain ? context.convert(element.text, guide) : objectOf(element, guide, depth, context);
}

/** Parses a document into an element whose only child is the root. Comments and instructions are dropped. */
function readTree(text: string): XmlElement {
  limitValues(text, () => countMatches(text, ELEMENT_OR_ATTRIBUTE));
  // XML allows nothing above the declaration, but tools do print a blank line there.
  const start = text.search(/[^ \t\r\n]/);
  const parser = new SaxesParser();
  const document = newElement('', 0, 0, {});
  const ancestors: XmlElement[] = [];
  // The parser makes a new string for each tag.
  const names = new Map<string, string>();
  let current = document;
  let ended = false;
  const offset = (): number => (ended ? text.length : start + parser.position - 1);
  const addText = (more: string): void => void (current.text += more);

  parser.on('doctype', () => (parser.ENTITIES = withReferencesKept(parser.ENTITIES)));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    if (ancestors.push(current) > DEEPEST_NESTING) throw tooDeep(text, offset());
    if (!names.has(name)) names.set(name, name);
    current = addChild(current, newElement(names.get(name) ?? name, offset(), current.text.length, attributes));
  });
  parser.on('closetag', () => {
    // A copy has no room to grow, which would be most of a short list.
    current.children &&= current.children.slice();
    current = ancestors.pop() ?? document;
  });
  // The parser's own error is left behind, even as a cause: it quotes names.
  parser.on('error', () => {
    const hint =
      'Have the tool print one well-formed XML document and nothing else, or set format = "text" under [output].';
    throw unparsable(text, offset(), ended ? 'is XML that breaks off' : 'is not well-formed XML', hint);
  });

  parser.write(text.slice(start));
  ended = true;
  parser.close();
  return document;
}

/** The children of each name, in the document's order. */
function childrenByName({ children = [] }: XmlElement): Map<string, XmlElement[]> {
  const groups = new Map<string, XmlElement[]>();
  for (const child of children) {
    const group = groups.get(child.name);
    if (group) group.push(child);
    else groups.set(child.name, [child]);
  }
  return groups;
}

function newElement(name: string, offset: number, position: number, attributes: Record<string, string>): XmlElement {
  // A copy is much smaller than the parser's table, and a place for children costs less now than later.
  return Object.keys(attributes).length > 0
    ? { name, offset, position, text: '', attributes: { ...attributes }, children: undefined }
    : { name, offset, position, text: '' };
}

function addChild(parent: XmlElement, child: XmlElement): XmlElement {
  if (parent.children) parent.children.push(child);
  else parent.children = [child];
  return child;
}

/** A DOCTYPE's entities could name a local file or multiply without end, so a reference to one stays as written. */
function withReferencesKept(predefined: Record<string, string>): Record<string, string> {
  return new Proxy(predefined, {
    get: (_, name: string) => predefined[name] ?? (ENTITY_NAME.test(name) ? `&${name};` : undefined),
  });
}
