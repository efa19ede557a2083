import { describe, expect, test } from 'vitest';
import { suiteOf } from '../../src/check/cases/suite.ts';
import { complete, outputText, timelineOf, traffic } from '../../src/index.ts';
import { referenceOf } from '../../src/references/specs.ts';
import { LAMPS, lampsWith } from '../programs/lamps.js';
import { FREE_CHOICES, playTraffic, TRAFFIC_BUGS } from '../programs/plain-traffic.js';
import { checkFunction, markFunction } from '../support/check.ts';

const TRAFFIC_RULES = await referenceOf(traffic);
const rulesOf = (game) => referenceOf(complete(game));
const LAMPS_RULES = await rulesOf(LAMPS);

describe('a Traffic program', () => {
  const withQuirks = (quirks) => (input, files) => playTraffic(input, files, quirks);
  const check = (quirks) => checkFunction(withQuirks(quirks), { games: 120 }, TRAFFIC_RULES);

  test.each([[[]], ...FREE_CHOICES.map((choice) => [[choice]]), [FREE_CHOICES]])(
    'passes with %j',
    async (quirks) => {
      expect((await check(quirks)).mistakes).toEqual([]);
      expect((await markFunction(withQuirks(quirks), {}, TRAFFIC_RULES)).mark).toBe(100);
    },
  );

  test.each(TRAFFIC_BUGS.map((bug, index) => [index % 2 === 0 ? [bug] : [bug, 'silent-after-a-refusal']]))(
    'with %j is reported once, and loses marks',
    async (quirks) => {
      const { mistakes } = await check(quirks);
      expect(mistakes.map(({ title }) => title)).toHaveLength(1);
      expect(mistakes[0].log.length).toBeLessThanOrEqual(5);
      expect((await markFunction(withQuirks(quirks), {}, TRAFFIC_RULES)).mark).toBeLessThan(100);
    },
  );

  test('gets nothing for printing its first board, and nearly all for a red car in red', async () => {
    const programs = [
      (_, files) => files['board.txt'],
      (input, files) => playTraffic(input, files).replaceAll(' R', ' \u001B[31mR\u001B[0m'),
    ];
    const marks = await Promise.all(programs.map((program) => markFunction(program, {}, TRAFFIC_RULES)));
    expect(marks.map(({ mark }) => mark)).toEqual([0, 99]);
  });

  test('is given only boards of the assignment, and whole moves', async () => {
    const given = [];
    await checkFunction(
      (input, files) => (given.push(files['board.txt'] + input), playTraffic(input, files)),
      { games: 200 },
      TRAFFIC_RULES,
    );
    const form =
      /^-{8}\n(\|[A-WYZ.]{6}\|\n){2}\|(?=.*RR)[A-WYZ.]{6}>\n(\|[A-WYZ.]{6}\|\n){3}-{8}\n(([a-wyz] ?[udlr] ?[1-9]|x)\n)+$/i;
    expect(given.filter((text) => !form.test(text))).toEqual([]);
    expect(new Set(given.map((text) => text.slice(0, 72))).size).toBeGreaterThan(100);
  });
});

describe('a program of a game from outside', () => {
  function withQuirks(quirks) {
    const game = lampsWith(quirks);
    return (input) =>
      [...timelineOf(game, input).turns()].map(({ output }) => outputText(game, output)).join('');
  }
  const check = (quirks) => checkFunction(withQuirks(quirks), { games: 200 }, LAMPS_RULES);

  test('passes if it is correct', async () => {
    expect(await check([])).toMatchObject({ mistakes: [], generated: 200 });
  });

  test('has each of its mistakes found, with the fewest commands', async () => {
    const { mistakes } = await check(['misspells', 'wraps', 'counts-refusals']);
    expect(mistakes.map(({ title }) => title).sort()).toEqual([
      expect.stringMatching(/^A number in "N presses so far." is wrong/),
      expect.stringMatching(/^The board is wrong/),
      'The message "No such lamp." is misspelt',
    ]);
    expect(mistakes.map(({ input }) => input)).toEqual(
      expect.arrayContaining(['press 5\n', 'press 9\ncount\n']),
    );
  });

  test('is played to a win', async () => {
    expect((await check(['never-wins'])).mistakes).toMatchObject([
      { sentence: 'It should print "All dark!" here.' },
    ]);
  });

  test('has a fixed suite that is the same each time, and marks by it', async () => {
    const casesOf = async (reference) => (await suiteOf(reference)).map((expected) => expected.case);
    expect(await casesOf(LAMPS_RULES)).toEqual(await casesOf(await rulesOf(lampsWith())));
    const marks = await Promise.all(
      [[], ['misspells'], ['wraps']].map((quirks) => markFunction(withQuirks(quirks), {}, LAMPS_RULES)),
    );
    expect(marks.map(({ mark }) => (mark === 100 ? 'full' : mark > 70 ? 'most' : 'little'))).toEqual([
      'full',
      'most',
      'most',
    ]);
  });

  test('gets nothing for printing one word, and nearly all for one message in its own words', async () => {
    const reworded = (input) => withQuirks([])(input).replaceAll('No such lamp.', 'Eh?');
    const marks = await Promise.all(
      [(input) => input.replace(/.+/g, 'x'), reworded].map((program) =>
        markFunction(program, {}, LAMPS_RULES),
      ),
    );
    expect(marks.map(({ mark }) => mark)).toEqual([0, 99]);
  });

  test('gets nothing for a case in which the game itself prints nothing', async () => {
    const small = await rulesOf({ ...LAMPS, commands: () => ['press 0', 'quit'] });
    expect((await markFunction(() => '', {}, small)).mark).toBe(0);
  });

  test('is refused if the game offers no command from its start', async () => {
    const idle = await rulesOf({ ...LAMPS, commands: ({ presses }) => (presses > 0 ? ['count'] : []) });
    await expect(checkFunction(() => '', {}, idle)).rejects.toThrow(
      /lamps gives no case to test a program with/,
    );
  });
});
