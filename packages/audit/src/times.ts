import { quoted, secondsInSpan, ToolCladError } from '@toolclad/contract/internal';

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** An age, a date or a time, in UTC unless it says otherwise. As the end of a span, a date takes in its whole day. */
export function timeIn(written: string, end: 'since' | 'until'): number {
  const age = secondsInSpan(written);
  if (age !== undefined) return Math.max(0, Date.now() - age * 1000);
  const [, day = '', clock, zone = 'Z'] = TIME.exec(written) ?? [];
  const time = Date.parse(`${day}T${clock ?? '00:00'}${zone}`);
  // JavaScript would take the 30th of February.
  if (time >= 0 && new Date(`${day}T00:00Z`).toISOString().startsWith(day))
    return clock === undefined && end === 'until' ? time + 86_400_000 : time;
  throw new ToolCladError({
    code: 'usage',
    message: `${end} ${quoted(written)} is not a time`,
    hint: 'Write an age such as 7d or 2h, a date such as 2026-03-01, or a time such as 2026-03-01T09:00+01:00.',
  });
}
