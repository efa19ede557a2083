import { lastValueFrom, type OperatorFunction, pipe, scan, Subject, takeWhile } from 'rxjs';
import type { FullGame } from '../../core/game/full-game.ts';
import { isOver } from '../../core/game/status.ts';
import type { GameEvent } from '../../core/game/syntax.ts';
import type { Origin } from '../../events/stream/fold.ts';
import { bursts, play, type Turn, untilOver } from '../../events/stream/stream.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { isRead, tellProblem } from '../../system/terminal.ts';
import { displayName, isTyped, STDIN } from '../files/read-files.ts';
import { Input } from './input.ts';
import { TurnPrinter } from './turn-printer.ts';

// A game played on standard input and output, for any game.

export interface Session {
  /** The game so far. Unless it is `resumed`, its commands are played and answered first. */
  readonly start: Timeline;
  readonly resumed?: boolean;
  readonly input?: Input;
  readonly keeper?: Keeper;
}

/** What a recorded game needs, and no other should have to load. */
export interface Keeper {
  /** Is given each burst of turns before it is printed. */
  keep(before: Origin, turns: readonly Turn[]): void;
  /** Does some of the game's work so that a signal can still stop it. */
  guard(work: () => void): Promise<void>;
}

export async function runSession({ start, resumed, input = new Input(), keeper }: Session): Promise<void> {
  const { game } = start;
  const printer = new TurnPrinter(game);
  const origin = start.originAt(resumed ? start.length : 0);
  const commands = new Subject<readonly GameEvent[]>();
  // Piped commands that are not recorded are wanted only for what they print, so no turn is made for them.
  const playing =
    keeper || isTyped()
      ? playTurns(game, origin, printer, keeper)
      : scan((at: Origin, events: readonly GameEvent[]) => printer.play(at, events), origin);
  const untilEnd = takeWhile(({ state }: Origin) => !isOver(game.status(state)));
  const ended = lastValueFrom(commands.pipe(playing, untilEnd), { defaultValue: origin });

  /** Returns false when there is no more to do. */
  async function answer(events: readonly GameEvent[]): Promise<boolean> {
    for (const burst of bursts(events)) {
      if (keeper) await keeper.guard(() => commands.next(burst));
      else commands.next(burst);
      if (!commands.observed) return false;
      if (printer.isFull) await printer.flush();
    }
    await printer.flush();
    return isRead() || keeper !== undefined;
  }

  try {
    if (!resumed) printer.add([start.turnAt(0)]);
    if (await answer(resumed ? [] : start.events())) {
      for await (const batch of input.commands(game.syntax.reader(start.stateAt(start.length)))) {
        if ('message' in batch) tellProblem(displayName(STDIN), batch);
        else if (!(await answer(batch))) break;
      }
    }
    commands.complete();
    await ended;
  } finally {
    input.close();
    await printer.flush();
  }
}

function playTurns(
  game: FullGame,
  origin: Origin,
  printer: TurnPrinter,
  keeper?: Keeper,
): OperatorFunction<readonly GameEvent[], Origin> {
  return pipe(
    play(game, origin),
    untilOver<Turn>(game),
    scan((before, turns) => {
      // A command is answered only once it is in the file.
      keeper?.keep(before, turns);
      printer.add(turns);
      return turns.at(-1)!;
    }, origin),
  );
}
