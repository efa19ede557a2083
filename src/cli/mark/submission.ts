import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { list } from '../../core/words.ts';
import { mebibytes } from '../../events/formats/limits.ts';
import { definesMain, includesOf, isSource } from '../../programs/compiling/c-files.ts';
import { fileError } from '../../system/file-errors.ts';
import { isClutter } from './class-folder.ts';

/** All that marking needs of someone's work, read once. */
export interface Submission {
  readonly kind: 'source' | 'program';
  /** The C file that has `main`, or the program. */
  readonly main: string;
  /** The C files to compile with it. */
  readonly helpers: readonly string[];
  /** By their paths within the submission, with `/`. */
  readonly files: ReadonlyMap<string, Buffer>;
}

/** Why a submission cannot be marked. It gets 0. */
export class Unmarkable extends Error {
  constructor(
    reason: string,
    readonly details = '',
  ) {
    super(reason);
  }
}

const MOST_FILES = 2000;
const MOST_BYTES = 2 ** 25;
const LISTED = 4;

interface Found {
  readonly name: string;
  readonly path: string;
}

export function readSubmission(path: string): Submission {
  try {
    const stats = statSync(path);
    const found = stats.isDirectory()
      ? filesUnder(path)
      : stats.isFile()
        ? [{ name: basename(path), path }]
        : [];
    return found.some(({ name }) => isSource(name)) ? sourceAmong(found) : programAmong(found);
  } catch (error) {
    const worded = fileError(error, 'read', path);
    throw worded instanceof InputError ? new Unmarkable(`Caverun ${worded.reason}.`) : error;
  }
}

/** A link is passed over, as it could lead to the marker's files or to someone else's work. */
function filesUnder(root: string): Found[] {
  const found: Found[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const name = posix.join(folder, entry.name);
      if (isClutter(entry.name)) continue;
      if (entry.isDirectory()) folders.push(name);
      else if (entry.isFile()) found.push({ name, path: join(root, name) });
      if (found.length + folders.length > MOST_FILES)
        throw new Unmarkable(`It has more than ${MOST_FILES} files.`);
    }
  }
  return found.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function sourceAmong(found: readonly Found[]): Submission {
  const files = contentsOf(found.filter(({ name }) => /\.(c|h|inc)$/i.test(name)));
  const code = new Map([...files].map(([name, bytes]) => [name, bytes.toString()]));
  const included = new Set(
    [...code].flatMap(([name, text]) => includesOf(text).map((other) => posix.join(name, '..', other))),
  );
  const all = [...code.keys()].filter(isSource);
  const units = all.length > 1 ? all.filter((name) => !included.has(name)) : all;
  const mains = units.length > 1 ? units.filter((name) => definesMain(code.get(name)!)) : units;
  const main = onlyOne(mains, 'None of its C files has a main function.');
  const helpers = units.filter((name) => name !== main && posix.dirname(name) === posix.dirname(main));
  return { kind: 'source', main, helpers, files };
}

function programAmong(found: readonly Found[]): Submission {
  const files = contentsOf(found);
  // An archive may have lost the files' modes, or given the same to all.
  const programs = found.filter(({ name }) => isProgram(files.get(name)!));
  const marked = programs.filter(({ path }) => statSync(path).mode & 0o100);
  const names = (marked.length > 0 ? marked : programs).map(({ name }) => name);
  const seen = found.length === 0 ? '' : `, only ${some(found.map(({ name }) => name))}`;
  return {
    kind: 'program',
    main: onlyOne(names, `There is no .c file and no program${seen}.`),
    helpers: [],
    files,
  };
}

/** The first bytes of a script, and of a program for Linux, macOS and Windows. */
const PROGRAM_STARTS = ['#!', '\x7fELF', '\xcf\xfa\xed\xfe', '\xca\xfe\xba\xbe\0\0\0\x02', 'MZ'];

function isProgram(bytes: Buffer): boolean {
  return PROGRAM_STARTS.some((start) => bytes.toString('latin1', 0, start.length) === start);
}

function contentsOf(found: readonly Found[]): Map<string, Buffer> {
  if (found.reduce((sum, { path }) => sum + statSync(path).size, 0) > MOST_BYTES)
    throw new Unmarkable(`It is larger than ${mebibytes(MOST_BYTES)}.`);
  return new Map(found.map(({ name, path }) => [name, readFileSync(path)]));
}

function onlyOne(names: readonly string[], ifNone: string): string {
  if (names.length === 1) return names[0]!;
  throw new Unmarkable(
    names.length === 0 ? ifNone : `It is ambiguous, as ${some(names)} are each a program.`,
  );
}

function some(names: readonly string[]): string {
  return list(
    names.length > LISTED ? [...names.slice(0, LISTED - 1), `${names.length - LISTED + 1} more`] : names,
  );
}
