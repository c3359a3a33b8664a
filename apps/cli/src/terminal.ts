import { styleText } from 'node:util';
import { escapeInvisible } from '@toolclad/contract/internal';

type Style = Parameters<typeof styleText>[0];

/** A result, on stdout. Text from tools or files must be escaped first. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

let prompts = 0;
const heldBack: string[] = [];

/** Progress or a diagnostic, on stderr. */
export function say(text: string): void {
  if (prompts > 0) heldBack.push(text);
  else process.stderr.write(`${text}\n`);
}

/** Holds progress back while a person is asked, since a line about another call would seem to answer the question. */
export async function whileAsking<T>(ask: () => Promise<T>): Promise<T> {
  prompts += 1;
  try {
    return await ask();
  } finally {
    prompts -= 1;
    heldBack.splice(0).forEach(say);
  }
}

export function printJson(value: unknown): void {
  print(jsonText(value));
}

/** `JSON.stringify` leaves C1 controls and bidirectional overrides as they are. Escaped, it is still the same JSON. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).split('\n').map(escapeInvisible).join('\n');
}

/** Colour appears only on a terminal, and never under `NO_COLOR`. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return wanted ? styleText(style, text, { validateStream: false }) : text;
}

/** Lines under a title, or nothing if there are none. The lines are escaped. */
export function listing(title: string, lines: readonly string[] = []): string {
  return lines.length === 0 ? '' : [title, ...lines.map((line) => `  ${escapeInvisible(line)}`)].join('\n');
}

/** Rows with aligned columns. Cells are escaped. */
export function renderTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(escapeInvisible));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
