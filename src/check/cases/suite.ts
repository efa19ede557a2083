import { InputError } from '../../core/input-error.ts';
import { count } from '../../core/words.ts';
import type { Draft } from '../case.ts';
import type { ExpectedRun, Reference } from '../reference.ts';
import { stagesAsked } from '../stages.ts';
import { distil } from './distil.ts';

/** Enough for a reference that has no stored suite, and few enough to take about a second. */
const CASES_TO_DISTIL = 300;

/** The right runs of the fixed suite, as far as the claimed stage. */
export async function fairCasesOf(reference: Reference): Promise<ExpectedRun[]> {
  const stages = stagesAsked(reference);
  const suite: ExpectedRun[] = [];
  for (const each of reference.suite ?? (await distil(reference, { generated: CASES_TO_DISTIL }))) {
    const expected = stages.includes(each.stage) && (await reference.run(each));
    if (expected) suite.push(expected);
  }
  return suite;
}

/** The same, for a verdict. A suite with no case would pass anything, and is refused. */
export async function suiteOf(reference: Reference): Promise<ExpectedRun[]> {
  const suite = await fairCasesOf(reference);
  if (suite.length > 0) return suite;
  throw new InputError(
    `${reference.name} gives no case to test a program with: ${reference.suite ? 'every one has been left out' : 'none of the commands that it offers from its start leads to any output'}`,
  );
}

/** The right runs of someone's own games, less whatever in them is unfair. */
export async function runsOfDrafts(
  reference: Reference,
  drafts: readonly Draft[],
  note: (text: string) => void,
): Promise<ExpectedRun[]> {
  const runs: ExpectedRun[] = [];
  for (const draft of drafts) {
    const expected = await reference.run(draft);
    const leftOut = draft.lines.length - (expected?.case.lines.length ?? 0);
    const why = "they rest on an open ruling, belong to a later stage or are not in the assignment's form";
    if (leftOut > 0) note(`Left out ${count(leftOut, 'command')} of ${draft.title}: ${why}.`);
    if (!expected) continue;
    // A line that only begins the ending that every case is given puts it in no later stage, unless its name does.
    const shorter = await reference.run({ ...draft, lines: expected.case.lines.slice(0, -1) });
    const isNamedSo = draft.title?.includes(`${expected.case.stage}-`);
    runs.push(shorter?.input === expected.input && !isNamedSo ? shorter : expected);
  }
  return runs;
}
