import { jobOf } from '../../check/run.ts';
import type { SourceLine } from '../../core/program/inside.ts';
import { findExecutable } from '../processes/find-executable.ts';
import type { Lanes } from '../processes/lanes.ts';
import type { Executable } from '../running/executable.ts';

/** One of the program's own functions. */
export interface Routine {
  readonly name: string;
  readonly instructions: Instruction[];
}

export interface Instruction {
  readonly address: number;
  readonly routine: Routine;
  /** Its place among the routine's. */
  readonly index: number;
  readonly source: SourceLine;
  /** The function that it calls. */
  readonly callee: string | undefined;
  /** The address that it may jump to, within its function. */
  readonly target: number | undefined;
  readonly isReturn: boolean;
}

const LONGEST_LISTING = 2 ** 26;

/** Every block of a traced program begins with a call of the runtime, and is known by where that returns to. */
export const beginsBlock = ({ callee }: Instruction): boolean => callee === '__sanitizer_cov_trace_pc';

/** The machine code of a program's own functions, with the line that each instruction comes from. */
export class Listing {
  private readonly byAddress = new Map<number, Instruction>();

  private constructor(readonly routines: readonly Routine[]) {
    for (const { instructions } of routines)
      for (const each of instructions) this.byAddress.set(each.address, each);
  }

  /** Undefined if binutils is not installed. */
  static async of(executable: Executable, lanes: Lanes): Promise<Listing | undefined> {
    const objdump = findExecutable('objdump');
    if (!objdump) return undefined;
    const dump = async (...flags: string[]): Promise<string> => {
      const command = [objdump, ...flags, executable.command[0]] as const;
      const job = jobOf({ input: '' }, LONGEST_LISTING, 30_000);
      return (await lanes.once({ ...executable, command }, job)).stdout.toString();
    };
    // The linker puts the program's code just after the runtime's. A sanitizer's is far too long to list.
    const [start, stop] = ownRangeIn(await dump('--syms'));
    const text = await dump(
      '-dl',
      '--no-show-raw-insn',
      `--start-address=${start}`,
      `--stop-address=${stop}`,
    );
    return new Listing(routinesIn(text, executable));
  }

  /** The call that returns to an address. */
  callBefore(address: number): Instruction | undefined {
    const next = this.byAddress.get(address);
    return next && next.routine.instructions[next.index - 1];
  }

  /**
   * Where to stop for a last look at the variables of `main`. gcc may lose track of them as it sets the value to return,
   * so that is after the last call on each way to the return, and at the return itself.
   */
  get endsOfMain(): number[] {
    const instructions = this.routines.find(({ name }) => name === 'main')?.instructions ?? [];
    const lines = instructions.map(({ source }) => source.line);
    const [ret, braces] = [
      instructions.findIndex(({ isReturn }) => isReturn),
      [lines[0], Math.max(...lines)],
    ];
    const end = instructions[lines.findLastIndex((line, index) => index < ret && !braces.includes(line)) + 1];
    const lastCallTo = (last: number): Instruction | undefined =>
      instructions.findLast(({ callee, target }, index) => index <= last && (callee ?? target) !== undefined);
    const block = end && lastCallTo(end.index - 1);
    if (!block || !beginsBlock(block)) return end ? [end.address] : [];
    const ways = instructions.filter(
      ({ index, target }) => target === block.address || index === block.index,
    );
    const calls = ways.map(({ index }) => lastCallTo(index - 1)).filter((each) => each?.callee !== undefined);
    return [end.address, ...calls.map((call) => addressAfter(call!))];
  }

  /** The address of each block. */
  get blocks(): number[] {
    return this.routines.flatMap(({ instructions }) => instructions.filter(beginsBlock).map(addressAfter));
  }

  /** The blocks that have code of a line. */
  blocksWith({ file, line }: SourceLine): number[] {
    const blocks = new Set<number>();
    for (const { instructions } of this.routines) {
      let start = instructions.find(beginsBlock)!;
      for (const each of instructions) {
        if (beginsBlock(each)) start = each;
        if (each.source.line === line && each.source.file === file) blocks.add(addressAfter(start));
      }
    }
    return [...blocks];
  }
}

const addressAfter = ({ routine, index }: Instruction): number => routine.instructions[index + 1]!.address;

/** More than the code of any student's program. */
const LONGEST_CODE = 2 ** 21;

function ownRangeIn(table: string): [start: number, stop: number] {
  const symbols = table
    .split('\n')
    .map((row) => ({ at: parseInt(row, 16), name: row.slice(row.lastIndexOf(' ') + 1) }));
  const [start, main] = ['caverun_pause', 'main'].map(
    (wanted) => symbols.find(({ name }) => name === wanted)?.at ?? 0,
  );
  const later = symbols.filter(({ at, name }) => at > main! && /^_Z|^__[a-z]*san_/.test(name));
  return [start!, later.reduce((stop, { at }) => Math.min(stop, at), start! + LONGEST_CODE)];
}

function routinesIn(text: string, { locate }: Executable): Routine[] {
  const routines: Routine[] = [];
  const files = new Map<string, string | undefined>();
  let source: SourceLine | undefined;
  for (const row of text.split('\n')) {
    const [, address, callee] = /^ +([\da-f]+):\t(?:[^#]*<([^>+@]+)(?:@plt)?>$)?/.exec(row) ?? [];
    if (address !== undefined) {
      const routine = routines.at(-1)!;
      const [index, isReturn] = [routine.instructions.length, /\tret/.test(row)];
      const [, jump] = /^[^#]*\s([\da-f]+) <[^>]*\+0x[\da-f]+>$/.exec(row) ?? [];
      const target = jump === undefined ? undefined : parseInt(jump, 16);
      if (source)
        routine.instructions.push({
          address: parseInt(address, 16),
          routine,
          index,
          source,
          callee,
          target,
          isReturn,
        });
      continue;
    }
    const [, name] = /^[\da-f]+ <(.*)>:$/.exec(row) ?? [];
    if (name !== undefined) routines.push({ name, instructions: [] });
    const [, path, line] = /^(\/.*):(\d+)(?: \(discriminator \d+\))?$/.exec(row) ?? [];
    if (path !== undefined && !files.has(path)) files.set(path, locate({ file: path, line: 1 })?.source.file);
    const file = path && files.get(path);
    if (file || name !== undefined) source = file ? { file, line: Number(line) } : undefined;
  }
  // The sanitizers add functions of their own to each file.
  return routines.filter(
    ({ name, instructions }) => instructions.some(beginsBlock) && !/^_sub_|\./.test(name),
  );
}
