import { randomInt } from 'node:crypto';
import { CrashSite } from './kit/crash-site.ts';

const LONG = process.env.CRASH_KILLS !== undefined;
const KILLS = Number(process.env.CRASH_KILLS ?? 12);
const SEED = process.env.CRASH_SEED ?? (LONG ? randomInt(2 ** 30) : 1);
const SITES = LONG ? 6 : 2;
/** Of this many rounds, one is an invocation. It costs several processes, and the others cost one. */
const CYCLE = LONG ? 3 : 2;

let sites, events, runs;
const all = (read) => sites.flatMap(read);
const killed = (kind) => sites.reduce((sum, { kills }) => sum + kills[kind], 0);
const named = (name) => events.filter((event) => event.name === name);
const byCall = (name) => new Map(named(name).map((event) => [event.call_id, event]));
const effects = () => all(({ server }) => server.urls.map((url) => server.origin + url));

beforeAll(
  async () => {
    if (!(KILLS > 0)) throw new Error('CRASH_KILLS must be a positive number.');
    sites = await Promise.all(Array.from({ length: SITES }, () => CrashSite.open()));
    let [rounds, underWay] = [0, 0];
    await Promise.all(
      sites.map(async (site) => {
        // A process may end before its kill comes, and then another round makes up for it.
        while (killed('mcp') + killed('run') + underWay < KILLS && rounds < 2 * KILLS) {
          const round = rounds++;
          underWay += 1;
          await (round % CYCLE ? site.crashConnection(`${SEED} ${round}`) : site.crashInvocation(`${SEED} ${round}`));
          underWay -= 1;
        }
      }),
    );
    events = all(({ project }) => project.events());
    runs = (await Promise.all(sites.map(({ project }) => project.symbi('audit', 'list', '--json')))).flatMap(
      ({ json }) => json.runs,
    );
  },
  120_000 + KILLS * 10_000,
);

afterAll(() => {
  if (LONG) report();
  for (const { server } of sites) server.close();
});

function report() {
  const finished = byCall('ToolDispatchFinished');
  const unfinished = named('ToolDispatchStarted').filter(({ call_id }) => !finished.has(call_id));
  const counts = [
    `${killed('mcp')} kills of mcp and ${killed('run')} of tools run`,
    `${runs.filter((run) => run.unknown > 0).length} with a call in flight (${unfinished.length} calls)`,
    `${effects().length} effects`,
    `${all(({ results }) => results).length} results`,
    `${all(({ detached }) => [...detached]).length} detached calls`,
    `${runs.length} journals`,
    `${all(({ attempts }) => attempts).length} tries of ${new Set(all(({ attempts }) => attempts.map(({ id }) => id))).size} ids`,
  ];
  process.stdout.write(`crashes: seed ${SEED}, ${counts.join(', ')}\n`);
}

describe(`after SIGKILLs at random moments (seed ${SEED})`, () => {
  test('the kills came while there was work under way', () => {
    expect(killed('mcp') + killed('run')).toBeGreaterThanOrEqual(KILLS);
    expect(killed('run')).toBeGreaterThan(0);
    expect(named('ToolDispatchStarted').length).toBeGreaterThan(named('ToolDispatchFinished').length);
  });

  test('every effect that the server saw has a signed start record', () => {
    const started = byCall('ToolDispatchStarted');
    const recorded = new Set(
      named('ToolEffect')
        .filter(({ call_id }) => started.has(call_id))
        .map(({ effect }) => effect.NetworkRequestStarted?.url),
    );
    expect(effects().length).toBeGreaterThan(KILLS);
    expect(effects().filter((url) => !recorded.has(url))).toEqual([]);
  });

  test('every result that a client got has its finish record', () => {
    const finished = byCall('ToolDispatchFinished');
    const results = all((site) => site.results);
    const isRecorded = ({ scan_id, output_hash }) => output_hash && finished.get(scan_id)?.output_hash === output_hash;
    expect(results.length).toBeGreaterThan(SITES);
    expect(results.filter((result) => !isRecorded(result))).toEqual([]);
  });

  test('every journal verifies as a prefix', () => {
    expect(runs).toHaveLength(all(({ project }) => project.journals()).length);
    expect(runs.filter(({ status }) => !['settled', 'open', 'unresolved'].includes(status))).toEqual([]);
  });

  test('every call that was detached has its record', () => {
    const [detached, recorded] = [all((site) => [...site.detached]), new Set(events.map(({ call_id }) => call_id))];
    expect(detached.length).toBeGreaterThan(0);
    expect(detached.filter((id) => !recorded.has(id))).toEqual([]);
  });

  test('the history has counted every effect', async () => {
    for (const { project, server } of sites) {
      const { json } = await project.symbi('history', 'show', '--json');
      expect(json.histories[0].tools.send.count).toBeGreaterThanOrEqual(server.urls.length);
    }
  });

  test(
    'the register takes no crash for a run that was deleted or cut',
    async () => {
      for (const { project } of sites) {
        const { json } = await project.symbi('audit', 'verify', '--json');
        expect([json.problems, json.runs.length]).toEqual([[], project.journals().length]);
        expect(json.runs.filter(({ verdict }) => !['intact', 'crashed'].includes(verdict))).toEqual([]);
      }
    },
    60_000 + KILLS * 1000,
  );

  test('no invocation runs twice', () => {
    const seen = new Set();
    expect(effects().filter((url) => seen.has(url) || !seen.add(url))).toEqual([]);
  });

  test('a retry gets the one result, or is told why there is none', () => {
    const survivors = all(({ attempts }) => attempts).filter((attempt) => !attempt.killed);
    const results = new Map(survivors.filter(({ code }) => code === 0).map(({ id, stdout }) => [id, stdout]));
    const isAnswered = ({ id, code, stdout, stderr }) =>
      code === 0 ? stdout === results.get(id) : code === 2 && /error\[invocation_(running|unresolved)\]/.test(stderr);
    expect(survivors.filter((attempt) => !isAnswered(attempt))).toEqual([]);
  });
});
