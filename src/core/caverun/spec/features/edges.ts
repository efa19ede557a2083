import { DIRECTIONS, type Tile } from '../../../grid.ts';
import { NOUNS } from '../../explanations/describe.ts';
import { CAVE } from '../../layers/layer.ts';
import type { CaverunEvent } from '../../rules/events.ts';
import type { Features, TurnInGame } from './turn-in-game.ts';

export const EDGES = { up: 'top', left: 'left', down: 'bottom', right: 'right' } as const;

export function edgesOf(tile: Tile): string[] {
  return DIRECTIONS.filter((direction) => CAVE.next(tile, direction) === undefined).map(
    (side) => EDGES[side],
  );
}

/** What the player does with each command of play. Quitting ends every case, and so is at every edge already. */
const DEEDS: Partial<Record<CaverunEvent['type'], string>> = {
  step: 'steps',
  rest: 'rests',
  dash: 'dashes',
  gravity: 'sets gravity',
  score: 'asks for the score',
  statistics: 'asks for the statistics',
  light: 'sets the light',
  shadows: 'switches shadows',
  'lava-code': 'enters a lava code',
  start: 'begins play',
};

/** Any command may look beyond the board from one of its edges. */
export function* edgeFeatures({ event, before, after, facts }: TurnInGame): Features {
  const deed = DEEDS[event.type];
  for (const edge of deed ? edgesOf(before.player) : []) yield `the player ${deed} on the ${edge} edge`;
  for (const edge of event.type === 'step' || event.type === 'dash' ? edgesOf(after.player) : [])
    if (!edgesOf(before.player).includes(edge)) yield `the player ${deed} onto the ${edge} edge`;
  for (const fact of facts)
    if (fact.rule === 'placed')
      for (const edge of edgesOf(fact.tile)) yield `${NOUNS[fact.feature]} is placed on the ${edge} edge`;
}
