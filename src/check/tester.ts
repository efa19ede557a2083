import { isBadEnd } from './differences/difference.ts';
import { Judge, type Result } from './differences/judge.ts';
import { inOrder } from './in-order.ts';
import type { ExpectedRun, Reference } from './reference.ts';
import { type Job, jobOf, type Program, type Run } from './run.ts';

export interface TestOptions {
  /** Whether trailing spaces, blank lines and CRLF count. */
  readonly exact?: boolean | undefined;
  readonly timeoutMilliseconds?: number | undefined;
  /** Runs at a time. It changes no result. */
  readonly jobs?: number | undefined;
}

/** The clock is slow to stop a program, so a stage whose first cases all need it is taken no further. */
const SLOW_CASES_A_STAGE = 3;

/** Runs cases on one program, and holds what comes of them against the reference. */
export class Tester {
  readonly judge: Judge;
  readonly jobs: number;

  /** @param suite The cases that the program is asked to pass, in order of stage. */
  constructor(
    readonly reference: Reference,
    readonly suite: readonly ExpectedRun[],
    readonly program: Program,
    private readonly options: TestOptions,
  ) {
    this.judge = new Judge(reference, suite, options.exact ?? false);
    this.jobs = options.jobs ?? program.jobs ?? 1;
  }

  jobFor(expected: Pick<ExpectedRun, 'input' | 'files' | 'output'>): Job {
    return jobOf(expected, expected.output.length, this.options.timeoutMilliseconds);
  }

  async test(expected: ExpectedRun): Promise<Result> {
    return this.resultOf(expected, await this.program.run(this.jobFor(expected)));
  }

  /** The result of a run, with no other to learn the program's ways from. */
  resultAlone(expected: ExpectedRun, run: Run): Promise<Result> {
    this.judge.study([{ expected, run }]);
    return this.resultOf(expected, run);
  }

  testAll(cases: Iterable<ExpectedRun> | AsyncIterable<ExpectedRun>): AsyncGenerator<Result> {
    return inOrder(cases, (expected) => this.test(expected), this.jobs);
  }

  /** The suite's results, less any cases that were not run. The program's ways are learnt from them. */
  async testSuite(onProgress?: (done: number) => void): Promise<Result[]> {
    const samples: Pick<Result, 'expected' | 'run'>[] = [];
    const isGivenUp = ({ case: { stage } }: ExpectedRun): boolean => {
      const own = samples.filter(({ expected }) => expected.case.stage === stage);
      return own.length >= SLOW_CASES_A_STAGE && own.every(({ run }) => run.wasSlow);
    };
    const play = async (expected: ExpectedRun): Promise<{ expected: ExpectedRun; run: Run | undefined }> => ({
      expected,
      run: isGivenUp(expected) ? undefined : await this.program.run(this.jobFor(expected)),
    });
    // Whether a case counts is settled in order, so that it does not depend on which run ends first.
    for await (const { expected, run } of inOrder(this.suite, play, this.jobs)) {
      if (run && !isGivenUp(expected)) samples.push({ expected, run });
      onProgress?.(samples.length);
    }
    this.judge.study(samples);
    const results: Result[] = [];
    for await (const result of inOrder(
      samples,
      ({ expected, run }) => this.resultOf(expected, run),
      this.jobs,
    ))
      results.push(result);
    return results;
  }

  /** Where the assignment allows two runs, a program is held to the one that it comes nearer to. */
  private async resultOf(expected: ExpectedRun, run: Run): Promise<Result> {
    const result = this.judge.compare(expected, run);
    const other = distanceOf(result) > 0 ? expected.alternative?.() : undefined;
    if (!other) return result;
    const second = this.judge.compare(
      other,
      other.input === expected.input ? run : await this.program.run(this.jobFor(other)),
    );
    return distanceOf(second) < distanceOf(result) ? second : result;
  }
}

/** How wrong a run's output is. A board that is there, though wrong, shows that the program knew to print one. */
function distanceOf({ differences }: Result): number {
  const wrong = differences.filter(({ kind }) => !isBadEnd(kind));
  return wrong.length + wrong.filter(({ kind }) => kind === 'missing board').length;
}
