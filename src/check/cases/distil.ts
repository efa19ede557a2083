import { capitalise } from '../../core/words.ts';
import type { Case } from '../case.ts';
import type { ExpectedRun, Reference } from '../reference.ts';
import { generate } from './generate.ts';
import { shrink } from './shrink.ts';
import { turnsToTest } from './tested-turns.ts';

const MOST_CASES = 200;
const SEED = 1;
const MOST_AIMS = 64;
/** Each stage begins with a case for each of this many of its commonest features. */
const PLAIN_CASES = 3;
/** How many of the cheapest cases that meet a feature are kept to choose from. */
const CANDIDATES = 40;
/** What a case costs, counted in lines: for being there, and for each stage whose rules it leans on. */
const COST_OF_A_CASE = 4;
const COST_OF_A_STAGE = 3;

interface Candidate {
  readonly case: Case;
  readonly features: ReadonlySet<string>;
  readonly cost: number;
}

/** The earliest stage at which a feature arises, and the cheapest cases of that stage that meet it. */
interface Home {
  readonly stage: number;
  readonly candidates: Candidate[];
  sightings: number;
}

/** Boils generated cases down to a few short ones that meet every feature that any of them does. */
export async function distil(reference: Reference, generated: number): Promise<Case[]> {
  const homes = await findHomes(reference, generated);
  const stages = reference.stages.map((_, stage) => ({ stage, aims: 1, cases: [] as Case[] }));
  const featuresOf = (stage: number): Map<string, Home> =>
    new Map([...homes].filter(([, home]) => home.stage === stage));
  for (const each of stages) each.cases = await cover(reference, featuresOf(each.stage), each.aims);
  // A case that tests less says more when it fails, so only the stages with the most cases are packed tighter.
  while (stages.flatMap(({ cases }) => cases).length > MOST_CASES) {
    const largest = stages.reduce((a, b) => (b.cases.length > a.cases.length ? b : a));
    if (largest.aims >= MOST_AIMS) largest.cases.pop();
    else
      largest.cases = await cover(
        reference,
        featuresOf(largest.stage),
        (largest.aims = Math.ceil(1.3 * largest.aims)),
      );
  }
  return stages.flatMap(({ cases }) => cases.sort((a, b) => a.lines.length - b.lines.length));
}

async function findHomes(reference: Reference, generated: number): Promise<Map<string, Home>> {
  const homes = new Map<string, Home>();
  const cases = generate(reference, reference.stages, SEED);
  for (let made = 0; made < generated; made++) {
    const { case: whole, turns } = (await cases.next()).value;
    const met = new Set<string>();
    let unshown: string[] = [];
    for (const [turn, each] of turns.entries()) {
      unshown.push(...each.features().filter((feature) => met.size < met.add(feature).size));
      if (unshown.length === 0 || (each.shows === 'nothing' && turn < whole.lines.length)) continue;
      const prefix = await reference.run({ ...whole, lines: whole.lines.slice(0, turn) }, whole.stage);
      const fresh = unshown.filter((feature) => prefix && turnsToTest(prefix, [feature]));
      unshown = unshown.filter((feature) => !fresh.includes(feature));
      if (!prefix || fresh.length === 0) continue;
      const [candidate, stage] = [candidateOf(prefix), reference.stages.indexOf(prefix.case.stage)];
      for (const feature of fresh) {
        if (stage < (homes.get(feature)?.stage ?? Infinity))
          homes.set(feature, { stage, candidates: [], sightings: 0 });
        if (stage === homes.get(feature)!.stage) offer(homes.get(feature)!, candidate);
      }
    }
  }
  return homes;
}

function candidateOf({ case: own, turns }: ExpectedRun): Candidate {
  const stages = new Set(turns.flatMap((turn) => turn.stages));
  const cost = COST_OF_A_CASE + own.lines.length + COST_OF_A_STAGE * stages.size;
  return { case: own, features: new Set(turns.flatMap((turn) => turn.features())), cost };
}

function offer(home: Home, candidate: Candidate): void {
  const { candidates } = home;
  home.sightings++;
  candidates.splice(candidates.findLastIndex(({ cost }) => cost <= candidate.cost) + 1, 0, candidate);
  candidates.splice(CANDIDATES);
}

/** A case for each of one stage's features that no earlier case tests, which aims at up to `most` of those. */
async function cover(reference: Reference, homes: ReadonlyMap<string, Home>, most: number): Promise<Case[]> {
  const untested = new Set(homes.keys());
  const chosen: Case[] = [];
  const rarity = (a: string, b: string): number => homes.get(a)!.sightings - homes.get(b)!.sightings;
  const own = [...homes.keys()].sort(rarity);
  for (const [place, title] of [...own.slice(-PLAIN_CASES).reverse(), ...own].entries()) {
    if (!untested.has(title) || chosen.length > MOST_CASES) continue;
    const aimsOf = ({ features }: Candidate): string[] => {
      const others = own.filter((each) => each !== title && features.has(each) && untested.has(each));
      return [title, ...others.slice(0, place < PLAIN_CASES ? 0 : most - 1)];
    };
    const worth = (each: Candidate): number => aimsOf(each).length / each.cost;
    const best = homes.get(title)!.candidates.reduce((a, b) => (worth(b) > worth(a) ? b : a));
    const { case: smallest, turns, tested } = await smallestTesting(reference, best.case, aimsOf(best));
    for (const feature of [...aimsOf(best), ...tested.flatMap((turn) => turns[turn]!.features())])
      untested.delete(feature);
    const { setup, lines } = smallest;
    chosen.push({
      title: capitalise(title),
      stage: smallest.stage,
      setup: setup || undefined,
      lines,
      tested,
    });
  }
  return chosen;
}

async function smallestTesting(
  reference: Reference,
  original: Case,
  aims: readonly string[],
): Promise<ExpectedRun & { tested: number[] }> {
  const smallest = await shrink(reference, original, async (smaller) => {
    for await (const each of smaller) if (turnsToTest(each, aims)) return each.case;
    return undefined;
  });
  const expected = (await reference.run(smallest, smallest.stage))!;
  return { ...expected, tested: turnsToTest(expected, aims)! };
}
