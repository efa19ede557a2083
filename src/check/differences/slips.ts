import type { BoardLine } from '../../core/frames/frame.ts';
import { shapeOf, withNumbersOf } from './lines.ts';
import { boardPiece, type ExpectedPiece } from './pieces.ts';

/** A line of a program's frame: one of the right board's lines, in another shape if it is no row, or its own text. */
export type FrameLine = { readonly line: number; readonly shape?: string } | { readonly text: string };

/**
 * The slips of presentation that a program makes every time. Its output is compared with the reference's as it
 * would look with them, so that they hide nothing else.
 */
export class Slips {
  /** By the shape of the right line. */
  wordings = new Map<string, string>();
  glyphs = new Map<string, string>();
  /** By `gapKey`. */
  gaps = new Map<string, string>();
  frame: readonly FrameLine[] | undefined;

  get size(): number {
    return this.wordings.size + this.glyphs.size + this.gaps.size + (this.frame ? 1 : 0);
  }

  copy(): Slips {
    const [wordings, glyphs, gaps] = [this.wordings, this.glyphs, this.gaps].map((each) => new Map(each));
    return Object.assign(new Slips(), { wordings, glyphs, gaps, frame: this.frame });
  }

  applyTo(piece: ExpectedPiece): ExpectedPiece {
    if (this.size === 0) return piece;
    if (!piece.isBoard) return { ...piece, lines: [this.reworded(piece.lines[0]!)] };
    const rows = piece.board.map((line) => this.redrawn(line));
    const framed = this.frame?.map((entry): BoardLine => {
      if ('text' in entry) return plainLine(entry.text);
      const line = rows[entry.line] ?? plainLine('');
      return entry.shape === undefined ? line : plainLine(withNumbersOf(entry.shape, line.gaps[0]!));
    });
    return boardPiece(framed ?? rows);
  }

  reworded(line: string): string {
    const shape = this.wordings.get(shapeOf(line));
    return shape === undefined ? line : withNumbersOf(shape, line);
  }

  /** The right line that a program means by one of its own. */
  meaningOf(line: string): string {
    const shape = shapeOf(line);
    for (const [right, own] of this.wordings) if (own === shape) return withNumbersOf(right, line);
    return line;
  }

  redrawn(line: BoardLine): BoardLine {
    if (line.cells.length === 0) return line;
    const cells = line.cells.map((cell) => this.glyphs.get(cell) ?? cell);
    return { ...line, cells, gaps: line.gaps.map((gap, index) => this.gaps.get(gapKey(line, index)) ?? gap) };
  }
}

/** The same text may be a row's left edge, its right edge and what stands between its cells. */
export function gapKey({ gaps }: BoardLine, index: number): string {
  return `${index === 0 ? 'left' : index === gaps.length - 1 ? 'right' : 'between'} ${gaps[index]}`;
}

const plainLine = (text: string): BoardLine => ({ gaps: [text], cells: [], firstTile: 0 });
