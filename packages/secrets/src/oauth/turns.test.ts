import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { thisProcess } from '@toolclad/evidence/internal';
import { scratchDirectory } from '../../test/fixtures.ts';
import { inTurn } from './turns.ts';

const ELSEWHERE = { host: 'elsewhere', boot_id: 'another' };

let path, work;
beforeEach(() => {
  path = join(scratchDirectory(), 'turn');
  work = jest.fn(() => 'done');
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'setTimeout'] });
});
afterEach(() => jest.useRealTimers());

const claimOf = (owner, age) => JSON.stringify({ owner: { ...thisProcess(), ...owner }, at: Date.now() - age });

/** The time is up as soon as it has to wait. */
function tryOnce() {
  const trying = inTurn(path, work);
  jest.setSystemTime(Date.now() + 60_000);
  return trying;
}

test.each([
  ['a process that has ended', () => claimOf({ pid: spawnSync('true').pid }, 0)],
  ['another machine, longer ago than any turn lasts', () => claimOf(ELSEWHERE, 45_001)],
  ['a power cut', () => ''],
])('a turn that was left by %s is passed over, and its file stays', async (_, claim) => {
  const left = claim();
  writeFileSync(`${path}.0`, left);
  expect(await tryOnce()).toEqual({ result: 'done' });
  expect(readFileSync(`${path}.0`, 'utf8')).toBe(left);
});

test.each([
  ['a live process has long had', {}, 45_001],
  ['another machine may still have', ELSEWHERE, 45_000],
])('nothing is done in a turn that %s', async (_, owner, age) => {
  writeFileSync(`${path}.0`, claimOf(owner, age));
  expect(await tryOnce()).toBeUndefined();
  expect(work).not.toHaveBeenCalled();
});

test('a claim that cannot be read is an error, and not a reason to wait', async () => {
  mkdirSync(`${path}.0`);
  await expect(tryOnce()).rejects.toMatchObject({ code: 'EISDIR' });
  expect(work).not.toHaveBeenCalled();
});
