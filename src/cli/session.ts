import { from, lastValueFrom, tap } from 'rxjs';
import { type CommandReader, type Game, type GameEvent, isOver } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { recordingLines } from '../events/format.ts';
import { readLines } from '../events/lines.ts';
import { titleOf } from '../events/loader.ts';
import { mapBranches, newRecording, type Recording, resumePoint } from '../events/recording.ts';
import { cuttingAfter } from '../events/rewrite.ts';
import { play, type Turn, untilOver } from '../events/stream.ts';
import type { Timeline } from '../events/timeline.ts';
import { withLock } from './lock.ts';
import { displayName, loadToContinue, readBytes, STDIN } from './read-files.ts';
import { Recorder } from './recorder.ts';
import { printAside, tell, tellProblem } from './terminal.ts';
import { TurnPrinter } from './turn-printer.ts';
import { createFile, editFile } from './write-files.ts';

// A game played on standard input and output, for any game.

export interface SessionOptions {
  readonly record?: string;
  readonly title?: string;
}

/** The setup and commands of a level, a board or a recording, to begin a new game with. */
export async function loadOpening(game: Game, path: string): Promise<Timeline> {
  const { recording, isRecording } = await loadToContinue(path, game);
  const { timeline } = recording.branches[0];
  return isRecording ? timeline.until(resumePoint(timeline)) : timeline;
}

/** Plays a new game: the commands of `opening`, then those typed. */
export function playNew(opening: Timeline, { record, title }: SessionOptions): Promise<void> {
  const start = opening.until(0);
  const run = (recorder?: Recorder): Promise<void> => {
    new TurnPrinter(start.game.frame).print([start.turnAt(0)]);
    return runSession(start, opening.events(), recorder);
  };
  return record === undefined ? run() : recordNew(record, newRecording(start, title ?? titleOf(record)), run);
}

/** Carries a recording on: in place, or in a copy if there is a file to record to. */
export function playOn(game: Game, path: string, { record, title }: SessionOptions): Promise<void> {
  const resume = async (): Promise<void> => {
    const loaded = await loadToContinue(path, game);
    if (!loaded.isRecording && record === undefined) {
      throw new InputError('this is not a recording; to carry it on, add --record FILE', undefined, path);
    }
    const { timeline, disagreements } = loaded.recording.branches[0];
    const start = timeline.until(resumePoint(timeline));
    const state = start.stateAt(start.length);
    if (isOver(game.status(state)))
      return tell(`${path}: the game was ${game.status(state)}, so there is no more to play`);
    const [disagreement] = disagreements.keys();
    if (disagreement !== undefined)
      tell(`${path}: turn ${disagreement} was recorded under other rules than today's`);

    const run = (recorder: Recorder): Promise<void> => {
      // Standard output carries only the rest of the game, so the two parts join up to its replay.
      tell(`resuming ${path} after turn ${start.length}`);
      printAside(game.frame.print(game.picture(state)));
      return runSession(start, [], recorder);
    };
    if (record !== undefined) {
      const copy = mapBranches(loaded.recording, (branch, index) =>
        index > 0 ? branch : { ...branch, timeline: start },
      );
      return recordNew(record, { ...copy, title: title ?? copy.title }, run);
    }
    await editFile(path, cuttingAfter(loaded, start.length));
    return recordTo(path, run);
  };
  if (path === STDIN) throw new InputError('--resume needs a file, as standard input carries the commands');
  return record === undefined ? withLock(path, resume) : resume();
}

function recordNew(
  path: string,
  recording: Recording,
  run: (recorder: Recorder) => Promise<void>,
): Promise<void> {
  return withLock(path, async () => {
    await createFile(path, recordingLines(recording));
    return recordTo(path, run);
  });
}

async function recordTo(path: string, run: (recorder: Recorder) => Promise<void>): Promise<void> {
  const recorder = new Recorder(path);
  try {
    await run(recorder);
  } finally {
    recorder.close();
  }
}

async function runSession(past: Timeline, opening: readonly GameEvent[], recorder?: Recorder): Promise<void> {
  const { game } = past;
  const printer = new TurnPrinter(game.frame);
  let latest = past.originAt(past.length);
  async function* commands(): AsyncGenerator<readonly GameEvent[]> {
    yield opening;
    yield* typedCommands(game.reader(latest.state));
  }
  const turns = from(commands()).pipe(
    play(game, latest),
    untilOver<Turn>(game),
    // The recorder comes first: a command is answered only once it is in the file.
    tap((burst) => recorder?.append(burst)),
    tap((burst) => printer.print(burst)),
    tap((burst) => (latest = burst.at(-1)!)),
  );
  await lastValueFrom(turns, { defaultValue: [] });
}

async function* typedCommands(reader: CommandReader): AsyncGenerator<readonly GameEvent[]> {
  const name = displayName(STDIN);
  let lineNumber = 0;
  try {
    for await (const lines of readLines(readBytes(STDIN))) {
      let burst: GameEvent[] = [];
      for (const line of lines) {
        const { events, problem } = reader.read(line, ++lineNumber);
        if (problem) {
          // Earlier lines are answered first. If they end the game, nothing after them matters.
          yield burst;
          burst = [];
          tellProblem(name, problem);
        }
        for (const event of events) burst.push(event);
      }
      yield burst;
    }
  } catch (error) {
    throw error instanceof InputError ? error.inFile(name) : error;
  }
  const { events, problem } = reader.end();
  if (problem) tellProblem(name, problem);
  yield events;
}
