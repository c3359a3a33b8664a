import { existsSync } from 'node:fs';
import { isInside, realLocation } from '@toolclad/contract/internal';
import { toolSecretVariables } from '@toolclad/project';
import type { ControlFiles } from '@toolclad/project';
import { knownAbsence } from '@toolclad/secrets';
import type { CredentialSource } from '@toolclad/secrets';
import { counted, isSet, ok, SET_VARIABLE, warning } from './observation.ts';
import type { Observation } from './observation.ts';

/** What the placeholders of tools and servers stand for. */
export async function checkSecrets(control: ControlFiles): Promise<Observation[]> {
  const { declared } = control.secrets;
  const faults = await checkCredentials([...declared], control.workspace);
  return [
    ...toolSecretVariables(control).map((variable) =>
      isSet(variable) ? ok(`${variable} is set`) : warning(`${variable} is not set`, howToSet(variable, control)),
    ),
    ...(declared.size > 0 && faults.length === 0
      ? [ok(`${counted(declared.size, 'credential')}; no server was asked`)]
      : faults),
  ];
}

/** Only whether each variable, file and login exists. No server is contacted. */
export async function checkCredentials(
  credentials: readonly (readonly [string, CredentialSource])[],
  workspace: string,
): Promise<Observation[]> {
  const found = credentials.map(async ([name, source]) => {
    const faults = checkParts(name, source, workspace);
    if (!source.signIn || faults.length > 0) return faults;
    const absence = await knownAbsence(source, { agent: 'default', signal: new AbortController().signal });
    return absence ? [warning(absence.message, absence.hint)] : [];
  });
  return (await Promise.all(found)).flat();
}

function checkParts(name: string, { variables, files }: CredentialSource, workspace: string): Observation[] {
  const warn = (fault: string, fix: string): Observation => warning(`the credential "${name}" ${fault}`, fix);
  return [
    ...variables
      .filter((variable) => !isSet(variable))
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

/** Whoever does not call those tools has nothing to do. */
function howToSet(variable: string, { manifests, secrets }: ControlFiles): string {
  const tools = manifests
    .filter(({ manifest }) => manifest.secrets.some((name) => secrets.sourceOf(name).variables.includes(variable)))
    .map(({ manifest }) => manifest.definition.name);
  return tools.length > 0
    ? `Before ${tools.join(' or ')} is called, set it in the environment that starts symbi.`
    : SET_VARIABLE;
}
