import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Grants, Problem } from '@toolclad/contract/internal';
import { NO_GRANTS } from '../job.ts';
import type { Program } from '../sandbox.ts';
import { coveredIn } from './file-options.ts';
import type { Host, Lack } from './host.ts';
import { liesIn } from './paths.ts';
import type { Reach } from './reach.ts';

const WAY_OUT = 'Only if tools may run with all your rights, set tier = "none" under [sandbox] in symbiont.toml.';

export function whyNoSandbox({ landlock, noNamespaces }: Host): Problem | undefined {
  if (landlock > 0 || !noNamespaces) return undefined;
  const neither = /launcher|not Linux/.test(noNamespaces.cause) ? '' : 'the kernel offers no Landlock, and ';
  return {
    code: 'sandbox_unavailable',
    message: `this host has no sandbox: ${neither}${noNamespaces.cause}`,
    hint: `${noNamespaces.fix} ${WAY_OUT}`,
  };
}

/** A grant that this host cannot hold a program to is refused, and never widened. */
export function whyUnenforceable(
  host: Host,
  { grants = NO_GRANTS, broker }: Program,
  reach: Reach,
): Problem | undefined {
  const { noNamespaces, noWrites } = host;
  const refusal = (what: string, { cause, fix }: Lack, instead: string): Problem => ({
    code: 'grant_unenforceable',
    message: `this host cannot ${what}: ${cause}`,
    hint: `${fix} ${instead}`,
  });
  if (noWrites && reach.write.length > 0) return refusal('confine a tool that writes', noWrites, WAY_OUT);
  const unseen = whyUnseen(grants, reach);
  if (unseen || !noNamespaces) return unseen;
  if (broker !== undefined) {
    return {
      code: 'worker_network_unavailable',
      message: `unsupported worker networking: a private network cannot be made, since ${noNamespaces.cause}`,
      hint: `${noNamespaces.fix} A worker never runs on the host network.`,
    };
  }
  if (typeof grants.network !== 'boolean')
    return refusal('limit the network to named hosts', noNamespaces, 'Or grant all of it, with network = true.');
  // Landlock would have to name each file beside it, so the program could not read those that it makes.
  const covered = coveredIn(reach).find((path) => liesIn(reach.write, path));
  if (covered === undefined) return undefined;
  const instead = 'Or move it out, or grant narrower paths under [filesystem].';
  return refusal(`hide ${covered} in a directory that a tool writes`, noNamespaces, instead);
}

/** A program could make such a file, and would not see it. */
export function whyUnseen({ create }: Grants, { alone }: Reach): Problem | undefined {
  const created = create.map((path) => resolve(path));
  const absent = alone.find((path) => !created.includes(path) && !existsSync(path));
  if (absent === undefined) return undefined;
  return {
    code: 'grant_refused',
    message: `${absent} does not exist, and the program may not read the directory that it would be in`,
    hint: 'List it under create, with a final / for a directory, or add its directory to read.',
  };
}
