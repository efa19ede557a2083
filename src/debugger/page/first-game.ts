import { filter, take } from 'rxjs';
import type { FullGame } from '../../core/game/full-game.ts';
import { isGameFragment } from '../../events/formats/link.ts';
import { unpack } from '../../events/formats/packed.ts';
import type { Embedded } from '../../events/formats/page.ts';
import { gameFor } from '../effects/loading.ts';
import { ofType, told } from '../effects/operators.ts';
import { noticeOf } from '../state/notices.ts';
import type { Source } from '../state/opening.ts';
import { ProgramRun } from '../state/program-run.ts';
import type { Action } from '../state/reducer.ts';
import type { Store } from '../state/store.ts';
import { type PackedSession, restoring } from './session.ts';

const LOCKED =
  'This address does not open the game of the running "caverun debug". Use the address that it printed.';

/** Opens what the tab had before a reload, or else its link, or else what the page holds or follows. */
export function openFirstGame(
  store: Store,
  game: FullGame | undefined,
  embedded: Embedded,
  session: PackedSession | undefined,
): void {
  const { served, verdict } = embedded;
  const load = (source: Source): void =>
    store.dispatch({ type: 'load', source, viewpoint: session?.viewpoint });
  const held = (): ReturnType<typeof unpack> => unpack(embedded, gameFor(embedded, { game }));
  const fallback: Source = { kind: game ? 'new' : 'exhibit' };
  const onceOpened = (actions: Action[]): unknown =>
    store.actions
      .pipe(ofType('opened'), take(1))
      .subscribe(() => actions.forEach((each) => store.dispatch(each)));

  // If its game does not open, the page says why beside one that does.
  store.states
    .pipe(
      filter((state) => state.game.id > 0 || state.notices.length > 0),
      take(1),
    )
    .subscribe(({ game: { id }, notices }) => {
      if (id > 0) return;
      onceOpened(notices.map((notice) => ({ type: 'tell', notice })));
      store.dispatch({ type: 'load', source: fallback });
    });

  if (served?.model) store.dispatch({ type: 'attachModel', name: served.model.name });
  if (served?.hasProgram) store.dispatch({ type: 'attachProgram' });
  try {
    const restored = session && restoring(session, game);
    if (session && !restored) {
      const settings = {
        ...session.settings,
        mode: session.settings.mode === 'edit' ? 'play' : session.settings.mode,
      } as const;
      onceOpened([{ type: 'set', settings }]);
    }
    if (restored) {
      store.dispatch(restored);
      if (session.game.origin === 'followed' && served?.hasFile)
        store.dispatch({ type: 'follow', resumes: true });
      if (session.hasVerdict && verdict) {
        const { recording, viewpoint } = held();
        const { timeline, disagreements } = recording.branches[viewpoint.branch ?? 0]!;
        store.dispatch({ type: 'ran', run: new ProgramRun(timeline, disagreements, verdict) });
      }
    } else if (session?.game.slot) {
      load({ kind: 'save', id: session.game.slot.id });
    } else if (isGameFragment(location.hash)) {
      load({ kind: 'link', fragment: location.hash });
    } else if ('branches' in embedded) {
      const { recording, viewpoint } = held();
      store.dispatch({
        type: 'load',
        source: { kind: 'recording', recording, verdict },
        viewpoint: session?.viewpoint ?? viewpoint,
      });
    } else if (served?.hasFile) {
      store.dispatch({ type: 'follow', viewpoint: session?.viewpoint });
    } else {
      load(fallback);
    }
  } catch (error) {
    store.dispatch({ type: 'tell', notice: noticeOf(error, true) });
  }
  if (served?.isLocked && !isGameFragment(location.hash)) store.dispatch(told(LOCKED, true));
}
