import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STAGES } from '../../src/core/caverun/rules/rulebook.ts';
import { play } from '../programs/plain-caverun.js';
import { ALL_BUGS, OPEN_RULINGS } from '../programs/quirks.js';
import { unfairness } from '../programs/stage-limits.js';
import { finishedUpTo } from '../programs/unfinished.js';
import { CAVERUN_RULES, markFunction, suiteFor } from '../support/check.ts';
import { turnByTurn } from '../support/turn-by-turn.ts';

const markQuirks = (quirks, options) => markFunction((input) => play(input, quirks), options);
const markOf = async (program) => (await markFunction(program)).mark;
const edited = (pattern, replacement) => (input) => play(input).replaceAll(pattern, replacement);
const BOARD = /\+---[^]*?\n\n/g;

test('the fixed suite has at most 200 short cases, each right, and fair to its stage', async () => {
  const suite = await suiteFor(CAVERUN_RULES);
  expect(suite.length).toBeLessThanOrEqual(200);
  expect(suite.map((each) => each.case.lines)).toEqual(CAVERUN_RULES.suite.map(({ lines }) => lines));
  expect([...new Set(suite.map((each) => each.case.stage))]).toEqual(STAGES);
  for (const {
    case: { title, stage },
    input,
    output,
    isOpenEnded,
  } of suite) {
    expect(input.split('\n').length, title).toBeLessThanOrEqual(40);
    expect(play(input, OPEN_RULINGS).slice(0, isOpenEnded ? output.length : undefined), title).toBe(output);
    expect(stage < '2.1' ? undefined : unfairness(input, stage), title).toBeUndefined();
  }
});

test('the suite for a program that stops at stage 1 ends with the end of input', async () => {
  for (const {
    case: { title, stage },
    input,
  } of await suiteFor(CAVERUN_RULES.upTo('1.5')))
    expect(unfairness(input, stage), title).toBeUndefined();
});

test('the suite tests each command at each edge', async () => {
  const tested = (await suiteFor(CAVERUN_RULES)).flatMap((each) =>
    each.case.tested.flatMap((turn) => each.turns[turn].features()),
  );
  const ofPlay = [
    'steps',
    'rests',
    'dashes',
    'sets gravity',
    'asks for the score',
    'asks for the statistics',
    'sets the light',
    'switches shadows',
    'enters a lava code',
    'begins play',
    'starts',
  ];
  const ofSetup = ['a wall', 'a boulder', 'a gem', 'an exit', 'lava'];
  const wanted = ['top', 'left', 'bottom', 'right'].flatMap((edge) => [
    ...ofPlay.map((deed) => `the player ${deed} on the ${edge} edge`),
    ...ofSetup.map((feature) => `${feature} is placed on the ${edge} edge`),
    `a rectangle touches the ${edge} edge`,
  ]);
  expect(wanted.filter((feature) => !tested.includes(feature))).toEqual([]);
});

test('a crash on resting in the top row costs marks in stage 2', async () => {
  const restsAtTheTop = (input) =>
    /^0 \d\n(.*\n)*s\n([adpmr]\n)*r\n/.test(input) && !/^s\n(.*\n)*s$/m.test(input);
  const { stages } = await markFunction((input) => (restsAtTheTop(input) ? { end: 'crashed' } : play(input)));
  expect(stages[1].earned).toBeLessThan(30);
});

test.each([
  ['1.5', 35, '2.1 onwards is not started'],
  ['2.3', 53, '2.4 onwards is not started'],
  ['2.4', 59, '2.5 onwards is not started'],
  ['2.5', 65, '3.1 onwards is not started'],
  ['3.1', 69, '3.2 onwards is not started'],
  ['3.2', 73, '3.3 onwards is not started'],
  ['3.3', 77, '3.4 onwards is not started'],
  ['3.4', 81, '3.5 onwards is not started'],
  ['3.5', 85, '4.1 onwards is not started'],
  ['4.1', 92.5, '4.2 is not started'],
])('a program finished up to %s gets %d', async (stage, mark, title) => {
  const program = finishedUpTo(stage);
  // Only a program that plays can be run a line at a time here.
  for (const each of stage < '2.1' ? [program] : [program, turnByTurn(program)])
    expect(await markFunction(each)).toMatchObject({ mark, mistakes: [{ title, cost: 100 - mark }] });
});

test('a correct program gets 100, whichever side of each open ruling it takes', async () => {
  expect(await markQuirks(OPEN_RULINGS)).toMatchObject({ mark: 100, mistakes: [], lost: [] });
});

test('every planted mistake costs something, few cost much, and the costs add up to the mark', async () => {
  const costly = [];
  for (const bug of ALL_BUGS) {
    const { mark, lost } = await markQuirks([bug]);
    expect(mark, bug).toBeLessThan(100);
    if (mark < 80) costly.push(bug);
    expect(lost.reduce((left, { cost }) => left - cost, 100)).toBeCloseTo(mark, 6);
  }
  // It spoils nearly every board of play.
  expect(costly).toEqual(['spawn-keeps-dirt']);
});

test.each([
  ['a typo', edited('Welcome', 'Wellcome')],
  ['other words for a rule with four messages', edited('now pulls', 'pulls')],
  ['a wrong space', edited('DIRT:  ', 'DIRT: ')],
  ['a newline after the prompt', edited('position: ', 'position:\n')],
  ['no space after the prompt', edited('position: ', 'position:')],
  ['a debug line', edited('+\n\n', '+\n\nhere\n')],
  ['narrow dirt', edited(' . ', '. ')],
  ['a wide boulder', edited('(O)', '(OO)')],
  ['a coloured player', edited('^_^', '\u001B[32m^_^\u001B[0m')],
  ['a cleared screen', edited(BOARD, '\u001B[H\u001B[2J$&')],
  ['no header', edited(/\| Lives.*\n.*\n/g, '')],
  ['another header', edited('C A V E R U N', 'CAVERUN')],
  ['another rule under each board', edited(/^(\+---.*\n)\n/gm, '$1$1\n')],
  ['an indented board', edited(/^\|(?! Lives)/gm, ' |')],
])('%s is one slip, and costs one mark', async (_, program) => {
  for (const each of [program, turnByTurn(program)])
    expect(await markFunction(each)).toMatchObject({
      mark: 99,
      lost: [{ reason: 'slip' }],
      mistakes: [{ cost: 1 }],
    });
});

test('a slip hides no other mistake', async () => {
  const narrow = (input) =>
    play(input, ['no-fall-on-rest']).replaceAll(' . ', '. ').replace('Welcome', 'Hello');
  expect(await markOf(narrow)).toBeCloseTo((await markQuirks(['no-fall-on-rest'])).mark - 2);
});

test.each([
  ['a gem drawn as dirt', edited('*^*', ' . '), 95],
  ['a gem not drawn', edited('*^*', ''), 95],
  ['one word for every message', edited(/^(?:You|Invalid|Respawn|Game|Gravity).*/gm, 'no'), 75],
  ['a score with no number', edited(/You have \d+/g, 'You have some'), 97],
])('%s is no slip', async (_, program, most) => {
  const { mark, lost } = await markFunction(program);
  expect([mark < most, lost.filter(({ reason }) => reason === 'slip')]).toEqual([true, []]);
});

test("a mistake in an earlier stage's output is charged only there", async () => {
  const earned = async (program) =>
    (await markFunction(program)).stages.map((stage) => stage.earned === stage.possible);
  expect(await earned((input) => play(input).replace('^_^', ' . '))).toEqual([false, true, true, true]);
  expect(await earned(edited('--- Quitting Game ---\n', ''))).toEqual([true, false, true, true]);
});

test.each(['crashed', 'timed out'])(
  'right output from a program that then has %s earns half',
  async (end) => {
    expect(await markOf((input) => ({ stdout: play(input), end }))).toBeCloseTo(49.5, 0);
    const broken = (input) => play(input, ['no-fall-on-rest', 'place-allows-10', 'gems-are-clear']);
    expect(await markOf((input) => ({ stdout: broken(input), end }))).toBeLessThanOrEqual(
      (await markOf(broken)) / 2,
    );
  },
);

test.each([
  ['nothing', () => '', 0],
  ['words of its own', () => 'hello\npart', 0],
  ['only the greeting', () => play(''), 0],
  [
    'one board for every line',
    (input) => play('') + play('4 4').match(BOARD)[0].replace('^_^', ' . ').repeat(input.split('\n').length),
    0,
  ],
  ['no boards', edited(BOARD, ''), 24],
])('a program that prints %s gets next to nothing', async (_, program, most) => {
  expect(await markOf(program)).toBeLessThanOrEqual(most);
});

test('the law: a program that is right in fewer turns, with no fewer slips, never gets more', async () => {
  // A fault spoils the turns that have some command, and whose place in the game leaves some remainder.
  const SPOILERS = {
    silence: () => '',
    'a wrong tile': (text) => text.replace(' . ', '(O)') + (text.includes(' . ') ? '' : 'Respawning!\n'),
    'a wrong number': (text) => (/\d/.test(text) ? text.replace(/\d/, '7$&') : `${text}Respawning!\n`),
  };
  const fault = fc.record({
    command: fc.constantFrom(...'wasdrpmgiuLWDbelq'.split('')),
    every: fc.integer({ min: 1, max: 3 }),
    how: fc.constantFrom(...Object.keys(SPOILERS)),
  });
  const ending = fc.constantFrom('exited', 'crashed', 'timed out');
  const slips = fc.subarray([
    ['Welcome', 'Hello'],
    ['^_^', '^-^'],
    ['Respawning!', 'Again!'],
    ['Setup Phase ---', '$&\nhere'],
  ]);
  const programWith = (faults, end, own) =>
    turnByTurn(
      play,
      (text, line, turn) => {
        const found = faults.find(({ command, every }) => line.startsWith(command) && turn % every === 0);
        return own.reduce(
          (so, [from, to]) => so.replaceAll(from, to),
          found ? SPOILERS[found.how](text) : text,
        );
      },
      end,
    );

  const law = fc.asyncProperty(
    fc.array(fault, { maxLength: 3 }),
    fc.array(fault, { maxLength: 3 }),
    ending,
    slips,
    async (some, more, end, own) => {
      const better = await markFunction(programWith(some, 'exited', own));
      const worse = await markFunction(programWith([...some, ...more], end, own));
      const slipsOf = ({ lost }) => lost.filter(({ reason }) => reason === 'slip').length;
      fc.pre(slipsOf(worse) >= slipsOf(better));
      expect(worse.mark).toBeLessThanOrEqual(better.mark);
    },
  );
  await fc.assert(law, { numRuns: 25 });
});

test('a mistake has the same identity in different programs, and that is not its title', async () => {
  const [alone, among] = await Promise.all([
    markQuirks(['no-fall-when-out-of-breath']),
    markQuirks(['gems-are-clear', 'no-fall-when-out-of-breath', 'place-allows-10']),
  ]);
  expect(alone.mistakes[0].title).toMatch(/^A boulder is in the wrong place when a dash is out of breath/);
  expect(alone.mistakes[0].id).toMatch(/^tile\/\S+$/);
  expect(among.mistakes.map(({ id }) => id)).toContain(alone.mistakes[0].id);
  expect(among.mark).toBeLessThan(alone.mark);
});

test('a stage that keeps the clock waiting is given up and earns nothing, however many runs go at a time', async () => {
  let hangs = 0;
  function program(input) {
    const light = input.search(/^i /m);
    return light < 0
      ? play(input)
      : (hangs++, { stdout: play(input.slice(0, light)), end: 'timed out', wasSlow: true });
  }
  const one = await markFunction(program, { jobs: 1 });
  const ofLight = one.lost.filter(({ stage }) => stage === '3.4');
  expect(ofLight.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(4);
  expect(ofLight.filter(({ reason }) => reason !== 'not run')).toHaveLength(3);
  expect(hangs).toBe(one.lost.filter(({ reason }) => reason !== 'not run').length);
  expect(one.mistakes.map(({ title }) => title)).toEqual([
    expect.stringMatching(/^It never stops when the light/),
  ]);
  expect(await markFunction(program, { jobs: 7 })).toEqual(one);
});

test('weights can be changed', async () => {
  expect((await markFunction(finishedUpTo('2.5'), { weights: [1, 1, 1, 1] })).mark).toBe(50);
  await expect(markQuirks([], { weights: [1, 2] })).rejects.toThrow(/has 4 stages/);
});
