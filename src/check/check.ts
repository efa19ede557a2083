import { count } from '../core/words.ts';
import type { Draft } from './case.ts';
import { generate } from './cases/generate.ts';
import { runsOfDrafts } from './cases/suite.ts';
import { isSlip } from './differences/difference.ts';
import type { Result } from './differences/judge.ts';
import { findLuckyValue } from './mistakes/causes.ts';
import { describe, withCause } from './mistakes/describe.ts';
import { MistakeFinder } from './mistakes/find-mistakes.ts';
import type { Mistake } from './mistakes/mistake.ts';
import type { ExpectedRun, Reference } from './reference.ts';
import type { Program } from './run.ts';
import { stagesAsked } from './stages.ts';
import { Tester, type TestOptions } from './tester.ts';
import { waitingNote } from './waiting.ts';

export interface CheckOptions extends TestOptions {
  /** The user's own games. The title of each is the name of its file. */
  readonly named?: readonly Draft[];
  readonly games: number;
  readonly seed: number;
  /** No game is generated after this long. */
  readonly generatingMilliseconds?: number;
  readonly onProgress?: (label: string, done: number, total: number) => void;
  /** Is told how the suite went, before the rest is run. */
  readonly onSuite?: (failed: number, cases: number) => void;
}

export interface StageResult {
  readonly stage: string;
  cases: number;
  failed: number;
}

export interface CheckResult {
  readonly stages: readonly StageResult[];
  readonly passesUpTo: string | undefined;
  readonly firstFailure: string | undefined;
  /** In order of stage. */
  readonly mistakes: readonly Mistake[];
  /** The cases of the suite, and the user's own. */
  readonly recorded: number;
  readonly generated: number;
  readonly ranOutOfTime: boolean;
  readonly notes: readonly string[];
}

const MOST_SHRINKS = 60;
/** Shrinking starts nothing new after this long. Only a slow program gets that far. */
const SHRINKING_MILLISECONDS = 45_000;
/** More failing games than this tell nothing new, and memory must not grow with their number. */
const MOST_FAILING_GAMES = 3000;
/** No game is generated once the clock has had to stop this many. */
const MOST_SLOW_GAMES = 5;

const hasFailed = ({ differences, slips }: Result): boolean => differences.length + slips.length > 0;

/** Tests a program on a suite, the user's games and generated ones, and finds each of its mistakes. */
export async function check(
  reference: Reference,
  suite: readonly ExpectedRun[],
  program: Program,
  options: CheckOptions,
): Promise<CheckResult> {
  const { onProgress, games } = options;
  const tester = new Tester(reference, suite, program, options);
  const stages = stagesAsked(reference).map((stage) => ({ stage, cases: 0, failed: 0 }));
  const stageOf = (stage: string): StageResult => stages[reference.stages.indexOf(stage)]!;
  const notes = new Set<string>();
  function tally(result: Result): void {
    const { expected, run } = result;
    stageOf(expected.case.stage).cases++;
    if (hasFailed(result)) stageOf(expected.case.stage).failed++;
    else if (run.end === 'exited' && run.status !== 0)
      notes.add(`It exited with code ${run.status} on games that it played correctly.`);
  }

  const results = await tester.testSuite((done) => onProgress?.('The fixed suite', done, suite.length));
  options.onSuite?.(results.filter(hasFailed).length, results.length);
  if (results.length < suite.length)
    notes.add(
      `Left out ${count(suite.length - results.length, 'case')} in which it was likely to hang again.`,
    );
  results.forEach(tally);
  const finder = new MistakeFinder(tester, results);

  const named = await runsOfDrafts(reference, options.named ?? [], (note) => notes.add(note));
  for await (const result of tester.testAll(named)) {
    tally(result);
    finder.add(result);
  }

  const started = stages
    .map(({ stage }) => stage)
    .filter((stage) => !finder.unstarted.some((each) => each.stages.includes(stage)));
  const deadline = Date.now() + (options.generatingMilliseconds ?? Infinity);
  let [generated, failing, slow, ranOutOfTime] = [
    0,
    0,
    results.filter(({ run }) => run.wasSlow).length,
    false,
  ];
  async function* playable(): AsyncGenerator<ExpectedRun> {
    let made = 0;
    for await (const expected of games > 0 ? generate(reference, started, options.seed) : []) {
      if ((ranOutOfTime = Date.now() > deadline)) return;
      if (finder.isPlayable(expected)) yield expected;
      if (++made === games || slow >= MOST_SLOW_GAMES) return;
    }
  }
  for await (const result of tester.testAll(playable())) {
    if (slow >= MOST_SLOW_GAMES) break;
    generated++;
    onProgress?.('Generated games', generated, games);
    tally(result);
    if (result.run.wasSlow) slow++;
    if (!hasFailed(result) || failing++ < MOST_FAILING_GAMES) finder.add(result);
  }

  const lastShrink = Date.now() + SHRINKING_MILLISECONDS;
  let shrinks = 0;
  const mayShrink = (): boolean => {
    onProgress?.('Shrinking', Math.min(shrinks, MOST_SHRINKS), MOST_SHRINKS);
    return shrinks++ < MOST_SHRINKS && Date.now() < lastShrink;
  };
  const mistakes = (await finder.find({ mayShrink, isThorough: true })).map(({ mistake }) => mistake);
  // The search needs two more builds, which take longer than the suite does.
  if (games > 0 && mistakes.every(({ cause }) => cause !== 'unset value')) {
    const lucky = await findLuckyValue(
      tester,
      results.filter(({ differences }) => differences.length === 0),
    );
    if (lucky) mistakes.push(withCause(describeLucky(lucky.result), lucky.diagnosis));
    mistakes.sort((a, b) => reference.stages.indexOf(a.stage) - reference.stages.indexOf(b.stage));
  }
  const waits = await waitingNote(tester, results);
  if (waits) notes.add(waits);

  // A failure may shrink into a stage whose own cases all passed.
  for (const stage of mistakes.map((mistake) => stageOf(mistake.stage)))
    if (stage.failed === 0) [stage.cases, stage.failed] = [stage.cases + 1, 1];
  const firstFailure = mistakes[0]?.stage;
  const passed = stages.slice(
    0,
    firstFailure === undefined ? undefined : reference.stages.indexOf(firstFailure),
  );
  return {
    stages,
    passesUpTo: passed.findLast(({ cases }) => cases > 0)?.stage,
    firstFailure,
    mistakes,
    recorded: results.length + named.length,
    generated,
    ranOutOfTime,
    notes: [...notes],
  };
}

/** Nothing differs in such a case, so its last line stands for the turn. */
function describeLucky(result: Result): Mistake {
  const turn = Math.min(result.expected.case.lines.length, result.expected.turns.length - 1);
  return describe({ result, difference: { turn, kind: 'missing board', subject: '' } });
}

/** Whether each of an earlier check's mistakes still shows in its own case. */
export async function recheck(
  reference: Reference,
  suite: readonly ExpectedRun[],
  program: Program,
  options: CheckOptions,
  mistakes: readonly Mistake[],
): Promise<boolean[]> {
  const tester = new Tester(reference, suite, program, options);
  const stillShows = async (mistake: Mistake): Promise<boolean> => {
    const expected = (await reference.run(mistake.case))!;
    if (mistake.cause === 'unset value')
      return (await program.findUnsetValue?.(tester.jobFor(expected))) !== undefined;
    const { differences, slips } = await tester.resultAlone(
      expected,
      await program.run(tester.jobFor(expected)),
    );
    return (
      [...differences, ...slips].some(({ kind }) => kind === mistake.kind) ||
      (differences.length > 0 && !isSlip(mistake))
    );
  };
  return Promise.all(mistakes.map(stillShows));
}
