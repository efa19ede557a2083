import { parseStage } from '../../check/stages.ts';
import { caverun } from '../../core/caverun/index.ts';
import { InputError } from '../../core/input-error.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { referenceOf } from '../../references/specs.ts';
import { tell } from '../../system/terminal.ts';
import { chosenAssignment, chosenGame, type GameOptions } from './choose-game.ts';

/** What programs are held against, for a command that makes cases. */
export async function chosenReference(
  options: GameOptions & { readonly stage?: string; readonly cases?: string },
): Promise<GameReference> {
  const assignment = await chosenAssignment(options);
  const reference = !assignment
    ? await rulesOf(options)
    : options.cases === undefined
      ? await assignment.withSuite()
      : assignment.reference;
  return options.stage === undefined ? reference : reference.upTo(parseStage(reference, options.stage));
}

async function rulesOf(options: GameOptions): Promise<GameReference> {
  const game = (await chosenGame(options)) ?? caverun;
  if (!game.commands)
    throw new InputError(`${game.name} has no commands(state), which lists the commands to try on a program`);
  return referenceOf(game);
}

/** A lecturer must hear of each way in which the model has broken down. */
export async function tellOfModelFaults(options: GameOptions): Promise<void> {
  const faults = (await chosenAssignment(options))?.lessons?.faultsText();
  if (faults) tell(faults);
}
