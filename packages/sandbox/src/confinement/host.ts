import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { getSystemErrorName } from 'node:util';
import { orUndefined } from '@toolclad/contract/internal';
import { findLauncher } from '../launcher.ts';

/** From this version on, Landlock governs connections to Unix sockets. */
export const SOCKETS_ABI = 9;

/** Why a host lacks something, and how to get it. */
export interface Lack {
  readonly cause: string;
  readonly fix: string;
}

/** What this host can confine a program with. */
export interface Host {
  /** The kernel's version of Landlock, or 0. */
  readonly landlock: number;
  readonly noNamespaces?: Lack;
  /** The launcher cannot make a program's writes for it. */
  readonly noWrites?: Lack;
  /** The launcher's own file, which is the keeper in a container. */
  readonly binary?: string;
}

const probed = new Map<string | undefined, Host>();

/** Asks the launcher, which tries each mechanism. */
export function thisHost(): Host {
  const launcher = findLauncher();
  const host = probed.get(launcher) ?? probe(launcher);
  probed.set(launcher, host);
  return host;
}

function probe(launcher: string | undefined): Host {
  const asked = launcher === undefined ? undefined : spawnSync(launcher, ['probe'], { encoding: 'utf8', env: {} });
  if (asked?.status !== 0) {
    const lack =
      process.platform === 'linux'
        ? { cause: 'there is no launcher', fix: 'Install a C compiler as cc, and check SYMBI_LAUNCHER.' }
        : { cause: 'this is not Linux', fix: 'Run symbi on Linux.' };
    return { landlock: 0, noNamespaces: lack, noWrites: lack };
  }
  const [landlock = 0, namespaces = 0, writes = 0] = asked.stdout.split(' ').map(Number);
  return {
    landlock,
    binary: /\/.*/.exec(asked.stdout)?.[0],
    noNamespaces: namespaces ? namespacesLack(getSystemErrorName(-namespaces), launcher) : undefined,
    noWrites: writes ? writesLack(getSystemErrorName(-writes)) : undefined,
  };
}

const textOf = (path: string): string | undefined => orUndefined(() => readFileSync(path, 'utf8').trim());

/** @internal Exported for its test, which cannot change the kernel's settings. */
export function namespacesLack(code: string, launcher?: string, read = textOf): Lack {
  const lack = (cause: string, fix: string): Lack => ({ cause: `${cause} (${code})`, fix });
  if (
    ['/.dockerenv', '/run/.containerenv'].some((mark) => read(mark) !== undefined) ||
    /^Seccomp:\s+2$/m.test(read('/proc/self/status') ?? '')
  ) {
    return lack(
      'a container or a seccomp profile refuses user namespaces, as Docker does by default',
      'Start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined, or run symbi outside it.',
    );
  }
  if (read('/proc/sys/kernel/apparmor_restrict_unprivileged_userns') === '1') {
    return lack(
      'AppArmor refuses user namespaces, as Ubuntu 24.04 does by default',
      `As root, write \`abi <abi/4.0>, profile symbi "${launcher}" flags=(unconfined) { userns, }\` to /etc/apparmor.d/symbi, and run \`apparmor_parser -r /etc/apparmor.d/symbi\`.`,
    );
  }
  for (const [setting, value] of [
    ['user.max_user_namespaces', 15_000],
    ['kernel.unprivileged_userns_clone', 1],
  ] as const) {
    if (read(`/proc/sys/${setting.replace('.', '/')}`) === '0')
      return lack('user namespaces are switched off', `As root, run \`sysctl ${setting}=${value}\`.`);
  }
  return lack('namespaces cannot be made', 'Use Linux 5.14 or newer, and allow this user to make user namespaces.');
}

function writesLack(code: string): Lack {
  return code === 'EBUSY'
    ? {
        cause: 'another program already takes the system calls of this one',
        fix: 'Run symbi outside that sandbox. On WSL2, set networkingMode=nat in .wslconfig.',
      }
    : {
        cause: `the launcher cannot follow a program's writes (${code})`,
        fix: 'Use Linux 5.14 or newer, with kernel.yama.ptrace_scope at 0 or 1.',
      };
}
