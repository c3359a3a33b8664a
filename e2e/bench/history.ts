import { join } from 'node:path';
import { openProject } from '../../packages/host/src/project.ts';
import { History } from '../../packages/store/src/history/history.ts';
import { localLedgers } from '../../packages/store/src/index.ts';
import type { Bench } from './kit/bench.ts';
import { medians } from './kit/measure.ts';
import type { Work } from './kit/measure.ts';
import { commandTools, NOTE, policies } from './kit/projects.ts';
import type { Row } from './kit/row.ts';

const EARLIER_CALLS = 100_000;
const WINDOW_MS = 8 * 60 * 60 * 1000;
const PAY = `[tool]
name = "pay"
description = "Pays nobody."
[args.amount]
type = "integer"
[args.to]
type = "string"
[command]
exec = ["/bin/true", "{amount}", "{to}"]
`;
const READS_ALL = `permit (principal, action, resource) when {
  context.history.total.amount < 100000000 && context.history.count < 100000000 &&
  !context.history.labels.contains("untrusted") && !context.history.called.contains("leak") &&
  !context.invocation.seen.to.contains("blocked")
};`;

export async function history(bench: Bench): Promise<Row[]> {
  const [theirs, kept] = await medians([await unread(bench, false), await unread(bench, true)]);
  const [first, later] = await medians([await deciding(bench, 1), await deciding(bench, EARLIER_CALLS)]);
  return [
    {
      work: 'A command call whose history no policy reads',
      beside: 'The same, with none kept',
      unit: 'ms',
      ours: kept,
      theirs,
      atMost: 1.03,
    },
    {
      work: 'A decision with 100,000 calls behind it',
      beside: 'The same, with one',
      unit: 'ms',
      ours: later,
      theirs: first,
      atMost: 1.2,
    },
  ];
}

/** In this process, since no setting turns the history off. */
async function unread(bench: Bench, isKept: boolean): Promise<Work> {
  const project = await openProject(bench.project({ ...commandTools(1), ...policies() }));
  const ledger = project.ledgerOf('default');
  const log = {
    isLocal: false,
    isLong: false,
    key: () => '',
    read: () => [],
    append: () => true,
    restart: () => undefined,
  };
  const none = Object.assign(new History(log), { add: () => Promise.resolve() });
  const run = project.startRun({ ledger: isKept ? ledger : { ...ledger, history: none } });
  bench.atEnd(() => run.close());
  return async () => {
    const { error } = (await run.call('t0', NOTE)).envelope;
    if (error) throw new Error(error.message);
  };
}

/** The earlier calls are spread over the window, and each has an amount, a label and a fact. */
async function deciding(bench: Bench, calls: number): Promise<Work> {
  const dir = bench.project({ 'tools/pay.clad.toml': PAY, 'policies/all.cedar': READS_ALL });
  const earlier = localLedgers(join(dir, '.symbiont'))('default').history;
  const terms = { windowMs: WINDOW_MS, binding: false };
  // This loads the key of the hashes.
  await earlier.learn(terms, new Map());
  for (let n = 0; n < calls; n += 1) {
    const at = Date.now() - Math.round((0.9 * WINDOW_MS * (calls - n)) / calls);
    const facts = { payee: [earlier.hash(`payee ${n}`)] };
    const shown = { labels: ['private'], call_id: String(n), succeeded: true as const, facts };
    await earlier.add(terms, { at, tool: 'pay', calls: 1, amounts: { amount: '10000' }, ...shown });
  }
  await earlier.flush(terms);
  const project = await openProject(dir);
  const ledger = project.ledgerOf('default');
  return async () => {
    const { decision } = await project.dryRun('pay', { amount: 1, to: 'payee 0' }, { ledger });
    if (decision.verdict !== 'allow' || decision.request.context.history?.count !== calls)
      throw new Error('The decision did not see the history.');
  };
}
