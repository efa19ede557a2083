import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { findExecutable } from '../processes/find-executable.ts';
import type { Lanes } from '../processes/lanes.ts';
import { HAS_SHELL } from '../processes/launch.ts';
import type { Sandbox } from '../processes/sandbox.ts';
import type { Scratch } from '../processes/scratch.ts';
import { type Executable, withSanitizerOptions } from '../running/executable.ts';
import { DEBUG, FILL, PLATFORM, SANITIZE, WARN } from './flags.ts';
import RUNTIME from './runtime.c?raw';

/** C files, and where they are compiled and run. */
export interface Source {
  readonly files: readonly [string, ...string[]];
  /** The folder that their names start from. */
  readonly folder: string;
  readonly compiler: string;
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

const COMPILE_LIMITS = { milliseconds: 30_000, outputBytes: 2 ** 16 };
const KEPT_OUTPUT = 2 ** 14;

const INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'xcode-select --install',
  win32: 'wsl --install, and then sudo apt install build-essential',
};

/** The compiler that `--cc` names, or else the first that is installed. */
export function findCompiler(name: string | undefined): string {
  const found = (name === undefined ? ['cc', 'gcc', 'clang'] : [name]).map(findExecutable).find(Boolean);
  if (found) return found;
  const install =
    INSTALL[process.platform] ?? 'sudo apt install build-essential (or dnf install gcc libasan libubsan)';
  const problem = name === undefined ? 'there is no C compiler here' : `there is no compiler ${name}`;
  throw new InputError(`${problem}. Name one with --cc, or install one: ${install}`);
}

/** It adds its own sanitizers and warnings, and runs each program twice at once, which a fork would upset. */
export const isDcc = (compiler: string): boolean => basename(compiler).startsWith('dcc');

/** The compilers whose sanitizers have been seen to start. */
const proven = new Set<string>();

/** Builds one program in as many ways as are asked for. */
export class Compiler {
  private builds = 0;

  constructor(
    private readonly source: Source,
    private readonly scratch: Scratch,
    private readonly lanes: Lanes,
  ) {}

  /** The build that checks the most, of those that this machine can make and run. */
  async best(): Promise<Required<Build>> {
    const wishes = isDcc(this.source.compiler) ? [] : [[...SANITIZE, FILL], SANITIZE, [FILL]];
    let plain: Required<Build> | undefined;
    for (const flags of wishes) {
      const build = await this.build([...WARN, ...flags]);
      if (build.executable && (await this.starts(build.executable)))
        return { ...build, executable: build.executable };
      plain ??= await this.plain();
    }
    return plain ?? this.plain();
  }

  async build(flags: readonly string[], compiler = this.source.compiler): Promise<Build> {
    const { files, folder, sandbox, cwd, env, locate } = this.source;
    const hasRuntime = HAS_SHELL && !isDcc(compiler);
    const into = this.scratch.folder(`build-${++this.builds}`);
    const program = `${into}/program${HAS_SHELL ? '' : '.exe'}`;
    const extras = hasRuntime
      ? [this.scratch.file(`build-${this.builds}/runtime.c`, RUNTIME), ...PLATFORM]
      : [];
    const names = files.map((file) => (/^[-@]/.test(file) ? `./${file}` : file));
    // A name ending in .C would be taken for C++.
    const language = hasRuntime ? ['-x', 'c'] : [];
    const { stdout, stderr, end, status } = await this.lanes.once(
      {
        command: [compiler, DEBUG, ...flags, ...language, ...names, ...extras, '-o', program, '-lm'],
        env: { ...env, TMPDIR: into },
        cwd: folder,
        sandbox,
        readable: [folder, ...(realpathSync(compiler).startsWith('/usr/') ? [] : [compiler])],
        writable: [into],
      },
      { input: '', limits: COMPILE_LIMITS },
    );
    if (end !== 'exited' && end !== 'crashed') throw new CompileError(files[0], `The compiler ${end}.`);
    const output = (stdout + stderr).slice(0, KEPT_OUTPUT);
    if (status !== 0) return { output, flags };
    const isSanitized = isDcc(compiler) || flags.includes(SANITIZE[0]!);
    const executable = {
      command: [program] as const,
      env,
      cwd,
      sandbox,
      readable: [program],
      hasRuntime,
      isSanitized,
      locate,
    };
    return { executable, output, flags };
  }

  private async plain(): Promise<Required<Build>> {
    const build = await this.build(isDcc(this.source.compiler) ? [] : WARN);
    if (!build.executable) throw new CompileError(this.source.files[0], build.output);
    return { ...build, executable: build.executable };
  }

  /** A sanitizer cannot start under some limits on memory. Asked to serve no one, runtime.c exits at once. */
  private async starts(executable: Executable): Promise<boolean> {
    if (!executable.isSanitized || !executable.hasRuntime || proven.has(this.source.compiler)) return true;
    const env = { ...withSanitizerOptions(executable.env, false), CAVERUN_INPUT: '/dev/null' };
    const { stderr } = await this.lanes.once({ ...executable, env }, { input: '', limits: COMPILE_LIMITS });
    const hasFailed = /Sanitizer|ASan|libasan|libubsan/.test(stderr);
    if (!hasFailed) proven.add(this.source.compiler);
    return !hasFailed;
  }
}
