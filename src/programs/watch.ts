import { statSync } from 'node:fs';
import { catchError, defer, filter, interval, map, Observable, of, startWith, switchMap } from 'rxjs';
import { InputError } from '../core/input-error.ts';
import { withIncludes } from './compiling/c-files.ts';
import { type OpenProgram, openProgram } from './open.ts';
import type { Target } from './target.ts';

const POLL_MILLISECONDS = 20;

/**
 * The program now and after each save, or why it cannot run. Each is closed when the next save comes, and
 * its unfinished runs then reject.
 */
export function watchProgram(target: Target): Observable<OpenProgram | InputError> {
  return defer(() => saves(target)).pipe(switchMap(() => opened(target).pipe(catchError(refusal))));
}

/** Polling sees an editor that replaces the file, and a save from another machine on a shared disk. */
function saves(target: Target): Observable<void> {
  let files = filesOf(target);
  let [current, seen] = [versionOf(files), ''];
  return interval(POLL_MILLISECONDS).pipe(
    filter(() => {
      const before = seen;
      seen = versionOf(files);
      // A save is over when two looks agree.
      return seen === before && seen !== current;
    }),
    map(() => {
      files = filesOf(target);
      current = versionOf(files);
    }),
    startWith(undefined),
  );
}

function opened(target: Target): Observable<OpenProgram> {
  return new Observable((subscriber) => {
    openProgram(target).then(
      (program) => {
        subscriber.add(() => program.close());
        subscriber.next(program);
      },
      (error: unknown) => subscriber.error(error),
    );
  });
}

function refusal(error: unknown): Observable<InputError> {
  if (error instanceof InputError) return of(error);
  throw error;
}

/** A command's words, any of which may be a file, or C files and all that they include of their own. */
function filesOf(target: Target): string[] {
  return 'command' in target ? [...target.command] : withIncludes(target.sources);
}

function versionOf(paths: readonly string[]): string {
  const version = (path: string): string => {
    try {
      const stats = statSync(path);
      return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
    } catch {
      return '';
    }
  };
  return paths.map(version).join();
}
