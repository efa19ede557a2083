import type { ChildProcess } from 'node:child_process';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Fault, Job, Printout, Run, RunFiles, RunLimits } from '../../check/run.ts';
import { onStop } from '../../system/stopping.ts';
import { wordsFor } from '../faults/fault-words.ts';
import { readReport } from '../faults/reports.ts';
import { LaneFiles, sizeOf, textOf } from '../processes/lane-files.ts';
import { channelOf, launch, statusOf, stop } from '../processes/launch.ts';
import { isNapping, type ProcessFacts, processTree } from '../processes/process-tree.ts';
import { Stopwatch } from '../processes/stopwatch.ts';
import { type Executable, firstPlace, unbuffered, withSanitizerOptions } from './executable.ts';

export interface Reply {
  readonly printed: string;
  /** What it wrote to standard error meanwhile. */
  readonly complaints: string;
  readonly end: Run['end'] | 'waiting';
  readonly fault?: Fault;
}

/** One look could fall between two processes as they hand input on. */
const QUIET_LOOKS = 3;
/** Most answers come within this many looks, which have no pause between them. */
const EAGER_LOOKS = 20;
/** Where we cannot see what a process is doing, it is taken to be waiting after this long a silence. */
const SILENCE_MILLISECONDS = { beforeOutput: 1000, afterOutput: 60 };

/** What a program prints for each line of a job, given one at a time. Undefined if it shows nothing until it ends. */
export async function playLineByLine(
  executable: Executable,
  { input, files, limits }: Job,
  firstAnswer: number,
): Promise<Printout | undefined> {
  const conversation = new Conversation(executable, files);
  try {
    const replies = [await conversation.listen(limits, firstAnswer === 0)];
    for (const line of input.split(/(?<=\n)/)) {
      if (replies.at(-1)!.end !== 'waiting') break;
      conversation.say(line);
      replies.push(await conversation.listen(limits, firstAnswer === replies.length));
    }
    if (!replies.some(({ printed, end }) => printed !== '' && end === 'waiting')) return undefined;
    conversation.endInput();
    replies.push(await conversation.listen(limits));
    const turns = replies.map(({ printed }) => ({ output: printed, features: [] }));
    return { stdout: turns.map(({ output }) => output).join(''), turns };
  } finally {
    conversation.close();
  }
}

/** A program that is given its input a little at a time, as at a terminal. */
export class Conversation {
  /** Set once it has ended. */
  private status: Run['status'] | undefined;
  private readonly files: LaneFiles;
  private readonly child: ChildProcess;
  private readonly forget: () => void;
  /** How much of each output has been given in replies. */
  private readonly heard: [stdout: number, stderr: number] = [0, 0];

  constructor(
    private readonly executable: Executable,
    files: RunFiles = {},
  ) {
    this.files = new LaneFiles(Object.keys(files), executable.sandbox?.user);
    this.files.prepare('', files);
    this.child = launch(unbuffered(withSanitizerOptions(executable, 'names lines')), 'live', this.files);
    this.forget = onStop(() => this.close());
    channelOf(this.child)?.on('data', (reply: Buffer) => (this.status ??= statusOf(reply)));
    this.child
      .on('error', () => (this.status ??= 127))
      .on('close', (code, name) => (this.status ??= name ?? code!));
  }

  say(input: string): void {
    channelOf(this.child)?.write(input);
  }

  endInput(): void {
    channelOf(this.child)?.end();
  }

  /**
   * What it prints from the last reply until it waits for input, ends or breaks a limit.
   * @param mustSpeak Whether to give it a second to begin, since a program that is starting up may look idle.
   */
  async listen(limits: RunLimits, mustSpeak = false): Promise<Reply> {
    const end = await this.untilQuiet(limits, mustSpeak);
    const [printed, complaints] = [this.take(0, limits.outputBytes), this.take(1, limits.outputBytes)];
    const report = readReport(complaints);
    if (!report)
      return { printed, complaints, end, ...(end === 'crashed' && { fault: wordsFor(`${this.status}`) }) };
    const fault = { ...wordsFor(report.headline), ...firstPlace(this.executable, report.places) };
    return { printed, complaints: report.before, end: 'crashed', fault };
  }

  close(): void {
    this.forget();
    stop(this.child);
    this.files.close();
  }

  private take(output: 0 | 1, most: number): string {
    const [descriptor, from] = [this.files.outputs[output], this.heard[output]];
    return textOf(descriptor, from, (this.heard[output] = Math.min(sizeOf(descriptor), from + most)));
  }

  private async untilQuiet(
    { milliseconds, outputBytes }: RunLimits,
    mustSpeak: boolean,
  ): Promise<Reply['end']> {
    const stopwatch = new Stopwatch();
    let [quietLooks, printed, changedAt] = [0, 0, performance.now()];
    for (let looks = 0; quietLooks < QUIET_LOOKS; looks++) {
      await (looks < EAGER_LOOKS ? setImmediate() : setTimeout(2));
      const before = printed;
      printed = sizeOf(this.files.outputs[0]) - this.heard[0];
      if (printed > outputBytes) return 'printed too much';
      if (this.status !== undefined) return typeof this.status === 'string' ? 'crashed' : 'exited';
      if (printed > before) changedAt = performance.now();
      const processes = processTree(this.child.pid!);
      stopwatch.tick(processes);
      if (stopwatch.milliseconds > milliseconds) return 'timed out';
      const isSilent =
        performance.now() - changedAt > SILENCE_MILLISECONDS[printed > 0 ? 'afterOutput' : 'beforeOutput'];
      const needsSilence = processes.length === 0 || (mustSpeak && printed === 0);
      const isQuiet = printed === before && (isSilent || !needsSilence) && this.isIdle(processes);
      quietLooks = isQuiet ? quietLooks + 1 : 0;
    }
    return 'waiting';
  }

  /** Whether it has been given all its input so far, may be given more, and is doing nothing. */
  private isIdle(processes: readonly ProcessFacts[]): boolean {
    const channel = channelOf(this.child);
    return (
      !!channel?.writable &&
      channel.writableLength === 0 &&
      !processes.some((each) => each.isBusy) &&
      !processes.some(isNapping)
    );
  }
}
