import { whatIf } from '../../../game/spec.ts';
import { NOUNS } from '../../explanations/describe.ts';
import { toEvent } from '../../rules/events.ts';
import { lavaRule } from '../../rules/lava.ts';
import { statistics } from '../../rules/score.ts';
import { RULEBOOK } from '../fair.ts';
import { EDGES } from './edges.ts';
import type { Features, TurnInGame } from './turn-in-game.ts';

export function* moveFeatures(turn: TurnInGame): Features {
  const { event, before, after, previous } = turn;
  yield turn.action;
  const mover = event.type === 'dash' ? 'a dash' : 'a step';
  for (const { direction, from, to } of turn.all('stepped')) {
    yield `${mover} goes ${direction}`;
    if (previous?.has('step-blocked')) yield 'the player moves on after being blocked';
    if (from === before.spawn) yield 'the player leaves the spawn tile';
    if (to === before.spawn) yield 'the player comes back to the spawn tile';
    else if (!before.dirt.has(to) && !before.gems.has(to) && !before.exits.has(to))
      yield 'the player enters an empty tile';
    if (previous?.all('gem-collected').some(({ tile }) => tile === from))
      yield "the player leaves a gem's tile";
  }
  for (const { by, direction } of turn.all('step-blocked')) {
    const obstacle = by === 'edge' ? `the ${EDGES[direction]} edge` : NOUNS[by];
    yield* [`${obstacle} is in the way`, `${NOUNS[by]} blocks ${mover}`];
    // A player who never moves is also stopped by everything.
    if (before.player !== before.spawn) yield `the player walks up to ${obstacle}`;
  }
  if (turn.has('gem-collected')) {
    yield `${mover} takes a gem`;
    if (!after.exits.isEmpty)
      yield after.gems.isEmpty
        ? `${mover} takes the last gem`
        : 'a gem is taken and another keeps the exit locked';
  }
  if (turn.has('exits-opened')) yield after.exits.size > 1 ? 'several exits open' : 'the exit opens';
  if (turn.has('won')) yield 'the game is won';
  if (turn.has('won') && turn.has('exits-opened')) yield 'one dash takes the last gem and wins';
  if (event.type === 'dash') yield* dashFeatures(turn, event.second);
}

function* dashFeatures(turn: TurnInGame, direction: 'up' | 'left' | 'down' | 'right'): Features {
  const { before, previous } = turn;
  const [first, second] = turn.all('stepped');
  const from = { ...before, player: first?.to ?? before.player };
  const couldGoOn = whatIf(RULEBOOK, from, toEvent({ type: 'step', direction })).facts.some(
    ({ rule }) => rule === 'stepped',
  );
  yield 'the command is a dash';
  if (turn.has('dash-cancelled') && couldGoOn) yield "a dash's first step is blocked and its second is free";
  if (turn.has('won') && !second && couldGoOn) yield "a dash's first step wins and its second is free";
  if (first && second) {
    yield second.to === first.from
      ? 'a dash turns back'
      : second.direction === first.direction
        ? 'a dash goes straight'
        : 'a dash turns a corner';
    if (before.dirt.has(first.to)) yield 'a dash passes through dirt';
    if (before.gems.has(first.to)) yield 'a dash passes through a gem';
    if (before.lava.has(first.to)) yield 'a dash passes through lava';
  }

  // Whether a dash is allowed rests on all that has happened since the last one.
  const between = [...turn.since(({ event }) => event.type === 'dash')];
  const last = between.length > 0 ? between.at(-1)!.previous : previous;
  if (!last) return;
  if (between.length === 0) yield `${last.action} and the next command is a dash`;
  if (!last.has('dashed')) return;
  if (last.has('dash-cancelled') && between.every(({ isRound }) => !isRound))
    yield 'the last round was a dash whose first step was blocked';
  const rounds = between.filter(({ isRound }) => isRound);
  for (const { action } of rounds.length === 0 ? between : rounds.length === 1 ? rounds : [])
    yield `${action} between two dashes`;
  if (rounds.length === 0 && last.has('respawned')) yield 'the player respawns between two dashes';
}

const TELLS_THE_SCORE = [
  'score-told',
  'won',
  'out-of-lives',
  'spawn-under-lava',
  'spawn-under-boulder',
] as const;

/** Points show only when they are printed, so what earned them is a feature of that turn. */
export function* scoreFeatures(turn: TurnInGame): Features {
  const tellsScore = (each: TurnInGame): boolean => TELLS_THE_SCORE.some((rule) => each.has(rule));
  if (turn.has('statistics-told')) yield* statisticsFeatures(turn);
  if (!tellsScore(turn)) return;
  yield 'the score is printed';
  if (turn.after.score === 0) yield 'the score is printed before any point is earned';
  for (const each of [turn, ...turn.since(tellsScore)]) {
    const mode = lavaRule(each.after)?.name;
    for (const { rule, tile } of [...each.all('dirt-collected'), ...each.all('gem-collected')]) {
      const prize = rule === 'dirt-collected' ? 'dirt' : 'a gem';
      yield `the score includes ${prize}`;
      if (mode)
        yield* [
          `the score includes ${prize} taken in a lava mode`,
          `the score includes points earned in ${mode}`,
        ];
      if (each.before.lava.has(tile)) yield 'the score includes a tile under lava';
      if (each.event.type === 'dash') yield `the score includes ${prize} taken in a dash`;
    }
    if (each.has('step-blocked')) yield 'the score is printed after a blocked step';
    if (each.has('stepped') && each.after.score === each.before.score)
      yield 'the score is printed after a step that earns nothing';
    if (each.has('respawned') && each.after.score > 0) yield 'the score is printed after a respawn';
  }
}

function* statisticsFeatures({ after, earlier }: TurnInGame): Features {
  const { collected, gems, boulders } = statistics(after);
  const hundredths = ((1000 * collected) / after.collectible) % 1;
  yield collected === 0
    ? 'the statistics come before anything is collected'
    : 'the statistics come after something is collected';
  if (hundredths === 0.5) yield 'the completion is a rounding tie';
  if (hundredths > 0.5) yield 'the completion rounds up';
  if (collected > 2) yield 'the statistics come after several tiles are collected';
  if (gems > 0 && collected > 0) yield 'the statistics count a gem';
  if (boulders > 0) yield 'the statistics count a boulder';
  if (collected > 0 && after.walls.size > 3) yield 'the statistics are of a cave with walls';
  if (collected > 0 && !after.exits.isEmpty) yield 'the statistics are of a cave with an exit';
  if (earlier.has('gem-collected')) yield 'the statistics come after a gem is taken';
  if (earlier.has('boulder-fell')) yield 'the statistics come after a boulder has fallen';
  if (earlier.has('respawned')) yield 'the statistics come after a respawn';
  if (!after.lava.and(after.dirt).isEmpty) yield 'the statistics count dirt under lava';
  if (after.lavaMode !== 'off') yield `the statistics are asked for in ${lavaRule(after)!.name}`;
}
