import { readFileSync } from 'node:fs';
import type { Run } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import type { Lanes } from '../processes/lanes.ts';
import { HAS_SHELL, untilAllIsSaid } from '../processes/launch.ts';
import type { Sandbox } from '../processes/sandbox.ts';
import type { Scratch } from '../processes/scratch.ts';
import { type Executable, withSanitizerOptions } from '../running/executable.ts';
import {
  buildsOf,
  DEBUG,
  FILL,
  isSanitizing,
  languageOf,
  LINES_ONLY,
  OWN_START,
  PLATFORM,
  ZERO_FILLS,
} from './flags.ts';
import FOLLOW from './follow.c?raw';
import RUNTIME from './runtime.c?raw';
import STUDY from './study.c?raw';
import type { Toolchain } from './toolchain.ts';

/** C files, and where they are compiled and run. */
export interface Source {
  readonly files: readonly [string, ...string[]];
  /** The folder that their names start from. */
  readonly folder: string;
  /** Where else its headers are. The system's own come first. */
  readonly includeFolders?: readonly string[];
  readonly compiler: Toolchain;
  readonly sandbox?: Sandbox | undefined;
  readonly cwd: Executable['cwd'];
  readonly env: NodeJS.ProcessEnv;
  readonly locate: Executable['locate'];
}

export interface Build {
  /** Missing if the compiler refused. */
  readonly executable?: Executable;
  readonly output: string;
  readonly flags: readonly string[];
}

/** The compiler refused the program. `output` is what it said. */
export class CompileError extends InputError {
  constructor(
    file: string,
    readonly output: string,
  ) {
    super(`${file} does not compile:\n${output.trimEnd()}`);
  }
}

/** The trouble is the machine's, whatever the program. `output` is what was said. */
export function brokenMachine(sandbox: Sandbox | undefined, output: string): InputError {
  const where = sandbox ? ' in the sandbox' : '';
  return new InputError(`even a correct program cannot be compiled and run${where}:\n${output.trimEnd()}`);
}

const COMPILE_LIMITS = { milliseconds: 30_000, outputBytes: 2 ** 16 };
const KEPT_OUTPUT = 2 ** 14;

/** The compilers whose sanitizers have been seen to start. */
const proven = new Set<Toolchain>();
const runtimes = new Map<Toolchain, Promise<Buffer>>();

/** Each build has a folder of its own. */
let builds = 0;

/** Builds one program in as many ways as are asked for. */
export class Compiler {
  constructor(
    private readonly source: Source,
    private readonly scratch: Scratch,
    private readonly lanes: Lanes,
  ) {}

  /** The build that checks the most, of those that this machine can make and run. */
  async best(): Promise<Required<Build>> {
    const { compiler } = this.source;
    const ways = buildsOf(compiler);
    let plain: Build | undefined;
    for (const flags of ways.slice(0, -1)) {
      const { executable, output } = await this.build(flags);
      if (executable && (await this.starts(executable))) return { executable, output, flags };
      if (!(plain ??= await this.build(ways.at(-1)!)).executable) break;
    }
    const { executable, ...build } = plain ?? (await this.build(ways.at(-1)!));
    if (!executable) throw new CompileError(this.source.files[0], build.output);
    return { ...build, executable };
  }

  /** The same as a build with some flags, but with variables that are 0 until they are set. */
  async buildZeroed(flags: readonly string[]): Promise<Executable | undefined> {
    for (const zeros of ZERO_FILLS) {
      const { executable } = await this.build(flags.flatMap((flag) => (flag === FILL ? zeros : flag)));
      if (executable) return executable;
    }
    return undefined;
  }

  async build(flags: readonly string[], compiler = this.source.compiler): Promise<Build> {
    const { files, includeFolders = [], sandbox, cwd, env, locate } = this.source;
    const hasRuntime = HAS_SHELL && !compiler.wrapsPrograms;
    const into = `build-${++builds}`;
    const program = `${this.scratch.folder(into)}/program${HAS_SHELL ? '' : '.exe'}`;
    const names = files.map((file) => (/^[-@]/.test(file) ? `./${file}` : file));
    // A name ending in .C would be taken for C++.
    const inputs = hasRuntime
      ? [
          this.scratch.file(`${into}/runtime.o`, await this.runtime(compiler)),
          '-x',
          'c',
          ...names,
          ...PLATFORM,
          ...OWN_START,
        ]
      : names;
    const includes = includeFolders.map((folder) => `-idirafter./${folder}`);
    const { output, status } = await this.compile(
      compiler,
      [DEBUG, ...(sandbox ? [LINES_ONLY] : []), ...flags, ...includes, ...inputs, '-o', program, '-lm'],
      into,
    );
    if (status !== 0) return { output, flags };
    const isSanitized = compiler.wrapsPrograms || isSanitizing(flags);
    const executable = {
      command: compiler.wrapsPrograms && HAS_SHELL ? untilAllIsSaid([program]) : ([program] as const),
      env,
      cwd,
      sandbox,
      readable: [program, ...compiler.ownFiles],
      hasRuntime,
      isSanitized,
      locate,
    };
    return { executable, output, flags };
  }

  /** The object file of runtime.c. It is compiled apart, so that it is not itself traced. More optimising costs more than it saves. */
  private runtime(compiler: Toolchain): Promise<Buffer> {
    const compile = async (): Promise<Buffer> => {
      const into = `runtime-${++builds}`;
      this.scratch.file(`${into}/follow.c`, FOLLOW);
      this.scratch.file(`${into}/study.c`, STUDY);
      const source = this.scratch.file(`${into}/runtime.c`, RUNTIME);
      const { output, status } = await this.compile(
        compiler,
        ['-Og', '-pipe', '-c', source, '-o', `${source}.o`],
        into,
      );
      if (status === 0) return readFileSync(`${source}.o`);
      throw brokenMachine(this.source.sandbox, output);
    };
    if (!runtimes.has(compiler)) {
      runtimes.set(compiler, compile());
      runtimes.get(compiler)!.catch(() => runtimes.delete(compiler));
    }
    return runtimes.get(compiler)!;
  }

  /** @param into The folder of the scratch space that it may write in. */
  private async compile(
    compiler: Toolchain,
    args: readonly string[],
    into: string,
  ): Promise<{ output: string; status: Run['status'] }> {
    const { files, folder, sandbox, env } = this.source;
    const path = this.scratch.folder(into);
    const { stdout, stderr, end, status } = await this.lanes.once(
      {
        command: [compiler.path, ...languageOf(compiler), ...args],
        env: { ...env, TMPDIR: path },
        cwd: folder,
        sandbox,
        readable: [folder, ...compiler.ownFiles],
        writable: [path],
      },
      { input: '', limits: COMPILE_LIMITS },
    );
    if (end !== 'exited' && end !== 'crashed') throw new CompileError(files[0], `The compiler ${end}.`);
    return { output: (stdout.toString() + stderr).slice(0, KEPT_OUTPUT), status };
  }

  /** A sanitizer cannot start under some limits on memory. Asked to serve no one, runtime.c exits at once. */
  private async starts(executable: Executable): Promise<boolean> {
    if (!executable.isSanitized || !executable.hasRuntime || proven.has(this.source.compiler)) return true;
    const idle = withSanitizerOptions(
      { ...executable, env: { ...executable.env, CAVERUN_SERVE: '1' } },
      'stops',
    );
    const { stderr } = await this.lanes.once(idle, { input: '', limits: COMPILE_LIMITS });
    const hasFailed = /Sanitizer|ASan|libasan|libubsan/.test(stderr);
    if (!hasFailed) proven.add(this.source.compiler);
    return !hasFailed;
  }
}
