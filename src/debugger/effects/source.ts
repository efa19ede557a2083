import {
  catchError,
  concatMap,
  defer,
  EMPTY,
  filter,
  map,
  merge,
  type Observable,
  of,
  takeUntil,
} from 'rxjs';
import { type Answer, answerFrom, type Inside, type Question } from '../../events/formats/questions.ts';
import type { Action } from '../state/reducer.ts';
import { answerTo, keyOf, questionsOf } from '../state/source.ts';
import type { State } from '../state/state.ts';
import { type Streams, watch } from '../state/store.ts';
import type { Services } from './services.ts';

const SERVER_GONE = 'The debug server has stopped.';

export function ask({ page }: Services, inside: Inside, question: Question): Observable<Answer> {
  if (inside.run === undefined || !page?.server) return of(answerFrom(inside, question));
  return page.server.ask(inside.run, question).pipe(catchError(() => of({ remark: SERVER_GONE })));
}

/** Gets the answers that the Source tab lacks: one of a kind at a time, so that scrubbing piles none up. */
export function lookingInside({ states }: Streams, services: Services): Observable<Action> {
  function answering(about: Question['about']): Observable<Action> {
    const nextIn = (state: State): Question | undefined =>
      questionsOf(state).find((each) => each.about === about && !answerTo(state, each));
    const answerNext = (): Observable<Action> => {
      const [question, run] = [nextIn(states.value), states.value.program?.run];
      if (!question || !run) return EMPTY;
      // A history takes long, and is given up as soon as no one wants it.
      const unwanted = states.pipe(
        filter((state) => about === 'history' && !questionsOf(state).map(keyOf).includes(keyOf(question))),
      );
      return ask(services, run.verdict.inside!, question).pipe(
        map((answer): Action => ({ type: 'heard', run, question, answer })),
        takeUntil(unwanted),
      );
    };
    return states.pipe(
      watch((state) => ({ run: state.program?.run, next: JSON.stringify(nextIn(state)) })),
      concatMap(() => defer(answerNext)),
    );
  }
  return merge(...(['turn', 'line', 'writes', 'history', 'suspects'] as const).map(answering));
}
