import { NO_NEWLINE } from '../../events/verify/pieces.ts';

// Lines are compared as the course's autotest compares them: blank ones and trailing spaces do not count.

const NUMBER = /-?(?:\d+(?:\.\d+)?|\b(?:nan|inf)\b)/g;
/** Stands for a number in a shape. No program's line holds it, as it is one of the non-characters. */
const HOLE = '\uFFFF';
// oxlint-disable-next-line no-control-regex
const ESCAPE_CODE = /\u001B(?:\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])/g;

/** A line without its numbers. */
export const shapeOf = (line: string): string => line.replace(NUMBER, HOLE);

export const numbersIn = (line: string): string[] => line.match(NUMBER) ?? [];

export const haveSameNumbers = (a: string, b: string): boolean => numbersIn(a).join() === numbersIn(b).join();

/** A line of one shape, with the numbers of another line. */
export function withNumbersOf(shape: string, line: string): string {
  const numbers = numbersIn(line);
  return shape.replaceAll(HOLE, () => numbers.shift() ?? '');
}

/** A line as people are shown it where its numbers do not matter. */
export const nameOfLine = (line: string): string => textOfLine(line).trim().replace(NUMBER, 'N');

export const textOfLine = (line: string): string =>
  line.endsWith(NO_NEWLINE) ? line.slice(0, -NO_NEWLINE.length) : line;

/** Text without the codes that colour it, move the cursor or clear the screen. */
export const withoutEscapeCodes = (text: string): string => text.replace(ESCAPE_CODE, '');

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => line !== '');
}

/** What follows the last newline, such as a prompt. */
export const tailOf = (text: string): string => text.slice(text.lastIndexOf('\n') + 1);

/** The lines of some text. If more is printed on the last of them, it keeps its spaces and is marked. */
export function linesBefore(text: string, isContinued: boolean): string[] {
  const [lines, tail] = [linesOf(text), tailOf(text)];
  return isContinued && tail.trim() !== '' ? lines.with(-1, tail + NO_NEWLINE) : lines;
}

/** Whether the turns after one begin by printing more on its last line. */
export function isContinued(turns: readonly { readonly output: string }[], turn: number): boolean {
  for (let next = turn + 1; next < turns.length; next++) {
    const [first] = /\S|\n/.exec(turns[next]!.output) ?? [];
    if (first) return first !== '\n';
  }
  return false;
}

/** The lines of a whole run, with each prompt parted from the answer that follows it. */
export function linesAfterPrompts(text: string, prompts: readonly string[]): string[] {
  const parted = (line: string, isLast: boolean): string[] => {
    const prompt = prompts.find(
      (each) => line.startsWith(each) && (isLast || line.slice(each.length).trim()),
    );
    return prompt ? [prompt + NO_NEWLINE, ...parted(line.slice(prompt.length), isLast)] : linesOf(line);
  };
  return text.split('\n').flatMap((line, index, all) => parted(line, index === all.length - 1));
}
