import type { Job } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import { type Path, type SourceLine, type Value, type Write } from '../../core/program/inside.ts';
import { Scratch } from '../processes/scratch.ts';
import { type Executable, withSanitizerOptions } from '../running/executable.ts';
import { forShell } from '../shell-words.ts';
import { Gdb, Refusal, type Results, unlessRefused } from './gdb.ts';
import { unfollowed } from './values.ts';
import { framesOf, levelOf, Snapshot } from './variables.ts';

/** A turn that takes more is taken to hang. It is about 30 million blocks. */
const MOST_STEPS = 2000;
const MOST_WRITES = 200;
/** As many as a processor has registers for. A string may need them all. */
const WATCHPOINTS = 4;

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

  /** By turn, from the first. It asks for that value alone, as a snapshot of each turn would be slow. */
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

  /**
   * Each change that a turn makes to some numbers, strings or pointers. Several paths may lead to one.
   * @param most How many to watch. Every few take a run.
   */
  async writesTo(job: Job, span: Span, paths: readonly Path[], most: number): Promise<Write[]> {
    const snapshot = await this.snapshotAt(job, span.to);
    const byPlace = new Map<string, Path[]>();
    for (const path of paths) {
      const place = await this.placeOf(snapshot?.expressionOf(path));
      if (place !== undefined) byPlace.set(place, [...(byPlace.get(place) ?? []), path]);
    }
    const isText = (place: string): boolean => place.includes('[');
    const places = [...byPlace.keys()].sort((a, b) => +isText(a) - +isText(b)).slice(0, most);
    const writes: Write[] = [];
    while (places.length > 0) {
      const some = places.splice(0, places.slice(0, WATCHPOINTS).some(isText) ? 1 : WATCHPOINTS);
      for (const { place, ...write } of await this.watch(job, span, some))
        writes.push(...byPlace.get(place)!.map((path) => ({ ...write, path })));
    }
    return writes.slice(0, MOST_WRITES);
  }

  close(): void {
    this.gdb.close();
    this.scratch.remove();
  }

  /** gdb gives a program the same addresses each time, so by this a variable can be watched before it exists. */
  private async placeOf(
    expression: { text: string; level: number } | undefined,
  ): Promise<string | undefined> {
    const { gdb } = this;
    const pointer =
      expression &&
      (await unlessRefused(
        gdb.ask(`-var-create --thread 1 --frame ${expression.level} - *`, `&${expression.text}`),
      ));
    if (!pointer) return undefined;
    await gdb.ask('-var-delete', pointer['name'] as string);
    return `*(${pointer['type'] as string})${/0x\w+/.exec(pointer['value'] as string)![0]}`;
  }

  private async watch(
    job: Job,
    { from, to }: Span,
    places: readonly string[],
  ): Promise<(Omit<Write, 'path'> & { place: string })[]> {
    const { gdb } = this;
    await this.goTo(job, from - 1);
    const numbers: string[] = [];
    const writes: (Omit<Write, 'path'> & { place: string })[] = [];
    try {
      for (const place of places)
        numbers.push(((await gdb.ask('-break-watch', place))['wpt'] as Results)['number'] as string);
      await this.advance(to, async ({ wpt, value: change }) => {
        const [source, { old, new: value }] = [await this.lastLine(), change as Record<string, string>];
        const place = places[numbers.indexOf((wpt as Results)['number'] as string)]!;
        if (source) writes.push({ ...source, place, old: unfollowed(old ?? ''), value: unfollowed(value!) });
      });
    } finally {
      if (numbers.length > 0) await gdb.ask(`-break-delete ${numbers.join(' ')}`);
    }
    return writes;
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

  private async advance(turn: number, onChange?: (stop: Results) => Promise<void>): Promise<void> {
    const { gdb } = this;
    if (turn <= this.turn || this.hasEnded) return;
    await gdb.evaluate(`*(int *)&caverun_pause_turn = ${turn}`);
    const goOn = (): Promise<Results> => gdb.run('-exec-continue', this.job!.limits.milliseconds);
    let stop = await goOn();
    for (; stop['value']; stop = await goOn()) await onChange?.(stop);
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
