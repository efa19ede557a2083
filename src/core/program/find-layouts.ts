import { LONGEST_SIDE } from '../defaults/board.ts';
import { charactersOf, commonest, printable } from '../words.ts';
import { type BoardLayout, cellAt, isBoardAt, partsOf, wordingOf } from './board-layout.ts';
import { columnsOf, rowsOf } from './find-cells.ts';

// A board is a block that a program prints again and again, most of whose lines have one length.

/** Where one printing of a block is. */
interface Sighting {
  readonly lines: readonly string[];
  readonly top: number;
}

const MOST_LAYOUTS = 2;
/** How many lengths of line are tried, from the one that most of the text is in. */
const LENGTHS_TRIED = 3;
const FEWEST_LINES = 3;
/** Between two lines of a block there may be this many of another length, such as a rule. */
const WIDEST_GAP = 2;
const MOST_STATUS_LINES = 4;
const MOST_SIGHTINGS = 300;

/** The layouts of the boards in what some turns printed, the commonest first. */
export function findLayouts(outputs: readonly string[]): BoardLayout[] {
  const layouts: BoardLayout[] = [];
  while (layouts.length < MOST_LAYOUTS) {
    const texts = outputs
      .flatMap((output) => partsOf(layouts, output))
      .flatMap((part) => ('text' in part ? [part.text.split('\n').slice(0, -1)] : []));
    const layout = lengthsIn(texts.flat())
      .slice(0, LENGTHS_TRIED)
      .map((length) => layoutOf(texts, length))
      .find(Boolean);
    if (!layout) break;
    layouts.push(layout);
  }
  return layouts;
}

const lengthOf = (line: string): number => (line === printable(line) ? charactersOf(line).length : 0);

function lengthsIn(lines: readonly string[]): number[] {
  const totals = new Map<number, number>();
  for (const length of lines.map(lengthOf)) totals.set(length, (totals.get(length) ?? 0) + length);
  return [...totals.keys()].filter((length) => length > 1).sort((a, b) => totals.get(b)! - totals.get(a)!);
}

function layoutOf(texts: readonly (readonly string[])[], length: number): BoardLayout | undefined {
  const blocks = texts.flatMap((lines) => blocksIn(lines, length));
  const usual = commonest(blocks.map(({ shape }) => shape));
  if (!usual) return undefined;
  const sightings = blocks.filter(({ shape }) => shape === usual).slice(0, MOST_SIGHTINGS);
  const boards = sightings.map(({ lines, top }) => lines.slice(top, top + usual.length));
  const rows = rowsOf(boards.map((board) => board.map((line, at) => (usual[at] === '=' ? line : undefined))));
  const columns = rows && columnsOf(boards, rows);
  if (!rows || !columns || Math.max(rows.count, columns.count) > LONGEST_SIDE) return undefined;

  const [above, below] = [statusLines(sightings, -1, -1), statusLines(sightings, usual.length, 1)];
  const { lines, top } = sightings[0]!;
  const isFree = (at: number): boolean =>
    usual[at] === ' ' && boards.some((board) => wordingOf(board[at]!) !== wordingOf(boards[0]![at]!));
  const inCells = boards.flatMap((board) =>
    board
      .filter((_, at) => cellAt(rows, at) !== undefined)
      .flatMap((line) => charactersOf(line).filter((_, at) => cellAt(columns, at) !== undefined)),
  );
  const layout = {
    sample: lines
      .slice(top - above, top + usual.length + below)
      .map((line, at) => (isFree(at - above) ? null : line)),
    rows: { ...rows, first: rows.first + above },
    columns,
    characters: [...new Set(inCells)].sort().join(''),
  };
  return sightings.every((each) => isBoardAt(layout, each.lines, each.top - above)) ? layout : undefined;
}

/** Each run of lines of one length. Its shape has `=` for each of those, and a space for each line between them. */
function blocksIn(lines: readonly string[], length: number): (Sighting & { shape: string })[] {
  const marks = lines.map((line) => (lengthOf(line) === length ? '=' : ' ')).join('');
  const runs = new RegExp(`=(?: {0,${WIDEST_GAP}}=){${FEWEST_LINES - 1},}`, 'g');
  return Array.from(marks.matchAll(runs), ({ 0: shape, index: top }) => ({ lines, top, shape }));
}

/** How many lines on one side always come with the block, as far as the last that is no mere message. */
function statusLines(sightings: readonly Sighting[], from: number, way: 1 | -1): number {
  let taken = 0;
  for (let away = 0; away < MOST_STATUS_LINES && sightings.length > 1; away++) {
    const all = sightings.map(({ lines, top }) => lines[top + from + way * away]);
    const [first] = all;
    if (
      all.some(
        (line) => line === undefined || line !== printable(line) || wordingOf(line) !== wordingOf(first!),
      )
    )
      break;
    if (/\d/.test(first!) || /^\P{L}*[^\p{L}\s]\P{L}*$/u.test(first!)) taken = away + 1;
  }
  return taken;
}
