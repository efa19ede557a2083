import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import { InputError } from '../../core/input-error.ts';
import { Disagreements } from '../recording/disagreements.ts';
import { OutputLog } from '../recording/output-log.ts';
import type { Bookmark, Branch } from '../recording/recording.ts';
import { harmless, type Output, OutputCollector, sameOutput } from '../stream/output.ts';
import type { Timeline } from '../timeline/timeline.ts';

/** A line of a recording that disagrees with today's rules. */
export interface StaleLine {
  readonly line: number;
  readonly branch: string;
  /** What today's rules print. */
  readonly output: Output;
}

/** Those who want something of a recording's turns as they are read. */
export interface TurnWatchers {
  /** Is told of each stale line, and says whether to remember what that recorded. */
  readonly onStale?: (stale: StaleLine) => boolean;
  /** Is told which line holds each turn. */
  readonly onTurnLine?: (branch: string, turn: number, line: number) => void;
  /** Is given what each turn of the main line recorded, made safe for a terminal. */
  readonly onMainTurn?: (output: Output, game: FullGame) => void;
}

/** Few enough that what they recorded is collected young. */
const MOST_WAITING = 256;

/** Grows a branch from a recording, checking each turn on the way in and keeping only what differs. */
export class BranchBuilder {
  readonly bookmarks: Bookmark[] = [];
  /** The lines of the turns from a quit on. */
  readonly afterLeaving: number[] = [];
  private readonly log = new OutputLog();
  private events: GameEvent[] = [];
  private recorded: Output[] = [];
  private lines: number[] = [];

  constructor(
    private readonly name: string,
    public timeline: Timeline,
    private readonly watchers: TurnWatchers = {},
    private readonly inherited = new Disagreements(),
  ) {}

  /** Checks turn 0. */
  begin(recorded: Output, line: number): void {
    this.check(0, recorded, this.timeline.turnAt(0).output, line);
  }

  add(event: GameEvent, recorded: Output, line: number): void {
    this.recorded.push(recorded);
    this.lines.push(line);
    if (this.events.push(event) === MOST_WAITING) this.flush();
  }

  /** Plays the turns that wait. If the game's own code fails, the branch ends before that turn. */
  flush(): void {
    const { timeline, events, recorded, lines } = this;
    if (events.length === 0) return;
    [this.events, this.recorded, this.lines] = [[], [], []];
    const { game } = timeline;
    const trace = new OutputCollector(game);
    let played = 0;
    const afterEvent = (state: object): void => {
      this.check(timeline.length + played + 1, recorded[played]!, trace.take(), lines[played]!);
      if (game.status(state) === 'left') this.afterLeaving.push(lines[played]!);
      played++;
    };
    try {
      this.timeline = timeline.playOn(events, { trace, afterEvent });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.timeline = timeline.append(events.slice(0, played));
      throw new UnplayableLine(error.reason, lines[played]);
    }
  }

  /** A branch that leaves this one after a turn. */
  fork(name: string, after: number): BranchBuilder {
    return new BranchBuilder(
      name,
      this.timeline.until(after),
      { ...this.watchers, onMainTurn: undefined },
      Disagreements.soFarIn(this.log).between(1, after),
    );
  }

  build(): Branch {
    const { name, timeline } = this;
    // The first release left a bookmark past the end when it dropped a final quit.
    const bookmarks = this.bookmarks.map((each) =>
      each.turn > timeline.length ? { ...each, turn: timeline.length } : each,
    );
    return {
      name,
      timeline,
      bookmarks,
      disagreements: this.inherited.followedBy(Disagreements.soFarIn(this.log)).asMap(),
    };
  }

  private check(turn: number, recorded: Output, output: Output, line: number): void {
    const { game } = this.timeline;
    const { onStale, onTurnLine, onMainTurn } = this.watchers;
    onTurnLine?.(this.name, turn, line);
    const agrees = sameOutput(recorded, output);
    if (!agrees && (onStale?.({ line, branch: this.name, output }) ?? true)) this.log.add(turn, recorded);
    onMainTurn?.(agrees && !game.appearance ? output : harmless(game, recorded), game);
  }
}

/** A line that is well formed, but at which the game's own code failed. */
export class UnplayableLine extends InputError {}
