import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import {
  onAbort,
  orUndefined,
  problemFrom,
  systemCodeOf,
  timerDelay,
  ToolCladError,
} from '@toolclad/contract/internal';
import { exitOf, runDirectly } from './direct.ts';
import { superviseGroup } from './group.ts';
import { wordsOf } from './job.ts';
import type { Output, Running } from './job.ts';
import { runLaunched } from './launched.ts';
import { spawnProblem } from './problems.ts';
import type { Job, ProcessResult, Program, Sandbox } from './sandbox.ts';

export interface ProcessRequest extends Program {
  /** Otherwise the child reads `/dev/null`. It need not read any of it. */
  readonly stdin?: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  /** Throw to stop the process. The result is then `stopped`, and this callback is not called again. */
  onStdout(chunk: Buffer): void;
  /** Like `onStdout`. */
  onStderr(chunk: Buffer): void;
}

/**
 * Runs a program in a session of its own, with no terminal. It never rejects, and resolves only when the program and
 * what it started are gone, and its output has been delivered.
 */
export async function runProcess(sandbox: Sandbox, request: ProcessRequest): Promise<ProcessResult> {
  const { signal, timeoutMs } = request;
  if (signal?.aborted) return { ending: 'cancelled' };
  let reason: ProcessResult | undefined;
  let refusal: ProcessResult | undefined;
  let running: Running;
  let job: Job | undefined;
  const stop = (why: ProcessResult): void => {
    reason ??= why;
    running.stop();
  };
  const guarded = (method: keyof Output): Output[keyof Output] => {
    let open = true;
    return (chunk) => {
      try {
        if (open) request[method](chunk);
      } catch (cause) {
        open = false;
        stop((refusal ??= { ending: 'stopped', cause }));
      }
    };
  };

  try {
    job = sandbox.jobFor(request);
    const output = { onStdout: guarded('onStdout'), onStderr: guarded('onStderr') };
    const { stdin } = request;
    running =
      job.launcher === undefined ? runDirectly(job, stdin, output) : runLaunched(job.launcher, job, stdin, output);
  } catch (error) {
    job?.release?.();
    return { ending: 'not_started', problem: problemFrom(error) };
  }

  const { deadline } = job;
  const timer =
    deadline && deadline.ms < timeoutMs
      ? setTimeout(stop, timerDelay(deadline.ms), { ending: 'limit', problem: deadline.problem })
      : setTimeout(stop, timerDelay(timeoutMs), { ending: 'timeout' });
  const stopListening = onAbort(signal, () => stop({ ending: 'cancelled' }));
  const own = await running.ended;
  job.release?.();
  clearTimeout(timer);
  stopListening();
  // Once a program has ended its fate is settled, however long its leftovers take. Only refused output overrules it.
  return (own ? (refusal ?? own) : reason) ?? { ending: 'signalled', signal: 'SIGTERM' };
}

/** What to start, on any streams, so that a program runs with its confinement and leaves nothing behind. */
export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** Ends the process that was started from this, which must lead its own session, and all that descends from it. */
  stop(pid: number, exited: Promise<unknown>): Promise<void>;
}

/** A program that lives until it exits or is stopped, and that is talked to while it runs. */
export interface LiveProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Through a launcher, death by a signal shows as the exit code 128 plus the signal's number. */
  readonly ended: Promise<ProcessResult>;
  /** Resolves when it is gone, with all that it started. */
  stop(): Promise<void>;
}

/** For a caller that starts the process itself, such as on a terminal. Throws a `ToolCladError` if it cannot start. */
export function commandFor(sandbox: Sandbox, program: Program): Command {
  return commandOf(sandbox.jobFor(program));
}

function commandOf(job: Job): Command {
  const { launcher, path, argv, cwd, env } = job;
  if (launcher === undefined) return { file: path, args: argv.slice(1), cwd, env, stop: stopGroup };
  const stop: Command['stop'] = (pid, exited) => stopLauncher(pid, exited).finally(job.release);
  // The program's own directory may exist only in its view.
  return { file: launcher, args: ['run', ...wordsOf(job)], cwd: '/', env, stop };
}

/** The launcher passes on only the usual three descriptors, so a shell moves two of them and then makes way. */
function onExtraDescriptors(job: Job): Job {
  const moves = 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null';
  return { ...job, path: '/bin/sh', argv: ['sh', '-c', moves, job.path, ...job.argv.slice(1)] };
}

/** Starts a long-lived program on pipes. Rejects with a `ToolCladError` if it cannot start. */
export async function startProcess(sandbox: Sandbox, program: Program): Promise<LiveProcess> {
  const planned = sandbox.jobFor(program);
  const job = program.usesExtraDescriptors ? onExtraDescriptors(planned) : planned;
  const command = commandOf(job);
  try {
    const child = spawn(command.file, command.args, { cwd: command.cwd, env: command.env, detached: true });
    const { pid, stdin, stdout, stderr } = child;
    if (pid === undefined) throw (await once(child, 'error'))[0];
    const exit = exitOf(child);
    let stopping: Promise<void> | undefined;
    const stop = (): Promise<void> => (stopping ??= command.stop(pid, exit));
    // A write fails when the child has closed its input, and its end says more than that does.
    stdin.on('error', () => undefined);
    return { stdin, stdout, stderr, stop, ended: exit.then((result) => stop().then(() => result)) };
  } catch (error) {
    job.release?.();
    throw new ToolCladError(spawnProblem(job.argv[0] ?? '', systemCodeOf(error)));
  }
}

async function stopGroup(pid: number, exited: Promise<unknown>): Promise<void> {
  await superviseGroup(pid).end();
  await exited;
}

/** The launcher exits only when the last descendant has. After that its id may be another process's. */
async function stopLauncher(pid: number, exited: Promise<unknown>): Promise<void> {
  const running = Symbol('running');
  const state = await Promise.race([exited, Promise.resolve(running)]);
  // The signal fails if it has just ended by itself.
  if (state === running) orUndefined(() => process.kill(pid, 'SIGTERM'));
  await exited;
}
