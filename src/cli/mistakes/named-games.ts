import type { Draft } from '../../check/case.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { isShipped } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import type { Loaded } from '../../events/loading/loader.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { tell } from '../../system/terminal.ts';
import { findGames } from '../files/find-games.ts';
import { loadFile } from '../files/load-games.ts';

/** The commands that were played, less the one that left the game, as a case is given its own ending. */
function linesOf(timeline: Timeline): string[] {
  const played = [...timeline.turns(1)].filter(
    ({ applied, state }) => applied && timeline.game.status(state) !== 'left',
  );
  return played.map(({ event }) => event!.text);
}

/**
 * Each line of play in some files and folders.
 * @param vet Is shown each of the game's files, and may refuse it.
 */
export async function namedGames(
  paths: readonly string[],
  game: FullGame,
  vet?: (path: string, loaded: Loaded) => Promise<void>,
): Promise<Draft[]> {
  const games: Draft[] = [];
  for (const { path, named } of findGames(paths)) {
    const loaded = await loadFile(path, isShipped(game) ? {} : { game });
    const { recording, damage } = loaded;
    if (damage) throw damage;
    if (recording.game === game) {
      await vet?.(path, loaded);
      games.push(
        ...recording.branches.map(({ timeline }) => ({
          title: path,
          setup: timeline.setup,
          lines: linesOf(timeline),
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
