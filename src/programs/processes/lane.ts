import type { ChildProcess } from 'node:child_process';
import type { Job, Run, RunLimits } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import { onStop } from '../../system/stopping.ts';
import { checkDisk } from './disk.ts';
import { bytesOf, LaneFiles, sizeOf } from './lane-files.ts';
import { channelOf, type Invocation, launch, type Manner, statusOf, stop } from './launch.ts';
import { type ProcessFacts, processTree } from './process-tree.ts';
import { SANDBOX_LIMITS } from './sandbox.ts';
import { Stopwatch, TICK_MILLISECONDS } from './stopwatch.ts';
import { readTrace, resetTrace, type RunTrace } from './trace.ts';

/** A job, and how many steps of counted work each of its turns may take. */
export interface CountedJob extends Job {
  readonly steps?: number;
}

/** A run before anything is made of it. */
export interface RawRun extends Pick<Run, 'stderr' | 'status'> {
  readonly stdout: Buffer;
  readonly end: Run['end'] | 'used too much memory' | 'started too many processes';
  readonly milliseconds: number;
  /** Whether the clock stopped it. */
  readonly wasSlow: boolean;
  readonly trace: RunTrace | undefined;
}

const MEMORY_BYTES = 2 ** 31;
const STDERR_BYTES = 2 ** 24;
const TICKS_BETWEEN_LOOKS = 10;

/** One process that plays runs in turn, under limits. A run that breaks one closes the lane. */
export class Lane {
  isClosed = false;
  private readonly files: LaneFiles;
  private readonly forget: () => void;
  private child: ChildProcess | undefined;
  private ticker: NodeJS.Timeout | undefined;
  private skippedTicks = 0;
  private current: Current | undefined;

  constructor(
    private readonly invocation: Invocation,
    private readonly manner: Manner,
    fileNames: readonly string[],
  ) {
    this.files = new LaneFiles(fileNames, invocation.sandbox?.user, manner === 'by itself');
    this.forget = onStop(() => this.close());
  }

  /** Whether a run with these files would find all as it should be. */
  suits(fileNames: readonly string[]): boolean {
    return (
      !this.isClosed && (fileNames.length + this.files.names.length === 0 || this.files.holdsOnly(fileNames))
    );
  }

  async run(job: CountedJob): Promise<RawRun> {
    const start = performance.now();
    checkDisk(start);
    const run = await this.play(job);
    checkDisk(start);
    return run;
  }

  private play(job: CountedJob): Promise<RawRun> {
    const { input, limits, files, steps = Infinity } = job;
    return new Promise((resolve, reject) => {
      this.files.prepare(input, files);
      if (this.files.trace !== undefined) resetTrace(this.files.trace, steps, limits.outputBytes, job);
      this.child ??= this.start();
      this.current = { limits, ticks: 0, stopwatch: new Stopwatch(), resolve, reject };
      this.ticker ??= setInterval(() => this.tick(), TICK_MILLISECONDS);
      if (this.manner !== 'once') channelOf(this.child)?.write('\n');
    });
  }

  close(reason: Error = new InputError('the program was stopped')): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.forget();
    clearInterval(this.ticker);
    if (this.child) stop(this.child);
    this.files.close();
    this.current?.reject(reason);
    this.current = undefined;
  }

  private start(): ChildProcess {
    const child = launch(this.invocation, this.manner, this.files);
    channelOf(child)?.on('data', (reply: Buffer) => this.finish(statusOf(reply)));
    return child
      .on('error', ({ message }) =>
        this.close(new InputError(`cannot run ${this.invocation.command[0]}: ${message}`)),
      )
      .on('exit', (code, name) => {
        // The end of a loop of runs says nothing of the program, and a crash is looked at again.
        if (this.manner !== 'once') this.finish('SIGKILL');
        else this.finish(name ?? (this.invocation.sandbox ? statusOf(code!) : code!));
        this.close();
      });
  }

  private tick(): void {
    const { current } = this;
    if (!current) {
      clearInterval(this.ticker);
      this.ticker = undefined;
      return;
    }
    // Looking costs as much as a quick run. Now and then is enough to catch what such runs leave behind.
    if (++current.ticks === 1 && ++this.skippedTicks % TICKS_BETWEEN_LOOKS !== 0) return;
    const processes = this.child?.pid === undefined ? [] : processTree(this.child.pid);
    current.stopwatch.tick(processes);
    const broken = this.brokenLimit(current, processes);
    if (!broken) return;
    current.stopped = broken;
    this.finish('SIGKILL');
    this.close();
  }

  private brokenLimit(
    { limits, stopwatch }: Current,
    processes: readonly ProcessFacts[],
  ): RawRun['end'] | undefined {
    const [stdout, stderr] = this.files.outputs;
    const { sandbox } = this.invocation;
    const memory = processes.reduce((sum, each) => sum + each.memoryBytes, 0);
    if (sizeOf(stdout) > limits.outputBytes || sizeOf(stderr) > STDERR_BYTES) return 'printed too much';
    if (sandbox && processes.length >= SANDBOX_LIMITS.processes) return 'started too many processes';
    if (memory > (sandbox ? SANDBOX_LIMITS.memoryBytes : MEMORY_BYTES)) return 'used too much memory';
    return stopwatch.milliseconds > limits.milliseconds ? 'timed out' : undefined;
  }

  private finish(status: Run['status']): void {
    const { current } = this;
    if (!current) return;
    this.current = undefined;
    const { limits, stopped, stopwatch } = current;
    const [stdout] = this.files.outputs;
    const printed = sizeOf(stdout);
    const trace = this.files.trace === undefined ? undefined : readTrace(this.files.trace);
    const end = stopped ?? trace?.stop ?? (typeof status === 'string' ? 'crashed' : 'exited');
    current.resolve({
      stdout: bytesOf(stdout, 0, Math.min(printed, limits.outputBytes)),
      stderr: this.files.stderr(),
      end: printed > limits.outputBytes ? 'printed too much' : end,
      wasSlow: stopped === 'timed out',
      trace,
      status,
      milliseconds: stopwatch.milliseconds,
    });
  }
}

interface Current {
  readonly limits: RunLimits;
  readonly stopwatch: Stopwatch;
  readonly resolve: (run: RawRun) => void;
  readonly reject: (error: Error) => void;
  ticks: number;
  stopped?: RawRun['end'];
}
