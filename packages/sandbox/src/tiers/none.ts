import { probe } from '../confinement/diagnose.ts';
import { hostJob } from '../job.ts';
import { findLauncher } from '../launcher.ts';
import type { Finding, ProjectFacts, Sandbox } from '../sandbox.ts';
import { landlock } from './landlock.ts';

/** A program has all of this user's rights. */
export const UNCONFINED: Sandbox = {
  tier: 'none',
  confines: false,
  ownFiles: [],
  whyUnavailable: () => undefined,
  diagnose: async (project) => [await exposure(project), ...launcherWarning()],
  requireProgram: hostJob,
  jobFor: hostJob,
  explain: () => undefined,
};

async function exposure({ programs, credentialStores }: ProjectFacts): Promise<Finding> {
  if (programs.size === 0) return { status: 'ok', message: 'none, and no tool starts a program' };
  const readable = ['the signing key', ...credentialStores.map((file) => `the credential store ${file}`)].join(' and ');
  const fault = await probe(landlock({}));
  const fix = fault
    ? `Trust each program, since ${fault.message}.`
    : 'Remove tier = "none" under [sandbox] in symbiont.toml. A probe ran confined here.';
  return { status: 'warning', message: `none: a tool's program could read ${readable}, or change a control file`, fix };
}

function launcherWarning(): Finding[] {
  if (process.platform !== 'linux' || findLauncher() !== undefined) return [];
  const message = 'there is no launcher, so a process that detaches itself can outlive its run';
  return [{ status: 'warning', message, fix: 'Install a C compiler as cc, and check SYMBI_LAUNCHER.' }];
}
