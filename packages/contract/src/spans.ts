const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, min: 60, h: 3600, d: 86_400, w: 604_800 };

/** The seconds in `90s`, `30m`, `30min`, `2h`, `7d` or `1w`, as every flag and filter spells them. */
export function secondsInSpan(written: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+)(s|m|min|h|d|w)$/.exec(written) ?? [];
  const scale = UNIT_SECONDS[unit];
  return scale && Number(amount) * scale;
}
