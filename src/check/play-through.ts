import type { SuspectLine } from '../core/program/inside.ts';
import { type Difference, isBadEnd, signatureOf } from './differences/difference.ts';
import { describe } from './mistakes/describe.ts';
import { withExactTurn } from './mistakes/exact-turn.ts';
import { type Failure, failuresOf } from './mistakes/failures.ts';
import { Locator } from './mistakes/locator.ts';
import type { Mistake } from './mistakes/mistake.ts';
import { Spectrum } from './mistakes/spectrum.ts';
import type { ExpectedRun, Reference } from './reference.ts';
import { jobOf, type Program } from './run.ts';
import { Tester } from './tester.ts';

/** Has a program play one game, which need not be fair. It gives what first goes wrong, and the standard error. */
export async function playThrough(
  reference: Reference,
  expected: ExpectedRun,
  program: Program,
  suite: () => Promise<readonly ExpectedRun[]>,
): Promise<{ mistake: Mistake | undefined; stderr: string; suspects: () => Promise<SuspectLine[]> }> {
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
  const suspects = async (): Promise<SuspectLine[]> =>
    difference ? suspectsOf(new Tester(reference, await suite(), program, {}), { result, difference }) : [];
  return { mistake, stderr: result.run.stderr, suspects };
}

/** One game says too little of where to look, so the suite is played too. */
async function suspectsOf(tester: Tester, example: Failure): Promise<SuspectLine[]> {
  const [results, spectrum] = [await tester.testSuite(), new Spectrum()];
  const failures: Failure[] = [];
  spectrum.add(example.result, [example], true);
  for (const result of results) {
    const own = failuresOf(result, new Set());
    spectrum.add(result, own, true);
    failures.push(
      ...own.filter(({ difference }) => signatureOf(difference) === signatureOf(example.difference)),
    );
  }
  return new Locator(tester, spectrum, results).suspectsFor({ example, failures });
}
