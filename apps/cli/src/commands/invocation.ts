import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Flags } from '@oclif/core';
import type { Interfaces } from '@oclif/core';
import type { Review } from '@toolclad/audit';
import { misuse } from '../failure.ts';
import { noteDatabase, nothingRan, reachesDatabase, withAllRuns, withClaimArchive } from '../project-archive.ts';
import { jsonFlag, projectFlag, repeatable } from '../project-flags.ts';
import { printJson, say } from '../terminal.ts';

/** For the commands that act on one invocation. */
const nameFlags = {
  ...projectFlag,
  ...jsonFlag,
  id: Flags.string({ description: 'The invocation, or its run.', helpValue: 'UUID', required: true }),
  scope: Flags.string({ description: 'Where the id was claimed. Default: cli:orga.', helpValue: 'NAME' }),
};

export class InvocationInspect extends Command {
  static override summary = "Print an invocation's evidence, and its snapshot_hash, as JSON.";
  static override description = 'Changes nothing. Exits 0 whatever state the invocation is in.';
  static override examples = ['<%= config.bin %> invocation inspect --id UUID'];
  static override flags = nameFlags;

  async run(): Promise<void> {
    const { flags } = await this.parse(InvocationInspect);
    const { inspectClaim } = await import('@toolclad/audit');
    const report = await withClaimArchive(flags, (archive) => inspectClaim(archive, flags));
    printJson(report);
    if (report.state !== 'unresolved' || !report.run) return;
    say(`This invocation is unresolved. \`symbi audit show ${report.run.run_id}\` shows what it did.`);
    say('Find out what became of each unknown effect, and record that with `symbi invocation reconcile`.');
  }
}

const NEEDED_WITHOUT_FILE = ['snapshot-hash', 'outcome', 'rationale', 'effects-stopped'] as const;

export class InvocationReconcile extends Command {
  static override summary = 'Record what an unresolved invocation did, and print the signed receipt as JSON.';
  static override description =
    'Runs nothing, and leaves the journal as it is. Exits 1 for a live owner or a stale snapshot, and 3 if there is a receipt already.';
  static override examples = [
    '<%= config.bin %> invocation reconcile --id UUID --review review.json',
    '<%= config.bin %> invocation reconcile --id UUID --snapshot-hash HASH --outcome no_effects --rationale "Not in the server log" --evidence server.log --effects-stopped',
  ];
  static override flags = {
    ...nameFlags,
    review: Flags.string({
      description: 'The review as JSON, in place of the flags for its parts.',
      helpValue: 'FILE',
      exclusive: [...NEEDED_WITHOUT_FILE, 'evidence'],
    }),
    'snapshot-hash': Flags.string({ description: 'From `symbi invocation inspect`.', helpValue: 'HASH' }),
    outcome: Flags.string({ description: 'What you found.', options: ['completed', 'failed', 'no_effects'] }),
    rationale: Flags.string({ description: 'How you know.', helpValue: 'TEXT' }),
    evidence: Flags.string({
      description: 'A file that shows it. The receipt keeps its path and hash. Repeat it for each.',
      helpValue: 'FILE',
      ...repeatable,
    }),
    'effects-stopped': Flags.boolean({ description: 'Affirm that nothing which the run started is still at work.' }),
    'owner-gone': Flags.boolean({
      description: 'Affirm that an owner on another machine or in another container has ended.',
    }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(InvocationReconcile);
    const { readReview, reconcileClaim } = await import('@toolclad/audit');
    const review = flags.review === undefined ? await reviewFrom(flags) : readReview(flags.review);
    const { localUser } = await import('@toolclad/approval');
    const options = { review, reviewer: localUser(), ownerGone: flags['owner-gone'] };
    const isShared = await reachesDatabase(flags);
    const { receipt, already } = await (isShared ? withAllRuns : withClaimArchive)(flags, (archive) =>
      reconcileClaim(archive ?? nothingRan(), flags, options),
    );
    if (!isShared) await noteDatabase(flags, "If this run had the database's URL, set that and run this again.");
    printJson(receipt);
    if (!already) return;
    say('This invocation was reconciled before. That receipt stands, and this review was not recorded.');
    process.exitCode = 3;
  }
}

async function reviewFrom(flags: Interfaces.InferredFlags<typeof InvocationReconcile.flags>): Promise<Review> {
  const missing = NEEDED_WITHOUT_FILE.filter((name) => flags[name] === undefined).map((name) => `--${name}`);
  if (missing.length > 0)
    misuse(`the review lacks ${missing.join(', ')}`, 'Add what is missing, or give it all as --review FILE.');
  const { checkReview } = await import('@toolclad/audit');
  return checkReview({
    snapshot_hash: flags['snapshot-hash'],
    outcome: flags.outcome,
    rationale: flags.rationale,
    evidence: await Promise.all((flags.evidence ?? []).map(exhibit)),
    effects_stopped: flags['effects-stopped'],
  });
}

async function exhibit(path: string): Promise<Review['evidence'][number]> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) digest.update(chunk);
  return { reference: resolve(path), sha256: digest.digest('hex') };
}
