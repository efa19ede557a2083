import type { Job } from '../../check/run.ts';
import type { CountedJob, RawRun } from '../processes/lane.ts';
import { BLOCKS_A_STEP } from '../processes/trace.ts';
import { Turnstile } from './turnstile.ts';

/** Makes one attempt at a job. A second look must lose no output if the program is stopped. */
type Attempt = (job: CountedJob, isSecondLook: boolean) => Promise<RawRun>;

/** What a turn is allowed at first. It is about ten boards' worth of ray casting, and takes a few milliseconds. */
const FIRST_STEPS = 16;
/** Turns a time limit into counted work, at about half the pace of a traced program. */
const STEPS_A_MILLISECOND = 100_000 / BLOCKS_A_STEP;
const GRACE_MILLISECONDS = 100;
const TIMES_THE_MOST_SO_FAR = 10;

/**
 * Tells a program that will never stop from one that is slow. Each run gets a short leash, of counted work and of
 * time, that grows with what the program has been seen to need. One that reaches its end is given the whole limit.
 */
export class Patience {
  private readonly turnstile = new Turnstile();
  private steps = FIRST_STEPS;
  /** For each loop that a run was stopped in, the run that was then given the whole limit. */
  private readonly trials = new Map<number, Promise<RawRun>>();
  /** The longest that a run has taken. It is unknown at first for a program that may be slow to start. */
  private slowest: number | undefined;
  private hasHung = false;

  constructor(startsAtOnce: boolean) {
    this.slowest = startsAtOnce ? 0 : undefined;
  }

  async run(job: Job, attempt: Attempt): Promise<RawRun> {
    const prompt = this.within(job, this.promptly(job), this.steps);
    let run = await this.turnstile.together(() => attempt(prompt, false));
    if (run.wasSlow) run = await this.afterTheClock(job, attempt);
    if (run.trace?.stop === 'timed out') run = await this.afterALoop(job, run, attempt);
    if (run.end === 'exited') this.slowest = Math.max(this.slowest ?? 0, run.milliseconds);
    else if (!run.wasSlow) this.slowest ??= run.milliseconds;
    return run;
  }

  /** The job with all the time and work that it is allowed. */
  longest(job: Job): CountedJob {
    return this.within(job, this.patiently(job), job.limits.milliseconds * STEPS_A_MILLISECOND);
  }

  private async afterTheClock(job: Job, attempt: Attempt): Promise<RawRun> {
    // Once a program is known to hang, the whole limit for each case would only keep its author waiting.
    const again = (): Promise<RawRun> => {
      const limit = this.hasHung && this.slowest !== undefined ? 3 * this.promptly(job) : Infinity;
      return attempt(this.within(job, Math.min(limit, this.patiently(job)), this.steps), true);
    };
    const run = await (this.hasHung ? this.turnstile.together(again) : this.turnstile.alone(again));
    this.hasHung ||= run.wasSlow;
    return run;
  }

  /** A loop that has outlasted the whole limit once is taken to be endless from then on. */
  private async afterALoop(job: Job, stopped: RawRun, attempt: Attempt): Promise<RawRun> {
    const loop = Math.min(...stopped.trace!.lastBlocks);
    const known = this.trials.get(loop);
    if (known && isEndless(await known)) return stopped;
    const trial = this.turnstile.together(() => attempt(this.longest(job), false));
    this.trials.set(loop, trial);
    const run = await trial;
    if (isEndless(run)) return stopped;
    const needed = TIMES_THE_MOST_SO_FAR * (run.trace?.busiestTurn ?? 0);
    this.steps = Math.min(Math.max(this.steps, needed), this.longest(job).steps!);
    return run;
  }

  private promptly(job: Job): number {
    const expected = GRACE_MILLISECONDS + job.input.length / 10 + 3 * (this.slowest ?? 0);
    return Math.min(expected + this.steps / STEPS_A_MILLISECOND, this.patiently(job));
  }

  private patiently({ limits: { milliseconds } }: Job): number {
    if (this.slowest === undefined) return (this.hasHung ? 1 : 3) * milliseconds;
    return Math.max(milliseconds, TIMES_THE_MOST_SO_FAR * this.slowest);
  }

  private within(job: Job, milliseconds: number, steps: number): CountedJob {
    return { ...job, limits: { ...job.limits, milliseconds }, steps };
  }
}

const isEndless = ({ end }: RawRun): boolean => end === 'timed out' || end === 'printed too much';
