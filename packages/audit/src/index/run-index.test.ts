import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeEachStore, openReplica } from '#kit/stores.ts';
import { pruneRuns } from '../prune.ts';
import { Records } from '../records.ts';
import { probeOf, sieveOf, Sieves } from './sieve.ts';

const refusal = (name) => ({ PolicyEvaluated: { call_id: name, outcome: 'refused', arguments: { name } } });
const END = { Terminated: { reason: 'Completed' } };
const found = async (records, text) => (await records.search({ text })).items.map(({ call_id }) => call_id).sort();
const prune = (store) => pruneRuns(store.archive(), { before: new Date(Date.now() + 60_000) });
const folderOf = (store) => join(store.archive().stateDir, 'index');
const stored = (store) =>
  readdirSync(folderOf(store))
    .map((name) => readFileSync(join(folderOf(store), name), 'latin1'))
    .join();

async function write(journal, ...events) {
  for (const event of events) journal.append(event);
  await (events.at(-1).Terminated ? journal.close() : journal.sync());
  return journal;
}

describeEachStore((open) => {
  test('a search that is repeated finds the same, and all that has come since, in a successor too', async () => {
    const [store, successor] = [await open(), randomUUID()];
    const records = new Records(store.archive());
    const run = await write(store.start(randomUUID()), refusal('ann-1'), refusal('bob-1'));
    for (let time = 0; time < 3; time += 1)
      expect([await found(records, 'ann-'), await found(records, 'eve-')]).toEqual([['ann-1'], []]);
    await write(run, refusal('eve-1'), { Terminated: { reason: 'Continued', successor } });
    await write(
      store.start(successor, { continues: { run_id: run.runId, last_hash: run.lastHash } }),
      refusal('eve-2'),
    );
    expect(await found(records, 'eve-')).toEqual(['eve-1', 'eve-2']);
    await records.close();
  });

  test('a process that had read a pruned run does not write it back, or leave an earlier reading', async () => {
    const store = await open();
    const [saver, closer] = [new Records(store.archive()), new Records(store.archive())];
    await write(store.start(randomUUID()), ...Array.from({ length: 20 }, (_, n) => refusal(`stays-${n}`)));
    const run = await write(store.start(randomUUID()), refusal('zelda'));
    await found(saver, 'zelda');
    await saver.save();
    await write(run, refusal('zora'), END);
    for (const records of [saver, closer]) expect(await found(records, 'zora')).toEqual(['zora']);

    // As another machine would, which leaves this one's index as it is.
    const elsewhere = new Map(
      readdirSync(folderOf(store)).map((name) => [name, readFileSync(join(folderOf(store), name))]),
    );
    await prune(store);
    for (const [name, bytes] of elsewhere) writeFileSync(join(folderOf(store), name), bytes);
    writeFileSync(join(folderOf(store), '1-killed.pack.tmp'), 'zelda');
    await closer.close();
    expect(stored(store)).not.toContain('zora');
    await saver.save();
    expect([stored(store).includes('zelda'), stored(store).includes('stays-1')]).toEqual([false, true]);
    await saver.close();
  });
});

test('a state directory that has moved keeps its index, and names its journals where they are', async () => {
  const store = await openReplica();
  const { path } = await write(store.start(randomUUID()), refusal('ann'), END);
  const journalsIn = async (archive) => {
    const records = new Records(archive);
    return (await records.runs().finally(() => records.close())).items[0].journals;
  };
  const archive = store.archive();
  const { stateDir } = archive;
  expect(await journalsIn(archive)).toEqual([path]);
  const [moved, packs] = [`${stateDir}-moved`, readdirSync(folderOf(store))];
  renameSync(stateDir, moved);
  const after = await journalsIn({ ...archive, stateDir: moved }).finally(() => renameSync(moved, stateDir));
  expect([after, readdirSync(folderOf(store))]).toEqual([[path.replace(stateDir, moved)], packs]);
});

test('a sieve passes every part of what its rows have, and little else', () => {
  const text = ' für zoë 😀 customer=42 amount=20 note=paid in full';
  const sieve = sieveOf(Buffer.from(`1\t2\trecorded\tsuccess\tsh.send\t id-1 id-2 \t${text}\t0,10\n`.repeat(20)));
  const parts = text.split(' ').flatMap((word) => [...word].flatMap((_, at, all) => [all.slice(at), all.slice(0, at)]));
  const present = [...parts.map((part) => part.join('')), ' id-1 ', ' id-2 ', '\tsh.se', '\trecorded\t', '\tsuccess\t'];
  const passing = (needles) =>
    needles.filter((needle) => [...new Sieves([sieve]).passing([[probeOf(needle)]])].length > 0);
  expect(passing(present)).toEqual(present);
  expect(passing(['customer=900', ' id-3 ', '\trefused\t'])).toEqual([]);
});
