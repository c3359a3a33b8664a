import { realpathSync } from 'node:fs';
import { ToolCladError } from '@toolclad/contract/internal';
import type { Execution, OutputSink, Problem } from '@toolclad/contract/internal';
import { NO_GRANTS } from '@toolclad/sandbox';
import { runProgram } from './program.ts';
import type { Launch } from './program.ts';

const PARSER_HINT = "See stderr. A parser gets the raw file's path, prints JSON and exits 0.";

/** Has a program turn the raw output into JSON, under the tool's own limits and with none of its environment, writes or network. */
export async function runParser(
  parser: string,
  tool: Omit<Launch, 'name' | 'argv' | 'env' | 'successExitCodes'>,
  output: OutputSink,
  execution: Execution,
): Promise<Execution> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const collect = (chunk: Uint8Array): void => {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= tool.maxBytes) return;
    throw new ToolCladError({
      code: 'output_limit',
      message: `it printed more than ${tool.maxBytes} bytes`,
      hint: 'Raise max_bytes.',
    });
  };

  const raw = output.persist();
  const { memory_mb, processes, image } = tool.grants;
  const grants = { ...NO_GRANTS, memory_mb, processes, image, read: [...tool.grants.read, realpathSync(raw)] };
  const parsing = await runProgram(
    {
      ...tool,
      name: parser,
      argv: [parser, raw],
      grants,
      own: [],
      env: {},
      stdin: undefined,
      outputFile: undefined,
      successExitCodes: [0],
    },
    collect,
  );
  if (parsing.ending === 'withheld') return parsing;
  const stderr = `${execution.stderr ?? ''}${parsing.stderr}`;
  if (!parsing.error) return { ...execution, stderr, converted: Buffer.concat(chunks) };

  const failure: Problem = {
    code: 'parser_failed',
    message: `the tool ran, but its parser failed: ${parsing.error.message}`,
    hint: parsing.error.hint.startsWith('See stderr') ? PARSER_HINT : parsing.error.hint,
  };
  return {
    ...execution,
    converted: null,
    error: execution.error ?? failure,
    stderr,
  };
}
