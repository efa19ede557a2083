import type { Run } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import { ENDLESS_RECURSION, STUCK, wordsFor } from '../faults/fault-words.ts';
import { readReport, type Report } from '../faults/reports.ts';
import type { Outcome } from '../processes/lane.ts';
import type { Job, Lanes } from '../processes/lanes.ts';
import { HAS_SHELL, launchFailure, type Manner } from '../processes/launch.ts';
import { type Executable, firstPlace, type Place, unbuffered, withSanitizerOptions } from './executable.ts';
import { Turnstile } from './turnstile.ts';

const KEPT_STDERR = 4096;
/** A run that takes this much longer than any before it is put aside, to be run alone. */
const GRACE_MILLISECONDS = 100;
const TIMES_THE_SLOWEST = 10;
/** The innermost frames of an overflowing stack are wherever it happened to run out. */
const CHANCE_FRAMES = 8;

const FOR_THE_LINE = 'If it is in C, name its .c file to be told the line.';

export class CannotStart extends InputError {
  constructor(
    program: string,
    readonly why: string,
  ) {
    super(`cannot run ${program}: ${why}`);
  }
}

/** Runs a program as quickly as it can, and takes a second, slower look at a run that goes wrong. */
export class Runner {
  private readonly quick: Executable;
  private readonly careful: Executable;
  private readonly manner: Manner;
  private readonly turnstile = new Turnstile();
  private readonly places = new Map<string, Promise<Place | undefined>>();
  /** The longest that a run has taken. A program of someone else's making may be slow to start. */
  private slowest: number | undefined;
  private hasHung = false;

  constructor(
    executable: Executable,
    private readonly lanes: Lanes,
  ) {
    const { env, hasRuntime } = executable;
    this.quick = { ...executable, env: withSanitizerOptions(env, false) };
    this.careful = unbuffered({ ...executable, env: withSanitizerOptions(env, true) });
    this.manner = hasRuntime ? 'by itself' : HAS_SHELL ? 'repeatedly' : 'once';
    this.slowest = hasRuntime ? 0 : undefined;
  }

  async run(job: Job): Promise<Run> {
    const first = await this.turnstile.together(() =>
      this.lanes.inTurn(this.quick, this.manner, within(job, this.promptly(job))),
    );
    if (first.end === 'timed out')
      return this.finish(job, await this.turnstile.alone(() => this.confirm(job)));
    // A crash loses buffered output, and a shell cannot tell a signal from a high exit code.
    const isUnclear = readReport(first.stderr) ? !this.quick.isSanitized : first.end === 'crashed';
    return this.finish(job, isUnclear && first.end !== 'printed too much' ? await this.again(job) : first);
  }

  private async confirm(job: Job): Promise<Outcome> {
    // Once a program is known to hang, the whole limit for each case would only keep its author waiting.
    const isKnown = this.hasHung && this.slowest !== undefined;
    const limit = Math.min(this.patiently(job), isKnown ? 3 * this.promptly(job) : Infinity);
    const { isSanitized, hasRuntime } = this.careful;
    const outcome = await this.lanes.once(this.careful, within(job, limit), isSanitized && hasRuntime);
    this.hasHung ||= outcome.end === 'timed out';
    return outcome;
  }

  private again(job: Job): Promise<Outcome> {
    return this.turnstile.together(() => this.lanes.once(this.careful, within(job, this.patiently(job))));
  }

  private promptly(job: Job): number {
    const expected = GRACE_MILLISECONDS + job.input.length / 10 + 3 * (this.slowest ?? 0);
    return Math.min(expected, this.patiently(job));
  }

  private patiently({ limits: { milliseconds } }: Job): number {
    if (this.slowest === undefined) return (this.hasHung ? 1 : 3) * milliseconds;
    return Math.max(milliseconds, TIMES_THE_SLOWEST * this.slowest);
  }

  private async finish(job: Job, outcome: Outcome): Promise<Run> {
    const { end, status, stderr } = outcome;
    const failure = launchFailure(outcome);
    if (failure) throw new CannotStart(this.quick.command[0], failure);
    const report = readReport(stderr);
    // A report is full of addresses that differ from run to run, and the fault says what it means.
    const run = { ...outcome, stderr: (report?.before ?? stderr).slice(0, KEPT_STDERR) };
    if (end === 'printed too much') return { ...run, end, status: 'SIGKILL' };
    if (end === 'timed out') {
      const place = report && firstPlace(this.quick, report.places);
      return { ...run, end, status: 'SIGKILL', ...(place && { fault: { ...STUCK, ...place } }) };
    }
    if (end === 'exited' && !report) {
      this.slowest = Math.max(this.slowest ?? 0, outcome.milliseconds);
      return { ...run, end };
    }
    this.slowest ??= outcome.milliseconds;
    if (report)
      return {
        ...run,
        end: 'crashed',
        fault: { ...wordsFor(report.headline), ...(await this.placeOf(report, job)) },
      };
    const { kind, sentence } = wordsFor(end === 'crashed' ? `${status}` : end);
    const isForeign = !this.quick.hasRuntime && !this.quick.isSanitized && end === 'crashed';
    return {
      ...run,
      end: 'crashed',
      fault: { kind, sentence: isForeign ? `${sentence} ${FOR_THE_LINE}` : sentence },
    };
  }

  /** A report from a quick run has no lines, so the first of each kind is run again to get them. */
  private placeOf(report: Report, job: Job): Promise<Place | undefined> {
    const find = async (): Promise<Place | undefined> => {
      const { places = [] } =
        (report.places.length > 0 ? report : readReport((await this.again(job)).stderr)) ?? {};
      if (wordsFor(report.headline).kind !== ENDLESS_RECURSION) return firstPlace(this.quick, places);
      const cycle = places.slice(CHANCE_FRAMES, -CHANCE_FRAMES).sort((a, b) => a.line - b.line);
      return firstPlace(this.quick, [...cycle, ...places]);
    };
    if (report.places.length > 0) return find();
    if (!this.places.has(report.signature)) this.places.set(report.signature, find());
    return this.places.get(report.signature)!;
  }
}

function within(job: Job, milliseconds: number): Job {
  return { ...job, limits: { ...job.limits, milliseconds } };
}
