import { parsePrincipal, RUNTIME_NAMES, trustedValueFault } from '@toolclad/cedar-gate/internal';
import {
  anyValue,
  choice,
  described,
  flag,
  integer,
  list,
  number,
  readToml,
  record,
  refined,
  table,
  text,
} from '@toolclad/config';
import type { Loaded, Place, Shape, ValueOf } from '@toolclad/config';
import { nearestSpelling, quoted } from '@toolclad/contract/internal';
import type { Diagnostic, JsonObject, SourceFile } from '@toolclad/contract/internal';
import { serversShape } from '@toolclad/exec-mcp';
import { grantFields } from '@toolclad/manifest/internal';
import { parseHostName } from '@toolclad/net';
import { profileShape } from '@toolclad/outbound/internal';
import { namedCredentialShape } from '@toolclad/secrets';
import { projectDirectory, SETTINGS_FILE } from '../files/discovery.ts';
import { FileSet, InvalidProjectError } from '../files/file-set.ts';
import { containerShape } from './container.ts';
import { approvalShape } from './approval.ts';
import { managedShape } from './managed-cli.ts';
import { networkShape } from './network.ts';
import { runtimeShape } from './runtime.ts';
import { schemaPinShape } from './schemapin.ts';
import { securityShape, symbiontHttpKeys, tierShape, withCounterparts } from './symbiont-keys.ts';

const trustedValues: Shape<JsonObject> = {
  jsonSchema: { type: 'object' },
  read(value, place) {
    const entries = record(anyValue).read(value, place) ?? [];
    for (const [name, member] of entries) {
      const fault = trustedValueFault(name, member);
      const hint = RUNTIME_NAMES.has(name)
        ? 'Remove or rename it: the runtime sets it for each call.'
        : 'Use text, whole numbers, booleans, lists and tables.';
      if (fault) place.at(name).error('invalid_value', fault, hint);
    }
    return Object.fromEntries(entries) as JsonObject;
  },
};

const principal = refined(text, (written, place) => {
  const hint = `Write a type and a quoted id, such as 'PenTest::Phase::"recon"'.`;
  return parsePrincipal(written) ?? place.error('invalid_value', `${quoted(written)} is not a Cedar entity`, hint);
});

const hostName = refined(text, (written, place) => {
  const hint = 'Write the name alone, such as wiki.internal, with no scheme, port or wildcard.';
  return parseHostName(written) ?? place.error('invalid_value', `${quoted(written)} is not a host name`, hint);
});

const seconds = refined(number, (written, place) =>
  written > 0
    ? written
    : place.error('invalid_value', `${place.name} must be more than 0`, 'Leave it out to turn it off.'),
);

const credentialsShape = refined(record(namedCredentialShape), (credentials, place) => {
  for (const name of [...credentials.keys()].filter((each) => !/^[\w-]{1,64}$/.test(each)))
    place
      .at(name)
      .key.error(
        'invalid_name',
        `${quoted(name)} cannot name a credential`,
        'Use at most 64 letters, digits, _ and -.',
      );
  return credentials;
});

const SECTIONS = {
  workspace: described(
    'The directory that tools work on.',
    table({ root: described('Where tools run and paths resolve. Default: the project.', text) }),
  ),
  state: described(
    'What symbi stores for this project.',
    table({
      dir: described(
        "Where keys, journals and evidence are kept. Default: the project's .symbiont/ if that exists, or else a folder under $XDG_STATE_HOME/symbi/.",
        text,
      ),
    }),
  ),
  context: described('Trusted values that policies see in `context`.', trustedValues),
  agents: described(
    'Declares agents, by name. An empty table declares one with no limits of its own.',
    record(
      table({
        principal: described('The Cedar principal. Default: Agent::"<name>".', principal),
        context: described("Trusted values for this agent, over the project's.", trustedValues),
      }),
    ),
  ),
  sandbox: described(
    'What the programs of tools may read, write and use.',
    table({
      tier: described(
        'How programs are confined. none runs them with all your rights, and firecracker is not implemented. Default: landlock.',
        tierShape,
      ),
      required: described('false runs tools with all your rights on a host that has no sandbox. Default: true.', flag),
      read: described(
        "Further paths that every tool may read, such as a toolchain. One in your home directory appears in the tool's HOME too.",
        list(text),
      ),
      hide: described('Paths in the workspace that no tool can read. It takes no patterns.', list(text)),
      memory_mb: grantFields.memory_mb,
      processes: grantFields.processes,
      docker: described('For the tiers docker and gvisor.', containerShape),
    }),
  ),
  credentials: described(
    'What {_secret:NAME} stands for, and what a capability or a server may name.',
    credentialsShape,
  ),
  outbound: described('Named HTTP operations, and the credentials that they carry.', profileShape),
  schemapin: described('Verifies the signature of tools/.', schemaPinShape),
  approval: described('How a person is asked about a call.', approvalShape),
  history: described(
    'What is remembered of each agent for policies.',
    table({
      window_seconds: described(
        'How long what an agent has seen and done counts. Default: 28800, which is 8 hours.',
        integer({ minimum: 1, maximum: 366 * 86_400 }),
      ),
    }),
  ),
  http: described(
    "The addresses that HTTP requests may reach, and Symbiont's keys for the service.",
    table({
      private_hosts: described('Names that may lead to private addresses, without a profile.', list(hostName)),
      ...symbiontHttpKeys,
    }),
  ),
  network: described('The proxy and the CAs of every request that symbi makes.', networkShape),
  managed_cli: described('An agent CLI that runs as a worker, and its provider.', managedShape),
  mcp: described(
    'The MCP servers behind the gate, and long calls.',
    table({
      servers: described('Upstream MCP servers, by name.', serversShape),
      detach_after_seconds: described(
        'A call that takes longer is answered with status "running", and goes on. Default: never, or 50 where approvals wait over ten minutes.',
        seconds,
      ),
    }),
  ),
  native: described(
    'Tools that are written in JavaScript.',
    table({ modules: described('JavaScript modules that export registerTools(registry).', list(text)) }),
  ),
  runtime: described('The service that `symbi up` starts.', runtimeShape),
  security: described("Symbiont's section. A tier that it asks for must be satisfied.", securityShape),
};

const settingsFile = refined(
  table(
    {
      mode: described(
        "development reloads the project's files when they are edited. Default: production.",
        choice(['production', 'development']),
      ),
      ...SECTIONS,
    },
    { onUnknown: reportUnknown },
  ),
  withCounterparts,
);

export type Settings = ValueOf<typeof settingsFile>;

export const settingsSchema: JsonObject = settingsFile.jsonSchema;

export function readSettings(source: SourceFile): Loaded<Settings> {
  const { value, diagnostics } = readToml(source, settingsFile, (settings) => settings);
  return { value, diagnostics: diagnostics.map(withoutPastedSecret) };
}

/** Whatever is wrong on a line that may hold a password or a secret, the line is not shown. */
export function withoutPastedSecret(diagnostic: Diagnostic): Diagnostic {
  return /:.*@|secret\W*=|whsec_/i.test(diagnostic.excerpt) ? { ...diagnostic, excerpt: '' } : diagnostic;
}

/** Reads a project's settings, and no other file. Throws an `InvalidProjectError` if they are at fault. */
export function settingsOf(project: string): { files: FileSet; settings: Settings } {
  const files = new FileSet(projectDirectory(project));
  const settings = files.loadIfPresent(SETTINGS_FILE, readSettings) ?? {};
  if (files.hasErrors) throw new InvalidProjectError(files.diagnostics);
  return { files, settings };
}

/** Symbiont has many sections that do not concern tools, but `[outbond]` would silently drop a profile. */
function reportUnknown(key: string, value: unknown, place: Place): void {
  const isSection = typeof value === 'object';
  const meant = nearestSpelling(key, isSection ? Object.keys(SECTIONS) : ['mode']);
  const what = isSection ? `section [${key}]` : `key ${quoted(key)}`;
  if (meant) place.error('unknown_key', `unknown ${what} (did you mean "${meant}"?)`, `Rename it to ${meant}.`);
  else place.warn('unknown_key', `the ${what} is ignored`, 'It may belong to Symbiont. Nothing here reads it.');
}

/** Whether the service's journals are in a database. It is not contacted. */
export function hasDatabase(project: string): boolean {
  return settingsOf(project).settings.runtime?.store === 'postgres';
}

export function historyMsOf({ history }: Settings): number {
  return (history?.window_seconds ?? 8 * 60 * 60) * 1000;
}
