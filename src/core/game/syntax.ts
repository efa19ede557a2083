/** One command, as the log holds it. Events are immutable, so equal commands can share one object. */
export interface GameEvent {
  /** The command as a player types it. Empty for the end of input. */
  readonly text: string;
  /** The command as a recording stores it. Unlike `text`, it means the same in every phase. */
  readonly name: string;
  /** A skipped command keeps its place in the log and does nothing. */
  readonly skipped?: boolean;
  /** In a game that has no rules of its own: what its program printed, given all the commands before. */
  readonly printed?: string | undefined;
}

/** The `name` of the event that a game may add when its input runs out. */
export const END_OF_INPUT = '(end of input)';

/** What a program is given for an event. */
export const typedFor = ({ name, text }: GameEvent): string => (name === END_OF_INPUT ? '' : `${text}\n`);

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

/** How a game's commands are typed and stored. */
export interface Syntax<State = object, Event extends GameEvent = GameEvent> {
  reader(state: State): CommandReader<Event>;
  /** The event with this `name`, if there is one. */
  eventNamed(name: string): Event | undefined;
  /** Whether the event means anything in this state. One that does not is never given to `reduce`. */
  fits(state: State, event: Event): boolean;
}
