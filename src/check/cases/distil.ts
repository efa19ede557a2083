import { capitalise } from '../../core/words.ts';
import type { Case } from '../case.ts';
import type { Feature } from '../features.ts';
import { inOrder } from '../in-order.ts';
import type { ExpectedRun, Reference } from '../reference.ts';
import { type Candidate, findHomes, type Home } from './homes.ts';
import { shrink } from './shrink.ts';
import { turnsToTest } from './tested-turns.ts';

export interface DistilOptions {
  /** How many cases are generated to choose from. */
  readonly generated: number;
  readonly mostCases?: number;
  /** `trim` suits a reference that is slow to ask. */
  readonly shorten?: typeof shrink;
  readonly onProgress?: (generated: number) => void;
}

const MOST_AIMS = 64;
/** Each stage begins with a case for each of this many of its commonest features. */
const PLAIN_CASES = 3;
const PLANS_AT_ONCE = 4;

/** A generated case, and the features that it is there to test. It is named after the first. */
interface Plan {
  readonly case: Case;
  readonly aims: readonly Feature[];
}

/** Boils generated cases down to a few short ones that meet every feature that any of them does. */
export async function distil(
  reference: Reference,
  { generated, mostCases = 200, shorten = shrink, onProgress }: DistilOptions,
): Promise<Case[]> {
  const homes = [...(await findHomes(reference, generated, onProgress))];
  const stages = reference.stages.map(
    (_, stage) => new StagePlans(new Map(homes.filter(([, home]) => home.stage === stage))),
  );
  // A case that tests less says more when it fails, so only the stages with the most cases are packed tighter.
  while (stages.flatMap(({ plans }) => plans).length > mostCases)
    stages.reduce((a, b) => (b.plans.length > a.plans.length ? b : a)).packTighter();

  const cases: Case[] = [];
  const plans = stages.flatMap((stage) => stage.plans);
  for await (const made of inOrder(plans, (plan) => caseFor(reference, plan, shorten), PLANS_AT_ONCE))
    if (made) cases.push(made);
  const rank = ({ stage }: Case): number => reference.stages.indexOf(stage);
  return cases.sort((a, b) => rank(a) - rank(b) || a.lines.length - b.lines.length);
}

/** Plans that between them test each feature that arises in one stage. */
class StagePlans {
  plans: Plan[];
  /** How many features a case may be chosen for. */
  private room = 1;
  /** Rarest first. A feature's rank is its index here. */
  private readonly features: readonly Feature[];
  private readonly ranks: ReadonlyMap<Feature, number>;
  private readonly met = new Map<Candidate, readonly number[]>();

  constructor(private readonly homes: ReadonlyMap<Feature, Home>) {
    this.features = [...homes.keys()].sort((a, b) => homes.get(a)!.sightings - homes.get(b)!.sightings);
    this.ranks = new Map(this.features.map((feature, rank) => [feature, rank]));
    this.plans = this.plan();
  }

  packTighter(): void {
    if (this.room >= MOST_AIMS) return void this.plans.pop();
    this.room = Math.ceil(1.3 * this.room);
    this.plans = this.plan();
  }

  private plan(): Plan[] {
    const all = [...this.features.keys()];
    const isTested = new Uint8Array(all.length);
    const plans: Plan[] = [];
    for (const [place, first] of [...all.slice(-PLAIN_CASES).reverse(), ...all].entries()) {
      if (isTested[first]) continue;
      const isFree = (rank: number): boolean => rank !== first && !isTested[rank];
      const others = place < PLAIN_CASES ? 0 : this.room - 1;
      const { candidate, ranks } = this.homes
        .get(this.features[first]!)!
        .candidates.map((each) => ({
          candidate: each,
          ranks: [first, ...(others > 0 ? this.metBy(each).filter(isFree).slice(0, others) : [])],
        }))
        .reduce((a, b) => (b.ranks.length / b.candidate.cost > a.ranks.length / a.candidate.cost ? b : a));
      // A turn that is marked tests all that it does.
      const turns = ranks.map((rank) =>
        candidate.features.find((turn) => turn.includes(this.features[rank]!))!,
      );
      const aims = [first, ...this.ranksOf([...new Set(turns)]).filter(isFree)];
      for (const rank of aims) isTested[rank] = 1;
      plans.push({ case: candidate.case, aims: aims.map((rank) => this.features[rank]!) });
    }
    return plans;
  }

  private metBy(candidate: Candidate): readonly number[] {
    if (!this.met.has(candidate)) this.met.set(candidate, this.ranksOf(candidate.features));
    return this.met.get(candidate)!;
  }

  private ranksOf(turns: Candidate['features']): number[] {
    const ranks = new Set<number | undefined>();
    for (const turn of turns) for (const feature of turn) ranks.add(this.ranks.get(feature));
    return [...ranks].filter((rank) => rank !== undefined).sort((a, b) => a - b);
  }
}

async function caseFor(
  reference: Reference,
  { case: original, aims }: Plan,
  shorten: typeof shrink,
): Promise<Case | undefined> {
  const smallest = await shorten(reference, original, async (smaller) => {
    for await (const each of smaller) if (turnsToTest(each, aims)) return each.case;
    return undefined;
  });
  const expected = await reference.run(smallest, smallest.stage);
  const tested = expected && turnsToTest(expected, aims);
  // The beginning of a fair case may not end fairly.
  if (!expected || !tested) return undefined;
  const { setup, lines, stage } = expected.case;
  return {
    title: capitalise(clauseFor(expected, aims[0]!)),
    stage,
    setup: setup || undefined,
    lines,
    tested,
  };
}

/** A number is known by the first clause of its turn. */
function clauseFor({ turns }: ExpectedRun, feature: Feature): string {
  if (typeof feature === 'string') return feature;
  return String(turns.find((turn) => turn.features().includes(feature))!.features()[0]);
}
