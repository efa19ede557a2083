import { statSync } from 'node:fs';
import { from, lastValueFrom, mergeMap } from 'rxjs';
import { version } from '../../../package.json';
import { type MarkOptions, markProgram } from '../../check/marks.ts';
import type { ExpectedRun } from '../../check/reference.ts';
import { findCompiler } from '../../programs/compiling/compile.ts';
import { CannotStart } from '../../programs/running/runner.ts';
import type { RulesReference } from '../../references/rules.ts';
import { Cache } from './cache.ts';
import type { Entry } from './class-folder.ts';
import type { Examined, Result } from './gradebook.ts';
import { proveCompiler, type Surroundings, withProgram } from './open-submission.ts';
import { readSubmission, type Submission, Unmarkable } from './submission.ts';

export interface MarkerOptions
  extends Surroundings, Pick<MarkOptions, 'weights' | 'exact' | 'timeoutMilliseconds'> {
  /** Runs at a time, over all submissions. */
  readonly jobs: number;
  /** The code of an outside game, as marks change with it. */
  readonly gameCode: string | undefined;
}

/** Marks submissions, each unless it was marked before under the same conditions. */
export class Marker {
  private readonly cache: Cache<Examined>;
  /** A result with gaps was marked without some tool. It stands only once the tool is seen to be missing still. */
  private lacksTools = false;
  private compilerWorks: Promise<void> | undefined;

  constructor(
    private readonly reference: RulesReference,
    private readonly suite: readonly ExpectedRun[],
    private readonly options: MarkerOptions,
  ) {
    const { weights, exact, timeoutMilliseconds, gameCode, sandbox } = options;
    const caverun = [version, stampOf(import.meta.filename)];
    this.cache = new Cache(
      JSON.stringify([caverun, reference.game.id, gameCode, weights, exact, timeoutMilliseconds, !sandbox]),
    );
  }

  /** Gives each result as it comes, so that only what `take` keeps of it stays in memory. */
  async markAll(entries: readonly Entry[], take: (result: Result) => Promise<void>): Promise<void> {
    const { jobs } = this.options;
    const each = Math.ceil(jobs / entries.length);
    const markOne = async (entry: Entry): Promise<void> => take(await this.mark(entry, each));
    await lastValueFrom(from(entries).pipe(mergeMap(markOne, jobs)));
  }

  private async mark({ name, path }: Entry, jobs: number): Promise<Result> {
    try {
      const submission = readSubmission(path);
      const compiler = submission.kind === 'source' ? findCompiler(this.options.compiler) : undefined;
      const key = this.cache.keyOf(submission, compiler ? `${compiler} ${stampOf(compiler)}` : '');
      const known = this.cache.recall(key);
      if (known && (known.gaps.length === 0 || this.lacksTools)) return { ...known, name, isFromCache: true };
      const marks = await this.examine(submission, jobs);
      this.lacksTools ||= marks.gaps.length > 0;
      this.cache.keep(key, marks);
      return { ...marks, name, isFromCache: false };
    } catch (error) {
      if (error instanceof CannotStart)
        return unmarked(name, new Unmarkable(`It cannot be run: ${error.why}.`));
      if (!(error instanceof Unmarkable)) throw error;
      if (error.details) await (this.compilerWorks ??= proveCompiler(this.options));
      return unmarked(name, error);
    }
  }

  private examine(submission: Submission, jobs: number): Promise<Examined> {
    const { weights, exact, timeoutMilliseconds } = this.options;
    return withProgram(submission, this.options, async (program) => {
      const marks = await markProgram(this.reference, this.suite, program, {
        weights,
        exact,
        timeoutMilliseconds,
        jobs,
      });
      return { ...marks, gaps: program.notes };
    });
  }
}

function unmarked(name: string, { message, details }: Unmarkable): Result {
  return {
    name,
    mark: 0,
    stages: [],
    mistakes: [],
    lost: [],
    gaps: [],
    problem: { reason: message, details },
    isFromCache: false,
  };
}

function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${mtimeMs}`;
}
