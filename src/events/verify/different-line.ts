import { printable } from '../../core/words.ts';

const LONGEST_LINE = 200;

export interface DifferentLine {
  /** In the expected text, from 1. */
  readonly line: number;
  /** Each side's line in quotes, or words that say that it has no more. */
  readonly expected: string;
  readonly actual: string;
  /** How much of the actual text comes before the difference. */
  readonly offset: number;
}

/** Where two texts part. Trailing spaces and blank lines do not count. */
export function firstDifferentLine(expected: string, actual: string): DifferentLine | undefined {
  const [due, printed] = [expected, actual].map((text) => [...text.matchAll(/^.*\S/gm)]) as [
    RegExpExecArray[],
    RegExpExecArray[],
  ];
  const at = [...due, undefined].findIndex((line, index) => line?.[0] !== printed[index]?.[0]);
  if (at < 0) return undefined;
  const [right, own] = [due[at], printed[at]];
  const shown = (line: RegExpExecArray | undefined): string =>
    line ? `"${printable(line[0].slice(0, LONGEST_LINE))}"` : 'no more';
  let alike = 0;
  while (alike < (own?.[0].length ?? 0) && own![0][alike] === right?.[0][alike]) alike++;
  return {
    line: expected.slice(0, right?.index ?? expected.trimEnd().length).split('\n').length,
    expected: shown(right),
    actual: shown(own),
    offset: (own?.index ?? actual.length) + alike,
  };
}
