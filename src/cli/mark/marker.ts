import { createHash } from 'node:crypto';
import { from, lastValueFrom, mergeMap } from 'rxjs';
import { type MarkOptions, markProgram } from '../../check/marks.ts';
import type { ExpectedRun } from '../../check/reference.ts';
import { findToolchain } from '../../programs/compiling/toolchain.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { Cache, stampOf } from '../files/cache.ts';
import { insideOf } from '../inside/game-inside.ts';
import type { Examined, Provenance, SubmissionResult } from './gradebook.ts';
import type { Entry } from './handed-in/class-list.ts';
import { hashOf, readSubmission, type Submission } from './handed-in/submission.ts';
import { Machine, type Surroundings } from './machine.ts';
import { Unmarkable } from './unmarkable.ts';

export interface MarkerOptions
  extends Surroundings, Pick<MarkOptions, 'weights' | 'exact' | 'timeoutMilliseconds'> {
  /** Runs at a time, over all submissions. */
  readonly jobs: number;
  /** Whether each mistake is to have a page, which holds the lines that ran. */
  readonly hasPages: boolean;
  /** The code of an outside game, as marks change with it. */
  readonly gameCode: string | undefined;
}

/** Marks submissions, each unless it was marked before under the same conditions. */
export class Marker {
  private readonly cache = new Cache<Examined>('marks');
  private readonly conditions: unknown;
  private readonly machine: Machine;
  private readonly suiteHash: string;
  /** A result with gaps was marked without some tool. It stands only once the tool is seen to be missing still. */
  private lacksTools = false;

  constructor(
    private readonly reference: GameReference,
    private readonly suite: readonly ExpectedRun[],
    private readonly options: MarkerOptions,
  ) {
    const { weights, exact, timeoutMilliseconds, gameCode, sandbox } = options;
    const cases = suite.map(({ case: { stage, tested }, input, files, output }) => [
      stage,
      tested,
      input,
      files,
      output,
    ]);
    this.suiteHash = createHash('sha256').update(JSON.stringify(cases)).digest('hex');
    const marking = [
      this.suiteHash,
      suite.map((each) => each.case.title),
      weights,
      exact,
      timeoutMilliseconds,
    ];
    this.conditions = [reference.game.id, reference.game.appearance, gameCode, marking, !sandbox];
    this.machine = new Machine(options);
  }

  /** Gives each result as it comes, so that only what `take` keeps of it stays in memory. */
  async markAll(entries: readonly Entry[], take: (result: SubmissionResult) => Promise<void>): Promise<void> {
    const { jobs } = this.options;
    // The last few have the cores to themselves.
    const markOne = async (entry: Entry, index: number): Promise<void> =>
      take(await this.mark(entry, Math.ceil(jobs / (entries.length - index))));
    await lastValueFrom(from(entries).pipe(mergeMap(markOne, jobs)));
  }

  private async mark(entry: Entry, jobs: number): Promise<SubmissionResult> {
    let provenance: Provenance = { suiteHash: this.suiteHash };
    const about = { name: entry.name, isFromCache: false, rivals: [] as readonly string[] };
    try {
      const submission = await readSubmission(entry, this.reference.sourceName);
      const compiler = submission.kind === 'source' ? await findToolchain(this.options.compiler) : undefined;
      const { main: file, files, rivals } = submission;
      const source = { file, files: [...files.keys()], sourceHash: hashOf(submission) };
      [provenance, about.rivals] = [{ ...source, compiler: compiler?.name, ...provenance }, rivals];

      const key = this.cache.keyOf(
        [this.conditions, compiler && [compiler.name, stampOf(compiler.path)], file],
        files,
      );
      const known = this.cache.recall(key);
      const lacksPages = this.options.hasPages && compiler && !known?.hasPages && known?.mistakes.length;
      if (known && !lacksPages && (known.gaps.length === 0 || this.lacksTools))
        return { ...known, ...about, provenance, isFromCache: true };
      const marks = await this.examine(submission, jobs);
      this.lacksTools ||= marks.gaps.length > 0;
      this.cache.keep(key, marks);
      return { ...marks, ...about, provenance };
    } catch (error) {
      if (!(error instanceof Unmarkable)) throw error;
      const { mark, message: reason, details } = error;
      const nothing = { stages: [], mistakes: [], lost: [], gaps: [] };
      return { ...nothing, ...about, provenance, mark, problem: { reason, details } };
    }
  }

  private examine(submission: Submission, jobs: number): Promise<Examined> {
    const { weights, exact, timeoutMilliseconds, hasPages } = this.options;
    return this.machine.withProgram(submission, async (program) => {
      const options = { weights, exact, timeoutMilliseconds, jobs };
      const marks = await markProgram(this.reference, this.suite, program, options);
      // This is also how a run ends when the machine has no memory or no process to spare.
      if (marks.mistakes.some(({ run }) => run.end === 'crashed' && run.status === 'SIGKILL'))
        await this.machine.prove(submission.kind);
      const mistakes = [];
      for (const mistake of marks.mistakes)
        mistakes.push({
          ...mistake,
          inside: hasPages ? await insideOf(this.reference, program, mistake) : undefined,
        });
      return { ...marks, mistakes, gaps: program.notes, hasPages };
    });
  }
}
