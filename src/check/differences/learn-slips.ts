import type { BoardLine } from '../../core/frames/frame.ts';
import { commonest, escapeRegExp } from '../../core/words.ts';
import { haveSameNumbers, numbersIn, shapeOf } from './lines.ts';
import type { Match } from './matches.ts';
import { textOfBoardLine } from './pieces.ts';
import { type FrameLine, gapKey, type Slips } from './slips.ts';
import type { Vocabulary } from './vocabulary.ts';

/** A glyph or a gap, however a program draws it, is no longer than this. */
const ANY_TEXT = '.{0,12}?';

/** A tile that is wrong once or twice says nothing of how its glyph is drawn. */
const FEWEST_ROWS = 3;

/** A board that was due, and the lines that were printed for it. */
interface BoardPair {
  readonly board: readonly BoardLine[];
  readonly printed: readonly string[];
}

/** The known slips, and any more that some runs' matches show. Knowing those, the same runs may show yet more. */
export function withMoreSlips(
  known: Slips,
  runs: readonly (readonly Match[])[],
  vocabulary: Vocabulary,
): Slips {
  const slips = known.copy();
  const boards = runs.map((matches) =>
    matches.flatMap(({ due, printed }) =>
      due?.isBoard && printed ? { board: due.board, printed: printed.lines } : [],
    ),
  );
  learnWordings(slips, runs.flat(), vocabulary);
  learnDrawing(slips, boards.flat(), vocabulary);
  // Where boards follow each other, one of another height puts the rest out of step, so only the first is sure.
  if (slips.size === known.size)
    slips.frame ??= frameOf(
      slips,
      boards.flatMap((own) => own.slice(0, 1)),
    );
  return slips;
}

/** A program's own words count as a message's if they keep its numbers, and it uses them for nothing else. */
function learnWordings(slips: Slips, matches: readonly Match[], vocabulary: Vocabulary): void {
  const wordings = new Map<string, (string | undefined)[]>();
  const meanings = new Map<string, (string | undefined)[]>();
  for (const { due, printed } of matches) {
    const [right, own] = [due?.lines[0], printed?.lines[0]];
    if (own === undefined || own === right || (due ?? printed)!.isBoard) continue;
    if (right && shapeOf(right) === shapeOf(own)) continue;
    addTo(meanings, shapeOf(own), right && shapeOf(right));
    const isAnother = ![undefined, right && vocabulary.messageOf(right)].includes(vocabulary.messageOf(own));
    if (right && !isAnother)
      addTo(wordings, shapeOf(right), haveSameNumbers(right, own) ? shapeOf(own) : undefined);
  }
  for (const [right, own] of wordings) {
    const wording = majorityOf(own);
    const isItsOwn =
      wording !== undefined && meanings.get(wording)!.every((each) => each === undefined || each === right);
    if (isItsOwn && majorityOf(meanings.get(wording)!) === right) slips.wordings.set(right, wording);
  }
}

/** A glyph or a gap that is never drawn as it should be may always be drawn in one other way. */
function learnDrawing(slips: Slips, boards: readonly BoardPair[], { glyphs }: Vocabulary): void {
  const unseen = new Set(glyphs);
  const wrong: { row: BoardLine; printed: readonly string[] }[] = [];
  let hasRightRow = false;
  for (const { board, printed } of boards) {
    for (const [index, row] of board.entries()) {
      // Once the gaps are known to be right, only a glyph that has not been seen can teach anything.
      if (hasRightRow && !row.cells.some((cell) => unseen.has(cell))) continue;
      const text = row.cells.length > 0 ? textOfBoardLine(slips.redrawn(row)) : '';
      if (text === '') continue;
      const facing = printed.length === board.length ? [printed[index]!] : printed;
      if (!facing.includes(text)) wrong.push({ row, printed: facing });
      else for (const cell of row.cells) unseen.delete(cell);
      hasRightRow ||= facing.includes(text);
    }
  }

  for (const glyph of unseen) {
    const rows = wrong.filter(({ row }) => row.cells.includes(glyph));
    if (rows.length < FEWEST_ROWS) continue;
    const drawn = majorityOf(rows.map(({ row, printed }) => solve(slips, row, printed, glyph)?.[glyph]));
    const others = [...glyphs].filter((other) => other !== glyph);
    const taken = ['', ...others, ...others.map((other) => slips.glyphs.get(other) ?? other)];
    const isDistinct =
      glyph.trim() === drawn?.trim() || !taken.some((other) => other.trim() === drawn?.trim());
    if (drawn !== undefined && drawn !== glyph && isDistinct) slips.glyphs.set(glyph, drawn);
  }
  if (hasRightRow || slips.glyphs.size > 0) return;
  const gaps = majorityOf(wrong.map(({ row, printed }) => JSON.stringify(solve(slips, row, printed))));
  for (const [key, gap] of Object.entries<string>(JSON.parse(gaps ?? '{}'))) slips.gaps.set(key, gap);
}

/** How one glyph, or else each gap, would have to be drawn for a row to be one of some lines. */
function solve(
  slips: Slips,
  row: BoardLine,
  lines: readonly string[],
  glyph?: string,
): Record<string, string> | undefined {
  const unknowns: string[] = [];
  const unknown = (key: string): string =>
    unknowns.includes(key) ? `(?:\\${unknowns.indexOf(key) + 1})` : (unknowns.push(key), `(${ANY_TEXT})`);
  const drawn = slips.redrawn(row);
  const parts = drawn.gaps.map((gap, index) => {
    const before = glyph === undefined ? unknown(gapKey(row, index)) : escapeRegExp(gap);
    const cell = row.cells[index];
    return (
      before + (cell === undefined ? '' : cell === glyph ? unknown(cell) : escapeRegExp(drawn.cells[index]!))
    );
  });
  const pattern = new RegExp(`^${parts.join('')} *$`);
  // The line has lost any spaces that its last cells were drawn with.
  const padding = ' '.repeat(textOfBoardLine({ ...drawn, gaps: [...drawn.gaps, '.'] }).length);
  const found = lines.map((line) => pattern.exec(line + padding)).find(Boolean);
  return found ? Object.fromEntries(unknowns.map((key, index) => [key, found[index + 1]!])) : undefined;
}

/** The lines that most boards have round their rows, if those are not the right ones. */
function frameOf(slips: Slips, boards: readonly BoardPair[]): FrameLine[] | undefined {
  const frames: (string | undefined)[] = [];
  for (const { board, printed } of boards) {
    const due = board.map((line) => textOfBoardLine(slips.redrawn(line)));
    if (due.filter(Boolean).map(shapeOf).join('\n') === printed.map(shapeOf).join('\n')) {
      frames.push(undefined);
      continue;
    }
    const rows = [...board.keys()].filter((line) => board[line]!.cells.length > 0);
    const frame = printed.flatMap((text): FrameLine[] => {
      const blanks = rows.findIndex((row) => due[row] !== '');
      if (due[rows[blanks] ?? -1] === text) return rows.splice(0, blanks + 1).map((line) => ({ line }));
      const isItsSource = (other: string, line: number): boolean =>
        board[line]!.cells.length === 0 && haveSameNumbers(other, text);
      const line = numbersIn(text).length > 0 ? due.findIndex(isItsSource) : -1;
      return [line < 0 ? { text } : { line, shape: shapeOf(text) }];
    });
    if (rows.every((row) => due[row] === ''))
      frames.push(JSON.stringify([...frame, ...rows.map((line) => ({ line }))]));
  }
  const frame = majorityOf(frames);
  return frame === undefined ? undefined : (JSON.parse(frame) as FrameLine[]);
}

function addTo<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** The value that more than half of a list are. */
function majorityOf<Value>(values: readonly Value[]): Value | undefined {
  const usual = commonest(values);
  return 2 * values.filter((value) => value === usual).length > values.length ? usual : undefined;
}
