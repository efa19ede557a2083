import { type Case, type Draft, inputKey } from '../../check/case.ts';
import type { Feature } from '../../check/features.ts';
import type { Mistake } from '../../check/mistakes/mistake.ts';
import type { ExpectedRun, Vary } from '../../check/reference.ts';
import type { Job } from '../../check/run.ts';
import { majorOf } from '../../check/stages.ts';
import type { FullGame } from '../../core/game/full-game.ts';
import { linesIn, outputsIn, withOutputs } from '../../events/recording/program-games.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
import type { GameReference } from '../game-reference.ts';
import type { Assignment, KnownCase } from './assignment.ts';
import { clausesAt, commandAt } from './clauses.ts';
import { expectedRun } from './expected-run.ts';
import { EXITED, Observation } from './observation.ts';

/** Each unfair line that is left out costs another run. After this many, all from the next one on are left out. */
const MOST_LINES_TO_SKIP = 2;

/** An assignment's model, or what it once printed, as the reference for other programs. */
export class AssignmentReference implements GameReference {
  readonly name: string;
  readonly game: FullGame;
  readonly sourceName: string;
  readonly stages: readonly string[];
  readonly weights: readonly number[];
  readonly suite: readonly Case[] | undefined;
  readonly vary: Vary | undefined;
  readonly isSlowToAsk = true;

  constructor(
    readonly assignment: Assignment,
    readonly claimed?: string,
  ) {
    const { mutator } = assignment;
    ({ game: this.game, sourceName: this.sourceName, stages: this.stages, suite: this.suite } = assignment);
    this.name = this.game.name;
    this.weights = [...new Set(this.stages.map(majorOf))].map(() => 1);
    this.vary =
      mutator && ((parent, limit, random) => mutator.vary(parent, this.stages.indexOf(limit), random));
  }

  upTo(stage: string): AssignmentReference {
    return new AssignmentReference(this.assignment, stage);
  }

  async run(draft: Draft, limit = this.claimed ?? this.stages.at(-1)!): Promise<ExpectedRun | undefined> {
    const { known, model, grammar } = this.assignment;
    const given = known.get(inputKey(draft));
    if (given && this.firstBeyond(given.stages, limit) < 0) return this.expected(draft, given);

    let { lines } = draft;
    for (let skipped = 0; model && skipped <= MOST_LINES_TO_SKIP + 1; skipped++) {
      if (!this.couldBeFair(lines)) return undefined;
      const observation = await model.observe(lines);
      if (!observation) return undefined;
      const stages = this.stagesOf(observation, limit);
      const beyond = this.firstBeyond(stages, limit);
      const unfair = Math.min(
        grammar.firstUnfair(observation) ?? Infinity,
        beyond < 0 ? Infinity : beyond - 1,
      );
      if (unfair === Infinity) {
        const closed = withOneMoreLine(observation);
        const isSound = await model.vet(closed, (turn) => this.aboutTurn(closed, turn));
        return isSound
          ? this.expected(draft, { observation: closed, stages: this.stagesOf(closed, limit) })
          : undefined;
      }
      if (unfair < 0 || unfair >= observation.read || !grammar.isMenu(observation.places[unfair]!))
        return undefined;
      lines = lines.toSpliced(unfair, skipped < MOST_LINES_TO_SKIP ? 1 : Infinity);
    }
    return undefined;
  }

  /** The right run for some lines, whether or not they are fair. */
  asGiven(observation: Observation, stage = this.stages.at(-1)!): ExpectedRun {
    return this.expected({ lines: [] }, { observation, stages: this.stagesOf(observation, stage) });
  }

  /** Takes one of the lecturer's own cases as fair. `stage` is for when the model's source cannot tell. */
  adopt(observation: Observation, stage = this.stages.at(-1)!): Draft {
    const draft = { lines: observation.lines.slice(0, observation.read) };
    const { known } = this.assignment;
    if (!known.has(inputKey(draft)))
      known.set(inputKey(draft), { observation, stages: this.stagesOf(observation, stage) });
    return draft;
  }

  simpler(original: Case): Iterable<Draft> {
    return this.assignment.mutator?.simpler(original) ?? [];
  }

  timelineOf({ log, outputs }: Mistake): Timeline {
    const { game } = this;
    return withOutputs(
      Timeline.of(
        game,
        log.map((name) => game.syntax.eventNamed(name)!),
      ),
      outputs,
    );
  }

  replay(timeline: Timeline): ExpectedRun {
    const [lines, outputs] = [linesIn(timeline), outputsIn(timeline)];
    const turns = [...outputs, ''].slice(0, lines.length + 2).map((output) => ({ output, features: [] }));
    const observation = new Observation(lines, { turns }, timeline.game.appearance!.layouts);
    const stages = turns.map(() => this.stages.at(-1)!);
    const run = this.expected({ lines, tested: [...outputs.keys()] }, { observation, stages });
    const numbers = [0, ...timeline.events().flatMap(({ skipped }, index) => (skipped ? [] : index + 1))];
    return {
      ...run,
      turns: run.turns.map((turn, index) => ({ ...turn, number: numbers[index] ?? timeline.length + 1 })),
      lastNumber: timeline.length,
    };
  }

  openingOf(): Omit<Job, 'limits'> {
    return { input: '' };
  }

  /** Most drafts that lack a line of their set-up can be refused without a run. */
  private couldBeFair(lines: readonly string[]): boolean {
    const { grammar } = this.assignment;
    const last = grammar.placesAlong(lines).findLast(({ length }) => length > 0)!;
    return last.some((place) => place === EXITED || grammar.isMenu(place));
  }

  private firstBeyond(stages: readonly string[], limit: string): number {
    return stages.findIndex((stage) => this.stages.indexOf(stage) > this.stages.indexOf(limit));
  }

  /** Without the model's source, a case is taken to be of the stage that was asked for. */
  private stagesOf(observation: Observation, limit: string): string[] {
    const { coverage } = this.assignment;
    return (
      coverage?.stagesOf(observation).map((stage) => this.stages[stage]!) ??
      observation.outputs.map(() => limit)
    );
  }

  private expected({ title, tested }: Draft, { observation, stages }: KnownCase): ExpectedRun {
    const { lines, read, places } = observation;
    const caseUpTo = (turn: number): Case => ({
      lines: lines.slice(0, Math.min(turn, read)),
      stage: this.stages.findLast((stage) => stages.slice(0, turn + 1).includes(stage))!,
      title,
      tested,
    });
    const branches: number[][] = [];
    const whole = expectedRun(caseUpTo(Infinity), observation, this.game.display.frame, {
      stageAt: (turn) => stages[turn]!,
      featuresAt: (turn) => this.featuresAt(observation, turn, branches),
    });
    const upTo = (turn: number): ExpectedRun | undefined => {
      if (turn >= read) return whole;
      const begun = caseUpTo(turn);
      const ending = this.assignment.mutator?.endingAt(places[turn]!, this.stages.indexOf(begun.stage));
      const own = ending && { ...begun, lines: [...begun.lines, ...ending] };
      return own && { ...whole, case: own, turns: whole.turns.slice(0, turn + 1), isOpenEnded: true };
    };
    return { ...whole, upTo };
  }

  /** The command of a turn, and its first message. */
  aboutTurn(observation: Observation, turn: number): string {
    const clauses = this.clausesAt(observation, turn);
    return clauses.at(observation.messagesAt(turn).length > 0 ? 0 : -1)!;
  }

  private clausesAt(observation: Observation, turn: number): string[] {
    return clausesAt(commandAt(this.assignment.grammar, observation, turn), observation, turn);
  }

  /** @param branches The rarest of each turn, as far as they have been worked out. */
  private featuresAt(observation: Observation, turn: number, branches: number[][]): Feature[] {
    const { coverage, queries = [], grammar } = this.assignment;
    const clauses = this.clausesAt(observation, turn);
    if (!coverage) return clauses;
    const branchesAt = (at: number): number[] =>
      at < 0 ? [] : (branches[at] ??= coverage.rarestBranchesAt(observation, at));
    const own = branchesAt(turn);
    const isQuery =
      turn > 0 && turn <= observation.read && queries.includes(grammar.formOf(observation, turn - 1)!);
    // A query may show what any earlier turn did.
    const earlier = isQuery
      ? Array.from({ length: turn }, (_, at) => branchesAt(at)).flat()
      : branchesAt(turn - 1);
    return [
      ...clauses,
      ...coverage.featuresAt(observation, turn, clauses.at(-1)!),
      ...coverage.pairsOf(own.slice(0, 1), 'with', own.slice(1)),
      ...coverage.pairsOf(own.slice(0, 1), 'after', [...new Set(earlier)]),
    ];
  }
}

/** A line after the game has ended shows whether a program plays on. */
function withOneMoreLine(observation: Observation): Observation {
  const { hasExited, lines, read } = observation;
  return hasExited ? observation.followedBy(lines.slice(0, read).slice(-1)) : observation;
}
