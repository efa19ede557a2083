import { describe, expect, test } from 'vitest';
import { generate } from '../../src/check/cases/generate.ts';
import { STAGES } from '../../src/core/caverun/rules/rulebook.ts';
import { play } from '../programs/plain-caverun.js';
import { KNOWN_BUGS, OPEN_RULINGS } from '../programs/quirks.js';
import { unfairness } from '../programs/stage-limits.js';
import { finishedUpTo } from '../programs/unfinished.js';
import { CAVERUN_RULES, checkFunction, checkQuirks, suiteFor } from '../support/check.ts';

test('passes a correct program', async () => {
  expect(await checkQuirks([])).toMatchObject({
    passesUpTo: '4.2',
    mistakes: [],
    generated: 2000,
    notes: [],
  });
});

test('passes a program that takes the other side of every open ruling', async () => {
  const lines = '4 4,l 1 1,w 1 1,W 9 9 8 8,s,DD,g a,DD,L'.split(',');
  expect(await checkQuirks(OPEN_RULINGS, { named: [{ title: 'mine.in', lines }], seed: 2 })).toMatchObject({
    mistakes: [],
    notes: [expect.stringContaining('Left out 4 commands of mine.in')],
  });
});

test.each(KNOWN_BUGS)('finds %s, and shrinks it to at most 20 lines', async (bug) => {
  const [{ input }] = (await checkQuirks([bug], { games: 100 })).mistakes;
  expect(input.split('\n').length - 1).toBeLessThanOrEqual(20);
  expect(play(input, [bug])).not.toBe(play(input));
});

test.each([
  ['unknown-command-complains', '1.2', '1.3', /should not print "Invalid location/],
  ['place-allows-10', '1.3', '1.4', /should print "Invalid location: position is not on map!"/],
  ['completion-rounds-up', '2.3', '2.4', /should print " {2}- Collectible Completion: \d+\.2%"/],
  ['no-fall-on-rest', '3.1', '3.2', /Boulder 1 fell down/],
  ['corners-must-touch', '4.1', '4.2', /should be hidden: its ray grazes \(\d,\d\) on its left side and/],
  ['shadow-hides-lava', '4.1', '4.2', /Lava shows in darkness and in shadow/],
])('says once how far a program with %s gets, and why', async (bug, passesUpTo, firstFailure, sentence) => {
  expect(await checkQuirks([bug], { games: 200 })).toMatchObject({
    passesUpTo,
    firstFailure,
    mistakes: [{ sentence: expect.stringMatching(sentence) }],
  });
});

test.each([
  [['rectangle-ignores-player', 'no-fall-when-out-of-breath', 'seeds-survive', 'gems-are-clear']],
  [['fall-on-light', 'no-fall-on-rest', 'boulder-crushes-gem', 'order-ignores-left']],
  [['spawn-scores', 'dash-goes-on-after-block', 'light-is-square', 'repeated-code-is-silent']],
])('reports each of %j once, with an input that shows it', async (bugs) => {
  const { mistakes } = await checkQuirks(bugs, { games: 400 });
  const shown = bugs.filter((bug) => mistakes.some(({ input }) => play(input, [bug]) !== play(input)));
  expect([shown, mistakes.length]).toEqual([bugs, 4]);
});

test('a mistake that is in nearly every game does not hide another', async () => {
  const { mistakes } = await checkQuirks(['spawn-keeps-dirt', 'no-wrap-rows'], { games: 100 });
  expect(mistakes.map(({ title }) => title)).toEqual(
    expect.arrayContaining([
      'The dirt is wrong when the player leaves the spawn tile',
      expect.stringMatching(/^The lava is wrong when lava reaches across/),
    ]),
  );
});

test.each(['1.5', '2.3', '2.5', '3.1', '3.2', '3.3', '3.4', '3.5'])(
  'all that follows stage %s is one line',
  async (stage) => {
    const next = STAGES[STAGES.indexOf(stage) + 1];
    const { passesUpTo, mistakes } = await checkFunction(finishedUpTo(stage), { games: 50 });
    expect([passesUpTo, mistakes.map(({ title }) => title)]).toEqual([
      stage,
      [`${next} onwards is not started`],
    ]);
  },
);

test('a stage that was skipped is one line, and the later ones are still checked', async () => {
  const { mistakes } = await checkQuirks(['no-light', 'gems-are-clear'], { games: 100 });
  expect(mistakes.map(({ title }) => title)).toEqual([
    '3.4 is not started',
    expect.stringContaining('a gem casts a shadow'),
  ]);
});

test('one seed gives one report, however many runs go at a time', async () => {
  const report = (jobs) => checkQuirks(['wraps-up', 'lava-on-win'], { games: 150, jobs });
  const [one, many] = [await report(1), await report(5)];
  expect([many.stages, many.mistakes]).toEqual([one.stages, one.mistakes]);
});

describe.each(STAGES)('a program finished up to %s', (stage) => {
  test('is given nothing that it may assume away', async () => {
    const unfair = [];
    const { passesUpTo } = await checkFunction(
      (input) => (unfair.push(unfairness(input, stage)), play(input)),
      { stage, games: 100 },
    );
    expect([passesUpTo, unfair.filter(Boolean)]).toEqual([stage, []]);
  });
});

test('a finished program is not held to the end of input, even at --stage 1', async () => {
  expect((await checkQuirks(['end-of-input-complains'], { stage: '1.5', games: 100 })).passesUpTo).toBe(
    '1.5',
  );
});

test('layout counts only with --exact', async () => {
  const untidy = (input) => play(input).replaceAll('\n', ' \r\n\n');
  expect((await checkFunction(untidy, { games: 50 })).firstFailure).toBeUndefined();
  expect((await checkFunction(untidy, { games: 50, exact: true })).firstFailure).toBe('1.1');
});

test('a slow program gets fewer games', async () => {
  expect(await checkQuirks([], { generatingMilliseconds: -1 })).toMatchObject({
    ranOutOfTime: true,
    generated: 0,
    passesUpTo: '4.2',
  });
});

async function generated(stage, seed, amount) {
  const [cases, all] = [generate(CAVERUN_RULES, stage ? [stage] : STAGES, seed), []];
  while (all.length < amount) all.push((await cases.next()).value);
  return all;
}

const featuresIn = (runs) => new Set(runs.flatMap(({ turns }) => turns.flatMap((turn) => turn.features())));

test.each(STAGES)('most games generated for stage %s meet its own rules', async (stage) => {
  const stages = (await generated(stage, 1, 50)).map((expected) => expected.case.stage);
  expect(stages.filter((each) => each === stage).length).toBeGreaterThan(25);
});

test("a default check's games meet nearly every feature that the suite does", async () => {
  const met = featuresIn(await generated(undefined, 2, 2000));
  const known = [...featuresIn(await suiteFor(CAVERUN_RULES))];
  expect(known.filter((feature) => met.has(feature)).length / known.length).toBeGreaterThan(0.95);
});
