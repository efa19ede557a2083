import { describeEnd, type Fault, type Job, type Place, type Printout, type Run } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import type { SourceLine } from '../../core/program/inside.ts';
import { ENDLESS_LOOP, ENDLESS_RECURSION, wordsFor } from '../faults/fault-words.ts';
import { readReport, type Report } from '../faults/reports.ts';
import type { RawRun } from '../processes/lane.ts';
import type { Lanes } from '../processes/lanes.ts';
import { HAS_SHELL, launchFailure, type Manner } from '../processes/launch.ts';
import type { RunTraceTurn } from '../processes/trace.ts';
import { type Executable, firstPlace, unbuffered, withSanitizerOptions } from './executable.ts';
import { Patience } from './patience.ts';
import { SourceMap } from './source-map.ts';

/** About a million blocks a turn. */
const BRIEF_STEPS = 64;
const BRIEF_MILLISECONDS = 200;
const KEPT_STDERR = 4096;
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
  readonly sourceMap: SourceMap;
  private readonly quick: Executable;
  /** It holds back no output, so none is lost if it dies. */
  private readonly careful: Executable;
  /** It stops at its first fault, and names the lines of the stack. */
  private readonly reporting: Executable;
  private readonly manner: Manner;
  private readonly patience: Patience;
  private readonly places = new Map<string, Promise<Place | undefined>>();

  constructor(
    executable: Executable,
    private readonly lanes: Lanes,
  ) {
    const { hasRuntime } = executable;
    this.quick = withSanitizerOptions(executable, hasRuntime ? 'goes on' : 'stops');
    this.reporting = unbuffered(withSanitizerOptions(executable, 'names lines'));
    this.careful = hasRuntime ? unbuffered(this.quick) : this.reporting;
    this.manner = hasRuntime ? 'by itself' : HAS_SHELL ? 'repeatedly' : 'once';
    this.sourceMap = new SourceMap(executable, lanes);
    this.patience = new Patience(hasRuntime);
  }

  async run(job: Job): Promise<Run> {
    const raw = await this.patience.run(job, (limited, isSecondLook) =>
      isSecondLook ? this.lookAgain(limited) : this.lanes.inTurn(this.quick, this.manner, limited),
    );
    // A crash loses buffered output, and a shell cannot tell a signal from a high exit code.
    const isUnclear = readReport(raw.stderr) ? !this.quick.isSanitized : raw.end === 'crashed';
    const isLookedAt = isUnclear && raw.end !== 'printed too much';
    return this.finish(job, isLookedAt ? await this.lookAgain(this.patience.longest(job)) : raw);
  }

  async runInNewProcess(job: Job): Promise<Run> {
    return this.finish(job, await this.lanes.once(this.quick, this.patience.longest(job), this.manner));
  }

  /** Gives it little work and no second chance. It is for trials, many of which hang or crash. */
  async runBriefly(job: Job): Promise<Run> {
    const { stdout, stderr, end, status, trace } = await this.lanes.inTurn(this.quick, this.manner, {
      ...job,
      steps: BRIEF_STEPS,
      limits: { ...job.limits, milliseconds: BRIEF_MILLISECONDS },
    });
    const hasEndedWell = end === 'exited' && !trace?.untilFault;
    return {
      ...printoutOf(stdout, trace?.untilFault ?? trace?.turns),
      stderr,
      status,
      end: hasEndedWell ? 'exited' : 'crashed',
    };
  }

  private lookAgain(job: Job): Promise<RawRun> {
    const { careful, lanes } = this;
    return careful.hasRuntime ? lanes.inTurn(careful, this.manner, job) : lanes.once(careful, job);
  }

  private async finish(job: Job, raw: RawRun): Promise<Run> {
    const { end, status, stderr, trace } = raw;
    const failure = launchFailure(raw);
    if (failure) throw new CannotStart(this.quick.command[0], failure);
    const report = readReport(stderr);
    const whole = printoutOf(raw.stdout, trace?.turns);
    // A report is full of addresses that differ from run to run, and the fault says what it means.
    const run = {
      ...whole,
      study: trace?.study,
      status,
      stderr: (report?.before ?? stderr).slice(0, KEPT_STDERR),
    };
    if (report) {
      const fault = { ...wordsFor(report.headline), ...(await this.placeOf(report, job)) };
      const cut = trace?.untilFault && { ...printoutOf(raw.stdout, trace.untilFault), pastFault: whole };
      return { ...run, ...cut, end: 'crashed', status: status || 1, fault, wasSlow: raw.wasSlow };
    }
    if (end === 'exited') return { ...run, end };
    if (end === 'timed out' || end === 'printed too much')
      return { ...run, end, status: 'SIGKILL', fault: await this.loopOf(raw, end), wasSlow: raw.wasSlow };
    const { kind, sentence } = wordsFor(end === 'crashed' ? `${status}` : end);
    const isForeign = !this.quick.hasRuntime && !this.quick.isSanitized && end === 'crashed';
    const fault = { kind, sentence: isForeign ? `${sentence} ${FOR_THE_LINE}` : sentence };
    return { ...run, end: 'crashed', fault };
  }

  /** A loop is known by its first line. */
  private async loopOf({ trace }: RawRun, end: Run['end']): Promise<Fault | undefined> {
    const places = await this.sourceMap.placesAt(trace?.lastBlocks ?? []);
    const [first] = places
      .filter((place) => place !== undefined)
      .sort((a, b) => a.source.line - b.source.line);
    return first && { kind: ENDLESS_LOOP, sentence: describeEnd({ end }).sentence, ...first };
  }

  /** A report from a quick run has no lines. If its addresses give none, the first of each kind is run again. */
  private placeOf(report: Report, job: Job): Promise<Place | undefined> {
    const withLines = async (): Promise<readonly SourceLine[]> => {
      const mapped = this.quick.hasRuntime ? await this.sourceMap.placesAt(report.addresses) : [];
      if (mapped.some(Boolean)) return mapped.flatMap((place) => place?.source ?? []);
      const { stderr } = await this.lanes.once(this.reporting, this.patience.longest(job));
      return readReport(stderr)?.places ?? [];
    };
    const find = async (): Promise<Place | undefined> => {
      const places = report.places.length > 0 ? report.places : await withLines();
      if (wordsFor(report.headline).kind !== ENDLESS_RECURSION) return firstPlace(this.quick, places);
      const cycle = places.slice(CHANCE_FRAMES, -CHANCE_FRAMES).sort((a, b) => a.line - b.line);
      return firstPlace(this.quick, [...cycle, ...places]);
    };
    if (!this.places.has(report.signature)) this.places.set(report.signature, find());
    return this.places.get(report.signature)!;
  }
}

function printoutOf(bytes: Buffer, traced: readonly RunTraceTurn[] | undefined): Printout {
  if (!traced) return { stdout: bytes.toString() };
  let start = 0;
  const turns = traced.map(({ outputEnd, features }) => {
    const from = start;
    start = Math.min(Math.max(outputEnd, from), bytes.length);
    return { output: bytes.toString('utf8', from, start), features };
  });
  return { stdout: turns.map(({ output }) => output).join(''), turns };
}
