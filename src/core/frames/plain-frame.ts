import { charactersOf, printable } from '../words.ts';
import type { Frame } from './frame.ts';

const NEWLINE = 10;
const encoder = new TextEncoder();

const tiles = (picture: string): string[][] => picture.split('\n').map(charactersOf);

/** A frame with no decoration. A picture is the board's rows, joined by newlines. */
export const PLAIN_FRAME: Frame = {
  glyphs: {},
  print: (picture) => `${printable(picture)}\n`,
  bytes: (picture) =>
    typeof picture === 'string' ? encoder.encode(`${picture}\n`) : Uint8Array.of(...picture, NEWLINE),
  lines: (picture) =>
    tiles(printable(picture)).map((cells, row) => ({
      gaps: ['', ...cells.map(() => '')],
      cells,
      firstTile: row * cells.length,
    })),
  tiles,
  legible: printable,
  fault: () => undefined,

  find(lines, due) {
    if (!due || due.top >= lines.length) return undefined;
    // Blank rows and trailing spaces are not among the lines, so they are taken to be as they should.
    let next = due.top;
    const rows = tiles(due.picture).map((row) => {
      const line = row.join('').trim() === '' ? '' : (lines[next++] ?? '');
      return line + ' '.repeat(Math.max(row.length - charactersOf(line).length, 0));
    });
    return { top: due.top, height: next - due.top, picture: rows.join('\n') };
  },

  marked(picture, other = picture) {
    const others = tiles(other);
    return tiles(printable(picture)).map((characters, row) => {
      const differs = (col: number): boolean => col in characters && characters[col] !== others[row]?.[col];
      const gap = (col: number): string => (differs(col) ? '>' : differs(col - 1) ? '<' : ' ');
      return [...characters, ''].map((character, col) => gap(col) + character).join('');
    });
  },
};
