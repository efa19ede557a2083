import { defer, from, map, type Observable, of, startWith, switchMap } from 'rxjs';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import type { Appearance } from '../../core/program/appearance.ts';
import { traffic } from '../../core/traffic/index.ts';
import { fragmentIn, fromFragment } from '../../events/formats/link.ts';
import { unpack, type Viewpoint } from '../../events/formats/packed.ts';
import { type Loaded, Loader, titleOf } from '../../events/loading/loader.ts';
import { withPrinted } from '../../events/loading/printed.ts';
import { newRecording } from '../../events/recording/recording.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
import type { Opened, Source } from '../state/opening.ts';
import type { Action } from '../state/reducer.ts';
import type { Streams } from '../state/store.ts';
import { exhibit } from './gallery.ts';
import { asJob, ofType } from './operators.ts';
import { incomingOf, read, READING, showingAsRead, withProblemTold } from './reading.ts';
import type { Services } from './services.ts';

/** Of several games asked for, the last is the one that opens. */
export function loading({ actions, states }: Streams, services: Services): Observable<Action> {
  return actions.pipe(
    ofType('load'),
    switchMap(({ source, viewpoint }) =>
      defer(() => load(source, states.value.lastId, viewpoint, services)).pipe(asJob(READING, actions)),
    ),
  );
}

export function comparingFiles({ actions }: Streams, services: Services): Observable<Action> {
  return actions.pipe(
    ofType('compareFile'),
    switchMap(({ file }) =>
      read(new Loader(file.name, { game: services.game }), incomingOf(file)).pipe(
        withProblemTold(file.name, (step) => [
          typeof step === 'number'
            ? step
            : { type: 'readToCompare', name: file.name, recording: step.recording },
        ]),
        asJob('Reading the other side', actions),
      ),
    ),
  );
}

/** The outside game, if something stored is one of its. */
export function gameFor(packed: unknown, { game }: Pick<Services, 'game'>): FullGame | undefined {
  const stored = packed as { game?: unknown; appearance?: Appearance } | undefined;
  return stored?.game === game?.id && stored?.appearance?.name === game?.appearance?.name ? game : undefined;
}

function load(
  source: Source,
  id: number,
  wanted: Viewpoint | undefined,
  services: Services,
): Observable<Action | number> {
  const { game, solver, page } = services;
  const next = (other: Source): Observable<Action | number> => load(other, id, wanted, services);
  const opened = (
    { viewpoint, ...found }: Omit<Opened, 'id' | 'origin'>,
    origin: Opened['origin'] = 'kept',
  ): Action => ({
    type: 'opened',
    id,
    origin,
    ...found,
    viewpoint: { ...viewpoint, ...wanted },
  });

  switch (source.kind) {
    case 'recording':
      return of(opened({ recording: source.recording, verdict: source.verdict }));
    case 'new':
      return of(opened({ recording: newRecording(Timeline.of(game!), 'New game') }));
    case 'exhibit':
      return of(opened(exhibit(source.path)));
    case 'link':
      return of(opened(fromFragment(source.fragment, game)));
    case 'text': {
      const fragment = fragmentIn(source.text);
      if (fragment) return of(opened(fromFragment(fragment, game), 'loose'));
      return next({ kind: 'files', files: [new File([source.text], 'Pasted text')] });
    }
    case 'address':
      return from(fetchFile(source.address)).pipe(
        switchMap((file) => next({ kind: 'files', files: [file] })),
      );
    case 'save':
      return from(page!.saves.get(source.id)).pipe(
        map(({ slot, packed }) => opened({ ...unpack(packed, gameFor(packed, services)), slot })),
      );
    case 'puzzle': {
      const title = `A puzzle of ${source.moves} moves`;
      return solver.puzzle(source.moves).pipe(
        map((board) => opened({ recording: newRecording(Timeline.of(traffic, [], board), title) }, 'loose')),
        startWith(NaN),
      );
    }
    case 'files': {
      const [file, printed] = gameAndOutput(source.files);
      const loader = new Loader(file.name, { game });
      const reading = read(loader, incomingOf(file));
      if (!printed)
        return reading.pipe(
          withProblemTold(file.name, showingAsRead(loader, { id, origin: 'loose', viewpoint: wanted })),
        );
      const beside =
        (text: string) =>
        (step: number | Loaded): (Action | number)[] => [
          typeof step === 'number' ? step : opened({ recording: withPrinted(step.recording, text) }, 'loose'),
        ];
      return from(printed.text()).pipe(
        switchMap((text) => reading.pipe(withProblemTold(file.name, beside(text)))),
      );
    }
  }
}

/** One file, or a file of commands and the `.out` file that a program printed for it. */
function gameAndOutput(files: readonly File[]): [game: File, printed?: File] {
  const printed = files.find(({ name }) => /\.out$/i.test(name));
  const [game, ...others] = files.filter((file) => file !== printed);
  if (game && others.length === 0) return [game, printed];
  throw new InputError(
    game
      ? 'Open one file at a time, or an .in file together with its .out.'
      : `This is a program's output. Open it together with its commands, ${titleOf(printed?.name ?? '')}.in.`,
  );
}

async function fetchFile(address: string): Promise<File> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new InputError(`cannot fetch it${response ? ` (${response.status})` : ''}`, undefined, address);
  return new File([await response.blob()], address.replace(/[?#].*/, '').replace(/.*\//, ''));
}
