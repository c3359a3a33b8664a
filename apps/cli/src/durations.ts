import { quoted, secondsInSpan } from '@toolclad/contract/internal';
import { misuse } from './failure.ts';

export function secondsIn(written: string): number {
  const hint = 'Write a whole number and one of s, min, h, d or w, as in 30d or 1h30m.';
  return secondsInSpan(written) ?? misuse(`${quoted(written)} is not a length of time`, hint);
}
