import { produce } from 'immer';
import { complete } from '../../core/defaults/complete.ts';
import { GameError } from '../../core/defaults/game-error.ts';
import type { AnyGame, FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Fact, Moment, Trace, TracedTurn } from '../../core/game/trace.ts';

/** Watches a fold. `state` is the private copy, valid only during the call. */
export interface Observer<State = object, Event = GameEvent, F extends Fact = Fact> {
  readonly trace?: Trace<State, F>;
  afterEvent(state: State, event: Event, applied: boolean): void;
}

/** A command that is skipped, or that no longer fits, does nothing. */
export function applies<State extends object, Event extends GameEvent>(
  game: FullGame<State, Event>,
  state: State,
  event: Event,
): boolean {
  return event.skipped !== true && game.syntax.fits(state, event);
}

/** The frozen snapshot that follows from one event. */
export function step<State extends object, Event extends GameEvent, F extends Fact>(
  given: AnyGame<State, Event, F>,
  state: State,
  event: Event,
  trace?: Trace<State, F>,
): State {
  const game = complete(given);
  if (!applies(game, state, event)) return state;
  if (game.flat) return produce(state, (draft) => game.reduce(draft as State, event, trace));
  // Immer takes state for a tree. Nested state may hold one object twice, and a change must show in both places.
  return fold(game, state, [event], { trace, afterEvent() {} });
}

/** A `step` that keeps all that the rules report. With no event, nothing happens. */
export function traceTurn<State extends object, Event extends GameEvent, F extends Fact>(
  game: FullGame<State, Event, F>,
  before: State,
  event: Event | undefined,
): TracedTurn<State, F> {
  const { moments, observer } = tracing(game, before);
  return { before, moments, after: event ? fold(game, before, [event], observer) : before };
}

/** An observer of one turn, and the moments that it keeps. */
export function tracing<State extends object, Event extends GameEvent, F extends Fact>(
  game: FullGame<State, Event, F>,
  before: State,
): { moments: Moment<State, F>[]; observer: Observer<State, Event> } {
  const moments: Moment<State, F>[] = [];
  const report = (fact: Fact, state: State): void =>
    void moments.push({ fact: fact as F, state: game.snapshot(state, before) });
  return { moments, observer: { trace: { detailed: true, report }, afterEvent() {} } };
}

/**
 * The same as a `step` for each event, without Immer: a draft costs nine times what the rules do, so the same
 * reducer runs on a private copy. A property test holds the two equal.
 */
export function fold<State extends object, Event extends GameEvent, F extends Fact>(
  given: AnyGame<State, Event, F>,
  state: State,
  events: readonly Event[],
  observer?: Observer<State, Event, F>,
): State {
  if (events.length === 0) return state;
  const game = complete(given);
  const copy = game.copy(state);
  for (const event of events) {
    const applied = applies(game, copy, event);
    if (applied) game.reduce(copy, event, observer?.trace);
    observer?.afterEvent(copy, event, applied);
  }
  return game.snapshot(copy, state);
}

/** Where a stream carries on from. */
export interface Origin<State = object> {
  readonly number: number;
  readonly state: State;
}

/** Watches a burst of events. */
export interface Listener<State, Event> {
  readonly trace: Trace;
  /** Whether each event goes through Immer, as a live command does. `state` is then a snapshot. */
  readonly isLive?: boolean;
  /** `state` is otherwise valid only during the call. */
  afterTurn(number: number, event: Event, state: State, applied: boolean): void;
}

/** The one loop that plays a burst of events. If the game's own code throws, the error names the turn. */
export function playEvents<State extends object, Event extends GameEvent>(
  game: FullGame<State, Event>,
  origin: Origin<State>,
  events: readonly Event[],
  listener: Listener<State, Event>,
): Origin<State> {
  const { trace, isLive } = listener;
  let { number, state } = origin;
  const afterEvent = (next: State, event: Event, applied: boolean): void => {
    listener.afterTurn(number + 1, event, next, applied);
    number++;
  };
  try {
    if (!isLive) state = fold<State, Event, Fact>(game, state, events, { trace, afterEvent });
    for (const event of isLive ? events : []) {
      const applied = applies(game, state, event);
      afterEvent((state = step<State, Event, Fact>(game, state, event, trace)), event, applied);
    }
    return { number, state };
  } catch (error) {
    const event = events[number - origin.number];
    throw error instanceof GameError && event ? error.atTurn(number + 1, event.text) : error;
  }
}
