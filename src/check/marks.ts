import { InputError } from '../core/input-error.ts';
import { count } from '../core/words.ts';
import { type Difference, isBadEnd, signatureOf } from './differences/difference.ts';
import type { Result } from './differences/judge.ts';
import { type Finding, MistakeFinder } from './mistakes/find-mistakes.ts';
import type { Mistake } from './mistakes/mistake.ts';
import type { ExpectedRun, Reference } from './reference.ts';
import type { Program } from './run.ts';
import { majorOf, majorsOf } from './stages.ts';
import { Tester, type TestOptions } from './tester.ts';

export interface MarkOptions extends TestOptions {
  /** One for each major stage, on any scale. */
  readonly weights?: readonly number[] | undefined;
}

export interface StageMark {
  /** A major stage. */
  readonly stage: string;
  readonly earned: number;
  readonly possible: number;
  readonly cases: number;
  readonly failed: number;
}

/** A case that did not earn all that it is worth, or a slip. */
export interface Loss {
  readonly title: string;
  readonly stage: string;
  readonly reason: 'wrong output' | 'bad ending' | 'not run' | 'slip';
  readonly cost: number;
  /** Missing for a slip. */
  readonly input?: string;
  /** The first turn that it was lost in. */
  readonly turn?: number | undefined;
  /** The same for two programs that print the same wrong thing there. */
  readonly way?: string | undefined;
  /** The place among the mistakes of the one that it is put down to. */
  readonly mistake?: number | undefined;
}

export interface Marks {
  /** From 0 to 100. It is 100 less the cost of each loss, to the hundredth. */
  readonly mark: number;
  readonly stages: readonly StageMark[];
  readonly lost: readonly Loss[];
  readonly mistakes: readonly (Mistake & { readonly cost: number })[];
}

// Marks are counted in whole hundredths, so that every sum is exact.
const ONE_MARK = 100;
const FULL_MARKS = 100 * ONE_MARK;
const COST_OF_A_SLIP = ONE_MARK;

export function checkWeights(reference: Reference, weights: readonly number[]): void {
  const majors = majorsOf(reference);
  if (weights.length !== majors.length)
    throw new InputError(
      `${reference.name} has ${count(majors.length, 'stage')}, so give that many weights, as in ${reference.weights.join()}`,
    );
  if (!weights.every((weight) => weight >= 0 && Number.isFinite(weight)) || sum(weights) === 0)
    throw new InputError('weights are numbers of 0 or more, and at least one is above 0');
}

/** Marks a program by a suite alone. Its mistakes are found only to explain the mark, and never change it. */
export async function markProgram(
  reference: Reference,
  suite: readonly ExpectedRun[],
  program: Program,
  options: MarkOptions = {},
): Promise<Marks> {
  const worths = worthsOf(reference, suite, options.weights ?? reference.weights);
  const tester = new Tester(reference, suite, program, options);
  const results = await tester.testSuite();
  const isFlawless = results.every(({ differences, slips }) => differences.length + slips.length === 0);
  const findings = isFlawless
    ? []
    : await new MistakeFinder(tester, results).find({ mayShrink: () => false, isThorough: false });

  const resultOf = new Map(results.map((result) => [result.expected.case, result]));
  const cases = suite.map((expected, index) =>
    lossOf(expected, resultOf.get(expected.case), worths[index]!, findings),
  );
  const lost = [
    ...cases.filter((loss) => loss !== undefined),
    ...slipsOf(results, findings, FULL_MARKS - costOf(cases)),
  ];
  const stages = majorsOf(reference).map((major): StageMark => {
    const own = [...suite.keys()].filter((index) => majorOf(suite[index]!.case.stage) === major);
    const possible = sum(own.map((index) => worths[index]!));
    const losses = own.flatMap((index) => cases[index] ?? []);
    return {
      stage: major,
      earned: (possible - costOf(losses)) / ONE_MARK,
      possible: possible / ONE_MARK,
      cases: own.length,
      failed: losses.length,
    };
  });
  return {
    mark: (FULL_MARKS - costOf(lost)) / ONE_MARK,
    stages,
    lost: lost.map((loss) => ({ ...loss, cost: loss.cost / ONE_MARK })),
    mistakes: findings.map(({ mistake }, index) => ({
      ...mistake,
      cost: costOf(lost.filter((loss) => loss.mistake === index)) / ONE_MARK,
    })),
  };
}

/** A major stage's weight is shared equally by its stages, and each stage's by its cases. */
function worthsOf(reference: Reference, suite: readonly ExpectedRun[], weights: readonly number[]): number[] {
  checkWeights(reference, weights);
  const stages = suite.map((expected) => expected.case.stage);
  const tested = [...new Set(stages)];
  const shareOfACase = tested.map((stage) => {
    const siblings = tested.filter((other) => majorOf(other) === majorOf(stage));
    const weight = weights[majorsOf(reference).indexOf(majorOf(stage))]!;
    return weight / siblings.length / stages.filter((other) => other === stage).length;
  });
  const shares = stages.map((stage) => shareOfACase[tested.indexOf(stage)]!);
  const total = sum(shares);
  if (total === 0) throw new InputError('no stage that has cases has any weight');
  // Rounding the running total leaves each stage, and the whole, with just its share.
  let [share, given] = [0, 0];
  return shares.map((each) => -given + (given = Math.round((FULL_MARKS * (share += each)) / total)));
}

function lossOf(
  expected: ExpectedRun,
  result: Result | undefined,
  worth: number,
  findings: readonly Finding[],
): Loss | undefined {
  const { title = 'A case', stage, tested } = expected.case;
  const about = { title, stage, input: (result?.expected ?? expected).input };
  if (!result) return { ...about, reason: 'not run', cost: worth };
  const { differences, run } = result;
  const isTested = ({ kind, turn }: Difference): boolean =>
    !isBadEnd(kind) && kind !== 'early exit' && (tested?.includes(turn) ?? true);
  const wrong = differences.find(isTested);
  if (!wrong && run.end === 'exited') return undefined;

  const blamed = wrong ?? differences.find(({ kind }) => isBadEnd(kind));
  const isBlamed = ({ failures }: Finding): boolean =>
    failures.some((each) => each.result === result && each.difference === blamed);
  const isEarlier = ({ failures }: Finding): boolean =>
    failures.some((each) => each.result === result && differences.includes(each.difference));
  // A fault after all that an early stage asks for is reported in the stage that it belongs to.
  const isSameFault = ({ mistake }: Finding): boolean =>
    mistake.kind === run.end && mistake.source?.line === run.fault?.source?.line;
  const place = [isBlamed, isEarlier, isSameFault]
    .map((test) => findings.findLastIndex(test))
    .find((index) => index >= 0);
  return {
    ...about,
    reason: wrong ? 'wrong output' : 'bad ending',
    cost: wrong ? worth : Math.ceil(worth / 2),
    turn: blamed && result.expected.turns[blamed.turn]!.number,
    way: wrong && JSON.stringify([wrong.turn, wrong.kind, wrong.actual]),
    mistake: place,
  };
}

/** Each slip costs the same, for as long as there are marks left to pay with. */
function slipsOf(results: readonly Result[], findings: readonly Finding[], left: number): Loss[] {
  const slips = new Map(
    results.flatMap((result) => result.slips.map((slip) => [signatureOf(slip), result] as const)).reverse(),
  );
  return [...slips].reverse().map(([signature, { expected }], index) => {
    const place = findings.findIndex(({ failures }) =>
      failures.some(({ difference }) => signatureOf(difference) === signature),
    );
    const { title = 'A slip of presentation', stage = expected.case.stage } = findings[place]?.mistake ?? {};
    const cost = Math.min(Math.max(left - index * COST_OF_A_SLIP, 0), COST_OF_A_SLIP);
    return { title, stage, reason: 'slip', cost, mistake: place < 0 ? undefined : place };
  });
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const costOf = (losses: readonly (Loss | undefined)[]): number => sum(losses.map((loss) => loss?.cost ?? 0));
