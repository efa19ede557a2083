import { count } from '../words.ts';

// What went on inside a C program in one turn. It is plain data, which the command, its server and the page share.

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** A place to look for a mistake. It is never said to be the cause. */
export interface SuspectLine extends SourceLine {
  readonly code: string;
  readonly reason: string;
}

export interface SourceFile {
  readonly file: string;
  readonly text: string;
  /** In order, and none within another. */
  readonly tokens: readonly (readonly [from: number, to: number, kind: string])[];
}

export interface RanLine extends SourceLine {
  readonly times: number;
}

/** A function, by its first line, and all that it called. One that was waiting for input is called 0 times. */
export interface Call extends SourceLine {
  readonly name: string;
  times: number;
  readonly calls: Call[];
}

/** A line of output, and each line of source that printed some of it. */
export interface OutputLine {
  readonly text: string;
  readonly printedBy: readonly SourceLine[];
}

/** An enum is its name, a character or a string is text, and a pointer is what it points to. */
export type Value =
  | number
  | string
  | boolean
  | null
  | readonly Value[]
  | { readonly [member: string]: Value };

/** By function, outermost first, and then by name. */
export type Variables = Readonly<Record<string, Readonly<Record<string, Value>>>>;

/** A function, one of its variables, and any members and indexes within that. */
export type Path = readonly string[];

export interface TurnInside {
  /** In the order in which they first ran. */
  readonly lines: readonly RanLine[];
  readonly calls: readonly Call[];
  readonly output: readonly OutputLine[];
  /** When the program next waited for input or stopped, and the same for the turn before. */
  readonly variables?: Variables | undefined;
  readonly before?: Variables | undefined;
  /** Only a page that stands alone holds these, and only for one turn. */
  readonly writes?: readonly Write[] | undefined;
  /** Why some of this is missing, and what to do about it. */
  readonly remark?: string | undefined;
}

/** A value that a turn left. It is missing where the variable no longer exists. */
export interface Change {
  readonly turn: number;
  readonly value?: Value | undefined;
}

/** One change of a value by one line. */
export interface Write extends SourceLine {
  readonly path: Path;
  readonly old: Value;
  readonly value: Value;
}

export const sameLine = (a: SourceLine, b: SourceLine | undefined): boolean =>
  a.line === b?.line && a.file === b.file;

export const isCompound = (value: Value | undefined): value is Readonly<Record<string, Value>> =>
  typeof value === 'object' && value !== null;

/** A string's members are its characters. */
export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce(
    (value, key) =>
      Object.hasOwn(Object(value) as object, key) ? (value as Record<string, Value>)[key] : undefined,
    root,
  );
}

/** `game.board[2][3]`, without its function. */
export function nameOfPath([, name, ...keys]: Path): string {
  return name + keys.map((key) => (/^\d/.test(key) ? `[${key}]` : `.${key}`)).join('');
}

/** The turns at which a value is not what it was. */
export function changesIn(values: Iterable<readonly [turn: number, value: Value | undefined]>): Change[] {
  const changes: Change[] = [];
  for (const [turn, value] of values)
    if (JSON.stringify(value) !== JSON.stringify(changes.at(-1)?.value)) changes.push({ turn, value });
  return changes;
}

/** The paths of the smallest values that differ, as far as they are in the new one. */
export function* changedPaths(value: Value | undefined, old: Value | undefined, path: Path): Generator<Path> {
  if (!isCompound(value)) {
    if (value !== old && value !== undefined) yield path;
    return;
  }
  for (const [key, member] of Object.entries(value))
    yield* changedPaths(member, valueAt(old, [key]), [...path, key]);
}

/** As C would write it, or else its size if that would be too long. */
export function valueText(value: Value | undefined, longest = 300): string {
  if (typeof value === 'string') return /^\S+$|^\(.*\)$/.test(value) ? value : JSON.stringify(value);
  if (!isCompound(value))
    return value === undefined ? 'none' : value === null ? 'NULL' : JSON.stringify(value);
  const [members, isArray] = [Object.entries(value), Array.isArray(value)];
  let text = '';
  for (const [key, member] of members) {
    text += `${text && ', '}${isArray ? '' : `${key}: `}${valueText(member, isArray ? Infinity : longest / 2)}`;
    if (text.length <= longest) continue;
    return isArray && Array.isArray(member)
      ? `${members.length} by ${member.length} elements`
      : count(members.length, isArray ? 'element' : 'member');
  }
  return `{${text}}`;
}
