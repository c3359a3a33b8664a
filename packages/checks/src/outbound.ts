import { existsSync } from 'node:fs';
import { startsProgram } from '@toolclad/manifest/internal';
import type { Credential } from '@toolclad/outbound/internal';
import type { ControlFiles } from '@toolclad/project';
import { isInside, realLocation } from '@toolclad/types/internal';
import { counted, ok, SET_VARIABLE, warning } from './observation.ts';
import type { Observation } from './observation.ts';

/** Only whether each variable and file exists. No credential is fetched. */
export function checkOutbound(control: ControlFiles): Observation[] {
  const { profile, workspace } = control;
  if (!profile) return [];
  const message = `${counted(profile.capabilities.size, 'capability', 'capabilities')}, with ${counted(profile.credentials.size, 'credential')}`;
  return [
    ok(message),
    ...[...profile.credentials.values()].flatMap((credential) => checkCredential(credential, workspace)),
    ...checkBypass(control),
  ];
}

function checkCredential({ name, source: { variables, files } }: Credential, workspace: string): Observation[] {
  const warn = (fault: string, fix: string): Observation => warning(`the credential "${name}" ${fault}`, fix);
  return [
    ...variables
      .filter((variable) => !(variable in process.env))
      .map((variable) => warn(`needs ${variable}, which is not set`, SET_VARIABLE)),
    ...files.flatMap((file) => {
      if (!existsSync(file))
        return warn(`needs ${file}, which does not exist`, 'Provision the store with `symbi secrets set`.');
      return isInside(realLocation(file), workspace)
        ? warn(`depends on ${file}, inside the workspace`, 'Move it to where no tool reads.')
        : [];
    }),
  ];
}

/** Outside a sandbox, any program can open a connection of its own. Remote servers and native code are never confined. */
function checkBypass({ manifests, natives, upstreams, sandbox: { confines } }: ControlFiles): Observation[] {
  const programs = manifests
    .map(({ manifest }) => manifest)
    .filter(
      (manifest) =>
        startsProgram(manifest) && (!confines || (manifest.definition.network && manifest.backend.kind !== 'http')),
    )
    .map(({ definition }) => definition.name);
  const servers = [...upstreams.values()]
    .map(({ server }) => server)
    .filter(({ endpoint }) => !confines || 'url' in endpoint || endpoint.grants?.network !== false);
  const tools = [...programs, ...natives.keys(), ...servers.map(({ name }) => `mcp://${name}/*`)];
  if (tools.length === 0) return [];
  const fix = confines
    ? 'Set network = false where a tool can do without.'
    : 'Confine them: remove tier = "none" under [sandbox].';
  return [warning(`these tools can reach the network without the broker: ${tools.join(', ')}`, fix)];
}
