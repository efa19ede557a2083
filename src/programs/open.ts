import { accessSync, constants, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parse, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import memoizeOne from 'memoize-one';
import { addressOf, blockAt } from '../check/features.ts';
import type { Place, Program } from '../check/run.ts';
import { InputError } from '../core/input-error.ts';
import { attempt } from '../system/file-errors.ts';
import { codeIn } from './compiling/c-files.ts';
import { Compiler, type Source } from './compiling/compile.ts';
import { FILL, languageOf, OTHER_TIME, TRACE } from './compiling/flags.ts';
import { canFill, findToolchain } from './compiling/toolchain.ts';
import { UnsetValues } from './compiling/unset-values.ts';
import type { Insight } from './inside/insight.ts';
import type { ProgramInspector } from './inside/inspector.ts';
import { Listing } from './inside/listing.ts';
import { type CommandLine, fromAnywhere, isPath } from './processes/find-executable.ts';
import { Lanes } from './processes/lanes.ts';
import { Scratch } from './processes/scratch.ts';
import { playLineByLine } from './running/conversation.ts';
import { type Executable, executableOf, locateHere } from './running/executable.ts';
import { Runner } from './running/runner.ts';
import { forShell } from './shell-words.ts';
import type { Target } from './target.ts';

export { CompileError } from './compiling/compile.ts';

/** A program that is ready to run. */
export interface OpenProgram extends Program {
  readonly executable: Executable;
  readonly jobs: number;
  /** What the compiler said, as it said it. */
  readonly warnings: string;
  /** What could not be checked, and what to install for it. */
  readonly notes: readonly string[];
  /** A shell command that runs the program by hand, to which `< FILE` can be added. */
  readonly byHand: string;
  /** The same, with another working folder. */
  byHandIn(folder: string): string;
  /** For source: a quick, traced build that differs in all that is left to chance, which is unset memory and the time. */
  twin?(): Promise<Twin | undefined>;
  /** For source that is not compiled with dcc. A quick one suits a long game that is known to have no fault. */
  inspector?(isQuick?: boolean): Promise<ProgramInspector>;
  close(): void;
}

export interface Twin extends Program {
  /** The feature of each of its blocks. It is empty if objdump is not installed. */
  blocks(): Promise<number[]>;
}

/** A core stays busy only if another run is waiting while we look at the last one's output. */
export const JOBS = availableParallelism() + 2;

/** How far `time` may lag behind the true clock. */
const COARSE_CLOCK_MILLISECONDS = 20;

const NO_SANITIZERS =
  "Memory errors were not looked for, as this compiler's sanitizers are missing or cannot start. Install them: sudo apt install libasan8 libubsan1 for gcc or libclang-rt-dev for clang (or dnf install libasan libubsan).";

const noFill = (compiler: string): string =>
  `${compiler} cannot fill variables with a pattern, so an uninitialised one may go unnoticed or look like a broken rule. Install gcc 12 or later, or clang: sudo apt install gcc-12.`;

export async function openProgram(target: Target): Promise<OpenProgram> {
  if ('command' in target)
    return { ...openExecutable(executableOf(target.command)), ...byHand(target.command) };
  for (const file of target.sources) {
    if (!attempt('read', file, () => (accessSync(file, constants.R_OK), statSync(file))).isFile())
      throw new InputError('this is not a file', undefined, file);
  }
  const [here, toolchain] = [process.cwd(), await findToolchain(target.compiler)];
  const program = await openSource({
    files: target.sources,
    folder: here,
    cwd: here,
    compiler: toolchain,
    env: { ...process.env },
    locate: locateHere,
  });
  const compiler = target.compiler ?? parse(toolchain.path).base;
  const flags =
    program.executable.isSanitized && !toolchain.wrapsPrograms ? ['-g', '-fsanitize=address,undefined'] : [];
  const name = `./${parse(target.sources[0]).name}`;
  return {
    ...program,
    ...byHand(
      [name],
      `${forShell([compiler, ...languageOf(toolchain), ...flags, ...target.sources, '-o', name, '-lm'])} && `,
    ),
  };
}

/** Throws a `CompileError` if the compiler refuses it. */
export async function openSource(source: Source): Promise<OpenProgram> {
  const [scratch, lanes] = [new Scratch(source.sandbox?.user), new Lanes()];
  let insight: Insight | undefined;
  const close = (): void => {
    insight?.close();
    lanes.close();
    scratch.remove();
  };
  try {
    const compiler = new Compiler(source, scratch, lanes);
    const build = await compiler.best();
    const { executable, output, flags } = build;
    const program = openExecutable(executable, lanes);
    const unsetValues = new UnsetValues((job) => program.run(job), flags, compiler, lanes);
    const look = memoizeOne(async () => {
      const { Insight } = await import('./inside/insight.ts');
      return (insight = new Insight(source, build, compiler, lanes, scratch));
    });
    const trialsIn: Program['trialsIn'] = async (features, isOfFault) =>
      (await look()).trials().in(await program.placesOf!(features), isOfFault);
    return {
      ...program,
      ...(executable.hasRuntime && {
        inspector: async (isQuick) =>
          isQuick ? (await look()).quickInspector() : (await look()).inspector(),
        ...(!source.sandbox && { trialsIn }),
      }),
      linesWith: (text) => linesWith(source, text),
      warnings: output,
      notes: [
        ...(executable.isSanitized ? [] : [NO_SANITIZERS]),
        ...(canFill(source.compiler) ? [] : [noFill(source.compiler.name)]),
      ],
      ...(!source.compiler.wrapsPrograms && {
        findUnsetValue: (job, isOneOfMany) => unsetValues.find(job, isOneOfMany),
      }),
      async twin() {
        const twin = await compiler.buildZeroed([
          TRACE,
          ...OTHER_TIME,
          ...flags.filter((flag) => flag === FILL),
        ]);
        return twin?.hasRuntime
          ? {
              ...openExecutable(twin, lanes),
              blocks: async () => (await Listing.of(twin, lanes))?.blocks.map(blockAt) ?? [],
            }
          : undefined;
      },
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

function linesWith({ files, folder, locate }: Source, text: string): Place[] {
  return files
    .map((file) => resolve(folder, file))
    .flatMap((file) =>
      codeIn(file)
        .split('\n')
        .flatMap((code, index) => (code.includes(text) && locate({ file, line: index + 1 })) || []),
    );
}

export function openExecutable(executable: Executable, lanes = new Lanes()): OpenProgram {
  const runner = new Runner(executable, lanes);
  let lastRun = 0;
  return {
    run: (job) => runner.run(job).finally(() => (lastRun = Date.now())),
    async runAfresh(job) {
      // `srand(time(NULL))` gives the same numbers until the next second.
      const nextSecond = 1000 * Math.ceil(lastRun / 1000) + COARSE_CLOCK_MILLISECONDS;
      await setTimeout(Math.max(nextSecond - Date.now(), 0));
      return runner.runInNewProcess(job);
    },
    runLineByLine: (job, firstAnswer) => playLineByLine(executable, job, firstAnswer),
    placesOf: (features) => runner.sourceMap.placesAt(features.map(addressOf)),
    executable,
    jobs: JOBS,
    warnings: '',
    notes: [],
    ...byHand(executable.command),
    close: () => lanes.close(),
  };
}

function byHand([name, ...args]: CommandLine, first = ''): Pick<OpenProgram, 'byHand' | 'byHandIn'> {
  const anywhere = (): string => forShell(fromAnywhere([isPath(name) ? resolve(name) : name, ...args], []));
  return {
    byHand: first + forShell([name, ...args]),
    byHandIn: (folder) => `${first}(cd ${forShell([folder])} && ${anywhere()})`,
  };
}
