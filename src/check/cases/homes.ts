import type { Case } from '../case.ts';
import type { Feature } from '../features.ts';
import type { ExpectedRun, Reference } from '../reference.ts';
import { generate } from './generate.ts';
import { turnsToTest } from './tested-turns.ts';

const SEED = 1;
/** How many of the cheapest cases that meet a feature are kept to choose from. */
const CANDIDATES = 40;
/** What a case costs, counted in lines: for being there, and for each stage whose rules it leans on. */
const COST_OF_A_CASE = 4;
const COST_OF_A_STAGE = 3;

export interface Candidate {
  readonly case: Case;
  /** By turn. */
  readonly features: readonly (readonly Feature[])[];
  readonly cost: number;
}

/** The earliest stage at which a feature arises, and the cheapest cases of that stage that meet it. */
export interface Home {
  readonly stage: number;
  readonly candidates: Candidate[];
  sightings: number;
}

/** Generates cases, and gives each feature the beginnings of them that first show it. */
export async function findHomes(
  reference: Reference,
  generated: number,
  onProgress?: (generated: number) => void,
): Promise<Map<Feature, Home>> {
  const homes = new Map<Feature, Home>();
  let made = 0;
  for await (const expected of generate(reference, reference.stages, SEED)) {
    const { case: whole, turns } = expected;
    const met = new Set<Feature>();
    /** The features that no beginning so far can test, by the turn that met them. */
    let unshown: Feature[][] = [];
    for (const [turn, each] of turns.entries()) {
      const fresh = each.features().filter((feature) => met.size < met.add(feature).size);
      if (fresh.length > 0) unshown.push(fresh);
      if (unshown.length === 0 || (each.shows === 'nothing' && turn < whole.lines.length)) continue;
      const prefix = expected.upTo
        ? expected.upTo(turn)
        : await reference.run({ ...whole, lines: whole.lines.slice(0, turn) }, whole.stage);
      if (!prefix) continue;
      const shown = unshown.filter(([first]) => turnsToTest(prefix, [first!]));
      unshown = unshown.filter((features) => !shown.includes(features));
      const [candidate, stage] = [candidateOf(prefix), reference.stages.indexOf(prefix.case.stage)];
      for (const features of shown) for (const feature of features) offer(homes, feature, stage, candidate);
    }
    if (++made === generated) break;
    onProgress?.(made);
  }
  return homes;
}

function candidateOf({ case: own, turns }: ExpectedRun): Candidate {
  const stages = new Set(turns.flatMap((turn) => turn.stages));
  const cost = COST_OF_A_CASE + own.lines.length + COST_OF_A_STAGE * stages.size;
  return { case: own, features: turns.map((turn) => turn.features()), cost };
}

function offer(homes: Map<Feature, Home>, feature: Feature, stage: number, candidate: Candidate): void {
  let home = homes.get(feature);
  if (!home || stage < home.stage) homes.set(feature, (home = { stage, candidates: [], sightings: 0 }));
  if (stage > home.stage) return;
  const { candidates } = home;
  home.sightings++;
  if (candidates.length === CANDIDATES && candidates.at(-1)!.cost <= candidate.cost) return;
  candidates.splice(candidates.findLastIndex(({ cost }) => cost <= candidate.cost) + 1, 0, candidate);
  candidates.splice(CANDIDATES);
}
