import { appendFileSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chargesOf, fileMeter } from './meter.ts';

let stateDir, now;
const onlyFile = () => join(chargesOf(stateDir, 't'), readdirSync(chargesOf(stateDir, 't'))[0]);

beforeEach(() => {
  stateDir = mkdtempSync(join(tmpdir(), 'meter-'));
  now = 1_800_000_000_000;
  jest.spyOn(Date, 'now').mockImplementation(() => now);
});
afterEach(() => {
  jest.restoreAllMocks();
  rmSync(stateDir, { recursive: true });
});

test("a token's charges count for 8 hours, in any process", () => {
  const quota = { name: 'requests', limit: 1 };
  expect(fileMeter(stateDir, 't').charge(quota)).toBe(0);
  now += 8 * 60 * 60 * 1000 - 1;
  expect(fileMeter(stateDir, 't').charge(quota)).toBe(1);
  now += 1;
  expect(fileMeter(stateDir, 't').charge(quota)).toBe(0);
});

test('the file stays small, and forgets no charge that still counts', () => {
  const [meter, quota] = [fileMeter(stateDir, 't'), { name: 'rate', limit: 3, windowMs: 30 }];
  const waits = Array.from({ length: 4200 }, () => ((now += 10), [meter.charge(quota), meter.peek(quota)]));
  expect(new Set(waits.slice(2).map(String))).toEqual(new Set(['0,10']));
  expect(statSync(onlyFile()).size).toBeLessThan(16 * 200);
});

test('half a line is no charge, and does not displace the next', () => {
  const [meter, quota] = [fileMeter(stateDir, 't'), { name: 'rate', limit: 2, windowMs: 100 }];
  meter.charge(quota);
  appendFileSync(onlyFile(), '00180');
  now += 10;
  expect([meter.charge(quota), meter.charge(quota), meter.peek({ ...quota, limit: 1 })]).toEqual([0, 90, 100]);
});
