import { type Difference, isBadEnd } from './differences/difference.ts';
import { describe } from './mistakes/describe.ts';
import { withExactTurn } from './mistakes/exact-turn.ts';
import type { Mistake } from './mistakes/mistake.ts';
import type { ExpectedRun, Reference } from './reference.ts';
import { jobOf, type Program } from './run.ts';
import { Tester } from './tester.ts';

/** Has a program play one game, which need not be fair. It gives what first goes wrong, and the standard error. */
export async function playThrough(
  reference: Reference,
  expected: ExpectedRun,
  program: Program,
  suite: () => Promise<readonly ExpectedRun[]>,
): Promise<{ mistake: Mistake | undefined; stderr: string }> {
  const run = await program.run(jobOf(expected, expected.output.length));
  // One game has few of the messages and glyphs by which a program's own are told from the game's.
  const known = run.stdout === expected.output ? [] : await suite();
  const tester = new Tester(reference, [...known, expected], program, {});
  const result = await tester.resultAlone(expected, run);
  // The lines that end an unfinished game are not the user's, so only a crash in them is worth telling.
  const matters = ({ turn, kind }: Difference): boolean =>
    isBadEnd(kind) || (expected.case.tested?.includes(turn) ?? true);
  const difference = [...result.differences, ...result.slips].find(matters);
  const mistake = difference && describe(await withExactTurn(tester, { result, difference }));
  return { mistake, stderr: result.run.stderr };
}
