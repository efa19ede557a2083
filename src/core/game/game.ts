import type { Appearance } from '../program/appearance.ts';
import type { Solution } from '../search/solution.ts';
import type { Display } from './display.ts';
import type { Explainer } from './explainer.ts';
import type { Files } from './files.ts';
import type { Overlay, TileLook } from './looks.ts';
import type { Ending, Status } from './status.ts';
import type { GameEvent, Syntax } from './syntax.ts';
import type { Fact, Rule, Trace } from './trace.ts';

/** A game, as its author writes it: four members, and any of the capabilities. */
export interface Game<State extends object = object, Command = string, F extends Fact = AnyFact>
  extends Capabilities<State, F>, DeepCapabilities<State, Extract<Command, GameEvent>, F> {
  /** Names the game in recordings. */
  readonly id: string;
  /** The state at turn 0, as plain data. `level` is empty unless a level file gave one. */
  start(level: string): State;
  /** The rules. They change `state` in place, and depend on nothing but it and the command. */
  reduce(state: State, command: Command, turn: Referee<State, F>): void;
  /** A rectangle of printable characters, a string for each row. */
  board(state: State): readonly Row[];
}

/** A character for each tile, or for a game with its own `display`, the text of each. */
export type Row = string | readonly string[];

/** A fact with whatever details its author likes. */
export type AnyFact = Fact & Readonly<Record<string, unknown>>;

/** What the rules can do in a turn, besides changing the state. */
export interface Referee<State = object, F extends Fact = AnyFact> extends Trace<State, F> {
  /** Prints a line. */
  say(line: string): void;
  /** Prints the board as it stands. */
  show(): void;
  end(ending: Ending): void;
  /** Says that one of the game's `rules` applied. */
  report(fact: F): void;
}

/** Each of these stands alone. */
export interface Capabilities<State, F extends Fact> {
  /** What people call the game. The default is its `id`. */
  readonly name?: string;
  /** The commands worth trying in a state. They give buttons, a solver and a checker. */
  commands?(state: State): readonly string[];
  /** Prints what comes before the first command. */
  greet?(state: State, turn: Pick<Referee, 'say' | 'show'>): void;
  /** Printed whenever the game waits for a command. */
  readonly prompt?: string;
  /** The commands of a line, for a game whose lines may hold several, or none. */
  split?(line: string): readonly string[];
  /** Whether a line of a file is a row of a level. A run of rows is given to `start`. */
  isLevelRow?(line: string): boolean;
  /** The command that each key plays, by the key's `KeyboardEvent.key`. */
  readonly keys?: Readonly<Record<string, string>>;
  /** How each character of the board is named and drawn. */
  readonly tiles?: Readonly<Record<string, TileLook>>;
  /** The rules that `turn.report` names. */
  readonly rules?: Readonly<Record<string, NamedRule<State, F>>>;
  readonly overlays?: readonly Overlay<State, F>[];
}

export interface NamedRule<State = object, F extends Fact = AnyFact> extends Omit<Rule, 'phase'> {
  readonly phase?: string;
  /** What happened, with this turn's details. The default is the statement. */
  describe?(fact: F, state: State): string;
}

/** Each of these replaces what is otherwise worked out from the members above. Caverun and Traffic use them. */
export interface DeepCapabilities<State, Event extends GameEvent, F extends Fact> {
  /** Set for a program as a game. It has no rules, and each of its events carries what was printed. */
  readonly appearance?: Appearance;
  /** With a syntax of its own, a game's `reduce` is given parsed events in place of lines. */
  readonly syntax?: Syntax<State, Event>;
  readonly files?: Files;
  /** With a display, a game prints from its facts. Its `reduce` is given only a trace, and only if one listens. */
  readonly display?: Display<State, F>;
  /** For a game that keeps its ending in its state. */
  status?(state: State): Status;
  /** Says that `reduce` assigns to the state's fields and changes nothing inside one. It needs `status`. */
  readonly flat?: boolean;
  /** For a flat state, something quicker than a spread. */
  copy?(state: State): State;
  /** Tiles along each side, for a board that is always the same square. */
  readonly size?: number;
  /** What each `mark` of a rule is called. The default is the mark itself. */
  readonly marks?: Readonly<Record<string, string>>;
  describeFact?(fact: F, state: State): string;
  readonly explain?: Explainer<State, F>;
  /** Searches for a way to win from a state, through at most `budget` positions. */
  solve?(state: State, budget?: number): Solution<Event>;
  /**
   * For a game small enough to search whole: the fewest moves that win, from any state that `start` leads to.
   * It is `Infinity` where none do, and missing where that is not known.
   */
  movesLeftIn?(start: State): { from(state: State): number | undefined };
}

/** Gives a game its types, and does nothing else. */
export function defineGame<State extends object, F extends Fact = AnyFact>(
  game: Game<State, string, F>,
): Game<State, string, F> {
  return game;
}
