import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './scratch.ts';

export const PAGES = [
  ...readdirSync(REPOSITORY).filter((name) => /^[A-Z]+\.md$/.test(name)),
  ...readdirSync(join(REPOSITORY, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));

/** A fenced block of a page. */
export interface Block {
  readonly place: string;
  readonly language: string;
  /** What follows the language on the fence, which readers do not see. */
  readonly mark: string;
  /** The file that a comment in its first line names. */
  readonly file?: string;
  readonly text: string;
}

export function readPage(page: string): string {
  return readFileSync(join(REPOSITORY, page), 'utf8');
}

export function blocksIn(page: string): Block[] {
  const source = readPage(page);
  return [...source.matchAll(/^ *```(\w*) ?(.*)\n([^]*?)^ *```$/gm)].map(
    ({ 1: language = '', 2: mark = '', 3: text = '', index }) => ({
      place: `${page}:${source.slice(0, index).split('\n').length}`,
      language,
      mark,
      file: /^(?:#|\/\/) ([\w/.-]+\.[a-z]+)\b/.exec(text)?.[1],
      text,
    }),
  );
}

/** The cells of each row of a page's tables. */
export function rowsIn(page: string): string[][] {
  return [...readPage(page).matchAll(/^\|(.*)\|$/gm)].map(([, row = '']) => row.split('|').map((cell) => cell.trim()));
}

/** What a text sets in backticks. */
export function spansIn(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span);
}
