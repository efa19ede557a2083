import { html, nothing, svg, type TemplateResult } from 'lit';
import { withCommas } from '../../core/words.ts';
import { markBit } from '../../events/marks.ts';
import type { Plot } from '../game-view.ts';
import { icon, type IconName } from '../icons.ts';
import type { Store } from '../store.ts';

/** A long game is sampled down to about what the width can show. */
const MOST_POINTS = 240;
const MOST_MARKS = 80;
const [WIDTH, HEIGHT] = [1000, 30];

/** The marks and the plots that lie along the slider. It covers the turns that have been played so far. */
export function timelineChart(store: Store): TemplateResult {
  const { timeline, gameView } = store;
  const points = Math.min(timeline.length, MOST_POINTS);
  const turns = Array.from({ length: points + 1 }, (_, index) =>
    Math.round((index * timeline.length) / (points || 1)),
  );
  const samples = turns
    .filter((turn) => turn <= timeline.ready)
    .map((turn) => ({ turn, state: timeline.stateAt(turn) }));
  const x = (turn: number): number => (WIDTH * turn) / (timeline.length || 1);

  const line = (plot: Plot, index: number): TemplateResult => {
    const values = samples.map(({ turn, state }) => plot.value(state, store.movesLeft?.[turn]));
    const most = Math.max(1, ...values.map((value) => value ?? 0));
    const y = (value: number): string => (HEIGHT - 2 - ((HEIGHT - 4) * value) / most).toFixed(1);
    const path = samples.flatMap(({ turn }, each) =>
      values[each] === undefined ? [] : `${x(turn).toFixed(1)},${y(values[each])}`,
    );
    return svg`<polyline class="plot plot-${index}" points=${path.join(' ')} />`;
  };
  return html`
    <svg class="plots" viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
      ${gameView.plots.map(line)}
    </svg>
    <div class="marks" aria-hidden="true">
      ${marksOf(store).map(({ turn, name, label }) => {
        const title = `Turn ${withCommas(turn)}: ${label}`;
        return html`<span style="left: ${x(turn) / 10}%" title=${title} @click=${() => store.seek(turn)}
          >${icon(name)}</span
        >`;
      })}
    </div>
  `;
}

/** The plots' legend, with their values at the cursor. */
export function plotLegend(store: Store): TemplateResult {
  const entry = (plot: Plot, index: number): TemplateResult =>
    html`<li>
      <svg viewBox="0 0 20 6" aria-hidden="true"><path class="plot plot-${index}" d="M0 3h20" /></svg>
      ${plot.label}
      <b>${plot.value(store.current.turn.state, store.movesLeft?.[store.cursor.turn]) ?? nothing}</b>
    </li>`;
  return html`<ul class="plot-legend">
    ${store.gameView.plots.map(entry)}
  </ul>`;
}

interface Mark {
  readonly turn: number;
  readonly name: IconName;
  readonly label: string;
}

/** The most telling mark of each stretch of the timeline. */
function marksOf({ timeline, game, gameView, branch, movesLeft }: Store): Mark[] {
  const stretch = Math.ceil(timeline.length / MOST_MARKS) || 1;
  const kinds = Object.entries(gameView.markIcons).map(([mark, name]) => ({
    name,
    label: game.marks[mark]!,
    bit: markBit(game, mark),
  }));
  const marks = new Map<number, Mark>();
  for (let start = 1; start <= timeline.ready; start += stretch) {
    const end = Math.min(start + stretch - 1, timeline.ready);
    for (const { name, label, bit } of kinds) {
      const turn = timeline.firstMarked(bit, start, end);
      if (turn === undefined) continue;
      marks.set(start, { turn, name, label });
      break;
    }
    for (let turn = start; movesLeft && turn <= end && !marks.has(start); turn++) {
      const isWasted =
        movesLeft[turn]! > 0 && movesLeft[turn]! >= movesLeft[turn - 1]! && timeline.eventAt(turn)?.text;
      if (isWasted) marks.set(start, { turn, name: 'undo', label: 'Wasted move' });
    }
  }
  const put = (mark: Mark): void => void marks.set(mark.turn - ((mark.turn - 1) % stretch), mark);
  for (const { turn, note } of branch.bookmarks) put({ turn, name: 'bookmark', label: note || 'Bookmark' });
  const [disagreement] = branch.disagreements.keys();
  if (disagreement !== undefined)
    put({ turn: disagreement, name: 'warning', label: "Disagrees with today's rules" });
  return [...marks.values()];
}
