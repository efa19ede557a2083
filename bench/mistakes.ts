// How many of a program's four mistakes `check` reports, and how many times each.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from '../src/check/cases/generate.ts';
import { Random } from '../src/core/random.ts';
import { play } from '../test/programs/plain-caverun.js';
import { ALL_BUGS } from '../test/programs/quirks.js';
import { CAVERUN_RULES, checkQuirks, markFunction, suiteFor } from '../test/support/check.ts';
import { CORRECT } from '../test/support/planted-class.ts';
import { CAVERUN, median, scratch, SEED } from './measure.ts';
import { compiledRunner, type Mutant, mutantsOf, withMutants } from './mutants.ts';

const SETS = 25;
const PLANTED = 4;
/** A mutant that fails more of the cases than this is a program that does not work, and hides all else. */
const MOST_FAILED_SHARE = 0.25;
const GENERATED_CASES = 200;

interface Score {
  readonly found: number;
  readonly reports: number;
}

/** The most mistakes that can each be given a report of their own, given the mistakes that each report shows. */
function mostMatched(shown: readonly (readonly number[])[], taken: readonly number[] = []): number {
  const [first, ...rest] = shown;
  if (!first || taken.length === PLANTED) return 0;
  const free = first.filter((mistake) => !taken.includes(mistake));
  return Math.max(
    mostMatched(rest, taken),
    ...free.map((mistake) => 1 + mostMatched(rest, [...taken, mistake])),
  );
}

function scoreOf(inputs: readonly string[], mistakes: readonly ((input: string) => boolean)[]): Score {
  const shown = inputs.map((input) => [...mistakes.keys()].filter((index) => mistakes[index]!(input)));
  return { found: mostMatched(shown), reports: inputs.length };
}

function summary(what: string, scores: readonly Score[]): string {
  const [found, reports] = (['found', 'reports'] as const).map((key) =>
    scores.reduce((sum, each) => sum + each[key], 0),
  );
  return `In ${scores.length} ${what} with ${PLANTED} mistakes each, \`check\` reported ${found} of the ${PLANTED * scores.length}, in ${(reports! / found!).toFixed(2)} reports each.`;
}

/** Mistakes in a program with no source: each alone for the fixed suite, and four at a time for a default `check`. */
export async function plantedBugs(): Promise<void> {
  const marks: number[] = [];
  for (const bug of ALL_BUGS) marks.push((await markFunction((input) => play(input, [bug]))).mark);
  const caught = marks.filter((mark) => mark < 100);
  console.log(
    `\nOf ${ALL_BUGS.length} mistakes planted alone, the fixed suite caught ${caught.length}. ` +
      `Their programs got a median mark of ${median(caught)}, and at least ${Math.min(...caught)}.`,
  );

  const random = new Random(SEED);
  const scores: Score[] = [];
  for (let set = 0; set < SETS; set++) {
    const bugs = new Set<string>();
    while (bugs.size < PLANTED) bugs.add(random.pick(ALL_BUGS));
    const { mistakes } = await checkQuirks([...bugs], { seed: SEED + set });
    const shows = [...bugs].map((bug) => (input: string) => play(input, [bug]) !== play(input));
    scores.push(
      scoreOf(
        mistakes.map(({ input }) => input),
        shows,
      ),
    );
  }
  console.log(summary('programs with no source', scores));
}

/** The same in C, with mistakes that a script makes. It needs the correct program beside the project. */
export async function plantedInC(): Promise<void> {
  const source = readFileSync(join(CORRECT, 'cs_caverun.c'), 'utf8');
  const inputs = (await suiteFor(CAVERUN_RULES)).map(({ input }) => input);
  const cases = generate(CAVERUN_RULES, CAVERUN_RULES.stages, SEED);
  for (let made = 0; made < GENERATED_CASES; made++) inputs.push((await cases.next()).value!.input);

  const pool: { mutant: Mutant; fails: (input: string) => boolean; failed: Set<string> }[] = [];
  const random = new Random(SEED);
  for (const mutant of random.shuffled(mutantsOf(source))) {
    const run = compiledRunner(withMutants(source, [mutant]), scratch(`mutant-${pool.length}`), 100);
    if (!run) continue;
    const fails = (input: string): boolean => run(input) !== play(input);
    const failed = new Set<string>();
    for (const input of inputs)
      if (failed.size <= MOST_FAILED_SHARE * inputs.length && fails(input)) failed.add(input);
    if (failed.size > 0 && failed.size <= MOST_FAILED_SHARE * inputs.length)
      pool.push({ mutant, fails, failed });
    if (pool.length === 3 * SETS) break;
  }

  const scores: Score[] = [];
  while (scores.length < SETS) {
    const set = random.shuffled(pool).slice(0, PLANTED);
    // No tool could tell apart two mistakes of which one never shows without the other.
    const showsAlone = (own: (typeof set)[number]): boolean =>
      [...own.failed].some((input) => set.every((other) => other === own || !other.failed.has(input)));
    if (new Set(set.map(({ mutant }) => mutant.line)).size < PLANTED || !set.every(showsAlone)) continue;
    writeFileSync(
      scratch('four.c'),
      withMutants(
        source,
        set.map(({ mutant }) => mutant),
      ),
    );
    const args = [
      CAVERUN,
      'check',
      scratch('four.c'),
      '--json',
      '--seed',
      `${SEED + scores.length}`,
      '--out',
      scratch(`out-${scores.length}`),
    ];
    const { failures } = JSON.parse(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout) as {
      failures: { input: string }[];
    };
    scores.push(
      scoreOf(
        failures.map(({ input }) => input),
        set.map(({ fails }) => fails),
      ),
    );
  }
  console.log(`\n${summary('C programs', scores)}`);
}
