import { defer, filter, map, mergeMap, type Observable, of, tap } from 'rxjs';
import type { Work } from '../../core/work.ts';
import { recordingLines } from '../../events/formats/format.ts';
import { embedInPage } from '../../events/formats/page.ts';
import { inputLines, outputChunks } from '../../events/formats/pair.ts';
import type { Answer } from '../../events/formats/questions.ts';
import { branchAlone } from '../../events/recording/edits.ts';
import { type Recording, totalTurns, withoutDisagreements } from '../../events/recording/recording.ts';
import type { Export } from '../state/answers.ts';
import { type Action, reduce } from '../state/reducer.ts';
import { sharedRecordingOf, shownGame, viewpointOf } from '../state/selectors.ts';
import type { State } from '../state/state.ts';
import type { Streams } from '../state/store.ts';
import { asJob, ofType, sliced } from './operators.ts';
import type { Services } from './services.ts';
import { ask } from './source.ts';

const PIECES_AT_A_TIME = 1000;
const EXTENSIONS = {
  recording: '.jsonl',
  test: '.jsonl',
  commands: '.in',
  output: '.out',
  page: '.html',
  svg: '.svg',
  png: '.png',
  gif: '.gif',
};

/** Downloads the game as it was when it was asked for, in a file that is named after it. */
export function exporting({ actions, states }: Streams, services: Services): Observable<Action> {
  return actions.pipe(
    ofType('export'),
    mergeMap(({ what }) => {
      const state = states.value;
      const extension = what.as === 'text' ? what.extension : EXTENSIONS[what.as];
      const name = nameOf(shownGame(state).workspace.recording) + extension;
      return defer(() => contentOf(what, state, services)).pipe(
        tap((step) => step instanceof Blob && services.download(name, step)),
        filter((step) => typeof step === 'number'),
        asJob(`Writing the ${extension} file`, actions),
      );
    }),
  );
}

function contentOf(what: Export, state: State, services: Services): Observable<number | Blob> {
  const { cursor, recording, timeline } = shownGame(state).workspace;
  switch (what.as) {
    case 'recording':
      return gathered(recordingLines(recording), totalTurns(recording));
    case 'test':
      return gathered(recordingLines(withoutDisagreements(branchAlone(cursor))), timeline.length);
    case 'commands':
      return gathered(inputLines(timeline), timeline.length);
    case 'output':
      return gathered(outputChunks(timeline), timeline.length);
    case 'text':
      return of(new Blob([what.text]));
    case 'page':
      return pageOf(state, services);
    case 'gif': {
      const frame = (_: unknown, index: number) => (): State =>
        reduce(state, { type: 'seek', turn: what.from + index });
      return services.picture('gif', Array.from({ length: what.to - what.from + 1 }, frame));
    }
    default:
      return services.picture(what.as, [() => state]);
  }
}

/** It holds a program's source, and what went on inside that near the first difference. */
function pageOf(state: State, services: Services): Observable<Blob> {
  const { run } = state.program ?? {};
  const verdict = run?.timeline === shownGame(state).workspace.timeline ? run.verdict : undefined;
  const viewpoint = viewpointOf(state);
  const { inside, turn = viewpoint.turn! } = verdict ?? {};
  const held: Observable<Answer> = inside ? ask(services, inside, { about: 'turns near', turn }) : of({});
  return held.pipe(
    map((answer) => {
      const own = verdict && { ...verdict, inside: inside && { files: inside.files, held: answer.held } };
      return new Blob([embedInPage(services.page!.html, sharedRecordingOf(state), viewpoint, own)]);
    }),
  );
}

function nameOf({ title, game }: Recording): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 8)
      .join('-')
      .slice(0, 80) ?? game.id
  );
}

/** `total` is about how many pieces there are, to show progress by. */
function gathered(pieces: Iterable<string>, total: number): Observable<number | Blob> {
  function* gather(): Work<Blob[]> {
    const parts: Blob[] = [];
    let batch: string[] = [];
    for (const piece of pieces) {
      if (batch.push(piece) < PIECES_AT_A_TIME) continue;
      parts.push(new Blob([batch.join('')]));
      batch = [];
      yield Math.min((parts.length * PIECES_AT_A_TIME) / total, 1);
    }
    return [...parts, new Blob([batch.join('')])];
  }
  return sliced(gather, (parts) => new Blob(parts));
}
