import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 30_000;

/** A zombie counts as gone, since a container's init may never reap it. */
export function isRunning(pid: number | string): boolean {
  if (!(Number(pid) > 0)) throw new Error(`"${pid}" is no process id.`);
  if (process.platform === 'linux') return /\) [^Z]/.test(statOf(Number(pid)));
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', String(Number(pid))], { encoding: 'utf8' });
  if (error) throw error;
  return /^\s*[^Z\s]/.test(stdout);
}

function statOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return '';
  }
}

/**
 * The host's ids of the processes that work in a directory and whose command line, joined by spaces, matches. A
 * confined program cannot tell its own: its `$$` belongs to its namespace.
 */
export function runningIn(directory: string, command: RegExp): number[] {
  const matches = (pid: number): boolean => {
    try {
      if (readlinkSync(`/proc/${pid}/cwd`) !== directory) return false;
      return command.test(readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trimEnd());
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').map(Number).filter(Number.isInteger).filter(matches);
}

/** Waits for a state, not for a time. */
export async function until<T>(probe: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const value = await probe();
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`This never came true: ${probe.toString()}`);
}
