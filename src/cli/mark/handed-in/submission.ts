import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { InputError } from '../../../core/input-error.ts';
import { listSome } from '../../../core/words.ts';
import { isSource } from '../../../programs/compiling/c-files.ts';
import { fileError } from '../../../system/file-errors.ts';
import { Unmarkable, Worthless } from '../unmarkable.ts';
import { filesInArchive, isArchive } from './archives.ts';
import type { Entry } from './class-list.ts';
import { byName, type HandedFile, sizeOfAll, SUBMISSION_LIMITS, tooLarge, tooMany } from './files.ts';
import { type CProgram, findProgram, onlyOne } from './find-program.ts';

/** All that marking needs of someone's work, read once. */
export interface Submission extends Omit<CProgram, 'included'> {
  readonly kind: 'source' | 'program';
  /** By their paths within the submission, with `/`. An archive is a folder here. */
  readonly files: ReadonlyMap<string, Buffer>;
}

const DEEPEST_ARCHIVE = 3;
const LONGEST = { name: 255, path: 1024 };

/** @param sourceName The name that the assignment gives a program's file. */
export async function readSubmission({ name, files }: Entry, sourceName: string): Promise<Submission> {
  try {
    const loose = files();
    if (sizeOfAll(loose) === 0) throw new Worthless('It is empty.');
    // Nothing in an archive could be nearer the top, so a backup need not even be whole.
    const isPlain = loose.some((file) => file.name === sourceName);
    const found = (isPlain ? loose : await unpacked(loose)).toSorted(byName);
    if (sizeOfAll(found) === 0) throw new Worthless('It is empty.');
    const submission = found.some((file) => isSource(file.name))
      ? await sourceAmong(found, sourceName)
      : await executableAmong(found);
    checkNames([...submission.files.keys()]);
    return submission;
  } catch (error) {
    const worded = fileError(error, 'read', name);
    throw worded instanceof InputError ? new Unmarkable(`Caverun ${worded.reason}.`) : error;
  }
}

/** For one file, this is what `sha256sum` gives. For more, it is that of all of them in order of name. */
export function hashOf({ files }: Submission): string {
  return [...files.values()].reduce((hash, bytes) => hash.update(bytes), createHash('sha256')).digest('hex');
}

/** The files, with each archive among them as a folder of its own name. */
async function unpacked(loose: readonly HandedFile[]): Promise<HandedFile[]> {
  let [files, bytes] = [[...loose], 0];
  for (let depth = 0; depth < DEEPEST_ARCHIVE; depth++) {
    const archives = files.filter(({ name }) => isArchive(name));
    files = files.filter(({ name }) => !isArchive(name));
    for (const archive of archives.filter((each) => !isSuperseded(each, archives))) {
      const inside = await filesInArchive(archive, SUBMISSION_LIMITS);
      files.push(...inside.map((file) => ({ ...file, name: `${archive.name}/${file.name}` })));
      if (files.length > SUBMISSION_LIMITS.files) throw tooMany(SUBMISSION_LIMITS);
      if ((bytes += sizeOfAll(inside)) > SUBMISSION_LIMITS.bytes) throw tooLarge(SUBMISSION_LIMITS);
    }
  }
  return files;
}

/** UNSW's `give` numbers each attempt, and keeps the latest as submission.tar. */
function isSuperseded({ name }: HandedFile, archives: readonly HandedFile[]): boolean {
  const attemptOf = (path: string): number => {
    const own = posix.basename(path);
    return own === 'submission.tar' ? Infinity : Number(/^sub(\d+)\.tar$/.exec(own)?.[1]);
  };
  return archives.some(
    (other) => posix.dirname(other.name) === posix.dirname(name) && attemptOf(other.name) > attemptOf(name),
  );
}

async function sourceAmong(found: readonly HandedFile[], sourceName: string): Promise<Submission> {
  const contents = new Map<string, Buffer>();
  let bytes = 0;
  const codeOf = async (name: string): Promise<string> => {
    if (!contents.has(name)) {
      const file = found.findLast((each) => each.name === name)!;
      if ((bytes += file.size) > SUBMISSION_LIMITS.bytes) throw tooLarge(SUBMISSION_LIMITS);
      contents.set(name, await file.read());
    }
    return contents.get(name)!.toString('latin1');
  };
  const names = [...new Set(found.map(({ name }) => name))];
  const { included, ...program } = await findProgram(names, codeOf, sourceName);
  const used = [program.main, ...program.helpers, ...program.spares, ...included].sort();
  return { kind: 'source', ...program, files: new Map(used.map((name) => [name, contents.get(name)!])) };
}

async function executableAmong(found: readonly HandedFile[]): Promise<Submission> {
  if (sizeOfAll(found) > SUBMISSION_LIMITS.bytes) throw tooLarge(SUBMISSION_LIMITS);
  const files = new Map<string, Buffer>();
  for (const { name, read } of found) files.set(name, await read());
  // An archive may have lost the files' modes, or given the same to all.
  const programs = found.filter(({ name }) => isExecutable(files.get(name)!));
  const marked = programs.filter((file) => file.isExecutable);
  const names = (marked.length > 0 ? marked : programs).map(({ name }) => name);
  if (names.length === 0)
    throw new Unmarkable(`There is no .c file and no program, only ${listSome([...files.keys()])}.`);
  const nothing = { helpers: [], spares: [], includeFolders: [], rivals: [] };
  return { kind: 'program', main: onlyOne(names), ...nothing, files };
}

/** The first bytes of a script, and of a program for Linux, macOS and Windows. */
const PROGRAM_STARTS = ['#!', '\x7fELF', '\xcf\xfa\xed\xfe', '\xca\xfe\xba\xbe\0\0\0\x02', 'MZ'];

function isExecutable(bytes: Buffer): boolean {
  return PROGRAM_STARTS.some((start) => bytes.toString('latin1', 0, start.length) === start);
}

/** An archive can hold names that no folder can. */
function checkNames(names: readonly string[]): void {
  const isImpossible = (name: string): boolean =>
    name.includes('\0') ||
    Buffer.byteLength(name) > LONGEST.path ||
    name.split('/').some((part) => Buffer.byteLength(part) > LONGEST.name) ||
    names.some((other) => other.startsWith(`${name}/`));
  const name = names.find(isImpossible);
  if (name !== undefined) throw new Unmarkable(`No file can have the name ${name.slice(0, 60)}.`);
}
