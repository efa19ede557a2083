import { plainSpec } from '../core/defaults/plain-spec.ts';
import type { FullGame } from '../core/game/full-game.ts';
import type { Spec } from '../core/game/spec.ts';
import { isShipped } from '../core/games.ts';
import type { GameReference } from './game-reference.ts';
import { RulesReference } from './rules.ts';

/** Each is loaded only when it is needed, so that no other command or page carries it. */
const OWN_SPECS: Readonly<Record<string, () => Promise<{ spec: unknown }>>> = {
  caverun: () => import('../core/caverun/spec/spec.ts'),
  traffic: () => import('../core/traffic/spec/spec.ts'),
};

/** All that a game can say by itself of what is right. For a program's game, that is only what its timelines hold. */
export async function referenceOf(game: FullGame): Promise<GameReference> {
  if (game.appearance) {
    const [{ AssignmentReference }, { Grammar }] = await Promise.all([
      import('./assignment/reference.ts'),
      import('./assignment/grammar.ts'),
    ]);
    return new AssignmentReference({
      game,
      sourceName: '',
      stages: ['1'],
      grammar: new Grammar([]),
      known: new Map(),
      suite: [],
    });
  }
  const load = isShipped(game) ? OWN_SPECS[game.id] : undefined;
  return new RulesReference(game, load ? ((await load()).spec as Spec) : plainSpec(game));
}
