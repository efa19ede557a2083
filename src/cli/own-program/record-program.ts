import type { GameEvent } from '../../core/game/syntax.ts';
import { titleOf } from '../../events/loading/loader.ts';
import { MAIN, newBranch, newRecording } from '../../events/recording/recording.ts';
import { playBurst, type Turn, withOutput } from '../../events/stream/stream.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { openProgram } from '../../programs/open.ts';
import type { Reply } from '../../programs/running/conversation.ts';
import type { Target } from '../../programs/target.ts';
import { print, printAside, tell, tellProblem } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { displayName, STDIN } from '../files/read-files.ts';
import type { Recorder } from '../files/recorder.ts';
import type { Input } from '../play/input.ts';
import { recordNew, type SessionOptions } from '../play/start-game.ts';
import { type Answers, asOutput, withAnswers } from './answers.ts';
import { badEndText, tellAbout } from './run-text.ts';

/** Plays someone's program in place of our rules: the commands of `start`, then those of the input. */
export async function playProgram(
  start: Timeline,
  input: Input,
  target: Target,
  { record, title }: SessionOptions,
): Promise<void> {
  const program = await openProgram(target);
  tellAbout(program);
  await withAnswers(program, start, (answers) => {
    const play = (recorder?: Recorder): Promise<void> => converse(answers, start, input, recorder);
    if (record === undefined) return play();
    const output = asOutput(start.game, answers.greeting.printed, start.turnAt(0).output);
    const main = { ...newBranch(MAIN, start.until(0)), disagreements: new Map([[0, output]]) };
    return recordNew(
      record,
      { ...newRecording(main.timeline, title ?? titleOf(record)), byProgram: true, branches: [main] },
      play,
    );
  }).finally(() => program.close());
}

async function converse(answers: Answers, start: Timeline, input: Input, recorder?: Recorder): Promise<void> {
  const { game } = start;
  let turn = start.turnAt(0);
  if (!show(answers.greeting, turn)) return;
  for await (const event of eventsOf(start, input)) {
    const reply = await answers.to(event);
    // Our rules play along, so that a board like ours is stored as one.
    turn = playBurst(game, turn, [event])[0]!;
    recorder?.append([withOutput(turn, asOutput(game, reply.printed, turn.output))]);
    if (!show(reply, turn)) return;
  }
  show(await answers.to(), turn);
}

/** Returns whether the program waits for more. */
function show({ printed, complaints, end, fault }: Reply, turn: Turn): boolean {
  print(printed);
  printAside(complaints);
  if (end === 'waiting' || end === 'exited') return end === 'waiting';
  tell(`turn ${turn.number}: ${badEndText({ end, fault })}`);
  process.exitCode = EXIT.difference;
  return false;
}

async function* eventsOf(start: Timeline, input: Input): AsyncGenerator<GameEvent> {
  yield* start.events().filter(({ skipped, text }) => !skipped && text !== '');
  for await (const batch of input.commands(start.game.syntax.reader(start.stateAt(start.length)))) {
    if ('message' in batch) tellProblem(displayName(STDIN), batch);
    else yield* batch;
  }
}
