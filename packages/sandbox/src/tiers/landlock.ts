import { orUndefined, ToolCladError } from '@toolclad/contract/internal';
import { diagnose } from '../confinement/diagnose.ts';
import { whyNoSandbox, whyUnenforceable } from '../confinement/enforceable.ts';
import { likelyCause } from '../confinement/explain.ts';
import { ruleOptions, viewOptions, writeOptions } from '../confinement/file-options.ts';
import { SOCKETS_ABI, thisHost } from '../confinement/host.ts';
import { provide } from '../confinement/provisions.ts';
import type { Plan } from '../confinement/provisions.ts';
import { reachUnder } from '../confinement/reach.ts';
import type { Reach } from '../confinement/reach.ts';
import { each, hostJob } from '../job.ts';
import { findLauncher } from '../launcher.ts';
import { BROKER_ORIGIN } from '../sandbox.ts';
import type { Job, Program, Sandbox, SandboxOptions } from '../sandbox.ts';

/** The launcher confines a program of this host, with namespaces, Landlock and seccomp, or with those that it has. */
export function landlock(options: SandboxOptions): Sandbox {
  let shared: ReturnType<typeof reachUnder> | undefined;
  const reachOf = (program: Program, job = hostJob(program)): Reach => (shared ??= reachUnder(options))(program, job);
  function plan(program: Program): Plan {
    const unavailable = sandbox.whyUnavailable();
    if (unavailable) throw new ToolCladError(unavailable);
    const job = hostJob(program);
    const reach = reachOf(program, job);
    const refusal = whyUnenforceable(thisHost(), program, reach);
    if (refusal) throw new ToolCladError(refusal);
    return { job, reach };
  }
  const sandbox: Sandbox = {
    tier: 'landlock',
    confines: true,
    ownFiles: [findLauncher() ?? []].flat(),
    whyUnavailable: () => whyNoSandbox(thisHost()),
    diagnose: (project) => diagnose(sandbox, options, project),
    requireProgram: plan,
    jobFor: (program) => confinedJob(program, plan(program), options),
    explain: (program, printed) =>
      orUndefined(() => likelyCause(program, reachOf(program), !thisHost().noNamespaces, printed)),
  };
  return sandbox;
}

function confinedJob(program: Program, plan: Plan, options: SandboxOptions): Job {
  const hasView = !thisHost().noNamespaces;
  const { job, reach, scratch } = provide(program, plan, options, { hasView });
  const files = hasView ? viewOptions(reach, plan.job.cwd) : [...ruleOptions(reach), '--shm', `${scratch}/shm.`];
  return { ...job, options: job.options.concat(mechanismOptions(program, reach), files, writeOptions(reach)) };
}

function mechanismOptions({ grants, nests, opensWindows, broker }: Program, { deniesToGit }: Reach): string[] {
  const { landlock: abi, noNamespaces, noWrites } = thisHost();
  const isOpenToSockets = !noNamespaces && grants?.network !== true && abi < SOCKETS_ABI;
  const features = {
    namespaces: !noNamespaces,
    network: grants?.network === true,
    'own-sockets': isOpenToSockets && !noWrites,
    'no-sockets': isOpenToSockets && !!noWrites,
    nesting: nests,
    display: opensWindows,
    // With it root would read the covers themselves, and git would commit those.
    override: !deniesToGit,
  };
  return [
    ...each(
      '--with',
      Object.entries(features).flatMap(([name, wanted]) => (wanted ? name : [])),
    ),
    // The first version lets no file move to another directory, even in /tmp, and a view does without it.
    ...(abi > 1 || noNamespaces ? ['--landlock', String(abi)] : []),
    ...(broker === undefined ? [] : ['--broker', broker, '--port', new URL(BROKER_ORIGIN).port]),
  ];
}
