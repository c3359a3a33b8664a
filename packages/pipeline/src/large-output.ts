import { dirname, join } from 'node:path';
import type { Execution, PreparedCall } from '@toolclad/contract/internal';
import { OutputCapture } from '@toolclad/evidence/internal';
import { readApart } from '@toolclad/output';
import type { Found } from '@toolclad/output';

/** Parsing this much XML holds the thread up for about as long as a process takes to start. */
export const LARGE_BYTES = 512 * 1024;
/** Each may take some hundred megabytes. */
const MOST_AT_ONCE = 4;

/** Up to this size a parse is over in about a second, and does not wait behind those that take many. */
const QUICK_BYTES = 2 * 1024 * 1024;

/** By run. Each has one parse at a time, so that none can take every place. */
type Lanes = Map<string, Promise<unknown>>;
const quickLanes: Lanes = new Map();
const slowLanes: Lanes = new Map();

interface Large {
  readonly call: PreparedCall;
  readonly execution: Execution;
  readonly output: OutputCapture;
  readonly signal: AbortSignal;
}

/** Parses and checks output in another process, and writes the results to `copy` as JSON. Gives the facts. */
export async function readLarge(
  { call, execution: { converted }, output, signal }: Large,
  charset: string | undefined,
  copy?: OutputCapture,
): Promise<Found | undefined> {
  const own = converted ? new OutputCapture(join(dirname(call.evidenceFile), 'converted.json')) : undefined;
  try {
    if (converted) own?.write(converted);
    const reading = { rules: call.tool.output, file: (own ?? output).persist(), charset: own ? undefined : charset };
    const lanes = (own ?? output).size <= QUICK_BYTES ? quickLanes : slowLanes;
    return await inLane(lanes, call.runId, () => readApart(reading, (json) => copy?.write(json), signal));
  } finally {
    own?.close({ keep: false });
  }
}

async function inLane<T>(lanes: Lanes, runId: string, work: () => Promise<T>): Promise<T> {
  while (lanes.has(runId) || lanes.size >= MOST_AT_ONCE) await (lanes.get(runId) ?? Promise.race(lanes.values()));
  const done = work().finally(() => lanes.delete(runId));
  lanes.set(
    runId,
    done.catch(() => undefined),
  );
  return done;
}
