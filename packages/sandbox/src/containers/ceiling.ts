import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { contains, ToolCladError } from '@toolclad/contract/internal';
import type { Grants } from '@toolclad/contract/internal';
import { liesIn } from '../confinement/paths.ts';
import type { SandboxOptions } from '../sandbox.ts';

const SECTION = 'under [sandbox.docker] in symbiont.toml';

/** Holds grants to what `[sandbox.docker]` allows. Reading is narrowed to the volumes, and all else past it is refused. */
export function withinCeiling(grants: Grants, { container = {}, workspace = '/' }: SandboxOptions): Grants {
  const { volumes = [], networkMode } = container;
  const refuse = (message: string, hint: string): never => {
    throw new ToolCladError({ code: 'grant_refused', message, hint });
  };
  if (networkMode === 'none' && grants.network !== false)
    refuse(
      'the tool is granted the network, and network_mode is "none"',
      `An operator can remove network_mode ${SECTION}.`,
    );
  if (volumes.length === 0) return grants;

  const hosts = volumes.map(({ host }) => host);
  const writable = volumes.filter(({ isWritable }) => isWritable).map(({ host }) => host);
  const written = [...grants.write, ...grants.create].map((path) => resolve(path));
  const past = written.find(
    (path) => !liesIn(writable, path) || volumes.some(({ host, isWritable }) => !isWritable && contains(path, host)),
  );
  if (past !== undefined)
    refuse(`${past} is not in a volume that may be written`, `An operator can add it to volumes ${SECTION}, with :rw.`);
  const read = grants.read.flatMap((path) => {
    // What lies outside the workspace is ours or the operator's, such as a server's code or the file for a parser.
    if (liesIn(hosts, path) || !(contains(workspace, path) || contains(path, workspace))) return path;
    const inner = hosts.filter((host) => contains(path, host));
    return inner.length > 0 || contains(path, workspace)
      ? inner
      : refuse(`${path} is not in a volume`, `An operator can add it to volumes ${SECTION}.`);
  });
  return { ...grants, read };
}

/** Nothing in gVisor can judge a new name, so there a program changes only files that are mounted one by one. */
export function requireOnlyFiles({ write, create }: Grants): void {
  const isFile = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isFile() ?? (create.includes(path) && !path.endsWith('/'));
  const other = [...write, ...create].find((path) => !isFile(path));
  if (other === undefined) return;
  const isNew = !create.includes(other) && !existsSync(other);
  throw new ToolCladError({
    code: 'grant_unenforceable',
    message: `the gvisor tier can grant a write only to single files, and ${other} ${isNew ? 'does not exist' : 'is a directory'}`,
    hint: isNew
      ? 'Under [filesystem], list it in create, which makes it first. Or use tier = "docker".'
      : 'It could not keep protected files from being made. List each file under write or create, or use tier = "docker".',
  });
}
