import { END_OF_INPUT, type GameEvent } from '../../core/game/syntax.ts';
import { programGame } from '../../core/program/game.ts';
import { INPUT_ENDED } from '../../core/program/syntax.ts';
import { titleOf } from '../../events/loading/loader.ts';
import { MAIN, newBranch, newRecording } from '../../events/recording/recording.ts';
import { playBurst, type Turn, withOutput } from '../../events/stream/stream.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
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
import { greetsAs } from './greeting.ts';
import { badEndText, tellAbout } from './run-text.ts';

interface Options extends SessionOptions {
  /** If not, the program is taken for a game of its own, unless it greets the player as the usual game does. */
  readonly isGameKnown: boolean;
}

/** Plays someone's program in place of our rules: the commands of `usual`, then those of the input. */
export async function playProgram(
  usual: Timeline,
  input: Input,
  target: Target,
  { record, title, isGameKnown }: Options,
): Promise<void> {
  const program = await openProgram(target);
  tellAbout(program);
  await withAnswers(program, usual, (answers) => {
    const { printed } = answers.greeting;
    const hasRules = !usual.game.appearance && (isGameKnown || greetsAs(usual.game, printed));
    const start = hasRules ? usual : Timeline.of(programGame(), usual.events(), printed);
    const play = (recorder?: Recorder): Promise<void> => converse(answers, start, input, recorder);
    if (record === undefined) return play();
    const output = asOutput(start.game, printed, start.turnAt(0).output);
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
  /** Returns whether the program waits for more. */
  function take(reply: Reply, event?: GameEvent): boolean {
    // Our rules play along, so that a board like ours is stored as one.
    if (event) keep(event, reply.printed);
    // Where no rules know that the game is over, the end of input says that nothing more was printed.
    if (game.appearance && reply.end === 'exited' && event !== INPUT_ENDED) keep(INPUT_ENDED, '');
    return show(reply, turn);
  }
  function keep(event: GameEvent, printed: string): void {
    turn = playBurst(game, turn, [event])[0]!;
    recorder?.append([withOutput(turn, asOutput(game, printed, turn.output))]);
  }

  if (!take(answers.greeting)) return;
  for await (const event of eventsOf(start, input)) if (!take(await answers.to(event), event)) return;
  take(await answers.to());
}

function show({ printed, complaints, end, fault }: Reply, turn: Turn): boolean {
  print(printed);
  printAside(complaints);
  if (end === 'waiting' || end === 'exited') return end === 'waiting';
  tell(`turn ${turn.number}: ${badEndText({ end, fault })}`);
  process.exitCode = EXIT.difference;
  return false;
}

async function* eventsOf(start: Timeline, input: Input): AsyncGenerator<GameEvent> {
  yield* start.events().filter(({ skipped, name }) => !skipped && name !== END_OF_INPUT);
  for await (const batch of input.commands(start.game.syntax.reader(start.stateAt(start.length)))) {
    if ('message' in batch) tellProblem(displayName(STDIN), batch);
    else yield* batch;
  }
}
