import { problemFrom, ToolCladError } from '@toolclad/contract/internal';
import { fileStore } from './files/store.ts';
import type { UnconfirmedCalls } from './ledger.ts';
import type { RuntimeStore, StoreOptions } from './store.ts';

/** Close it when the work is done. The database's driver is loaded only if there is a database. */
export async function openRuntimeStore({ url, ...options }: StoreOptions): Promise<RuntimeStore> {
  if (url === undefined) return fileStore(options.stateDir);
  const { postgresStore } = await import('./postgres/store.ts');
  return postgresStore(url, options);
}

/** Those of a database, for a run that keeps all else in files. It connects at the first call that may have an effect. */
export function sharedUnconfirmed(url: string, stateDir: string): UnconfirmedCalls {
  let opening: Promise<UnconfirmedCalls> | undefined;
  const open = (): Promise<UnconfirmedCalls> =>
    (opening ??= import('./postgres/store.ts')
      .then(({ postgresUnconfirmed }) => postgresUnconfirmed(url, stateDir))
      .catch((error: unknown) => {
        opening = undefined;
        throw error;
      }));
  return {
    find: (call) =>
      open()
        .then((calls) => calls.find(call))
        .catch(refuseUnchecked),
    mark: (call) =>
      open()
        .then((calls) => calls.mark(call))
        .catch(refuseUnchecked),
  };
}

function refuseUnchecked(error: unknown): never {
  const { message, hint } = problemFrom(error);
  throw new ToolCladError({
    code: 'store_unavailable',
    message: `this call cannot be checked against the project's unconfirmed calls, so nothing ran: ${message}`,
    hint: `${hint} Until then only read_only tools run.`,
  });
}
