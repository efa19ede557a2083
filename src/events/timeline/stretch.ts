import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import { fold, type Observer, playEvents } from '../stream/fold.ts';
import { MarkCollector } from './marks.ts';

/** Turns between keyframes: the most that a seek replays. */
const KEYFRAME_GAP = 64;

/** Turns in a full stretch: the most that a fork copies. */
export const STRETCH = 16 * KEYFRAME_GAP;

/**
 * Part of a log, and a cache of what its events led to. The events only ever grow and the cache is filled from
 * them on demand, so nothing in it can go stale. Turns here count from the stretch's own start.
 */
export class Stretch<State extends object, Event extends GameEvent> {
  /** How many events the cache covers. */
  played: number;
  private latest: State | undefined;

  /** @param keyframes Empty until the turns before this stretch have been played. */
  constructor(
    private readonly game: FullGame<State, Event>,
    private readonly firstTurn: number,
    readonly events: Event[] = [],
    private readonly keyframes: State[] = [],
    readonly marks = new Uint8Array(STRETCH),
  ) {
    this.played = Math.max(keyframes.length - 1, 0) * KEYFRAME_GAP;
    this.latest = keyframes.at(-1);
  }

  beginAt(state: State): void {
    if (this.keyframes.length === 0) this.keyframes.push((this.latest = state));
  }

  /** A stretch of its own with the first `kept` events. */
  cut(kept: number): Stretch<State, Event> {
    const keyframes = this.keyframes.slice(0, Math.floor(kept / KEYFRAME_GAP) + 1);
    return new Stretch(this.game, this.firstTurn, this.events.slice(0, kept), keyframes, this.marks.slice());
  }

  /** Only for a turn that has been played. */
  stateAt(turn: number): State {
    if (turn === this.played) return this.latest!;
    const keyframe = Math.floor(turn / KEYFRAME_GAP);
    return fold(this.game, this.keyframes[keyframe]!, this.events.slice(keyframe * KEYFRAME_GAP, turn));
  }

  playTo(turn: number, watcher?: Observer<State, Event>): void {
    if (turn <= this.played) return;
    const trace = new MarkCollector(this.game, watcher?.trace);
    const afterTurn = (number: number, event: Event, state: State, applied: boolean): void => {
      watcher?.afterEvent(state, event, applied);
      this.marks[number - this.firstTurn - 1] = trace.take();
    };
    while (this.played < turn) {
      const nextKeyframe = this.keyframes.length * KEYFRAME_GAP;
      const run = this.events.slice(this.played, Math.min(turn, nextKeyframe));
      const origin = { number: this.firstTurn + this.played, state: this.latest! };
      // If the game throws, the cache stays as it was, so the turns before that one still open.
      this.latest = playEvents(this.game, origin, run, { trace, afterTurn }).state;
      this.played += run.length;
      if (this.played === nextKeyframe) this.keyframes.push(this.latest);
    }
  }
}
