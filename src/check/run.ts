import type { SourceLine } from '../core/program/inside.ts';

/** The name and text of each file that a run finds in a scratch folder of its own. */
export type RunFiles = Readonly<Record<string, string>>;

/** All that a program is given for one run. */
export interface Job {
  readonly input: string;
  readonly files?: RunFiles | undefined;
  readonly limits: RunLimits;
  /** Asks how a program that we compiled reads its input. `probe` is a number in that to follow. */
  readonly study?: { readonly probe?: number | undefined } | undefined;
  /** Has it write down the steps of some turns in place of their features, and stop. `blocks` keeps to only those. */
  readonly follow?: { readonly from: number; readonly to: number; readonly blocks?: readonly number[] };
  /** Which change a trial build is to make. */
  readonly trial?: number;
}

export interface Study {
  /**
   * For each byte of input that was read, and then for its end if that was reached: the same number wherever the same
   * calls asked for it. It is 0 in the middle of a value.
   */
  readonly sites: Uint32Array;
  /** Those that the probe was compared with. */
  readonly constants: readonly number[];
}

export interface RunLimits {
  /** What a quick program is allowed. A slow one is given more, and a time-out is confirmed before it is reported. */
  readonly milliseconds: number;
  readonly outputBytes: number;
}

export const USUAL_TIMEOUT_MILLISECONDS = 3000;

/** Room for a program's own debugging lines. */
const SPARE_BYTES = { aRun: 2 ** 16, aLine: 2 ** 12 };

/** The job for some input, with limits that suit the length of the right output. */
export function jobOf(
  { input, files }: Omit<Job, 'limits'>,
  outputLength: number,
  milliseconds = USUAL_TIMEOUT_MILLISECONDS,
): Job {
  const lines = countLines(input);
  const outputBytes = SPARE_BYTES.aRun + SPARE_BYTES.aLine * lines + 4 * outputLength;
  return { input, files, limits: { milliseconds: milliseconds + lines, outputBytes } };
}

export function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

/** A line of the program's own source, with its text. */
export interface Place {
  readonly source: SourceLine;
  readonly code: string;
}

/** Something that went wrong inside a program, whatever it printed. */
export interface Fault extends Partial<Place> {
  /** A few words, the same for each fault of a kind: `index out of bounds`, `uninitialised variable`. */
  readonly kind: string;
  /** What happened, for a beginner, without the place: `It used index 10 of an array that has 10 elements.` */
  readonly sentence: string;
}

/** What a program did between asking for one line of input and asking for the next. */
export interface RunTurn {
  readonly output: string;
  /** Its branches and comparisons, as numbers that only `Program.placesOf` can read. */
  readonly features: ArrayLike<number> & Iterable<number>;
}

export interface Printout {
  /** After a crash or a time-out, this includes what the program had printed and not yet flushed. */
  readonly stdout: string;
  /**
   * Known only for a program that we compiled. The first is before any input, there is one for each line that it
   * asked for, and one more if it came to the end of input.
   */
  readonly turns?: readonly RunTurn[] | undefined;
}

/** What came of a job, as far as its first fault. */
export interface Run extends Printout {
  readonly stderr: string;
  /** A sanitizer's report is a crash. */
  readonly end: 'exited' | 'crashed' | 'timed out' | 'printed too much';
  /** The exit code, or the name of the signal. */
  readonly status: number | string;
  /** Why it crashed, or where it was when it was stopped. */
  readonly fault?: Fault | undefined;
  /** Whether it was the clock that stopped it. Counted work stops a loop far sooner. */
  readonly wasSlow?: boolean;
  /** A sanitizer lets a program go on after most faults. This is all that it then printed, from the start. */
  readonly pastFault?: Printout | undefined;
  readonly study?: Study | undefined;
}

export interface UnsetValue extends Fault {
  /** Whether the output depends on what the variable happened to hold. If not, it may still be the cause. */
  readonly changesOutput: boolean;
  readonly variable?: string | undefined;
}

/** The program, with one small change at a place. */
export interface Trial extends Place {
  /** Whether it only forces a test one way, which may mend one game but is hardly ever right. */
  readonly isBlunt: boolean;
  /** It is given little time, and a fault is not looked into. */
  run(job: Job): Promise<Run>;
}

/** The program under test. Its optional members are slower ways to look at it, for a few chosen jobs. */
export interface Program {
  readonly run: (job: Job) => Promise<Run>;
  /** How many runs at a time keep the cores busy. */
  readonly jobs?: number;
  /** Runs it in a new process, with other addresses, and at a time that no earlier run has seen. */
  runAfresh?(job: Job): Promise<Run>;
  /**
   * Gives it each line only when it has fallen quiet, as a player would. Undefined if that cannot be told.
   * @param firstAnswer The first turn in which it should print, by when it has surely started.
   */
  runLineByLine?(job: Job, firstAnswer: number): Promise<Printout | undefined>;
  readonly placesOf?: (features: readonly number[]) => Promise<(Place | undefined)[]>;
  /** The lines of its source that hold some text. */
  linesWith?(text: string): Place[];
  /** Small changes to its source, in the functions that some features are in, which can be tried without a compile each. */
  trialsIn?(features: readonly number[], isOfFault: boolean): Promise<Trial[]>;
  /**
   * The first use of an uninitialised variable. Only source code can show one.
   * @param isOneOfMany Whether to spend no more than a few runs' time on a job that shows no sign of one.
   */
  findUnsetValue?(job: Job, isOneOfMany?: boolean): Promise<UnsetValue | undefined>;
}

const BAD_ENDINGS = {
  crashed: { verb: 'crashed', sentence: 'It crashed.' },
  'timed out': {
    verb: 'hung',
    sentence: 'It kept running, and was stopped. Look for a loop that never ends.',
  },
  'printed too much': {
    verb: 'printed without end',
    sentence: 'It kept printing, and was stopped. Look for a loop that never ends.',
  },
  exited: { verb: 'ended', sentence: 'It ended with more still to print.' },
};

/** How a run ended, given that it should not have: as a verb in the past tense, and as a sentence. */
export function describeEnd({ end, fault }: Pick<Run, 'end' | 'fault'>): { verb: string; sentence: string } {
  const { verb, sentence } = BAD_ENDINGS[end];
  return { verb, sentence: fault?.sentence ?? sentence };
}
