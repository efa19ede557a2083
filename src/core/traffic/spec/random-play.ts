import { eventsUpTo, type Play } from '../../game/spec.ts';
import { DIRECTIONS } from '../../grid.ts';
import type { Random } from '../../random.ts';
import { reachesOf } from '../explanations/overlays.ts';
import { traffic } from '../index.ts';
import { directionsOf } from '../rules/reducer.ts';
import { EMPTY, fill, LOT, RED, type TrafficState, VEHICLE_LETTERS, vehiclesOf } from '../rules/state.ts';
import { USUAL_EXIT_ROW } from '../syntax/board.ts';
import { type Move, moveEvent, type TrafficEvent } from '../syntax/events.ts';
import type { Played } from './fair.ts';

const LETTERS = VEHICLE_LETTERS.replace(RED, '').split('');

/** An earlier game goes on from its own board, which an empty setup leaves as it is. */
export function opening(random: Random, _limit: string, parent?: Played): Play<TrafficEvent> {
  return parent ? { setup: '', events: eventsUpTo(parent) } : { setup: randomBoard(random), events: [] };
}

export function randomPhrase(random: Random, state: TrafficState): TrafficEvent[] {
  const event = moveEvent(randomMove(random, state));
  return [random.chance(70) ? event : { ...event, text: respelt(random, event.text) }];
}

/** Fewer vehicles, moves as they are usually spelt, and shorter ones. */
export function* simpler({ setup, events }: Play<TrafficEvent>): Generator<Play<TrafficEvent>> {
  const { board } = traffic.start(setup);
  for (const { letter } of vehiclesOf(board))
    if (letter !== RED) yield { setup: board.replaceAll(letter, EMPTY), events };
  for (const [index, event] of events.entries()) {
    if (event.type !== 'move') continue;
    const { letter, direction, distance } = event;
    const plain = (squares: number): Play<TrafficEvent> => ({
      setup,
      events: events.with(index, moveEvent({ letter, direction, distance: squares })),
    });
    if (event.text !== event.name) yield plain(distance);
    else if (distance > 1) yield plain(distance - 1);
  }
}

function randomBoard(random: Random): string {
  const nose = LOT.at(USUAL_EXIT_ROW, random.between(1, LOT.width - 2))!;
  let board = fill(EMPTY.repeat(LOT.tiles.length), [nose - 1, nose], RED);
  for (let tries = random.pick([3, 6, 12, 24]); tries > 0; tries--) {
    const [letter, first, isDown] = [random.pick(LETTERS), random.pick(LOT.tiles), random.chance(50)];
    const tiles = Array.from({ length: random.pick([1, 2, 2, 2, 2, 3, 3, 3]) }, (_, index) =>
      LOT.at(LOT.row(first) + (isDown ? index : 0), LOT.col(first) + (isDown ? 0 : index)),
    );
    const isFree = tiles.every((tile) => tile !== undefined && board[tile] === EMPTY);
    if (isFree && !board.includes(letter)) board = fill(board, tiles as number[], letter);
  }
  return board;
}

function randomMove(random: Random, { board }: TrafficState): Move {
  const vehicles = vehiclesOf(board);
  const vehicle = random.chance(20) ? vehicles.find(({ letter }) => letter === RED)! : random.pick(vehicles);
  const { letter } = vehicle;
  const roll = random.between(0, 99);
  if (roll < 5) return { letter: random.pick(LETTERS), direction: random.pick(DIRECTIONS), distance: 1 };
  if (roll < 15) return { letter, direction: random.pick(DIRECTIONS), distance: 1 };
  const reaches = reachesOf(board, vehicle);
  if (roll < 35 || reaches.length === 0)
    return {
      letter,
      direction: random.pick(directionsOf(vehicle)),
      distance: random.pick([1, 1, 2, 2, 3, 4, 5, 9]),
    };
  const { direction, distance } = random.pick(reaches);
  return { letter, direction, distance: random.chance(40) ? distance : random.between(1, distance) };
}

function respelt(random: Random, text: string): string {
  const cased = random.chance(70) ? text.toLowerCase() : text;
  return random.chance(40) ? cased.split('').join(' ') : cased;
}
