/** What a check found. An error stops calls from running; a warning is worth a look. */
export interface Observation {
  readonly status: 'ok' | 'warning' | 'error';
  readonly message: string;
  readonly fix?: string;
}

export const SET_VARIABLE = 'Set it in the environment that starts symbi.';

/** A call refuses an empty variable too. */
export function isSet(variable: string): boolean {
  return Object.hasOwn(process.env, variable) && Boolean(process.env[variable]?.trim());
}

export function ok(message: string): Observation {
  return { status: 'ok', message };
}

export function warning(message: string, fix: string): Observation {
  return { status: 'warning', message, fix };
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}
