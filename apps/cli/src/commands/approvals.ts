import { Args, Command, Flags } from '@oclif/core';
import type { Answer, ApprovalRequest } from '@toolclad/approval';
import { escapeInvisible, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { Problem } from '@toolclad/contract/internal';
import type { RuntimeStore, Standing } from '@toolclad/store';
import { secondsIn } from '../durations.ts';
import {
  isDatabaseFault,
  jsonFlag,
  projectFlag,
  repeatable,
  stateDirFrom,
  withRuntimeStore,
} from '../project-flags.ts';
import type { ProjectFlags } from '../project-flags.ts';
import { print, printJson, say } from '../terminal.ts';

type Approvals = Pick<RuntimeStore, 'approvals' | 'standing' | 'openSink'>;

export class ApprovalsList extends Command {
  static override summary = 'Show the calls that wait for a person, each in full, and the standing approvals.';
  static override description = 'A call waits here when [approval] relays has "queue", and under `symbi up`.';
  static override examples = ['<%= config.bin %> approvals list'];
  static override flags = { ...projectFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { flags } = await this.parse(ApprovalsList);
    const { renderRequest } = await import('@toolclad/approval');
    const { approvals, standing, unavailable } = await waitingCalls(flags);
    if (unavailable) say(`The service's calls are not listed: ${escapeInvisible(unavailable.message)}.`);
    if (flags.json) return printJson({ approvals, standing, unavailable });
    for (const each of standing) print(escapeInvisible(standingText(each)));
    if (approvals.length === 0) return say('No call is waiting.');
    print(`${standing.length > 0 ? '\n' : ''}${approvals.map(renderRequest).join('\n\n')}`);
    say('\nAnswer with `symbi approvals approve ID` or `symbi approvals deny ID`.');
  }
}

const args = { id: Args.string({ description: 'From `symbi approvals list`.', required: true }) };

export class ApprovalsApprove extends Command {
  static override summary = 'Let one waiting call run.';
  static override examples = [
    '<%= config.bin %> approvals approve 3f9c0a1b7d2e4c68',
    '<%= config.bin %> approvals approve 3f9c0a1b7d2e4c68 --for 1h --any message',
  ];
  static override args = args;
  static override flags = {
    ...projectFlag,
    ...jsonFlag,
    for: Flags.string({
      description: "Also approve that agent's later calls of that tool with the same arguments, for so long.",
      helpValue: 'TIME',
    }),
    any: Flags.string({
      description: 'An argument that may differ in those.',
      helpValue: 'ARG',
      dependsOn: ['for'],
      ...repeatable,
    }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(ApprovalsApprove);
    const standing = flags.for === undefined ? undefined : { seconds: secondsIn(flags.for), any: flags.any };
    await answerCall(flags, args.id, { approved: true, standing });
    if (flags.json) return printJson({ id: args.id, approved: true });
    print(`Approved ${args.id}${standing ? `, and like calls for ${flags.for}` : ''}.`);
    if (standing) say(`End that with \`symbi approvals withdraw ${args.id}\`.`);
  }
}

export class ApprovalsDeny extends Command {
  static override summary = 'Refuse one waiting call.';
  static override examples = ['<%= config.bin %> approvals deny 3f9c0a1b7d2e4c68 --reason "Use the staging account."'];
  static override args = args;
  static override flags = {
    ...projectFlag,
    ...jsonFlag,
    reason: Flags.string({ description: 'What the agent and the journal are told.', helpValue: 'TEXT' }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(ApprovalsDeny);
    await answerCall(flags, args.id, { approved: false, reason: flags.reason });
    if (flags.json) printJson({ id: args.id, approved: false });
    else print(`Denied ${args.id}.`);
  }
}

export class ApprovalsWithdraw extends Command {
  static override summary = 'End a standing approval.';
  static override examples = ['<%= config.bin %> approvals withdraw 3f9c0a1b7d2e4c68'];
  static override args = args;
  static override flags = { ...projectFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(ApprovalsWithdraw);
    const [{ localUser }, { withdrawStanding }] = await Promise.all([
      import('@toolclad/approval'),
      import('@toolclad/host/internal'),
    ]);
    const stateDir = await stateDirFrom(flags);
    await inEitherStore(flags, `there is no standing approval with the id ${quoted(args.id)}`, async (store) =>
      Boolean(
        await withdrawStanding({ stateDir, standing: store.standing, openSink: store.openSink }, args.id, localUser()),
      ),
    );
    if (flags.json) printJson({ id: args.id, withdrawn: true });
    else print(`Withdrew ${args.id}.`);
  }
}

function standingText({ id, agent, on_behalf_of: person, tool, arguments: fixed, any, by, until }: Standing): string {
  const values = [JSON.stringify(fixed), ...any.map((name) => `any ${name}`)].join(', ');
  return `Standing ${id}: the agent "${agent}"${person ? `, for ${person},` : ''} may call ${tool} with ${values}, approved by ${by} until ${until}`;
}

/** Those of this machine are listed without the service's database too, and `unavailable` then says why. */
async function waitingCalls(
  flags: ProjectFlags,
): Promise<{ approvals: ApprovalRequest[]; standing: Standing[]; unavailable?: Problem }> {
  const listIn = async (store: Approvals): ReturnType<typeof waitingCalls> => ({
    approvals: await store.approvals.list(),
    standing: await store.standing.list(),
  });
  try {
    return await withRuntimeStore(flags, listIn);
  } catch (error) {
    if (!isDatabaseFault(error)) throw error;
    const local = await listIn(await localApprovals(flags));
    // Somebody who has the database's URL is asking about the service too, and an empty list would mislead them.
    if (local.approvals.length === 0 && error.code !== 'database_url_missing') throw error;
    return { ...local, unavailable: error.toJSON() };
  }
}

async function answerCall(flags: ProjectFlags, id: string, answer: Omit<Answer, 'by'>): Promise<void> {
  const { answerHeld, localApprover } = await import('@toolclad/approval');
  await inEitherStore(flags, `no call is waiting under the id ${quoted(id)}`, ({ approvals }) =>
    answerHeld(approvals, id, (request) => ({ ...answer, ...localApprover(request) })),
  );
}

/** This machine's come first, since they need no database. */
async function inEitherStore(
  flags: ProjectFlags,
  message: string,
  work: (store: Approvals) => Promise<boolean>,
): Promise<void> {
  if ((await work(await localApprovals(flags))) || (await withRuntimeStore(flags, work))) return;
  const hint = 'It may have ended already. `symbi approvals list` shows those that have not.';
  throw new ToolCladError({ code: 'approval_not_found', message, hint });
}

async function localApprovals(flags: ProjectFlags): Promise<Approvals> {
  const [{ fileStanding, LiveEndpoint, localQueue }, stateDir] = [
    await import('@toolclad/store'),
    await stateDirFrom(flags),
  ];
  return { approvals: localQueue(new LiveEndpoint(stateDir)), standing: fileStanding(stateDir) };
}
