import type { Loaded } from '../../events/loading/loader.ts';
import { loadGoodPart, withOutputBeside } from '../files/load-games.ts';
import { chosenAssignment, chosenGame, type GameOptions } from './choose-game.ts';

/** A file as the game that `--game` names plays it. A damaged one gives its good part. */
export async function loadChosen(path: string, options: GameOptions): Promise<Loaded> {
  const loaded = await loadGoodPart(path, { game: await chosenGame(options) });
  const assignment = await chosenAssignment(options);
  return assignment
    ? (await import('../assignments/answers.ts')).withRightOutput(assignment, loaded, path)
    : loaded;
}

/** The same, and a `.in` file comes with its `.out` file. */
export async function loadChosenWithOutput(path: string, options: GameOptions): Promise<Loaded> {
  return withOutputBeside(await loadChosen(path, options), path);
}
