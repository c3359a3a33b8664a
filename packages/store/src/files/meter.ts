import { closeSync, constants, fstatSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, sha256, ToolCladError, writeWhole } from '@toolclad/contract/internal';
import type { Meter, Quota } from '@toolclad/contract/internal';
import { ACCOUNT_WINDOW_MS } from '../ledger.ts';
import { hexOf } from './folder.ts';

/** Milliseconds since the epoch, and a line end. */
const LINE_BYTES = 16;
/** How many lines that no longer count may gather before the file is written anew. */
const SPARE_LINES = 4096;

export function chargesOf(stateDir: string, tokenId: string): string {
  return join(stateDir, 'charges', tokenId);
}

/**
 * A file for each quota, with a line of fixed length for each charge. A unit is free when the charge that is `limit`
 * lines back has left the window, so nothing is counted or kept in memory.
 */
export function fileMeter(stateDir: string, tokenId: string): Meter {
  function ask(quota: Quota, take: boolean): number {
    const path = join(chargesOf(stateDir, tokenId), hexOf(sha256(quota.name)));
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const fd = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
      try {
        // Half a line, as a full disk leaves it, was never a charge.
        const lines = Math.floor(fstatSync(fd).size / LINE_BYTES);
        const waitMs = waitFor(quota, fd, lines);
        if (take && waitMs === 0) addCharge(path, fd, lines, quota.limit);
        return waitMs;
      } finally {
        closeSync(fd);
      }
    } catch (error) {
      throw new ToolCladError({
        code: 'store_unavailable',
        message: `the token's charges cannot be counted: ${messageOf(error)}`,
        hint: 'Check charges/ in the state directory, and that its disk has room.',
      });
    }
  }
  return { charge: (quota) => ask(quota, true), peek: (quota) => ask(quota, false) };
}

function waitFor({ limit, windowMs = ACCOUNT_WINDOW_MS }: Quota, fd: number, lines: number): number {
  if (limit < 1) return Infinity;
  if (lines < limit) return 0;
  const takenAt = Number(readLines(fd, lines - limit, 1).toString('latin1'));
  // A line that a power cut left blank counts from when the file was last written.
  return Math.max(0, (takenAt || fstatSync(fd).mtimeMs) + windowMs - Date.now());
}

function addCharge(path: string, fd: number, lines: number, limit: number): void {
  const line = `${String(Date.now()).padStart(LINE_BYTES - 1, '0')}\n`;
  if (lines < 2 * limit + SPARE_LINES) {
    if (writeSync(fd, line, lines * LINE_BYTES) < LINE_BYTES) throw new Error('the file system accepts no more data');
    return;
  }
  const kept = Buffer.concat([readLines(fd, lines - limit, limit), Buffer.from(line)]);
  writeWhole(path, kept, { mode: 0o600, sync: 'content' });
}

function readLines(fd: number, first: number, count: number): Buffer {
  const bytes = Buffer.alloc(count * LINE_BYTES);
  readSync(fd, bytes, 0, bytes.length, first * LINE_BYTES);
  return bytes;
}
