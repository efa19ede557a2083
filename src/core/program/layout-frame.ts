import { withBlankRows } from '../frames/blank-rows.ts';
import type { BoardLine, FoundBoard, Frame } from '../frames/frame.ts';
import { charactersOf, printable } from '../words.ts';
import { type BoardLayout, cellAt, isBoardAt, startsOf } from './board-layout.ts';

const encoder = new TextEncoder();

/** The frame of a program's boards. A picture is a board's own lines, and a tile has a line for each of its cell's. */
export class LayoutFrame implements Frame {
  readonly glyphs = {};

  constructor(private readonly layouts: readonly BoardLayout[]) {}

  layoutOf(picture: string): BoardLayout | undefined {
    const lines = picture.split('\n');
    const tall = this.layouts.filter(({ sample }) => sample.length === lines.length);
    return tall.length > 1 ? tall.find((each) => isBoardAt(each, lines, 0)) : tall[0];
  }

  print(picture: string): string {
    return picture && `${printable(picture)}\n`;
  }

  bytes(picture: string | Uint8Array): Uint8Array {
    return encoder.encode(`${picture as string}\n`);
  }

  /** Each line of a tall cell counts as a cell here, so `firstTile` is a place among those. */
  lines(picture: string): BoardLine[] {
    const layout = this.layoutOf(picture);
    let cellsBefore = 0;
    return printable(picture)
      .split('\n')
      .map((line, index) => {
        const firstTile = cellsBefore;
        if (!layout || cellAt(layout.rows, index) === undefined)
          return { gaps: [line], cells: [], firstTile };
        const { columns } = layout;
        const [characters, starts] = [charactersOf(line), startsOf(columns)];
        const between = (from: number, to?: number): string => characters.slice(from, to).join('');
        cellsBefore += columns.count;
        return {
          gaps: [0, ...starts.map((start) => start + columns.size)].map((from, cell) =>
            between(from, starts[cell]),
          ),
          cells: cellsIn(characters, starts, columns.size),
          firstTile,
        };
      });
  }

  tiles(picture: string): string[][] {
    const layout = this.layoutOf(picture);
    if (!layout) return [];
    const { rows, columns } = layout;
    const [lines, lefts] = [printable(picture).split('\n'), startsOf(columns)];
    return startsOf(rows).map((top) =>
      lines
        .slice(top, top + rows.size)
        .map((line) => cellsIn(charactersOf(line), lefts, columns.size))
        .reduce((upper, lower) => upper.map((cell, col) => `${cell}\n${lower[col]}`)),
    );
  }

  legible = printable;

  fault(): undefined {
    return undefined;
  }

  find(lines: readonly string[], due?: Omit<FoundBoard, 'height'>): FoundBoard | undefined {
    const layout = due && (this.layoutOf(due.picture) ?? this.layouts[0]);
    if (!due || !layout) return undefined;
    const wanted = this.layoutOf(due.picture)
      ? due.picture.split('\n')
      : layout.sample.map((line) => line ?? '');
    const rest = lines.slice(due.top);
    const own =
      rest.length <= wanted.length ? rest : rest.slice(0, wanted.filter((line) => line.trim()).length);
    const whole = withBlankRows(wanted, own, () => true)?.map((line, at) => {
      const isPadded = cellAt(layout.rows, at) !== undefined || line === wanted[at]!.trimEnd();
      return isPadded
        ? line + ' '.repeat(Math.max(charactersOf(wanted[at]!).length - charactersOf(line).length, 0))
        : line;
    });
    return whole && isBoardAt(layout, whole, 0)
      ? { top: due.top, height: own.length, picture: whole.join('\n') }
      : undefined;
  }

  marked(picture: string, other = picture): string[] {
    const others = this.lines(other);
    return this.lines(picture).map(({ gaps, cells }, index) => {
      const differs = (col: number): boolean => col in cells && cells[col] !== others[index]?.cells[col];
      if (cells.length === 0) return gaps[0]!;
      // A mark takes the place of a gap's last character, and where cells touch, room is made for one.
      const gapAt = (gap: string, col: number): string =>
        differs(col) ? `${gap.slice(0, -1)}>` : differs(col - 1) ? `<${gap.slice(1)}` : gap || ' ';
      return gaps.map((gap, col) => gapAt(gap, col) + (cells[col] ?? '')).join('');
    });
  }
}

function cellsIn(characters: readonly string[], starts: readonly number[], size: number): string[] {
  return starts.map((start) => {
    let cell = '';
    for (let at = start; at < start + size; at++) cell += characters[at] ?? ' ';
    return cell;
  });
}
