import { Args, Command, Flags } from '@oclif/core';
import { escapeInvisible, messageOf, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { ConfiguredSecretStore, SecretRequest } from '@toolclad/secrets';
import { misuse } from '../failure.ts';
import { interruptibly } from '../interruption.ts';
import { jsonFlag, projectDirFrom } from '../project-flags.ts';
import { sayDiagnostic } from '../render/diagnostic.ts';
import { print, printJson, say } from '../terminal.ts';

const secretStoreFlags = {
  store: Flags.string({ description: "The store's configuration file.", helpValue: 'CONFIG', required: true }),
  agent: Flags.string({ description: 'Whose secrets, in a Vault store. Default: default.', helpValue: 'NAME' }),
  project: Flags.string({
    description: 'The project whose [network] leads to a Vault. Default: the nearest one upward, if any.',
    helpValue: 'DIR',
  }),
  ...jsonFlag,
};

/** oclif would otherwise take a missing key from stdin, where the value is. */
const keyArg = { key: Args.string({ description: "The secret's name.", required: true, ignoreStdin: true }) };

async function secretStoreFrom(flags: {
  store: string;
  agent?: string;
  project?: string;
}): Promise<ConfiguredSecretStore> {
  const { openSecretStore } = await import('@toolclad/secrets');
  const { value: store, diagnostics } = openSecretStore(flags.store);
  if (!store) {
    const message = `${flags.store} does not configure a store`;
    const error = new ToolCladError({ code: 'store_invalid', message, hint: 'Correct the errors above.' });
    throw Object.assign(error, { diagnostics });
  }
  diagnostics.forEach(sayDiagnostic);
  // A fault in a project's settings must not stand in the way of a file store.
  if (store.type === 'vault') {
    const { findProject, uplinkOf } = await import('@toolclad/project');
    const project = flags.project === undefined ? findProject(process.cwd()) : await projectDirFrom(flags);
    return (project !== undefined && openSecretStore(flags.store, uplinkOf(project)).value) || store;
  }
  if (flags.agent === undefined) return store;
  return misuse('a file store has the same secrets for every agent', 'Leave out --agent.');
}

/** Ctrl-C cancels `work` and lets it tidy up, so that no lock is left behind. */
function askSecretStore<T>(
  { agent = 'default' }: { agent?: string },
  work: (request: SecretRequest) => Promise<T>,
): Promise<T> {
  return interruptibly((signal) =>
    work({ agent, signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      const hint = 'Run the command again.';
      throw new ToolCladError({ code: 'interrupted', message: 'the command was interrupted', hint });
    }),
  );
}

export class SecretsSet extends Command {
  static override summary = 'Store a secret, read from stdin or a hidden prompt.';
  static override usage = 'secrets set KEY --store CONFIG [--agent NAME] [--project DIR] [--json]';
  static override examples = [
    '<%= config.bin %> secrets set case_service --store store.toml',
    '<%= config.bin %> secrets set case_service --store vault.toml --agent reviewer < key.txt',
  ];
  static override args = keyArg;
  static override flags = secretStoreFlags;
  /** oclif's own refusal of a further argument would repeat it. */
  static override strict = false;

  async run(): Promise<void> {
    const { args, argv, flags } = await this.parse(SecretsSet).catch((error: unknown) => {
      // oclif would repeat --value=SECRET, or a secret that starts with a dash.
      throw messageOf(error).startsWith('Nonexistent flag') ? notOnTheCommandLine() : error;
    });
    if (argv.length > 1 || args.key.includes('=')) throw notOnTheCommandLine();
    const { requireKey } = await import('@toolclad/secrets');
    const { readSecret } = await import('../secret-input.ts');
    requireKey(args.key);
    const store = await secretStoreFrom(flags);
    const value = await readSecret(`Value of ${quoted(args.key)} (hidden): `);
    await askSecretStore(flags, (request) => store.set(args.key, value, request));
    if (flags.json) printJson({ set: args.key });
    else print(`Set ${quoted(args.key)}.`);
  }
}

function notOnTheCommandLine(): ToolCladError {
  return new ToolCladError({
    code: 'usage',
    message: 'unexpected argument; a value is never taken from the command line, where other users can see it',
    hint: 'Give only the key, --store, --agent, --project and --json. Pipe the value in, or type it at the prompt.',
  });
}

export class SecretsList extends Command {
  static override summary = "List a store's keys, and none of their values.";
  static override examples = ['<%= config.bin %> secrets list --store store.toml'];
  static override flags = secretStoreFlags;

  async run(): Promise<void> {
    const { flags } = await this.parse(SecretsList);
    const store = await secretStoreFrom(flags);
    const keys = await askSecretStore(flags, (request) => store.list(request));
    if (flags.json) return printJson({ keys });
    if (keys.length === 0) return say('There are no secrets. Add one with `symbi secrets set KEY`.');
    print(keys.map(escapeInvisible).join('\n'));
  }
}

export class SecretsRemove extends Command {
  static override summary = 'Delete a secret, in Vault with all of its versions.';
  static override examples = ['<%= config.bin %> secrets remove case_service --store store.toml'];
  static override args = keyArg;
  static override flags = secretStoreFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(SecretsRemove);
    const store = await secretStoreFrom(flags);
    await askSecretStore(flags, (request) => store.remove(args.key, request));
    if (flags.json) printJson({ removed: args.key });
    else print(`Removed ${quoted(args.key)}.`);
  }
}
