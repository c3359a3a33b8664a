import { ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { JOINT } from './login-values.ts';
import type { LoginValues } from './login-values.ts';
import { readPieces } from './page/login.ts';
import type { Frame } from './tabs/frame.ts';

const DISGUISED: Problem = {
  code: 'credential_reflected',
  message: "the page shows a login's password encoded or in pieces, so it is withheld",
  hint: 'Navigate to another page, and tell an operator.',
};

/** Hides the values of logins in each text. Throws a `ToolCladError` if a password is there all the same. */
export function withoutLogins<T extends object>(logins: LoginValues, said: T): T {
  if (logins.isEmpty) return said;
  const json = JSON.stringify(said, (_key, value: unknown) => {
    if (typeof value !== 'string') return value;
    const hidden = logins.hide(value);
    if (logins.areDisguisedIn(Buffer.from(hidden))) throw new ToolCladError(DISGUISED);
    return hidden;
  });
  return JSON.parse(json) as T;
}

/** Throws a `ToolCladError` if a frame has a password that is spread over several elements. */
export async function refuseSplitPassword(logins: LoginValues, frame: Frame): Promise<void> {
  if (!logins.isEmpty && logins.areSplitIn(await frame.read(readPieces, JOINT))) throw new ToolCladError(DISGUISED);
}
