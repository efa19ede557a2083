import type { PlayedTurn } from '../../../game/spec.ts';
import type { CaverunEvent } from '../../rules/events.ts';
import type { CaverunFact } from '../../rules/facts.ts';
import type { CaverunState } from '../../rules/state.ts';
import { boulderFeatures, lifeFeatures } from './boulders.ts';
import { edgeFeatures } from './edges.ts';
import { lavaFeatures } from './lava.ts';
import { moveFeatures, scoreFeatures } from './player.ts';
import { setupFeatures } from './setup.ts';
import { sightFeatures } from './sight.ts';
import { TurnInGame } from './turn-in-game.ts';

type Played = PlayedTurn<CaverunState, CaverunEvent, CaverunFact>;

const OF_PLAY = [moveFeatures, scoreFeatures, boulderFeatures, lifeFeatures, lavaFeatures, sightFeatures];

const known = new WeakMap<Played, TurnInGame>();

/** What a turn tests. Each rule is told apart where programs treat its cases apart, and where it meets another. */
export function featuresOf(played: Played): string[] {
  const turn = inGame(played)!;
  const features: string[] = [];
  for (const kind of turn.before.status === 'setup' ? [setupFeatures] : OF_PLAY) features.push(...kind(turn));
  return [...features, ...edgeFeatures(turn)];
}

function inGame(played: Played): TurnInGame | undefined {
  if (played.previous && !known.has(played))
    known.set(played, new TurnInGame(played, inGame(played.previous)));
  return known.get(played);
}
