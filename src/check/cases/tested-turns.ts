import type { Feature } from '../features.ts';
import type { ExpectedRun, ExpectedTurn } from '../reference.ts';

/**
 * The turns on which a case is to be marked, if it is there to test some features. Undefined if it cannot earn
 * marks: it does not meet them, does not need its stage, or would be passed by a program that ignores its input.
 */
export function turnsToTest(expected: ExpectedRun, aims: readonly Feature[]): number[] | undefined {
  const { turns } = expected;
  const { stage } = expected.case;
  const first = (test: (turn: ExpectedTurn) => boolean, after = -1): number =>
    turns.findIndex((turn, index) => index > after && test(turn));
  const needed = first(({ stages }) => stages.includes(stage));
  const aimed = aims.map((aim) => first((turn) => turn.features().includes(aim)));
  const tested = [needed, ...aimed];
  if (tested.includes(-1)) return undefined;

  // What a turn has done may show only on the next board, or else in the next message.
  const last = Math.max(...tested);
  const { shows } = turns[last]!;
  const nextBoard = shows === 'a board' ? -1 : first((turn) => turn.shows === 'a board', last);
  const next =
    nextBoard < 0 && shows === 'nothing' ? first((turn) => turn.shows !== 'nothing', last) : nextBoard;
  if (next >= 0) tested.push(next);

  const other = expected.alternative?.();
  const answers = (turn: number): boolean =>
    turn > 0 && turns[turn]!.shows !== 'nothing' && other?.turns[turn]?.shows !== 'nothing';
  if (!tested.some(answers)) tested.push([...turns.keys()].findLast(answers) ?? -1);
  return tested.includes(-1) ? undefined : [...new Set(tested)].sort((a, b) => a - b);
}
