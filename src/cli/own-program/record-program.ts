import type { FullGame } from '../../core/game/full-game.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import { titleOf } from '../../events/loading/loader.ts';
import { MAIN, newBranch, newRecording } from '../../events/recording/recording.ts';
import { type Output, outputText } from '../../events/stream/output.ts';
import { playBurst, type Turn, withOutput } from '../../events/stream/stream.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { meaningfulLines } from '../../events/verify/transcript.ts';
import { openProgram } from '../../programs/open.ts';
import { Conversation, type Reply } from '../../programs/running/conversation.ts';
import type { Target } from '../../programs/target.ts';
import { referenceOf } from '../../references/specs.ts';
import { print, printAside, tell, tellProblem } from '../../system/terminal.ts';
import { EXIT } from '../exit-codes.ts';
import { displayName, STDIN } from '../files/read-files.ts';
import type { Recorder } from '../files/recorder.ts';
import type { Input } from '../play/input.ts';
import { recordNew, type SessionOptions } from '../play/start-game.ts';
import { badEndText, tellAbout } from './run-text.ts';

/** For one turn. */
const LIMITS = { milliseconds: 30_000, outputBytes: 2 ** 18 };

/** Plays someone's program in place of our rules: the commands of `start`, then those of the input. */
export async function playProgram(
  start: Timeline,
  input: Input,
  target: Target,
  { record, title }: SessionOptions,
): Promise<void> {
  const program = await openProgram(target);
  tellAbout(program);
  const opening = (await referenceOf(start.game)).openingOf(start.setup);
  const conversation = new Conversation(program.executable, opening.files);
  try {
    conversation.say(opening.input);
    const ours = start.turnAt(0).output;
    const greeting = await conversation.listen(LIMITS, outputText(start.game, ours) !== '');
    const play = (recorder?: Recorder): Promise<void> =>
      converse(conversation, greeting, start, input, recorder);
    if (record === undefined) return await play();
    const output = outputOf(start.game, greeting.printed, ours);
    const main = { ...newBranch(MAIN, start.until(0)), disagreements: new Map([[0, output]]) };
    await recordNew(
      record,
      { ...newRecording(main.timeline, title ?? titleOf(record)), byProgram: true, branches: [main] },
      play,
    );
  } finally {
    conversation.close();
    program.close();
  }
}

async function converse(
  conversation: Conversation,
  greeting: Reply,
  start: Timeline,
  input: Input,
  recorder?: Recorder,
): Promise<void> {
  const { game } = start;
  let turn = start.turnAt(0);
  if (!show(greeting, turn)) return;
  for await (const event of eventsOf(start, input)) {
    if (event.text === '') conversation.endInput();
    else conversation.say(`${event.text}\n`);
    const reply = await conversation.listen(LIMITS);
    // Our rules play along, so that a board like ours is stored as one.
    turn = playBurst(game, turn, [event])[0]!;
    recorder?.append([withOutput(turn, outputOf(game, reply.printed, turn.output))]);
    if (!show(reply, turn)) return;
  }
  conversation.endInput();
  show(await conversation.listen(LIMITS), turn);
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

/** Some printed text as an output that spells it exactly, with its board apart if it has one in the game's frame. */
function outputOf(game: FullGame, printed: string, ours: Output): Output {
  if (printed === outputText(game, ours)) return ours;
  const { frame } = game.display;
  const due =
    ours.board === undefined
      ? undefined
      : { top: meaningfulLines(game, ours.before).length, picture: ours.board };
  const board = frame.find(meaningfulLines(game, printed), due)?.picture;
  const text = board === undefined || frame.fault(board) ? undefined : frame.print(board);
  const at = text ? printed.indexOf(text) : -1;
  if (at < 0) return { before: printed, board: undefined, after: '' };
  return { before: printed.slice(0, at), board, after: printed.slice(at + text!.length) };
}
