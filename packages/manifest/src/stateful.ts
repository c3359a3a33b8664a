import { choice, described, flag, positive, record, text } from '@toolclad/config';
import type { Place, TableOf } from '@toolclad/config';
import { canonicalHash, exposedName, quoted, RISK_TIERS } from '@toolclad/contract/internal';
import type { JsonObject, ToolDefinition } from '@toolclad/contract/internal';
import { inputSchemaOf } from './schemas/mcp.ts';
import { argumentShape, parameterOf } from './sections/arguments.ts';
import type { Argument } from './sections/arguments.ts';

const LONGEST_NAME = 64;

/** The keys that `[session]` and `[browser]` share. */
export const lifetimeFields = {
  startup_timeout_seconds: described('How long it may take to start. Default: 30.', positive),
  idle_timeout_seconds: described('The session ends after this long without a command. Default: 300.', positive),
  session_timeout_seconds: described('The longest that a session lasts. Default: 1800.', positive),
  max_interactions: described('The session ends after this many commands. Default: 100.', positive),
};

/** The keys that their commands share. */
export const commandFields = {
  description: described('What a model reads to decide when to use the command.', text),
  risk_tier: described("Decides the generated policy. Default: the tool's.", choice(RISK_TIERS)),
  human_approval: described("Every call needs a person. The tool's setting holds too.", flag),
  read_only: described(
    "A promise that it changes nothing. Default: the tool's, or for a browser whether the command only reads.",
    flag,
  ),
  args: described(
    "The command's typed arguments, by name. For a browser they narrow the built-in ones.",
    record(argumentShape),
  ),
};

export interface Lifetime {
  readonly startupSeconds: number;
  readonly idleSeconds: number;
  readonly lifetimeSeconds: number;
  readonly maxInteractions: number;
}

/** One command of a terminal or a browser, which is a tool of its own. */
export interface Subcommand {
  /** What follows the tool's name and a dot. */
  readonly name: string;
  readonly definition: ToolDefinition;
  readonly arguments: readonly Argument[];
}

/** A command before the tool's own definition is known. */
export interface CommandDraft extends Omit<TableOf<typeof commandFields>, 'args'> {
  readonly name: string;
  readonly arguments: readonly Argument[];
  readonly state: JsonObject;
}

export function lifetimeOf(data: TableOf<typeof lifetimeFields>): Lifetime {
  return {
    startupSeconds: data.startup_timeout_seconds ?? 30,
    idleSeconds: data.idle_timeout_seconds ?? 300,
    lifetimeSeconds: data.session_timeout_seconds ?? 1800,
    maxInteractions: data.max_interactions ?? 100,
  };
}

export function checkCommandNames(tool: string, names: readonly string[], place: Place): void {
  if (names.length === 0 && !place.failed)
    place.error(
      'missing_key',
      'the tool declares no command',
      `Add [${place.name}.NAME]. Only declared commands exist.`,
    );
  for (const name of names) {
    if (
      /^[\w-]+$/.test(name) &&
      !name.includes('__') &&
      name !== 'child' &&
      exposedName(`${tool}.${name}`).length <= LONGEST_NAME
    )
      continue;
    place
      .at(name)
      .key.error(
        'invalid_name',
        `${quoted(name)} cannot name a command`,
        `Use letters, digits, - and single _, not "child", and keep TOOL__COMMAND within ${LONGEST_NAME}.`,
      );
  }
}

export function subcommandOf(tool: ToolDefinition, draft: CommandDraft): Subcommand {
  const { name, arguments: declared } = draft;
  const definition: ToolDefinition = {
    ...tool,
    name: `${tool.name}.${name}`,
    description: draft.description ?? tool.description,
    contractHash: canonicalHash([
      tool.contractHash,
      name,
      new Map(declared.map((argument) => [argument.name, argument.type.meaning])),
    ]),
    riskTier: draft.risk_tier ?? tool.riskTier,
    humanApproval: tool.humanApproval || (draft.human_approval ?? false),
    readOnly: draft.read_only ?? tool.readOnly,
    state: draft.state,
    parameters: declared.map(parameterOf),
    inputSchema: inputSchemaOf(declared),
  };
  return { name, definition, arguments: declared };
}
