import { charactersOf, printable } from '../words.ts';

/** Evenly spaced cells, along a line or down the lines. */
export interface Axis {
  readonly first: number;
  readonly count: number;
  /** From the start of one cell to the start of the next. */
  readonly step: number;
  readonly size: number;
}

/** How a program lays its board out. It is plain data, and may come from anyone's file. */
export interface BoardLayout {
  /** The lines of one board, with its frame and status lines. Null stands for a line that may say anything. */
  readonly sample: readonly (string | null)[];
  readonly rows: Axis;
  readonly columns: Axis;
  /** Those that have been seen in cells. */
  readonly characters: string;
}

/** Some of what a turn printed. A picture is a board's own lines, less the last newline. */
export type Printed = { readonly text: string } | { readonly picture: string };

/** A board may show a glyph that no sample had, but not mostly such. */
const LEAST_KNOWN_SHARE = 0.75;

/** The cell that a line or a column is part of. */
export function cellAt({ first, count, step, size }: Axis, position: number): number | undefined {
  const cell = Math.floor((position - first) / step);
  return cell >= 0 && cell < count && (position - first) % step < size ? cell : undefined;
}

export const startsOf = ({ first, count, step }: Axis): number[] =>
  Array.from({ length: count }, (_, cell) => first + cell * step);

/** The same for two status lines that differ only in their numbers. */
export const wordingOf = (line: string): string => line.replace(/\s*-?\d+(\.\d+)?\s*/g, '#').trimEnd();

/** Whether a board of this layout begins at a line. */
export function isBoardAt(layout: BoardLayout, lines: readonly string[], top: number): boolean {
  const { sample, rows, columns, characters } = layout;
  if (top + sample.length > lines.length || lines[top + rows.first]!.length < columns.count) return false;
  const isKnown = (character: string): boolean =>
    characters.includes(character) || (/\d/.test(character) && /\d/.test(characters));
  let unknown = 0;
  for (const [index, model] of sample.entries()) {
    const line = lines[top + index]!;
    if (line !== model && line !== printable(line)) return false;
    if (model === null || line === model) continue;
    const [own, due] = [charactersOf(line), charactersOf(model)];
    if (cellAt(rows, index) === undefined) {
      if (own.length !== due.length && wordingOf(line) !== wordingOf(model)) return false;
      continue;
    }
    if (own.length !== due.length) return false;
    for (const [column, character] of own.entries()) {
      if (cellAt(columns, column) !== undefined) unknown += +!isKnown(character);
      else if (character !== due[column] && !/\d/.test(character + due[column])) return false;
    }
  }
  return unknown <= (1 - LEAST_KNOWN_SHARE) * rows.count * rows.size * columns.count * columns.size;
}

/** Cuts the boards out of some text. The pieces spell it exactly. */
export function partsOf(layouts: readonly BoardLayout[], text: string): Printed[] {
  const lines = text.split('\n');
  const tail = lines.pop()!;
  const parts: Printed[] = [];
  let said = '';
  for (let top = 0; top < lines.length;) {
    const layout = layouts.find((each) => isBoardAt(each, lines, top));
    if (!layout) {
      said += `${lines[top++]}\n`;
      continue;
    }
    if (said) parts.push({ text: said });
    parts.push({ picture: lines.slice(top, (top += layout.sample.length)).join('\n') });
    said = '';
  }
  return said + tail ? [...parts, { text: said + tail }] : parts;
}

/** The numbers that a board's status lines show, by the words before them. */
export function numbersOf({ rows }: BoardLayout, lines: readonly (string | null)[]): [string, number][] {
  return lines
    .flatMap((line, index) =>
      line && cellAt(rows, index) === undefined
        ? [...line.matchAll(/(\p{L}{2,}(?: \p{L}+){0,2})[\s:=$#([]+(-?\d+(?:\.\d+)?)/gu)]
        : [],
    )
    .map(([, label, number]) => [label!.toLowerCase(), Number(number)]);
}
