import { concatMap, map, mergeScan, type OperatorFunction, pipe, takeWhile } from 'rxjs';
import { complete } from '../../core/defaults/complete.ts';
import type { AnyGame, FullGame } from '../../core/game/full-game.ts';
import { isOver } from '../../core/game/status.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import { type Origin, playEvents } from './fold.ts';
import { type Output, OutputCollector } from './output.ts';

/** A position in the log: turn 0 is before any command, and turn N is after the Nth. */
export interface Turn<State = object, Event = GameEvent> {
  readonly number: number;
  /** Missing only at turn 0. */
  readonly event: Event | undefined;
  /** False for a command that was skipped or did not fit. */
  readonly applied: boolean;
  readonly state: State;
  readonly output: Output;
}

/** What a turn printed, without the cost of its snapshot. */
export type Answer = Pick<Turn, 'number' | 'event' | 'output'>;

/** Large enough to spread the cost of a write, small enough that its turns are collected young. */
export const BURST = 256;

export function turnZero<State extends object, Event extends GameEvent>(
  given: AnyGame<State, Event>,
  setup = '',
): Turn<State, Event> {
  const game = complete(given);
  const state = game.snapshot(game.start(setup));
  const printer = new OutputCollector(game);
  game.display.greet(state, printer);
  return { number: 0, event: undefined, applied: true, state, output: printer.take() };
}

/**
 * The stream: events in, turns out. Both travel in bursts, so that a key press is a burst of one and a piped
 * file is not slowed by a notification and a write for each command.
 */
export function play<State extends object, Event extends GameEvent>(
  given: AnyGame<State, Event>,
  origin: Origin<State>,
): OperatorFunction<readonly Event[], Turn<State, Event>[]> {
  const game = complete(given);
  return pipe(
    concatMap(bursts<Event>),
    mergeScan(
      (turns: Turn<State, Event>[], events) => playSafely(game, turns.at(-1) ?? origin, events),
      [],
      1,
    ),
  );
}

/** Ends a stream with the turn that ends the game. */
export function untilOver<T extends Turn>(game: FullGame): OperatorFunction<T[], T[]> {
  const ends = (turn: Turn): boolean => isOver(game.status(turn.state));
  return pipe(
    takeWhile((turns: T[]) => !ends(turns.at(-1)!), true),
    map((turns) => (ends(turns.at(-1)!) ? turns.slice(0, turns.findIndex(ends) + 1) : turns)),
  );
}

export function* bursts<Item>(items: Iterable<Item>): Generator<readonly Item[]> {
  let burst: Item[] = [];
  for (const item of items) {
    if (burst.push(item) < BURST) continue;
    yield burst;
    burst = [];
  }
  if (burst.length > 0) yield burst;
}

/** The turns that some events lead to. */
export function playBurst<State extends object, Event extends GameEvent>(
  game: FullGame<State, Event>,
  origin: Origin<State>,
  events: readonly Event[],
): Turn<State, Event>[] {
  return [...playSafely(game, origin, events)][0] ?? [];
}

/** Yields the turns that some events lead to, as one burst. If the game throws, the turns before that come first. */
export function* playSafely<State extends object, Event extends GameEvent>(
  game: FullGame<State, Event>,
  origin: Origin<State>,
  events: readonly Event[],
): Generator<Turn<State, Event>[]> {
  const trace = new OutputCollector(game);
  const turns: Turn<State, Event>[] = [];
  const isLive = events.length === 1;
  let { state } = origin;
  const afterTurn = (number: number, event: Event, next: State, applied: boolean): void => {
    if (applied) state = isLive ? next : game.snapshot(next, state);
    turns.push({ number, event, applied, state, output: trace.take() });
  };
  try {
    playEvents(game, origin, events, { trace, isLive, afterTurn });
  } finally {
    if (turns.length > 0 || events.length === 0) yield turns;
  }
}

/** What some events print, for those who want no more: a snapshot of each turn costs more than the rules do. */
export function* answerSafely(
  game: FullGame,
  origin: Origin,
  events: readonly GameEvent[],
): Generator<Answer[], Origin> {
  const trace = new OutputCollector(game);
  const answers: Answer[] = [];
  try {
    return playEvents(game, origin, events, {
      trace,
      afterTurn: (number, event) => answers.push({ number, event, output: trace.take() }),
    });
  } finally {
    yield answers;
  }
}

/** The same turn, having printed something else. */
export function withOutput<T extends Answer>(turn: T, output: Output): T {
  return { ...turn, output };
}
