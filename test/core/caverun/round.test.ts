import { describe, expect, test } from 'vitest';
import { Layer } from '../../../src/index.ts';
import { cave, game } from '../../support/cave.ts';

const boards = (cases) =>
  test.each(cases)('%s', (_, before, commands, after) => {
    expect(cave(before, commands).board).toBe(after);
  });

describe('the player', () => {
  boards([
    ['digs dirt', '@..', 'd d', '__@'],
    ['is blocked by a wall', '@#', 'd', '@#'],
    ['is blocked by a boulder', '@O_', 'd', '@O_'],
    ['is blocked by a locked exit', '@E*', 'd', '@E*'],
    ['is blocked by the edge', '@.', 'w a', '@.'],
    ['opens the exits with the last gem', 'E@**', 'd d', 'e__@'],
    ['dashes round a corner', '@./..', 'DS', '__/.@'],
    ['loses both steps of a dash if the first is blocked', '@#/..', 'DS', '@#/..'],
    ['keeps the first step if the second is blocked', '@.#', 'DD', '_@#'],
    ['opens an exit in the middle of a dash', '@*E', 'DD', '__@'],
    ['stops a dash at the exit', '@e.', 'DD', '_@.'],
    ['cannot dash twice running', '@......', 'DD DD', '__@....'],
    ['can dash after getting their breath', '@......', 'DD DD DD', '____@..'],
    ['is tired by a blocked dash', '@...', 'WW DD', '@...'],
    ['gets no breath back from questions and modes', '@....', 'DD p m u u i 0 L DD', '__@..'],
    ['gets breath back from a blocked step', '@....', 'DD w DD', '____@'],
    ['gets breath back from gravity', '@....', 'DD gs DD', '____@'],
  ]);

  test('scores 1 for dirt and 20 for a gem, and ten times that in a lava mode', () => {
    expect(cave('@.*', 'd d').state.score).toBe(21);
    expect(cave('@.*', 'd d', { lavaMode: 'seeds' }).state.score).toBe(210);
  });

  test('wins after the board is printed, and then nothing more happens', () => {
    expect(cave('@.e.', 'd d d p').said).toEqual(['You Win! Final Score: 1 point(s)!']);
  });
});

describe('boulders', () => {
  boards([
    ['fall one tile a round', '@O/._/._', 'r', '@_/.O/._'],
    ['fall as a stack', '@O/.O/._', 'r', '@_/.O/.O'],
    ['rest on dirt, gems, exits and walls', 'OOOO@/.*e#.', 'r', 'OOOO@/.*e#.'],
    ['fall when a step is blocked', '@O/._', 'a', '@_/.O'],
    ['fall when the player is out of breath', '@O/._/._', 'WW WW', '@_/._/.O'],
    ['fall once for a dash', 'O@../_###/_###', 'DD', '___@/O###/_###'],
    ['wait through commands that are no round', '@O/._', 'p m i 0 u u L', '@O/._'],
    ['wait on the winning move', 'O@e/_##', 'd', 'O_@/_##'],
    ['fall through lava', '@O/.^/._', 'r r', '@_/.^/.O'],
    ['fall up, in the round that gravity turns', '@_/.O/.O', 'gw', '@O/.O/._'],
    ['fall left', '_OO@', 'ga', 'OO_@'],
    ['fall right', '@OO_', 'gd', '@_OO'],
    ['stop at the edge', 'O_@', 'ga', 'O_@'],
  ]);
});

describe('losing a life', () => {
  const BOULDER = '.O/@.';
  const onSpawn = Layer.of([10]);

  test.each([
    ['respawns', {}, 'Respawning!', 10],
    ['ends the game if it is the last', { lives: 1, lava: onSpawn }, 'Game Lost! You scored 1 points!', 11],
    [
      'ends it if lava is on the spawn',
      { lava: onSpawn },
      "Respawn blocked! You're toast! Final score: 1 points.",
      11,
    ],
    [
      'ends it if a boulder is',
      { boulders: Layer.of([1, 10]) },
      'Respawn blocked! Game over. Final score: 1 points.',
      11,
    ],
    [
      'blames lava if both are',
      { boulders: Layer.of([1, 10]), lava: onSpawn },
      "Respawn blocked! You're toast! Final score: 1 points.",
      11,
    ],
  ])('%s', (_, changes, message, player) => {
    const { said, state } = cave(BOULDER, 'd', changes);
    expect([said, state.player]).toEqual([[message], player]);
  });

  test('can happen twice in one round', () => {
    const { said, state } = cave('..O/.@./^^^', 'd', {
      lavaMode: 'life',
      boulders: Layer.of([2]),
      walls: Layer.of([22]),
    });
    expect([said, state.lives]).toEqual([
      ['Respawning!', "Respawn blocked! You're toast! Final score: 10 points."],
      1,
    ]);
  });

  test('does not end the dash cooldown', () => {
    expect(cave('@.^', 'DD DD').said).toEqual(['Respawning!', "You're out of breath! Skipping dash move..."]);
  });
});

describe('lava', () => {
  boards([
    ['stays put with no mode', '@.../.^^^', 'r', '@.../.^^^'],
    ['burns at the end of a step', '@.^', 'd d', '@_^'],
    ['does not burn in the middle of a dash', '@^.', 'DD', '_^@'],
    ['blinks in Game Of Lava', '@#___/##^^^/##___', 'w d s a L r', '@#_^_/##_^_/##_^_'],
    ['does not evolve on the code itself', '@#___/##^^^', 'w d s a L', '@#___/##^^^'],
    ['evolves when gravity changes', '@#___/##^^^/##___', 'w d s a L gs', '@#_^_/##_^_/##_^_'],
    ['never survives in Lava Seeds', '@#__/##^^/##__', 'w a s d L r', '@#^^/##__/##^^'],
  ]);

  test('wraps across both edges at once', () => {
    expect(game('5 5 l 0 0 l 9 0 l 0 9 s w d s a L r').state.lava.tiles()).toEqual([0, 9, 90, 99]);
  });

  test.each([
    ['w d s a L w d s a L', 2],
    ['w w d s a L', 1],
    ['w d w d s a L', 1],
    ['w d s a L L', 1],
    ['w d s a a L', 0],
    ['w d s a p L', 0],
    ['w d r s a L', 0],
    ['WD s a L', 0],
    ['gw d s a L', 0],
  ])('"%s" starts a mode %i times', (commands, times) => {
    expect(cave('@', commands).said.filter((line) => line === 'Game Of Lava: Activated')).toHaveLength(times);
  });
});

describe('light and shadows', () => {
  boards([
    ['the radius is a circle, edge included', '@.../..../....', 'i 2', '@..?/..??/.???'],
    ['a radius of 0 or less is off', '@..', 'i 1 i -4', '@..'],
    ['lava shows in the dark', '@..^', 'i 1', '@.?^'],
    ['walls and gems cast shadows', '.*@#.', 'u', '?*@#?'],
    ['so do boulders', '@O.', 'u', '@O?'],
    ['exits and lava cast none', '.e@^.', 'u', '.e@^.'],
    ['one grazed corner lets a ray through', '@#/..', 'u', '@#/..'],
    ['a corner on each side stops it', '@#/#.', 'u', '@#/#?'],
    ['the corners may be far apart', '@#../..../..../..#.', 'u', '@#??/..??/...?/..#?'],
    ['the winning board is dark too', '@e...', 'i 1 d', '_@.??'],
    ['under a boulder all is dark', 'O./@.', 'u r', '??/@?'],
  ]);
});

describe('statistics', () => {
  const completion = (collected, collectible) => {
    const dirt = Layer.where((tile) => tile > 0 && tile <= collectible - collected);
    return cave('@', 'm', { dirt, collectible }).said.find((line) => line.includes('Completion:'));
  };

  test.each([
    [1, 16, '6.2'],
    [3, 16, '18.8'],
    [1, 80, '1.2'],
    [3, 80, '3.8'],
    [2, 3, '66.7'],
    [5, 5, '100.0'],
    [0, 0, '0.0'],
  ])('%i of %i is %s%%', (collected, collectible, text) => {
    expect(completion(collected, collectible)).toBe(`  - Collectible Completion: ${text}%`);
  });

  test('count what is under lava, and the points of the mode', () => {
    expect(cave('@.*O', 'm', { lava: Layer.of([1, 2, 3]), lavaMode: 'life' }).said).toEqual(
      expect.arrayContaining([
        '  - DIRT:      1',
        '  - GEMS:      1',
        '  - BOULDERS:  1',
        '  - Maximum Points Remaining: 210',
      ]),
    );
  });
});
