import type { Grants, Problem } from '@toolclad/contract/internal';
import type { Uplink } from '@toolclad/net';
import type { Contacts } from './contacts.ts';

export const SANDBOX_TIERS = ['none', 'landlock', 'docker', 'gvisor', 'firecracker'] as const;
export type SandboxTier = (typeof SANDBOX_TIERS)[number];

/** One tier, set up for one project. Every process starts through one: see `runProcess` and `startProcess`. */
export interface Sandbox {
  readonly tier: SandboxTier;
  /** Whether it holds a program to its grants. If not, none are worked out or shown. */
  readonly confines: boolean;
  /** Programs come from an image, so this host need not have them. */
  readonly hasImages?: boolean;
  /** The files that it runs from, which no tool may change. */
  readonly ownFiles: readonly string[];
  /** Why the tier that was asked for is not there, where this one stands in for it. */
  readonly standsIn?: Problem;
  /** Why it can run nothing on this host. */
  whyUnavailable(): Problem | undefined;
  /** What `symbi doctor` reports. It may start a probe. */
  diagnose(project: ProjectFacts): Promise<Finding[]>;
  /** Throws a `ToolCladError` if the program is not there, or a grant cannot be enforced. It has no effect. */
  requireProgram(program: Program): void;
  /** Throws as `requireProgram` does. The job must then be run. */
  jobFor(program: Program): Job;
  /** What the tier had to do with a failure, if it is a likely cause, from what the program printed. */
  explain(program: Program, printed: string): string | undefined;
}

export interface SandboxOptions {
  /** Further paths that every program may read. Those in the home directory appear in its private one too. */
  readonly read?: readonly string[];
  /** The folder that the grants lie in. */
  readonly workspace?: string;
  /** How the hosts that a program may reach are reached, and which CAs it trusts there. */
  readonly uplink?: Uplink;
  /** Where the homes that last are kept. */
  readonly cacheDir?: string;
  readonly limits?: Pick<Grants, 'memory_mb' | 'processes'>;
  readonly container?: ContainerOptions;
  /** What no grant opens. Finding them may throw. */
  readonly guarded?: () => Partial<GuardedPaths>;
}

/** What `[sandbox.docker]` says. */
export interface ContainerOptions {
  readonly image?: string;
  /** Default: whichever of them has the image. */
  readonly engine?: 'podman' | 'docker';
  /** The engine's network for a program that is granted any address. `none` refuses every grant of the network. */
  readonly networkMode?: string;
  /** If there are any, no grant reaches past them. Each `host` is real. */
  readonly volumes?: readonly { readonly host: string; readonly guest: string; readonly isWritable: boolean }[];
  /** For a command or a parser. */
  readonly longestMs?: number;
}

/** Absolute paths, which need not exist. */
export interface GuardedPaths {
  /** The runtime's own secrets, which no program sees. */
  readonly unseen: readonly string[];
  /** What the user has made unreadable. */
  readonly hidden: readonly string[];
  readonly readOnly: readonly string[];
}

export interface ProjectFacts {
  /** The grants of each tool and server that starts a program, as far as they depend on no argument. */
  readonly programs: ReadonlyMap<string, Grants>;
  readonly credentialStores: readonly string[];
}

export interface Finding {
  readonly status: 'ok' | 'warning' | 'error';
  readonly message: string;
  readonly fix?: string;
}

export interface Program {
  /** The program and its arguments. No shell ever reads them. */
  readonly argv: readonly string[];
  readonly cwd: string;
  /** Added to the minimal environment that every child gets. */
  readonly env?: Readonly<Record<string, string>>;
  /** By default, nothing. What it may create is made first, with `createGranted`. */
  readonly grants?: Grants;
  /** A directory that the launcher removes afterwards, also if this process is killed. It is not granted. */
  readonly scratch?: string;
  /** Names by which it knows granted paths. The links in them are shown, which grants nothing more. */
  readonly aliases?: readonly string[];
  /** Directories of ours, with none of the user's files, that it may use freely. */
  readonly own?: readonly string[];
  /** Hears of its image, and of the hosts that it asks for where its grant of the network names some. */
  readonly contacts?: Contacts;
  /** It cannot do without this host, so it gets the `landlock` tier in place of a container. */
  readonly staysOnHost?: boolean;
  /** Its streams are a terminal. */
  readonly onTerminal?: boolean;
  /** It makes a sandbox of its own, as Chromium does. */
  readonly nests?: boolean;
  /** It is a client of the user's X server. */
  readonly opensWindows?: boolean;
  /** For `startProcess`: it reads descriptor 3 and writes to 4, as Chromium does, in place of stdin and stdout. */
  readonly usesExtraDescriptors?: boolean;
  /** For a confined worker: a Unix socket that answers at `BROKER_ORIGIN`, in a network that has nothing else. */
  readonly broker?: string;
  /** A confined program starts in its private directory. */
  readonly startsAtHome?: boolean;
}

export const BROKER_ORIGIN = 'http://127.0.0.1:8787';

/** A process of this host, with all that it starts with. */
export interface Job {
  readonly path: string;
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** Absent where there is none, and the options then go unheeded. */
  readonly launcher?: string;
  readonly options: readonly string[];
  /** The directories that the launcher removes. */
  readonly scratch: readonly string[];
  /** What the launcher's word for an ending means, where the tier knows better. */
  readonly failure?: (word: string, systemCode?: string) => ProcessResult | undefined;
  /** `runProcess` stops it after this long, whatever its own timeout. */
  readonly deadline?: { readonly ms: number; readonly problem: Problem };
  /** Ends what this process holds for the job, once that is over. */
  readonly release?: () => void;
}

/** How a process ended. Where there were several reasons to end it, the first one counts. */
export type ProcessResult =
  | { readonly ending: 'exited'; readonly exitCode: number }
  /** Killed by a signal that we did not send. */
  | { readonly ending: 'signalled'; readonly signal: string }
  | { readonly ending: 'timeout' }
  | { readonly ending: 'cancelled' }
  /** An output callback threw `cause`. */
  | { readonly ending: 'stopped'; readonly cause: unknown }
  /** Killed by the sandbox, for going over a limit, since a hidden path came to lie open, or with its container. */
  | { readonly ending: 'limit'; readonly problem: Problem }
  | { readonly ending: 'not_started'; readonly problem: Problem };
