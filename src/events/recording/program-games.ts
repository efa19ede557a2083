import type { FullGame } from '../../core/game/full-game.ts';
import { END_OF_INPUT, type GameEvent } from '../../core/game/syntax.ts';
import { appearanceOf, programGame } from '../../core/program/game.ts';
import { eventOfLine, INPUT_ENDED } from '../../core/program/syntax.ts';
import type { Output } from '../stream/output.ts';
import { turnZero } from '../stream/stream.ts';
import { Timeline } from '../timeline/timeline.ts';
import { mapBranches, type Recording } from './recording.ts';

// Timelines of a program's game. Its outputs are listed as it prints them: before any input, after each line, and at
// the end of input.

/** More turns than this tell nothing new of a board's layout. */
const TURNS_TO_LOOK_AT = 200;

/** What a turn printed, with its board apart. It is read just as a greeting is. */
export const outputOfText = (game: FullGame, text: string): Output => turnZero(game, text).output;

/** A whole game, as far as the end of input. */
export function timelineOfRun(
  game: FullGame,
  lines: readonly string[],
  outputs: readonly string[],
): Timeline {
  return withOutputs(Timeline.of(game, [...lines.map(eventOfLine), INPUT_ENDED]), outputs);
}

/** The commands that its program is given. */
function givenIn(timeline: Timeline): GameEvent[] {
  const events = timeline.events().filter(({ skipped }) => !skipped);
  return events.slice(0, events.findIndex(({ name }) => name === END_OF_INPUT) + 1 || undefined);
}

export function linesIn(timeline: Timeline): string[] {
  return givenIn(timeline).flatMap(({ name, text }) => (name === END_OF_INPUT ? [] : text));
}

export const outputsIn = (timeline: Timeline): string[] => [
  timeline.setup,
  ...givenIn(timeline).map(({ printed = '' }) => printed),
];

/** Whether it is a program's game with commands that the program has yet to be given. */
export function isUnanswered(timeline: Timeline): boolean {
  return !!timeline.game.appearance && givenIn(timeline).some(({ printed }) => printed === undefined);
}

export function withOutputs(timeline: Timeline, [greeting = '', ...outputs]: readonly string[]): Timeline {
  let [given, hasEnded] = [0, false];
  const events = timeline.events().map((event) => {
    if (event.skipped || hasEnded) return event;
    hasEnded = event.name === END_OF_INPUT;
    return { ...event, printed: outputs[given++] ?? '' };
  });
  return Timeline.of(timeline.game, events, greeting);
}

/** A program is recorded before anything is known of its board, so that is looked for when the recording is read. */
export function withBoardFound(recording: Recording): Recording {
  if (recording.game !== programGame()) return recording;
  const [{ timeline: main }] = recording.branches;
  const game = programGame(appearanceOf(outputsIn(main.until(Math.min(main.length, TURNS_TO_LOOK_AT)))));
  return mapBranches({ ...recording, game }, ({ timeline, ...branch }) => ({
    ...branch,
    timeline: Timeline.of(game, timeline.events(), timeline.setup),
  }));
}
