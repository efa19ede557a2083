import type { Play } from '../../game/spec.ts';
import { CAVE } from '../layers/layer.ts';
import { type CaverunEvent, REST, toEvent } from '../rules/events.ts';
import { positionOf, tileOf } from '../rules/setup.ts';

/** Games that are simpler than this one in ways that leaving commands out cannot reach. */
export function* simpler({ setup, events }: Play<CaverunEvent>): Generator<Play<CaverunEvent>> {
  for (const further of startingFurtherOn(events)) yield { setup, events: further };
  for (const [index, event] of events.entries()) {
    for (const other of simplerThan(event)) yield { setup, events: events.with(index, other) };
    // Two steps are longer than a dash, but lean on fewer rules.
    if (event.type === 'dash') yield { setup, events: events.toSpliced(index, 1, ...stepsOf(event)) };
  }
}

/** Moves the spawn along the first move, in place of making it. */
function* startingFurtherOn(events: readonly CaverunEvent[]): Generator<CaverunEvent[]> {
  const spawnIndex = events.findLastIndex(({ type }) => type === 'spawn');
  const moveIndex = events.findIndex(({ type }) => type === 'step' || type === 'dash');
  const [spawn, move] = [events[spawnIndex], events[moveIndex]];
  if (spawn?.type !== 'spawn' || !move) return;
  const directions =
    move.type === 'dash' ? [move.first, move.second] : move.type === 'step' ? [move.direction] : [];
  const tile = directions.reduce(
    (from, direction) => (from === undefined ? from : CAVE.next(from, direction)),
    tileOf(spawn.at),
  );
  if (tile === undefined) return;
  yield events.with(spawnIndex, toEvent({ type: 'spawn', at: positionOf(tile) })).toSpliced(moveIndex, 1);
}

function stepsOf({ first, second }: CaverunEvent & { type: 'dash' }): CaverunEvent[] {
  return [first, second].map((direction) => toEvent({ type: 'step', direction }));
}

function simplerThan(event: CaverunEvent): CaverunEvent[] {
  switch (event.type) {
    case 'dash':
      return [REST, ...stepsOf(event)];
    case 'step':
    case 'gravity':
      return [REST];
    case 'rectangle':
      return [event.from, event.to].map((at) => toEvent({ type: 'place', feature: 'wall', at }));
    case 'place':
      return event.feature === 'wall' ? [] : [toEvent({ type: 'place', feature: 'wall', at: event.at })];
    default:
      return [];
  }
}
