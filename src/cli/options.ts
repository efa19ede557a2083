import { InvalidArgumentError } from 'commander';
import { InputError } from '../core/input-error.ts';
import { withCommas } from '../core/words.ts';
import type { Timeline } from '../events/timeline/timeline.ts';
import { type CompilerOptions, splitOperands } from './own-program/operands.ts';

/** A parser for an option that takes a whole number. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    const range =
      most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${withCommas(most)}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

export function checkTurn(timeline: Timeline, turn: number, file: string): number {
  if (turn <= timeline.length) return turn;
  throw new InputError(`there is no turn ${turn}; its turns are 0 to ${timeline.length}`, undefined, file);
}

/** Parts paths from a program. Only what follows `--` is one, so a wildcard that takes in a `.c` file never runs it. */
export function withProgram(operands: string[], options: CompilerOptions): ReturnType<typeof splitOperands> {
  const hasProgram = process.argv.slice(0, -1).includes('--');
  if (!hasProgram && options.cc !== undefined) throw new InputError('--cc needs a .c file after "--"');
  return hasProgram ? splitOperands(operands, options) : { paths: operands, target: undefined };
}

/** Help text that lists examples. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
