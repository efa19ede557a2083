import { catchError, EMPTY, mergeMap, type Observable, of, startWith, switchMap } from 'rxjs';
import { isUnanswered } from '../../events/recording/program-games.ts';
import type { Action } from '../state/reducer.ts';
import { isPlayable, timelineOf } from '../state/selectors.ts';
import { type Streams, watch } from '../state/store.ts';
import { asJob, told } from './operators.ts';
import type { Services } from './services.ts';

/** Has the server's model play each command that is new, or whose past has changed. */
export function askingModel({ actions, states }: Streams, { page }: Services): Observable<Action> {
  const server = page?.server;
  if (!server) return EMPTY;
  return states.pipe(
    watch((state) => ({ timeline: isPlayable(state) && timelineOf(state) })),
    switchMap(({ timeline }) => {
      if (!timeline || !isUnanswered(timeline)) return EMPTY;
      return server.askModel(timeline).pipe(
        mergeMap(({ outputs, notice }): Action[] => [
          ...(notice ? [told(notice, !outputs)] : []),
          ...(outputs ? [{ type: 'answered', timeline, outputs } as const] : []),
        ]),
        catchError(() => of(told('The debug server has stopped, so the model cannot be run.', true))),
        startWith(NaN),
        asJob('Running the model', actions),
      );
    }),
  );
}
