import { Args, Command, Flags } from '@oclif/core';
import type { FoundCall } from '@toolclad/audit';
import { MASK_PREFIX, MASKS } from '@toolclad/evidence/internal';
import { withRecords } from '../project-archive.ts';
import { jsonFlag, projectFlag } from '../project-flags.ts';
import { sayProblem } from '../render/diagnostic.ts';
import { pairs } from '../render/timeline.ts';
import { print, printJson, renderTable, say } from '../terminal.ts';

const HEADER = ['TIME', 'RUN', 'AGENT', 'TOOL', 'OUTCOME', 'ARGUMENTS'];
const LONGEST_CELL = 100;
const SHOWN_OF_MASK = MASK_PREFIX.length + 8;

export class AuditSearch extends Command {
  static override summary = 'Find calls across all runs, the latest first.';
  static override description = 'Each call is verified as it is shown. Exits 1 if a run does not verify.';
  static override examples = [
    '<%= config.bin %> audit search customer=42 --agent support --since 7d',
    '<%= config.bin %> audit search --outcome refused --json',
  ];
  static override args = {
    text: Args.string({
      description: 'Words that a call must all have, or a whole sensitive value.',
      ignoreStdin: true,
    }),
  };
  static override flags = {
    ...projectFlag,
    ...jsonFlag,
    agent: Flags.string({ description: 'Only the calls of this agent.', helpValue: 'NAME' }),
    tool: Flags.string({ description: 'Only the calls of this tool.', helpValue: 'NAME' }),
    outcome: Flags.string({
      description:
        'refused, blocked, recorded, unconfirmed, running or held; or the status success, error, timeout or denied.',
      helpValue: 'WORD',
    }),
    since: Flags.string({
      description: 'An age such as 7d, a date or a time. In UTC unless it says otherwise.',
      helpValue: 'TIME',
    }),
    until: Flags.string({ description: 'The same. A date takes in its whole day.', helpValue: 'TIME' }),
    limit: Flags.integer({
      description: 'The most calls to show. Default: 50, or 1000 with --json.',
      helpValue: 'N',
      min: 1,
    }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(AuditSearch);
    const { queryOf } = await import('@toolclad/audit');
    const query = queryOf({ ...flags, text: args.text });
    const limit = flags.limit ?? (flags.json ? 1000 : 50);
    const {
      items: calls = [],
      more = false,
      unverified = [],
    } = (await withRecords(flags, (records) => records.search(query, { limit }))) ?? {};

    if (unverified.length > 0) process.exitCode = 1;
    if (flags.json) return printJson({ calls, more, unverified });
    if (calls.length > 0) print(renderTable([HEADER, ...calls.map(rowOf)]));
    else say('No call matches.');
    if (more) say('There are older calls. Raise --limit, or narrow the search.');
    unverified.forEach(sayProblem);
  }
}

function rowOf({
  timestamp,
  run_id,
  agent_id,
  person,
  tool,
  outcome,
  result,
  error,
  arguments: given,
}: FoundCall): string[] {
  const ending = outcome === 'recorded' ? (result?.status ?? outcome) : outcome;
  const cells = [
    timestamp.replace(/\.\d+/, ''),
    run_id.slice(0, 13),
    person ? `${agent_id} for ${person}` : agent_id,
    tool ?? '-',
    error?.code ? `${ending} (${error.code})` : ending,
    pairs(given ?? {}).replace(MASKS, (mask) => `${mask.slice(0, SHOWN_OF_MASK)}…`),
  ];
  return cells.map((cell) => (cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL).toWellFormed()}…` : cell));
}
