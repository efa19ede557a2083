import type { FullGame } from '../../core/game/full-game.ts';
import { outputText } from '../../events/stream/output.ts';
import { turnZero } from '../../events/stream/stream.ts';
import { likeness } from '../../events/verify/pieces.ts';

/** A welcome that is misspelt is more alike than this, and a welcome to another game is less. */
const SAME_WELCOME = 0.85;
const LENGTH_OF_A_GREETING = 500;

/** Whether some output begins by welcoming the player to a game. */
export function greetsAs(game: FullGame, printed: string): boolean {
  const greeting = printed.slice(0, LENGTH_OF_A_GREETING);
  const [welcome = ''] = outputText(game, turnZero(game).output).trim().split('\n');
  return (
    greeting.toLowerCase().includes(game.name.toLowerCase()) ||
    greeting.split('\n').some((line) => likeness(line, welcome) > SAME_WELCOME)
  );
}
