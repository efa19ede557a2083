import { InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../core/input-error.ts';
import { isSource } from '../../programs/compiling/c-files.ts';
import type { CommandLine } from '../../programs/processes/find-executable.ts';
import type { Target } from '../../programs/target.ts';
import { refuseClass } from './refuse-class.ts';

export interface CompilerOptions {
  readonly cc?: string;
}

export function compilerOption(): Option {
  return new Option('--cc <compiler>', 'the compiler for a .c file, such as clang or dcc (default: cc)');
}

export function timeoutOption(): Option {
  return new Option('--timeout <seconds>', 'the time limit of one run of a quick program')
    .default(3)
    .argParser((text) => {
      if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
      throw new InvalidArgumentError('Expected a number of seconds, such as 0.5 or 10.');
    });
}

/** Parts a command's operands into its own paths and the program, which is any `.c` files or all that follows `--`. */
export function splitOperands(
  operands: readonly string[],
  { cc }: CompilerOptions,
): { paths: string[]; target: Target | undefined } {
  // Commander joins what comes before and after "--".
  const separator = process.argv.indexOf('--');
  const after = separator < 0 ? [] : process.argv.slice(separator + 1);
  const before = operands.slice(0, operands.length - after.length);
  const [first, ...rest] = after.length > 0 ? after : before.filter(isSource);
  const paths = after.length > 0 ? before : before.filter((path) => !isSource(path));
  if (cc !== undefined && !isSource(first ?? ''))
    throw new InputError('--cc names a compiler, so it needs a .c file');
  return { paths, target: first === undefined ? undefined : targetOf([first, ...rest], cc) };
}

function targetOf(words: CommandLine, compiler?: string): Target {
  const [first] = words;
  if (/\.(cc|cpp)$/i.test(first))
    throw new InputError(`${first} is C++. Compile it first (c++ ${first} -o game), then name ./game`);
  refuseClass(words);
  if (!isSource(first)) return { command: words };
  const other = words.find((word) => !isSource(word));
  if (other !== undefined)
    throw new InputError(`${other} is not a .c file. Put options and other paths before "--"`);
  return { sources: words, compiler };
}

/** The target as it was typed. */
export function wordsOf(target: Target): CommandLine {
  return 'command' in target ? target.command : target.sources;
}
