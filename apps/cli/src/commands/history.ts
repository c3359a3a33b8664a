import { Command, Flags } from '@oclif/core';
import { escapeInvisible, quoted, ToolCladError } from '@toolclad/contract/internal';
import type { HistoryReport, KeptHistory } from '@toolclad/host/internal';
import { jsonFlag, projectDirFrom, projectFlag, withRuntimeStore } from '../project-flags.ts';
import type { ProjectFlags } from '../project-flags.ts';
import { print, printJson, say } from '../terminal.ts';

const flags = {
  ...projectFlag,
  ...jsonFlag,
  agent: Flags.string({ description: "This agent's own, and those of its tokens.", helpValue: 'NAME' }),
  token: Flags.string({ description: 'That of one token of the service.', helpValue: 'ID', exclusive: ['agent'] }),
  person: Flags.string({
    description: 'That of the person behind a JWT, by their name or their subject.',
    helpValue: 'NAME',
    exclusive: ['agent', 'token'],
  }),
};

type Choice = ProjectFlags & { readonly agent?: string; readonly token?: string; readonly person?: string };

export class HistoryShow extends Command {
  static override summary = 'Show what each agent has seen and done, as policies know it.';
  static override examples = ['<%= config.bin %> history show', '<%= config.bin %> history show --agent reviewer'];
  static override flags = flags;

  async run(): Promise<void> {
    const { flags } = await this.parse(HistoryShow);
    const { originsText } = await import('@toolclad/approval');
    const reports = await withHistories(flags, (history) => history.report());
    const histories = reports.filter((report) => linesOf(report, originsText(report.label_origins)).length > 0);
    if (flags.json) return printJson({ histories });
    if (histories.length === 0) return say('The history is empty.');
    const blocks = histories.map((report) => [nameOf(report), ...linesOf(report, originsText(report.label_origins))]);
    print(blocks.map((lines) => lines.map(escapeInvisible).join('\n  ')).join('\n\n'));
  }
}

export class HistoryClear extends Command {
  static override summary = "Empty an agent's history: its labels, its facts and what it has spent.";
  static override description =
    'Without a flag it is that of the agent "default". Start a new conversation too, since a model still knows what it has read.';
  static override examples = [
    '<%= config.bin %> history clear',
    '<%= config.bin %> history clear --token 3f9c0a1b7d2e',
  ];
  static override flags = flags;

  async run(): Promise<void> {
    const { flags } = await this.parse(HistoryClear);
    const { localUser } = await import('@toolclad/approval');
    const agent = (flags.token ?? flags.person) === undefined ? (flags.agent ?? 'default') : undefined;
    const cleared = await withHistories({ ...flags, agent }, async (history) => {
      await history.clear(localUser());
      return { agent: history.agent, token_id: history.token_id, person: history.person };
    });
    if (flags.json) return printJson({ cleared });
    if (cleared.length === 0) return say('That history is empty. `symbi history show` lists the others.');
    for (const each of cleared) print(escapeInvisible(`Cleared the history of ${nameOf(each)}.`));
  }
}

/** The local ones need no database. */
async function withHistories<T>(choice: Choice, use: (history: KeptHistory) => Promise<T>): Promise<T[]> {
  const [{ historiesOf }, { requireAgentName }] = await Promise.all([
    import('@toolclad/host/internal'),
    import('@toolclad/project'),
  ]);
  const { agent, token, person } = choice;
  const project = await projectDirFrom(choice);
  const useChosen = (all: readonly KeptHistory[]): Promise<T[]> => {
    const chosen = all.filter(
      (each) => (agent ?? each.agent) === each.agent && (token ?? each.token_id) === each.token_id,
    );
    if (agent !== undefined && chosen.length === 0) requireAgentName(project, agent);
    return Promise.all(chosen.map(use));
  };
  try {
    return await withRuntimeStore(choice, async (store) => {
      const all = await historiesOf(project, store);
      if (person !== undefined) return Promise.all(ofPerson(all, person).map(use));
      if (token === undefined || all.some(({ token_id }) => token_id === token)) return useChosen(all);
      if ((await store.tokens.list()).some(({ id }) => id === token)) return [];
      const hint = '`symbi token list` shows the ids.';
      throw new ToolCladError({ code: 'token_not_found', message: `no token has the id ${quoted(token)}`, hint });
    });
  } catch (error) {
    if ((token ?? person) !== undefined || !(error instanceof ToolCladError) || error.code !== 'database_url_missing')
      throw error;
    say(`The service's histories are left out: ${error.message}.`);
    return useChosen(await historiesOf(project));
  }
}

/** A subject comes first, since a name may be anybody's choice. */
function ofPerson(all: readonly KeptHistory[], given: string): KeptHistory[] {
  const bySubject = all.filter(({ person }) => person?.subject === given);
  return bySubject.length > 0 ? bySubject : all.filter(({ person }) => person?.name === given);
}

function nameOf({ agent, token_id, person }: Pick<HistoryReport, 'agent' | 'token_id' | 'person'>): string {
  if (person) return `agent ${agent}, for ${person.name}, who is ${person.subject} at ${person.issuer}`;
  return `agent ${agent}${token_id === null ? '' : `, token ${token_id}`}`;
}

function linesOf({ called, tools, facts }: HistoryReport, origins: readonly string[]): string[] {
  const spent = Object.entries(tools).map(([tool, { count, total }]) => {
    const totals = Object.entries(total)
      .filter(([, sum]) => Number(sum) !== 0)
      .map(([name, sum]) => `, total ${name} ${sum}`);
    return `calls  ${tool}: ${count}${totals.join('')}${called.includes(tool) ? '' : ', none succeeded'}`;
  });
  const values = Object.entries(facts).map(([name, size]) => `fact   ${name}: ${size} value${size === 1 ? '' : 's'}`);
  return [...origins.map((origin) => `label  ${origin}`), ...spent, ...values];
}
