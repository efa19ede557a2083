import { Script } from 'node:vm';
import type { FullGame } from '../../core/game/full-game.ts';
import { isShipped } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import { errorCode } from '../../system/file-errors.ts';
import { heedSignals } from '../../system/stopping.ts';

const MOST_SECONDS = 30;

/**
 * Does a little work that runs a game's code, while signals are handled in JavaScript. Someone else's game may loop
 * for ever, so Ctrl+C breaks into it, and any other signal waits no longer than its time limit.
 */
export async function stoppably<Result>(game: FullGame | undefined, work: () => Result): Promise<Result> {
  await heedSignals();
  if (!game || isShipped(game)) return work();
  try {
    const limits = { breakOnSigint: true, timeout: 1000 * MOST_SECONDS, displayErrors: false };
    Object.assign(globalThis, { caverunWork: work });
    return new Script('caverunWork()').runInThisContext(limits) as Result;
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') process.kill(process.pid, 'SIGINT');
    else if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    await heedSignals();
    throw new InputError(`the game's code ran for ${MOST_SECONDS} seconds without finishing a few commands`);
  }
}
