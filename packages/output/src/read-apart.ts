import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ToolCladError } from '@toolclad/contract/internal';
import type { JsonValue, OutputRules, Problem } from '@toolclad/contract/internal';
import { runProcess, UNCONFINED } from '@toolclad/sandbox';
import type { ProcessResult } from '@toolclad/sandbox';
import type { Found } from './cut.ts';

const MOST_HEAP_MB = 1536;
const LONGEST_MS = 120_000;
/** It collects its garbage early, which costs time that nobody else waits for. */
const V8_FLAGS = [
  `--max-old-space-size=${MOST_HEAP_MB}`,
  '--max-semi-space-size=1',
  '--heap-growing-percent=10',
  '--single-threaded-gc',
];
const EXTENSION = extname(fileURLToPath(import.meta.url));
const PROGRAM = fileURLToPath(new URL(`reader-process${EXTENSION}`, import.meta.url));

export interface Reading {
  readonly rules: OutputRules;
  readonly file: string;
  readonly charset?: string;
}

export interface Verdict {
  problem?: Problem;
  facts?: [name: string, values: readonly JsonValue[]][];
}

/**
 * Does what an `OutputReader` does, in a process of its own, so that a large output neither stalls this one nor uses up
 * its memory. A thread would not do: V8 ends the whole process when `JSON.parse` overruns a thread's heap. The results go
 * to `write` as JSON, but for those of plain text. Gives the facts, or throws a `ToolCladError`.
 */
export async function readApart(
  reading: Reading,
  write: (json: Buffer) => void,
  signal: AbortSignal,
): Promise<Found | undefined> {
  const line: Buffer[] = [];
  let verdict: Verdict | undefined;
  // Source code needs the loader that we were started with.
  const loader = EXTENSION === '.ts' ? process.execArgv : [];
  const result = await runProcess(UNCONFINED, {
    argv: [process.execPath, ...loader, ...V8_FLAGS, PROGRAM],
    cwd: process.cwd(),
    stdin: JSON.stringify(reading),
    timeoutMs: LONGEST_MS,
    signal,
    onStdout(chunk) {
      const end = verdict ? -1 : chunk.indexOf('\n');
      if (!verdict && end === -1) return void line.push(chunk);
      verdict ??= JSON.parse(Buffer.concat([...line, chunk.subarray(0, end)]).toString()) as Verdict;
      write(chunk.subarray(end + 1));
    },
    onStderr: () => undefined,
  });
  if (result.ending === 'stopped') throw result.cause;
  if (result.ending !== 'exited' || result.exitCode !== 0 || !verdict) throw new ToolCladError(failureOf(result));
  if (verdict.problem) throw new ToolCladError(verdict.problem);
  return verdict.facts && new Map(verdict.facts);
}

function failureOf(result: ProcessResult): Problem {
  if (result.ending === 'cancelled')
    return {
      code: 'cancelled',
      message: 'the call was cancelled while its output was parsed',
      hint: 'The tool has run.',
    };
  if (result.ending === 'exited' || 'problem' in result) {
    const cause = 'problem' in result ? result.problem.message : `it exited with code ${result.exitCode}`;
    return {
      code: 'internal_error',
      message: `the parser of large output failed: ${cause}`,
      hint: 'Ask for less, and tell an operator.',
    };
  }
  return {
    code: 'output_too_large',
    message: `parsing the output took more than ${result.ending === 'timeout' ? `${LONGEST_MS / 1000} s` : `the memory that it may have, at most ${MOST_HEAP_MB} MiB`}`,
    hint: 'Ask for less. A manifest can take any size as format = "text" with no schema, or reduce it with a parser.',
  };
}
