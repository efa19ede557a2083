import { html } from 'lit';
import type { ProgramState } from '../../core/program/game.ts';
import { capitalise, withCommas } from '../../core/words.ts';
import type { GameView } from './game-view.ts';
import { MOST_PLOTS } from './plain/view.ts';

/** A program's game is known only by what it printed, so its gauges and plots are the numbers of its status lines. */
export const programView: Partial<GameView<ProgramState>> = {
  screen: ({ screen }) => screen,
  gauges: ({ numbers }) =>
    Object.entries(numbers).flatMap(([label, value]) =>
      Number.isNaN(value)
        ? []
        : { label, value: Number.isInteger(value) ? withCommas(value) : String(value) },
    ),
  plots: (start) =>
    Object.keys(start.numbers)
      .slice(0, MOST_PLOTS)
      .map((label) => ({ label: capitalise(label), value: ({ numbers }) => numbers[label] })),
  controls: { keys: [], example: 'Next line', press: () => undefined, render: () => html`` },
};
