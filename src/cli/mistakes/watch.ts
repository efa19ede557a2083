import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { catchError, concat, defer, EMPTY, lastValueFrom, map, type Observable, switchMap, tap } from 'rxjs';
import { recheck } from '../../check/check.ts';
import type { Mistake } from '../../check/mistakes/mistake.ts';
import { InputError } from '../../core/input-error.ts';
import { printable } from '../../core/words.ts';
import type { OpenProgram } from '../../programs/open.ts';
import type { Target } from '../../programs/target.ts';
import { watchProgram } from '../../programs/watch.ts';
import { print, printAside, tell } from '../../system/terminal.ts';
import { wordsOf } from '../own-program/operands.ts';
import { colours } from '../style.ts';
import { checkProgram, type Plan, textOf } from './check-program.ts';
import { summary } from './report.ts';

/** Checks a program now and after each save, the last check's mistakes first. A save cuts a check short. */
export async function watch(plan: Plan, target: Target): Promise<void> {
  const aside = plan.json ? printAside : print;
  const waiting = (): void =>
    aside(
      printable(`\nWatching ${wordsOf(target).join(' ')}. Save to check again, or press Ctrl+C to stop.\n`),
    );
  let mistakes: readonly Mistake[] = [];
  /** The temporary folder of the last report. */
  let stale: string | undefined;

  function checked(program: OpenProgram): Observable<unknown> {
    const known = defer(async () =>
      mistakes.length > 0 ? recheck(plan.reference, plan.suite, program, plan.options, mistakes) : [],
    ).pipe(
      map((fails) =>
        fails.map(
          (still, index) =>
            `${still ? colours.red('Still fails:') : colours.green('Now passes: ')} ${summary(plan.reference, mistakes[index]!)}\n`,
        ),
      ),
      tap((lines) => aside(`\n${lines.join('')}${lines.length > 0 ? '\n' : ''}`)),
    );
    const whole = defer(() => checkProgram(plan, program)).pipe(
      tap((report) => {
        if (stale !== undefined) rmSync(stale, { recursive: true, force: true });
        const [first] = report.evidence;
        stale = plan.out === undefined && first ? dirname(first.input) : undefined;
        ({ mistakes } = report);
        print(textOf(plan, report));
      }),
    );
    printAside(printable(program.warnings));
    return concat(known, whole).pipe(catchError((error: unknown) => refused(error)));
  }

  function refused(error: unknown): Observable<never> {
    if (!(error instanceof InputError)) throw error;
    tell(error.message);
    return EMPTY;
  }

  await lastValueFrom(
    watchProgram(target).pipe(
      switchMap((program) =>
        (program instanceof InputError ? refused(program) : checked(program)).pipe(
          tap({ complete: waiting }),
        ),
      ),
    ),
  );
}
