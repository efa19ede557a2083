import { produce } from 'immer';
import type { Fact, Game, GameEvent, Moment, Trace, TracedTurn } from '../core/game.ts';

/** Watches a fold. `state` is a working copy, valid only during the call. */
export interface Observer<State = object, Event = GameEvent, F extends Fact = Fact> {
  readonly trace?: Trace<State, F>;
  afterEvent(state: State, event: Event, applied: boolean): void;
}

/** A command that is skipped, or that no longer fits, does nothing. */
export function applies<State extends object, Event extends GameEvent>(
  game: Game<State, Event>,
  state: State,
  event: Event,
): boolean {
  return event.skipped !== true && game.fits(state, event);
}

/** The frozen snapshot that follows from one event. */
export function step<State extends object, Event extends GameEvent, F extends Fact>(
  game: Game<State, Event, F>,
  state: State,
  event: Event,
  trace?: Trace<State, F>,
): State {
  if (!applies(game, state, event)) return state;
  return produce(state, (draft) => game.reduce(draft as State, event, trace));
}

/** A `step` that keeps all that the rules report. With no event, nothing happens. */
export function traceTurn<State extends object, Event extends GameEvent, F extends Fact>(
  game: Game<State, Event, F>,
  before: State,
  event: Event | undefined,
): TracedTurn<State, F> {
  const moments: Moment<State, F>[] = [];
  const report = (fact: F, state: State): void => void moments.push({ fact, state: { ...state } });
  return { before, moments, after: event ? step(game, before, event, { detailed: true, report }) : before };
}

/** The same as a `step` for each event, with one `produce` for them all. */
export function fold<State extends object, Event extends GameEvent, F extends Fact>(
  game: Game<State, Event, F>,
  state: State,
  events: readonly Event[],
  observer?: Observer<State, Event, F>,
): State {
  return produce(state, (draft) => {
    // Going through the draft's proxy costs more than the rules do. States are flat, so a copy serves as well.
    const scratch = { ...state };
    for (const event of events) {
      const applied = applies(game, scratch, event);
      if (applied) game.reduce(scratch, event, observer?.trace);
      observer?.afterEvent(scratch, event, applied);
    }
    for (const field in scratch)
      if (scratch[field] !== state[field]) (draft as State)[field] = scratch[field];
  });
}
