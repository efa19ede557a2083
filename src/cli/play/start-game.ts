import { existsSync } from 'node:fs';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import { recordingLines } from '../../events/formats/format.ts';
import { titleOf } from '../../events/loading/loader.ts';
import { newRecording, type Recording, resumePoint } from '../../events/recording/recording.ts';
import { checkTurnsRepeat } from '../../events/stream/determinism.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
import { withCleanUp } from '../../system/stopping.ts';
import { loadToContinue } from '../files/load-games.ts';
import { withLock } from '../files/lock.ts';
import { displayName, modeOf, STDIN } from '../files/read-files.ts';
import { Recorder } from '../files/recorder.ts';
import { stoppably } from '../files/stoppable.ts';
import { createFile } from '../files/write-files.ts';
import type { Input } from './input.ts';
import { type Keeper, runSession, type Session } from './session.ts';

// The files around a new game in the terminal: the level that it starts from, and its recording.

export interface SessionOptions {
  readonly level?: string;
  readonly record?: string;
  readonly title?: string;
}

/** The setup and commands to begin a game with: those of the level, else of piped input, else of the usual file. */
export async function openingOf(game: FullGame, level: string | undefined, input?: Input): Promise<Timeline> {
  const named = level === undefined ? undefined : await loadOpening(game, level);
  const piped = level === STDIN ? undefined : await input?.takeSetup(game);
  if (named && piped !== undefined && piped !== named.setup)
    throw new InputError(
      `it begins with a puzzle of its own, which is not that of ${level}`,
      undefined,
      displayName(STDIN),
    );
  if (named || piped !== undefined) return named ?? Timeline.of(game, [], piped);
  const { usualFile } = game.files;
  return usualFile !== undefined && existsSync(usualFile) ? loadOpening(game, usualFile) : Timeline.of(game);
}

async function loadOpening(game: FullGame, path: string): Promise<Timeline> {
  const { recording, kind } = await loadToContinue(path, game);
  const { timeline } = recording.branches[0];
  return kind === 'plain' ? timeline : timeline.until(resumePoint(timeline));
}

/** Plays a new game: the commands of `start`, then those of the input. */
export function playNew(
  start: Timeline,
  input: Input,
  { level, record, title }: SessionOptions,
): Promise<void> {
  if (record === undefined) return runSession({ start, input });
  const recording = newRecording(start.until(0), title ?? titleOf(record));
  return recordNew(record, recording, (recorder) => runRecorded({ start, input }, recorder), modeOf(level));
}

export function runRecorded(session: Session, recorder: Recorder): Promise<void> {
  const { game } = session.start;
  const keeper: Keeper = {
    keep(before, turns) {
      checkTurnsRepeat(game, before, turns);
      recorder.append(turns);
    },
    guard: (work) => stoppably(game, work),
  };
  return runSession({ ...session, keeper });
}

/** Creates the file of a recording that has no branches, and has `run` add to it. */
export function recordNew(
  path: string,
  recording: Recording,
  run: (recorder: Recorder) => Promise<void>,
  mode?: number,
): Promise<void> {
  return withLock(path, async () => {
    await createFile(path, recordingLines(recording), mode);
    return recordTo(path, recording.branches[0].timeline.length, run);
  });
}

export function recordTo(
  path: string,
  commands: number,
  run: (recorder: Recorder) => Promise<void>,
): Promise<void> {
  const recorder = new Recorder(path, commands);
  return withCleanUp(
    () => recorder.close(),
    () => run(recorder),
  );
}
