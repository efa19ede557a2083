import type { Rule } from '../../game/trace.ts';
import type { Feature } from './events.ts';
import type { CaverunFact, RuleName } from './facts.ts';

// prettier-ignore
export const STAGES = [
  '1.1', '1.2', '1.3', '1.4', '1.5',
  '2.1', '2.2', '2.3', '2.4', '2.5',
  '3.1', '3.2', '3.3', '3.4', '3.5',
  '4.1', '4.2',
] as const;

/** Stages sort as strings. */
export type Stage = (typeof STAGES)[number];

export const MARKS = {
  death: 'Life lost',
  gem: 'Gem taken',
  gravity: 'Gravity changed',
  mode: 'Mode changed',
  win: 'Game won',
  blocked: 'Move blocked or refused',
} as const;

export interface CaverunRule extends Rule {
  readonly stage: Stage;
  readonly mark?: keyof typeof MARKS;
}

type Extras = Pick<CaverunRule, 'mark' | 'open'>;

const inPhase =
  (phase: string) =>
  (stage: Stage, statement: string, extras?: Extras): CaverunRule => ({ phase, stage, statement, ...extras });

const setup = inPhase('Setup');
const player = inPhase('Player');
const boulders = inPhase('Boulders');
const life = inPhase('Life');
const lava = inPhase('Lava');
const light = inPhase('Light');
const report = inPhase('Report');
const open = true;

// prettier-ignore
export const RULES: Readonly<Record<RuleName, CaverunRule>> = {
  spawned: setup('1.1', 'The player starts on the tile given.'),
  'spawn-refused': setup('1.2', 'A starting position off the board is refused and asked for again.', { mark: 'blocked' }),
  placed: setup('1.3', 'A feature goes on the tile given.'),
  'placed-on-lava': setup('4.1', 'Lava does not make a tile occupied.', { open }),
  'place-off-board': setup('1.4', 'A feature off the board is refused.', { mark: 'blocked' }),
  'place-occupied': setup('1.4', 'A feature on the player, or on anything but dirt, is refused.', { mark: 'blocked' }),
  'rectangle-placed': setup('1.5', 'W fills a rectangle with walls, corners included.'),
  'rectangle-off-board': setup('1.5', 'A rectangle that leaves the board places nothing.', { mark: 'blocked' }),
  'rectangle-occupied': setup('1.5', 'A rectangle over an occupied tile places nothing.', { mark: 'blocked' }),
  'rectangle-swapped': setup('1.5', 'A rectangle with its corners swapped is refused.', { mark: 'blocked', open }),
  'unknown-ignored': setup('1.3', 'A setup command that the game does not know is ignored.'),
  'setup-abandoned': setup('1.3', 'When input ends during setup, the board is printed and the game stops.'),
  started: setup('2.1', 's prints the board, empties the spawn tile for no points, and begins play.'),

  stepped: player('2.1', 'A step moves the player one tile.'),
  'step-blocked': player('2.2', 'A wall, a boulder, a locked exit or the edge blocks a step, and the round still runs.', { mark: 'blocked' }),
  rested: player('2.1', 'A rest leaves the player in place, and the round runs.'),
  'dirt-collected': player('2.1', 'A step onto dirt empties the tile and scores 1, or 10 in a lava mode.'),
  'gem-collected': player('2.3', 'A step onto a gem empties the tile and scores 20, or 200 in a lava mode.', { mark: 'gem' }),
  'exits-opened': player('2.5', 'All exits open as soon as no gem is left.'),
  won: player('2.5', 'A step onto an open exit wins at once: no second dash step, and no turn for boulders or lava.', { mark: 'win' }),
  dashed: player('3.1', 'A dash is two steps in one round.'),
  'dash-cancelled': player('3.1', 'When the first step of a dash is blocked, the second is not tried.'),
  'out-of-breath': player('3.1', 'A dash straight after another is skipped. The round still runs, and the next dash is allowed.', { mark: 'blocked' }),
  'dashed-after-gravity': player('3.5', 'Changing gravity clears the dash cooldown.', { open }),
  'gravity-changed': player('3.5', 'g changes gravity, and boulders fall the new way in the same round.', { mark: 'gravity' }),

  'boulder-fell': boulders('3.2', 'Each round a boulder moves one tile with gravity if that tile is empty. The furthest along go first.'),
  'boulder-stayed': boulders('2.1', 'A boulder stays put unless the next tile with gravity is on the board and empty.'),

  'life-lost': life('3.3', 'A boulder or lava on the player at the end of its turn costs a life.', { mark: 'death' }),
  respawned: life('3.3', 'With a life left and a clear spawn tile, the player respawns and the round goes on.'),
  'out-of-lives': life('3.3', 'Losing the last life ends the game.'),
  'spawn-under-lava': life('4.1', 'Lava on the spawn tile blocks a respawn and ends the game, in any mode.'),
  'spawn-under-boulder': life('3.3', 'A boulder on the spawn tile blocks a respawn and ends the game.'),
  'spawn-under-both': life('4.1', "With lava and a boulder both on the spawn tile, lava's message is the one printed.", { open }),

  'lava-mode-set': lava('4.1', 'w d s a L starts Game Of Lava and w a s d L starts Lava Seeds, with the message every time.', { mark: 'mode' }),
  'lava-code-missing': lava('4.1', 'An L that does not come straight after the four steps of a code does nothing.', { open }),
  'lava-evolved': lava('4.1', 'In a lava mode, lava evolves after the boulders by its eight neighbours, across the edges too.'),
  'lava-evolved-with-gravity': lava('4.1', 'Lava evolves in the round of a gravity change.', { open }),

  'light-set': light('3.4', 'i sets the radius of the light, or turns it off with 0 or less.', { mark: 'mode' }),
  'shadows-toggled': light('4.2', 'u turns shadows on or off.', { mark: 'mode' }),
  'light-limited': light('3.4', 'On every board, tiles beyond the radius of the light are hidden.'),
  'shadows-cast': light('4.2', 'On every board, a tile is hidden if its ray crosses an opaque tile or grazes one on each side.'),
  'lava-in-shadow': light('4.2', 'Lava glows, so it shows in shadow.'),
  'board-shown': report('1.1', 'The board is printed.'),

  'score-told': report('2.3', 'p prints the score, and is no round.'),
  'statistics-told': report('2.4', 'm prints the statistics, and is no round.'),
  'nothing-collectible': report('2.4', 'With nothing to collect, completion is 0.0%.', { open }),
  quit: report('2.1', 'q ends the game.'),
};

const FEATURE_STAGES: Readonly<Record<Feature, Stage>> = {
  wall: '1.3',
  boulder: '1.3',
  gem: '1.3',
  exit: '2.5',
  lava: '4.1',
};

export function laterStage(a: Stage, b: Stage): Stage {
  return a > b ? a : b;
}

/** The stage that a program must have finished to get this fact right. */
export function stageOf(fact: CaverunFact): Stage {
  const { stage } = RULES[fact.rule];
  return 'feature' in fact ? laterStage(stage, FEATURE_STAGES[fact.feature]) : stage;
}
