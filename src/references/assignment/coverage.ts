import { addressOf, gapOf } from '../../check/features.ts';
import type { Observation } from './observation.ts';

/** An example, and the index of its stage if its name gives one. */
export interface Example {
  readonly observation: Observation;
  readonly stage: number | undefined;
}

/** How many of a turn's rarest branches are paired with each other and with those of other turns. */
const BRANCHES_TO_PAIR = 3;
/** A study's gaps are so small that their low bits tell them apart. */
const OUTCOME_MASK = 7;

/** What the model's traces say of a turn: the stage that it needs, and its features. */
export class Coverage {
  /** For each block, the earliest stage whose examples reach it. */
  private readonly stages = new Map<number, number>();
  /** For each block, the examples' turns that ran it. Blocks that always run together are one branch. */
  private readonly branches = new Map<number, { id: number; turns: number }>();
  /** What every turn with a board does, and so says nothing of any. */
  private readonly drawing: ReadonlySet<number>;
  private readonly ids = new Map<string, number>();
  /** For each command, the features that it has had, by a number that is quick to make. */
  private readonly tables = new Map<string, Map<number, number>>();

  constructor(
    examples: readonly Example[],
    private readonly lastStage: number,
  ) {
    const turnsOf = new Map<number, number[]>();
    const boards: Set<number>[] = [];
    let turns = 0;
    for (const { observation, stage = lastStage } of examples) {
      for (const turn of observation.outputs.keys()) {
        const features = [...observation.featuresAt(turn)];
        if (observation.hasBoardAt(turn)) boards.push(new Set(features));
        for (const block of features.filter(isBlock)) {
          this.stages.set(block, Math.min(stage, this.stages.get(block) ?? stage));
          if (!turnsOf.get(block)?.push(turns)) turnsOf.set(block, [turns]);
        }
        turns++;
      }
    }
    this.drawing = new Set(
      [...(boards[0] ?? [])].filter((feature) => boards.every((each) => each.has(feature))),
    );
    for (const [block, own] of turnsOf)
      this.branches.set(block, { id: this.idOf(`ran in ${own.join()}`), turns: own.length });
  }

  /** By turn. A block that no example reaches belongs to the last stage. */
  stagesOf(observation: Observation): number[] {
    return observation.outputs.map((_, turn) => {
      const features = observation.featuresAt(turn);
      let stage = 0;
      for (let index = 0; index < features.length; index++)
        if (isBlock(features[index]!))
          stage = Math.max(stage, this.stages.get(features[index]!) ?? this.lastStage);
      return stage;
    });
  }

  /**
   * Its branches, and for each comparison all the outcomes that it had, which tell where a loop stopped. One function
   * may serve many commands, so each counts once for each command.
   */
  featuresAt(observation: Observation, turn: number, command: string): number[] {
    const [traced, hasBoard] = [observation.featuresAt(turn), observation.hasBoardAt(turn)];
    const outcomes = new Map<number, number>();
    for (let index = 0; index < traced.length; index++) {
      const feature = traced[index]!;
      if (hasBoard && this.drawing.has(feature)) continue;
      const [address, gap = 0] = [addressOf(feature), gapOf(feature)];
      outcomes.set(address, (outcomes.get(address) ?? 0) | (1 << (gap & OUTCOME_MASK)));
    }
    const table = this.tables.get(command) ?? this.tables.set(command, new Map()).get(command)!;
    return Array.from(outcomes, ([address, bits]) => {
      const key = address * 2 ** (OUTCOME_MASK + 1) + bits;
      return table.get(key) ?? table.set(key, this.idOf(`${command} ${key}`)).get(key)!;
    });
  }

  /** Those that the examples ran least often. */
  rarestBranchesAt(observation: Observation, turn: number): number[] {
    const traced = observation.featuresAt(turn);
    const branches = new Map<number, number>();
    for (let index = 0; index < traced.length; index++) {
      const block = traced[index]!;
      if (!isBlock(block)) continue;
      if (!this.branches.has(block)) this.branches.set(block, { id: this.idOf(`block ${block}`), turns: 0 });
      const { id, turns } = this.branches.get(block)!;
      branches.set(id, turns);
    }
    return [...branches.keys()]
      .sort((a, b) => branches.get(a)! - branches.get(b)! || a - b)
      .slice(0, BRANCHES_TO_PAIR);
  }

  /** Rules that combine show in pairs of branches. `how` tells one kind of pair from another. */
  pairsOf(some: readonly number[], how: string, others: readonly number[]): number[] {
    return some.flatMap((one) => others.map((other) => this.idOf(`${one}${how}${other}`)));
  }

  private idOf(key: string): number {
    return this.ids.get(key) ?? this.ids.set(key, -1 - this.ids.size).get(key)!;
  }
}

const isBlock = (feature: number): boolean => gapOf(feature) === undefined;
