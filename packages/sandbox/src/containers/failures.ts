import { quoted } from '@toolclad/contract/internal';
import type { Job, ProcessResult } from '../sandbox.ts';
import type { Image } from './engine.ts';

export const ENGINE_HINT = 'The container engine failed, and not the program. An operator can run `symbi doctor`.';

/** The launcher's words for an ending that only a container has, or that means something else in one. */
export function containerFailure(
  { argv: [program = ''] }: Job,
  { name, engine }: Image,
  word: string,
  systemCode?: string,
): ProcessResult | undefined {
  const code = 'engine_failed';
  if (word === 'engine')
    return {
      ending: 'not_started',
      problem: { code, message: `${engine.name} could not start the container`, hint: `See stderr. ${ENGINE_HINT}` },
    };
  if (word === 'lost')
    return {
      ending: 'limit',
      problem: {
        code,
        message: `the container ended while ${program} ran`,
        hint: `Check what it had done. ${ENGINE_HINT}`,
      },
    };
  if (word === 'moved') {
    const message = 'a granted or hidden path was replaced while the container started';
    return { ending: 'not_started', problem: { code: 'grant_refused', message, hint: 'Nothing ran. Call again.' } };
  }
  if (systemCode !== 'ENOENT') return undefined;
  const message = `the image ${quoted(name)} does not have the program ${quoted(program)}, or its interpreter`;
  return {
    ending: 'not_started',
    problem: { code: 'program_not_found', message, hint: 'Add it to the image, or name another image.' },
  };
}

export function pastDeadline({ argv: [program = ''] }: Job, ms: number): Job['deadline'] {
  const hint = 'Ask for less, or raise max_execution_time under [sandbox.docker] in symbiont.toml.';
  return { ms, problem: { code: 'timeout', message: `${program} was stopped after ${ms / 1000} s`, hint } };
}
