import { Random } from '../../core/random.ts';
import type { Case } from '../case.ts';
import type { ExpectedRun, Reference } from '../reference.ts';

/** How many features are drawn, of which the rarest is taken up again. */
const DRAWN = 6;
const PERCENT_FROM_NOTHING = 35;
/** A case that does not need its stage is made again, up to this many times. */
const TRIES_FOR_THE_STAGE = 4;
const LONGEST_PARENT = 40;

/** Cases without end, for some stages. These take turns, so that stopping early starves none of them. */
export async function* generate(
  reference: Reference,
  stages: readonly string[],
  seed: number,
): AsyncGenerator<ExpectedRun, never> {
  const random = new Random(seed);
  const corpora = stages.map((stage) => new Corpus(stage, random));
  const fullness = ({ stage, drafts }: Corpus): number => (drafts + 0.5) / (reference.shares?.[stage] ?? 1);
  for (;;) {
    const corpus = corpora.reduce((a, b) => (fullness(b) < fullness(a) ? b : a));
    corpus.drafts++;
    let expected: ExpectedRun | undefined;
    for (let tries = 0; tries < TRIES_FOR_THE_STAGE && expected?.case.stage !== corpus.stage; tries++) {
      const parent = random.chance(PERCENT_FROM_NOTHING) ? undefined : corpus.pick();
      expected = await reference.run(reference.vary(parent, corpus.stage, random), corpus.stage);
    }
    if (!expected) continue;
    if (expected.case.stage === corpus.stage) corpus.add(expected);
    yield expected;
  }
}

interface Sighting {
  times: number;
  /** A case, and how many of its lines lead to the feature. */
  example: Case;
  turn: number;
}

/** For each feature that a stage's cases have met: how often, and one case that met it. */
class Corpus {
  drafts = 0;
  private readonly byFeature = new Map<string, Sighting>();
  private readonly sightings: Sighting[] = [];

  constructor(
    readonly stage: string,
    private readonly random: Random,
  ) {}

  add({ case: example, turns }: ExpectedRun): void {
    for (const [turn, each] of turns.slice(0, LONGEST_PARENT).entries()) {
      for (const feature of each.features()) {
        const known = this.byFeature.get(feature);
        if (!known)
          this.byFeature.set(feature, (this.sightings[this.sightings.length] = { times: 1, example, turn }));
        // Each doubling brings a new example, so a rare feature changes its own often.
        else if ((++known.times & (known.times - 1)) === 0) Object.assign(known, { example, turn });
      }
    }
  }

  /** A case as far as a rare feature, or as far as the turn before it. */
  pick(): Case | undefined {
    const { sightings, random } = this;
    if (sightings.length === 0) return undefined;
    const drawn = Array.from({ length: DRAWN }, () => random.pick(sightings));
    const { example, turn } = drawn.reduce((a, b) => (b.times < a.times ? b : a));
    return { ...example, lines: example.lines.slice(0, Math.max(turn - random.between(0, 1), 0)) };
  }
}
