import { Random } from '../../core/random.ts';
import type { Case, Draft } from '../case.ts';
import type { Feature } from '../features.ts';
import { inOrder } from '../in-order.ts';
import type { ExpectedRun, ExpectedTurn, Reference } from '../reference.ts';

/** How many features are drawn, of which the rarest is taken up again. */
const DRAWN = 6;
const LEADS_DRAWN = 100;
const PERCENT_FROM_LEADS = 40;
const PERCENT_FROM_NOTHING = 35;
/** A case that does not need its stage is made again, up to this many times. */
const TRIES_FOR_THE_STAGE = 4;
const MOST_UNFAIR_IN_A_ROW = 500;
const LONGEST_PARENT = 40;
/** The cases of a seed depend on this, so it must not depend on the machine. */
const DRAFTS_AT_ONCE = 6;

/** Cases for some stages, for as long as there are any. These take turns, so that stopping early starves none of them. */
export async function* generate(
  reference: Reference,
  stages: readonly string[],
  seed: number,
): AsyncGenerator<ExpectedRun> {
  if (!reference.vary || stages.length === 0) return;
  const random = new Random(seed);
  const corpora = stages.map((stage) => new Corpus(stage, random));
  const leads = new Corpus(stages.at(-1)!, random);
  const fullness = ({ stage, drafts }: Corpus): number => (drafts + 0.5) / (reference.shares?.[stage] ?? 1);
  function* drafts(): Generator<[Corpus, Draft]> {
    for (;;) {
      const corpus = corpora.reduce((a, b) => (fullness(b) < fullness(a) ? b : a));
      const lead = !leads.isEmpty && random.chance(PERCENT_FROM_LEADS) ? leads.pick(LEADS_DRAWN) : undefined;
      const parent = lead ?? (random.chance(PERCENT_FROM_NOTHING) ? undefined : corpus.pick(DRAWN));
      yield [corpus, reference.vary!(parent, lead?.stage ?? corpus.stage, random)];
    }
  }
  const { isSlowToAsk } = reference;
  const run = async ([corpus, draft]: [Corpus, Draft]): Promise<[Corpus, ExpectedRun | undefined]> => [
    corpus,
    await reference.run(draft, isSlowToAsk ? stages.at(-1) : corpus.stage),
  ];
  let unfair = 0;
  for await (const [corpus, expected] of inOrder(drafts(), run, isSlowToAsk ? DRAFTS_AT_ONCE : 1)) {
    const home = isSlowToAsk ? corpora.find(({ stage }) => stage === expected?.case.stage) : corpus;
    const isHome = expected !== undefined && expected.case.stage === home?.stage;
    if (isHome) home.add(expected, (turn) => turn.features());
    if (isHome) leads.add(expected, (turn) => turn.leads ?? []);
    unfair = expected ? 0 : unfair + 1;
    if (unfair === MOST_UNFAIR_IN_A_ROW) return;
    if (!isHome && ++corpus.misses < TRIES_FOR_THE_STAGE) continue;
    corpus.drafts++;
    corpus.misses = 0;
    if (expected) yield expected;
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
  misses = 0;
  private readonly byFeature = new Map<Feature, Sighting>();
  private readonly sightings: Sighting[] = [];

  constructor(
    readonly stage: string,
    private readonly random: Random,
  ) {}

  get isEmpty(): boolean {
    return this.sightings.length === 0;
  }

  add({ case: example, turns }: ExpectedRun, featuresOf: (turn: ExpectedTurn) => Iterable<Feature>): void {
    for (const [turn, each] of turns.slice(0, LONGEST_PARENT).entries()) {
      for (const feature of featuresOf(each)) {
        const known = this.byFeature.get(feature);
        if (!known)
          this.byFeature.set(feature, (this.sightings[this.sightings.length] = { times: 1, example, turn }));
        // Each doubling brings a new example, so a rare feature changes its own often.
        else if ((++known.times & (known.times - 1)) === 0) Object.assign(known, { example, turn });
      }
    }
  }

  /** A case as far as a rare feature, or as far as the turn before it. */
  pick(draws: number): Case | undefined {
    const { sightings, random } = this;
    if (this.isEmpty) return undefined;
    const drawn = Array.from({ length: draws }, () => random.pick(sightings));
    const { example, turn } = drawn.reduce((a, b) => (b.times < a.times ? b : a));
    return { ...example, lines: example.lines.slice(0, Math.max(turn - random.between(0, 1), 0)) };
  }
}
