import type { Job } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import { nameOfPath, type Path, type SourceLine, type Value, type Write } from '../../core/program/inside.ts';
import { Scratch } from '../processes/scratch.ts';
import { type Executable, withSanitizerOptions } from '../running/executable.ts';
import { forShell } from '../shell-words.ts';
import { Gdb, Refusal, type Results, unlessRefused } from './gdb.ts';
import { unfollowed } from './values.ts';
import { framesOf, levelOf, Snapshot } from './variables.ts';

/** A turn that takes more is taken to hang. It is about 30 million blocks. */
const MOST_STEPS = 2000;
const MOST_WRITES = 20;

/** One turn as a user counts them, which is several of the program's if it reads a level first. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** What is known of a program's source. */
export interface Outline {
  readonly globals: readonly string[];
  readonly endsOfMain: readonly number[];
}

/** Plays a program's game again under gdb, and stops it where a turn ends. */
export class Replay {
  private readonly gdb: Gdb;
  private readonly scratch = new Scratch();
  private job: Job | undefined;
  /** The turn at whose end it stands. It is -1 before the first. */
  private turn = -1;
  private hasEnded = false;
  private isPrepared = false;

  constructor(
    gdbPath: string,
    private readonly executable: Executable,
    private readonly outline: Outline,
  ) {
    const { command, env } = withSanitizerOptions(executable, 'goes on');
    this.gdb = new Gdb(gdbPath, command[0], { ...env, CAVERUN_STEPS: `${MOST_STEPS}` });
  }

  get isClosed(): boolean {
    return this.gdb.isClosed;
  }

  /** Undefined if the program does not live to play that turn. */
  async snapshotAt(job: Job, turn: number): Promise<Snapshot | undefined> {
    if (!(await this.goTo(job, turn))) return undefined;
    return Snapshot.take(this.gdb, await framesOf(this.gdb, this.executable), this.outline.globals);
  }

  /** By turn, from the first. Asking for one value is ten times as quick as a snapshot. */
  async valuesOf(
    job: Job,
    listedAt: number,
    path: Path,
    isWanted: () => boolean,
  ): Promise<[number, Value | undefined][]> {
    const expression = (await this.snapshotAt(job, listedAt))?.expressionOf(path);
    const values: [number, Value | undefined][] = [];
    while (expression && isWanted() && (await this.goTo(job, values.length))) {
      const level = levelOf(await framesOf(this.gdb, this.executable), path);
      const text =
        level === undefined ? undefined : await unlessRefused(this.gdb.evaluate(expression.text, level));
      values.push([values.length, text === undefined ? undefined : unfollowed(text)]);
    }
    return values;
  }

  /** Each change that a turn makes to one number, character or pointer. */
  async writesTo(job: Job, { from, to }: Span, path: Path): Promise<Write[]> {
    const { gdb } = this;
    const expression = (await this.snapshotAt(job, to))?.expressionOf(path);
    if (!expression) return [];
    const pointer = await gdb.ask(
      `-var-create --thread 1 --frame ${expression.level} - *`,
      `&${expression.text}`,
    );
    await gdb.ask('-var-delete', pointer['name'] as string);
    // gdb gives a program the same addresses each time, so a variable can be watched before it exists.
    await this.goTo(job, from - 1);
    const watched = `*(${pointer['type'] as string})${/0x\w+/.exec(pointer['value'] as string)![0]}`;
    const { number } = (await gdb.ask('-break-watch', watched))['wpt'] as Results;
    const writes: Write[] = [];
    await this.advance(to, async (change) => {
      const source = await this.lastLine();
      const [old, value] = [change['old'], change['new']].map(String).map(unfollowed) as [Value, Value];
      if (source) writes.push({ ...source, name: nameOfPath(path), old, value });
    });
    await gdb.ask(`-break-delete ${number as string}`);
    return writes.slice(-MOST_WRITES);
  }

  close(): void {
    this.gdb.close();
    this.scratch.remove();
  }

  private async goTo(job: Job, turn: number): Promise<boolean> {
    if (job !== this.job || turn < this.turn) await this.start(job);
    await this.advance(turn);
    return this.turn === turn && this.job !== undefined;
  }

  private async start(job: Job): Promise<void> {
    const { gdb, scratch, outline } = this;
    if (!this.isPrepared) {
      this.isPrepared = true;
      for (const place of [
        'caverun_pause',
        "'exit@plt'",
        ...outline.endsOfMain.map((address) => `*${address}`),
      ])
        await gdb.ask('-break-insert -f', place);
    }
    for (const [name, text] of Object.entries(job.files ?? {})) scratch.file(`work/${name}`, text);
    await gdb.ask('-environment-cd', (!job.files && this.executable.cwd) || scratch.folder('work'));
    await gdb.ask(
      '-interpreter-exec console',
      `set args <${forShell([scratch.file('input', job.input)])} >/dev/null 2>&1`,
    );
    const { reason } = await gdb.run('-exec-run', job.limits.milliseconds).catch((error: unknown) => {
      throw error instanceof Refusal ? new InputError(`gdb cannot run it here: ${error.message}`) : error;
    });
    [this.job, this.turn, this.hasEnded] = [job, -1, reason !== 'breakpoint-hit'];
  }

  private async advance(turn: number, onChange?: (change: Results) => Promise<void>): Promise<void> {
    const { gdb } = this;
    if (turn <= this.turn || this.hasEnded) return;
    await gdb.evaluate(`*(int *)&caverun_pause_turn = ${turn}`);
    const goOn = (): Promise<Results> => gdb.run('-exec-continue', this.job!.limits.milliseconds);
    let stop = await goOn();
    for (; stop['value']; stop = await goOn()) await onChange?.(stop['value'] as Results);
    if (!stop['frame']) return void ([this.job, this.hasEnded] = [undefined, true]);
    this.turn = Number(await gdb.evaluate('*(int *)&caverun_turn'));
    this.hasEnded = (await gdb.evaluate('*(int *)&caverun_waits')) === '0';
  }

  /** The line of the program's own that has just done something, itself or through the C library. */
  private async lastLine(): Promise<SourceLine | undefined> {
    const frame = (await framesOf(this.gdb, this.executable)).at(-1);
    if (frame?.level !== 0) return frame?.source;
    const before = `-data-disassemble -s ${BigInt(frame.address) - 1n} -e ${frame.address} -- 4`;
    const [own] = (await this.gdb.ask(before))['asm_insns'] as readonly Results[];
    return { ...frame.source, line: Number(own?.['line'] ?? frame.source.line) };
  }
}
