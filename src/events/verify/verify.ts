import type { AnyGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { load } from '../loading/loader.ts';
import { firstMismatch, type Mismatch } from './mismatch.ts';
import { OutputMatcher } from './output-matcher.ts';

/** Checks the text of a recording or transcript against today's rules. Throws an `InputError` if it cannot be read whole. */
export function verifyRecording(text: string, file?: string, game?: AnyGame): Mismatch | undefined {
  const { recording, kind, damage, tornLine } = load(text, file, { game });
  if (damage) throw damage;
  if (tornLine)
    throw new InputError('the last line is torn (cut short), so it cannot be checked', tornLine, file);
  if (kind === 'plain')
    throw new InputError('this is not a recording, so it holds no output to check', undefined, file);
  if (recording.game.appearance)
    throw new InputError(
      "this is a program's own game, so there are no rules to check it against",
      undefined,
      file,
    );
  return firstMismatch(recording);
}

/** Checks the texts of an `.in` file and its `.out` file against today's rules. */
export function verifyPair(
  input: string,
  output: string,
  file?: string,
  game?: AnyGame,
): Mismatch | undefined {
  const matcher = new OutputMatcher(load(input, file, { game }).recording.branches[0].timeline);
  matcher.push(output.replace(/^\uFEFF/, ''));
  return matcher.end();
}
