import type { RunTurn } from '../../check/run.ts';
import {
  type Call,
  type OutputLine,
  sameLine,
  type SourceLine,
  type TurnInside,
} from '../../core/program/inside.ts';
import { beginsBlock, type Instruction, type Listing, type Routine } from './listing.ts';

// The runtime writes down only the blocks that begin. The lines are found by walking the listing from each.

/** These mirror `enum step` in follow.c. */
const [RAN, PRINTED, FROM, WAITS] = [1, 2, 3, 4];
const DEEPEST_OUTLINE = 12;

interface Step {
  readonly kind: number;
  readonly what: number;
}

/** A call that is under way. */
interface Activation {
  readonly routine: Routine;
  readonly call: Call;
  /** The index of its next instruction. */
  next: number;
}

function stepsIn({ features }: RunTurn): Step[] {
  return Array.from({ length: Math.floor(features.length / 2) }, (_, index) => ({
    kind: features[2 * index]!,
    what: features[2 * index + 1]!,
  }));
}

/**
 * What ran in some followed turns.
 * @param previous The turn before, which tells where they begin.
 * @param fault The line at which the program broke down in them.
 */
export function followTurn(
  listing: Listing,
  turns: readonly RunTurn[],
  previous: RunTurn | undefined,
  fault?: SourceLine,
): Pick<TurnInside, 'lines' | 'calls' | 'output'> {
  const callsOf = (wanted: number, turn: RunTurn | undefined): Instruction[] =>
    (turn ? stepsIn(turn) : []).flatMap(
      ({ kind, what }) => (kind === wanted && listing.callBefore(what)) || [],
    );
  const walk = new Walk();
  for (const call of callsOf(WAITS, previous).reverse()) walk.resume(call);
  for (const turn of turns) for (const start of callsOf(RAN, turn)) walk.beginBlock(start);
  walk.end(callsOf(WAITS, turns.at(-1)).reverse(), fault);
  return { lines: walk.lines, calls: walk.calls, output: turns.flatMap((turn) => outputOf(listing, turn)) };
}

class Walk {
  readonly calls: Call[] = [];
  private readonly stack: Activation[] = [];
  /** How often each instruction has run, in the order in which they first did. */
  private readonly counts = new Map<Instruction, number>();

  /** A line has run as often as its busiest instruction. */
  get lines(): TurnInside['lines'] {
    const lines = new Map<string, SourceLine & { times: number }>();
    for (const [{ source }, times] of this.counts) {
      const key = `${source.line} ${source.file}`;
      lines.set(key, { ...source, times: Math.max(times, lines.get(key)?.times ?? 0) });
    }
    return [...lines.values()];
  }

  resume({ routine, index }: Instruction): void {
    this.push(routine, index + 1);
  }

  beginBlock({ routine, index }: Instruction): void {
    const { stack } = this;
    const isEntry = routine.instructions.findIndex(beginsBlock) === index;
    const isCall = ({ callee }: Instruction): boolean => isEntry && callee === routine.name;
    while (this.runUntil((each) => each.isReturn || isCall(each))?.isReturn) stack.pop();
    if (isEntry) {
      this.push(routine, index + 1).call.times++;
      return this.count(routine.instructions[0]!);
    }
    // Only where some blocks are left out can the innermost call be of another function.
    const own = stack.findLastIndex((each) => each.routine === routine);
    while (own >= 0 && stack.length > own + 1) this.finishCall();
    this.runUntil(({ isReturn }) => isReturn);
    (own < 0 ? this.push(routine, 0) : stack[own]!).next = index + 1;
  }

  /** @param waiting The calls that wait for input, outermost first. There are none if the program has stopped. */
  end(waiting: readonly Instruction[], fault: SourceLine | undefined): void {
    const { stack } = this;
    if (waiting.length === 0) {
      const isLast = ({ source, callee, isReturn }: Instruction): boolean =>
        isReturn || sameLine(source, fault) || callee === 'exit';
      while (this.runUntil(isLast)?.isReturn) stack.pop();
      return;
    }
    while (stack.length > 0) {
      const due = waiting[stack.length - 1];
      const isWaiting = due?.routine === stack.at(-1)!.routine;
      if (isWaiting && (due.index === stack.at(-1)!.next - 1 || this.runUntil((each) => each === due)))
        return;
      this.finishCall();
    }
  }

  private finishCall(): void {
    this.runUntil(({ isReturn }) => isReturn);
    this.stack.pop();
  }

  /** Runs the innermost call to the end of its block, or through an instruction, which it then gives. */
  private runUntil(isLast: (instruction: Instruction) => boolean): Instruction | undefined {
    const top = this.stack.at(-1);
    for (let each; (each = top?.routine.instructions[top.next]) && !beginsBlock(each);) {
      top!.next++;
      this.count(each);
      if (isLast(each)) return each;
    }
    return undefined;
  }

  private count(instruction: Instruction): void {
    this.counts.set(instruction, (this.counts.get(instruction) ?? 0) + 1);
  }

  private push(routine: Routine, next: number): Activation {
    const { name, instructions } = routine;
    const siblings =
      this.stack.length >= DEEPEST_OUTLINE ? [] : (this.stack.at(-1)?.call.calls ?? this.calls);
    let call = siblings.find((each) => each.name === name);
    if (!call) siblings.push((call = { name, ...instructions[0]!.source, times: 0, calls: [] }));
    return (this.stack[this.stack.length] = { routine, call, next });
  }
}

function outputOf(listing: Listing, turn: RunTurn): OutputLine[] {
  const pieces: { end: number; source?: SourceLine | undefined }[] = [];
  for (const { kind, what } of stepsIn(turn)) {
    if (kind === PRINTED) pieces.push({ end: (pieces.at(-1)?.end ?? 0) + what });
    if (kind === FROM) pieces.at(-1)!.source ??= listing.callBefore(what)?.source;
  }
  let [end, first] = [0, 0];
  return (turn.output.match(/.*\n|.+/g) ?? []).map((text) => {
    const printedBy: SourceLine[] = [];
    while (first < pieces.length && pieces[first]!.end <= end) first++;
    end += Buffer.byteLength(text);
    for (let at = first; at < pieces.length && (pieces[at - 1]?.end ?? 0) < end; at++) {
      const { source } = pieces[at]!;
      if (source && !printedBy.some((each) => sameLine(each, source))) printedBy.push(source);
    }
    return { text: text.replace(/\n$/, ''), printedBy };
  });
}
