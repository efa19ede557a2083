import { sameValue } from '../../core/defaults/plain-data.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { isShipped } from '../../core/games.ts';
import { InputError } from '../../core/input-error.ts';
import { quote } from '../../core/words.ts';
import type { Origin } from './fold.ts';
import { sameOutput } from './output.ts';
import { playBurst, type Turn, turnZero } from './stream.ts';

// A recording of a game that does not repeat itself is worthless, so what is about to be recorded is played twice.

/** Throws an `InputError` unless a game begins with this turn 0 every time. */
export function checkStartRepeats(game: FullGame, setup: string, zero: Turn): void {
  checkRepeats(game, [zero], () => [turnZero(game, setup)]);
}

/** Throws an `InputError` unless playing from `origin` gives these turns every time. */
export function checkTurnsRepeat(game: FullGame, origin: Origin, turns: readonly Turn[]): void {
  const events = turns.map(({ event }) => event!);
  checkRepeats(game, turns, () => playBurst(game, origin, events));
}

function checkRepeats(game: FullGame, turns: readonly Turn[], playAgain: () => Turn[]): void {
  // The property tests hold our own games to this.
  if (isShipped(game) || game.appearance) return;
  // A coin may well fall the same way twice, so it is made to fall each way.
  for (const luck of [0, 1 - Number.EPSILON]) {
    const { result, asked } = withLuck(luck, playAgain);
    const odd = turns.find(({ state, output }, index) => {
      return !sameOutput(output, result[index]!.output) || !sameValue(state, result[index]!.state);
    });
    if (odd) throw notDeterministic(odd, asked);
    if (!asked) return;
  }
}

/** Runs an action with chance fixed and the clock moved on, and says which of them it asked for. */
function withLuck<Result>(luck: number, action: () => Result): { result: Result; asked: string | undefined } {
  const [random, now] = [Math.random, Date.now.bind(Date)];
  let asked: string | undefined;
  Math.random = () => ((asked = 'Math.random'), luck);
  Date.now = () => ((asked ??= 'Date.now'), now() + 123_456_789);
  try {
    const result = action();
    return { result, asked };
  } finally {
    [Math.random, Date.now] = [random, now];
  }
}

function notDeterministic({ number, event }: Turn, asked: string | undefined): InputError {
  const which = event ? `turn ${number} (${quote(event.text)})` : 'its start';
  const cause = asked ? `It calls ${asked}` : 'It depends on something outside its state';
  return new InputError(
    `the game is not deterministic: ${which} came out differently when played again, so a recording would not replay. ` +
      `${cause}; keep all that it needs in the state, a seed for chance included`,
  );
}
