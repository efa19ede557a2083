import { check, type CheckOptions } from '../../check/check.ts';
import type { ExpectedRun } from '../../check/reference.ts';
import type { OpenProgram } from '../../programs/open.ts';
import type { GameReference } from '../../references/game-reference.ts';
import { insideOf } from '../inside/game-inside.ts';
import { Progress } from '../style.ts';
import { type Evidence, saveEvidence, temporaryFolder } from './evidence.ts';
import { type Report, reportJson, reportText } from './report.ts';

/** What the command line asks of each check. */
export interface Plan {
  readonly reference: GameReference;
  readonly suite: readonly ExpectedRun[];
  /** The path of the game, if it is not one that we ship. */
  readonly module: string | undefined;
  readonly options: CheckOptions;
  readonly json: boolean;
  readonly showsAll: boolean;
  /** Where failures go, if not in a temporary folder. */
  readonly out: string | undefined;
}

export async function checkProgram(plan: Plan, program: OpenProgram): Promise<Report> {
  const { reference, suite, options } = plan;
  const progress = new Progress();
  let verdict = '';
  const result = await check(reference, suite, program, {
    ...options,
    onSuite: (failed, cases) =>
      (verdict = ` (${failed === 0 ? 'none' : failed} of ${cases} fixed cases failed)`),
    onProgress: (label, done, total) => progress.show(label + verdict, done, total),
  }).finally(() => progress.clear());

  const evidence: Evidence[] = [];
  let folder = plan.out;
  for (const mistake of result.mistakes) {
    const shown = { ...mistake, inside: await insideOf(reference, program, mistake) };
    evidence.push(await saveEvidence((folder ??= temporaryFolder()), reference, shown, plan.module));
  }
  return {
    ...result,
    notes: [...program.notes, ...result.notes],
    reference,
    seed: options.seed,
    program,
    evidence,
  };
}

export function textOf({ json, showsAll }: Plan, report: Report): string {
  return json ? reportJson(report) : reportText(report, showsAll);
}
