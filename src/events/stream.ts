import { freeze } from 'immer';
import { concatMap, map, type OperatorFunction, pipe, scan, takeWhile } from 'rxjs';
import { type Fact, type Game, type GameEvent, isOver } from '../core/game.ts';
import { applies, fold, step } from './fold.ts';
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

/** Where a stream carries on from. */
export type Origin<State = object> = Pick<Turn<State>, 'number' | 'state'>;

/** Large enough to spread the cost of a write, small enough that its turns are collected young. */
const BURST = 256;

export function turnZero<State extends object, Event extends GameEvent>(
  game: Game<State, Event>,
  setup = '',
): Turn<State, Event> {
  const state = freeze(game.start(setup), true);
  const printer = new OutputCollector(game);
  game.greet(state, printer);
  return { number: 0, event: undefined, applied: true, state, output: printer.take() };
}

/**
 * The stream: events in, turns out. Both travel in bursts, so that a key press is a burst of one and a piped
 * file is not slowed by a notification and a write for each command.
 */
export function play<State extends object, Event extends GameEvent>(
  game: Game<State, Event>,
  origin: Origin<State>,
): OperatorFunction<readonly Event[], Turn<State, Event>[]> {
  return pipe(
    concatMap(bursts),
    scan((turns: Turn<State, Event>[], events) => playBurst(game, turns.at(-1) ?? origin, events), []),
  );
}

/** Ends a stream with the turn that ends the game. */
export function untilOver<T extends Turn>(game: Game): OperatorFunction<T[], T[]> {
  const ends = (turn: Turn): boolean => isOver(game.status(turn.state));
  return pipe(
    takeWhile((turns: T[]) => !ends(turns.at(-1)!), true),
    map((turns) => (ends(turns.at(-1)!) ? turns.slice(0, turns.findIndex(ends) + 1) : turns)),
  );
}

export function* bursts<Item>(items: readonly Item[]): Generator<readonly Item[]> {
  for (let start = 0; start < items.length; start += BURST) yield items.slice(start, start + BURST);
}

/** The turns that some events lead to. */
export function playBurst<State extends object, Event extends GameEvent>(
  game: Game<State, Event>,
  origin: Origin<State>,
  events: readonly Event[],
): Turn<State, Event>[] {
  const trace = new OutputCollector(game);
  if (events.length === 1) {
    const event = events[0]!;
    const state = step<State, Event, Fact>(game, origin.state, event, trace);
    return [
      {
        number: origin.number + 1,
        event,
        applied: applies(game, origin.state, event),
        state,
        output: trace.take(),
      },
    ];
  }
  const turns: BurstTurn<State, Event>[] = [];
  const last = fold<State, Event, Fact>(game, origin.state, events, {
    trace,
    afterEvent(_, event, applied) {
      turns.push(new BurstTurn(game, turns[turns.length - 1] ?? origin, event, applied, trace.take()));
    },
  });
  turns.at(-1)?.settle(last);
  return turns;
}

/** A turn inside a burst. Most readers want only its output, so its snapshot is made when it is asked for. */
class BurstTurn<State extends object, Event extends GameEvent> implements Turn<State, Event> {
  readonly number: number;
  /** The turn before, until the snapshot is known. */
  private source: Origin<State> | undefined;
  private snapshot: State | undefined = undefined;

  constructor(
    private readonly game: Game<State, Event>,
    previous: Origin<State>,
    readonly event: Event,
    readonly applied: boolean,
    readonly output: Output,
  ) {
    this.number = previous.number + 1;
    this.source = previous;
  }

  get state(): State {
    return this.snapshot ?? this.settle(step(this.game, this.source!.state, this.event));
  }

  settle(state: State): State {
    this.source = undefined;
    return (this.snapshot = state);
  }
}

/** The same turn, having printed something else. */
export function withOutput<State, Event>(turn: Turn<State, Event>, output: Output): Turn<State, Event> {
  return { number: turn.number, event: turn.event, applied: turn.applied, state: turn.state, output };
}
