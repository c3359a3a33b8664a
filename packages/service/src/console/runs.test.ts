import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { Records } from '@toolclad/audit';
import { governedPath, Journal, openAuditKey, thisProcess } from '@toolclad/evidence/internal';
import { scratchDirectory } from '#kit/state.ts';
import { findRoute } from './route.ts';
import { runRoutes } from './runs.ts';

const DEAD = { ...thisProcess(), pid: 2 ** 30 };
const dispatched = (call_id) => ({ ToolDispatchStarted: { call_id, tool: 'send', arguments: { to: call_id } } });
const ran = (call_id) => [
  dispatched(call_id),
  { ToolDispatchFinished: { call_id, outcome: 'recorded', status: 'success' } },
];
const refused = (call_id) => ({
  PolicyEvaluated: { call_id, tool: 'wipe', outcome: 'refused', refusal: { code: 'policy_forbidden' } },
});
const opened = (session_id) => ({ SessionStarted: { session_id, tool: 'shell' } });
const numbered = (length, name) => Array.from({ length }, (_, at) => `${name}-${at}`);
let stateDir, key, records;

beforeEach(() => {
  stateDir = scratchDirectory();
  key = openAuditKey(stateDir);
  mkdirSync(governedPath(stateDir), { recursive: true, mode: 0o700 });
  records = new Records({ stateDir, publicKeyHex: key.publicKeyHex });
});
afterEach(() => records.close());

/** Written in one go, since a thousand journals that each wait for the disk take long. */
function run(events, owner = DEAD) {
  const [runId, lines] = [randomUUID(), []];
  const sink = { location: runId, size: 0, write: (line) => lines.push(line), sync: () => Promise.resolve() };
  const journal = Journal.create({ stateDir, key, agent: 'coder', runId, openSink: () => sink });
  for (const event of [{ Started: { owner } }, ...events]) journal.append(event);
  writeFileSync(`${governedPath(stateDir)}/coder.${runId}.jsonl`, Buffer.concat(lines), { mode: 0o600 });
  return runId;
}

async function ask(address, signal) {
  const { pathname, searchParams: query } = new URL(address, 'http://localhost/api/');
  const [route, ids] = findRoute(
    runRoutes(() => records),
    { role: 'viewer' },
    'GET',
    pathname,
    query,
  );
  return route({ ids, query, signal });
}

async function allOf(address, limit = 200) {
  const all = [];
  for (let next = 0; next !== null;) {
    const page = await ask(`${address}&limit=${limit}&offset=${next}`);
    all.push(...page.items);
    next = page.next;
  }
  return all;
}

test('a request that its client drops reads no further run, and the next one reads the rest', async () => {
  const runs = numbered(20, 'call').map((id) => run([refused(id)]));
  let asked = 0;
  const dropped = { throwIfAborted: () => (asked += 1) > 3 && AbortSignal.abort().throwIfAborted() };
  await expect(ask('calls?tool=wipe', dropped)).rejects.toMatchObject({ name: 'AbortError' });
  expect([asked, (await allOf('calls?tool=wipe')).length]).toEqual([4, runs.length]);
});

test('following next reaches every run past a thousand, and each of 3,000 calls once', async () => {
  const calls = numbered(1010, 'run').map((name) => numbered(3, name));
  const runs = calls.map((each) => run(each.map(refused)));
  expect((await allOf('runs?')).map(({ run_id }) => run_id).sort()).toEqual(runs.sort());
  expect((await allOf('calls?tool=wipe')).map(({ call_id }) => call_id).sort()).toEqual(calls.flat().sort());
});

test.each([
  ['live', thisProcess(), { status: 'running', unknown: 0 }, { running: 1, held: 1 }],
  ['killed', DEAD, { status: 'unresolved', unknown: 1 }, { unconfirmed: 1, undispatched: 1 }],
  ['unseen', { ...DEAD, pid_namespace: 'other' }, { status: 'open', unknown: 1 }, { unfinished: 1, undispatched: 1 }],
])('the counts of a %s run add up, and each lists its calls', async (_, owner, standing, open) => {
  const held = { ApprovalRequested: { call_id: 'held', tool: 'send' } };
  const id = run(
    [...numbered(117, 'ran').flatMap(ran), ...numbered(13, 'no').map(refused), dispatched('last'), held],
    owner,
  );
  const [summary] = (await ask('runs')).items;
  expect(summary).toMatchObject(standing);
  expect(summary.outcomes).toEqual({ recorded: 117, refused: 13, ...open });
  for (const [outcome, count] of Object.entries(summary.outcomes))
    expect((await allOf(`runs/${id}?outcome=${outcome}`, 50)).map((call) => call.outcome)).toEqual(
      Array(count).fill(outcome),
    );
  const [{ abandoned = false }] = (await ask('calls?text=held')).items;
  expect(abandoned).toBe(standing.status === 'unresolved');
});

test('a session has ended once its journal says so, or its process is dead', async () => {
  run([opened('lost')]);
  run([opened('closed'), { SessionEnded: { session_id: 'closed', reason: 'idle' } }, opened('live')], thisProcess());
  const sessions = await allOf('ended-sessions?', 1);
  expect(Object.fromEntries(sessions.map(({ session_id, reason }) => [session_id, reason]))).toStrictEqual({
    closed: 'idle',
    lost: undefined,
  });
});

test.each([
  ['outcome=refuse', /"refuse" is not an outcome.*refused/],
  ['since=yesterday', /since "yesterday" is not a time/],
  ['until=2026-02-30', /until "2026-02-30" is not a time/],
  ['person=ana', /"person" is not known/],
])('the filter %s is refused in clear words', async (filter, words) => {
  await expect(ask(`calls?${filter}`)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(words) });
});
