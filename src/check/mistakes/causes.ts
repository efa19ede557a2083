import { isBadEnd, signatureOf } from '../differences/difference.ts';
import type { Result } from '../differences/judge.ts';
import { numbersIn } from '../differences/lines.ts';
import { inOrder } from '../in-order.ts';
import type { Place, Run, UnsetValue } from '../run.ts';
import { majorOf } from '../stages.ts';
import type { Tester } from '../tester.ts';
import type { Failure } from './failures.ts';
import type { Cause } from './mistake.ts';

// Some mistakes have nothing to do with the rule that they seem to break. Running a case in another way shows them.

export interface Diagnosis extends Partial<Place> {
  readonly cause: Exclude<Cause, 'not started'>;
  readonly sentence: string;
  /** Tells two mistakes with one cause apart. */
  readonly subject?: string | undefined;
}

const UNREPEATABLE: Diagnosis = {
  cause: 'unrepeatable',
  sentence:
    'Given the same input again, it printed something else. Look for a printf of an address (a stray &), or a use of rand or the time.',
};

const READS_WHITE_SPACE: Diagnosis = {
  cause: 'reads white space',
  sentence:
    'It plays this game correctly once the white space before each command is taken out. scanf("%c") reads a newline like any other character: write scanf(" %c"), with a space.',
};

/** Chance may well give the same output twice, so this many of a mistake's cases are run again. */
const CASES_TO_REPEAT = 6;
/** No count in a game has so many digits. */
const DIGITS_OF_GARBAGE = 6;

/** Whether a number is printed that looks like an address, or like a variable that was never set. */
export function isGarbage({ difference: { expected = '', actual = '' } }: Failure): boolean {
  const has = (line: string): boolean =>
    numbersIn(line).some((number) => !(Math.abs(Number(number)) < 10 ** (DIGITS_OF_GARBAGE - 1)));
  return has(actual) && !has(expected);
}

/** The true cause of some failures that are taken for one mistake, if it is one of these. The first is the smallest. */
export async function diagnose(
  tester: Tester,
  failures: readonly [Failure, ...Failure[]],
): Promise<Diagnosis | undefined> {
  const [example] = failures;
  const { result, difference } = example;
  if (result.run.wasSlow) return undefined;
  if (!(await repeats(tester, failures.slice(0, CASES_TO_REPEAT)))) return UNREPEATABLE;
  // A variable that is unset in every game does not explain what comes after its own effect.
  const isFirst = result.differences[0] === difference;
  const value = isFirst ? await tester.program.findUnsetValue?.(tester.jobFor(result.expected)) : undefined;
  if (value && (value.changesOutput || isGarbage(example))) return unsetValue(value);
  return (await isCuredWithoutSpaces(tester, example)) ? READS_WHITE_SPACE : undefined;
}

/** An uninitialised variable may happen to hold a value that works, so the cases that passed are searched for one. */
export async function findLuckyValue(
  tester: Tester,
  passed: readonly Result[],
): Promise<{ result: Result; diagnosis: Diagnosis } | undefined> {
  const { program, jobs } = tester;
  const lastOfMajor = new Set(
    new Map(passed.map((result) => [majorOf(result.expected.case.stage), result])).values(),
  );
  const search = async (result: Result): Promise<{ result: Result; value: UnsetValue | undefined }> => ({
    result,
    value: await program.findUnsetValue?.(tester.jobFor(result.expected), !lastOfMajor.has(result)),
  });
  for await (const { result, value } of inOrder(passed, search, jobs))
    if (value) return { result, diagnosis: unsetValue(value) };
  return undefined;
}

/** One variable may be used on many lines. */
function unsetValue({ sentence, source, code, variable }: UnsetValue): Diagnosis {
  return { cause: 'unset value', sentence, source, code, subject: variable };
}

async function repeats(tester: Tester, failures: readonly Failure[]): Promise<boolean> {
  const results = failures
    .map(({ result }) => result)
    .filter(({ run }) => run.end === 'exited' || run.end === 'crashed');
  const again = await Promise.all(
    results.map(async ({ expected }) => tester.program.runAfresh?.(tester.jobFor(expected))),
  );
  const isSame = (run: Run, other = run): boolean => other.stdout === run.stdout;
  return results.every(({ run }, index) => isSame(run, again[index]));
}

async function isCuredWithoutSpaces(
  tester: Tester,
  { result: { expected }, difference }: Failure,
): Promise<boolean> {
  const input = tester.reference.unspaced?.(expected.input);
  if (input === undefined) return false;
  const run = await tester.program.run(tester.jobFor({ ...expected, input }));
  // Its lines are no longer its turns.
  const { differences } = tester.judge.compare(expected, { ...run, turns: undefined, pastFault: undefined });
  return (
    differences.every(({ kind }) => isBadEnd(kind)) &&
    !differences.map(signatureOf).includes(signatureOf(difference))
  );
}
