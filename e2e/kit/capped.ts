import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

declare const expect: { getState(): { testPath: string } };
declare const jest: { requireActual(path: string): { lift(): void } };
declare const beforeAll: (hook: () => void) => void;
declare const afterEach: (hook: () => void) => void;
declare const afterAll: (hook: () => void) => void;

const CAP = fileURLToPath(new URL('cap-memory.cjs', import.meta.url));
const LIMITS = new URL('../../docs/reference/limits.md', import.meta.url);
const MOST_GARBAGE_BYTES = 32 * 1024 * 1024;

const testFile = relative(fileURLToPath(new URL('.', LIMITS)), expect.getState().testPath);
/** A file runs under the memory cap if the page of limits names it, so that no limit can be listed without one. */
const isCapped = process.platform === 'linux' && readFileSync(LIMITS, 'utf8').includes(`(${testFile}#`);

/** What caps a symbi that this file starts. The smaller heap has V8 collect its garbage before it meets the cap. */
export const CAPPED_ENV: Readonly<Record<string, string>> = isCapped
  ? { NODE_OPTIONS: `--max-old-space-size=160 --max-semi-space-size=8 --require ${JSON.stringify(CAP)}` }
  : {};

/** For unit tests, where the code under test runs in jest's own process. */
export function capThisProcess(): void {
  if (!isCapped) return;
  // Jest's heap may grow far past the cap, so V8 would see no reason to collect what earlier tests left.
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  let tidy = heldBytes();
  let cap: { lift(): void } | undefined;
  // Not at once, since jest runs no hook for a file whose tests are all skipped, and the cap would then stay.
  beforeAll(() => void (cap = jest.requireActual(CAP)));
  afterEach(() => {
    tidy = Math.min(tidy, heldBytes());
    if (heldBytes() - tidy < MOST_GARBAGE_BYTES) return;
    collectGarbage();
    tidy = heldBytes();
  });
  afterAll(() => cap?.lift());
}

function heldBytes(): number {
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
