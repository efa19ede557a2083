// One-line mistakes made by a script, so that the checker cannot be tuned to them.
import { spawnSync } from 'node:child_process';
import { FILL, SANITIZE } from '../src/programs/compiling/flags.ts';

export interface Mutant {
  /** From 1. */
  readonly line: number;
  readonly text: string;
}

/** Slips that beginners make, as a pattern and what may replace it. */
const OPERATORS: readonly (readonly [RegExp, (found: string, ...groups: string[]) => string[]])[] = [
  [/ [<>] /g, (found) => [` ${found.trim()}= `]],
  [/ [<>]= /g, (found) => [found.replace('=', '')]],
  [/ [=!]= /g, (found) => [found === ' == ' ? ' != ' : ' == ']],
  [/ (&&|\|\|) /g, (found) => [found === ' && ' ? ' || ' : ' && ']],
  [/ [+-] /g, (found) => [found === ' + ' ? ' - ' : ' + ']],
  [/(?<![\w.%])\d+(?![\w.])/g, (found) => [`${Number(found) + 1}`, `${Number(found) - 1}`]],
  [/\b(row|col)\b/g, (found) => [found === 'row' ? 'col' : 'row']],
  // A test is forgotten.
  [/ (&&|\|\|) [^&|()]+(?=\)|;| &&| \|\|)/g, () => ['']],
  [/\bif \(.*\) \{$/g, () => ['if (0) {']],
  // A statement is forgotten.
  [/(?<=^ {4,})(?!int |char |double |struct |enum |return \S)[a-z].*;$/g, () => [';']],
];

/** Every change that one operator makes to one line. Some do not compile, and some change nothing. */
export function mutantsOf(source: string): Mutant[] {
  return source.split('\n').flatMap((text, index) => {
    if (/^\s*(\/\/|#include)|^\S.*\) \{$/.test(text)) return [];
    const outsideStrings = text.replace(/"(\\.|[^"])*"/g, (found) => '_'.repeat(found.length));
    return OPERATORS.flatMap(([pattern, replacements]) =>
      [...outsideStrings.matchAll(pattern)].flatMap(({ index: at, 0: found }) =>
        replacements(found).map((put) => ({
          line: index + 1,
          text: text.slice(0, at) + put + text.slice(at + found.length),
        })),
      ),
    );
  });
}

export function withMutants(source: string, mutants: readonly Mutant[]): string {
  return mutants.reduce((lines, { line, text }) => lines.with(line - 1, text), source.split('\n')).join('\n');
}

/** What a program prints for some input, or undefined if it ends badly. */
export type Runner = (input: string) => string | undefined;

/** Compiles some code with sanitizers. Undefined if it does not compile. The timeout is in milliseconds. */
export function compiledRunner(code: string, path: string, timeout: number): Runner | undefined {
  const flags = [...SANITIZE, '-fno-sanitize-recover=all', FILL, '-xc', '-', '-o', path];
  if (spawnSync('cc', flags, { input: code }).status !== 0) return undefined;
  const env = { ASAN_OPTIONS: 'detect_leaks=0:symbolize=0' };
  return (input) => {
    const { stdout, stderr, signal } = spawnSync(path, { input, env, encoding: 'latin1', timeout });
    return stderr === '' && signal === null ? stdout : undefined;
  };
}
