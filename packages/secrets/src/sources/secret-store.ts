import { isAbsolute } from 'node:path';
import { choice, described } from '@toolclad/config';
import { quoted, ToolCladError } from '@toolclad/contract/internal';
import { versionLabel } from '../credential.ts';
import type { CredentialValue, SecretRequest, SourceKind } from '../credential.ts';
import { isKey, KEY_RULE } from '../secret-store.ts';
import { complete, textThat } from '../shapes.ts';
import { openSecretStore } from '../store.ts';

const shape = complete(
  {
    source: described('secret_store reads a file store or Vault.', choice(['secret_store'])),
    config_file: described(
      "The absolute path of the store's configuration.",
      textThat(isAbsolute, 'must be an absolute path', 'Write the whole path, starting with /.'),
    ),
    key: described("The credential's name in the store.", textThat(isKey, 'cannot name a secret', KEY_RULE)),
    version: versionLabel,
  },
  ['source', 'config_file', 'key'],
);

export const secretStoreKind: SourceKind<typeof shape> = {
  shape,
  open(reference, { uplink }) {
    const { value: store, diagnostics } = openSecretStore(reference.config_file, uplink);
    if (!store) return { diagnostics };
    const { digest, files, variables } = store;
    const resolve = async (request: SecretRequest): Promise<CredentialValue> => {
      const value = await store.get(reference.key, request);
      if (value.trim()) return { value };
      const message = `the key ${quoted(reference.key)} is empty in its store`;
      throw new ToolCladError({ code: 'secret_empty', message, hint: 'Give it a value with `symbi secrets set`.' });
    };
    const contract = { ...reference, store_digest: digest };
    return {
      value: { contract, files, configFile: files[0], variables, isLocal: store.type === 'file', resolve },
      diagnostics,
    };
  },
};
