import { choice, described } from '@toolclad/config';
import { versionLabel } from '../credential.ts';
import type { CredentialValue, SourceKind } from '../credential.ts';
import { requiredVariable } from '../material.ts';
import { complete, variableName } from '../shapes.ts';

const shape = complete(
  {
    source: described('environment reads a variable of the symbi process.', choice(['environment'])),
    variable: described('The environment variable that holds the credential.', variableName),
    version: versionLabel,
  },
  ['source', 'variable'],
);

export const environmentKind: SourceKind<typeof shape> = {
  shape,
  open(reference) {
    const { variable } = reference;
    const resolve = (): Promise<CredentialValue> => Promise.resolve({ value: requiredVariable(variable) });
    return {
      value: { contract: reference, files: [], variables: [variable], isLocal: true, resolve },
      diagnostics: [],
    };
  },
};
