import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Flags } from '@oclif/core';
import type { Cursor, Tail, TailEvent } from '@toolclad/audit';
import { displayCommand, escapeInvisible } from '@toolclad/contract/internal';
import { EventOutput } from '../event-output.ts';
import { archiveIfAny, withAllRuns } from '../project-archive.ts';
import { isDatabaseFault, projectFlag } from '../project-flags.ts';
import { sayProblem } from '../render/diagnostic.ts';
import { say } from '../terminal.ts';

const POLL_MS = 1000;
const SAVE_MS = 1000;

export class AuditTail extends Command {
  static override summary = "Print every call and operator's act as a line of JSON, for a log system.";
  static override description =
    'With a cursor, each event is sent at least once, and a repeat has the same id. Exits 1 if a run does not verify.';
  static override examples = [
    '<%= config.bin %> audit tail --follow --format ocsf --cursor audit.cursor >> audit.log',
    '<%= config.bin %> audit tail',
  ];
  static override flags = {
    ...projectFlag,
    follow: Flags.boolean({ char: 'f', description: 'Wait for further events, until it is stopped.' }),
    format: Flags.option({ options: ['jsonl', 'ocsf'] as const })({
      description: 'Our own fields, or those of OCSF 1.6.0.',
      default: 'jsonl',
    }),
    cursor: Flags.string({
      description: 'Keeps how far it has come, and goes on from there. Without one, it starts from the first run.',
      helpValue: 'FILE',
    }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(AuditTail);
    const audit = await import('@toolclad/audit');
    const output = new EventOutput();
    const cursor = flags.cursor === undefined ? audit.newCursor() : audit.readCursor(flags.cursor);
    const keep = flags.cursor === undefined ? undefined : await keeperOf(flags.cursor, cursor, output);

    const send = async (event: TailEvent): Promise<void> => {
      const shaped = flags.format === 'ocsf' ? audit.inOcsf(event, this.config.version) : event;
      await output.write(escapeInvisible(JSON.stringify(shaped)));
      keep?.(SAVE_MS);
      if (event.kind !== 'gap' || event.problem.code === 'run_pruned') return;
      sayProblem(event.problem);
      process.exitCode = 1;
    };
    await withAllRuns(flags, async (archive) => {
      while (!archive && flags.follow) archive = await sleep(POLL_MS).then(() => archiveIfAny(flags));
      if (!archive) return;
      const tail = new audit.Tail(archive, cursor);
      if (flags.follow) return follow(tail, send, () => keep?.(0));
      for await (const event of tail.pass()) await send(event);
    });
    keep?.(0);
  }
}

/**
 * Gives what stores the cursor, unless it did within some time. A pipe says nothing of what its reader has done with a
 * line, so there it goes beside the stored one, which only the reader's success replaces.
 */
async function keeperOf(path: string, cursor: Cursor, output: EventOutput): Promise<(unlessWithinMs: number) => void> {
  const { writeCursor } = await import('@toolclad/audit');
  const next = `${path}.next`;
  // It stands for what an earlier reader was sent, and this one's success says nothing of that.
  rmSync(next, { force: true });
  // A cursor that cannot be kept is refused before anything is sent.
  writeCursor(path, cursor);
  let [savedAt, saved, isExplained] = [Date.now(), output.hasReader ? '' : JSON.stringify(cursor), false];
  return (unlessWithinMs) => {
    if (Date.now() - savedAt < unlessWithinMs) return;
    const before = saved;
    [savedAt, saved] = [Date.now(), JSON.stringify(cursor)];
    if (saved === before) return;
    output.flush();
    writeCursor(output.hasReader ? next : path, cursor);
    if (!output.hasReader || output.bytes === 0 || isExplained) return;
    isExplained = true;
    say(`Once the reader has stored these events, move the cursor: ${displayCommand(['mv', next, path])}`);
  };
}

/** It waits out a database that is away. A signal ends it where it stands, which a cursor allows. */
async function follow(tail: Tail, send: (event: TailEvent) => Promise<void>, rested: () => void): Promise<never> {
  for (let isAway = false; ; await sleep(POLL_MS)) {
    try {
      for await (const event of tail.pass()) await send(event);
      isAway = false;
    } catch (error) {
      if (!isDatabaseFault(error)) throw error;
      if (!isAway) sayProblem(error.toJSON());
      isAway = true;
    }
    rested();
  }
}
