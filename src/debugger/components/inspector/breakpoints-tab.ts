import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { FullGame } from '../../../core/game/full-game.ts';
import type { Bookmark } from '../../../events/recording/recording.ts';
import type { Breakpoint } from '../../../events/timeline/breakpoints.ts';
import type { Examined } from '../../state/examine.ts';
import { rulesOf, turnOf, workspaceOf } from '../../state/selectors.ts';
import type { State } from '../../state/state.ts';
import { icon } from '../../views/icons.ts';
import { fieldName } from '../../views/plain/view.ts';
import { styled, valueOf } from '../connected.ts';
import panel from '../panel.css?inline';
import { buttons } from '../tool-button.ts';
import { TOOLS } from '../tools.ts';
import { Tab } from './tab.ts';

interface Slice extends Pick<State, 'breakpoints' | 'readonly'> {
  readonly game: FullGame;
  readonly turn: Examined;
  readonly bookmarks: readonly Bookmark[];
}

/** What to stop at, running either way, and the bookmarks. */
@customElement('caverun-breakpoints-tab')
export class BreakpointsTab extends Tab<Slice> {
  static override styles = styled(panel);

  protected select(state: State): Slice {
    const { breakpoints, readonly } = state;
    return {
      breakpoints,
      readonly,
      game: rulesOf(state),
      turn: turnOf(state),
      bookmarks: workspaceOf(state).branch.bookmarks,
    };
  }

  protected draw({ breakpoints, readonly, game, turn, bookmarks }: Slice): TemplateResult {
    const watched = (each: Breakpoint): unknown => {
      if (each.kind === 'program') return this.watchBox(breakpoints, each, each.label);
      if (each.kind === 'tile')
        return this.watchBox(breakpoints, each, `Tile ${game.gridOf(turn.state).label(each.tile)} changed`);
      return each.kind === 'field'
        ? this.watchBox(breakpoints, each, `Field ${fieldName(each.field)} changed`)
        : nothing;
    };
    const entry = ({ turn, note }: Bookmark): { turn: number; content: TemplateResult } => {
      const remove = html`<button
        class="square quiet"
        aria-label="Remove the bookmark at turn ${turn}"
        @click=${() => this.send({ type: 'removeBookmark', turn })}
      >
        ${icon('close')}
      </button>`;
      return { turn, content: html`<span>${note}</span> ${readonly ? nothing : remove}` };
    };
    return html`
      <h2>Stop when</h2>
      <div>
        ${Object.entries(game.marks).map(([mark, label]) => this.watchBox(breakpoints, { kind: 'mark', mark }, label))}
        ${breakpoints.map(watched)}
      </div>
      <label class="field"
        >A command or message holds
        <input
          type="text"
          .value=${breakpoints.find((each) => each.kind === 'text')?.text ?? ''}
          @input=${(event: Event) => this.send({ type: 'breakOnText', text: valueOf(event) })}
        />
      </label>
      <div class="buttons">${buttons(TOOLS.runBack, TOOLS.runOn)}</div>
      <p class="empty">Watch a tile or a field from its own tab. Playback stops at these too.</p>
      <h3>Bookmarks</h3>
      ${bookmarks.length > 0 ? this.turnList(bookmarks.map(entry), turn.number) : html`<p class="empty">None on this branch.</p>`}
    `;
  }
}
