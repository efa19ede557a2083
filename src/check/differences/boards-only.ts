import type { ExpectedRun } from '../reference.ts';
import type { Match } from './matches.ts';
import { type ExpectedPiece, piecesDue } from './pieces.ts';

// For a game whose programs word their own messages. A board is due only when it changes, and may be printed again
// at any time.

type Board = readonly string[];

const isSame = (a: Board | undefined, b: Board | undefined): boolean => a?.join('\n') === b?.join('\n');

/** For a program whose turns are known: the boards that it printed in each. */
export function matchBoardsByTurn(expected: ExpectedRun, printed: readonly (readonly Board[])[]): Match[][] {
  let last: Board | undefined;
  let standing: ExpectedPiece | undefined;
  return expected.turns.map((_, turn) => {
    const [due] = piecesDue(expected, turn);
    const all = printed[turn] ?? [];
    const changed = all.filter((board, index) => !isSame(board, all[index - 1] ?? last));
    const [first = due && all[0], ...more] = changed;
    last = all.at(-1) ?? last;
    // A board that changes where none is due is held against the one that should still stand.
    const isPlaying = turn > 0 && !expected.turns[turn - 1]!.isGameOver && !expected.turns[turn]!.isGameOver;
    const against = due ?? (first && isPlaying ? standing : undefined);
    standing = due ?? standing;
    const matches = [first, ...more].map((lines, index) => ({
      due: index === 0 ? against : undefined,
      printed: lines && { isBoard: true, lines },
    }));
    return matches.filter((match) => match.due ?? match.printed);
  });
}

/** Shares the boards of a whole run out among its turns. */
export function boardsByTurn(expected: ExpectedRun, boards: readonly Board[]): Board[][] {
  const due = expected.turns.map((_, turn) => piecesDue(expected, turn)[0]?.lines);
  const played = expected.turns.findLastIndex((_, turn, turns) => !turns[turn - 1]?.isGameOver);
  // A program that prints a board for every move, as most do, needs no guessing.
  const isOneEach = boards.length >= played + +(due[played] !== undefined);
  let at = 0;
  return due.map((board, turn) => {
    const from = at;
    let next = at;
    while (next < boards.length && isSame(boards[next], boards[next - 1])) next++;
    if (turn === played) at = boards.length;
    else if (board) at = isSame(boards[next], board) ? next + 1 : at + 1;
    // A new board is this turn's, unless it is the next that is due.
    else if (next > at || isOneEach || !isSame(boards[at], due.slice(turn).find(Boolean))) at++;
    return boards.slice(from, at);
  });
}
