import { eventsUpTo, type Play, type PlayedTurn } from '../../game/spec.ts';
import { type Direction, DIRECTIONS, type Tile } from '../../grid.ts';
import type { Random } from '../../random.ts';
import { CAVE, type Layer } from '../layers/layer.ts';
import {
  type CaverunEvent,
  DASHES,
  GRAVITIES,
  LAVA_CODE,
  REST,
  START,
  STEPS,
  toEvent,
} from '../rules/events.ts';
import { LAVA_RULES } from '../rules/lava.ts';
import { squaredDistance } from '../rules/light.ts';
import { positionOf } from '../rules/setup.ts';
import type { CaverunState } from '../rules/state.ts';
import { randomCave } from './caves.ts';

// What a generated game may do next. A phrase that is unfair at a stage is dropped later.

type Phrase = readonly CaverunEvent[];

export const QUESTIONS = [toEvent({ type: 'score' }), toEvent({ type: 'statistics' })];
const SHADOWS = toEvent({ type: 'shadows' });
const LIGHTS = [1, 1, 2, 2, 3, 3, 4, 5, 5, 7, 10, 12, 99, 0, 0, -1].map((radius) =>
  toEvent({ type: 'light', radius }),
);
const CODES = LAVA_RULES.map(({ code }): Phrase => {
  return [...code.split('').map((key) => STEPS.find(({ text }) => text === key)!), LAVA_CODE];
});

const FEATURES = ['gem', 'gem', 'exit', 'exit', 'boulder', 'boulder', 'wall', 'lava'] as const;

export function opening(
  random: Random,
  limit: string,
  parent?: PlayedTurn<CaverunState, CaverunEvent>,
): Play<CaverunEvent> {
  const events = parent ? eventsUpTo(parent) : [];
  const start = events.findIndex(({ type }) => type === 'start');
  if (!parent || start < 0)
    return { setup: '', events: [...randomCave(random, limit), ...startOfPlay(random, limit).flat()] };
  // Rules meet where things are close together, so an earlier game may get more beside its player.
  const { row, col } = positionOf(parent.after.player);
  const near = (): CaverunEvent => {
    const at = {
      row: row + random.pick([-2, -1, 0, 0, 0, 1, 2]),
      col: col + random.pick([-2, -1, 0, 0, 0, 1, 2]),
    };
    return toEvent({ type: 'place', feature: random.pick(FEATURES), at });
  };
  return {
    setup: '',
    events: events.toSpliced(start, 0, ...Array.from({ length: random.pick([0, 0, 1, 2]) }, near)),
  };
}

/** The start of play, often with the modes that a stage is about. */
function startOfPlay(random: Random, limit: string): Phrase[] {
  return [
    [START],
    ...(random.chance(limit === '4.2' ? 80 : 0) ? [[SHADOWS]] : []),
    ...(random.chance(limit === '3.4' ? 70 : 15) ? [[random.pick(LIGHTS)]] : []),
    ...(random.chance(limit === '4.1' ? 40 : 20) ? [random.pick(CODES)] : []),
  ];
}

export function randomPhrase(random: Random, state: CaverunState, limit: string): Phrase {
  if (state.status !== 'playing') return [];
  const roll = random.between(0, 99);
  if (roll < 18) return [towardsGoal(state, random, limit >= '3.1' && state.breath !== 'spent' && roll < 9)];
  if (roll < 26) return [REST];
  if (roll < 30) return [aside(random, limit)];
  if (roll < 48 && limit >= '3.1') return [random.pick(DASHES)];
  if (roll < 54 && limit >= '3.1') return [random.pick(DASHES), aside(random, limit), random.pick(DASHES)];
  if (roll < 58 && limit >= '3.1') return [random.pick(DASHES), random.pick(DASHES), random.pick(DASHES)];
  if (roll < 68 && limit >= '3.5') return [random.pick(GRAVITIES)];
  if (roll < 74 && limit >= '4.1')
    return [
      ...(random.chance(25) ? random.pick(CODES).slice(0, random.between(1, 4)) : []),
      ...random.pick(CODES),
    ];
  return [random.pick(STEPS)];
}

/** A command that is no round. */
function aside(random: Random, limit: string): CaverunEvent {
  if (limit >= '4.2' && random.chance(30)) return SHADOWS;
  if (limit >= '4.1' && random.chance(25)) return LAVA_CODE;
  return limit >= '3.4' && random.chance(45) ? random.pick(LIGHTS) : random.pick(QUESTIONS);
}

/** Plain random play seldom takes every gem, and so seldom wins. */
function towardsGoal({ player, gems, exits }: CaverunState, random: Random, dashing: boolean): CaverunEvent {
  const towards = (from: Tile, goals: Layer): Direction => {
    const [goal = from] = goals.tiles().sort((a, b) => squaredDistance(from, a) - squaredDistance(from, b));
    const nearer = DIRECTIONS.filter(
      (each) => squaredDistance(CAVE.next(from, each) ?? from, goal) < squaredDistance(from, goal),
    );
    return random.pick(nearer.length > 0 ? nearer : DIRECTIONS);
  };
  const first = towards(player, gems.isEmpty ? exits : gems);
  if (!dashing) return STEPS[DIRECTIONS.indexOf(first)]!;
  const between = CAVE.next(player, first) ?? player;
  const left = gems.without(between);
  return toEvent({ type: 'dash', first, second: towards(between, left.isEmpty ? exits : left) });
}
