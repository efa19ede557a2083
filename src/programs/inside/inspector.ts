import memoizeOne from 'memoize-one';
import type { Job, Program } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import {
  type Change,
  changedPaths,
  changesIn,
  type Path,
  sameLine,
  type SourceFile,
  type SourceLine,
  type TurnInside,
  valueAt,
  type Variables,
  type Write,
} from '../../core/program/inside.ts';
import { findExecutable } from '../processes/find-executable.ts';
import type { Executable } from '../running/executable.ts';
import type { CSource } from './c-source.ts';
import type { Listing } from './listing.ts';
import { Replay, type Span } from './replay.ts';
import { followTurn } from './steps.ts';

const NO_GDB = 'Install gdb to see the variables: sudo apt install gdb.';
const NO_LISTING = 'Install binutils to see the lines that ran: sudo apt install binutils.';
const IN_A_SANDBOX = 'To see the variables, run caverun debug on this input and your program.';
const NOT_PLAYED = 'The program did not play this turn.';
const MOST_VALUES_TO_WATCH = 12;
const MOST_PATHS = 100;

/** Looks inside a program that we compiled, by playing its game again. Turns are the program's own. */
export class ProgramInspector {
  private replay: Replay | undefined;
  private isClosed = false;
  /** There is one gdb, so its questions take turns. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly program: Pick<Program, 'run'>,
    private readonly executable: Executable,
    private readonly sources: readonly CSource[],
    private readonly listing: Listing | undefined,
  ) {}

  readonly files = memoizeOne((): SourceFile[] => this.sources.map((source) => source.highlighted()));

  async turn(job: Job, span: Span): Promise<TurnInside> {
    const [steps, variables] = await Promise.all([this.steps(job, span), this.variables(job, span)]);
    return { ...variables, ...steps };
  }

  /** All but the variables. */
  async steps(job: Job, { from, to }: Span): Promise<TurnInside> {
    const { listing } = this;
    if (!listing) return { lines: [], calls: [], output: [], remark: NO_LISTING };
    const { turns = [], fault } = await this.program.run({ ...job, follow: { from, to } });
    const own = turns.slice(from, to + 1);
    if (own.length === 0) return { lines: [], calls: [], output: [], remark: NOT_PLAYED };
    return followTurn(listing, own, turns[from - 1], fault?.source);
  }

  async turnsThatRan(job: Job, line: SourceLine): Promise<number[]> {
    const { listing } = this;
    const blocks = listing?.blocksWith(line) ?? [];
    if (!listing || blocks.length === 0) return [];
    const { turns = [], fault } = await this.program.run({
      ...job,
      follow: { from: 0, to: 2 ** 31, blocks },
    });
    return [...turns.keys()].filter((turn) =>
      followTurn(listing, [{ ...turns[turn]!, output: '' }], turns[turn - 1], fault?.source).lines.some(
        (each) => sameLine(each, line),
      ),
    );
  }

  /** Every value of a variable that is listed at a turn. It has a gdb of its own, as it may take a while. */
  async history(job: Job, turn: number, path: Path, isWanted: () => boolean): Promise<Change[]> {
    const replay = this.newReplay();
    return replay
      .valuesOf(job, turn, path, isWanted)
      .then(changesIn)
      .finally(() => replay.close());
  }

  /** The lines that changed a value, or the first few of its members that are not as they were. */
  writes(job: Job, { from, to }: Span, path: Path): Promise<Write[]> {
    return this.withReplay(async (replay) => {
      const old = from > 0 ? valueAt((await replay.snapshotAt(job, from - 1))?.variables, path) : undefined;
      const value = valueAt((await replay.snapshotAt(job, to))?.variables, path);
      const paths = [...changedPaths(value, old, path)].filter(
        (each) => valueAt(old, each.slice(path.length)) !== undefined,
      );
      return replay.writesTo(job, { from, to }, paths.slice(0, MOST_PATHS), MOST_VALUES_TO_WATCH);
    });
  }

  close(): void {
    this.isClosed = true;
    this.replay?.close();
  }

  private variables(
    job: Job,
    { from, to }: Span,
  ): Promise<Pick<TurnInside, 'variables' | 'before' | 'remark'>> {
    return this.withReplay(async (replay) => {
      const at = async (turn: number): Promise<Variables | undefined> =>
        turn < 0 ? undefined : (await replay.snapshotAt(job, turn))?.variables;
      return { before: await at(from - 1), variables: await at(to) };
    }).catch((error: unknown) => {
      if (error instanceof InputError) return { remark: error.message };
      throw error;
    });
  }

  private newReplay(): Replay {
    const gdb = findExecutable('gdb');
    if (this.isClosed) throw new InputError('the program was stopped');
    if (this.executable.sandbox) throw new InputError(IN_A_SANDBOX);
    if (!gdb) throw new InputError(NO_GDB);
    const globals = [...new Set(this.sources.flatMap((source) => source.globals()))];
    return new Replay(gdb, this.executable, { globals, endsOfMain: this.listing?.endsOfMain ?? [] });
  }

  private withReplay<Result>(work: (replay: Replay) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => {
      if (this.replay?.isClosed) this.replay.close();
      if (!this.replay || this.replay.isClosed) this.replay = this.newReplay();
      return work(this.replay);
    });
    this.queue = result.catch(() => {});
    return result;
  }
}
