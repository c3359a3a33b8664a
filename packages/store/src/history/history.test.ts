import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { POSTGRES_PROGRAMS, startPostgres } from '#kit/postgres.ts';
import { scratchDirectory } from '#kit/state.ts';
import { openReplica } from '#kit/stores.ts';
import { History } from './history.ts';
import { Tally } from './tally.ts';

const TERMS = { windowMs: 3_600_000, binding: true };
const refund = (amount = 1) => ({ at: Date.now(), tool: 'refund', calls: 1, amounts: { amount: String(amount) } });
const spentIn = (tally) => Number(tally.spent('refund').amounts.get('amount') ?? 0);
const spent = async (history) => (await history.look(TERMS, spentIn)).value;

async function spendWithin(history, limit, amount) {
  const fits = (tally) => spentIn(tally) + amount <= limit;
  const { value, version } = await history.look(TERMS, fits);
  return value && history.spend(TERMS, refund(amount), version, fits);
}

function sharedBy(title, describer, place) {
  describer(title, () => {
    let options;
    let owner = 0;
    beforeAll(async () => (options = await place()));
    beforeEach(() => (owner += 1));
    const view = async (id = `t${owner}`) => (await openReplica(options)).ledger(id).history;

    test('calls of several processes at once cannot overspend, and use all that there is', async () => {
      const views = await Promise.all([view(), view(), view()]);
      const tries = views.flatMap((history) => Array.from({ length: 15 }, () => spendWithin(history, 100, 7)));
      expect((await Promise.all(tries)).filter(Boolean)).toHaveLength(14);
      expect(await spent(await view())).toBe(98);
      expect(await spent(await view('another'))).toBe(0);
    });

    test('nothing is lost or counted twice as the log starts over, for a view that is far behind too', async () => {
      const [one, other, idle] = await Promise.all([view(), view(), view()]);
      await one.add(TERMS, refund());
      expect(await spent(idle)).toBe(1);
      const wide = () => ({ ...refund(), labels: ['private'], call_id: 'c'.repeat(4000) });
      await Promise.all(
        [one, other].map(async (history) => {
          for (let calls = 0; calls < 60; calls += 1) await history.spend(TERMS, wide(), 0, () => true);
        }),
      );
      expect(await spendWithin(idle, 121, 1)).toBe(false);
      expect(await Promise.all([one, other, idle, await view()].map(spent))).toEqual([121, 121, 121, 121]);
    });

    test('a fact of one process is known to another, and to no other history', async () => {
      const [one, other, stranger] = await Promise.all([view(), view(), view('stranger')]);
      for (const history of [one, stranger])
        await history.learn(TERMS, new Map([['email', new Set(['ann@example.com'])]]));
      const knows = async (history, text) =>
        (await history.look(TERMS, (tally) => tally.has('email', history.hash(text)))).value;
      expect([await knows(other, 'ann@example.com'), await knows(other, 'Ann@example.com')]).toEqual([true, false]);
      expect(stranger.hash('ann@example.com')).not.toBe(one.hash('ann@example.com'));
    });

    test('a clearing holds for every process, and the history goes on from there', async () => {
      const [one, other] = await Promise.all([view(), view()]);
      await spendWithin(one, 10, 10);
      await other.clear();
      expect(await spendWithin(one, 10, 3)).toBe(true);
      expect([await spent(other), await spent(await view())]).toEqual([3, 3]);
    });

    test('what no policy reads is kept all the same', async () => {
      const [history, idle] = [await view(), { ...TERMS, binding: false }];
      await Promise.all([1, 2, 3].map((amount) => history.spend(idle, refund(amount), 0, () => false)));
      expect((await history.look(idle, spentIn)).value).toBe(6);
      await history.flush(idle);
      expect(await spent(await view())).toBe(6);
    });

    test('what a policy only observes is shared at once', async () => {
      const [one, other, observed] = [await view(), await view(), { ...TERMS, binding: false, observed: true }];
      expect((await other.look(observed, spentIn)).value).toBe(0);
      await one.spend(observed, refund(5), 0, () => false);
      expect((await other.look(observed, spentIn)).value).toBe(5);
    });
  });
}

sharedBy('in files', describe, () => ({ stateDir: scratchDirectory() }));
sharedBy(
  'in PostgreSQL',
  (...rest) => describeNeeding(POSTGRES_PROGRAMS, ...rest),
  async () => ({ url: (await startPostgres()).url }),
);

describe('a file', () => {
  let view, path;
  beforeEach(async () => {
    const stateDir = scratchDirectory();
    view = async () => (await openReplica({ stateDir })).ledger('t').history;
    const history = await view();
    for (const amount of [1, 2, 4]) await history.add(TERMS, refund(amount));
    path = join(stateDir, 'history/token.t', readdirSync(join(stateDir, 'history/token.t'))[0]);
  });

  test('has a new label at once, though no policy reads it', async () => {
    const [one, other] = [await view(), await view()];
    await one.add({ ...TERMS, binding: false }, { ...refund(), labels: ['private'], call_id: 'c' });
    expect((await other.look(TERMS, ({ labels }) => [...labels.keys()])).value).toEqual(['private']);
  });

  test('that ends in half a line goes on', async () => {
    appendFileSync(path, '{"n":4,"by":"x","entr');
    expect(await spendWithin(await view(), 100, 8)).toBe(true);
    expect(await spent(await view())).toBe(15);
  });

  test.each([
    ['lacks a line', (lines) => lines.toSpliced(2, 1)],
    ['is noise', () => ['\0\0\0']],
    ['is empty', () => []],
  ])('that %s refuses where a policy reads it, until it is cleared', async (_, damage) => {
    writeFileSync(path, damage(readFileSync(path, 'utf8').split('\n')).join('\n'));
    const history = await view();
    await expect(spent(history)).rejects.toMatchObject({ code: 'store_unavailable' });
    expect(await history.spend({ ...TERMS, binding: false }, refund(), 0, () => false)).toBe(true);
    await (await view()).clear();
    expect(await spent(await view())).toBe(0);
  });
});

test('past 100,000 values, new facts are refused and none is forgotten', async () => {
  const { history } = (await openReplica()).ledger('t');
  const ids = (...values) => new Map([['id', new Set(values)]]);
  const all = new Map([['id', new Set(Array.from({ length: 100_000 }, (_, id) => String(id)))]]);
  await history.learn(TERMS, all);
  await expect(history.learn(TERMS, ids('0', 'new'))).rejects.toMatchObject({ code: 'history_full' });
  await history.learn(TERMS, ids('0'));
  expect((await history.look(TERMS, ({ facts }) => facts.get('id'))).value).toBe(100_000);
});

test('results that arrive together cannot pass that size between them', async () => {
  const stateDir = scratchDirectory();
  const views = await Promise.all([1, 2].map(async () => (await openReplica({ stateDir })).ledger('t').history));
  const ids = (name) => new Map([[name, new Set(Array.from({ length: 50_001 }, (_, id) => String(id)))]]);
  const ends = await Promise.allSettled(views.map((history, index) => history.learn(TERMS, ids(`id${index}`))));
  expect(ends.map(({ reason }) => reason?.code).sort()).toEqual(['history_full', undefined]);
  expect((await views[0].look(TERMS, ({ facts }) => [...facts.values()])).value).toEqual([50_001]);
});

test('facts that no policy reads do not fail with the store', async () => {
  const history = new History({ key: () => Promise.reject(new Error('down')) });
  const facts = new Map([['id', new Set(['1'])]]);
  await expect(history.learn({ ...TERMS, binding: false }, facts)).resolves.toBeUndefined();
  await expect(history.learn(TERMS, facts)).rejects.toThrow('down');
});

describe('a tally', () => {
  const WINDOW = 10_000;

  test('counts all within the window, and nothing that left it more than a thousandth ago, also once it is rewritten', () => {
    const calls = fc.array(fc.tuple(fc.nat(25), fc.nat(99)), { maxLength: 200 });
    const property = fc.property(calls, fc.nat(2500), (steps, until) => {
      let at = 0;
      const entries = steps.map(([gap, amount]) => ({ ...refund(amount), at: (at += gap) }));
      const sumAfter = (time) => entries.reduce((sum, each) => sum + (each.at > time ? +each.amounts.amount : 0), 0);
      const [first, rewritten] = [new Tally(), new Tally()];
      for (const entry of entries) first.add(entry, WINDOW);
      for (const entry of first.entries()) rewritten.add(entry, WINDOW);
      for (const tally of [first, rewritten]) {
        tally.expire(until);
        expect(spentIn(tally)).toBeGreaterThanOrEqual(sumAfter(until));
        expect(spentIn(tally)).toBeLessThanOrEqual(sumAfter(until - WINDOW / 1000));
      }
    });
    fc.assert(property, { seed: 24 });
  });

  test('keeps a label, a success and a fact from when each was last seen', () => {
    const tally = new Tally();
    const seen = (at, hashes) => ({
      at,
      tool: 'read',
      call_id: `c${at}`,
      labels: ['private'],
      succeeded: true,
      facts: { id: hashes },
    });
    for (const entry of [seen(1, ['a', 'b']), seen(5, ['a'])]) tally.add(entry, WINDOW);
    const state = () => [
      tally.labels.has('private'),
      tally.succeeded.has('read'),
      tally.has('id', 'a'),
      tally.has('id', 'b'),
    ];
    tally.expire(4);
    expect(state()).toEqual([true, true, true, false]);
    tally.expire(5);
    expect(state()).toEqual([false, false, false, false]);
  });

  test('names the one call of a tool among many of another', () => {
    const tally = new Tally();
    for (let at = 0; at < 50; at += 1)
      tally.add({ at, tool: at === 0 ? 'customers' : 'read', call_id: `c${at}`, labels: ['private'] }, WINDOW);
    expect(tally.labels.get('private').map(({ call_id }) => call_id)).toEqual([
      'c0',
      'c43',
      'c44',
      'c45',
      'c46',
      'c47',
      'c48',
      'c49',
    ]);
  });
});
