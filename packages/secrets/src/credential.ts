import { existsSync } from 'node:fs';
import { described } from '@toolclad/config';
import type { Loaded, Shape, ValueOf } from '@toolclad/config';
import { refusalFrom, systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import type { JsonObject, Problem } from '@toolclad/contract/internal';
import { requiredVariable } from './material.ts';
import { filled } from './shapes.ts';

/** A value is renewed this long before it expires, or halfway through a shorter life, so that it is live on arrival. */
const RENEWAL_LEAD_MS = 30_000;

/** Who asks, and until when. Only Vault keeps the secrets of agents apart. */
export interface SecretRequest {
  readonly agent: string;
  readonly signal: AbortSignal;
}

export interface CredentialValue {
  readonly value: string;
  /** In milliseconds since the epoch. Absent, the value is good for as long as it is kept. */
  readonly expiresAt?: number;
}

export interface CredentialSource {
  /** The reference, plus `store_digest` for a secret store. It holds no authentication material. */
  readonly contract: JsonObject;
  /** The absolute paths of the files that hold secret material or say where it is. */
  readonly files: readonly string[];
  /** The one among `files` that has been read already, and so may go missing. */
  readonly configFile?: string;
  /** The environment variables that hold secret material. */
  readonly variables: readonly string[];
  /** It reads only this machine's files, so it may be tried before a person is asked to approve a call. */
  readonly isLocal?: boolean;
  /** Fetches the value afresh, from this source alone. Rejects only with `credential_unavailable`. */
  resolve(request: SecretRequest): Promise<CredentialValue>;
}

/** One value of `source` in a credential's table. */
export interface SourceKind<S extends Shape<unknown>> {
  readonly shape: S;
  /** Contacts nothing. Its `resolve` may throw anything, and only a `ToolCladError`'s words are passed on. */
  open(reference: ValueOf<S>): Loaded<CredentialSource>;
}

export const versionLabel = described(
  'Your label for this credential. Change it when you rotate the credential.',
  filled,
);

/** Keeps a credential for one holder, such as a run, and renews it when it expires. */
export class CredentialCache {
  readonly #source: Pick<CredentialSource, 'resolve'>;
  readonly #request: SecretRequest;
  readonly #values: string[] = [];
  #current: Promise<string> | undefined;
  /** Absent during a retrieval. */
  #renewAt: number | undefined;

  constructor(source: Pick<CredentialSource, 'resolve'>, request: SecretRequest) {
    this.#source = source;
    this.#request = request;
  }

  /** Every value so far, for the reflection check. A service may send back one that it was given earlier. */
  get values(): readonly string[] {
    return this.#values;
  }

  /** Whether `value` will ask the source. */
  get isDue(): boolean {
    return !this.#current || Date.now() >= (this.#renewAt ?? Infinity);
  }

  /** Concurrent calls share one retrieval. A failure is forgotten, so a later call tries again. */
  value(): Promise<string> {
    if (this.#current && !this.isDue) return this.#current;
    this.#renewAt = undefined;
    return (this.#current = this.#source.resolve(this.#request).then(
      ({ value, expiresAt = Infinity }) => {
        this.#renewAt = expiresAt - Math.min(RENEWAL_LEAD_MS, (expiresAt - Date.now()) / 2);
        if (!this.#values.includes(value)) this.#values.push(value);
        return value;
      },
      (error: unknown) => {
        this.#current = undefined;
        throw error;
      },
    ));
  }

  /** Has the source asked again, as after a service turned the value down. A retrieval that is under way will do. */
  expire(): void {
    this.#renewAt &&= 0;
  }
}

/** Why `resolve` is bound to fail, as far as this machine shows. No server is contacted, and no value is kept. */
export async function knownAbsence(source: CredentialSource, request: SecretRequest): Promise<Problem | undefined> {
  if (source.isLocal) return refusalFrom(() => source.resolve(request));
  const { files, configFile, variables } = source;
  const file = files.find((path) => path !== configFile && !existsSync(path));
  const hint = "Create it, or correct the path in the store's configuration.";
  if (file !== undefined) return unavailable({ message: `${file} does not exist`, hint });
  try {
    return void variables.forEach(requiredVariable);
  } catch (error) {
    return unavailable(error as ToolCladError);
  }
}

/** The same source, which honours a cancellation and rejects only with `credential_unavailable`. */
export function guardedSource(source: CredentialSource): CredentialSource {
  const resolve: CredentialSource['resolve'] = async (request) => {
    try {
      request.signal.throwIfAborted();
      const value = await source.resolve(request);
      request.signal.throwIfAborted();
      return value;
    } catch (error) {
      throw new ToolCladError(unavailable(causeOf(error, request.signal)));
    }
  };
  return { ...source, resolve };
}

function unavailable({ message, hint }: Omit<Problem, 'code'>): Problem {
  return { code: 'credential_unavailable', message: `the credential is unavailable: ${message}`, hint };
}

/** Only our own words pass, since a library's error may quote what it was reading. */
function causeOf(error: unknown, signal: AbortSignal): Omit<Problem, 'code'> {
  if (signal.aborted) return { message: 'its retrieval was cancelled', hint: 'Call again if it is still needed.' };
  if (error instanceof ToolCladError) return error;
  return {
    message: `its source failed (${systemCodeOf(error) ?? 'unknown error'})`,
    hint: 'Check the store with `symbi secrets list --store CONFIG`.',
  };
}
