import { SaxesParser } from 'saxes';
import { DEEPEST_NESTING, tooDeep, unparsable } from './parser.ts';
import { countMatches, limitValues } from './value-limit.ts';

const ENTITY_NAME = /^[\p{L}_:][\p{L}\p{M}\p{N}_:.-]*$/u;
const ELEMENT_OR_ATTRIBUTE = /<[^/!?]|=\s*["']/;

/** There may be millions, so one has no empty list and no map. */
export interface XmlElement {
  readonly name: string;
  /** Where its start tag ends. */
  readonly offset: number;
  readonly attributes: readonly (readonly [name: string, value: string])[] | undefined;
  children: XmlElement[] | undefined;
  /** All its own text and CDATA, joined. */
  text: string;
}

/** Parses a document into an element whose only child is the root. Comments and instructions are dropped. */
export function readTree(text: string): XmlElement {
  limitValues(text, () => countMatches(text, ELEMENT_OR_ATTRIBUTE));
  // XML allows nothing above the declaration, but tools do print a blank line there.
  const start = text.search(/[^ \t\r\n]/);
  const parser = new SaxesParser();
  const document = newElement('', 0, {});
  const ancestors: XmlElement[] = [];
  let current = document;
  let ended = false;
  const offset = (): number => (ended ? text.length : start + parser.position - 1);
  const addText = (more: string): void => void (current.text += more);

  parser.on('doctype', () => (parser.ENTITIES = withReferencesKept(parser.ENTITIES)));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    if (ancestors.push(current) > DEEPEST_NESTING) throw tooDeep(text, offset());
    current = addChild(current, newElement(name, offset(), attributes));
  });
  parser.on('closetag', () => (current = ancestors.pop() ?? document));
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
export function childrenByName({ children = [] }: XmlElement): Map<string, XmlElement[]> {
  const groups = new Map<string, XmlElement[]>();
  for (const child of children) {
    const group = groups.get(child.name);
    if (group) group.push(child);
    else groups.set(child.name, [child]);
  }
  return groups;
}

function newElement(name: string, offset: number, attributes: Record<string, string>): XmlElement {
  const entries = Object.entries(attributes);
  return { name, offset, attributes: entries.length > 0 ? entries : undefined, children: undefined, text: '' };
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
