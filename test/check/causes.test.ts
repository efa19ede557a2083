import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runOn } from '../../src/cli/server/program.ts';
import { caverun, timelineOf } from '../../src/index.ts';
import { Oracle } from '../programs/oracle.js';
import { play } from '../programs/plain-caverun.js';
import { finishedUpTo } from '../programs/unfinished.js';
import { checkFunction, programOf } from '../support/check.ts';

const edited = (pattern, replacement) => (input) => play(input).replaceAll(pattern, replacement);

/** The plain Caverun, with something more done before or after one of its methods. */
function patched(method, change) {
  return (input) => {
    const game = new Oracle();
    const usual = game[method].bind(game);
    game[method] = (...given) => change(game, () => usual(...given));
    return game.play(input);
  };
}

const withoutBoard = (game, usual) => {
  game.board = () => {};
  usual();
  delete game.board;
};

const beforeADash = (input) => input.slice(0, input.search(/^[WASD]{2}$|$(?![^])/m));
const stopsOnADash = (rest) => (input) =>
  beforeADash(input) === input ? play(input) : { stdout: play(beforeADash(input)), ...rest };

test.each([
  [
    'a misspelling',
    edited('Respawning', 'Respwning'),
    /^The message "Respawning!" is misspelt$/,
    /\n {2}Respwning!\n {6}\^$/,
  ],
  ['other words', edited('--- Quitting Game ---', 'Bye'), /"--- Quitting Game ---" is misspelt/, /not "Bye"/],
  [
    'a missing newline',
    edited('occupied!\n', 'occupied!'),
    /has no newline after it/,
    /should print \\n after/,
  ],
  [
    'a missing board',
    patched('rest', withoutBoard),
    /^A board is missing when the player rests/,
    /should print the board/,
  ],
  [
    'no board with the light',
    patched('light', withoutBoard),
    /^A board is missing/,
    /should print the board/,
  ],
  [
    'an extra board',
    patched('tellScore', (game, usual) => (usual(), game.board())),
    /^A board is printed where none is due/,
    /too many/,
  ],
  [
    'a message after its board',
    edited(/(Respawning!\n)(\+[^]*?\n\n)/g, '$2$1'),
    /"Respawning!" is out of order/,
    /"Respawning!", then the board/,
  ],
  [
    'a debug line',
    patched('step', (game, usual) => (game.say(`row is ${game.player.row}`), usual())),
    /extra line of its own/,
    /"row is \d".*debugging/,
  ],
  [
    'a prompt',
    patched('command', (game, usual) => ((game.out += 'Command: '), usual())),
    /extra line of its own/,
    /"Command:"/,
  ],
  [
    'a wrong glyph',
    edited('*^*', '*.*'),
    /^The tile "\*\^\*" is drawn with other characters/,
    /\|\*\^\*\|.*, not .*\|\*\.\*\|/,
  ],
  [
    'a wrong frame',
    edited('C A V E', 'c a v e'),
    /^The board is laid out wrongly/,
    /C A V E.*, not .*c a v e/,
  ],
  [
    'playing on',
    edited(/You Win.*\n/g, '$&--- Quitting Game ---\n'),
    /^It plays on after the game has ended/,
    /should stop/,
  ],
  [
    'garbage',
    edited(/You have \d+/g, 'You have 32764311'),
    /^A number in "You have N point\(s\)!" is wrong/,
    /not "You have 32764311/,
  ],
])('%s is one mistake, and is blamed on no rule', async (_, program, title, sentence) => {
  const { mistakes } = await checkFunction(program, { games: 60 });
  expect(mistakes.map((mistake) => mistake.title)).toEqual([expect.stringMatching(title)]);
  expect([mistakes[0].sentence, mistakes[0].rule]).toEqual([expect.stringMatching(sentence), undefined]);
});

test('a newline that is read as a command is named as such', async () => {
  const spaced = (input) =>
    input.replace(/(?<=\d|[a-z])(?=[a-z])/gi, '\n').replace(/(?<=\n[WASD])\n(?=[WASD])/g, '');
  // Each newline in play is taken for a rest.
  const program = (input) =>
    input.includes('\ns\n') ? play(input.replace(/(?<=\ns\n)/, 'r\n')) : play(spaced(input));
  const { mistakes } = await checkFunction(program, { stage: '2.1', games: 20 });
  expect(mistakes).toMatchObject([{ title: 'It reads a newline or a space as a command' }]);
});

test.each(['timed out', 'printed too much'])(
  'a loop at the end of input that has %s is not blamed on stage 1.1',
  async (end) => {
    const setup = finishedUpTo('1.5');
    const flood = end === 'timed out' ? '' : 'Invalid location: tile is occupied!\n'.repeat(500);
    const program = (input) => ({ stdout: setup(input).replace(/(?:[+|].*\n){23}\n$/, flood), end });
    expect(await checkFunction(program, { stage: '1.5', games: 20 })).toMatchObject({
      passesUpTo: '1.2',
      mistakes: [{ title: 'It never stops when the input ends' }],
    });
  },
);

test('a crash gives its line, turn and command, and the stages after it are still checked', async () => {
  const fault = { kind: 'outside an array', sentence: 'It used index 10.', source: { file: 'a.c', line: 7 } };
  const crashing = stopsOnADash({ end: 'crashed', status: 1, fault });
  const { mistakes } = await checkFunction(
    (input) =>
      /^u$/m.test(input) && beforeADash(input) === input ? play(input, ['gems-are-clear']) : crashing(input),
    { games: 60 },
  );
  expect(mistakes).toMatchObject([
    {
      stage: '3.1',
      kind: 'crashed',
      source: fault.source,
      turn: 3,
      command: expect.stringMatching(/^[WASD]{2}$/),
    },
    { stage: '4.2', kind: 'tile' },
  ]);
});

test('a loop in the turn that ends the game is not put down to the end of input', async () => {
  function program(input) {
    const end = play(input).indexOf('Respawn blocked');
    return end < 0 ? play(input) : { stdout: play(input).slice(0, end), end: 'timed out' };
  }
  expect((await checkFunction(program, { games: 0 })).mistakes).toMatchObject([
    { title: 'It never stops when the respawn is blocked' },
  ]);
});

test('an uninitialised variable is named, even where its value happens to work', async () => {
  const value = {
    kind: 'uninitialised variable',
    sentence: 'It used lives.',
    source: { file: 'a.c', line: 3 },
    changesOutput: true,
  };
  const findUnsetValue = async ({ input }) => (/^p$/m.test(input) ? value : undefined);
  for (const program of [play, edited('You have ', 'You have 1')]) {
    const { mistakes } = await checkFunction((input) => program(input), {
      games: 10,
      probes: { findUnsetValue },
    });
    expect(mistakes.map((mistake) => [mistake.title, mistake.source])).toContainEqual([
      'It uses an uninitialised variable',
      value.source,
    ]);
  }
});

test('a whole game is shown beside the rules, and a crash makes up no difference', async () => {
  const timeline = timelineOf(caverun, '4 4 b 2 4 s d a WA r r');
  const beside = (program) => runOn(timeline, programOf(program));
  expect(await beside((input) => play(input))).toMatchObject({
    disagreements: new Map(),
    verdict: { stderr: undefined },
  });
  const wrong = await beside((input) => play(input, ['no-fall-on-rest']));
  expect([[...wrong.disagreements.keys()], wrong.verdict.diagnosis]).toEqual([
    [7, 8],
    expect.stringContaining('Boulder 1 fell'),
  ]);
  expect(await beside(stopsOnADash({ end: 'crashed', status: 'SIGSEGV' }))).toMatchObject({
    disagreements: new Map(),
    verdict: { stopped: { turn: 5, how: 'crashed' } },
  });
});

test('any damaged output is judged, and described with no terminal command and no gap', async () => {
  const junk = fc.oneof(
    fc.constantFrom('\u001B[31m', '\u202E', '\n', '\0', '|', '+---', '^_^', '999999999'),
    fc.string(),
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(1200), junk), { minLength: 1, maxLength: 3 });
  const timeline = timelineOf(caverun, '4 4 w 10 0 b 2 4 s WA m r i 2 q');
  const property = fc.asyncProperty(damage, async (cuts) => {
    const damaged = (input) =>
      cuts.reduce(
        (text, [at, length, put]) =>
          text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + length),
        play(input),
      );
    const { verdict } = await runOn(timeline, programOf(damaged));
    expect([verdict.diagnosis ?? '', ...(verdict.details ?? [])].join(' ')).not.toMatch(
      /undefined|NaN|\p{Cc}|\p{Bidi_Control}/u,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
