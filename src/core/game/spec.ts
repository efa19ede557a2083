import type { Tile } from '../grid.ts';
import type { Random } from '../random.ts';
import type { FullGame } from './full-game.ts';
import type { GameEvent } from './syntax.ts';
import type { Fact, TracedTurn } from './trace.ts';

/** A turn's facts, with the turns that led to it. */
export interface PlayedTurn<State = object, Event = GameEvent, F extends Fact = Fact> {
  /** Missing at turn 0. */
  readonly event: Event | undefined;
  readonly previous: PlayedTurn<State, Event, F> | undefined;
  readonly before: State;
  readonly after: State;
  readonly facts: readonly F[];
  /** The stage that a program must have finished to get this far. */
  readonly stage: string;
}

/** Some commands, and the level that they start from. */
export interface Play<Event = GameEvent> {
  readonly setup: string;
  readonly events: readonly Event[];
}

/** One right way for a case to end. */
export interface Closing<Event = GameEvent> {
  /** What follows the case's commands. Any that come after the end of the game must go unread. */
  readonly events: readonly Event[];
  /** For a stage that asks for nothing after some board: how many of these events lead to that board. */
  readonly judged?: number;
  /** What the case's last command may be taken for, or null for nothing. */
  readonly lastPlayedAs?: Event | null;
}

/** A case of a stored suite. `src/check/case.ts` says what each member means. */
export interface StoredCase {
  readonly title: string;
  readonly stage: string;
  readonly setup?: string;
  readonly lines: readonly string[];
  readonly tested: readonly number[];
}

/** What is wrong on a board, in a game's own terms. */
export interface TileVerdict {
  /** In words that fit any game that shows it: `A boulder is in the wrong place`. */
  readonly heading?: string;
  readonly sentence: string;
  /** Missing if no fact of the turn bears on it. */
  readonly rule?: string | undefined;
  readonly tile?: Tile | undefined;
}

/** What an assignment asks of another program that plays a game, beyond the rules themselves. */
export interface Spec<
  State extends object = object,
  Event extends GameEvent = GameEvent,
  F extends Fact = Fact,
> {
  /** In order. The part before a dot is the major stage. */
  readonly stages: readonly string[];
  /** The marks for each major stage. */
  readonly weights: readonly number[];
  /** Each stage's share of the generated cases. The default is 1. */
  readonly shares?: Readonly<Record<string, number>>;
  readonly suite?: readonly StoredCase[];
  /** What students call their file. */
  readonly sourceName?: string;

  /** The stage that a program must have finished to get a fact right. */
  stageOf(fact: F): string;
  /** The stage that a turn needs for some other reason than its facts. */
  stageNeeded?(before: State, after: State, sofar: string): string;
  /** Whether a program may be given a command next. Open rulings are ruled out anyway. */
  allows(previous: PlayedTurn<State, Event, F>, event: Event): boolean;
  /** A line that the game skips, as an event that a program must ignore. */
  unknownCommand?(line: string): Event | undefined;
  /** The right ways for a case to end, the usual one first. There are none if it is no case. */
  closings(last: PlayedTurn<State, Event, F>, claimed: string | undefined): readonly Closing<Event>[];
  /** What a turn did, as clauses that can follow "when". The suite meets each of them. */
  features(turn: PlayedTurn<State, Event, F>): Iterable<string>;

  /** How a generated game begins: afresh, or as a variation of an earlier one. It may hold unfair commands. */
  opening(random: Random, limit: string, parent?: PlayedTurn<State, Event, F>): Play<Event>;
  /** What it does next: commands that belong together, such as a lava code. */
  phrase(random: Random, state: State, limit: string): readonly Event[];
  /** Commands that show what the board does not, with which each generated game ends. */
  readonly questions?: readonly Event[];
  /** Games that are simpler in ways that leaving commands out cannot reach. */
  simpler?(play: Play<Event>): Iterable<Play<Event>>;

  /** Characters of the board, in an order in which a mistake with one may put the later ones wrong too. */
  readonly causesFirst?: string;
  /** @param theirs The character on each tile of a program's board. */
  explainTile?(turn: TracedTurn<State, F>, tile: Tile, theirs: readonly string[]): TileVerdict | undefined;
  /** The debugger's overlay for each phase of the rules. */
  readonly overlays?: Readonly<Record<string, string>>;

  /** The same input with no white space that `scanf` can do without. */
  readonly unspaced?: (input: string) => string;
  /** The files from which a program reads its level. Without this, the level comes first in its input. */
  filesFor?(setup: string): Readonly<Record<string, string>>;
  /** For a game whose programs word their own messages: the pictures in what one printed. Only they are judged. */
  readonly boardsIn?: (printed: string) => string[];
}

/** The events that led to a turn, its own included. */
export function eventsUpTo<Event>(last: PlayedTurn<unknown, Event>): Event[] {
  const events: Event[] = [];
  for (let turn = last; turn.previous; turn = turn.previous) events.push(turn.event!);
  return events.reverse();
}

/** What a command would lead to, and the facts that the rules report on the way. */
export function whatIf<State extends object, Event extends GameEvent, F extends Fact>(
  game: Pick<FullGame<State, Event, F>, 'copy' | 'reduce'>,
  before: State,
  event: Event,
): { readonly after: State; readonly facts: readonly F[] } {
  const after = game.copy(before);
  const facts: F[] = [];
  game.reduce(after, event, { detailed: false, report: (fact) => void facts.push(fact) });
  return { after, facts };
}
