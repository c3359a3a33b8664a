import { structuredPatch } from 'diff';
import type { Change } from './changes.ts';

/** The time that a diff takes grows with the square of this. */
const MOST_CHANGED_LINES = 2000;

/** A unified diff of a change to one file's text. */
export function diffOf(path: string, { before, after }: Change): string | undefined {
  if (after === undefined) return undefined;
  const [from, to] = [before?.text ?? '', after ?? ''];
  const isUnshown = before && before.text === undefined;
  const kind = before?.stats.isFile() ? `${before.stats.size} bytes that cannot be shown` : 'not a regular file';
  return [
    `--- ${before ? `a/${path}` : '/dev/null'}${isUnshown ? ` (${kind})` : ''}`,
    `+++ ${after === null ? '/dev/null' : `b/${path}`}`,
    ...(shortestHunks(from, to) ?? wholeHunk(from, to)),
  ].join('\n');
}

function shortestHunks(from: string, to: string): string[] | undefined {
  const patch = structuredPatch('', '', from, to, '', '', { context: 3, maxEditLength: MOST_CHANGED_LINES });
  return patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

/** Every old line goes, and every new one comes. */
function wholeHunk(from: string, to: string): string[] {
  const signed = (sign: string, text: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  const [gone, come] = [signed('-', from), signed('+', to)];
  return [`@@ -${range(1, gone.length)} +${range(1, come.length)} @@`, ...gone, ...come];
}

function range(start: number, lines: number): string {
  return `${lines === 0 ? start - 1 : start},${lines}`;
}
