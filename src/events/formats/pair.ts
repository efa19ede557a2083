import { complete } from '../../core/defaults/complete.ts';
import type { AnyGame } from '../../core/game/full-game.ts';
import { type GameEvent, typedFor } from '../../core/game/syntax.ts';
import type { Fact } from '../../core/game/trace.ts';
import { InputError } from '../../core/input-error.ts';
import { quote } from '../../core/words.ts';
import { outputText } from '../stream/output.ts';
import { turnZero } from '../stream/stream.ts';
import { Timeline } from '../timeline/timeline.ts';

// A game as plain text: the `.in` file that a terminal would be given, and the `.out` file that it would print.

/** One command a line. Commands that did nothing are left out, since a terminal would misread them. */
export function* inputLines(timeline: Timeline): Generator<string> {
  yield timeline.game.files.spellSetup(timeline.setup);
  for (const { event, applied } of timeline.turns(1)) if (applied) yield typedFor(event!);
}

/** What a terminal prints for `inputLines`, the end of input included. */
export function* outputChunks(timeline: Timeline): Generator<string> {
  for (const answers of withEndOfInput(timeline).answers())
    yield answers.map(({ output }) => outputText(timeline.game, output)).join('');
}

export function withEndOfInput(timeline: Timeline): Timeline {
  return timeline.append(timeline.game.syntax.reader(timeline.stateAt(timeline.length)).end().events);
}

/** The events that some typed text means in a state. Throws an `InputError` unless all of it reads. */
export function readCommands<State extends object, Event extends GameEvent>(
  game: AnyGame<State, Event>,
  state: State,
  text: string,
): Event[] {
  const reader = complete(game).syntax.reader(state);
  const readings = text.split(/\r?\n/).map((line, index) => reader.read(line, index + 1));
  const problem = [...readings, reader.end()].find((reading) => reading.problem)?.problem;
  if (problem) throw new InputError(problem.message, text.includes('\n') ? problem.line : undefined);
  const events = readings.flatMap((reading) => reading.events);
  if (events.length === 0 && text.trim() !== '') throw new InputError(`${quote(text)} holds no command`);
  return events;
}

/** The timeline of some typed commands. */
export function timelineOf<State extends object, Event extends GameEvent, F extends Fact>(
  game: AnyGame<State, Event, F>,
  commands: string,
  setup = '',
): Timeline<State, Event, F> {
  return Timeline.of(game, readCommands(game, turnZero(game, setup).state, commands), setup);
}
