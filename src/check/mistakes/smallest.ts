import { inputKey } from '../case.ts';
import { shrink } from '../cases/shrink.ts';
import { signatureOf } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import type { ExpectedRun } from '../reference.ts';
import type { Tester } from '../tester.ts';
import { type Failure, faultKey } from './failures.ts';

type Cases = AsyncIterable<ExpectedRun> | Iterable<ExpectedRun>;

/** Each time that the clock stops a program is slow, so a case that hangs in that way is shrunk only so far. */
const MOST_SLOW_RUNS = 8;

/**
 * The smallest case that still fails: with the same fault, or else with any wrong output, since one mistake may
 * show in many ways.
 * @param failuresIn Is given each result on the way.
 * @param isKnown Whether a failure has turned out to be a known mistake's, so that there is no need to go on.
 */
export async function smallestFailure(
  tester: Tester,
  original: Failure,
  failuresIn: (result: Result) => readonly Failure[],
  isKnown: (failure: Failure) => boolean,
): Promise<Failure> {
  const { reference } = tester;
  const tried = new Set<string>();
  let [best, slowRuns] = [original, 0];
  const isDone = (): boolean => slowRuns >= MOST_SLOW_RUNS || isKnown(best);
  // A new line may bring in a known mistake that had no part in this failure.
  const hasStrayed = (each: Failure): boolean =>
    signatureOf(each.difference) !== signatureOf(best.difference) &&
    each.result.expected.case.lines.some((line) => !best.result.expected.case.lines.includes(line)) &&
    isKnown(each);
  const isAlike = (each: Failure): boolean => faultKey(each) === faultKey(original) && !hasStrayed(each);

  async function* untried(cases: Cases): AsyncGenerator<ExpectedRun> {
    for await (const each of isDone() ? [] : cases) if (!tried.has(inputKey(each.case))) yield each;
  }
  async function firstFailing(cases: Cases): Promise<Failure | undefined> {
    for await (const result of tester.testAll(untried(cases))) {
      tried.add(inputKey(result.expected.case));
      if (result.run.wasSlow) slowRuns++;
      const alike = failuresIn(result).findLast(isAlike);
      if (alike) return (best = alike);
      if (isDone()) break;
    }
    return undefined;
  }

  const { setup, lines, stage } = original.result.expected.case;
  const prefix = await reference.run({ setup, lines: lines.slice(0, original.difference.turn) }, stage);
  if (prefix && prefix.case.lines.length < lines.length) await firstFailing([prefix]);
  await shrink(
    reference,
    best.result.expected.case,
    async (cases) => (await firstFailing(cases))?.result.expected.case,
  );
  return best;
}
