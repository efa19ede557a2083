import { css, html, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { withCommas } from '../../core/words.ts';
import type { Branch } from '../../events/recording/recording.ts';
import { markBit } from '../../events/timeline/marks.ts';
import type { MovesLeft } from '../../events/timeline/moves-left.ts';
import { countUpTo } from '../state/count-up-to.ts';
import type { ProgramRun } from '../state/program-run.ts';
import {
  authorOf,
  movesLeftOf,
  positionOf,
  reachOf,
  rulesOf,
  runOf,
  standardOf,
  workspaceOf,
} from '../state/selectors.ts';
import { aboutLine, answerTo } from '../state/source.ts';
import type { State } from '../state/state.ts';
import type { Plot, GameView } from '../views/game-view.ts';
import { icon, type IconName } from '../views/icons.ts';
import { viewOf } from '../views/views.ts';
import { Connected, Size, styled } from './connected.ts';
import { Samples } from './samples.ts';

const MARK_PIXELS = 14;
/** How many times the chart is drawn while a long game is being played through. */
const UPDATES = 4;

interface Slice {
  readonly branch: Branch;
  readonly view: GameView;
  readonly last: number;
  readonly progress: number;
  readonly movesLeft: MovesLeft | undefined;
  readonly run: ProgramRun | undefined;
  readonly reach: number;
  readonly difference: string;
  /** The turns in which the selected line of source ran. */
  readonly ran: readonly number[] | undefined;
}

interface Mark {
  readonly turn: number;
  readonly name: IconName;
  readonly label: string;
}

/** The plots and the marks that lie along the slider, as far as the game has been played. */
@customElement('caverun-chart')
export class Chart extends Connected<Slice> {
  static override styles = styled(css`
    /* The slider's thumb stops 8px short of each end, so what lies along it does too. */
    :host {
      display: block;
      position: relative;
      height: 42px;
      margin: 0 8px;
    }
    .plots {
      display: var(--plots, block);
      width: 100%;
      height: 24px;
      overflow: visible;
    }
    polyline {
      fill: none;
      stroke: var(--cool);
      stroke-width: 1.6;
      stroke-linejoin: round;
      vector-effect: non-scaling-stroke;
    }
    .plot-1 {
      stroke: var(--danger);
      stroke-dasharray: 6 3;
    }
    .plot-2 {
      stroke: var(--accent);
      stroke-dasharray: 1.5 2.5;
    }
    span {
      position: absolute;
      bottom: 0;
      translate: -50%;
      color: var(--muted);
      line-height: 0;
      cursor: pointer;
    }
    .pins span {
      bottom: 17px;
    }
    .pins .icon {
      fill: var(--panel);
    }
    .differences,
    .ran {
      position: absolute;
      bottom: -4px;
      width: 100%;
      height: 4px;
      overflow: visible;
      stroke: var(--danger);
      stroke-width: 3;
    }
    .ran {
      bottom: 0;
      height: 10px;
      stroke: var(--cool);
    }
  `);

  private readonly samples = new Samples();
  private readonly size = new Size(this, () => this);

  protected select(state: State): Slice {
    const { branch, timeline } = workspaceOf(state);
    return {
      branch,
      view: viewOf(rulesOf(state)),
      last: positionOf(state).last || 1,
      progress: Math.floor((UPDATES * timeline.ready) / (timeline.length || 1)),
      movesLeft: movesLeftOf(state, timeline),
      run: runOf(state),
      reach: reachOf(state),
      ran: answerTo(state, state.source.line && aboutLine(state.source.line))?.turns,
      difference: `${authorOf(state)} differs from ${standardOf(state)}`,
    };
  }

  protected draw(slice: Slice): TemplateResult {
    const { branch, view, last, movesLeft, run, reach, ran = [] } = slice;
    const { timeline } = branch;
    const line = (plot: Plot, index: number): TemplateResult => {
      const known = [...this.samples.of(timeline)]
        .map(([turn, state]) => ({ turn, value: plot.value(state, movesLeft?.fewest[turn]) ?? NaN }))
        .filter(({ value }) => Number.isFinite(value));
      const values = known.map(({ value }) => value);
      const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
      return svg`<polyline class="plot-${index}" points=${known.map(({ turn, value }) => `${turn / last},${0.95 - (0.9 * (value - least)) / (most - least)}`).join(' ')} />`;
    };
    const gap = (MARK_PIXELS * last) / Math.max(this.size.width, MARK_PIXELS);
    const differing = thinned(run?.disagreements.keys() ?? [], gap / MARK_PIXELS).filter(
      (turn) => turn <= reach,
    );
    const ticks = (kind: string, turns: readonly number[]): TemplateResult =>
      html`<svg class=${kind} viewBox="0 0 1 1" preserveAspectRatio="none">
        <path vector-effect="non-scaling-stroke" d=${turns.map((turn) => `M${turn / last} 0v1`).join('')} />
      </svg>`;
    const mark = ({ turn, name, label }: Mark): TemplateResult =>
      html`<span
        style="left: ${(100 * turn) / last}%"
        title="Turn ${withCommas(turn)}: ${label}"
        @click=${() => this.send({ type: 'seek', turn })}
        >${icon(name)}</span
      >`;
    return html`
      <svg class="plots" viewBox="0 0 1 1" preserveAspectRatio="none">
        ${view.plots(timeline.stateAt(0)).map(line)}
      </svg>
      ${ticks('differences', differing)} ${ticks('ran', thinned(ran, gap / MARK_PIXELS))}
      <div class="pins">${spaced(pinsOf(slice, differing), gap).map(mark)}</div>
      <div class="marks">${spaced(marksOf(slice, Math.ceil(gap)), gap).map(mark)}</div>
    `;
  }
}

/** The first mark of each kind in each stretch of turns, the most telling kinds first. */
function marksOf({ branch: { timeline }, view, movesLeft }: Slice, stretch: number): Mark[] {
  const { game, ready } = timeline;
  const starts = Array.from({ length: Math.ceil(ready / stretch) }, (_, index) => index * stretch + 1);
  const marks = Object.entries(view.markIcons).flatMap(([kind, name]) =>
    starts
      .flatMap(
        (start) =>
          timeline.firstMarked(markBit(game, kind), start, Math.min(start + stretch - 1, ready)) ?? [],
      )
      .map((turn) => ({ turn, name, label: game.marks[kind]! })),
  );
  const wasted = starts.flatMap((start) => movesLeft?.wasted[countUpTo(movesLeft.wasted, start - 1)] ?? []);
  return [...marks, ...wasted.map((turn): Mark => ({ turn, name: 'undo', label: 'Wasted move' }))];
}

/** What the program did, and the bookmarks. They go above the game's own marks, and so hide none. */
function pinsOf({ branch, run, reach, difference }: Slice, differing: readonly number[]): Mark[] {
  const stopped = run?.verdict.stopped;
  return [
    ...(stopped && stopped.turn <= reach
      ? [
          {
            turn: Math.min(stopped.turn + 1, reach),
            name: 'skull',
            label: `Your program ${run.ending}`,
          } as const,
        ]
      : []),
    ...differing.map((turn): Mark => ({
      turn,
      name: 'warning',
      label: difference,
    })),
    ...branch.bookmarks.map(({ turn, note }): Mark => ({
      turn,
      name: 'bookmark',
      label: note || 'Bookmark',
    })),
  ];
}

/** The marks that have room. One that would overlap an earlier one gives way to it. */
function spaced(marks: readonly Mark[], gap: number): Mark[] {
  const kept: Mark[] = [];
  for (const mark of marks) if (kept.every(({ turn }) => Math.abs(turn - mark.turn) >= gap)) kept.push(mark);
  return kept;
}

/** Turns that are in order, less those within `gap` of the one before. */
function thinned(turns: Iterable<number>, gap: number): number[] {
  const kept: number[] = [];
  for (const turn of turns) if (turn - (kept.at(-1) ?? -Infinity) >= gap) kept.push(turn);
  return kept;
}
