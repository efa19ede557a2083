import { charactersOf, commonest } from '../words.ts';
import { type Axis, cellAt, startsOf } from './board-layout.ts';

// Finds the rows and columns in several printings of one block of text.

const TALLEST_STEP = 3;
const WIDEST_STEP = 6;
const FEWEST_CELLS = 2;
/** What frames are drawn with. */
const RULING = /^[-+=_|\u2500-\u257F ]*$/;
const WORDS = /\p{L}\p{Ll}{2}|\p{L}{2}\s*:\s*-?\d/u;
/** A step is real if a column's place in it tells this much of what the column holds. */
const LEAST_TELLING = 0.2;
/** Twice the true step tells as much as that does, and by chance a little more. */
const NEARLY = 0.85;

/** @param boards Each has the same lines. One that is not as long as a row is missing. */
export function rowsOf(boards: readonly (readonly (string | undefined)[])[]): Axis | undefined {
  const versions = boards[0]!.map((_, at) => [...new Set(boards.flatMap((board) => board[at] ?? []))]);
  const changing = new Set(
    versions.filter(({ length }) => length > 1).flatMap((lines) => lines.flatMap(charactersOf)),
  );
  const isRowLike = versions.map((lines) => {
    const [line] = lines;
    if (line === undefined || lines.every((each) => hasWords(each))) return false;
    if (lines.length > 1) return true;
    // A line that never changes is a row if rows that do change can look like it.
    if (versions.some((others) => others.length > 1 && others.includes(line))) return true;
    const isBorder = /^(.)\1*$/u.test(line) && changing.size > 0 && !changing.has(line[0]!);
    return !isBorder && !RULING.test(line) && !isRuler(line);
  });

  let best: Axis | undefined;
  for (let step = 1; step <= TALLEST_STEP; step++) {
    for (let size = Math.min(step, 2); size > 0; size--) {
      for (let first = 0; first < versions.length; first++) {
        const isRow = (top: number): boolean =>
          isRowLike.slice(top, top + size).filter(Boolean).length === size;
        let count = 0;
        while (isRow(first + count * step)) count++;
        if (count * size > (best ? best.count * best.size : 0)) best = { first, count, step, size };
      }
    }
  }
  if (!best || best.count < FEWEST_CELLS) return undefined;
  const { first, count, step } = best;
  const isTall =
    step === 1 && isInPairs(boards.map((board) => board.slice(first, first + count) as string[]));
  return isTall ? { first, count: count / 2, step: 2, size: 2 } : best;
}

/** A row of letters can spell a word by chance, but it does not have both words and spaces between them. */
const hasWords = (line: string): boolean =>
  WORDS.test(line) && /\p{L}[\s:]/u.test(line) && /\p{L}{2}/u.test(line);

/** Whether a line only numbers or letters the columns. */
function isRuler(line: string): boolean {
  const labels = line.match(/\d+|\p{L}/gu) ?? [];
  return labels.length > FEWEST_CELLS && (countsUp(labels) || countsUp(labels.join('').split('')));
}

function countsUp(labels: readonly string[]): boolean {
  const values = labels.map((label) => (/\d/.test(label) ? Number(label) : label.codePointAt(0)!));
  const gaps = new Set(values.slice(1).map((value, index) => (((value - values[index]!) % 10) + 10) % 10));
  return values.length > 1 && gaps.size === 1 && (gaps.has(1) || gaps.has(9));
}

/** Cells are two lines tall if every other line is drawn with other characters, or if lines are blank two by two. */
function isInPairs(boards: readonly (readonly string[])[]): boolean {
  const [upper, lower] = [0, 1].map((half) =>
    boards.flatMap((lines) =>
      lines.filter((_, at) => at % 2 === half).map((line) => line.replace(/^\s*\d+/, '')),
    ),
  ) as [string[], string[]];
  if (upper.length !== lower.length || boards[0]!.length < 2 * FEWEST_CELLS) return false;
  const shared = upper.filter((line) => lower.includes(line));
  if (shared.length === 0) return usualOf(upper) !== usualOf(lower);
  const isBlank = (line: string): boolean => line === shared[0];
  return (
    shared.every(isBlank) &&
    new Set(upper).size > FEWEST_CELLS &&
    upper.every((line, at) => isBlank(line) === isBlank(lower[at]!))
  );
}

/** The characters that most columns have. */
function usualOf(lines: readonly string[]): string {
  const rows = lines.map(charactersOf);
  const usual = rows[0]!.map((_, column) => commonest(rows.map((row) => row[column])) ?? '');
  return [...new Set(usual)]
    .filter((each) => usual.filter((other) => other === each).length > FEWEST_CELLS)
    .sort()
    .join('');
}

export function columnsOf(boards: readonly (readonly string[])[], rows: Axis): Axis | undefined {
  const grids = boards.map((board) =>
    board.filter((_, at) => cellAt(rows, at) !== undefined).map(charactersOf),
  );
  // Printing one line many times must not make it count for more.
  const halves = Array.from({ length: rows.size }, (_, half) => [
    ...new Map(
      grids
        .flatMap((grid) => grid.filter((_, at) => at % rows.size === half))
        .map((line) => [line.join(''), line]),
    ).values(),
  ]);
  const [left, right] = betweenLabels(grids, rows);
  const isChanging = (column: number): boolean =>
    halves.some((lines) => lines.some((line) => line[column] !== lines[0]![column]));
  const changing = range(left, right).filter(isChanging);
  if (changing.length === 0) return undefined;

  const step = stepOf(halves, left, right);
  const columnsIn = (phase: number): number[] =>
    range(left, right).filter((column) => column % step === phase);
  const usualAt = (column: number): string =>
    halves.map((lines) => commonest(lines.map((line) => line[column]))).join('');
  const fixed = range(0, step).filter((phase) => !columnsIn(phase).some(isChanging));
  // Between bars, a cell has all the room that there is, even if no glyph has needed it yet.
  const bars = fixed.filter((phase) => commonest(columnsIn(phase).map(usualAt))?.trim());
  const gaps = bars.length > 0 ? bars : fixed;
  const size = step - gaps.length;
  const glyphsAt = (starts: readonly number[]): Set<string> =>
    new Set(halves.flat().flatMap((line) => starts.map((start) => line.slice(start, start + size).join(''))));

  const axes = range(changing[0]! - size + 1, changing[0]! + 1)
    .filter(
      (first) => first >= left && range(first, first + size).every((column) => !gaps.includes(column % step)),
    )
    .map((first) => ({ first, count: Math.floor((changing.at(-1)! - first) / step) + 1, step, size }))
    .filter(({ first, count }) => first + (count - 1) * step + size <= right);
  const [axis] = axes.sort((a, b) => glyphsAt(startsOf(a)).size - glyphsAt(startsOf(b)).size);
  if (!axis) return undefined;

  // Columns at the edges may never have changed.
  const glyphs = glyphsAt(startsOf(axis));
  const isColumn = (start: number): boolean =>
    start >= left &&
    start + size <= right &&
    [...glyphsAt([start])].every((glyph) => glyphs.has(glyph) && !/^[|\u2502]$/.test(glyph));
  for (; isColumn(axis.first - step); axis.count++) axis.first -= step;
  while (isColumn(axis.first + axis.count * step)) axis.count++;
  return axis.count >= FEWEST_CELLS ? axis : undefined;
}

/** The columns that are left when any row labels, on either side, are taken off. */
function betweenLabels(
  grids: readonly (readonly (readonly string[])[])[],
  rows: Axis,
): [left: number, right: number] {
  const grid = grids[0]!;
  const { length } = grid[0]!;
  const isLabel = (column: number): boolean =>
    grids.every((other) => other.every((line, at) => line[column] === grid[at]![column])) &&
    range(0, rows.size).some((half) => {
      const labels = grid.filter((_, at) => at % rows.size === half).map((line) => line[column]!);
      return labels.every((label) => /[\d\p{L}]/u.test(label)) && countsUp(labels);
    });
  const labels = range(0, length).filter(isLabel);
  // The tens of a label come before its units.
  const right = labels.find((column) => column > length / 2);
  const hasTens = right !== undefined && grid.some((line) => /\d/.test(line[right - 1]!));
  return [(labels.findLast((column) => column < length / 2) ?? -1) + 1, (right ?? length) - +hasTens];
}

/** The distance from one cell to the next: the shortest at which the columns repeat their habits. */
function stepOf(halves: readonly (readonly (readonly string[])[])[], left: number, right: number): number {
  // A glyph such as ## shows its width only by where it begins.
  const symbolAt = (line: readonly string[], column: number): string =>
    `${line[column] === line[column - 1] ? '' : line[column]}`;
  const tellingAt = (step: number): number =>
    Math.max(
      ...[symbolAt, (line: readonly string[], column: number) => line[column]!].map((read) =>
        tellingOf(
          range(0, step).map((phase) =>
            halves[0]!.flatMap((line) =>
              range(left + 1, right - 1)
                .filter((column) => column % step === phase)
                .map((column) => read(line, column)),
            ),
          ),
        ),
      ),
    );
  const steps = range(2, Math.min(WIDEST_STEP, (right - left) / FEWEST_CELLS - 1) + 1);
  const tellings = steps.map(tellingAt);
  const most = Math.max(...tellings);
  const step = steps.find((_, index) => tellings[index]! >= NEARLY * most);
  return step !== undefined && (most >= LEAST_TELLING || startsOnlyAtSteps(halves.flat(), step, left, right))
    ? step
    : 1;
}

/** Whether the background begins and ends at only one place in the step, as in `##  a1`. */
function startsOnlyAtSteps(
  lines: readonly (readonly string[])[],
  step: number,
  left: number,
  right: number,
): boolean {
  const background = commonest(lines.flat());
  const changes = range(left + 2, right - 1).filter((column) =>
    lines.some((line) => (line[column] === background) !== (line[column - 1] === background)),
  );
  return changes.length > FEWEST_CELLS && new Set(changes.map((column) => column % step)).size === 1;
}

/** From 0 to 1: how much of the entropy of some symbols goes once it is known which group each is in. */
function tellingOf(groups: readonly (readonly string[])[]): number {
  const bits = (symbols: readonly string[]): number => {
    const counts = new Map<string, number>();
    for (const symbol of symbols) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
    return [...counts.values()].reduce((sum, count) => sum + count * Math.log2(symbols.length / count), 0);
  };
  const whole = bits(groups.flat());
  return whole === 0 ? 0 : 1 - groups.reduce((sum, group) => sum + bits(group), 0) / whole;
}

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, index) => from + index);
