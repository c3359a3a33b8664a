import { cancelled } from '@toolclad/contract/internal';
import type { Meter, PreparedCall, Problem } from '@toolclad/contract/internal';

const MINUTE_MS = 60_000;

interface Usage {
  running: number;
  /** In order of arrival. */
  readonly waiting: Set<() => void>;
}

/** Concurrency limits, for each agent and tool. The runs of one process share them. */
export class Limits {
  readonly #usage = new Map<string, Usage>();

  /** Resolves once there is room. Throws a `ToolCladError` if the call is cancelled first. */
  async enter(call: PreparedCall, signal: AbortSignal): Promise<{ waited: boolean; leave: () => void }> {
    if (signal.aborted) throw cancelled();
    const usage = this.#usageOf(call);
    const waited = usage.running >= (call.tool.maxConcurrent ?? Infinity);
    if (waited) await turn(usage, signal);
    else usage.running += 1;
    const leave = (): void => {
      // The place passes straight to the next in line, so a newcomer cannot jump the queue.
      const [next] = usage.waiting;
      if (next) next();
      else usage.running -= 1;
    };
    return { waited, leave };
  }

  #usageOf({ agent, tool }: PreparedCall): Usage {
    const key = `${agent} ${tool.name}`;
    const usage = this.#usage.get(key) ?? { running: 0, waiting: new Set() };
    this.#usage.set(key, usage);
    return usage;
  }
}

/** Counts the call against its tool's rate, or says why it cannot be. */
export async function rateRefusal(
  meter: Meter,
  { agent, tool: { name, callsPerMinute: limit } }: Pick<PreparedCall, 'agent' | 'tool'>,
  how: keyof Meter = 'charge',
): Promise<Problem | undefined> {
  const waitMs =
    limit === undefined ? 0 : await meter[how]({ name: `rate ${agent} ${name}`, limit, windowMs: MINUTE_MS });
  if (waitMs === 0) return undefined;
  return {
    code: 'rate_limited',
    message: `${name} is at its limit of ${limit} a minute; retry in ${Math.ceil(waitMs / 1000)} s`,
    hint: "Wait that long. An operator can raise calls_per_minute in the tool's manifest.",
  };
}

function turn({ waiting }: Usage, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const start = (): void => {
      waiting.delete(start);
      signal.removeEventListener('abort', leave);
      resolve();
    };
    const leave = (): void => {
      waiting.delete(start);
      reject(cancelled());
    };
    waiting.add(start);
    signal.addEventListener('abort', leave, { once: true });
  });
}
