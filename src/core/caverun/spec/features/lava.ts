import type { Tile } from '../../../grid.ts';
import { count } from '../../../words.ts';
import { NOUNS } from '../../explanations/describe.ts';
import { CAVE, counts } from '../../layers/layer.ts';
import { neighboursOf } from '../../layers/neighbours.ts';
import { lavaRule } from '../../rules/lava.ts';
import { entityAt } from '../../rules/state.ts';
import type { Features, TurnInGame } from './turn-in-game.ts';

const CODE_STEPS = 4;
/** Programs count no further than this in a way of their own. */
const MOST_NEIGHBOURS = 6;

const SOME = counts(1, 2, 3, 4, 5, 6);

export function* lavaFeatures(turn: TurnInGame): Features {
  const { before, after, action } = turn;
  if (turn.has('lava-mode-set')) yield* codeFeatures(turn);
  if (after.lava.has(after.player) && turn.has('won')) yield 'the exit is under lava';
  const mode = lavaRule(after)?.name;
  if (!mode) return;
  const evolved = turn.has('lava-evolved');
  if (
    !turn.has('board-shown') ||
    (evolved ? after.lava.equals(before.lava) : turn.next.lava.equals(after.lava))
  )
    return;

  yield 'lava is ready to change';
  yield `${action} and lava is ready to change`;
  if (turn.has('won')) yield 'the game is won and lava is ready to change';
  const hit = turn.all('life-lost').some(({ cause }) => cause === 'boulder');
  if (hit)
    yield `a boulder ${after.status === 'lost' && !evolved ? 'ends the game' : 'costs a life'} and lava is ready to change`;
  if (!evolved) return;

  yield `lava changes in ${mode}`;
  const sinceCode = [...turn.since((each) => each.has('lava-mode-set'))];
  const code = (sinceCode.at(-1) ?? turn).previous!;
  if (sinceCode.every(({ isRound }) => !isRound)) yield 'lava changes for the first time after a code';
  if (code.before.lavaMode !== 'off')
    yield `lava changes after a code that ${code.before.lavaMode === after.lavaMode ? 'repeats' : 'replaces'} the mode`;
  if (sinceCode.some((each) => each.has('respawned')))
    yield 'lava changes in a mode that was set before a respawn';
  const stoodOn = turn.all('stepped').at(-1)?.to ?? before.player;
  if (before.lava.has(stoodOn) !== after.lava.has(stoodOn))
    yield `lava ${after.lava.has(stoodOn) ? 'is born' : 'dies'} under the player`;
  for (const tile of before.lava.or(before.lava.byNeighbours(SOME, SOME)).tiles())
    yield* tileFeatures(turn, tile, mode);
}

function* tileFeatures({ before, after }: TurnInGame, tile: Tile, mode: string): Features {
  const around = neighboursOf(tile).and(before.lava);
  const [was, is] = [before.lava.has(tile), after.lava.has(tile)];
  if (around.size > MOST_NEIGHBOURS) return;
  yield `${was ? 'lava' : 'a tile with no lava'} has ${count(around.size, 'lava neighbour')} in ${mode}`;
  if (!is) return;
  if (!was && !['dirt', 'empty'].includes(entityAt(after, tile)))
    yield `lava is born on ${NOUNS[entityAt(after, tile)]}`;
  for (const other of around.tiles()) {
    const [rows, cols] = [CAVE.row(other) - CAVE.row(tile), CAVE.col(other) - CAVE.col(tile)].map(
      (apart) => Math.abs(apart) > 1,
    );
    if (!rows && !cols) continue;
    yield 'lava reaches across an edge';
    yield `lava reaches across ${rows && cols ? 'a corner' : `the ${rows ? (other > tile ? 'top' : 'bottom') : CAVE.col(tile) === 0 ? 'left' : 'right'} edge`}`;
  }
}

function* codeFeatures(turn: TurnInGame): Features {
  const [was, now] = [lavaRule(turn.before)?.name, lavaRule(turn.after)!.name];
  yield `the code is for ${now}`;
  if (was) yield was === now ? 'a code repeats the mode' : 'a code replaces the mode';
  const leading = [...turn.since(({ event }) => event.type !== 'step')];
  const steps = leading.slice(0, CODE_STEPS);
  if (steps.some((step) => step.has('step-blocked'))) yield 'a step of a code is blocked';
  if (steps.some((step) => step.has('respawned'))) yield 'the player respawns during a code';
  const falseStart = leading[CODE_STEPS]?.after.lavaCode;
  if (falseStart) yield `a code follows a false start of ${count(Math.min(falseStart.length, 2), 'step')}`;
}
