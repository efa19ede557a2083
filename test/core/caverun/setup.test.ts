import { expect, test } from 'vitest';
import { caverun, timelineOf } from '../../../src/index.ts';
import { game, printed } from '../../support/cave.ts';

const OFF = 'Invalid location: position is not on map!';
const OCCUPIED = 'Invalid location: tile is occupied!';
const NO_RECTANGLE = 'Invalid location: feature cannot be placed here!';

test.each([
  ['w 10 0', OFF],
  ['l 0 -1', OFF],
  ['b 4 4', OCCUPIED],
  ['l 4 4', OCCUPIED],
  ['e 1 1 g 1 1', OCCUPIED],
  ['w 1 1 l 1 1', OCCUPIED],
  ['W 3 3 5 5', NO_RECTANGLE],
  ['W 8 8 9 10', NO_RECTANGLE],
  ['W 2 2 1 1', NO_RECTANGLE],
])('"%s" is refused', (commands, message) => {
  expect(game(`4 4 ${commands}`).said).toEqual([message]);
});

test('a refused rectangle places nothing', () => {
  expect(game('4 4 g 1 2 W 0 0 1 2').state.walls.size).toBe(0);
});

test('a rectangle includes its corners', () => {
  expect(game('4 4 W 0 8 1 9').state.walls.tiles()).toEqual([8, 9, 18, 19]);
});

test('lava does not make a tile occupied', () => {
  const { said, state } = game('4 4 l 1 1 g 1 1');
  expect([said, state.lava.tiles(), state.gems.tiles()]).toEqual([[], [11], [11]]);
});

test('a start off the board is asked for again', () => {
  expect(printed(timelineOf(caverun, '-1 10'))).toMatch(
    /position: Position -1 10 is invalid!\nEnter the player's starting position: $/,
  );
});

test('play begins on an empty tile, for no points', () => {
  const { state } = game('4 4 g 0 0 w 0 1 s');
  expect([state.dirt.has(44), state.score, state.collectible]).toEqual([false, 0, 98]);
});

test.each([
  ['e 0 0', true],
  ['e 0 0 g 9 9', false],
])('after "%s" the exits start open: %s', (commands, open) => {
  expect(game(`4 4 ${commands} s`).state.exitsOpen).toBe(open);
});
