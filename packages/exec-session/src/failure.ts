import type { ErrorCode, Execution, Problem } from '@toolclad/contract/internal';
import type { Terminal, Turn } from './terminal.ts';

/** For a wait that brought no prompt: why the session ends, and what the agent is told. */
export function failureOf(
  { ending, output }: Turn,
  { exitCode }: Terminal,
  seconds: number,
  maxBytes: number,
): { reason: string; execution: Execution & { error: Problem } } {
  const failures: Record<Turn['ending'], [ErrorCode, string, string]> = {
    prompt: [
      'incomplete_input',
      'it asked for more input, and did not go back to its prompt',
      'Send one whole statement on one line.',
    ],
    timeout: [
      'timeout',
      `no prompt came within ${seconds} s`,
      'Ask for less, or check ready_pattern against what is in stderr.',
    ],
    cancelled: ['cancelled', 'a call was cancelled', 'Check what it had done.'],
    exited: ['session_exited', `its program exited with code ${exitCode}`, 'See stderr.'],
    flood: ['output_limit', `it printed more than ${maxBytes} bytes`, 'Ask for less, or raise output_max_bytes.'],
    reflected: ['credential_reflected', 'it showed a secret', 'Its output is withheld.'],
  };
  const [code, reason, advice] = failures[ending];
  const error: Problem = { code, message: `the session has ended, because ${reason}`, hint: advice };
  if (ending === 'reflected') return { reason, execution: { ending: 'withheld', error } };
  // A statement that was never finished has had no effect.
  return {
    reason,
    execution: { ending: ending === 'prompt' ? 'failed' : 'reaped', error, stderr: output, exitCode },
  };
}
