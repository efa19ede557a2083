import type { BoardLine } from '../core/frames/frame.ts';
import type { Random } from '../core/random.ts';
import type { Case, Draft } from './case.ts';
import type { Difference } from './differences/difference.ts';
import type { Feature } from './features.ts';
import type { RunFiles } from './run.ts';

/** Whatever knows the right run for a case. The checker learns all that it knows of a game from this. */
export interface Reference {
  readonly name: string;
  /** In order. The part before a dot is the major stage. */
  readonly stages: readonly string[];
  /** The stage that the program claims to have finished. Nothing later is asked of it. */
  readonly claimed?: string | undefined;
  /** The marks for each major stage. */
  readonly weights: readonly number[];
  /** Each stage's share of the generated cases. The default is 1. */
  readonly shares?: Readonly<Record<string, number>> | undefined;
  /** Without a stored suite, one is distilled when it is needed. */
  readonly suite?: readonly Case[] | undefined;
  /** Glyphs of the board, in an order in which a mistake with one may put the later ones wrong too. */
  readonly glyphs?: readonly string[] | undefined;

  /**
   * The right run for those of a draft's lines that are fair to a program finished up to `limit`, or else to
   * the claimed stage. Undefined if they make no case.
   */
  run(draft: Draft, limit?: string): Promise<ExpectedRun | undefined>;
  /** Set if each run takes a process. Several drafts are then run together, and no case that they make is wasted. */
  readonly isSlowToAsk?: boolean | undefined;
  /** A new draft, made at random from a case or from nothing. Without this, no case is generated. */
  readonly vary?: Vary | undefined;
  /** Drafts that are simpler in ways that leaving lines out cannot reach. */
  simpler?(original: Case): Iterable<Draft>;
  /** The same input with no white space that `scanf` can do without. */
  readonly unspaced?: ((input: string) => string) | undefined;
  /** For a game whose programs word their own messages: the lines of each board in some text. Only they count. */
  readonly boardsIn?: ((printed: string) => string[][]) | undefined;
}

export type Vary = (parent: Case | undefined, limit: string, random: Random) => Draft;

export interface ExpectedRun {
  /** The draft, less the lines that are not fair. */
  readonly case: Case;
  /** All that the program is given: any level, the case's lines, and those that end it. */
  readonly input: string;
  readonly files: RunFiles | undefined;
  /** How many lines of the input are a level, which is read in turn 0. */
  readonly setupLines: number;
  /** The commands, as a recording stores them. */
  readonly log: readonly string[];
  /** The number of the last turn that the debugger shows. */
  readonly lastNumber: number;
  readonly output: string;
  /** One before any command, one for each line, and one for the end of input. */
  readonly turns: readonly ExpectedTurn[];
  /** Whether the stage says nothing of what follows `output`. The turns then stop there. */
  readonly isOpenEnded: boolean;
  /** Set if only the whole output is known for sure, and not where each turn's ends. */
  readonly hasGuessedTurns?: boolean | undefined;
  /** Its beginning, with no ending, for a reference that is slow to ask. Undefined if no case can end at that turn. */
  upTo?(turn: number): ExpectedRun | undefined;
  /** Another run that is right for this case, where the assignment allows two. Its input may differ. */
  alternative?(): ExpectedRun | undefined;
}

export interface ExpectedTurn {
  /** As the debugger numbers it. One that it does not show comes after its last. */
  readonly number: number;
  /** Missing before any command, and empty at the end of input. */
  readonly command: string | undefined;
  readonly output: string;
  /** What a program must print. Where it is nothing, a mistake shows only in a later turn. */
  readonly shows: 'nothing' | 'messages' | 'a board';
  readonly isGameOver: boolean;
  /** The stages whose rules apply in it. */
  readonly stages: readonly string[];
  /** What it did. The clauses come first, and a reference's numbers are below 0, so that none is a program's too. */
  features(): readonly Feature[];
  /** The branches and comparisons behind those. There are few, so the rarest can each be given many tries. */
  readonly leads?: Iterable<number>;
  parts(): readonly Part[];
  /** What the reference can add to the bare facts of a difference. */
  explain?(difference: Difference): Explanation;
}

/** A stretch of a turn's output. */
export type Part =
  /** `name` is shared by all that one rule prints. */
  { readonly text: string; readonly name?: string | undefined } | { readonly board: readonly BoardLine[] };

export interface Explanation {
  /** What is wrong, in words that fit any case that shows it: `A boulder is in the wrong place`. */
  readonly heading?: string | undefined;
  readonly sentence?: string | undefined;
  readonly tile?: number | undefined;
  /** Missing unless one rule plainly bears on it. */
  readonly rule?: string | undefined;
  readonly statement?: string | undefined;
  /** What the rules do in the turn. */
  readonly steps?: readonly string[];
}
