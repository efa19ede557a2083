import type { FullGame } from '../../core/game/full-game.ts';
import type { Output } from '../stream/output.ts';
import { meaningfulLines } from './transcript.ts';

/** One message, or all the lines of one board. */
export interface Piece {
  readonly lines: readonly string[];
  readonly isBoard: boolean;
}

/** Follows a message that a program ran into what comes next. */
export const NO_NEWLINE = ' (no newline)';

/** The share of a line's characters that must be a board's for it to be taken as a row. */
const ROW_LIKENESS = 0.7;

export function piecesOf(game: FullGame, { before, board, after }: Output): Piece[] {
  const messages = (text: string): Piece[] =>
    meaningfulLines(game, text).map((line) => ({ lines: [line], isBoard: false }));
  const rows = board === undefined ? [] : meaningfulLines(game, game.display.frame.print(board));
  return [
    ...messages(before),
    ...(rows.length > 0 ? [{ lines: rows, isBoard: true }] : []),
    ...messages(after),
  ];
}

/** Cuts a program's lines into pieces. It knows a board by its likeness to those that the rules have printed. */
export class PieceReader {
  private readonly messages = new Set<string>();
  private readonly rows = new Set<string>();
  private readonly characters = new Set<string>();
  private readonly edges = new Set<string>();
  private board: readonly string[] = [];

  constructor(public lines: string[]) {}

  /** Begins on other lines, knowing all that it has learnt. */
  restart(lines: string[]): void {
    this.lines = lines;
  }

  learn({ lines, isBoard }: Piece): void {
    if (!isBoard) return void this.messages.add(lines[0]!);
    this.board = lines;
    for (const row of lines.filter((line) => !this.rows.has(line))) {
      this.rows.add(row);
      this.edges.add(row.trimStart()[0]!);
      for (const character of row) this.characters.add(character);
    }
  }

  isMessage({ lines }: Piece): boolean {
    return this.messages.has(lines[0]!);
  }

  /** The piece that begins at a line. A board should have `height` lines. */
  read(at: number, height = this.board.length): Piece | undefined {
    const { lines } = this;
    if (at >= lines.length) return undefined;
    let end = at;
    while (end - at < 1.5 * height && this.isRow(lines[end])) end++;
    // A few rows too many are the same board's, and more are the next one's.
    if (end - at >= 1.5 * height) end = at + height;
    if (2 * (end - at) > height) return { lines: lines.slice(at, end), isBoard: true };
    this.splitAt(at);
    return { lines: [lines[at]!], isBoard: false };
  }

  /** Text with no newline after it runs into the next message, or into the top of the board. */
  private splitAt(at: number): void {
    const line = this.lines[at]!;
    if (this.messages.has(line) || line.endsWith(NO_NEWLINE)) return;
    const tail = [...this.board.slice(0, 1), ...this.messages].find(
      (known) => line !== known && line.endsWith(known),
    );
    const head = tail && line.slice(0, -tail.length);
    if (!head?.trim()) return;
    const first = [...this.messages].find((known) => head.startsWith(known));
    if (first) this.lines.splice(at, 1, first + NO_NEWLINE, line.slice(first.length).trimStart());
    else if (tail === this.board[0] || /[\s\d:>]$/.test(head))
      this.lines.splice(at, 1, head.trimEnd(), tail!);
  }

  private isRow(line: string | undefined): boolean {
    if (line === undefined || this.messages.has(line) || line.endsWith(NO_NEWLINE)) return false;
    if (this.rows.has(line)) return true;
    const known = Array.from(line).filter((character) => this.characters.has(character));
    const share = known.length / Array.from(line).length;
    return share >= (this.edges.has(line.trimStart()[0]!) ? ROW_LIKENESS : 1);
  }
}

/** A game has few messages, and each is compared many times. */
const letterPairs = new Map<string, ReadonlySet<string>>();
const MOST_REMEMBERED = 1000;

/** From 0 to 1: the share of neighbouring letters that two lines have in common, whatever their case and numbers. */
export function likeness(a: string, b: string): number {
  const [first, second] = [letterPairsOf(a), letterPairsOf(b)];
  let shared = 0;
  for (const pair of first) if (second.has(pair)) shared++;
  return (2 * shared) / (first.size + second.size);
}

function letterPairsOf(line: string): ReadonlySet<string> {
  let pairs = letterPairs.get(line);
  if (!pairs) {
    const text = ` ${line.trim().toLowerCase().replace(/-?\d+/g, '0')} `;
    pairs = new Set(Array.from({ length: text.length - 1 }, (_, index) => text.slice(index, index + 2)));
    if (letterPairs.size === MOST_REMEMBERED) letterPairs.clear();
    letterPairs.set(line, pairs);
  }
  return pairs;
}
