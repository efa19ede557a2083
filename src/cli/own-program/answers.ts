import type { FullGame } from '../../core/game/full-game.ts';
import { type GameEvent, typedFor } from '../../core/game/syntax.ts';
import { programGame } from '../../core/program/game.ts';
import { outputOfText } from '../../events/recording/program-games.ts';
import { type Output, outputText } from '../../events/stream/output.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { meaningfulLines } from '../../events/verify/transcript.ts';
import type { OpenProgram } from '../../programs/open.ts';
import { Conversation, type Reply } from '../../programs/running/conversation.ts';
import { referenceOf } from '../../references/specs.ts';

/** For one turn. */
const LIMITS = { milliseconds: 30_000, outputBytes: 2 ** 18 };

/** A program's answer to each turn of a game. */
export interface Answers {
  readonly greeting: Reply;
  /** With no event, it is given the end of input. */
  readonly to: (event?: GameEvent) => Promise<Reply>;
}

/** Starts a program on a timeline's level, for as long as `action` takes. */
export async function withAnswers<Outcome>(
  program: OpenProgram,
  start: Timeline,
  action: (answers: Answers) => Promise<Outcome>,
): Promise<Outcome> {
  const opening = (await referenceOf(start.game)).openingOf(start.setup);
  const conversation = new Conversation(program.executable, opening.files);
  const to: Answers['to'] = (event) => {
    if (event && typedFor(event)) conversation.say(typedFor(event));
    else conversation.endInput();
    return conversation.listen(LIMITS);
  };
  try {
    conversation.say(opening.input);
    const greeting = await conversation.listen(
      LIMITS,
      outputText(start.game, start.turnAt(0).output) !== '' || start.game === programGame(),
    );
    return await action({ greeting, to });
  } finally {
    conversation.close();
  }
}

/** Some printed text as an output that spells it exactly, with its board apart if it has one in the game's frame. */
export function asOutput(game: FullGame, printed: string, ours: Output): Output {
  if (printed === outputText(game, ours)) return ours;
  if (game.appearance) return outputOfText(game, printed);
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
