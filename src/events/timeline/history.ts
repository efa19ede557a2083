import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Observer } from '../stream/fold.ts';
import type { MarkSet } from './marks.ts';
import { STRETCH, Stretch } from './stretch.ts';

/**
 * A log that only ever grows, in stretches. Timelines that are prefixes of one another share one history, and
 * histories that begin alike share their full stretches, so a branch costs only what is its own.
 */
export class History<State extends object, Event extends GameEvent> {
  /** @param stretches All are full but the last. Those before `reached` have been played to their ends. */
  private constructor(
    private readonly game: FullGame<State, Event>,
    private readonly stretches: Stretch<State, Event>[],
    private reached: number,
  ) {}

  static from<State extends object, Event extends GameEvent>(
    game: FullGame<State, Event>,
    start: State,
  ): History<State, Event> {
    return new History(game, [new Stretch(game, 0, [], [start])], 0);
  }

  get length(): number {
    return (this.stretches.length - 1) * STRETCH + this.stretches.at(-1)!.events.length;
  }

  /** How many events have been played. */
  get played(): number {
    while (this.stretches[this.reached]!.played === STRETCH) this.playTo((this.reached + 1) * STRETCH);
    return this.reached * STRETCH + this.stretches[this.reached]!.played;
  }

  append(events: readonly Event[]): void {
    let last = this.stretches.at(-1)!;
    for (const event of events) {
      if (last.events.push(event) < STRETCH) continue;
      last = new Stretch(this.game, this.stretches.length * STRETCH);
      this.stretches.push(last);
    }
  }

  /** A history of its own with the first `kept` events. */
  fork(kept: number): History<State, Event> {
    const full = stretchOf(kept);
    const stretches = [...this.stretches.slice(0, full), this.stretches[full]!.cut(kept % STRETCH)];
    return new History(this.game, stretches, Math.min(this.reached, full));
  }

  eventAt(index: number): Event | undefined {
    return this.stretches[stretchOf(index)]?.events[index % STRETCH];
  }

  events(from: number, to: number): Event[] {
    const slices: Event[][] = [];
    for (let index = stretchOf(from); index * STRETCH < to; index++) {
      const start = index * STRETCH;
      slices.push(this.stretches[index]!.events.slice(Math.max(from - start, 0), to - start));
    }
    return ([] as Event[]).concat(...slices);
  }

  /** How many of the first `most` events two histories have in common. */
  shared(other: History<State, Event>, most: number): number {
    if (other === this) return most;
    let full = 0;
    while (full < stretchOf(most) && this.stretches[full] === other.stretches[full]) full++;
    for (let index = full * STRETCH; index < most; index++) {
      const [ours, theirs] = [this.eventAt(index)!, other.eventAt(index)!];
      if (ours.name !== theirs.name || !ours.skipped !== !theirs.skipped || ours.printed !== theirs.printed)
        return index;
    }
    return most;
  }

  stateAt(turn: number): State {
    this.playTo(turn);
    return this.stretches[stretchOf(turn)]!.stateAt(turn % STRETCH);
  }

  marksAt(turn: number): MarkSet {
    this.playTo(turn);
    return this.stretches[stretchOf(turn - 1)]?.marks[(turn - 1) % STRETCH] ?? 0;
  }

  firstMarked(marks: MarkSet, first: number, last: number): number | undefined {
    this.playTo(last);
    for (let index = Math.max(first - 1, 0); index < last; index++)
      if (this.stretches[stretchOf(index)]!.marks[index % STRETCH]! & marks) return index + 1;
    return undefined;
  }

  /** @param watcher Sees those of the turns that had not been played. */
  playTo(turn: number, watcher?: Observer<State, Event>): void {
    while (this.reached < stretchOf(turn)) {
      const stretch = this.stretches[this.reached]!;
      stretch.playTo(STRETCH, watcher);
      this.stretches[++this.reached]!.beginAt(stretch.stateAt(STRETCH));
    }
    this.stretches[stretchOf(turn)]!.playTo(turn % STRETCH, watcher);
  }
}

function stretchOf(index: number): number {
  return Math.floor(index / STRETCH);
}
