import { withBlankRows } from '../../core/frames/blank-rows.ts';
import type { BoardLine } from '../../core/frames/frame.ts';
import { escapeRegExp } from '../../core/words.ts';
import type { Difference } from './difference.ts';
import { shapeOf, withNumbersOf } from './lines.ts';
import { type ExpectedPiece, textOfBoardLine } from './pieces.ts';
import type { Slips } from './slips.ts';

type Found = Omit<Difference, 'turn'>;

export interface BoardComparison {
  /** The slips that it shows, and then what is wrong with it, if anything is. */
  readonly differences: readonly Found[];
  /** The program's board as it would be printed without its slips. */
  readonly lines: readonly string[];
}

/**
 * Reads a program's board, cell by cell, beside the one that was due.
 * @param glyphs All that the game has. Of several wrong tiles, one with an earlier glyph is named.
 * @param ranked How many of the first glyphs are in an order that means something.
 */
export function compareBoards(
  due: ExpectedPiece,
  printed: readonly string[],
  slips: Slips,
  glyphs: readonly string[],
  ranked: number,
): BoardComparison {
  const drawn = slips.applyTo(due);
  const seen = slipsIn(due, drawn, slips);
  const at = [...drawn.lines, undefined].findIndex((line, index) => line !== printed[index]);
  if (at < 0) return { differences: seen, lines: due.lines };
  const layout = { kind: 'layout', subject: '', expected: drawn.lines[at], actual: printed[at] } as const;
  // Blank lines are not among those printed, though a row may be one.
  const lines = drawn.board.filter((line) => line.cells.length > 0 || textOfBoardLine(line) !== '');
  const texts = lines.map(textOfBoardLine);
  const mayBeBlank = (index: number): boolean =>
    lines[index]!.gaps.join('').trim() === '' && glyphs.some((glyph) => glyph.trim() === '');
  const facing = withBlankRows(texts, printed, mayBeBlank);
  if (!facing) return { differences: [layout], lines: printed };

  const right = due.board.flatMap(({ cells }) => cells);
  const cells = [...right];
  const numbers: Found[] = [];
  const lineOfTile = new Map<number, Pick<Found, 'expected' | 'actual'>>();
  for (const [index, line] of lines.entries()) {
    const [expected, actual] = [texts[index]!, facing[index]!];
    if (expected === actual) continue;
    const read = line.cells.length > 0 ? cellsIn(actual, line, slips, glyphs) : undefined;
    if (read) cells.splice(line.firstTile, read.length, ...read);
    else if (line.cells.length === 0 && shapeOf(expected) === shapeOf(actual))
      numbers.push({ kind: 'number', subject: shapeOf(expected), expected, actual });
    else return { differences: [{ ...layout, expected, actual }], lines: printed };
    for (const column of line.cells.keys()) lineOfTile.set(line.firstTile + column, { expected, actual });
  }

  const rank = (tile: number): number =>
    Math.min(
      ...[right[tile]!, cells[tile]!]
        .map((glyph) => glyphs.indexOf(glyph))
        .map((place) => (place < 0 ? ranked : place)),
      ranked,
    );
  // A tile that lacks what it should show says more than one that has it instead.
  const lacks = (tile: number): number => +(right[tile] === glyphs[rank(tile)]);
  const tiles = [...right.keys()].filter((each) => right[each] !== cells[each]);
  const [tile] = tiles.sort((a, b) => rank(a) - rank(b) || lacks(b) - lacks(a));
  const [subject = '', ...others] = new Set(
    tiles.map((each) => (rank(each) < ranked ? glyphs[rank(each)]! : '')),
  );
  const wrong: Found =
    tile === undefined
      ? (numbers[0] ?? layout)
      : { kind: 'tile', subject, others, wrongTiles: tiles.length, tile, cells, ...lineOfTile.get(tile) };
  return { differences: [wrong], lines: withoutSlips(due, cells, numbers) };
}

function slipsIn(due: ExpectedPiece, drawn: ExpectedPiece, slips: Slips): Found[] {
  if (drawn === due) return [];
  const inRow = (row: BoardLine): Pick<Found, 'expected' | 'actual'> => ({
    expected: textOfBoardLine(row),
    actual: textOfBoardLine(slips.redrawn(row)),
  });
  const found = [...slips.glyphs.keys()].flatMap((glyph): Found[] => {
    const row = due.board.find(({ cells }) => cells.includes(glyph));
    return row
      ? [{ kind: 'glyph', subject: glyph, tile: row.firstTile + row.cells.indexOf(glyph), ...inRow(row) }]
      : [];
  });
  if (!slips.frame && slips.gaps.size === 0) return found;
  const unframed = due.board
    .map((line) => textOfBoardLine(slips.gaps.size > 0 ? line : slips.redrawn(line)))
    .filter(Boolean);
  const at = [...unframed, undefined].findIndex((line, index) => line !== drawn.lines[index]);
  return [...found, { kind: 'frame', subject: '', expected: unframed[at], actual: drawn.lines[at] }];
}

/** The glyph in each cell of a printed row. A cell that holds no glyph of the game's is given as it is. */
function cellsIn(
  text: string,
  row: BoardLine,
  slips: Slips,
  glyphs: readonly string[],
): string[] | undefined {
  const meanings = new Map(glyphs.map((glyph) => [slips.glyphs.get(glyph) ?? glyph, glyph]));
  const known = [...meanings.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const cells: string[] = [];
  // The line has lost any spaces that its last cells were drawn with.
  let rest = text.padEnd(text.length + row.cells.join('').length + row.gaps.join('').length);
  for (const [index, gap] of row.gaps.entries()) {
    if (!rest.startsWith(gap)) return undefined;
    rest = rest.slice(gap.length);
    const due = row.cells[index];
    if (due === undefined) break;
    const next = escapeRegExp(row.gaps[index + 1]!);
    const cell = rest.startsWith(due + row.gaps[index + 1])
      ? due
      : new RegExp(`^(?:${known.join('|')}|.{${Array.from(due).length}})(?=${next})`, 'u').exec(rest)?.[0];
    if (cell === undefined) return undefined;
    cells.push(meanings.get(cell) ?? cell);
    rest = rest.slice(cell.length);
  }
  return rest.trim() === '' ? cells : undefined;
}

function withoutSlips(
  { board }: ExpectedPiece,
  cells: readonly string[],
  numbers: readonly Found[],
): string[] {
  const lines = board.map((line) => {
    const text = textOfBoardLine({
      ...line,
      cells: line.cells.map((_, column) => cells[line.firstTile + column]!),
    });
    const changed = numbers.find(({ subject }) => subject === shapeOf(text));
    return changed ? withNumbersOf(changed.subject, changed.actual!) : text;
  });
  return lines.filter(Boolean);
}
