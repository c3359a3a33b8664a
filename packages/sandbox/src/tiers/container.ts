import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf, orUndefined, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import { whyUnseen } from '../confinement/enforceable.ts';
import { likelyCause } from '../confinement/explain.ts';
import { isShown, roleAt, rolesOf, writeOptions } from '../confinement/file-options.ts';
import { SOCKETS_ABI, thisHost } from '../confinement/host.ts';
import { ancestorsOf, liesIn, trace } from '../confinement/paths.ts';
import { limitsOf, provide } from '../confinement/provisions.ts';
import type { Plan } from '../confinement/provisions.ts';
import { reachUnder } from '../confinement/reach.ts';
import type { Reach } from '../confinement/reach.ts';
import { SYSTEM_READABLE } from '../confinement/system.ts';
import { requireOnlyFiles, withinCeiling } from '../containers/ceiling.ts';
import { engineOptions, KEEPER } from '../containers/command.ts';
import { diagnose } from '../containers/diagnose.ts';
import { findImage, installedEngines } from '../containers/engine.ts';
import type { Image } from '../containers/engine.ts';
import { containerFailure, ENGINE_HINT, pastDeadline } from '../containers/failures.ts';
import { containerMounts } from '../containers/mounts.ts';
import { bareJob, discard, each, NO_GRANTS } from '../job.ts';
import { sandboxUnavailable } from '../problems.ts';
import type { Job, Program, Sandbox, SandboxOptions } from '../sandbox.ts';
import { landlock } from './landlock.ts';

type ImagePlan = Plan & { readonly image: Image };

/** An engine makes the program's view from an image, and the launcher's keeper runs in it as it does under `landlock`. */
export function container(tier: 'docker' | 'gvisor', options: SandboxOptions): Sandbox {
  const { container: settings = {} } = options;
  const onHost = landlock(options);
  const images = new Map<string, Image>();
  let reachOf: ReturnType<typeof reachUnder> | undefined;

  function plan(program: Program): ImagePlan {
    const unavailable = sandbox.whyUnavailable();
    if (unavailable) throw new ToolCladError(unavailable);
    const grants = withinCeiling(program.grants ?? NO_GRANTS, options);
    if (tier === 'gvisor') requireOnlyFiles(grants);
    const name = grants.image ?? settings.image;
    if (name === undefined) throw new ToolCladError(NO_IMAGE);
    const image = images.get(name) ?? findImage(name, installedEngines(settings));
    images.set(name, image);
    const bare = bareJob(program, image.variables);
    const job = bare.path.includes('/') ? { ...bare, path: pathOf(resolve(bare.cwd, bare.path), options) } : bare;
    const reach = (reachOf ??= reachUnder(options, true))({ ...program, grants }, job);
    const read = reach.read.filter((path) => isOfHost(path, options));
    const refusal = whyUnseen(grants, reach);
    if (refusal) throw new ToolCladError(refusal);
    return { job, image, reach: { ...reach, read } };
  }

  function jobFor(program: Program): Job {
    const planned = plan(program);
    const { image } = planned;
    const { job, reach, scratch } = provide(program, planned, options, { hasView: true, needsScratch: true });
    try {
      const confining = containerOptions(tier === 'gvisor', program, { job, reach, image }, scratch, options);
      program.contacts?.hearOfImage({ image: image.name, digest: image.digest, engine: image.engine.name });
      return {
        ...job,
        options: [...job.options, ...confining],
        deadline: settings.longestMs === undefined ? undefined : pastDeadline(job, settings.longestMs),
        failure(word, systemCode) {
          // The image may have been removed, or built again under its name.
          if (word === 'engine') images.delete(image.name);
          return containerFailure(job, image, word, systemCode);
        },
      };
    } catch (error) {
      job.release?.();
      discard(job);
      throw new ToolCladError(sandboxUnavailable(`a container's mounts cannot be made: ${messageOf(error)}`));
    }
  }

  const sandbox: Sandbox = {
    tier,
    confines: true,
    hasImages: true,
    ownFiles: onHost.ownFiles,
    whyUnavailable: () => whyNoEngine(tier, options),
    diagnose: (project) => diagnose(sandbox, options, project),
    requireProgram: (program) => (program.staysOnHost ? onHost.requireProgram(program) : void plan(program)),
    jobFor: (program) => (program.staysOnHost ? onHost.jobFor(program) : jobFor(program)),
    explain(program, printed) {
      if (printed.includes('symbi-launch: the container engine failed')) return ENGINE_HINT;
      if (tier === 'gvisor' && /Read-only file system|resource busy/.test(printed)) return ONLY_IN_PLACE;
      const withImage = ({ reach }: Plan): Reach => ({ ...reach, read: [...reach.read, ...SYSTEM_READABLE] });
      return orUndefined(() => likelyCause(program, withImage(plan(program)), true, printed));
    },
  };
  return sandbox;
}

const ONLY_IN_PLACE =
  'Under gVisor a program writes only the files that it is granted, and cannot remove or replace those. An operator can grant more, or use tier = "docker".';

const NO_IMAGE: Problem = {
  code: 'image_missing',
  message: 'no image is named for this tool',
  hint: 'Set image under [sandbox.docker] in symbiont.toml, or under [tool] in its manifest.',
};

function whyNoEngine(tier: string, { container: settings = {} }: SandboxOptions): Problem | undefined {
  const { binary, noWrites } = thisHost();
  const unavailable = (cause: string, hint: string): Problem => ({
    code: 'sandbox_unavailable',
    message: `the ${tier} tier does not work here: ${cause}`,
    hint,
  });
  if (binary === undefined)
    return unavailable(noWrites?.cause ?? 'there is no launcher', noWrites?.fix ?? 'Install symbi again.');
  if (installedEngines(settings).length > 0) return undefined;
  return unavailable(
    `${settings.engine ? `${settings.engine} is not` : 'neither podman nor docker is'} on PATH`,
    'Install it, or use tier = "landlock".',
  );
}

/** The system's directories are the image's, but for what the project has put there. */
function isOfHost(path: string, { workspace, read = [] }: SandboxOptions): boolean {
  return path !== '/' && (liesIn([workspace ?? [], ...read].flat(), path) || !liesIn(SYSTEM_READABLE, path));
}

/** A script of the project is mounted where it really is, since a container has none of the links that lead there. */
function pathOf(named: string, options: SandboxOptions): string {
  return isOfHost(named, options) && existsSync(named) ? trace(named).real : named;
}

function containerOptions(
  underGvisor: boolean,
  program: Program,
  { job, reach: granted, image }: ImagePlan,
  scratch: string,
  options: SandboxOptions,
): string[] {
  const { container: settings = {} } = options;
  const { landlock: abi, binary = '' } = thisHost();
  const hasNetwork = program.grants?.network === true;
  const own = underGvisor ? [...granted.own, ...granted.write] : granted.own;
  const reach = { ...granted, own, read: [...granted.read, scratch], write: underGvisor ? [] : granted.write };
  const mounts = containerMounts(reach, job.cwd, scratch, settings);
  const ofHost = mounts.map(({ source }) => source).filter((source) => !liesIn([scratch], source));
  const roles = rolesOf(reach);
  // Only a late Landlock keeps a program from the Unix sockets among its grants, and gVisor has none.
  const sockets = !underGvisor && abi >= SOCKETS_ABI ? ['--landlock', String(abi)] : ['--with', 'no-sockets'];
  return [
    ...['--with', 'namespaces', ...(hasNetwork ? ['--with', 'network'] : sockets)],
    ...each(
      '--own',
      mounts.flatMap(({ target, isWritable }) => (isWritable ? target : [])),
    ),
    ...each(
      '--hidden',
      reach.watched.filter((path) => isShown(roleAt(roles, dirname(path)))),
    ),
    ...each('--mounted', [...new Set(ofHost.flatMap((path) => [path, ...ancestorsOf(path).slice(0, -1)]))]),
    ...writeOptions(reach),
    ...(settings.volumes ?? []).flatMap(({ host, guest }) => (host === guest ? [] : ['--alias', guest, '--to', host])),
    ...engineOptions({
      image,
      underGvisor,
      mounts: [...mounts, { source: binary, target: KEEPER, isWritable: false }],
      meeting: join(scratch, 'keeper'),
      network: hasNetwork ? (settings.networkMode ?? 'host') : 'none',
      memoryMb: limitsOf(program, options).memory,
      onTerminal: program.onTerminal ?? false,
    }),
  ];
}
