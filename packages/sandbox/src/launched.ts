import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { superviseGroup } from './group.ts';
import { discard, wordsOf } from './job.ts';
import type { Output, Running } from './job.ts';
import {
  hiddenChanged,
  notGranted,
  overLimit,
  sandboxUnavailable,
  spawnProblem,
  unusableDirectory,
} from './problems.ts';
import type { Job, ProcessResult } from './sandbox.ts';

/** Runs a job through a launcher, which ends every process that descends from it, also if we are killed. */
export function runLaunched(path: string, job: Job, stdin: string | undefined, output: Output): Running {
  let settle: (result: ProcessResult | undefined) => void = () => undefined;
  const ended = new Promise<ProcessResult | undefined>((resolve) => (settle = resolve));
  let pid: number | undefined;
  let running = true;

  function hear(type: string, data: Buffer): void {
    if (type === '1') return output.onStdout(data);
    if (type === '2') return output.onStderr(data);
    const [word = '', number] = data.toString().split(' ');
    if (type === 'P') return void (pid = Number(number));
    running = false;
    if (type === 'lost')
      return void lostLauncher(job, pid, word)
        .finally(() => discard(job))
        .then(settle);
    launcher.release();
    settle(resultOf(job, word, Number(number)));
  }

  const launcher = take(path, job, hear);
  launcher.send(Buffer.concat([frame('J', `${servedWordsOf(job).join('\0')}\0`), frame('I', stdin)]));
  return { ended, stop: () => running && launcher.send(frame('S')) };
}

function servedWordsOf(job: Job): string[] {
  return [...Object.entries(job.env).flatMap(([name, value]) => ['--env', `${name}=${value}`]), ...wordsOf(job)];
}

function take(path: string, job: Job, hear: Listener): Launcher {
  try {
    return Launcher.take(path, hear);
  } catch (error) {
    discard(job);
    throw new ToolCladError(spawnProblem(job.argv[0] ?? '', systemCodeOf(error)));
  }
}

function resultOf(job: Job, word: string, number: number): ProcessResult | undefined {
  if (word === 'stopped') return undefined;
  if (word === 'exited') return { ending: 'exited', exitCode: number };
  const failure = job.failure?.(word, word === 'exec' ? getSystemErrorName(-number) : undefined);
  if (failure) return failure;
  if (word === 'hidden')
    return { ending: 'limit', problem: hiddenChanged(job.argv[0] ?? '', servedWordsOf(job)[number] ?? '') };
  if (word === 'memory' || word === 'processes') {
    const most = job.options[job.options.indexOf(`--${word}`) + 1] ?? '';
    return { ending: 'limit', problem: overLimit(job.argv[0] ?? '', word, most) };
  }
  if (word !== 'signalled')
    return { ending: 'not_started', problem: failureOf(job, word, getSystemErrorName(-number)) };
  const [signal = `signal ${number}`] = Object.entries(constants.signals).find(([, known]) => known === number) ?? [];
  return { ending: 'signalled', signal };
}

function failureOf({ argv: [name = ''], cwd, options }: Job, step: string, code: string): Problem {
  if (step === 'cwd') return unusableDirectory(cwd);
  if (step === 'exec' || step === 'fork' || step === 'streams') {
    const isUngranted = step === 'exec' && options.length > 0 && ['EACCES', 'ENOENT'].includes(code);
    return isUngranted ? notGranted(name) : spawnProblem(name, code);
  }
  return sandboxUnavailable(code === 'ELOOP' ? 'a granted path has become a link' : `${step} failed (${code})`);
}

/** It did not start, or was killed, as an unconfined program can do. What is left of the program's group goes too. */
async function lostLauncher({ argv: [name = ''] }: Job, pid: number | undefined, code: string): Promise<ProcessResult> {
  if (code) return { ending: 'not_started', problem: spawnProblem(name, code) };
  if (pid !== undefined) await superviseGroup(pid).end();
  return { ending: 'signalled', signal: 'SIGKILL' };
}

const IDLE_MS = 30_000;

/** Hears of one job. The type `lost`, with an error's code as its data, says that the launcher itself is gone. */
type Listener = (type: string, data: Buffer) => void;

/** Most recently used last, so that after a burst the others time out. */
const idle: Launcher[] = [];

/** A launcher process, which runs one job at a time. It keeps this process alive only while it has one. */
class Launcher {
  readonly #path: string;
  readonly #child: ChildProcess;
  readonly #retirement: NodeJS.Timeout;
  #listener: Listener | undefined;

  /** An idle launcher, or else a new one. */
  static take(path: string, listener: Listener): Launcher {
    const last = idle.pop();
    const launcher = last && last.#path === path ? last : new Launcher(path);
    launcher.#listener = listener;
    (launcher.#child.stdout as Socket | undefined)?.ref();
    return launcher;
  }

  private constructor(path: string) {
    this.#path = path;
    // In a session of its own, so that it outlives a signal to our whole group, and can clean up.
    const child = (this.#child = spawn(path, ['serve'], {
      cwd: '/',
      env: {},
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
    }));
    child.on('error', (error) => this.#lose(systemCodeOf(error))).unref();
    (child.stdin as Socket | undefined)?.on('error', () => undefined).unref();
    child.stdout?.on(
      'data',
      frameReader((type, data) => this.#listener?.(type, data)),
    );
    child.stdout?.on('error', () => undefined).on('close', () => this.#lose());
    this.#retirement = setTimeout(() => this.#listener ?? this.#lose(), IDLE_MS).unref();
  }

  send(frames: Buffer): void {
    this.#child.stdin?.write(frames);
  }

  /** For when its job has ended. */
  release(): void {
    this.#listener = undefined;
    (this.#child.stdout as Socket).unref();
    this.#retirement.refresh();
    idle.push(this);
  }

  #lose(code = ''): void {
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
    clearTimeout(this.#retirement);
    this.#child.stdin?.destroy();
    const listener = this.#listener;
    this.#listener = undefined;
    listener?.('lost', Buffer.from(code));
  }
}

/** A type byte and a 32-bit length, as `launcher/serve.c` describes. Both of its architectures are little-endian. */
const HEAD_BYTES = 5;

function frame(type: string, text = ''): Buffer {
  const bytes = Buffer.allocUnsafe(HEAD_BYTES + Buffer.byteLength(text));
  bytes.write(type, 'latin1');
  bytes.writeUInt32LE(bytes.write(text, HEAD_BYTES), 1);
  return bytes;
}

/** Takes a stream's chunks, and calls `deliver` with each whole frame. */
function frameReader(deliver: (type: string, data: Buffer) => void): (chunk: Buffer) => void {
  let held: Buffer = Buffer.alloc(0);
  return (chunk) => {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    while (held.length >= HEAD_BYTES) {
      const end = HEAD_BYTES + held.readUInt32LE(1);
      if (held.length < end) return;
      const [type, data] = [held.toString('latin1', 0, 1), held.subarray(HEAD_BYTES, end)];
      held = held.subarray(end);
      deliver(type, data);
    }
  };
}
