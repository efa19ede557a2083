import {
  type Path,
  type SourceLine,
  type Value,
  valueAt,
  type Variables,
} from '../../core/program/inside.ts';
import type { Executable } from '../running/executable.ts';
import { type Gdb, type Results, unlessRefused } from './gdb.ts';
import { parseValue, Pointer, type GdbValue } from './values.ts';

/** No function can have this name. */
const GLOBALS = '(globals)';
const MOST_POINTERS = 300;
/** Of a stack that is deeper, only the innermost calls are shown. */
const DEEPEST_STACK = 40;

export interface StackFrame {
  readonly level: number;
  /** The second call of a function that is under way is `solve (2)`. */
  readonly name: string;
  /** Where the next instruction is, which may be on the next line. */
  readonly source: SourceLine;
  readonly address: string;
}

/** The calls of the program's own functions, outermost first. */
export async function framesOf(gdb: Gdb, { locate }: Executable): Promise<StackFrame[]> {
  const stack = (await gdb.ask(`-stack-list-frames 0 ${DEEPEST_STACK}`))['stack'] as Record<string, string>[];
  const calls = new Map<string, number>();
  return stack.toReversed().flatMap(({ level, func, fullname, line, addr }) => {
    const place =
      fullname === undefined
        ? undefined
        : locate({ file: Buffer.from(fullname, 'latin1').toString(), line: Number(line) });
    if (!place) return [];
    const call = calls.set(func!, (calls.get(func!) ?? 0) + 1).get(func!)!;
    return {
      level: Number(level),
      name: call > 1 ? `${func} (${call})` : func!,
      source: place.source,
      address: addr!,
    };
  });
}

/** The level of the frame that a variable is in, unless its function is not under way. */
export function levelOf(frames: readonly StackFrame[], [owner]: Path): number | undefined {
  return owner === GLOBALS ? 0 : frames.find(({ name }) => name === owner)?.level;
}

/** The variables of a program that has been stopped. */
export class Snapshot {
  readonly variables: Record<string, Record<string, Value>> = {};
  /** The paths at which a pointer was followed, and to how many elements if it was to an array. */
  private readonly followed = new Map<string, number | undefined>();
  /** By their addresses. C passes an array as a pointer to its first element. */
  private readonly arrays = new Map<string, Value>();

  private constructor(
    private readonly gdb: Gdb,
    private readonly frames: readonly StackFrame[],
  ) {}

  static async take(gdb: Gdb, frames: readonly StackFrame[], globals: readonly string[]): Promise<Snapshot> {
    const snapshot = new Snapshot(gdb, frames);
    // With no frame of its own, nothing hides the globals.
    for (const name of globals) await snapshot.add([GLOBALS, name], await orUnknown(gdb.evaluate(name)));
    for (const { name: owner, level } of frames) {
      snapshot.variables[owner] = {};
      const listed = await gdb.ask(`-stack-list-variables --thread 1 --frame ${level} --all-values`);
      // An inner variable comes before one of the same name that it hides.
      for (const { name, value } of listed['variables'] as readonly Results[])
        if (
          valueAt(snapshot.variables, [owner, name as string]) === undefined &&
          !(name as string).startsWith('__')
        )
          await snapshot.add([owner, name as string], value as string);
    }
    return snapshot;
  }

  /** What gdb calls a listed value. It is made only of names that gdb gave, so a path can say nothing else. */
  expressionOf(path: Path): { text: string; level: number } | undefined {
    return path.length > 1 && valueAt(this.variables as Variables, path) !== undefined
      ? this.spell(path)
      : undefined;
  }

  private spell(path: Path): { text: string; level: number } {
    let text = '';
    for (let length = 2; length <= path.length; length++) {
      const key = path[length - 1]!;
      text += length === 2 ? key : /^\d/.test(key) ? `[${key}]` : `.${key}`;
      const here = path.slice(0, length).join();
      const elements = this.followed.get(here);
      if (this.followed.has(here)) text = `(*${text}${elements ? `@${elements}` : ''})`;
    }
    return { text, level: levelOf(this.frames, path)! };
  }

  private async add(path: readonly [string, string], text: string): Promise<void> {
    const printed = parseValue(text);
    const value = await this.resolved(printed, path, []);
    (this.variables[path[0]] ??= {})[path[1]] = value;
    await this.noteArrays(printed, value, path);
  }

  private async noteArrays(printed: GdbValue, value: Value, path: Path): Promise<void> {
    if (Array.isArray(printed)) {
      const { text, level } = this.spell(path);
      this.arrays.set(await orUnknown(this.gdb.evaluate(`(void *)&${text}`, level)), value);
    } else if (printed?.constructor === Object) {
      for (const [key, member] of Object.entries(printed as Record<string, GdbValue>))
        await this.noteArrays(member, valueAt(value, [key])!, [...path, key]);
    }
  }

  /** @param within The addresses that were followed to get here. */
  private async resolved(printed: GdbValue, path: Path, within: readonly string[]): Promise<Value> {
    if (printed instanceof Pointer) return this.pointedTo(printed.address, path, within);
    if (typeof printed !== 'object' || printed === null) return printed;
    const members: [string, Value][] = [];
    for (const [key, member] of Object.entries(printed) as [string, GdbValue][])
      members.push([
        key,
        typeof member === 'object' ? await this.resolved(member, [...path, key], within) : member,
      ]);
    return Array.isArray(printed) ? members.map(([, member]) => member) : Object.fromEntries(members);
  }

  private async pointedTo(address: string, path: Path, within: readonly string[]): Promise<Value> {
    if (within.includes(address)) return '(points back)';
    if (this.followed.size >= MOST_POINTERS) return '(not followed)';
    const { text, level } = this.spell(path);
    const first = parseValue(await orUnknown(this.gdb.evaluate(`*${text}`, level)));
    const array = this.arrays.get(address);
    if (array !== undefined && isLike(first, valueAt(array, ['0']))) {
      this.followed.set(path.join(), (array as readonly Value[]).length);
      return array;
    }
    if (first instanceof Pointer) return '(a pointer)';
    if (valueAt(first as Value, ['_IO_read_ptr']) !== undefined) return '(a file)';
    this.followed.set(path.join(), undefined);
    return this.resolved(first, path, [...within, address]);
  }
}

/** A struct has the same address as an array that is its first member. */
const isLike = (a: unknown, b: unknown): boolean =>
  typeof a === typeof b && Object.keys(a ?? 0).join() === Object.keys(b ?? 0).join();

const orUnknown = async (answer: Promise<string>): Promise<string> =>
  (await unlessRefused(answer)) ?? '(cannot be read)';
