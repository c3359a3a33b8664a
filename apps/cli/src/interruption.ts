const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Like `withinRun`, for work that has no run. */
export function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return withinRun({ close: () => Promise.resolve() }, work);
}

/**
 * Runs `work` with a signal that aborts on Ctrl-C or termination, and then closes the run, so that its children end and
 * its journal gets its last record.
 */
export async function withinRun<T>(
  run: { close(reason: string): Promise<void> },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    // Node aborts at exit if its terminal has gone, so once all is saved, the signal ends the process instead.
    if (signal === 'SIGHUP') process.once('exit', () => process.kill(process.pid, signal));
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  let reason = 'Failed';
  try {
    const result = await work(controller.signal);
    reason = controller.signal.aborted ? 'Interrupted' : 'Completed';
    return result;
  } finally {
    await run.close(reason);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
