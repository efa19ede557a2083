import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { recordingLines } from '../../events/formats/format.ts';
import { resuming } from '../../events/formats/rewrite.ts';
import { type Loaded, Loader } from '../../events/loading/loader.ts';
import { resumption } from '../../events/recording/recording.ts';
import { bursts } from '../../events/stream/stream.ts';
import { printAside, tell } from '../../system/terminal.ts';
import { editLines } from '../files/edit-lines.ts';
import { loadToContinue } from '../files/load-games.ts';
import { withLock } from '../files/lock.ts';
import { modeOf, rereadable, STDIN } from '../files/read-files.ts';
import { createFile, replaceFile } from '../files/write-files.ts';
import { recordTo, runRecorded, type SessionOptions } from './start-game.ts';

/** Carries a recording on: in place, or in a copy if there is a file to record to. */
export function resume(game: FullGame, path: string, { record, title }: SessionOptions): Promise<void> {
  if (path === STDIN) throw new InputError('--resume needs a file, as standard input carries the commands');
  return withLock(record ?? path, async () => {
    const { loaded, bytes } = await loadAsRecording(game, path, record !== undefined);
    const { timeline, disagreements } = loaded.recording.branches[0];
    const { turn, decided } = resumption(timeline);
    if (decided) {
      const over = `the game was ${decided}, so there is no more to play`;
      if (record === undefined && title === undefined) return tell(`${path}: ${over}`);
      throw new InputError(`${over}, and nothing was written`, undefined, path);
    }
    const [stale] = disagreements.keys();
    if (stale !== undefined) tell(`${path}: turn ${stale} was recorded under other rules than today's`);

    const { edits, commands } = InputError.within(path, () => resuming(loaded, title));
    if (record !== undefined) await createFile(record, editLines(bytes(), edits, record), modeOf(path));
    else if (edits.size > 0) await replaceFile(path, editLines(bytes(), edits, path));
    return recordTo(record ?? path, commands, (recorder) => {
      // Standard output carries only the rest of the game, so the two parts join up to its replay.
      tell(`resuming ${path} after turn ${turn}`);
      printAside(game.display.frame.print(game.display.picture(timeline.stateAt(turn))));
      return runRecorded({ start: timeline.until(turn), resumed: true }, recorder);
    });
  });
}

/** Any other kind of file is first written as a recording, if it is to be copied. */
async function loadAsRecording(
  game: FullGame,
  path: string,
  isCopied: boolean,
): Promise<{ loaded: Loaded; bytes: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array> }> {
  const bytes = rereadable(path);
  const loaded = await loadToContinue(path, game, bytes());
  if (loaded.kind === 'recording') return { loaded, bytes };
  if (!isCopied)
    throw new InputError('this is not a recording; to carry it on, add --record FILE', undefined, path);
  function* converted(): Generator<Uint8Array> {
    for (const lines of bursts(recordingLines(loaded.recording))) yield Buffer.from(lines.join(''));
  }
  return { loaded: await new Loader(path, { game }).readAll(converted()), bytes: converted };
}
