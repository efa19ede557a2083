import type { Game, Solution } from '../core/game.ts';
import { fold } from '../events/fold.ts';
import { type Packed, unpack } from '../events/packed.ts';

export interface Questions {
  /** From the last turn. */
  solve: Solution;
  /** For each turn, or -1 where there is no way to win. */
  movesLeft: Int16Array;
}

export interface Question {
  readonly kind: keyof Questions;
  readonly game: Packed;
}

/** The table for the last puzzle asked about, as each move played asks again. */
let known: { setup: string; table: ReturnType<NonNullable<Game['movesLeftIn']>> | undefined } | undefined;

addEventListener('message', ({ data }: MessageEvent<Question>) => {
  const { game, branches } = unpack(data.game).recording;
  const { timeline } = branches[0];
  if (data.kind === 'solve') return postMessage(game.solve(timeline.stateAt(timeline.length)));

  const start = timeline.stateAt(0);
  if (known?.setup !== timeline.setup) known = { setup: timeline.setup, table: game.movesLeftIn?.(start) };
  const { table } = known;
  const moves = [table?.from(start) ?? -1];
  fold(game, start, timeline.events(), { afterEvent: (state) => void moves.push(table?.from(state) ?? -1) });
  postMessage(Int16Array.from(moves));
});
