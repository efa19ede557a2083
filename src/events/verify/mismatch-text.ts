import type { FullGame } from '../../core/game/full-game.ts';
import { Grid } from '../../core/grid.ts';
import { list, printable } from '../../core/words.ts';
import { differingTiles } from '../recording/compare.ts';
import { MAIN } from '../recording/recording.ts';
import type { Output } from '../stream/output.ts';
import type { Mismatch } from './mismatch.ts';
import { meaningfulLines } from './transcript.ts';

export interface Layout {
  /** The two columns, left then right. */
  readonly columns: readonly [Column, Column];
  /** Adds colour to a mark. The marks do not rely on it. */
  readonly highlight?: (text: string) => string;
  /** Shows only the rows of the boards that differ, and those beside them. */
  readonly isBrief?: boolean;
}

interface Column {
  readonly label: string;
  readonly side: 'ours' | 'theirs';
}

export const RECORDED_BESIDE_RULES: Layout = {
  columns: [
    { label: 'Expected (recorded)', side: 'theirs' },
    { label: "Actual (today's rules)", side: 'ours' },
  ],
};

export const PROGRAM_BESIDE_RULES: Layout = {
  columns: [
    { label: 'Your program', side: 'theirs' },
    { label: 'The rules', side: 'ours' },
  ],
};

const LISTED_TILES = 8;
/** A longer message has its counterpart below it, so that the boards still fit a terminal. */
const WIDEST_COLUMN = 48;

/** Where a mismatch is: `turn 12, command "d"`. */
export function placeOfMismatch({
  turn,
  command,
  branch,
}: Pick<Mismatch, 'turn' | 'command' | 'branch'>): string {
  const on = branch === MAIN ? '' : ` of branch "${branch}"`;
  return printable(
    `turn ${turn}${on}, ${command === undefined ? 'before any command' : `command "${command}"`}`,
  );
}

/** Both outputs side by side, with differing lines starred and differing tiles between > and <. */
export function describeMismatch(
  mismatch: Mismatch,
  { columns, highlight = String, isBrief = false }: Layout = RECORDED_BESIDE_RULES,
): string {
  const { game, ours, theirs, lines } = mismatch;
  const [left, right] = [mismatch[columns[0].side], mismatch[columns[1].side]];
  const text = (part: string): string[] => meaningfulLines(game, printable(part).replaceAll('\t', ' '));
  const board = (own: Output, other: Output): string[] =>
    (isBrief ? briefBoard : markedBoard)(game, own, other);
  const sections = [
    zip([columns[0].label], [columns[1].label], false),
    zip(text(left.before), text(right.before), true),
    zip(board(left, right), board(right, left), false),
    zip(text(left.after), text(right.after), true),
  ].flat();
  const width = Math.max(
    ...sections.map(([first]) => first.length).filter((length) => length <= WIDEST_COLUMN),
  );
  const mark = (line: string): string => line.replace(/(>[^<>]{1,3})+</g, highlight);
  const rows = sections.map(([first, second, differs]) => {
    const padded = first.length > width ? `${first}\n${' '.repeat(width + 2)}` : first.padEnd(width);
    return `${differs ? highlight('*') : ' '} ${mark(padded)}   ${mark(second)}`.trimEnd();
  });

  const tiles = ours.board && theirs.board ? differingTiles(game, ours.board, theirs.board) : [];
  const shape = ours.board ? game.display.frame.tiles(ours.board) : [];
  const grid = new Grid(shape.length, shape[0]?.length);
  const labels = tiles.slice(0, LISTED_TILES).map((tile) => grid.label(tile));
  if (tiles.length > labels.length) labels.push(`${tiles.length - labels.length} more`);
  if (tiles.length > (isBrief ? 1 : 0)) rows.push(`  The boards differ at ${list(labels)}.`);
  else if (lines && ours.board === theirs.board && !sections.some(([, , differs]) => differs)) {
    const [first, second] = columns.map(
      ({ label, side }) => `${label}: ${JSON.stringify(lines[side === 'ours' ? 0 : 1])}`,
    );
    rows.push('  The layout differs.', printable(`  ${first}`), printable(`  ${second}`));
  }
  return rows.join('\n');
}

function markedBoard({ display }: FullGame, { board }: Output, other: Output): string[] {
  if (board === undefined) return other.board === undefined ? [] : ['(no board)'];
  return display.frame.marked(board, other.board);
}

function briefBoard(game: FullGame, own: Output, other: Output): string[] {
  const { frame } = game.display;
  const { board } = own;
  if (board === undefined) return markedBoard(game, own, other);
  if (other.board === undefined || other.board === board) return ['(the board)'];
  const [plain, marked] = [frame.marked(board), frame.marked(board, other.board)];
  const withCells = frame.lines(board).flatMap(({ cells }, index) => (cells.length > 0 ? index : []));
  const linesInRow = withCells.length / frame.tiles(board).length;
  const rowAt = (line: number): number =>
    withCells.includes(line) ? Math.floor(withCells.indexOf(line) / linesInRow) : NaN;
  const others = frame.marked(other.board);
  const differing = [...plain.keys()].filter((line) => plain[line] !== others[line]);
  const matters = (line: number): boolean =>
    differing.some((each) => each === line || Math.abs(rowAt(each) - rowAt(line)) <= 1);
  const labelAt = (line: number): string =>
    withCells.indexOf(line) % linesInRow === 0 && withCells.includes(line) ? `${rowAt(line)}` : '';
  return marked.flatMap((text, line) => (matters(line) ? labelAt(line).padEnd(3) + text : []));
}

function zip(
  left: readonly string[],
  right: readonly string[],
  starred: boolean,
): [string, string, boolean][] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, index) => [
    left[index] ?? '',
    right[index] ?? '',
    starred && left[index] !== right[index],
  ]);
}
