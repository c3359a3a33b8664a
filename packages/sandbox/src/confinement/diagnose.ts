import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { problemFrom } from '@toolclad/contract/internal';
import type { Grants, Problem } from '@toolclad/contract/internal';
import { NO_GRANTS } from '../job.ts';
import { sandboxUnavailable } from '../problems.ts';
import { runProcess } from '../run.ts';
import type { Finding, ProjectFacts, Sandbox, SandboxOptions } from '../sandbox.ts';
import { gitNoticeOf } from './git-notices.ts';
import { gitSettings } from './git.ts';
import { thisHost } from './host.ts';
import { liesIn } from './paths.ts';
import { mayHoldCredential } from './toolchains.ts';

/** From this version on, Landlock keeps a program from signalling other processes. */
const SCOPED_SIGNALS_ABI = 6;

export const findingOf = (status: Finding['status'], { message, hint }: Problem): Finding => ({
  status,
  message,
  fix: hint,
});

export async function diagnose(
  sandbox: Sandbox,
  options: SandboxOptions,
  { programs }: ProjectFacts,
): Promise<Finding[]> {
  const fault = await probe(sandbox, options.workspace);
  if (fault) return [findingOf(programs.size > 0 ? 'error' : 'warning', fault)];
  const { landlock, noNamespaces } = thisHost();
  const used = [noNamespaces ? [] : 'namespaces', landlock ? `Landlock ABI ${landlock}` : []].flat().join(' and ');
  const keptBack = gitSettings().filter((path) => mayHoldCredential(path) && !liesIn(options.read ?? [], path));
  return [
    { status: 'ok', message: `landlock: a probe ran confined, with ${used}` },
    ...shortfalls(),
    ...trackedIn(options),
    ...[...programs].flatMap(([name, grants]) => refusalOf(sandbox, name, grants)),
    ...keptBack.map((path): Finding => ({
      status: 'warning',
      message: `${path} may hold a credential, so git runs without it`,
      fix: 'Move the credential to a credential helper, or add the file to read under [sandbox].',
    })),
  ];
}

function trackedIn({ workspace, guarded }: SandboxOptions): Finding[] {
  const tracked = (guarded?.().hidden ?? []).filter(
    (path) => workspace && gitNoticeOf(path, workspace)?.notice === 'tracked',
  );
  return tracked.map((path) => ({
    status: 'warning',
    message: `git tracks the hidden ${path}, so tools can read it in the history, and git fails whenever it has changed`,
    fix: 'Untrack it with `git rm -r --cached` and ignore it, or take it out of hide.',
  }));
}

function shortfalls(): Finding[] {
  const { landlock, noNamespaces, noWrites } = thisHost();
  const warnings: [message: string, fix: string][] = [];
  if (noNamespaces) {
    const lost = 'no /tmp, /dev/shm, terminals or loopback of their own, and no network by name';
    warnings.push([`tools have ${lost}, since ${noNamespaces.cause}`, noNamespaces.fix]);
    if (landlock < SCOPED_SIGNALS_ABI)
      warnings.push(['on this kernel a confined tool can signal your other processes', 'Use Linux 6.12 or newer.']);
  }
  if (!landlock) {
    const fix = 'Use Linux 5.13 or newer, with landlock in the lsm= list of its command line.';
    warnings.push(['the kernel offers no Landlock, so namespaces alone confine tools', fix]);
  }
  if (noWrites) warnings.push([`no tool can be granted a write, since ${noWrites.cause}`, noWrites.fix]);
  return warnings.map(([message, fix]) => ({ status: 'warning', message, fix }));
}

export function refusalOf(sandbox: Sandbox, name: string, grants: Grants): Finding[] {
  try {
    sandbox.requireProgram({ argv: ['/bin/sh'], cwd: '/', grants });
    return [];
  } catch (error) {
    const problem = problemFrom(error);
    return [findingOf('error', { ...problem, message: `${name}: ${problem.message}` })];
  }
}

/** Starts a confined program, which must read the workspace, write its own directory, and not read a file outside. */
export async function probe(sandbox: Sandbox, workspace?: string): Promise<Problem | undefined> {
  const unavailable = sandbox.whyUnavailable();
  if (unavailable) return unavailable;
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'symbi-probe-')));
  try {
    const outside = join(dir, 'outside');
    writeFileSync(outside, '');
    const read = workspace !== undefined && existsSync(workspace) ? [workspace] : [];
    const script = ': >"$HOME/inside" && ! { [ "$1" ] && (: <"$1"); } || exit 1; [ -z "$2" ] || ls "$2" || exit 2';
    const result = await runProcess(sandbox, {
      argv: ['/bin/sh', '-c', script, 'sh', liesIn(read, outside) ? '' : outside, ...read],
      // Root may use another user's files only where it works in that user's directory.
      cwd: read[0] ?? '/',
      grants: { ...NO_GRANTS, read },
      timeoutMs: 10_000,
      onStdout: () => undefined,
      onStderr: () => undefined,
    });
    if (result.ending === 'not_started') return result.problem;
    const exitCode = result.ending === 'exited' ? result.exitCode : 1;
    if (exitCode !== 2) return exitCode ? sandboxUnavailable('a probe was not confined as it should be') : undefined;
    return {
      code: 'sandbox_unavailable',
      message: `a confined probe could not read the workspace ${workspace}`,
      hint: "Grants do not hold on some file systems, such as WSL2's /mnt/c. Move the workspace to one of Linux's own.",
    };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
