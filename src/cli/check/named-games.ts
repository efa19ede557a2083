import type { CheckOptions } from '../../check/check.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { isShipped } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import { tell } from '../../system/terminal.ts';
import { findGames } from '../files/find-games.ts';
import { loadFile } from '../files/load-games.ts';

type Named = NonNullable<CheckOptions['named']>;

/** Each line of play in some files and folders. */
export async function namedGames(paths: readonly string[], game: FullGame): Promise<Named> {
  const games: Named[number][] = [];
  for (const { path, named } of findGames(paths)) {
    const { recording, damage } = await loadFile(path, isShipped(game) ? {} : { game });
    if (damage) throw damage;
    if (recording.game === game) {
      games.push(
        ...recording.branches.map(({ timeline }) => ({
          name: path,
          setup: timeline.setup,
          events: timeline.events(),
        })),
      );
      continue;
    }
    const { id, name } = recording.game;
    const refusal = new InputError(
      `this is a ${name} file; to check a ${name} program, add --game ${id}`,
      undefined,
      path,
    );
    if (named) throw refusal;
    tell(refusal.message);
  }
  if (paths.length > 0 && games.length === 0)
    throw new InputError(`found no ${game.name} games in ${paths.join(', ')}`);
  return games;
}
