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
  const search = new Search(reference, original, choose);
  do {
    // Delta debugging: long runs go first, then ever shorter ones.
    for (let run = Math.ceil(search.best.lines.length / 2); run > 0;)
      if (!(await search.improves(withoutRuns(search.best, run))))
        run = run > SHORT_RUN ? Math.ceil(run / 2) : run - 1;
  } while (
    (await search.improves(reference.simpler?.(search.best) ?? [])) ||
    (await search.improves(withoutPairs(search.best)))
  );
  return search.best;
}

/** Does most of that in far fewer runs: each line has one chance to go. */
export async function trim(reference: Reference, original: Case, choose: Chooser): Promise<Case> {
  const search = new Search(reference, original, choose);
  for (let line = original.lines.length - 1; line >= 0; line--) {
    const { setup, lines } = search.best;
    if (line < lines.length) await search.improves([{ setup, lines: lines.toSpliced(line, 1) }]);
  }
  return search.best;
}

class Search {
  private readonly seen: Set<string>;

  constructor(
    private readonly reference: Reference,
    public best: Case,
    private readonly choose: Chooser,
  ) {
    this.seen = new Set([inputKey(best)]);
  }

  async improves(drafts: Iterable<Draft>): Promise<boolean> {
    const smaller = await this.choose(this.fairAndNew(drafts));
    if (smaller) this.seen.add(inputKey((this.best = smaller)));
    return smaller !== undefined;
  }

  private async *fairAndNew(drafts: Iterable<Draft>): AsyncGenerator<ExpectedRun> {
    for (const draft of drafts) {
      const expected = await this.reference.run(draft, this.best.stage);
      if (expected && !this.seen.has(inputKey(expected.case))) yield expected;
    }
  }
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
