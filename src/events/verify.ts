import { isOver } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { load } from './loader.ts';
import { firstMismatch, matchTranscript, type Mismatch } from './mismatch.ts';
import { outputText } from './output.ts';
import { withEndOfInput } from './pair.ts';
import { firstTurnWhere } from './recording.ts';
import type { Timeline } from './timeline.ts';
import { Transcript } from './transcript.ts';

/** Matches a game against an `.out` file. How the file's lines end, and its last newlines, do not count. */
export function matchOutput(timeline: Timeline, output: string): Mismatch | undefined {
  const { game } = timeline;
  const played = withEndOfInput(timeline);
  const lastPrinting = firstTurnWhere(played, (state) => isOver(game.status(state)));
  const [ending] = /\s*$/.exec(
    outputText(game, played.turnAt(Math.min(lastPrinting, played.length)).output),
  )!;
  const text =
    output
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n')
      .trimEnd() + ending;
  return matchTranscript(game, played.turns(), new Transcript(game, text, true));
}

/** Checks the text of a recording or transcript against today's rules. Throws an `InputError` if it cannot be read whole. */
export function verifyRecording(text: string, file?: string): Mismatch | undefined {
  const { recording, kind, damage } = load(text, file);
  if (damage) throw damage;
  if (kind === 'plain')
    throw new InputError('this is not a recording, so it holds no output to check', undefined, file);
  return firstMismatch(recording);
}

/** Checks the texts of an `.in` file and its `.out` file against today's rules. */
export function verifyPair(input: string, output: string, file?: string): Mismatch | undefined {
  return matchOutput(load(input, file).recording.branches[0].timeline, output);
}
