import { diffChars } from 'diff';
import { printable } from '../../core/words.ts';
import { NO_NEWLINE } from '../../events/verify/pieces.ts';
import type { Difference } from '../differences/difference.ts';
import { nameOfLine, textOfLine } from '../differences/lines.ts';
import { piecesDue } from '../differences/pieces.ts';
import { describeEnd } from '../run.ts';
import type { Failure } from './failures.ts';
import type { Cause } from './mistake.ts';

const LONGEST_QUOTE = 100;

export const CAUSES: Readonly<Record<Exclude<Cause, 'not started'>, string>> = {
  'unset value': 'It uses an uninitialised variable',
  unrepeatable: 'Its output changes from run to run',
  'reads white space': 'It reads a newline or a space as a command',
};

const AT_THE_END_OF_INPUT =
  'Stop reading when scanf no longer returns the number of values that it was asked for.';

/** A difference in words: a heading that fits any case that shows it, and a sentence about this one. */
export function wordsFor({
  result: { expected: right, run },
  difference,
}: Failure): [heading: string, sentence: string] {
  const { kind, turn, expected = '', actual } = difference;
  const message = `The message ${quoted(nameOfLine(expected || actual || ''))}`;
  const should = `It should print ${quoted(expected)}${actual === undefined ? ' here' : `, not ${quoted(actual)}`}.`;
  switch (kind) {
    case 'crashed':
      return [`It crashes${run.fault ? ` (${run.fault.kind})` : ''}`, describeEnd(run).sentence];
    case 'timed out':
    case 'printed too much': {
      const advice = right.turns[turn]!.command === '' ? ` ${AT_THE_END_OF_INPUT}` : '';
      return ['It never stops', describeEnd(run).sentence + advice];
    }
    case 'early exit':
      return [
        'It stops too early',
        describeEnd(run).sentence + (run.status === 0 ? '' : ` Its exit code was ${run.status}.`),
      ];
    case 'plays on': {
      const what = actual === undefined ? 'another board' : quoted(actual);
      return [
        'It plays on after the game has ended',
        `The game is over here, so the program should stop. It went on to print ${what}.`,
      ];
    }
    case 'missing board':
      return ['A board is missing', 'It should print the board here.'];
    case 'extra board':
      return ['A board is printed where none is due', 'It prints one board too many here.'];
    case 'tile':
      return [
        'The board is wrong',
        `This row of the board should be ${quoted(expected)}, not ${quoted(actual!)}.`,
      ];
    case 'layout':
    case 'frame':
      return ['The board is laid out wrongly', layoutSentence(difference)];
    case 'glyph':
      return [
        `The tile ${quoted(difference.subject)} is drawn with other characters`,
        layoutSentence(difference),
      ];
    case 'missing message':
      return [`${message} is missing`, should];
    case 'extra message':
      return [`${message} is printed where it is not due`, `It should not print ${quoted(actual!)} here.`];
    case 'number':
      return [`A number in ${quoted(nameOfLine(expected))} is wrong`, should];
    case 'order': {
      const order = piecesDue(right, turn).map(({ isBoard, lines }) =>
        isBoard ? 'the board' : quoted(lines[0]!),
      );
      return [`${message} is out of order`, `It should print ${order.join(', then ')}.`];
    }
    case 'wording':
      return wordsForWording(message, expected, actual!);
    case 'extra line':
      return [
        'It prints an extra line of its own',
        `It printed ${quoted(actual!)}, which is no message of the game. If that is for debugging, remove it or print it to standard error.`,
      ];
    case 'escape codes':
      return [
        'It prints codes that colour or clear the screen',
        `It printed ${quoted(actual!)}. A test sees those codes as text, so leave them out.`,
      ];
    case 'spacing':
      return [
        'The spaces or blank lines are wrong',
        `It should print ${JSON.stringify(expected)}, not ${JSON.stringify(actual ?? '')}.`,
      ];
  }
}

function wordsForWording(message: string, expected: string, actual: string): [string, string] {
  const [right, own] = [textOfLine(expected), textOfLine(actual)];
  const [isOpen, isLeftOpen] = [expected, actual].map((line) => line.endsWith(NO_NEWLINE));
  if (isOpen !== isLeftOpen && right.trimEnd() === own.trimEnd())
    return isOpen
      ? [`${message} has a newline after it`, `It should print ${quoted(right)} with no \\n after it.`]
      : [`${message} has no newline after it`, `It should print \\n after ${quoted(right)}.`];
  const fault =
    right.replaceAll(/\s/g, '') === own.replaceAll(/\s/g, '') ? 'has the wrong spaces' : 'is misspelt';
  return [
    `${message} ${fault}`,
    `It should print ${quoted(right)}, not ${quoted(own)}.\n${markedLetters(right, own)}`,
  ];
}

function layoutSentence({ expected, actual }: Difference): string {
  if (expected === undefined) return `The board should end before the line ${quoted(actual!)}.`;
  if (actual === undefined) return `The board should go on with the line ${quoted(expected)}.`;
  return `The board should have the line ${quoted(expected)}, not ${quoted(actual)}.`;
}

function quoted(line: string): string {
  const text = textOfLine(line);
  return `"${printable(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text)}"`;
}

/** A program's line, over a mark at each letter that is wrong and at each place where one is missing. */
function markedLetters(right: string, whole: string): string {
  const own = printable(whole.slice(0, LONGEST_QUOTE)).replaceAll('\t', ' ');
  const marks: string[] = [];
  let at = 0;
  for (const { added, removed, value } of diffChars(right, own)) {
    if (removed) marks[at] = '^';
    else for (const end = at + value.length; at < end; at++) marks[at] ??= added ? '^' : ' ';
  }
  return `  ${own}\n  ${marks.join('').trimEnd()}`;
}
