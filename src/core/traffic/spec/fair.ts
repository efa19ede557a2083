import type { PlayedTurn } from '../../game/spec.ts';
import type { TrafficFact } from '../rules/rulebook.ts';
import { LOT, type TrafficState, WALL } from '../rules/state.ts';
import { USUAL_EXIT_ROW } from '../syntax/board.ts';
import { moveEvent, type TrafficEvent } from '../syntax/events.ts';

// The assignment has no walls, a red car on the third row, and only moves for input. It leaves open what a move
// that would run off the board does.

export type Played = PlayedTurn<TrafficState, TrafficEvent, TrafficFact>;

const LONGEST_MOVE = 9;

export function isFairBoard({ board, exit }: TrafficState): boolean {
  return !board.includes(WALL) && LOT.row(exit) === USUAL_EXIT_ROW;
}

/** A move with two right outcomes is the last of its case. */
export function allows(previous: Played, event: TrafficEvent): boolean {
  const isMove = event.type === 'move' && event.distance <= LONGEST_MOVE && event.letter !== 'X';
  return isMove && otherOutcome(previous) === undefined;
}

/**
 * What a turn's move may be taken for: one that stops at the edge where we refuse it, or null where we stop it and
 * a program may refuse it.
 */
export function otherOutcome({ facts: [fact] }: Played): TrafficEvent | null | undefined {
  if (fact?.rule === 'slid') return fact.distance < fact.move.distance ? null : undefined;
  if (fact?.rule !== 'off-the-board' || fact.vehicle.tiles.includes(fact.tile)) return undefined;
  const distance = Math.min(...fact.vehicle.tiles.map((tile) => LOT.between(tile, fact.tile).length - 1));
  const { letter, direction } = fact.move;
  return moveEvent({ letter, direction, distance });
}
