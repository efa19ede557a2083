import type { Mistake } from '../check/mistakes/mistake.ts';
import type { ExpectedRun, Reference } from '../check/reference.ts';
import type { Job } from '../check/run.ts';
import type { FullGame } from '../core/game/full-game.ts';
import type { Timeline } from '../events/timeline/timeline.ts';

/** A reference whose runs are also games, which the debugger can show. */
export interface GameReference extends Reference {
  readonly game: FullGame;
  /** The name that the assignment gives a program's C file. */
  readonly sourceName: string;
  /** The debugger's overlay for each phase of the rules. */
  readonly overlays?: Readonly<Record<string, string>> | undefined;

  /** The same, for a program that claims to be finished up to a stage. */
  upTo(stage: string): GameReference;
  /** The game in which a mistake shows, as it should have gone. */
  timelineOf(mistake: Mistake): Timeline;
  /** The right run for a timeline's commands, which need not be fair or finished. */
  replay(timeline: Timeline): ExpectedRun;
  /** How a program is given a level: in files, or else at the start of its input. */
  openingOf(setup: string): Omit<Job, 'limits'>;
}
