import { Args, Command, Flags } from '@oclif/core';
import type { RunReport, RunSummary, Timeline } from '@toolclad/audit';
import { quoted } from '@toolclad/contract/internal';
import type { Archive } from '@toolclad/store';
import { secondsIn } from '../durations.ts';
import { misuse } from '../failure.ts';
import {
  archiveIfAny,
  noteDatabase,
  nothingRan,
  reachesDatabase,
  withAllRuns,
  withRecords,
} from '../project-archive.ts';
import { jsonFlag, projectFlag } from '../project-flags.ts';
import { sayProblem } from '../render/diagnostic.ts';
import { renderRun } from '../render/timeline.ts';
import { print, printJson, renderTable, say } from '../terminal.ts';

/** The runs that need nothing more of an operator. */
const CLOSED = ['settled', 'reconciled', 'pruned'];
const HEADER = ['RUN', 'STARTED', 'AGENT', 'STATUS', 'CALLS', 'REFUSED', 'UNKNOWN', 'INVOCATION', 'TOOLS'];

export class AuditList extends Command {
  static override summary = "List the project's runs, the latest first.";
  static override description = 'Each run is verified. One that fails is listed as invalid.';
  static override examples = ['<%= config.bin %> audit list', '<%= config.bin %> audit list --unsettled --json'];
  static override flags = {
    ...projectFlag,
    ...jsonFlag,
    limit: Flags.integer({
      description: 'The most runs to list. Default: 50, or all with --json.',
      helpValue: 'N',
      min: 1,
    }),
    unsettled: Flags.boolean({ description: 'Leave out the runs that are settled or reconciled.' }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(AuditList);
    const limit = flags.limit ?? (flags.json ? Infinity : 50);
    const listed = await withRecords(flags, (records) => records.runs({ limit: flags.unsettled ? Infinity : limit }));
    const wanted = (listed?.items ?? []).filter(({ status }) => !flags.unsettled || !CLOSED.includes(status));
    const [runs, more] = [wanted.slice(0, limit), wanted.length > limit || listed?.more === true];

    if (flags.json) return printJson({ runs, more });
    if (runs.length === 0) return say(flags.unsettled ? 'No run is unsettled.' : 'There are no runs.');
    print(renderTable([HEADER, ...runs.map(rowOf)]));
    if (more) say('There are older runs. Raise --limit to see them.');
  }
}

function rowOf(run: RunSummary): string[] {
  const { run_id, started_at, agent_id, status, calls, refused, unknown, invocation, tools } = run;
  const started = started_at?.replace(/\.\d+/, '') ?? '-';
  return [
    run_id.slice(0, 13),
    started,
    agent_id,
    status,
    ...[calls, refused, unknown].map(String),
    invocation?.id ?? '-',
    // A refused call's name is whatever the agent sent.
    tools.map((name) => name.slice(0, 64)).join(' ') || '-',
  ];
}

export class AuditShow extends Command {
  static override summary = "Verify a run's journals, and show them as a timeline.";
  static override description =
    'Exits 0 when the run is settled or reconciled, 2 when it is authentic but not settled, and 1 when it does not verify.';
  static override examples = ['<%= config.bin %> audit show', '<%= config.bin %> audit show 5b0f6c1e'];
  static override args = {
    run: Args.string({ description: 'A run id, or the start of one. Default: the latest run.', ignoreStdin: true }),
  };
  static override flags = { ...projectFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(AuditShow);
    const run = await withAllRuns(flags, (archive) => show(archive ?? nothingRan(), args.run));
    if (flags.json) printJson(run);
    else print(renderRun(run));
    if (run.problem) sayProblem(run.problem);
    if (!CLOSED.includes(run.status)) process.exitCode = run.problem ? 1 : 2;
  }
}

async function show(archive: Archive, prefix: string | undefined): Promise<RunReport & Timeline> {
  const { Records, showRun } = await import('@toolclad/audit');
  if (prefix !== undefined) return showRun(archive, prefix);
  const records = new Records(archive);
  const { items } = await records.runs({ limit: 1 }).finally(() => records.close());
  return showRun(archive, items[0]?.run_id ?? nothingRan());
}

export class AuditPrune extends Command {
  static override summary = 'Remove old runs that are settled or reconciled, with their evidence files.';
  static override description = 'Any other run stays, and so does every claim: a pruned invocation never runs again.';
  static override examples = ['<%= config.bin %> audit prune --older-than 30d --dry-run'];
  static override flags = {
    ...projectFlag,
    ...jsonFlag,
    'older-than': Flags.string({
      description: "The time since a run's last record or its receipt, in s, min, h, d or w.",
      helpValue: 'AGE',
      required: true,
    }),
    'dry-run': Flags.boolean({ description: 'Say what would be removed, and remove nothing.', default: false }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(AuditPrune);
    const age = flags['older-than'];
    if (/\dm$/.test(age)) misuse(`${quoted(age)} could mean minutes or months`, 'Write it like 3min, or like 90d.');
    const before = new Date(Math.max(0, Date.now() - secondsIn(age) * 1000));
    const dryRun = flags['dry-run'];
    const { pruneRuns } = await import('@toolclad/audit');
    const prune = async (archive: Archive | undefined): ReturnType<typeof pruneRuns> =>
      archive ? pruneRuns(archive, { before, dryRun }) : { removed: [], kept: [] };
    const isShared = await reachesDatabase(flags);
    if (!isShared) await noteDatabase(flags, "Only files are pruned, since the database's URL is not set.");
    const { removed, kept } = await (isShared ? withAllRuns(flags, prune) : archiveIfAny(flags).then(prune));
    if (flags.json) return printJson({ dry_run: dryRun, removed, kept });

    const rows = [
      ...removed.map(({ run_id, agent_id }) => [run_id, agent_id, dryRun ? 'would be removed' : 'removed']),
      ...kept.map(({ run_id, agent_id, reason }) => [run_id, agent_id, `kept: ${reason}`]),
    ];
    if (rows.length > 0) print(`${renderTable([['RUN', 'AGENT', 'ACTION'], ...rows])}\n`);
    print(`${dryRun ? 'Would remove' : 'Removed'} ${removed.length} run${removed.length === 1 ? '' : 's'}.`);
  }
}
