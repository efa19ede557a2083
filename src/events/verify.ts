import { type Game, isOver } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { load } from './loader.ts';
import { type Output, outputText } from './output.ts';
import { firstTurnWhere, MAIN, type Recording } from './recording.ts';
import { withEndOfInput } from './pair.ts';
import type { Turn } from './stream.ts';
import type { Timeline } from './timeline.ts';
import { Transcript } from './transcript.ts';

/** The first turn at which something else was printed than today's rules print. */
export interface Mismatch {
  readonly game: Game;
  readonly branch: string;
  readonly turn: number;
  /** Missing at turn 0. */
  readonly command: string | undefined;
  readonly ours: Output;
  readonly theirs: Output;
  /** The first lines that differ, where the other side is plain text. */
  readonly lines?: readonly [ours: string, theirs: string];
}

export const SILENCE: Output = { before: '', board: undefined, after: '' };

export function firstMismatch({ game, branches }: Recording): Mismatch | undefined {
  for (const { name, timeline, disagreements } of branches) {
    for (const [turn, theirs] of disagreements) {
      const { event, output } = timeline.turnAt(turn);
      return { game, branch: name, turn, command: event?.name, ours: output, theirs };
    }
  }
  return undefined;
}

export interface MatchOptions {
  /** Whether more text may follow the last turn's. */
  readonly isPrefix?: boolean;
  /** Another board for a turn, any tile of which will do as well. */
  readonly alternative?: (turn: Turn) => string | undefined;
}

/** Matches turns against what some program printed for them. */
export function matchTranscript(
  game: Game,
  turns: Iterable<Turn>,
  transcript: Transcript,
  { isPrefix, alternative }: MatchOptions = {},
): Mismatch | undefined {
  const mismatch = ({ number, event, output }: Turn, expected: Output): Mismatch => {
    const [theirs, lines] = [transcript.peek(expected), transcript.firstDifferentLines(expected)];
    const whole =
      expected === output ? theirs : { ...output, after: output.after + outputText(game, theirs) };
    return { game, branch: MAIN, turn: number, command: event?.name, ours: output, theirs: whole, lines };
  };
  let last: Turn | undefined;
  for (const turn of turns) {
    if (!turn.applied) continue;
    if (!transcript.accept(turn.output, () => alternative?.(turn))) return mismatch(turn, turn.output);
    last = turn;
  }
  return isPrefix || transcript.isFinished || !last ? undefined : mismatch(last, SILENCE);
}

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

/** Checks the text of a recording against today's rules. Throws an `InputError` if it cannot be read whole. */
export function verifyRecording(text: string, file?: string): Mismatch | undefined {
  const { recording, isRecording, damage } = load(text, file);
  if (damage) throw damage;
  if (!isRecording)
    throw new InputError('this is not a recording, so it holds no output to check', undefined, file);
  return firstMismatch(recording);
}

/** Checks the texts of an `.in` file and its `.out` file against today's rules. */
export function verifyPair(input: string, output: string, file?: string): Mismatch | undefined {
  return matchOutput(load(input, file).recording.branches[0].timeline, output);
}
