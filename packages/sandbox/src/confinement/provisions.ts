import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { messageOf, ToolCladError } from '@toolclad/contract/internal';
import { NO_GRANTS } from '../job.ts';
import { sandboxUnavailable } from '../problems.ts';
import type { Job, Program, SandboxOptions } from '../sandbox.ts';
import { PROXY_PORT, proxyVariables, serveHosts } from './egress.ts';
import type { Reach } from './reach.ts';
import { bundleVariables, writeBundle } from './trust.ts';

/** As `launcher/launcher.h` has it. */
export const HOME_IN_VIEW = '/run/symbi-home';
const DEFAULT_PROCESSES = 8192;
const DEFAULT_MEMORY_SHARE = 0.75;
/** The system cuts a socket's path at 107 bytes. */
const LONGEST_TMPDIR = 70;
/** Git's upkeep would go on after the call, and would prune the worktrees that it cannot see. */
const NO_GIT_UPKEEP = "'gc.auto=0' 'maintenance.auto=false' 'gc.worktreePruneExpire=never'";
/** Which is all that a hidden file's cover has in common with it. */
const BY_SIZE_AND_TIME = "'core.checkStat=minimal' 'core.trustCtime=false'";

export interface Plan {
  readonly job: Job;
  readonly reach: Reach;
}

/**
 * Gives a confined program what it has in every tier: its home, its variables, its limits and its way to named hosts.
 * How its files are confined is left to the tier, which gets a `scratch` directory if it asks for one, or has no view.
 */
export function provide(
  program: Program,
  { job, reach }: Plan,
  options: SandboxOptions,
  { hasView, needsScratch = !hasView }: { hasView: boolean; needsScratch?: boolean },
): Plan & { readonly scratch: string } {
  const { grants = NO_GRANTS, startsAtHome } = program;
  const hosts = typeof grants.network === 'boolean' ? undefined : grants.network;
  const { scratch, cache, bundle } = makeDirectories(needsScratch || hosts !== undefined, program, options);
  const temporary = hasView ? (reach.read.includes('/tmp') ? HOME_IN_VIEW : '/tmp') : scratch;
  const home = cache ?? (hasView ? HOME_IN_VIEW : scratch) ?? '';
  const proxy = hosts && { socket: join(scratch ?? '', 'proxy'), hosts };
  const { memory, processes } = limitsOf(program, options);
  const provided = {
    ...job,
    cwd: startsAtHome ? home : job.cwd,
    env: {
      ...job.env,
      HOME: home,
      TMPDIR: temporary ?? home,
      // Java takes its home from the list of users.
      MAVEN_OPTS: `-Duser.home=${home}`,
      GRADLE_USER_HOME: join(home, '.gradle'),
      GIT_CONFIG_PARAMETERS: `${job.env.GIT_CONFIG_PARAMETERS} ${NO_GIT_UPKEEP}${reach.deniesToGit ? ` ${BY_SIZE_AND_TIME}` : ''}`,
      ...(proxy && proxyVariables(proxy.hosts)),
      ...(bundle && bundleVariables(bundle)),
      ...program.env,
    },
    options: [
      ...['--memory', String(memory), '--processes', String(processes)],
      ...reach.atHome.flatMap(({ name, path }) => ['--shortcut', join(home, name), '--to', path]),
      ...(proxy ? ['--broker', proxy.socket, '--port', String(PROXY_PORT)] : []),
    ],
    scratch: [...job.scratch, scratch ?? []].flat(),
    release: proxy && serveHosts(proxy.socket, proxy.hosts, program.contacts, options.uplink),
  };
  const read = reach.read.concat(bundle ?? []);
  const own = reach.own.concat(cache ?? [], hasView ? [] : (scratch ?? []));
  return { job: provided, reach: { ...reach, read, own }, scratch: scratch ?? '' };
}

let defaultMemoryMb: number | undefined;

/** The memory is in megabytes. */
export function limitsOf({ grants }: Program, { limits }: SandboxOptions): { memory: number; processes: number } {
  defaultMemoryMb ??= Math.floor(
    (Math.min(totalmem(), process.constrainedMemory() || Infinity) * DEFAULT_MEMORY_SHARE) / 2 ** 20,
  );
  return {
    memory: grants?.memory_mb ?? limits?.memory_mb ?? defaultMemoryMb,
    processes: grants?.processes ?? limits?.processes ?? DEFAULT_PROCESSES,
  };
}

function makeDirectories(
  needsScratch: boolean,
  { grants: { cache: name, network } = NO_GRANTS }: Program,
  { cacheDir, uplink }: SandboxOptions,
): { scratch?: string; cache?: string; bundle?: string } {
  try {
    // Without the network, a home has links to the user's own downloads where the program would put its own.
    const cache = name && cacheDir && join(cacheDir, network ? 'online' : 'offline', name);
    if (cache) mkdirSync(cache, { recursive: true, mode: 0o700 });
    const roots = (network && uplink?.roots) || [];
    if (!needsScratch && roots.length === 0) return { cache };
    const parent = realpathSync.native(tmpdir());
    const scratch = mkdtempSync(join(Buffer.byteLength(parent) > LONGEST_TMPDIR ? '/tmp' : parent, 'symbi-home-'));
    const bundle = roots.length > 0 ? join(scratch, 'ca-bundle.pem') : undefined;
    if (bundle) writeBundle(bundle, roots);
    return { cache, scratch, bundle };
  } catch (error) {
    throw new ToolCladError(sandboxUnavailable(`a private directory cannot be made: ${messageOf(error)}`));
  }
}
