import { catchError, combineLatest, EMPTY, map, type Observable, of, startWith, switchMap } from 'rxjs';
import { restoreOutput } from '../../events/formats/schema.ts';
import { isUnanswered } from '../../events/recording/program-games.ts';
import { ProgramRun } from '../state/program-run.ts';
import type { Action } from '../state/reducer.ts';
import { timelineOf } from '../state/selectors.ts';
import { type Streams, watch } from '../state/store.ts';
import { asJob, told } from './operators.ts';
import type { Services } from './services.ts';

export const RUNNING = 'Running your program';

/** Has the server run its program again whenever the commands change, or the program does. */
export function runningProgram({ actions, states }: Streams, { page }: Services): Observable<Action> {
  const server = page?.server;
  if (!server) return EMPTY;
  const timelines = states.pipe(
    watch((state) => ({ timeline: state.program?.isLive && state.game.id > 0 && timelineOf(state) })),
  );
  return combineLatest([timelines, server.rebuilds.pipe(startWith(undefined))]).pipe(
    switchMap(([{ timeline }]) => {
      if (!timeline || isUnanswered(timeline)) return EMPTY;
      return server.run(timeline).pipe(
        map(({ printed, verdict }): Action => {
          const disagreements = new Map(
            printed.map((each) => [each.turn, restoreOutput(timeline.game, each)]),
          );
          return { type: 'ran', run: new ProgramRun(timeline, disagreements, verdict) };
        }),
        catchError(() => of(told('The debug server has stopped, so your program cannot be run.', true))),
        startWith(NaN),
        asJob(RUNNING, actions),
      );
    }),
  );
}
