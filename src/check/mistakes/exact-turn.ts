import { isBadEnd } from '../differences/difference.ts';
import type { Tester } from '../tester.ts';
import type { Failure } from './failures.ts';

/**
 * The same failure, at the turn in which the program crashed or hung. Output shows only that it got past the last
 * turn that printed, so a program whose turns are not known is run on ever longer beginnings of the case.
 */
export async function withExactTurn(tester: Tester, failure: Failure): Promise<Failure> {
  const { result, difference } = failure;
  const { expected, run } = result;
  if (!isBadEnd(difference.kind) || (run.turns && !tester.judge.answersLate)) return failure;
  const lines = expected.input.split(/(?<=\n)/);
  const endsAlike = async (turn: number): Promise<boolean> => {
    const input = lines.slice(0, expected.setupLines + turn).join('');
    const { end, fault } = await tester.program.run(tester.jobFor({ ...expected, input }));
    return end === run.end && fault?.kind === run.fault?.kind;
  };
  const answered = expected.turns.findLastIndex(
    ({ shows }, turn) => shows !== 'nothing' && turn < difference.turn,
  );
  // A program that ends so whenever its input does says nothing by it.
  if (answered > 0 && (await endsAlike(answered - 1))) return failure;
  for (let turn = Math.max(answered, 1); turn < difference.turn; turn++) {
    if (!(await endsAlike(turn))) continue;
    const exact = { ...difference, turn };
    const differences = result.differences.map((each) => (each === difference ? exact : each));
    return { result: { ...result, differences }, difference: exact };
  }
  return failure;
}
