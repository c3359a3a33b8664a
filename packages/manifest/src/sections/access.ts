import { described, either, flag, integer, list, refined, table, text } from '@toolclad/config';
import type { Place, TableOf, ValueOf } from '@toolclad/config';
import { quoted } from '@toolclad/contract/internal';
import type { Grants } from '@toolclad/contract/internal';
import { parseHostEntry } from '@toolclad/net';
import { reportUnknown, tokenise } from '../template/words.ts';
import type { Argument, DeclaredArguments } from './arguments.ts';

export const KINDS = ['read', 'write', 'create'] as const;
/** A tool has its own evidence directory anyway. */
const EVIDENCE_NAMES = ['_output_file', '_evidence_dir', '_scan_id'];

export const filesystemShape = table({
  read: described('All that it may read of the workspace. Default: the whole of it.', list(text)),
  write: described('Files and directories that it may change.', list(text)),
  create: described('Files that it may make, or directories, with a final /.', list(text)),
  cache: described('Gives it a home that lasts between calls, for package caches.', flag),
});

const hostEntry = refined(text, (written, place) => {
  const hint =
    'Write a name such as "api.example.com", "*.example.org:8443" or "10.0.0.5:5432", with no scheme or path.';
  return parseHostEntry(written) ? written : place.error('invalid_value', `${quoted(written)} is not a host`, hint);
});

/** What a tool and an upstream server may both set, and the last three the project as well. */
export const grantFields = {
  network: described(
    'true for any address, or the hosts that it may reach, such as "*.example.org:8443".',
    either(Array.isArray, list(hostEntry), flag),
  ),
  memory_mb: described(
    "The most memory of all its processes. Default: three quarters of the machine's.",
    integer({ minimum: 1 }),
  ),
  processes: described('The most processes at once. Default: 8192.', integer({ minimum: 1 })),
  image: described(
    'In the docker and gvisor tiers, the image that it runs in.',
    refined(text, (name, place) =>
      /^\w[\w.:/@-]*$/.test(name)
        ? name
        : place.error('invalid_value', `${quoted(name)} is not the name of an image`, 'Write it like "node:22".'),
    ),
  ),
};

/** An empty list of hosts is no network. */
export function networkOf(written: boolean | readonly string[]): Grants['network'] {
  return typeof written === 'boolean' || written.length > 0 ? written : false;
}

export type Kind = (typeof KINDS)[number];
export type Template = readonly (string | Argument)[];

/** What a manifest grants, with its placeholders still open. */
export type Access = Readonly<Record<Kind, readonly Template[]>> & Omit<Grants, Kind>;

/** What the manifest leaves unsaid follows from the types of the arguments that its program gets. */
export function compileAccess(
  {
    tool = {},
    filesystem,
  }: {
    tool?: TableOf<typeof grantFields> & { name?: string; read_only?: boolean };
    filesystem?: ValueOf<typeof filesystemShape>;
  },
  declared: DeclaredArguments,
  given: { readonly paths: readonly Argument[]; readonly hasTarget: boolean },
  place: Place,
): Access {
  const compile = (kind: Kind, entries: readonly string[]): Template[] =>
    entries
      .map((entry, index) => compileEntry(entry, declared, place.at(kind, index)))
      .filter((template) => !!template);
  const { read = ['.'], write = [], create = [], cache } = filesystem ?? {};
  const { network, memory_mb, processes, image } = tool;
  const written = filesystem || tool.read_only ? [] : given.paths.map((argument) => [argument]);
  const inferred = [
    ...(written.length > 0 ? (['write'] as const) : []),
    ...(network === undefined && given.hasTarget ? (['network'] as const) : []),
  ];
  return {
    read: compile('read', read),
    write: [...compile('write', write), ...written],
    create: compile('create', create),
    network: networkOf(network ?? given.hasTarget),
    ...(cache && { cache: `tools/${tool.name}` }),
    ...(memory_mb && { memory_mb }),
    ...(processes && { processes }),
    ...(image && { image }),
    ...(inferred.length > 0 && { inferred }),
  };
}

function compileEntry(entry: string, declared: DeclaredArguments, place: Place): Template | undefined {
  if (entry === '') return place.error('invalid_value', 'a grant is empty', 'Write "." for the workspace itself.');
  const parts = tokenise(entry).map((token) => {
    if ('literal' in token) return token.literal;
    const name = token.placeholder;
    if (!declared.has(name) && !EVIDENCE_NAMES.includes(name))
      reportUnknown(name, declared.keys(), place, `Declare [args.${name}].`);
    return declared.get(name);
  });
  if (parts.length > 1 && parts.some((part) => typeof part === 'object' && part.type.list)) {
    return place.error('invalid_template', 'an array must be a whole grant', 'Give it an entry of its own.');
  }
  return parts.every((part) => part !== undefined) ? parts : undefined;
}
