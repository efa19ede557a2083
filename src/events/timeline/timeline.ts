import { complete } from '../../core/defaults/complete.ts';
import type { AnyGame, FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Fact, TracedTurn } from '../../core/game/trace.ts';
import { inSlices, type Work } from '../../core/work.ts';
import { type Observer, type Origin, traceTurn, tracing } from '../stream/fold.ts';
import { type Answer, answerSafely, BURST, playSafely, type Turn, turnZero } from '../stream/stream.ts';
import { checkEvents } from './check-events.ts';
import { History } from './history.ts';
import type { MarkSet } from './marks.ts';

/** One game from its start, at any turn. It is immutable: an edit gives a new timeline, computed on demand. */
export class Timeline<
  State extends object = object,
  Event extends GameEvent = GameEvent,
  F extends Fact = Fact,
> {
  private constructor(
    readonly game: FullGame<State, Event, F>,
    readonly setup: string,
    /** The number of commands, which is also the number of the last turn. */
    readonly length: number,
    private readonly history: History<State, Event>,
  ) {}

  static of<State extends object, Event extends GameEvent, F extends Fact>(
    given: AnyGame<State, Event, F>,
    events: readonly Event[] = [],
    setup = '',
  ): Timeline<State, Event, F> {
    const game = complete(given);
    return new Timeline(game, setup, 0, History.from(game, turnZero(game, setup).state)).append(events);
  }

  /** The command that led to a turn. */
  eventAt(turn: number): Event | undefined {
    return turn <= this.length ? this.history.eventAt(turn - 1) : undefined;
  }

  /** The commands that lead from one turn to another. */
  events(from = 0, to = this.length): Event[] {
    return this.history.events(Math.max(from, 0), Math.min(to, this.length));
  }

  stateAt(turn: number): State {
    return this.history.stateAt(this.checked(turn));
  }

  marksAt(turn: number): MarkSet {
    return this.history.marksAt(this.checked(turn));
  }

  /** The first turn from `first` to `last` that has any of some marks. */
  firstMarked(marks: MarkSet, first: number, last: number): number | undefined {
    return this.history.firstMarked(marks, first, this.checked(last));
  }

  originAt(turn: number): Origin<State> {
    return { number: turn, state: this.stateAt(turn) };
  }

  turnAt(turn: number): Turn<State, Event> {
    return [...this.turns(turn, this.checked(turn))][0]!;
  }

  /** Each turn from `first` to `last`, with what it printed. */
  *turns(first = 0, last = this.length): Generator<Turn<State, Event>> {
    if (first === 0) yield turnZero(this.game, this.setup);
    let origin = this.originAt(Math.max(first - 1, 0));
    while (origin.number < Math.min(last, this.length)) {
      const events = this.events(origin.number, Math.min(origin.number + BURST, last));
      for (const turns of playSafely(this.game, origin, events)) {
        yield* turns;
        origin = turns.at(-1)!;
      }
    }
  }

  /** What each turn from `first` on printed, in bursts. It is quicker than `turns`. */
  *answers(first = 0): Generator<readonly Answer[]> {
    if (first === 0) yield [turnZero(this.game, this.setup)];
    let origin: Origin = this.originAt(Math.max(first - 1, 0));
    while (origin.number < this.length) {
      const events = this.events(origin.number, origin.number + BURST);
      origin = yield* answerSafely(this.game, origin, events);
    }
  }

  /** Plays one turn, keeping all that the rules report. */
  trace(turn: number): TracedTurn<State, F> {
    const before = this.stateAt(Math.max(this.checked(turn) - 1, 0));
    if (turn <= this.ready) return traceTurn(this.game, before, this.eventAt(turn));
    // A new turn is watched as it is played into the cache, and so is played once.
    const { moments, observer } = tracing(this.game, before);
    this.history.playTo(turn, observer);
    return { before, moments, after: this.stateAt(turn) };
  }

  append(events: readonly Event[]): Timeline<State, Event, F> {
    checkEvents(this.game, events);
    return this.extended(events);
  }

  /** Appends events that the game's own syntax gave, and plays them at once for a watcher to see. */
  playOn(events: readonly Event[], watcher: Observer<State, Event>): Timeline<State, Event, F> {
    const extended = this.extended(events);
    extended.history.playTo(this.length);
    extended.history.playTo(extended.length, watcher);
    return extended;
  }

  /** Replaces `removed` commands after a turn with others. */
  splice(after: number, removed: number, events: readonly Event[] = []): Timeline<State, Event, F> {
    if (!(removed >= 0 && Math.floor(removed) === removed))
      throw new RangeError(`Expected to remove 0 or more commands, but got ${removed}.`);
    const rest = events.concat(this.events(after + removed));
    // What a program printed holds only for the past that it had.
    return this.until(after).append(
      this.game.appearance ? rest.map((event) => ({ ...event, printed: undefined })) : rest,
    );
  }

  /** How many commands this and another have in common from the start. */
  shared(other: Timeline<State, Event, F>): number {
    return this.history.shared(other.history, Math.min(this.length, other.length));
  }

  /** The timeline that stops at a turn. */
  until(turn: number): Timeline<State, Event, F> {
    return this.take(this.checked(turn), this.history);
  }

  /** The last turn that can be had without playing any further. */
  get ready(): number {
    return Math.min(this.history.played, this.length);
  }

  /** Plays to a turn a slice at a time, for callers that must stay responsive. */
  *prepare(turn = this.length): Work<void> {
    yield* inSlices(this.ready, turn, (_, to) => void this.stateAt(to));
  }

  private extended(events: readonly Event[]): Timeline<State, Event, F> {
    if (events.length === 0) return this;
    const history = this.history.length > this.length ? this.history.fork(this.length) : this.history;
    history.append(events);
    return this.take(history.length, history);
  }

  private take(length: number, history: History<State, Event>): Timeline<State, Event, F> {
    return new Timeline(this.game, this.setup, length, history);
  }

  private checked(turn: number): number {
    if (Number.isInteger(turn) && turn >= 0 && turn <= this.length) return turn;
    throw new RangeError(`Expected a turn from 0 to ${this.length}, but got ${turn}.`);
  }
}
