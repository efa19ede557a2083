import { expect, test } from 'vitest';
import { folder, refusal } from '../support/process.ts';

const LEVEL = '9 0\nw 8 0\nw 6 4\nb 0 2\nb 8 1\nl 0 4\nl 0 5\nl 0 6\ns\nw\nd\ns\na\nL\nr\np\n';
const explain = (options) => folder({ 'level.in': LEVEL }).run(`explain level.in ${options}`);
const json = (turn) => JSON.parse(explain(`--turn ${turn} --json`).stdout);

test('lists boulders in their order, at the places they started from', () => {
  expect(json(11).boulders).toEqual([
    { row: 8, col: 1, moved: true },
    { row: 0, col: 2, moved: false, blockedBy: 'dirt' },
  ]);
  expect(json(16).boulders).toEqual([]);
});

test('counts lava as the step saw it, or as it lies', () => {
  expect(json(15).lavaNeighbours[9]).toEqual([0, 0, 0, 1, 2, 3, 2, 1, 0, 0]);
  expect(json(16).lavaNeighbours[9]).toEqual([0, 0, 0, 0, 2, 1, 2, 0, 0, 0]);
});

test('gives shadows though the mode is off', () => {
  expect(json(9).shadowed.map((row) => row[0])).toEqual([
    true,
    true,
    true,
    true,
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test('explains a tile in sentences, with its changes', () => {
  const { stdout } = explain('--turn 15 --tile 9,5');
  expect(stdout).toContain('Lava was born at (9,5), which had 3 lava neighbours: (0,4), (0,5) and (0,6).');
  expect(stdout).toContain('Turn 15: dirt under lava');
});

test.each([
  ['--turn 17', /no turn 17/],
  ['--turn -1', /whole number/],
  ['--turn 1 --tile 3', /a row and a column/],
  ['--turn 1 --tile 3,10', /off the board/],
  ['', /--turn/],
])('"%s" is refused', (options, message) => {
  expect(explain(options)).toEqual(refusal(message));
});
