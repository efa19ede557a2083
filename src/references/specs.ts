import { plainSpec } from '../core/defaults/plain-spec.ts';
import type { FullGame } from '../core/game/full-game.ts';
import type { Spec } from '../core/game/spec.ts';
import { isShipped } from '../core/games.ts';
import { RulesReference } from './rules.ts';

/** Each is loaded only when it is needed, so that no other command or page carries it. */
const OWN_SPECS: Readonly<Record<string, () => Promise<{ spec: unknown }>>> = {
  caverun: () => import('../core/caverun/spec/spec.ts'),
  traffic: () => import('../core/traffic/spec/spec.ts'),
};

export async function referenceOf(game: FullGame): Promise<RulesReference> {
  const load = isShipped(game) ? OWN_SPECS[game.id] : undefined;
  return new RulesReference(game, load ? ((await load()).spec as Spec) : plainSpec(game));
}
