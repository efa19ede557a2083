import { parseStage } from '../../check/stages.ts';
import { caverun } from '../../core/caverun/index.ts';
import { InputError } from '../../core/input-error.ts';
import type { RulesReference } from '../../references/rules.ts';
import { referenceOf } from '../../references/specs.ts';
import { chosenGame, type GameOptions } from './choose-game.ts';

/** What programs are held against, for a command that makes cases. */
export async function chosenReference(
  options: GameOptions & { readonly stage?: string },
): Promise<RulesReference> {
  const game = (await chosenGame(options)) ?? caverun;
  if (!game.commands)
    throw new InputError(`${game.name} has no commands(state), which lists the commands to try on a program`);
  const reference = await referenceOf(game);
  return options.stage === undefined ? reference : reference.upTo(parseStage(reference, options.stage));
}
