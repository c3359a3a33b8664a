import { Args, Command, Flags } from '@oclif/core';
import { escapeInvisible } from '@toolclad/contract/internal';
import { secondsIn } from '../durations.ts';
import { misuse } from '../failure.ts';
import { jsonFlag, projectDirFrom, projectFlag, repeatable, withRuntimeStore } from '../project-flags.ts';
import { print, printJson, renderTable, say } from '../terminal.ts';

const LONGEST_SECONDS = 3650 * 86_400;

export class TokenCreate extends Command {
  static override summary = 'Make a token for the service, and print it this once.';
  static override examples = [
    '<%= config.bin %> token create --agent reviewer',
    '<%= config.bin %> token create --operator on-call',
    '<%= config.bin %> token create --operator ana --role approver --group finance --expires 30d',
  ];
  static override flags = {
    ...projectFlag,
    ...jsonFlag,
    agent: Flags.string({
      description: 'The agent that its bearer calls tools as.',
      helpValue: 'NAME',
      exactlyOne: ['agent', 'operator'],
    }),
    operator: Flags.string({ description: 'The person whom its approvals are recorded under.', helpValue: 'NAME' }),
    role: Flags.option({
      description: 'What the operator may do. Default: admin.',
      options: ['viewer', 'approver', 'admin'] as const,
      exclusive: ['agent'],
    })(),
    group: Flags.string({
      description: "A group of the operator's, for a tool's approvers.",
      helpValue: 'NAME',
      ...repeatable,
      exclusive: ['agent'],
    }),
    expires: Flags.string({
      description: 'How long it lasts, such as 30d. Default: until revoked.',
      helpValue: 'TIME',
    }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(TokenCreate);
    const terms = { operator_role: flags.role, groups: flags.group, expires_at: expiryIn(flags.expires) };
    const { createToken, entryOfToken } = await import('@toolclad/store');
    const [role, name = ''] =
      flags.agent === undefined ? (['operator', flags.operator] as const) : (['agent', flags.agent] as const);
    if (role === 'agent') (await import('@toolclad/project')).requireAgentName(await projectDirFrom(flags), name);
    const { token, record } = await withRuntimeStore(flags, ({ tokens }) => createToken(tokens, role, name, terms));
    const { id, operator_role, groups, expires_at } = entryOfToken(record);
    if (flags.json) return printJson({ token, id, role, name, operator_role, groups, expires_at });
    print(token);
    const until = expires_at ? `, until ${expires_at}` : '';
    say(`This is token ${id}, for the ${operator_role ?? role} ${name}${until}. Only its hash is kept.`);
  }
}

function expiryIn(written: string | undefined): string | undefined {
  if (written === undefined) return undefined;
  const seconds = secondsIn(written);
  if (seconds >= 1 && seconds <= LONGEST_SECONDS) return new Date(Date.now() + seconds * 1000).toISOString();
  return misuse(
    'a token lasts from a second to 3650 days',
    'Leave --expires out for one that lasts until it is revoked.',
  );
}

export class TokenList extends Command {
  static override summary = "List the service's tokens.";
  static override examples = ['<%= config.bin %> token list'];
  static override flags = { ...projectFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { flags } = await this.parse(TokenList);
    const records = await withRuntimeStore(flags, (store) => store.tokens.list());
    const tokens = records.map((await import('@toolclad/store')).entryOfToken);
    if (flags.json) return printJson({ tokens });
    if (tokens.length === 0) return say('There is no token. Make one with `symbi token create --agent NAME`.');
    const rows = tokens.map(({ id, role, operator_role, name, created_at, expires_at, expired, groups }) => [
      id,
      operator_role ? `${role} (${operator_role})` : role,
      escapeInvisible(name),
      created_at,
      expired ? 'expired' : (expires_at ?? 'never'),
      escapeInvisible(groups.join(', ')),
    ]);
    print(renderTable([['ID', 'ROLE', 'NAME', 'CREATED', 'EXPIRES', 'GROUPS'], ...rows]));
  }
}

export class TokenRevoke extends Command {
  static override summary = 'Revoke a token at once, and stop its calls.';
  static override examples = ['<%= config.bin %> token revoke 3f9c0a1b7d2e', '<%= config.bin %> token revoke reviewer'];
  static override args = {
    token: Args.string({ description: 'An id, or a name for all of its tokens.', required: true }),
  };
  static override flags = { ...projectFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(TokenRevoke);
    const [{ revokeTokens }, { journalAct }, { localUser }] = await Promise.all([
      import('@toolclad/store'),
      import('@toolclad/host/internal'),
      import('@toolclad/approval'),
    ]);
    const { stateDirOf } = await import('@toolclad/project');
    const stateDir = stateDirOf(await projectDirFrom(flags));
    const records = await withRuntimeStore(flags, async ({ tokens, openSink }) => {
      // A journal that cannot be written must not keep a token alive.
      const ended = await revokeTokens(tokens, args.token);
      for (const { id, role, name } of ended)
        await journalAct({ stateDir, openSink }, { TokenRevoked: { token_id: id, role, name, by: localUser() } });
      return ended;
    });
    const revoked = records.map(({ id }) => id);
    if (flags.json) printJson({ revoked });
    else print(`Revoked ${revoked.join(', ')}.`);
  }
}
