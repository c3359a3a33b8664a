import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { registerPath, thisProcess } from '@toolclad/evidence/internal';
import { ocsfFaults } from '#kit/ocsf.ts';
import { POSTGRES_PROGRAMS, startPostgres } from '#kit/postgres.ts';
import { fault, scratchDirectory } from '#kit/state.ts';
import { openReplica } from '#kit/stores.ts';
import { makeCheckpoint } from '../checkpoint.ts';
import { pruneRuns } from '../prune.ts';
import { newCursor, readCursor, writeCursor } from './cursor.ts';
import { inOcsf } from './ocsf.ts';
import { Tail } from './tail.ts';

const LIVE = { owner: thisProcess() };
const DEAD = { owner: { ...thisProcess(), started: '1' } };
const ELSEWHERE = { owner: { ...thisProcess(), host: 'other', boot_id: 'other' } };
const begin = (id) => ({ ToolDispatchStarted: { call_id: id, tool: id, arguments: { n: 1 } } });
const finish = (id) => ({ ToolDispatchFinished: { call_id: id, tool: id, outcome: 'recorded', status: 'success' } });
const call = (id) => [begin(id), finish(id)];
const refuse = (id) => ({
  PolicyEvaluated: { call_id: id, tool: id, outcome: 'refused', refusal: { code: 'no', message: 'No.' } },
});
const hold = (id) => ({ ApprovalRequested: { call_id: id, tool: id, approval_id: 'a', reason: 'policy' } });
const END = { Terminated: { reason: 'Completed' } };
const pruneAll = (store) => pruneRuns(store.archive(), { before: new Date(Date.now() + 60_000) });

async function write(journal, ...events) {
  for (const event of events) journal.append(event);
  await (events.at(-1)?.Terminated ? journal.close() : journal.sync());
  return journal;
}

const word = ({ kind, tool, outcome, name, problem }) =>
  kind === 'call' ? `${tool} ${outcome}` : (name ?? problem.code);

async function told(tail) {
  const events = [];
  for await (const event of tail.pass()) events.push(event);
  for (const event of events) expect(ocsfFaults(JSON.parse(JSON.stringify(inOcsf(event, '1'))))).toEqual([]);
  return events.map(word);
}

/** One tail that stays, and one that starts from its stored cursor each time. They must say the same. */
function tails(store) {
  const [cursor, path] = [newCursor(), join(scratchDirectory(), 'cursor')];
  const staying = new Tail(store.archive(), cursor);
  async function next() {
    const stored = readCursor(path);
    const words = await told(new Tail(store.archive(), stored));
    writeCursor(path, stored);
    expect(await told(staying)).toEqual(words);
    return words;
  }
  return { next, cursor };
}

function later(ms) {
  const now = Date.now.bind(Date);
  jest.spyOn(Date, 'now').mockImplementation(() => now() + ms);
}
afterEach(() => jest.restoreAllMocks());

function onAnyStore(open) {
  test('sends each call once, as it is held and as it ends, and keeps no ended run in the cursor', async () => {
    const store = await open();
    const { next, cursor } = tails(store);
    const run = await write(store.start(randomUUID(), LIVE), begin('slow'), ...call('a'), refuse('b'), hold('c'));
    expect(await next()).toEqual(['a recorded', 'b refused', 'c held']);
    expect(await next()).toEqual([]);
    await write(store.start(randomUUID(), LIVE), { Paused: { by: 'ann' } }, END);
    await write(run, ...call('c'), finish('slow'), END);
    expect(await next()).toEqual(['Paused', 'c recorded', 'slow recorded']);
    expect([await next(), cursor.runs]).toEqual([[], {}]);
    await pruneAll(store);
    expect(await next()).toEqual([]);
  });

  test('loses nothing wherever it is stopped, through a successor too', async () => {
    const [store, successor] = [await open(), randomUUID()];
    const full = store.start(randomUUID(), LIVE);
    await write(full, ...call('a'), begin('b'), ...call('c'), { Terminated: { reason: 'Continued', successor } });
    const continues = { run_id: full.runId, last_hash: full.lastHash };
    await write(store.start(successor, { ...LIVE, continues }), ...call('d'), finish('b'), refuse('e'), END);
    await write(store.start(randomUUID(), DEAD), begin('f'), hold('g'));

    const [cursor, stops, events] = [newCursor(), [], []];
    for await (const event of new Tail(store.archive(), cursor).pass()) {
      stops.push(structuredClone(cursor));
      events.push(event);
    }
    expect(events.map(word).join()).toBe(
      'a recorded,c recorded,d recorded,b recorded,e refused,f unconfirmed,g undispatched',
    );
    expect([new Set(events.map(({ id }) => id)).size, cursor.runs]).toEqual([7, {}]);
    for (const [taken, stop] of stops.entries()) {
      const again = [];
      for await (const event of new Tail(store.archive(), stop).pass()) again.push(event);
      expect(again).toEqual(expect.arrayContaining(events.slice(taken)));
      expect(events).toEqual(expect.arrayContaining(again));
    }
  });

  test('says that a run was pruned before it was read, or before its end was, and goes on', async () => {
    const store = await open();
    const { next, cursor } = tails(store);
    const begun = await write(store.start(randomUUID(), LIVE), ...call('a'));
    expect(await next()).toEqual(['a recorded']);
    await write(begun, ...call('b'), END);
    await write(store.start(randomUUID(), LIVE), ...call('c'), END);
    await pruneAll(store);
    await write(store.start(randomUUID(), LIVE), ...call('d'), END);
    expect(await next()).toEqual(['run_pruned', 'd recorded', 'run_pruned']);
    expect([await next(), cursor.runs]).toEqual([[], {}]);
  });

  test('takes a call of a process that it cannot see for unconfirmed, until it ends', async () => {
    const store = await open();
    const { next } = tails(store);
    const run = await write(store.start(randomUUID(), ELSEWHERE), begin('a'));
    // A database shows at once that the process has left it.
    if (!store.openSink) {
      expect(await next()).toEqual([]);
      later(6 * 60_000);
    }
    expect([await next(), await next()]).toEqual([['a unconfirmed'], []]);
    await write(run, finish('a'), END);
    expect(await next()).toEqual(['a recorded']);
  });
}

describe('a tail of files', () => onAnyStore(openReplica));

test('says which runs were altered, cut or deleted, and sends the rest of one that is restored', async () => {
  const store = await openReplica();
  const { next } = tails(store);
  const runs = [];
  for (const name of 'abcd') runs.push(await write(store.start(randomUUID(), DEAD), ...call(name), refuse('xyz'), END));
  const [original, whole] = runs.map(({ path }) => readFileSync(path, 'utf8'));
  writeFileSync(runs[0].path, original.replace('xyz', 'zyx'));
  writeFileSync(runs[1].path, whole.replace(/(.*\n){2}$/, ''));
  rmSync(runs[2].path);
  expect((await next()).join()).toBe(
    'a recorded,journal_invalid,b recorded,journal_cut_short,journal_not_found,d recorded,xyz refused',
  );
  expect(await next()).toEqual([]);
  writeFileSync(runs[0].path, original);
  later(11_000);
  expect(await next()).toEqual(['xyz refused']);
});

test('sends a run that no register lists once, and all runs again if the register loses its place', async () => {
  const store = await openReplica();
  const [archive, cursor] = [store.archive(), newCursor()];
  const next = () => told(new Tail(archive, cursor));
  const { runId } = await write(store.start(randomUUID(), LIVE), ...call('a'), END);
  expect(await next()).toEqual(['a recorded']);
  rmSync(registerPath(archive.stateDir, store.key));
  expect([await next(), await next(), cursor.runs]).toEqual([
    ['register_invalid', 'a recorded'],
    [],
    { [runId]: 'sent' },
  ]);
  await makeCheckpoint(archive);
  expect([await next(), cursor.runs]).toEqual([[], {}]);
});

describeNeeding(POSTGRES_PROGRAMS, 'a tail of the database', () => {
  let postgres;
  beforeAll(async () => (postgres = await startPostgres()));
  onAnyStore(async () => openReplica({ url: (await postgres.createDatabase()).url }));

  test("sends another key's runs once it is trusted, and outlasts an outage", async () => {
    const [writer, cursor] = [await openReplica({ url: postgres.url }), newCursor()];
    await write(writer.start(randomUUID(), ELSEWHERE), ...call('a'), END);
    const stranger = await openReplica({ url: postgres.url });
    expect(await told(new Tail(stranger.archive(), cursor))).toEqual(['journal_key_untrusted']);
    const peer = await openReplica({ url: postgres.url, trustedKeys: [writer.key] });
    const tail = new Tail(peer.archive(), cursor);
    expect(await told(tail)).toEqual(['a recorded']);
    await write(writer.start(randomUUID(), ELSEWHERE), ...call('b'), END);
    await postgres.stop();
    await expect(told(tail)).rejects.toMatchObject({ code: 'store_unavailable' });
    await postgres.restart();
    expect(await told(tail)).toEqual(['b recorded']);
  });
});

test('a cursor that was changed is refused', () => {
  const path = join(scratchDirectory(), 'cursor');
  writeCursor(path, { registers: { a: 'b' }, runs: {} });
  writeFileSync(path, readFileSync(path, 'utf8').replace('"b"', '"c"'));
  expect(() => readCursor(path)).toThrow(fault('cursor_invalid'));
});
