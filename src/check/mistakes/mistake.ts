import type { SuspectLine } from '../../core/program/inside.ts';
import type { Case } from '../case.ts';
import type { PrintedPiece } from '../differences/compare-turn.ts';
import { type BadEnd, type DifferenceKind, isBadEnd } from '../differences/difference.ts';
import type { Place, Run, RunFiles } from '../run.ts';

/** What is really wrong, where that has nothing to do with the rule that seems to be broken. */
export type Cause = 'not started' | 'unset value' | 'unrepeatable' | 'reads white space';

/** One mistake in a program, with the smallest case that shows it. It is plain data. */
export interface Mistake extends Partial<Place> {
  /** The same for the same mistake in any program. */
  readonly id: string;
  readonly stage: string;
  readonly kind: DifferenceKind;
  readonly cause?: Cause | undefined;
  /** What goes wrong and when, in one line with nothing of the program's own in it. */
  readonly title: string;
  /** What it did in this case, and what it should have done. It may take more than one line. */
  readonly sentence: string;
  /** Missing unless one rule plainly bears on it. */
  readonly rule?: string | undefined;
  readonly statement?: string | undefined;
  /** What the rules do in that turn, where it helps to know. */
  readonly steps: readonly string[];

  /** Up to three, likeliest first. */
  readonly suspects: readonly SuspectLine[];

  readonly case: Case;
  readonly input: string;
  readonly files?: RunFiles | undefined;
  /** The commands, as a recording stores them. */
  readonly log: readonly string[];
  /** All that the program should print for `input`, by turn. */
  readonly outputs: readonly string[];
  /** Whether it may print anything after that. */
  readonly isOpenEnded: boolean;
  readonly run: Pick<Run, 'end' | 'status' | 'stderr'>;

  /** As the debugger numbers it. */
  readonly turn: number;
  /** Missing at turn 0. It is empty for the end of input. */
  readonly command?: string | undefined;
  readonly tile?: number | undefined;
  /** The line that differs, on each side. */
  readonly expectedLine?: string | undefined;
  readonly actualLine?: string | undefined;
  /** What the program printed in each turn in which that is not what is due, until it stopped. */
  readonly printed: readonly { readonly turn: number; readonly pieces: readonly PrintedPiece[] }[];
  /** The turn in which it crashed, hung or ended too soon. */
  readonly stoppedIn?: number | undefined;
}

/** The kinds that reports know. */
export function reportedKind({ kind }: Pick<Mistake, 'kind'>): BadEnd | 'wrong output' {
  return isBadEnd(kind) ? kind : 'wrong output';
}
