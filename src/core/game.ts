import type { Frame } from './frame.ts';
import type { Tile } from './grid.ts';

/** One command, as the log holds it. Events are immutable, so equal commands can share one object. */
export interface GameEvent {
  /** The command as a player types it. Empty for the end of input. */
  readonly text: string;
  /** The command as a recording stores it. Unlike `text`, it means the same in every phase. */
  readonly name: string;
  /** A skipped command keeps its place in the log and does nothing. */
  readonly skipped?: boolean;
}

/** The `name` of the event that a game may add when its input runs out. */
export const END_OF_INPUT = '(end of input)';

/** Something that a rule did. `rule` is a key of `Game.rules`. */
export interface Fact {
  readonly rule: string;
}

export interface Rule {
  /** The rule in one sentence. */
  readonly statement: string;
  /** The part of a turn that it belongs to. */
  readonly phase: string;
  /** A key of `Game.marks`, for a rule that deserves a mark on the timeline and a breakpoint. */
  readonly mark?: string;
  /** The stage of the assignment that brings the rule in. */
  readonly stage?: string;
  /** Our own ruling, where the assignment is silent. */
  readonly open?: boolean;
}

/** Listens to the reducer. `state` goes on changing after `report` returns, so copy it to keep it. */
export interface Trace<State = object, F extends Fact = Fact> {
  /** Asks for the facts that cost time to gather, too. None of those prints anything or has a mark. */
  readonly detailed: boolean;
  report(fact: F, state: State): void;
}

/** A fact, and the state as it stood just then. */
export interface Moment<State = object, F extends Fact = Fact> {
  readonly fact: F;
  readonly state: State;
}

/** All that happened in one turn. */
export interface TracedTurn<State = object, F extends Fact = Fact> {
  readonly before: State;
  readonly moments: readonly Moment<State, F>[];
  readonly after: State;
}

/** Takes what a game prints. A turn shows at most one board. */
export interface Printer<State = object> {
  say(text: string): void;
  show(state: State): void;
}

/** What is wrong with a line of input, or worth knowing about it. Lines count from 1. */
export interface Problem {
  readonly line: number;
  readonly message: string;
}

/** Turns typed lines into events. It keeps its own place, as a command may span lines. */
export interface CommandReader<Event extends GameEvent = GameEvent> {
  read(line: string, lineNumber: number): Reading<Event>;
  end(): Reading<Event>;
}

export interface Reading<Event extends GameEvent = GameEvent> {
  readonly events: readonly Event[];
  readonly problem?: Problem;
}

/** How a file that is no recording begins. */
export interface PlainFile {
  readonly setup: string;
  /** How many lines the setup took. The rest are commands. */
  readonly setupLines: number;
  readonly notices: readonly Problem[];
}

/** A line copied from a terminal, which shows what was typed among what was printed. */
export interface EchoedLine {
  readonly typed: string;
  readonly printed: string;
}

/** One of the setups in a file. */
export interface Puzzle {
  readonly setup: string;
  readonly firstLine: number;
  readonly lastLine: number;
  readonly notice: string | undefined;
}

/** Finds puzzles in lines as they arrive. Throws an `InputError` for one that is not well formed. */
export interface PuzzleReader {
  /** The puzzles that this line completes. */
  read(line: string, lineNumber: number): Puzzle[];
  end(): Puzzle[];
}

export interface Explanation {
  readonly topic: string;
  readonly lines: readonly string[];
}

/** What a search found. `explored` counts the positions that it looked at. */
export type Solution<Event extends GameEvent = GameEvent> = { readonly explored: number } & (
  | { readonly outcome: 'won'; readonly events: readonly Event[]; readonly usesOpenRuling: boolean }
  | { readonly outcome: 'impossible'; readonly reason: string }
  | { readonly outcome: 'gave up' }
);

/** `left` is a game that the player walked away from, and that can be resumed. */
export type Status = 'setup' | 'playing' | 'won' | 'lost' | 'left';

/**
 * All that the stream, the timeline, the terminal and the debugger know about a game.
 *
 * A state is flat: the reducer assigns to its fields and never changes anything inside one, so a shallow copy
 * is a full snapshot. A field is a primitive, an array of primitives, or a value with an `equals` method.
 */
export interface Game<
  State extends object = object,
  Event extends GameEvent = GameEvent,
  F extends Fact = Fact,
> {
  /** Names the game in recordings. */
  readonly id: string;
  readonly name: string;
  /** Tiles along each side of the board. */
  readonly size: number;

  /** The state at turn 0. Throws an `InputError` if `setup` describes no game. */
  start(setup: string): State;
  status(state: State): Status;
  /** Whether the event means anything in this state. One that does not is never given to `reduce`. */
  fits(state: State, event: Event): boolean;
  /** The rules: changes `state`, an Immer draft or a scratch copy, and reports what it does. */
  reduce(state: State, event: Event, trace?: Trace<State, F>): void;

  reader(state: State): CommandReader<Event>;
  /** The event with this `name`, if there is one. */
  eventNamed(name: string): Event | undefined;
  /** Recognises the first lines of a file as this game's. Throws an `InputError` if they are, but malformed. */
  recognise(lines: readonly string[]): PlainFile | undefined;
  /** What `recognise` looks for, to follow "expected". */
  readonly plainFile: string;
  /** The lines that a plain file needs before its commands, so that `recognise` finds this setup. */
  spellSetup(setup: string): string;
  /** For a game whose files may hold many puzzles. */
  puzzleReader?(): PuzzleReader;
  /** For a game whose output is fixed, so that a transcript of any program can be held against it. */
  splitEcho?(line: string): EchoedLine;

  /** Prints what comes before the first command. */
  greet(state: State, printer: Printer<State>): void;
  print(fact: F, state: State, printer: Printer<State>): void;
  /** Text that asks for a command, and so is no message. */
  readonly prompt: string;
  /** The board as the player sees it: a character for each tile in reading order, then any that `frame` adds. */
  picture(state: State): string;
  /** The same, with nothing hidden by darkness. */
  truth(state: State): string;
  readonly frame: Frame;

  readonly rules: Readonly<Record<string, Rule>>;
  /** What each kind of mark is called. At most eight. */
  readonly marks: Readonly<Record<string, string>>;
  describeFact(fact: F, state: State): string;
  /** Each field of the state in words, under its own key. */
  describeState(state: State): Readonly<Record<string, string | readonly string[]>>;
  /** What is on a tile, in a few words. Equal contents give equal text. */
  describeTile(state: State, tile: Tile): string;
  /** The overlays as data for JSON. */
  overlays(turn: TracedTurn<State, F>): object;
  /** The overlays as text. */
  explainBoard(turn: TracedTurn<State, F>): Explanation[];
  explainTile(turn: TracedTurn<State, F>, tile: Tile): Explanation[];

  /** Searches for a way to win from a state, through at most `budget` positions. */
  solve(state: State, budget?: number): Solution<Event>;
  /** For a game small enough to search whole: the fewest moves that win, from any state that `start` leads to. */
  movesLeftIn?(start: State): { from(state: State): number | undefined };
}

export function isOver(status: Status): boolean {
  return status !== 'setup' && status !== 'playing';
}
