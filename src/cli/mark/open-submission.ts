import { isAbsolute, relative } from 'node:path';
import type { Place, SourceLine } from '../../check/run.ts';
import { InputError } from '../../core/input-error.ts';
import { CompileError, findCompiler } from '../../programs/compiling/compile.ts';
import { openExecutable, type OpenProgram, openSource } from '../../programs/open.ts';
import type { Sandbox } from '../../programs/processes/sandbox.ts';
import { Scratch } from '../../programs/processes/scratch.ts';
import { placeIn } from '../../programs/running/executable.ts';
import { type Submission, Unmarkable } from './submission.ts';

export interface Surroundings {
  readonly compiler: string | undefined;
  readonly sandbox: Sandbox | undefined;
}

/** Makes a copy of a submission ready to run, for as long as `action` takes. Only the copy is ever seen. */
export async function withProgram<Result>(
  submission: Submission,
  surroundings: Surroundings,
  action: (program: OpenProgram) => Promise<Result>,
): Promise<Result> {
  const scratch = new Scratch(surroundings.sandbox?.user);
  let program: OpenProgram | undefined;
  try {
    const mode = submission.kind === 'program' ? 0o755 : 0o644;
    for (const [name, bytes] of submission.files) scratch.file(name, bytes, mode);
    program = await open(submission, scratch.path, surroundings);
    return await action(program);
  } finally {
    program?.close();
    scratch.remove();
  }
}

/** Throws if the compiler refuses even a correct program, as then its errors are not the class's. */
export async function proveCompiler(surroundings: Surroundings): Promise<void> {
  const files = new Map([['empty.c', Buffer.from('int main(void) { return 0; }\n')]]);
  try {
    await withProgram({ kind: 'source', main: 'empty.c', helpers: [], files }, surroundings, async () => {});
  } catch (error) {
    if (!(error instanceof Unmarkable)) throw error;
    const where = surroundings.sandbox ? ' in the sandbox, where it sees only /usr' : '';
    throw new InputError(
      `${findCompiler(surroundings.compiler)} cannot compile an empty program${where}:\n${error.details.trimEnd()}`,
    );
  }
}

async function open(
  submission: Submission,
  folder: string,
  { compiler, sandbox }: Surroundings,
): Promise<OpenProgram> {
  const { kind, main, helpers, files } = submission;
  // A program can print a report of its own making, so no name in one is ever looked for on the disk.
  const locate = ({ file, line }: SourceLine): Place | undefined => {
    const name = isAbsolute(file) ? relative(folder, file) : file.replace(/^\.\//, '');
    return files.has(name) ? placeIn(files.get(name)!.toString(), { file: name, line }) : undefined;
  };
  const shared = { sandbox, locate, cwd: undefined, env: sandbox?.env ?? { ...process.env } };
  if (kind === 'program')
    return openExecutable({
      ...shared,
      command: [`${folder}/${main}`],
      readable: [folder],
      hasRuntime: false,
      isSanitized: false,
    });

  const compile = (...others: readonly string[]): Promise<OpenProgram> =>
    openSource({ ...shared, folder, files: [main, ...others], compiler: findCompiler(compiler) });
  try {
    return await compile(...helpers);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    // What seemed to be a helper may be a scrap that was left in the folder.
    const alone = helpers.length > 0 ? await compile().catch(() => undefined) : undefined;
    if (alone) return alone;
    const output = error.output.replaceAll(`${folder}/`, '').replace(/\S*caverun-run-\S*?\.o\b/g, main);
    throw new Unmarkable(`It does not compile: ${firstError(output)}`, output);
  }
}

function firstError(output: string): string {
  const lines = output.split('\n').map((line) =>
    line
      .trim()
      .replace(/^\(\.text\S*\): /, '')
      .slice(0, 200),
  );
  return lines.find((line) => /error:|undefined reference|multiple definition/.test(line)) ?? lines[0]!;
}
