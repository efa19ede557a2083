import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { hasTimeline, isPlayable, runOf, workspaceOf } from '../state/selectors.ts';
import { isInSource } from '../state/source.ts';
import type { State } from '../state/state.ts';
import own from './app.css?inline';
import './branches.ts';
import './caption.ts';
import './comparison.ts';
import { Connected, Size, styled } from './connected.ts';
import './controls.ts';
import './dialogs/dialog.ts';
import './editor.ts';
import './gauges.ts';
import './inspector/inspector.ts';
import './lab.ts';
import { layoutFor, sideFor } from './layout.ts';
import './log.ts';
import './program-stage.ts';
import './stage.ts';
import './status.ts';
import './switches.ts';
import './timeline.ts';
import './toolbar.ts';
import './verdict.ts';

interface Slice extends Pick<State, 'mode'> {
  readonly canPlay: boolean;
  readonly isOpen: boolean;
  readonly details: boolean;
  readonly isInTime: boolean;
  readonly hasProgram: boolean;
  readonly hasBranches: boolean;
  readonly hasCode: boolean;
}

const when = (condition: boolean, content: unknown): unknown => (condition ? content : nothing);

/** Lays the components out. */
@customElement('caverun-app')
export class App extends Connected<Slice> {
  static override styles = styled(own);

  /** Leaves out the toolbar, the log and the inspector. */
  @property({ type: Boolean }) compact = false;
  private readonly size = new Size(this, () => this);

  protected select(state: State): Slice {
    return {
      isOpen: state.game.id > 0,
      mode: state.mode,
      details: state.details === true,
      hasCode: isInSource(state),
      canPlay: isPlayable(state),
      isInTime: hasTimeline(state),
      hasProgram: state.mode === 'play' && (state.program !== undefined || runOf(state) !== undefined),
      hasBranches: workspaceOf(state).recording.branches.length > 1,
    };
  }

  protected draw(slice: Slice): TemplateResult {
    const { isOpen, mode, isInTime, hasProgram, hasBranches, hasCode } = slice;
    if (!isOpen) return html`<caverun-status></caverun-status>`;
    const { width, height } = this.size;
    const side = sideFor(width, hasCode && !this.compact);
    const {
      name,
      leastBoard,
      stage = 0,
    } = layoutFor(width, height, hasProgram || mode === 'compare' ? 2 : 1, side);
    const details = slice.details && !this.compact;
    const log = when(details && isInTime, html`<caverun-log role="region" aria-label="Log"></caverun-log>`);
    const toolbar = when(!this.compact, html`<caverun-toolbar></caverun-toolbar>`);
    const evidence = when(hasProgram, html`<caverun-evidence></caverun-evidence>`);
    const classes = { app: true, [name]: true, bare: !details && mode === 'play' && !hasProgram };

    return html`<div
        class=${classMap(classes)}
        style="--least: ${leastBoard}px; --stage: ${stage}px; --side: ${side}px"
      >
        <header>
          ${when(name !== 'beside', toolbar)} ${when(hasProgram, html`<caverun-verdict></caverun-verdict>`)}
          ${when(name === 'one-column', evidence)}
        </header>
        <main>${this.main(slice)}</main>
        ${when(isInTime, html`<caverun-timeline role="region" aria-label="Timeline" ?narrow=${name === 'beside' || width < 700}></caverun-timeline>`)}
        <aside aria-label="Inspector">
          <div class="panels">
            ${when(name === 'beside', toolbar)} ${when(name !== 'one-column', evidence)}
            ${when(isInTime && hasBranches, html`<caverun-branches></caverun-branches>`)}
            ${mode === 'play' ? nothing : PANELS[mode]}
            ${when(isInTime && !hasCode, html`<caverun-switches role="group" aria-label="Overlays"></caverun-switches>`)}
            ${when(mode === 'play' && details, html`<caverun-inspector></caverun-inspector>`)}
            ${name === 'three-columns' || (hasCode && name === 'two-columns') ? nothing : log}
          </div>
          <caverun-status></caverun-status>
        </aside>
        ${name === 'three-columns' ? log : nothing}
      </div>
      <caverun-dialog></caverun-dialog>`;
  }

  private main({ mode, hasProgram, canPlay }: Slice): TemplateResult {
    if (mode !== 'play') return html`<div class="table">${BOARDS[mode]}</div>`;
    return html`${when(!hasProgram, html`<caverun-gauges></caverun-gauges>`)}
      <div class="table">
        ${hasProgram ? html`<caverun-program-stage></caverun-program-stage>` : html`<caverun-stage></caverun-stage>`}
      </div>
      <caverun-caption></caverun-caption>
      ${when(canPlay, html`<caverun-controls role="group" aria-label="Play"></caverun-controls>`)}`;
  }
}

const BOARDS = {
  edit: html`<caverun-editor></caverun-editor>`,
  lab: html`<caverun-lab></caverun-lab>`,
  compare: html`<caverun-comparison></caverun-comparison>`,
};

const PANELS = {
  edit: html`<caverun-editor-panel class="panel"></caverun-editor-panel>`,
  lab: html`<caverun-lab-panel class="panel"></caverun-lab-panel>`,
  compare: html`<caverun-compare-panel class="panel"></caverun-compare-panel>`,
};
