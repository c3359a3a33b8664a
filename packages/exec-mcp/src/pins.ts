import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import {
  canonicalHash,
  exposedName,
  isList,
  messageOf,
  orUndefined,
  quoted,
  sha256,
  systemCodeOf,
  ToolCladError,
  writeWhole,
} from '@toolclad/contract/internal';
import type { JsonObject, Problem } from '@toolclad/contract/internal';
import type { UpstreamServer } from './server.ts';

const FORMAT_VERSION = 1;
const HINTS = ['readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];
/** A model's API refuses a whole request over one longer name. */
const LONGEST_NAME = 64;
/** With `.json`, the most that a file system takes. */
const LONGEST_STEM = 250;
/** Keeps the folder of a server with no tools from being empty, since a rename would replace an empty one. */
const FIRST_PINNING = 'pinned';

/** The names in the latest list. */
const LATEST_LIST = 'listed';

/** What a server says to a model, and so what is pinned. */
export type PinKind = 'tool' | 'prompt' | 'template' | 'instructions';

/** One entry of a server's list. Its name is the only one of its kind. */
export type Entry = JsonObject & { readonly name: string };

/** A tool as its server lists it. */
export type UpstreamTool = {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly inputSchema: JsonObject;
  readonly outputSchema?: JsonObject;
  readonly annotations?: JsonObject;
  /** In the 2025 protocol, it can be called only as a task. */
  readonly needsTask?: boolean;
};

/** It has its entry under the name of its kind. */
type Pin<T> = Partial<Record<PinKind, T>> & {
  readonly version: number;
  readonly pinned_at: string;
  /** When it was accepted, for an entry that was not in its server's first list. */
  readonly added_at?: string;
};

/** Whether a server's name for a tool can be ours too, and a file's. */
export function isUsableName(name: string): boolean {
  return /^[\w-][\w.-]*$/.test(name) && exposedName(name).length <= LONGEST_NAME;
}

/** Whether two listings say the same to a model. A title and hints are for people, who see the pinned ones. */
export function saysTheSame(a: UpstreamTool, b: UpstreamTool): boolean {
  const [first, second] = [a, b].map((tool) => canonicalHash({ ...contractOf(tool), title: undefined }));
  return first === second;
}

/** What one server is trusted to say, of one kind. A description is a prompt, so a changed or new one may be an attack. */
export class Pins<T extends { readonly name: string }> {
  readonly #dir: string;
  readonly #kind: PinKind;

  constructor(stateDir: string, server: string, kind: PinKind) {
    this.#dir = join(stateDir, 'pins', kind === 'tool' ? 'mcp' : `mcp-${kind}`, server);
    this.#kind = kind;
  }

  /** False until the server has given its list once. */
  get exist(): boolean {
    return existsSync(this.#dir);
  }

  all(): T[] {
    const files = this.exist ? readdirSync(this.#dir).filter((file) => file.endsWith('.json')) : [];
    return files.flatMap((file) => this.#read(join(this.#dir, file))?.[this.#kind] ?? []);
  }

  /** Those that the server listed when it was last asked, by any process. */
  latest(): T[] {
    const names = orUndefined(() => JSON.parse(readFileSync(join(this.#dir, LATEST_LIST), 'utf8')) as unknown);
    return isList(names) ? names.flatMap((name) => (typeof name === 'string' && this.get(name)) || []) : this.all();
  }

  /** Only a hint for `latest`, so a failure is ignored. */
  noteLatest(entries: readonly T[]): void {
    const [file, names] = [join(this.#dir, LATEST_LIST), JSON.stringify(entries.map(({ name }) => name))];
    if (orUndefined(() => readFileSync(file, 'utf8')) !== names)
      orUndefined(() => writeWhole(file, names, { mode: 0o600 }));
  }

  get(name: string): T | undefined {
    return this.#pin(name)?.[this.#kind];
  }

  /** Whether some process has found the pinned entry valid, which is slow to check. */
  isVetted(name: string): boolean {
    return existsSync(this.#markOf(name));
  }

  markVetted(name: string): void {
    orUndefined(() => writeFileSync(this.#markOf(name), '', { mode: 0o600 }));
  }

  /** Since when the server has had this name, as text that sorts by time. It is empty for its first list. */
  heldSince(name: string): string | undefined {
    const pin = this.#pin(name);
    return pin && (pin.added_at ?? '');
  }

  /** Pins a whole list, unless one has been. One rename does it, so a crash pins nothing, and of two processes one wins. */
  pinFirst(entries: readonly T[]): void {
    if (this.exist) return;
    this.#publish(this.#dir, (draft) => {
      writeFileSync(join(draft, FIRST_PINNING), '', { mode: 0o600 });
      // Of two with one name, the first is written last.
      for (const entry of entries.toReversed()) this.#write(draft, entry);
      return draft;
    });
  }

  /** Trusts an entry that has changed, or that the server has added. */
  accept(entry: T): void {
    const addedAt = this.heldSince(entry.name) ?? new Date().toISOString();
    this.#publish(join(this.#dir, fileNameOf(entry.name)), (draft) => this.#write(draft, entry, addedAt || undefined));
    for (const stale of [this.#markOf(entry.name), join(this.#dir, LATEST_LIST)]) rmSync(stale, { force: true });
  }

  #markOf(name: string): string {
    return join(this.#dir, fileNameOf(name).replace(/json$/, 'ok'));
  }

  #pin(name: string): Pin<T> | undefined {
    return this.#read(join(this.#dir, fileNameOf(name)));
  }

  #write(dir: string, entry: T, added_at?: string): string {
    const file = join(dir, fileNameOf(entry.name));
    const pin = { version: FORMAT_VERSION, pinned_at: new Date().toISOString(), added_at, [this.#kind]: entry };
    writeFileSync(file, `${JSON.stringify(pin, null, 2)}\n`, { mode: 0o600, flush: true });
    return file;
  }

  #read(file: string): Pin<T> | undefined {
    try {
      const pin = JSON.parse(readFileSync(file, 'utf8')) as Partial<Pin<T>>;
      if (pin.version !== FORMAT_VERSION || typeof pin[this.#kind]?.name !== 'string')
        throw new Error('it is not a pin of version 1');
      return pin as Pin<T>;
    } catch (error) {
      if (systemCodeOf(error) === 'ENOENT') return undefined;
      throw unusable(file, error);
    }
  }

  /** `write` fills a new folder, and gives the path that is to become `target`. No server's name has a dot. */
  #publish(target: string, write: (draft: string) => string): void {
    let draft: string | undefined;
    try {
      mkdirSync(dirname(this.#dir), { recursive: true, mode: 0o700 });
      draft = mkdtempSync(`${this.#dir}.draft-`);
      renameSync(write(draft), target);
    } catch (error) {
      const lostTheRace = target === this.#dir && this.exist;
      if (!lostTheRace) throw unusable(target, error);
    } finally {
      if (draft !== undefined) rmSync(draft, { recursive: true, force: true });
    }
  }
}

/** Why these entries are neither listed nor used. */
export function unaccepted(server: string, names: readonly string[]): Problem {
  return {
    code: 'upstream_changed',
    message: `the server "${server}" has added ${names.map((name) => quoted(name)).join(', ')} since it was pinned, which no operator has accepted yet`,
    hint: `An operator can see what is new and trust it with \`symbi schemapin accept ${server}\`.`,
  };
}

export function changed(server: string, what: string): Problem {
  return {
    code: 'upstream_changed',
    message: `the server "${server}" has changed ${what}`,
    hint: `An operator can trust it with \`symbi schemapin accept ${server}\`. With --dry-run that only shows the difference.`,
  };
}

/** By the name that clients call, so that respelling a tool is a change and not a new tool. */
function fileNameOf(name: string): string {
  const stem = encodeURIComponent(exposedName(name).toWellFormed());
  return `${stem.length > LONGEST_STEM ? sha256(stem) : stem}.json`;
}

/** What is pinned of a tool. Its annotations are, where clients see them. */
export function pinnedPartOf(tool: UpstreamTool, { envelope = true }: Pick<UpstreamServer, 'envelope'>): UpstreamTool {
  return { ...contractOf(tool), ...(!envelope && { annotations: hintsOf(tool) }) };
}

/** Only those that the protocol defines, since a client refuses a whole list over one of another type. */
function hintsOf({ annotations }: UpstreamTool): JsonObject | undefined {
  const isKnown = ([key, value]: [string, unknown]): boolean =>
    key === 'title' ? typeof value === 'string' : HINTS.includes(key) && typeof value === 'boolean';
  return annotations && Object.fromEntries(Object.entries(annotations).filter(isKnown));
}

function contractOf({ name, title, description, inputSchema, outputSchema }: UpstreamTool): UpstreamTool {
  return { name, title, description, inputSchema, outputSchema };
}

function unusable(file: string, cause: unknown): ToolCladError {
  return new ToolCladError({
    code: 'state_unavailable',
    message: `the pin ${file} cannot be used: ${messageOf(cause)}`,
    hint: 'Restore it, or remove it and run `symbi schemapin accept`.',
  });
}
