import { isAbsolute, posix, relative } from 'node:path';
import { jobOf, type Place } from '../../check/run.ts';
import type { SourceLine } from '../../core/program/inside.ts';
import { brokenMachine, CompileError } from '../../programs/compiling/compile.ts';
import { findToolchain } from '../../programs/compiling/toolchain.ts';
import { openExecutable, type OpenProgram, openSource } from '../../programs/open.ts';
import type { Sandbox } from '../../programs/processes/sandbox.ts';
import { Scratch } from '../../programs/processes/scratch.ts';
import { placeIn } from '../../programs/running/executable.ts';
import { CannotStart } from '../../programs/running/runner.ts';
import type { Submission } from './handed-in/submission.ts';
import { Unmarkable, Worthless } from './unmarkable.ts';

export interface Surroundings {
  readonly compiler: string | undefined;
  readonly sandbox: Sandbox | undefined;
}

/** Programs that any sound machine can compile and run. */
const CONTROLS = {
  source: ['control.c', '#include <math.h>\n#include <stdio.h>\nint main(void) { puts("ok"); }\n'],
  program: ['control', '#!/bin/sh\necho ok\n'],
} as const;

/** More than a run prints. A quota shows only when something is written. */
const PROBE = new Uint8Array(2 ** 20);

const FAULT_IN_THE_CODE = /^.+:\d+: (fatal )?error:|undefined reference|multiple definition/i;
const FAULT_OF_THE_MACHINE =
  /No space left|quota exceeded|Cannot allocate|out of memory|temporarily unavailable|Too many open files|Input\/output error|Permission denied|Killed signal|internal compiler error/;

/** Where submissions are compiled and run. It blames a student only while it is seen to work itself. */
export class Machine {
  constructor(private readonly surroundings: Surroundings) {}

  /** Throws `Unmarkable` if the trouble is the submission's, and `InputError` if it is ours. */
  async withProgram<Outcome>(
    submission: Submission,
    action: (program: OpenProgram) => Promise<Outcome>,
  ): Promise<Outcome> {
    try {
      return await this.withCopy(submission, action);
    } catch (error) {
      if (error instanceof Unmarkable) await this.prove(submission.kind);
      throw error;
    }
  }

  /** Throws unless a correct program can be compiled and run. */
  async prove(kind: Submission['kind']): Promise<void> {
    const [main, code] = CONTROLS[kind];
    const files = new Map([[main, Buffer.from(code)]]);
    const control = { kind, main, files, helpers: [], spares: [], includeFolders: [], rivals: [] };
    const said = await this.withCopy(control, async (program) => {
      const { stdout, stderr } = await program.run(jobOf({ input: '' }, 0));
      return stdout + stderr;
    }).catch((error: unknown) => {
      if (!(error instanceof Unmarkable)) throw error;
      return error.details || error.message;
    });
    if (!said.startsWith('ok\n')) throw brokenMachine(this.surroundings.sandbox, said);
  }

  /** Makes a copy of a submission ready to run, for as long as `action` takes. Only the copy is ever seen. */
  private async withCopy<Outcome>(
    submission: Submission,
    action: (program: OpenProgram) => Promise<Outcome>,
  ): Promise<Outcome> {
    const scratch = new Scratch(this.surroundings.sandbox?.user);
    let program: OpenProgram | undefined;
    try {
      const mode = submission.kind === 'program' ? 0o755 : 0o644;
      for (const [name, bytes] of submission.files) scratch.file(name, bytes, mode);
      program = await this.open(submission, scratch.path);
      const outcome = await action(program);
      scratch.file('.probe', PROBE);
      return outcome;
    } catch (error) {
      throw error instanceof CannotStart ? new Unmarkable(`It cannot be run: ${error.why}.`) : error;
    } finally {
      program?.close();
      scratch.remove();
    }
  }

  private async open(submission: Submission, folder: string): Promise<OpenProgram> {
    const { kind, main, helpers, spares, includeFolders, files } = submission;
    const { sandbox } = this.surroundings;
    // A program can print a report of its own making, so no name in one is ever looked for on the disk.
    const locate = ({ file, line }: SourceLine): Place | undefined => {
      const name = isAbsolute(file) ? relative(folder, file) : posix.normalize(file);
      return files.has(name) ? placeIn(files.get(name)!.toString(), { file: name, line }) : undefined;
    };
    const shared = { sandbox, locate, cwd: undefined, env: sandbox?.env ?? { ...process.env } };
    if (kind === 'program') {
      const command = [`${folder}/${main}`] as const;
      return openExecutable({
        ...shared,
        command,
        readable: [folder],
        hasRuntime: false,
        isSanitized: false,
      });
    }

    const compiler = await findToolchain(this.surroundings.compiler);
    const compile = async (more: readonly string[]): Promise<OpenProgram | CompileError> =>
      openSource({ ...shared, folder, compiler, includeFolders, files: [main, ...helpers, ...more] }).catch(
        (error: unknown) => {
          if (error instanceof CompileError) return error;
          throw error;
        },
      );
    const first = await compile([]);
    if (!(first instanceof CompileError)) return first;
    const tries = first.output.includes('undefined reference') ? sparesToTry(main, spares) : [];
    for (const more of tries) {
      const program = await compile(more);
      if (!(program instanceof CompileError)) return program;
    }
    throw refusalOf(first.output.replaceAll(`${folder}/`, '').replace(/\S*caverun-run-\S*?\.o\b/g, main));
  }
}

function sparesToTry(main: string, spares: readonly string[]): (readonly string[])[] {
  const beside = spares.filter((name) => posix.dirname(name) === posix.dirname(main));
  return [spares, ...(beside.length < spares.length ? [beside] : [])].filter((some) => some.length > 0);
}

/** A compiler that fails without finding fault with the code has said nothing of the student's work. */
function refusalOf(output: string): Unmarkable {
  const lines = output.split('\n').map((line) =>
    line
      .trim()
      .replace(/^\(\.text\S*\): /, '')
      .slice(0, 200),
  );
  const ours = lines.find((line) => FAULT_OF_THE_MACHINE.test(line));
  const theirs = lines.find((line) => FAULT_IN_THE_CODE.test(line));
  return theirs && !ours
    ? new Worthless(`It does not compile: ${theirs}`, output)
    : new Unmarkable(`The compiler failed: ${(ours ?? lines[0]) || 'it did not say why.'}`, output);
}
