import type { Row } from '../game/game.ts';
import { Grid } from '../grid.ts';
import { InputError } from '../input-error.ts';
import { charactersOf, count, quote } from '../words.ts';

/** The most rows that a board may have, and the most columns. */
export const LONGEST_SIDE = 100;

/** The rows that a game's `board` gave. Throws an `InputError` unless they are a rectangle of printable characters. */
export function checkedBoard(rows: unknown): readonly string[] {
  if (!Array.isArray(rows) || rows.length === 0 || rows.some((row) => typeof row !== 'string'))
    throw new InputError('it should give an array of strings, one for each row, such as ["#.", ".#"]');
  const width = widthOf(rows[0] as string);
  for (const [index, row] of (rows as string[]).entries()) {
    if (widthOf(row) === width) continue;
    throw new InputError(
      `the board is ragged: row 0 has ${count(width, 'character')}, but row ${index} has ${widthOf(row)}`,
    );
  }
  if (width === 0 || Math.max(width, rows.length) > LONGEST_SIDE)
    throw new InputError(
      `the board is ${rows.length} by ${width}, but each side must be from 1 to ${LONGEST_SIDE}`,
    );
  return rows as string[];
}

function widthOf(row: string): number {
  if (/^[ -~]*$/.test(row)) return row.length;
  if (/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u.test(row))
    throw new InputError(`the row ${quote(row)} holds a character that cannot be printed, such as a tab`);
  return charactersOf(row).length;
}

export const cellsOf = (row: Row = ''): readonly string[] =>
  typeof row === 'string' ? charactersOf(row) : row;

/** A board seldom changes its shape, so the last grid is kept. */
let grid = new Grid(1);

export function gridOfBoard(rows: readonly Row[]): Grid {
  const width = typeof rows[0] === 'string' ? widthOf(rows[0]) : rows[0]!.length;
  if (grid.height !== rows.length || grid.width !== width) grid = new Grid(rows.length, width);
  return grid;
}
