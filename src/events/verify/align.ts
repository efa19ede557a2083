import type { FullGame } from '../../core/game/full-game.ts';
import type { Output } from '../stream/output.ts';
import type { Turn } from '../stream/stream.ts';
import { costOfLone, isSame, type Pair, pairUp } from './pairing.ts';
import { type Piece, PieceReader, piecesOf } from './pieces.ts';
import { meaningfulLines, Transcript } from './transcript.ts';

export interface Alignment {
  /** What the program printed, for each turn that differs, as far as the one in which its output ends. */
  readonly disagreements: Map<number, Output>;
  /** The last turn that it answered whole, rightly or not. It is -1 if it stopped in the greeting. */
  readonly reached: number;
}

/** How many turns that print something are looked at to settle what belongs to the first of them. */
const TURNS_AHEAD = 10;
const MOST_PIECES_AHEAD = 1000;
/** What is kept of one turn's stray text. */
const MOST_LINES = 200;
const LONGEST_LINE = 200;

/** Shares a program's output out among a game's turns. Trailing spaces, blank lines and CRLF do not count. */
export function align(game: FullGame, turns: Iterable<Turn>, printed: string): Alignment {
  const coming = turns[Symbol.iterator]();
  const transcript = new Transcript(game, printed, false);
  const disagreements = new Map<number, Output>();
  // Until the first difference, text is compared whole. The last turn to match is kept, as stray lines may be its.
  let [last, unmatched, next] = [undefined as Turn | undefined, printed, coming.next()];
  let [lastBoard, reached] = [undefined as Turn | undefined, -1];
  for (; !next.done; next = coming.next()) {
    const { rest } = transcript;
    reached = next.value.number;
    if (!next.value.applied) continue;
    if (!transcript.accept(next.value.output)) break;
    [last, unmatched] = [next.value, rest];
    if (last.output.board !== undefined) lastBoard = last;
  }
  if (next.done && transcript.isFinished) return { disagreements, reached };

  function* remaining(): Generator<Due & { turn: Turn }> {
    const dueAt = (turn: Turn): Due & { turn: Turn } => ({
      turn,
      pieces: piecesOf(game, turn.output),
      isGoodbye: game.status(turn.state) === 'left' && !turn.output.board,
    });
    if (last) yield dueAt(last);
    for (; !next.done; next = coming.next()) {
      reached = next.value.number;
      if (next.value.applied) yield dueAt(next.value);
    }
  }
  const reader = new PieceReader(meaningfulLines(game, unmatched));
  if (lastBoard) for (const piece of piecesOf(game, lastBoard.output)) reader.learn(piece);
  for (const { due, pairs, isCutShort } of pairTurns(remaining(), reader)) {
    if (pairs.every(({ ours, theirs }) => isSame(ours, theirs))) continue;
    disagreements.set(due.turn.number, outputOf(game, due.turn.output, pairs));
    if (isCutShort) return { disagreements, reached: due.turn.number - 1 };
  }
  return { disagreements, reached };
}

/** What one turn should print. */
interface Due {
  readonly pieces: readonly Piece[];
  /** Whether it only ends the game with a message. */
  readonly isGoodbye: boolean;
}

/**
 * For each turn, all that each side printed in it, in time that grows in step with the game. It stops after a turn
 * that the program's output ends in the middle of.
 */
export function* pairTurns<T extends Due>(
  turns: Iterable<T>,
  reader: PieceReader,
): Generator<{ due: T; pairs: Pair[]; isCutShort: boolean }> {
  const coming = turns[Symbol.iterator]();
  const ahead: T[] = [];
  for (let at = 0, printing = 0, next = coming.next(); ;) {
    for (; !next.done && printing < TURNS_AHEAD; next = coming.next()) {
      for (const piece of next.value.pieces) reader.learn(piece);
      ahead.push(next.value);
      if (prints(next.value)) printing++;
    }
    const [due] = ahead;
    if (!due) return;
    const pairs = pairsOfFirst(ahead, reader, at, next.done === true);
    at += pairs.reduce((sum, { theirs }) => sum + (theirs?.lines.length ?? 0), 0);
    if (prints(ahead.shift()!)) printing--;
    const isCutShort = at >= reader.lines.length && pairs.length > 0 && !pairs.at(-1)!.theirs;
    yield { due, pairs, isCutShort };
    if (isCutShort) return;
  }
}

const prints = ({ pieces }: Due): boolean => pieces.length > 0;

function pairsOfFirst(ahead: readonly Due[], reader: PieceReader, from: number, isToTheEnd: boolean): Pair[] {
  const { lines } = reader;
  const [first, second] = ahead as [Due, ...Due[]];
  const standsAt = (dues: readonly Due[]): boolean =>
    dues
      .flatMap(({ pieces }) => pieces.flatMap((piece) => piece.lines))
      .every((line, at) => line === lines[from + at]);
  // A stray line is the next turn's, as messages come before boards, unless that turn only says goodbye.
  const takesStrays = !second || second.isGoodbye;
  // For the same reason, a stray board after a turn that has none is that turn's.
  const takesBoard = !first.pieces.some(({ isBoard }) => isBoard);
  const isQuiet = !prints(first);
  if (isQuiet ? second && !prints(second) : !takesStrays && standsAt(takesBoard ? ahead : [first]))
    return first.pieces.map((piece) => ({ ours: piece, theirs: piece }));

  const ours = ahead.flatMap(({ pieces }) => pieces);
  const heights = ours.filter(({ isBoard }) => isBoard).map((board) => board.lines.length);
  const theirs: Piece[] = [];
  let at = from;
  for (let boards = 0, known = 0; known < ours.length + TURNS_AHEAD && theirs.length < MOST_PIECES_AHEAD;) {
    const piece = reader.read(at, heights[boards]);
    if (!piece) break;
    theirs.push(piece);
    at += piece.lines.length;
    if (piece.isBoard) boards++;
    if (piece.isBoard || reader.isMessage(piece)) known++;
  }
  // A line that the rules never print is most likely the programmer's own, however many there are.
  const costOfExtra = (piece: Piece): number =>
    piece.isBoard || reader.isMessage(piece) ? 0.9 * costOfLone(piece) : 0.001;
  const pairs = pairUp(ours, theirs, costOfExtra, !second || (isToTheEnd && at >= lines.length));

  const ownEnd = isQuiet ? 0 : pairs.findIndex((pair) => pair.ours === first.pieces.at(-1)) + 1;
  const nextStart = pairs.findIndex((pair, index) => index >= ownEnd && pair.ours);
  const strayEnd = nextStart < 0 ? pairs.length : nextStart;
  // What stands in place of a turn's last message is that turn's too, as is a message of its own that comes late.
  const lacksLast = !isQuiet && !pairs[ownEnd - 1]!.theirs;
  if (takesStrays || isQuiet || lacksLast) return pairs.slice(0, strayEnd);
  const lacking = pairs.slice(0, ownEnd).filter((pair) => !pair.theirs);
  const isOwn = (stray: Piece): boolean =>
    (takesBoard && stray.isBoard) || lacking.some((pair) => isSame(pair.ours, stray));
  let end = ownEnd;
  while (end < strayEnd && isOwn(pairs[end]!.theirs!)) end++;
  return pairs.slice(0, end);
}

/** What a program printed in a turn, in the form that a recording holds. */
export function outputOf({ display: { frame } }: FullGame, expected: Output, pairs: readonly Pair[]): Output {
  const text = (some: readonly Pair[]): string =>
    some
      .flatMap(({ theirs }) => theirs?.lines ?? [])
      .slice(0, MOST_LINES)
      .map((line) => `${line.slice(0, LONGEST_LINE)}\n`)
      .join('');
  const paired = pairs.findIndex(({ ours, theirs }) => ours && theirs?.isBoard);
  const index = paired < 0 ? pairs.findLastIndex(({ theirs }) => theirs?.isBoard) : paired;
  const { ours, theirs } = pairs[index] ?? {};
  const due = theirs && { top: 0, picture: ours ? expected.board! : theirs.lines.join('\n') };
  const board = theirs && frame.find(theirs.lines, due)?.picture;
  // A picture cannot hold a fault in the frame round the tiles, so such a board stays text.
  if (board === undefined || (board === expected.board && !isSame(ours, theirs)))
    return { before: text(pairs), board: undefined, after: '' };
  return { before: text(pairs.slice(0, index)), board, after: text(pairs.slice(index + 1)) };
}
