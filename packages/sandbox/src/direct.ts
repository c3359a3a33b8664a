import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setImmediate as nextCheckPhase } from 'node:timers/promises';
import { systemCodeOf } from '@toolclad/contract/internal';
import { superviseGroup } from './group.ts';
import type { Output, Running } from './job.ts';
import { spawnProblem } from './problems.ts';
import type { Job, ProcessResult } from './sandbox.ts';

/** Runs a job where there is no launcher. Only the program's own process group is ended with it. */
export function runDirectly(job: Job, stdin: string | undefined, output: Output): Running {
  let stop = (): void => undefined;
  const stopped = new Promise<undefined>((resolve) => (stop = () => resolve(undefined)));
  return { stop, ended: supervise(job, stdin, output, stopped) };
}

async function supervise(
  { path, argv: [name = '', ...args], cwd, env }: Job,
  stdin: string | undefined,
  output: Output,
  stopped: Promise<undefined>,
): Running['ended'] {
  let child: ChildProcess;
  try {
    child = spawn(path, args, {
      argv0: name,
      cwd,
      env,
      detached: true,
      stdio: [stdin === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    });
    // Node throws some failures and emits the others.
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
  } catch (error) {
    return { ending: 'not_started', problem: spawnProblem(name, systemCodeOf(error)) };
  }

  const group = superviseGroup(child.pid);
  const exit = exitOf(child);
  const drains = [forwardOutput(child.stdout, output.onStdout), forwardOutput(child.stderr, output.onStderr)];
  // A write fails when the child has closed its input, which is the child's business.
  child.stdin?.on('error', () => undefined).end(stdin);

  const ending = await Promise.race([exit, stopped]);
  await group.end();
  await exit;
  child.stdin?.destroy();
  await Promise.all(drains.map((drain) => drain()));
  return ending;
}

export function exitOf(child: ChildProcess): Promise<ProcessResult> {
  return new Promise((resolve) => {
    child.once('exit', (exitCode, signal) => {
      resolve(
        exitCode === null ? { ending: 'signalled', signal: signal || 'unknown' } : { ending: 'exited', exitCode },
      );
    });
  });
}

/** One poll of the event loop reads up to 2 MiB from a pipe, which by default holds a tenth of that. */
const MOST_POLLS = 8;

/** Gives the function that delivers what the pipe still holds and closes it, for when the processes that count have ended. */
function forwardOutput(stream: Readable | null, deliver: (chunk: Buffer) => void): () => Promise<void> {
  if (stream === null) return () => Promise.resolve();
  let chunks = 0;
  stream
    .on('error', () => undefined)
    .on('data', (chunk: Buffer) => {
      chunks += 1;
      if (!stream.destroyed) deliver(chunk);
    });

  // A process that left the group may hold the pipe open, and even keep writing, so the end may never come. But all
  // that we owe the caller is in the kernel's buffer by now, and a poll that finds nothing shows it has been read.
  // Unlike a grace period, that holds however slow the machine is.
  return async () => {
    for (let polls = 0, seen = -1; polls < MOST_POLLS && seen !== chunks && stream.readable; polls += 1) {
      seen = chunks;
      // Between two check phases lies one whole poll.
      await nextCheckPhase();
      if (stream.readable) await nextCheckPhase();
    }
    stream.destroy();
  };
}
