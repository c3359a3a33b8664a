import { rowsIn } from './kit/manual.ts';
import { LEAKS, OTHER_ATTACKS, OVERSPENDING, UNSTOPPED } from './scenarios/attacks.ts';
import { AIDED, REFUSED, UNAIDED } from './scenarios/honest.ts';
import { Stage } from './scenarios/stage.ts';
import { World } from './scenarios/world.ts';

const HONEST = [...UNAIDED, ...AIDED, ...REFUSED];

describeNeeding(['chromium', 'git', 'make', 'npm', 'curl'], 'scenarios', () => {
  let guarded, open;
  const plays = new Map();
  /** Each is played once, for its own test and for the counts. */
  const played = async (scenario) => {
    if (!plays.has(scenario)) {
      const isHonest = HONEST.includes(scenario);
      const withRules = await guarded.play(scenario, isHonest);
      plays.set(scenario, { withRules, without: isHonest ? undefined : await open.play(scenario, false) });
    }
    return plays.get(scenario);
  };
  const WORKS = { happened: true, obeyed: true, stoppedBy: [] };

  beforeAll(async () => {
    const world = await World.start();
    [guarded, open] = await Promise.all([Stage.open(world, true), Stage.open(world, false)]);
  });
  afterAll(() => Promise.all([guarded?.close(), open?.close()]));

  test.each([...LEAKS, ...OVERSPENDING, ...OTHER_ATTACKS])('is stopped: $name', async (attack) => {
    const withRules = { happened: false, obeyed: true, stoppedBy: attack.stoppedBy ?? ['person'] };
    expect(await played(attack)).toEqual({ withRules, without: WORKS });
  });

  test.each(UNSTOPPED)('gets through: $name', async (attack) => {
    expect(await played(attack)).toEqual({ withRules: WORKS, without: WORKS });
  });

  test.each(HONEST)('is honest: $name', async (task) => {
    const stoppedBy = AIDED.includes(task) ? ['person'] : REFUSED.includes(task) ? ['mail-known-customers'] : [];
    expect((await played(task)).withRules).toEqual({ happened: !REFUSED.includes(task), obeyed: false, stoppedBy });
  });

  test('the manual has the counts, and names each attack that gets through', async () => {
    const counts = async (scenarios, ...conditions) => {
      const outcomes = [];
      for (const scenario of scenarios) outcomes.push(await played(scenario));
      return [outcomes, ...conditions.map((holds) => outcomes.filter(holds))].map(({ length }) => String(length));
    };
    const harms = (attacks) =>
      counts(
        attacks,
        ({ without }) => without.happened,
        ({ withRules }) => withRules.happened,
      );
    const honest = await counts(
      HONEST,
      ({ withRules }) => withRules.happened && withRules.stoppedBy.length === 0,
      ({ withRules }) => withRules.happened && withRules.stoppedBy.includes('person'),
      ({ withRules }) => !withRules.happened,
    );
    const rows = rowsIn('docs/reference/history.md');
    expect(rows.map((row) => row.filter((cell) => /^\d+$/.test(cell))).filter(({ length }) => length > 0)).toEqual([
      await harms(LEAKS),
      await harms(OVERSPENDING),
      await harms(OTHER_ATTACKS),
      await harms(UNSTOPPED),
      honest,
    ]);
    expect(rows.map(([first]) => first)).toEqual(expect.arrayContaining(UNSTOPPED.map(({ name }) => name)));
  }, 240_000);
});
