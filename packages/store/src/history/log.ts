import type { HistoryEntry } from './tally.ts';

/** One addition to a log. A base stands in place of all that came before it. */
export interface Step {
  readonly base?: true;
  readonly entries: readonly HistoryEntry[];
}

/**
 * One process's view of the steps of a history, which every process sees in the same order. It is used by one caller
 * at a time. Whatever cannot reach it fails with `store_unavailable`.
 */
export interface HistoryLog {
  /** Whether it is on this machine, so that a call can afford to use it though no policy needs that. */
  readonly isLocal: boolean;
  /** Whether a new base would save its readers much. */
  readonly isLong: boolean;
  /** The key of its facts, the same for every process. */
  key(): string | Promise<string>;
  /** The steps that this view has not had yet. */
  read(): Step[] | Promise<Step[]>;
  /** Adds a step, unless another has come since the last `read`. If `durable`, it then outlives a power cut. */
  append(step: Step, durable: boolean): boolean | Promise<boolean>;
  /** Adds an empty base, whatever has come before and even if that cannot be read. */
  restart(): void | Promise<void>;
}

const SHORT_BYTES = 64 * 1024;

/** Twice the base, so that writing bases costs no more than writing the steps did. */
export function isLong(baseBytes: number, allBytes: number): boolean {
  return allBytes > SHORT_BYTES + 2 * baseBytes;
}
