import { withCommas } from '../../core/words.ts';
import type { Verdict } from '../../events/formats/page.ts';
import type { Branch } from '../../events/recording/recording.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';

/** What someone's program made of a timeline's commands. */
export class ProgramRun {
  private troubled: readonly number[] | undefined;

  constructor(
    readonly timeline: Timeline,
    /** What it printed, at the turns where the rules print something else. */
    readonly disagreements: Branch['disagreements'],
    readonly verdict: Verdict = {},
  ) {}

  /** The turns that differ, and the one that it did not live through, in order. */
  get troubledTurns(): readonly number[] {
    const { stopped } = this.verdict;
    const fatal = stopped ? [Math.min(stopped.turn + 1, this.timeline.length)] : [];
    return (this.troubled ??= [...new Set([...this.disagreements.keys(), ...fatal])].sort((a, b) => a - b));
  }

  /** How it stopped and where, to follow "It": `crashed in turn 3`. */
  get ending(): string | undefined {
    const { stopped } = this.verdict;
    if (!stopped) return undefined;
    const when =
      stopped.turn < this.timeline.length ? `in turn ${withCommas(stopped.turn + 1)}` : 'after its last turn';
    return `${stopped.how} ${when}`;
  }

  /** The last board that it printed up to a turn, unless the rules printed the same. */
  wrongBoardAt(turn: number): string | undefined {
    const boardAt = (each: number): string | undefined => this.disagreements.get(each)?.board;
    const last = this.troubledTurns.findLast((each) => each <= turn && boardAt(each) !== undefined);
    if (last === undefined) return undefined;
    for (const { number, output } of this.timeline.turns(last + 1, turn))
      if (output.board !== undefined && !this.disagreements.has(number)) return undefined;
    return boardAt(last);
  }
}
