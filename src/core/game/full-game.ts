import type { Grid } from '../grid.ts';
import type { Solution } from '../search/solution.ts';
import type { Display } from './display.ts';
import type { Explainer } from './explainer.ts';
import type { Files } from './files.ts';
import type { Capabilities, DeepCapabilities, Game, Row } from './game.ts';
import type { Status } from './status.ts';
import type { GameEvent, Syntax } from './syntax.ts';
import type { Fact, Rule, Trace } from './trace.ts';

/** A game with defaults in place of the capabilities that it lacks. `complete` makes one, and all else uses it. */
export interface FullGame<
  State extends object = object,
  Event extends GameEvent = GameEvent,
  F extends Fact = Fact,
>
  extends
    Pick<Capabilities<State, F>, 'commands' | 'keys' | 'tiles' | 'overlays'>,
    Pick<DeepCapabilities<State, Event, F>, 'appearance' | 'size' | 'solve' | 'movesLeftIn'> {
  readonly id: string;
  readonly name: string;
  /** Throws an `InputError` if `setup` describes no game. */
  start(setup: string): State;
  /** Changes `state`, an Immer draft or a private copy, and reports what it does. */
  reduce(state: State, event: Event, trace?: Trace<State, F>): void;
  board(state: State): readonly Row[];
  status(state: State): Status;
  gridOf(state: State): Grid;

  readonly flat: boolean;
  /** A private copy of a state, for `reduce` to change. */
  copy(state: State): State;
  /** A frozen copy, which shares with `previous` all that is the same. */
  snapshot(state: State, previous?: State): State;

  readonly syntax: Syntax<State, Event>;
  readonly files: Files;
  readonly display: Display<State, F>;
  /** Text that asks for a command, and so is no message. It may be empty. */
  readonly prompt: string;
  readonly rules: Readonly<Record<string, Rule>>;
  /** What each kind of mark is called. At most eight. */
  readonly marks: Readonly<Record<string, string>>;
  describeFact(fact: F, state: State): string;
  readonly explain: Explainer<State, F>;
  /** The default `solve`, as a job that yields its progress, for a page that must stay responsive. */
  search?(state: State, budget?: number): Generator<number, Solution<Event>, void>;
}

/** What the library takes wherever it takes a game. */
export type AnyGame<
  State extends object = object,
  Event extends GameEvent = GameEvent,
  F extends Fact = Fact,
> = FullGame<State, Event, F> | Game<State, string, F>;
