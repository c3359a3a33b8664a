import { isDeepStrictEqual } from 'node:util';
import { section } from '@toolclad/config';
import type { JsonObject, JsonValue } from '@toolclad/contract/internal';
import { getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import type { AST } from 'toml-eslint-parser';
import { cut, lineEndOf, syntaxFault } from './format.ts';
import type { Format, Path } from './format.ts';

type Part = AST.TOMLTable | AST.TOMLKeyValue;

export const toml: Format = {
  read(text, file) {
    try {
      return JSON.parse(JSON.stringify(getStaticTOMLValue(treeOf(text)))) as JsonObject;
    } catch (error) {
      throw error instanceof ParseError ? syntaxFault('TOML', file, text, error.index) : error;
    }
  },

  remove: (text, path) =>
    partsAt(text, path).reduceRight((rest, part) => {
      const [start, end] = [part.range[0], endOfLine(rest, part.range[1])];
      const gap = part.type === 'TOMLTable' ? /^\r?\n(?=\r?\n)/.exec(rest.slice(end)) : null;
      return cut(rest, start, end + (gap?.[0].length ?? 0));
    }, text),

  add(text, path, value, source = '') {
    const parts = partsAt(source, path);
    const areTables = parts.length > 0 && parts.every(({ type }) => type === 'TOMLTable');
    const tables = parts.map(({ range: [start, end] }) => source.slice(start, endOfLine(source, end)));
    return append(text, areTables ? tables.join('\n\n') : section(path, value));
  },

  show: section,
};

/** Gives a key of a table a value. The table has a header, or gets one. */
export function setKey(text: string, table: Path, key: string, value: JsonValue): string {
  const rest = toml.remove(text, [...table, key]);
  const written = section(table, { [key]: value });
  const found = partsAt(rest, table).find(
    (part) => part.type === 'TOMLTable' && isDeepStrictEqual(part.resolvedKey, table),
  );
  if (!found) return append(rest, written);
  const at = endOfLine(rest, found.range[1]);
  return rest.slice(0, at) + written.slice(written.indexOf('\n')).replaceAll('\n', lineEndOf(rest)) + rest.slice(at);
}

export function append(text: string, tables: string): string {
  const gap = /(^\ufeff?|\n\r?\n)$/.test(text) ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return text + `${gap}${tables}\n`.replace(/\r?\n/g, lineEndOf(text));
}

function treeOf(text: string): AST.TOMLProgram {
  return parseTOML(text.replace(/^\ufeff/, ' '), { tomlVersion: '1.1' });
}

/** The tables and the lines that define what is at a path. */
function partsAt(text: string, path: Path): Part[] {
  const isWithin = (keys: readonly unknown[]): boolean => path.every((key, index) => keys[index] === key);
  const keysOf = ({ key }: AST.TOMLKeyValue): string[] => getStaticTOMLValue(key);
  return treeOf(text).body[0].body.flatMap((node): Part[] => {
    if (node.type !== 'TOMLTable') return isWithin(keysOf(node)) ? [node] : [];
    if (isWithin(node.resolvedKey)) return [node];
    return node.body.filter((pair) => isWithin([...node.resolvedKey, ...keysOf(pair)]));
  });
}

function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}
