import { type Case, type Draft, inputKey } from '../case.ts';
import type { ExpectedRun, Reference } from '../reference.ts';

/** Finds the first of some smaller cases that will do in place of the original, if any will. */
export type Chooser = (smaller: AsyncIterable<ExpectedRun>) => Promise<Case | undefined>;

/** Pairs grow with the square of the length, so they are tried only on short cases. */
const LONGEST_FOR_PAIRS = 16;
/** Runs of lines up to this long may start anywhere, so that lines that belong together can go whole. */
const SHORT_RUN = 6;

/** Makes a case smaller until no run of lines can go, no pair can go, and nothing in it can be simpler. */
export async function shrink(reference: Reference, original: Case, choose: Chooser): Promise<Case> {
  let best = original;
  const seen = new Set([inputKey(original)]);
  async function* fairAndNew(drafts: Iterable<Draft>): AsyncGenerator<ExpectedRun> {
    for (const draft of drafts) {
      const expected = await reference.run(draft, best.stage);
      if (expected && !seen.has(inputKey(expected.case))) yield expected;
    }
  }
  async function improves(drafts: Iterable<Draft>): Promise<boolean> {
    const smaller = await choose(fairAndNew(drafts));
    if (smaller) seen.add(inputKey((best = smaller)));
    return smaller !== undefined;
  }

  do {
    // Delta debugging: long runs go first, then ever shorter ones.
    for (let run = Math.ceil(best.lines.length / 2); run > 0;)
      if (!(await improves(withoutRuns(best, run)))) run = run > SHORT_RUN ? Math.ceil(run / 2) : run - 1;
  } while ((await improves(reference.simpler?.(best) ?? [])) || (await improves(withoutPairs(best))));
  return best;
}

function* withoutRuns({ setup, lines }: Draft, run: number): Generator<Draft> {
  for (let start = lines.length - run; start >= 0; start -= run > SHORT_RUN ? run : 1)
    yield { setup, lines: lines.toSpliced(start, run) };
}

function* withoutPairs({ setup, lines }: Draft): Generator<Draft> {
  if (lines.length > LONGEST_FOR_PAIRS) return;
  for (let second = lines.length - 1; second > 1; second--) {
    for (let first = second - 2; first >= 0; first--)
      yield { setup, lines: lines.toSpliced(second, 1).toSpliced(first, 1) };
  }
}
