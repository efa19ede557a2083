import { type Difference, isBadEnd } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import { inOrder } from '../in-order.ts';
import type { Trial } from '../run.ts';
import type { Tester } from '../tester.ts';
import type { Failure } from './failures.ts';
import type { Group } from './group.ts';

/** What came of a small change that mends a mistake's smallest case. */
export interface TrialOutcome {
  readonly trial: Trial;
  /** Of the games that went wrong. */
  readonly mended: number;
  readonly failing: number;
  /** Of the games that went right. It is tried on no more once it has spoilt a few. */
  readonly kept: number;
  readonly spoilt: number;
}

const FAILING_GAMES = 10;
const PASSING_GAMES = 60;
const MOST_SPOILT = 3;
/** Where more changes than this mend the smallest case, only those that mend the most others go on. */
const FINALISTS = 30;

/** Tries each small change that could bear on a mistake. This is mutation-based fault localisation. */
export async function tryChanges(
  tester: Tester,
  { example, failures }: Group,
  passing: readonly Result[],
): Promise<TrialOutcome[]> {
  const { run } = example.result;
  // Each trial would wait for the clock too.
  if (run.wasSlow || !tester.program.trialsIn) return [];
  const ran = new Set((run.pastFault ?? run).turns?.flatMap(({ features }) => [...features]));
  const trials = await tester.program.trialsIn([...ran], isBadEnd(example.difference.kind));
  const others = spread(
    failures.filter(({ result }) => result !== example.result && !result.run.wasSlow),
    FAILING_GAMES - 1,
  );
  const right = nearestTo(ran, passing);

  /** The differences of a trial's run. It takes no judging to see that it changed nothing. */
  async function differencesOf(trial: Trial, result: Result): Promise<readonly Difference[]> {
    const own = await trial.run(tester.jobFor(result.expected));
    const { differences, slips } =
      own.stdout === result.run.stdout && own.end === result.run.end
        ? result
        : tester.judge.compare(result.expected, own);
    return [...differences, ...slips];
  }
  async function mends(trial: Trial, { result, difference: { turn } }: Failure): Promise<boolean> {
    const upTo = (differences: readonly Difference[]): number =>
      differences.filter((each) => each.turn <= turn).length;
    return upTo(await differencesOf(trial, result)) < upTo([...result.differences, ...result.slips]);
  }
  async function onFailing(trial: Trial): Promise<TrialOutcome> {
    let mended = +(await mends(trial, example));
    for (const failure of mended > 0 ? others : []) mended += +(await mends(trial, failure));
    return { trial, mended, failing: others.length + 1, kept: 0, spoilt: 0 };
  }
  async function onPassing(outcome: TrialOutcome): Promise<TrialOutcome> {
    let [kept, spoilt] = [0, 0];
    for (const result of right) {
      if ((await differencesOf(outcome.trial, result)).length <= result.slips.length) kept++;
      else if (++spoilt === MOST_SPOILT) break;
    }
    return { ...outcome, kept, spoilt };
  }

  const [mending, outcomes]: [TrialOutcome[], TrialOutcome[]] = [[], []];
  for await (const outcome of inOrder(trials, onFailing, tester.jobs))
    if (outcome.mended > 0) mending.push(outcome);
  const finalists = mending
    .sort((a, b) => b.mended - a.mended || +a.trial.isBlunt - +b.trial.isBlunt)
    .slice(0, FINALISTS);
  for await (const outcome of inOrder(finalists, onPassing, tester.jobs)) outcomes.push(outcome);
  return outcomes;
}

/** Evenly, from first to last. */
function spread<Item>(items: readonly Item[], most: number): Item[] {
  const length = Math.min(most, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]!);
}

/** The games that did the most of what few games do, and a failing one did. A wrong change is likeliest to spoil those. */
function nearestTo(ran: ReadonlySet<number>, passing: readonly Result[]): Result[] {
  const shared = passing.map(({ run }) => {
    const own = new Set<number>();
    for (const { features } of run.turns ?? [])
      for (const feature of features) if (ran.has(feature)) own.add(feature);
    return own;
  });
  const games = new Map<number, number>();
  for (const own of shared) for (const feature of own) games.set(feature, (games.get(feature) ?? 0) + 1);
  const nearness = shared.map((own) => [...own].reduce((sum, feature) => sum + 1 / games.get(feature)!, 0));
  const ranked = [...passing.keys()]
    .sort((a, b) => nearness[b]! - nearness[a]!)
    .map((index) => passing[index]!);
  return [
    ...ranked.slice(0, PASSING_GAMES / 2),
    ...spread(ranked.slice(PASSING_GAMES / 2), PASSING_GAMES / 2),
  ];
}
