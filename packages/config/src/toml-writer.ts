import { escapeInvisible, isJsonObject, isList } from '@toolclad/contract/internal';
import type { JsonValue } from '@toolclad/contract/internal';

const WIDTH = 100;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** An undefined value is left out. */
export type Fields = Readonly<Record<string, JsonValue | undefined>>;

/** A table under its header. A table within it stays on one line if it fits there. */
export function section(path: readonly string[], fields: Fields): string {
  const lines: string[] = [];
  const below: string[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    const line = `${key(name)} = ${inline(value)}`;
    if (line.length <= WIDTH) lines.push(line);
    else if (isJsonObject(value)) below.push(section([...path, name], value));
    else if (isList(value)) lines.push(`${key(name)} = [`, ...value.map((item) => `  ${inline(item)},`), ']');
    else lines.push(line);
  }
  const own = [`[${path.map(key).join('.')}]`, ...lines].join('\n');
  return (lines.length === 0 && below.length > 0 ? below : [own, ...below]).join('\n\n');
}

/** One line, whatever the text holds: a line break would end the comment, and the rest would be read as TOML. */
export function comment(text: string): string {
  return `# ${escapeInvisible(text)}`;
}

export function document(blocks: readonly string[]): string {
  return `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
}

function key(name: string): string {
  return /^[\w-]+$/.test(name) ? name : basicString(name);
}

function inline(value: JsonValue): string {
  if (typeof value === 'string') return isPlainerAsLiteral(value) ? `'${value}'` : basicString(value);
  if (isList(value)) return `[${value.map(inline).join(', ')}]`;
  if (!isJsonObject(value)) return String(value);
  const members = Object.entries(value).map(([name, member]) => `${key(name)} = ${inline(member)}`);
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

function isPlainerAsLiteral(text: string): boolean {
  return /["\\]/.test(text) && !text.includes("'") && escapeInvisible(text) === text;
}

/** What has no glyph is spelt out, so that a reviewer sees all that a model will read. */
function basicString(text: string): string {
  const escaped = text.toWellFormed().replace(/[^ !#-[\]-~]/gu, (character) => {
    if (character === '"' || character === '\\') return `\\${character}`;
    if (escapeInvisible(character) === character) return character;
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return (
      SHORT_ESCAPES[character] ?? (code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`)
    );
  });
  return `"${escaped}"`;
}
