import { isIdentifier, parseString, stringLiteral, type Token } from '../syntax.ts';
import type { EntityUid } from '../syntax.ts';
import type { Expression } from './outline.ts';

/** A variable and the attributes that follow it, as in `context.a["b"]` or `context.a has b`. */
export interface Path {
  /** The variable comes first. */
  readonly names: readonly string[];
  readonly start: number;
  /** How many of the names are read. The rest are only tested with `has`. */
  readonly read: number;
}

export interface EntityReference extends EntityUid {
  readonly start: number;
  readonly end: number;
}

/** A test of whether one attribute equals some literals. */
export interface Comparison {
  readonly names: readonly string[];
  /** Strings and integers. */
  readonly literals: readonly Token[];
  /** The attribute is a set, and its items are what is compared. */
  readonly ofItems: boolean;
}

export const TOTAL = ['context', 'history', 'total'];
export const ARGUMENTS = ['context', 'invocation', 'arguments'];

const VARIABLES = new Set(['principal', 'action', 'resource', 'context']);
const LITERAL = /^(?:"|-?\d)/;
/** In these, `@` stands for the attribute and `"` for a literal. */
const VALUE_FORMS = /^[!(]*(?:@[=!]="|"[=!]=@|\[[",]*\]\.contains\(@\))\)*$/;
const ITEM_FORMS =
  /^[!(]*(?:@\.contains\("\)|@\.contains(?:Any|All)\(\[[",]*\]\)|\[[",]*\]\.contains(?:Any|All)\(@\))\)*$/;

export function pathsIn({ tokens }: Expression): Path[] {
  return tokens.flatMap(({ text, start }, index) => {
    if (!isVariable(tokens, index)) return [];
    const names = [text];
    let next = readSteps(tokens, index + 1, names);
    const read = names.length;
    if (tokens[next]?.text === 'has') {
      names.push(nameOf(tokens[++next]));
      readSteps(tokens, next + 1, names);
    }
    return { names, start, read };
  });
}

export function entitiesIn({ tokens }: Expression): EntityReference[] {
  return tokens.flatMap((token, index) => {
    if (!token.text.startsWith('"') || tokens[index - 1]?.text !== '::') return [];
    let first = index;
    while (tokens[first - 1]?.text === '::') first -= 2;
    const parts = tokens.slice(first, index - 1);
    const type = parts.map(({ text }) => text).join('');
    return { type, id: nameOf(token), start: (parts[0] ?? token).start, end: token.start + token.text.length };
  });
}

/** The types that follow `is`. */
export function typesIn({ tokens }: Expression): Token[] {
  return tokens.flatMap(({ text }, index) => {
    const first = tokens[index + 1];
    if (text !== 'is' || !first) return [];
    let type = first.text;
    for (let at = index + 2; tokens[at]?.text === '::'; at += 2) type += `::${tokens[at + 1]?.text}`;
    return { text: type, start: first.start };
  });
}

/** The strings that `resource.NAME` is compared with. */
export function valuesComparedWith(attribute: string, expression: Expression): Token[] {
  const comparison = comparisonIn(expression);
  if (!comparison || comparison.ofItems || pathText(comparison.names) !== `resource.${attribute}`) return [];
  return comparison.literals.filter(({ text }) => text.startsWith('"'));
}

/** Reads `PATH == "a"`, `1 != PATH`, `["a", "b"].contains(PATH)`, `PATH.contains("a")` and `PATH.containsAny(["a"])`. */
export function comparisonIn({ tokens }: Expression): Comparison | undefined {
  const at = tokens.findIndex((_, index) => isVariable(tokens, index));
  if (at === -1) return undefined;
  const names = [nameOf(tokens[at])];
  const sides = [tokens.slice(0, at), tokens.slice(readSteps(tokens, at + 1, names))].map(withSigns);
  const form = sides.map((side) => side.map(({ text }) => (LITERAL.test(text) ? '"' : text)).join('')).join('@');
  const ofItems = ITEM_FORMS.test(form);
  if (!ofItems && !VALUE_FORMS.test(form)) return undefined;
  return { names, ofItems, literals: sides.flat().filter(({ text }) => LITERAL.test(text)) };
}

/** The name that an identifier or a string stands for. */
export function nameOf(token: Token | undefined): string {
  return parseString(token?.text ?? '') ?? token?.text ?? '';
}

export function pathText([variable = '', ...attributes]: readonly string[]): string {
  return variable + attributes.map((name) => (isIdentifier(name) ? `.${name}` : `[${stringLiteral(name)}]`)).join('');
}

export function startsWith(names: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((name, index) => names[index] === name);
}

/** `context` is also a legal name for an attribute, a namespace or a record's key. */
function isVariable(tokens: readonly Token[], index: number): boolean {
  const [before = '', text = '', after = ''] = [-1, 0, 1].map((step) => tokens[index + step]?.text);
  return VARIABLES.has(text) && !['.', 'has', 'is', '::'].includes(before) && ![':', '::'].includes(after);
}

/** Adds each `.name` that is not a method, and each `["name"]`, and gives the index of what follows them. */
function readSteps(tokens: readonly Token[], from: number, names: string[]): number {
  for (let at = from; ;) {
    const isDotted = tokens[at]?.text === '.' && tokens[at + 2]?.text !== '(';
    if (!isDotted && tokens[at]?.text !== '[') return at;
    names.push(nameOf(tokens[at + 1]));
    at += isDotted ? 2 : 3;
  }
}

/** Makes one token of a minus and the integer after it. */
function withSigns(tokens: readonly Token[]): Token[] {
  const isSign = (index: number): boolean => tokens[index]?.text === '-' && /^\d/.test(tokens[index + 1]?.text ?? '');
  return tokens.flatMap((token, index) => {
    if (isSign(index - 1)) return [];
    return isSign(index) ? { text: `-${tokens[index + 1]?.text}`, start: token.start } : token;
  });
}
export type Group<T> = [T, ...T[]];

/** The items with equal keys, in the order in which each key first occurs. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Group<T>[] {
  const groups = new Map<string, Group<T>>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
