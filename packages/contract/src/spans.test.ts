import { secondsInSpan } from './spans.ts';

test.each([
  ['0s', 0],
  ['90s', 90],
  ['30min', 1800],
  ['1h30m', 5400],
  ['1w1d', 691_200],
])('%s is %d seconds', (written, seconds) => {
  expect(secondsInSpan(written)).toBe(seconds);
});

test.each(['', '30', 'h', '1h30', '1.5h', '-1h', '1h 30m', '5ms', '1M', '1h\n'])('%j is no span', (written) => {
  expect(secondsInSpan(written)).toBeUndefined();
});
