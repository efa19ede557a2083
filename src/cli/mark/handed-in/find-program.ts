import { posix } from 'node:path';
import { listSome } from '../../../core/words.ts';
import {
  definesMain,
  functionsOf,
  includesOf,
  isSource,
  wordsOf,
} from '../../../programs/compiling/c-files.ts';
import { Unmarkable } from '../unmarkable.ts';
import { isArchive } from './archives.ts';

/** Which of a submission's files make its program. */
export interface CProgram {
  /** The file that has `main`. */
  readonly main: string;
  /** The C files that have the functions that it calls. */
  readonly helpers: readonly string[];
  /** Other C files with no `main`. They may be scraps, so they are tried only if it does not link without them. */
  readonly spares: readonly string[];
  readonly included: readonly string[];
  readonly includeFolders: readonly string[];
  /** The other programs, which were not chosen. */
  readonly rivals: readonly string[];
}

type CodeOf = (name: string) => Promise<string>;

/** A file in an archive is further from the top than one beside that, and nearer than one in a folder. */
const DEPTH = { archive: 1, folder: 4 };

export async function findProgram(
  names: readonly string[],
  codeOf: CodeOf,
  sourceName: string,
): Promise<CProgram> {
  const code = new Map<string, string>();
  for (const name of names.filter(isSource)) code.set(name, await codeOf(name));
  const sources = [...code.keys()];
  const mains = sources.filter((name) => definesMain(code.get(name)!));
  const main = await mainAmong(sources, mains, codeOf, sourceName);

  const others = nearestFirst(main, sources).filter((name) => name !== main && !mains.includes(name));
  const includes = new Includes(names, codeOf);
  await includes.follow(main);
  const helpers: string[] = [];
  const isFree = (name: string): boolean => !helpers.includes(name) && !includes.files.has(name);
  const functions = new Map(others.map((name) => [name, functionsOf(code.get(name)!)]));
  for (;;) {
    const chosen = await Promise.all([main, ...helpers, ...includes.files].map(codeOf));
    const [words, defined] = [new Set(chosen.flatMap(wordsOf)), new Set(chosen.flatMap(functionsOf))];
    const isMissing = (name: string): boolean => words.has(name) && !defined.has(name);
    const helper = others.find((name) => isFree(name) && functions.get(name)!.some(isMissing));
    if (helper === undefined) break;
    helpers.push(helper);
    await includes.follow(helper);
  }

  const spares: string[] = [];
  for (const name of others.filter(isFree)) {
    const isCopy = [main, ...helpers, ...spares].some(
      (each) => posix.basename(each) === posix.basename(name),
    );
    if (!isCopy) spares.push(name);
  }
  for (const name of spares) await includes.follow(name);
  return {
    main,
    helpers,
    spares: spares.filter(isFree),
    included: [...includes.files],
    includeFolders: [...includes.folders],
    rivals: mains.filter((name) => name !== main && !includes.files.has(name)),
  };
}

export function onlyOne(names: readonly string[]): string {
  if (names.length === 1) return names[0]!;
  throw new Unmarkable(`It is ambiguous, as ${listSome(names)} are each a program.`);
}

/** The assignment's own name wins, nearest the top. A browser or Canvas may have numbered it. */
async function mainAmong(
  sources: string[],
  mains: string[],
  codeOf: CodeOf,
  sourceName: string,
): Promise<string> {
  const own = sourceName.toLowerCase();
  const lowerCase = (path: string): string => posix.basename(path).toLowerCase();
  const top = nearestTheTop(sources.filter((name) => lowerCase(name) === own));
  const exact = top.filter((name) => posix.basename(name) === sourceName);
  const named = exact.length > 0 ? exact : top;
  const unnamed = mains.filter((name) => lowerCase(name) !== own);
  const numbered = unnamed.filter((name) => lowerCase(name).replace(/( ?\(\d+\)|-\d+)(?=\.c$)/, '') === own);
  // The assignment's file may be only the library of a main.c.
  const isLibrary = unnamed.length === 1 && !named.some((name) => mains.includes(name));
  const choices = [isLibrary ? [] : named, nearestTheTop(numbered), unnamed, sources.slice(0, 1)];
  const byCode = new Map<string, string>();
  for (const name of choices.find((each) => each.length > 0)!.toReversed())
    byCode.set(await codeOf(name), name);
  return onlyOne([...byCode.values()].sort());
}

function nearestTheTop(paths: readonly string[]): string[] {
  const least = Math.min(...paths.map(depthOf));
  return paths.filter((path) => depthOf(path) === least);
}

function depthOf(path: string): number {
  const folders = path.split('/').slice(0, -1);
  return folders.reduce((sum, name) => sum + (isArchive(name) ? DEPTH.archive : DEPTH.folder), 0);
}

/** By the steps from one file's folder. An old copy of a file comes after one that is as near. */
function nearestFirst(from: string, paths: readonly string[]): string[] {
  const stepsTo = (path: string): number =>
    posix.relative(posix.dirname(`/${from}`), `/${path}`).split('/').length +
    (/(^|[\W_])(old|backup|bak|copy)([\W_]|$)/i.test(path) ? 0.5 : 0);
  return paths.toSorted((a, b) => stepsTo(a) - stepsTo(b));
}

/** The files that some C files include, at any depth, and the folders in which the compiler must look for them. */
class Includes {
  readonly files = new Set<string>();
  readonly folders = new Set<string>();

  constructor(
    private readonly names: readonly string[],
    private readonly codeOf: CodeOf,
  ) {}

  async follow(from: string): Promise<void> {
    for (const wanted of includesOf(await this.codeOf(from), '"<')) {
      const [beside, ending] = [posix.join(from, '..', wanted), posix.normalize(wanted)];
      const elsewhere = this.names.filter((name) => `/${name}`.endsWith(`/${ending}`));
      const name = this.names.includes(beside) ? beside : nearestFirst(from, elsewhere)[0];
      if (name === undefined) continue;
      if (elsewhere.includes(name)) this.folders.add(name.slice(0, -ending.length));
      if (this.files.size < this.files.add(name).size) await this.follow(name);
    }
  }
}
