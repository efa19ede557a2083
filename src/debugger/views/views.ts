import type { FullGame } from '../../core/game/full-game.ts';
import { caverunView } from './caverun/view.ts';
import type { GameView } from './game-view.ts';
import { plainView } from './plain/view.ts';
import { programView } from './program.ts';
import { trafficView } from './traffic/view.ts';

const OWN_VIEWS: readonly Partial<GameView>[] = [caverunView, trafficView];
const views = new WeakMap<FullGame, GameView>();

export function viewOf(game: FullGame): GameView {
  if (!views.has(game))
    views.set(game, {
      ...plainView(game),
      ...(game.appearance ? programView : OWN_VIEWS.find((own) => own.game === game)),
    });
  return views.get(game)!;
}
