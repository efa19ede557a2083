import { relative } from 'node:path';
import { Option } from 'commander';
import { runsOfDrafts, suiteOf } from '../../check/cases/suite.ts';
import type { ExpectedRun } from '../../check/reference.ts';
import { InputError } from '../../core/input-error.ts';
import type { Loaded } from '../../events/loading/loader.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { tell } from '../../system/terminal.ts';
import { chosenAssignment, type GameOptions } from '../games/choose-game.ts';
import { namedGames } from '../mistakes/named-games.ts';

export interface CasesOptions {
  readonly cases?: string;
}

export function casesOption(): Option {
  return new Option('--cases <dir>', 'use the .in files and recordings there in place of the fixed suite');
}

/** The fixed suite, or the user's own cases, in order of stage. */
export async function chosenSuite(
  reference: GameReference,
  options: CasesOptions & GameOptions,
): Promise<ExpectedRun[]> {
  const { cases } = options;
  if (cases === undefined) return suiteOf(reference);
  const assignment = await chosenAssignment(options);
  const drafts = assignment
    ? await (await import('../assignments/own-cases.ts')).adoptCases(assignment, [cases])
    : await namedGames([cases], reference.game, checkOutput);
  const titled = drafts.map((draft) => ({ ...draft, title: relative(cases, draft.title!) || draft.title }));
  const runs = await runsOfDrafts(reference, titled, tell);
  if (runs.length === 0)
    throw new InputError('none of its cases can be given to a program', undefined, cases);
  const stageOf = (run: ExpectedRun): number => reference.stages.indexOf(run.case.stage);
  return runs.sort((a, b) => stageOf(a) - stageOf(b));
}

/** Programs are held to the rules. A case that expects something else would mark right work wrong, in its author's eyes. */
async function checkOutput(path: string, loaded: Loaded): Promise<void> {
  const { verifyLoaded } = await import('../verify/verify-file.ts');
  const outcome = await verifyLoaded({ path, named: false }, loaded);
  if (typeof outcome === 'string') return;
  const advice = 'Correct or remove that output, as programs are held to the rules';
  throw new InputError(`its output ${outcome.summary} from the rules'. ${advice}`, undefined, path);
}
