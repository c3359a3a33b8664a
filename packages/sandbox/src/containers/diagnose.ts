import { existsSync } from 'node:fs';
import { textExcerpt } from '@toolclad/contract/internal';
import { findingOf, refusalOf } from '../confinement/diagnose.ts';
import { NO_GRANTS } from '../job.ts';
import { runProcess } from '../run.ts';
import type { Finding, ProjectFacts, Sandbox, SandboxOptions } from '../sandbox.ts';
import { KEEPER } from './command.ts';

const PROBE_MS = 60_000;
const LONGEST_COMPLAINT = 600;

/** Starts a container of each image, and names the programs whose grants the tier refuses. */
export async function diagnose(
  sandbox: Sandbox,
  { workspace, container }: SandboxOptions,
  { programs }: ProjectFacts,
): Promise<Finding[]> {
  const unavailable = sandbox.whyUnavailable();
  if (unavailable) return [findingOf('error', unavailable)];
  const read = workspace !== undefined && existsSync(workspace) ? [workspace] : [];
  const findings: Finding[] = [];
  for (const image of new Set([container?.image, ...[...programs.values()].map((grants) => grants.image)]))
    if (image !== undefined) findings.push(await probe(sandbox, image, read));
  const refusals = [...programs].flatMap(([name, grants]) => refusalOf(sandbox, name, grants));
  return [...findings, ...refusals.filter(({ message }) => !findings.some((other) => message.endsWith(other.message)))];
}

/** The one program that every container has is the keeper. */
async function probe(sandbox: Sandbox, image: string, read: string[]): Promise<Finding> {
  const stderr = textExcerpt(LONGEST_COMPLAINT);
  const result = await runProcess(sandbox, {
    argv: [KEEPER, 'probe'],
    cwd: read[0] ?? '/',
    grants: { ...NO_GRANTS, read, image },
    timeoutMs: PROBE_MS,
    onStdout: () => undefined,
    onStderr: (chunk) => stderr.write(chunk),
  });
  if (result.ending === 'exited' && result.exitCode === 0)
    return { status: 'ok', message: `${sandbox.tier}: a probe ran in the image ${image}` };
  if ('problem' in result && result.problem.code !== 'engine_failed') return findingOf('error', result.problem);
  const cause = 'problem' in result ? result.problem.message : `a probe did not run in the image ${image}`;
  const fix = `Check that the engine runs a container from a terminal, on this machine and as the same user${
    sandbox.tier === 'gvisor' ? ', with runsc. Docker needs --host-uds=open in its runtimeArgs' : ''
  }.`;
  return { status: 'error', message: [cause, stderr.text().trim()].filter(Boolean).join(': '), fix };
}
