import { described, record, table, text } from '@toolclad/config';
import type { Place, ValueOf } from '@toolclad/config';
import { didYouMean, quoted } from '@toolclad/contract/internal';
import type { DeclaredArguments } from '../sections/arguments.ts';

export const mcpShape = table(
  {
    server: described('A name under [mcp.servers] in symbiont.toml.', text),
    tool: described("The server's name for the tool.", text),
    field_map: described("The server's name for each argument that it knows by another.", record(text)),
  },
  { required: ['server', 'tool'] },
);

/** The compiled `[mcp]` section. */
export interface Mcp {
  readonly kind: 'mcp';
  readonly server: string;
  readonly tool: string;
  readonly fields: Readonly<Record<string, string>>;
}

/** Code in this process runs: the executor that added a section, or with `dispatch = "callback"` a native function. */
export interface Callback {
  readonly kind: 'native';
  readonly section?: string;
  readonly settings?: unknown;
  /** As its section says. */
  readonly opensFiles?: true;
}

export function compileMcp(
  { server = '', tool = '', field_map: mapped = new Map<string, string>() }: ValueOf<typeof mcpShape>,
  declared: DeclaredArguments,
  place: Place,
): Mcp {
  for (const name of [...mapped.keys()].filter((candidate) => !declared.has(candidate))) {
    const message = `unknown argument ${quoted(name)}${didYouMean(name, declared.keys())}`;
    place.at('field_map', name).key.error('unknown_argument', message, 'Write OUR_NAME = "THEIR_NAME".');
  }
  const fields = [...declared.keys()].map((name) => [name, mapped.get(name) ?? name] as const);
  // One value would replace another that policy had judged.
  const [, shared] =
    fields.find(([, field], index) => fields.findIndex(([, other]) => other === field) !== index) ?? [];
  if (shared !== undefined)
    place
      .at('field_map')
      .error('invalid_value', `two arguments would both be ${quoted(shared)}`, 'Map one of them to another name.');
  return { kind: 'mcp', server, tool, fields: Object.fromEntries(fields) };
}
