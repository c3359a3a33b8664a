/** The wait that a `Retry-After` asks for, in seconds or by a date. A date that has passed asks for none. */
export function retryAfterMs(header?: string | null): number | undefined {
  if (!header) return undefined;
  const waitMs = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return waitMs >= 0 ? waitMs : undefined;
}
