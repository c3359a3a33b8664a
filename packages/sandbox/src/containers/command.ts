import { randomUUID } from 'node:crypto';
import { HOME_IN_VIEW } from '../confinement/provisions.ts';
import { each } from '../job.ts';
import { engineVariables } from './engine.ts';
import type { Image } from './engine.ts';
import type { Mount } from './mounts.ts';

/** Where the launcher's file is in a container. */
export const KEEPER = '/run/symbi-launch';

export interface Container {
  readonly image: Image;
  readonly underGvisor: boolean;
  readonly mounts: readonly Mount[];
  /** The socket on which its keeper calls. */
  readonly meeting: string;
  readonly network: string;
  readonly memoryMb: number;
  readonly onTerminal: boolean;
}

/** The launcher's options for the commands that run a container and remove it. They hold nothing of the program. */
export function engineOptions({
  image,
  underGvisor,
  mounts,
  meeting,
  network,
  memoryMb,
  onTerminal,
}: Container): string[] {
  const name = `symbi-${randomUUID()}`;
  const [user = 0, group = 0] = [process.getuid?.(), process.getgid?.()];
  const isPodman = image.engine.name === 'podman';
  // Docker's daemon has these in its own settings.
  const runscFlags = [
    'host-uds=open',
    'ignore-cgroups',
    ...(['none', 'host'].includes(network) ? [`network=${network}`] : []),
  ];
  const runtime = underGvisor ? ['--runtime=runsc', ...(isPodman ? each('--runtime-flag', runscFlags) : [])] : [];
  const engine = [image.engine.path, ...(isPodman ? runtime : [])];
  const run = [
    ...[...engine, 'run', '--rm', '--pull=never', `--name=${name}`, '--log-driver=none', '--no-healthcheck'],
    ...(isPodman
      ? ['--read-only-tmpfs=false', '--image-volume=ignore', '--http-proxy=false', '--pid=private']
      : runtime),
    ...(isPodman && user !== 0 ? ['--userns=keep-id'] : []),
    ...[`--user=${user}:${group}`, '--cap-drop=all', '--security-opt=no-new-privileges', '--read-only'],
    // Otherwise SELinux would need the user's files relabelled. The keeper counts processes, where an engine counts threads.
    ...['--security-opt=label=disable', '--pids-limit=-1', '--ipc=none', '--init=false', `--network=${network}`],
    ...['/tmp', '/dev/shm', HOME_IN_VIEW]
      .filter((path) => !mounts.some(({ target }) => target === path))
      .map(
        (path) =>
          `--tmpfs=${path}:rw,exec,nosuid,nodev,mode=1777,size=${2 * memoryMb}m${isPodman ? ',notmpcopyup' : ''}`,
      ),
    ...mounts.map(mountFlag),
    ...(onTerminal ? ['--interactive', '--tty', isPodman ? '--detach-keys=' : '--detach-keys=ctrl-@,ctrl-^'] : []),
    ...['--workdir=/', `--entrypoint=${KEEPER}`, image.digest, 'keep', meeting],
  ];
  return [
    ...['--meet', meeting],
    ...each('--engine', run),
    ...each('--remove', [...engine, 'rm', '--force', ...(isPodman ? ['--time=0'] : []), name]),
    ...engineVariables().flatMap((pair) => ['--engine-env', pair.join('=')]),
  ];
}

/** Both engines read this as a line of CSV. */
function mountFlag({ source, target, isWritable }: Mount): string {
  const fields = ['type=bind', `source=${source}`, `target=${target}`, ...(isWritable ? [] : ['readonly'])];
  return `--mount=${fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(',')}`;
}
