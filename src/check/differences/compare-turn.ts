import { type Piece } from '../../events/verify/pieces.ts';
import { compareBoards } from './compare-boards.ts';
import type { Difference, DifferenceKind } from './difference.ts';
import { shapeOf, textOfLine } from './lines.ts';
import type { Match } from './matches.ts';
import type { ExpectedPiece } from './pieces.ts';
import type { Slips } from './slips.ts';
import type { Vocabulary } from './vocabulary.ts';

type Found = Omit<Difference, 'turn'>;

/** What a program and its game are known to print. */
export interface Context {
  readonly vocabulary: Vocabulary;
  readonly slips: Slips;
  /** The reference's, causes first. */
  readonly rankedGlyphs: readonly string[];
}

/** A board's `lines` are as they would be without its slips. */
export interface PrintedPiece extends Piece {
  readonly asPrinted?: readonly string[];
}

export interface TurnComparison {
  /** The most telling of what is wrong. */
  readonly difference: Found | undefined;
  readonly slips: readonly Found[];
  readonly printed: readonly PrintedPiece[];
}

/** A wrong board says more than the messages that go with it, but a number in its frame says less. */
const MOST_TELLING: readonly DifferenceKind[] = [
  'order',
  'tile',
  'layout',
  'missing message',
  'missing board',
  'extra message',
  'extra board',
  'number',
];

export function compareTurn(matches: readonly Match[], context: Context): TurnComparison {
  const found: Found[] = [];
  const printed: PrintedPiece[] = [];
  for (const match of matches) {
    const { due, printed: piece } = match;
    if (due?.isBoard && piece && piece !== due) {
      const { slips, rankedGlyphs, vocabulary } = context;
      const glyphs = [...new Set([...rankedGlyphs, ...vocabulary.glyphs])];
      const { differences, lines } = compareBoards(due, piece.lines, slips, glyphs, rankedGlyphs.length);
      found.push(...differences);
      printed.push({ isBoard: true, lines, asPrinted: piece.lines });
      continue;
    }
    if (piece) printed.push({ isBoard: piece.isBoard, lines: piece.lines });
    if (piece !== due) found.push(...compareLone(match, matches, context));
  }
  const [difference] = MOST_TELLING.flatMap((kind) => found.filter((each) => each.kind === kind));
  const slips = found.filter(({ kind }) => !MOST_TELLING.includes(kind));
  // In a turn that is wrong, a line of the program's own may be how it says so.
  return { difference, slips: slips.filter(({ kind }) => !difference || kind !== 'extra line'), printed };
}

function compareLone({ due, printed }: Match, matches: readonly Match[], context: Context): Found[] {
  const [expected, actual] = [due?.lines[0], printed?.lines[0]];
  const { vocabulary, slips } = context;
  // Two rules may print one line, and it is still one message.
  const nameOf = ({ lines, name }: ExpectedPiece): string => vocabulary.messageOf(lines[0]!)?.name ?? name;
  if (due && actual !== undefined) return compareMessages(nameOf(due), expected!, actual, slips);
  if (due) {
    const text = slips.applyTo(due).lines.join();
    const isElsewhere = matches.some((other) => !other.due && other.printed!.lines.join() === text);
    const message = due.isBoard ? matches.find((other) => other.due?.isBoard === false)?.due : due;
    if (isElsewhere && message)
      return [{ kind: 'order', subject: nameOf(message), expected: message.lines[0] }];
    return [
      due.isBoard
        ? { kind: 'missing board', subject: '' }
        : { kind: 'missing message', subject: nameOf(due), expected },
    ];
  }
  if (printed!.isBoard) return [{ kind: 'extra board', subject: '' }];
  const message = vocabulary.messageOf(slips.meaningOf(actual!));
  return [
    message
      ? { kind: 'extra message', subject: message.name, actual }
      : { kind: 'extra line', subject: '', actual },
  ];
}

function compareMessages(subject: string, expected: string, actual: string, slips: Slips): Found[] {
  if (actual === expected) return [];
  const reworded = slips.reworded(expected);
  // Where turns are not known, nor is whether a reworded prompt ends its line.
  if (reworded !== expected && textOfLine(actual).trimEnd() === textOfLine(reworded).trimEnd())
    return [{ kind: 'wording', subject, expected, actual }];
  const isSameMessage = [expected, reworded].some((line) => shapeOf(line) === shapeOf(actual));
  return [{ kind: isSameMessage ? 'number' : 'missing message', subject, expected, actual }];
}
