import type { BoardLine } from '../../core/frames/frame.ts';
import type { Piece } from '../../events/verify/pieces.ts';
import type { ExpectedRun, ExpectedTurn } from '../reference.ts';
import { isContinued, linesBefore, shapeOf } from './lines.ts';

/** A message or a board that a program should print. */
export interface ExpectedPiece extends Piece {
  /** For a message: the same for all that one rule prints. */
  readonly name: string;
  /** For a board: its lines, in cells. */
  readonly board: readonly BoardLine[];
}

export const textOfBoardLine = ({ gaps, cells }: BoardLine): string =>
  gaps
    .map((gap, index) => gap + (cells[index] ?? ''))
    .join('')
    .trimEnd();

export function boardPiece(board: readonly BoardLine[]): ExpectedPiece {
  return { isBoard: true, name: '', board, lines: board.map(textOfBoardLine).filter(Boolean) };
}

/** A suite's turns are compared with many programs'. */
const known = new WeakMap<ExpectedTurn, readonly ExpectedPiece[]>();

export function piecesDue({ turns }: ExpectedRun, index: number): readonly ExpectedPiece[] {
  const turn = turns[index]!;
  let pieces = known.get(turn);
  if (pieces) return pieces;
  pieces = turn.parts().flatMap((part, place, parts) => {
    if ('board' in part) return boardPiece(part.board);
    const lines = linesBefore(part.text, place === parts.length - 1 && isContinued(turns, index));
    return lines.map((line) => ({
      isBoard: false,
      name: part.name ?? shapeOf(line),
      board: [],
      lines: [line],
    }));
  });
  known.set(turn, (pieces = pieces.filter(({ lines }) => lines.length > 0)));
  return pieces;
}
