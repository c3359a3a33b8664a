const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, min: 60, h: 3600, d: 86_400, w: 604_800 };
const PART = /(\d+)(s|min|m|h|d|w)/gy;

/** The seconds in `90s`, `30m`, `30min`, `1h30m`, `7d` or `1w`, as every flag and filter spells them. */
export function secondsInSpan(written: string): number | undefined {
  const parts = [...written.matchAll(PART)];
  if (!written || parts.map(([part]) => part).join('') !== written) return undefined;
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * Number(UNIT_SECONDS[unit]), 0);
}
