import type { Command } from 'commander';
import { caverun } from '../../core/caverun/index.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { programGame } from '../../core/program/game.ts';
import { checkStartRepeats } from '../../events/stream/determinism.ts';
import { chosenGame, chosenModel, folderOf, gameOption, type GameOptions } from '../games/choose-game.ts';
import { examples, withProgram } from '../options.ts';
import { compilerOption, type CompilerOptions } from '../own-program/operands.ts';
import { Input } from '../play/input.ts';
import { resume } from '../play/resume.ts';
import { openingOf, playNew, type SessionOptions } from '../play/start-game.ts';

export interface PlayOptions extends SessionOptions, GameOptions, CompilerOptions {
  readonly resume?: string;
}

export function addPlay(program: Command): void {
  withPlayOptions(program.command('play'))
    .description('play a game on standard input and output (the default)')
    .argument('[level...]', 'the same as --level')
    .addHelpText(
      'after',
      examples(
        'caverun --level cave.in --record run.jsonl',
        'caverun --resume run.jsonl',
        'caverun --record run.jsonl -- ./cs_caverun',
      ),
    )
    .action(async (operands: string[], options: PlayOptions) =>
      playGame(
        folderOf(options) === undefined ? await chosenGame(options) : programGame(),
        operands,
        options,
      ),
    );
}

export function withPlayOptions(command: Command): Command {
  return command
    .usage('[options] [level] [-- program]')
    .option('--level <file>', 'begin with the level, board or commands of this file')
    .option('--record <file>', 'record the game to a new file as it is played')
    .option('--title <text>', "the recording's title (default: its file's name)")
    .option('--resume <file>', 'carry on a recording; with --record, in a copy')
    .addOption(gameOption())
    .addOption(compilerOption());
}

/** @param named Without a game, it is Caverun, or whatever a program plays. */
export async function playGame(
  named: FullGame | undefined,
  operands: string[],
  options: PlayOptions,
): Promise<void> {
  const game = named ?? caverun;
  const { paths, target = await chosenModel(options) } = withProgram(operands, options);
  const [level, another] = options.level === undefined ? paths : [options.level, ...paths];
  if (another !== undefined)
    throw new InputError(`a game has one level, but both ${level} and ${another} were given`);
  if (options.resume !== undefined) {
    if (level !== undefined) throw new InputError('give a level or a board, or --resume, not both');
    if (target) throw new InputError('--resume cannot carry on a program; play it with --level and --record');
    return resume(game, options.resume, options);
  }
  if (options.title !== undefined && options.record === undefined)
    throw new InputError('--title names a recording, so it needs --record or --resume');
  const input = new Input();
  const opening = await openingOf(game, level, input);
  if (target) {
    const { playProgram } = await import('../own-program/record-program.ts');
    return playProgram(opening, input, target, {
      ...options,
      isGameKnown: !!named || level !== undefined,
    }).finally(() => input.close());
  }
  // Loading the module again shows what it left to chance as it loaded.
  if (options.record !== undefined)
    checkStartRepeats((await chosenGame(options)) ?? game, opening.setup, opening.turnAt(0));
  return playNew(opening, input, { ...options, level });
}
