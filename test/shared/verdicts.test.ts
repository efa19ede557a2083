import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { classroom } from '../support/marking.ts';
import { CORRECT } from '../support/planted-class.ts';
import { folder } from '../support/process.ts';

/** The correct Caverun, with some pairs of a text and what replaces it. */
function changed(...edits) {
  let code = readFileSync(join(CORRECT, 'cs_caverun.c'), 'utf8');
  for (let index = 0; index < edits.length; index += 2) {
    const edited = code.replace(edits[index], edits[index + 1]);
    if (edited === code) throw new Error(`The correct program has no ${edits[index]}`);
    code = edited;
  }
  return code;
}

const CRASH = '*(volatile int *)0 = 1;';
const AT_THE_END = (code) => ['play(board, &game);', `play(board, &game); ${code}`];
const SEVERAL = [
  'top <= bottom',
  'top < bottom',
  'GEM_POINTS 20',
  'GEM_POINTS 25',
  'left && right',
  'left || right',
];
const DRAWS_NO_ONE = [
  '    print_board(board, &game);',
  'struct game none = game; none.row = -1; print_board(board, &none);',
];

// For each program: its changes, and the least and the most that it may get.
const MARKS = {
  'several mistakes': [SEVERAL, 85, 97],
  'several, and a hang after the game': [[...SEVERAL, ...AT_THE_END('while (game.lives < 9);')], 40, 49],
  'several, and a hang that only the clock can stop': [[...SEVERAL, ...AT_THE_END('for (;;);')], 0, 49],
  'never moves': [['!can_enter(board, row, col)', '1'], 35, 64.99],
  'cannot end a game': [
    ['== EXIT_UNLOCKED;', '== -1;', 'game->lives--;', 'return;', "command == 'q'", '0', ...AT_THE_END(CRASH)],
    0,
    49.99,
  ],
  'crashes after every game': [AT_THE_END(CRASH), 49, 50],
  'overflows before any': [['i < CODE_LENGTH', 'i <= CODE_LENGTH'], 49, 50],
  'only announces stage 4': [
    ['game->shadows && ', '0 && ', /game->lava_mode = (GAME|LAVA_SE)\w+;/g, ''],
    85,
    89.99,
  ],
  'prints no boards': [[/void print_board.*/, '$& return;'], 0, 24.99],
  'draws no one at first': [DRAWS_NO_ONE, 80, 90],
  'has no header': [[/printf\("\| Lives.*\n.*/, ''], 99, 99],
  'ends its prompt': [['position: "', 'position:\\n"'], 99, 99],
  'has its own recv and fork': [[/remember/g, 'recv', /\bcollect\(/g, 'fork('], 100, 100],
  'reads ahead': [['"%d %d", &row', '"%d %d\\n", &row'], 100, 100],
};

test('marks are earned', { timeout: 300_000 }, () => {
  const here = classroom(
    Object.fromEntries(Object.entries(MARKS).map(([name, [edits]]) => [`${name}.c`, changed(...edits)])),
  );
  const rows = here
    .run('mark class --json')
    .stdout.trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const strays = rows.filter(({ name, mark }) => mark < MARKS[name][1] || mark > MARKS[name][2]);
  expect([rows.length, strays.map(({ name, mark }) => `${name}: ${mark}`)]).toEqual([
    Object.keys(MARKS).length,
    [],
  ]);
});

function checked(edits, options = '--fuzz 300') {
  const here = folder({ 'cs_caverun.c': changed(...edits) });
  return JSON.parse(here.run(`check cs_caverun.c --json --seed 1 --out out ${options}`).stdout);
}

const SEEDED = [
  '#include <stdlib.h>',
  '$&\n#include <time.h>',
  'initialise_board(board);',
  '$& srand(time(NULL));',
];

test.each([
  ['narrow dirt', ['" . "', '". "'], /^The tile " \. " is drawn with other/],
  ['a coloured player', ['"^_^"', '"\\033[32m^_^\\033[0m"'], /codes that colour or clear/],
  ['a wrong space', ['GEMS:  ', 'GEMS: '], /^The message "- GEMS: +N" has the wrong spaces/],
  ['one unset field', ['game->out_of_breath = 0;', ''], /uninitialised variable/],
  ['no test for the bottom', ['row < ROWS && col >= 0', 'col >= 0'], /when the start is/],
  ['no test for the left', [' && col >= 0', ''], /when the start is/],
  ['no test for the right', [' && col < COLS;', ';'], /when the start is/],
  ['a printed address', ['point(s)!\\n", game', 'point(s)!\\n", &game'], /changes from run to run/],
  [
    'a use of rand',
    [...SEEDED, 'score = DIRT_POINTS', 'score = 1 + rand() % 1000'],
    /changes from run to run/,
  ],
  [
    'a loop as play begins',
    ['play(board, &game);', 'while (game.lives == 3);'],
    /^It never stops when (play begins|the player begins)/,
  ],
  [
    'an unknown command that is answered',
    ["} else if (command == 's') {", '} else if (command != \'s\') { puts("Respawning!"); } else {'],
    /when setup has an unknown command/,
  ],
])('%s is one mistake, with a title that is true of it', (_, edits, title) => {
  expect(checked(edits).failures.map((failure) => failure.title)).toEqual([expect.stringMatching(title)]);
});

test('no test for the top is found at the start, though its crash in play may be reported apart', () => {
  const [first, ...others] = checked(['row >= 0 && ', '']).failures;
  expect(first.title).toMatch(/when the start is in row -1/);
  expect(others.length).toBeLessThanOrEqual(2);
});

test('a cleared screen is one slip', () => {
  const { failures } = checked(["char command = ' ';", '$& system("clear");'], '--fuzz 0 --stage 2.1');
  expect(failures).toMatchObject([{ id: 'escape-codes' }]);
});

test('a mistake in every game does not hide the others, and a program that reads ahead gets true turns', () => {
  const edits = [
    ...DRAWS_NO_ONE,
    'i < CODE_LENGTH',
    'i <= CODE_LENGTH',
    '> radius * radius',
    '>= radius * radius',
  ];
  expect(checked(edits).failures.map(({ stage, kind }) => `${stage} ${kind}`)).toEqual([
    '1.1 crashed',
    '1.1 wrong output',
    '3.4 wrong output',
  ]);

  const { failures, notes } = checked(
    ['"%d %d", &row', '"%d %d\\n", &row', 'GEM_POINTS 20', 'GEM_POINTS 25'],
    '--fuzz 0 --stage 2.3',
  );
  expect([failures, notes]).toMatchObject([
    [{ command: 'p' }],
    [expect.stringMatching(/waits for more input/)],
  ]);
});
