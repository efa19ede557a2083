import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { capitalise } from '../../core/words.ts';
import { Matches } from '../matches.ts';
import { Panel } from '../panel.ts';
import type { View } from '../store.ts';
import { breakpointsTab } from './breakpoints-tab.ts';
import { stateTab } from './state-tab.ts';
import { tileTab } from './tile-tab.ts';
import { turnTab } from './turn-tab.ts';

const TABS: readonly View['tab'][] = ['turn', 'tile', 'state', 'breakpoints'];

@customElement('caverun-inspector')
export class Inspector extends Panel {
  private readonly tileChanges = new Matches(this, "Finding the tile's changes");

  protected override render(): TemplateResult {
    const { store } = this;
    const { tab } = store.view;
    const content = { turn: turnTab, tile: tileTab, state: stateTab, breakpoints: breakpointsTab }[tab];
    const button = (name: View['tab']): TemplateResult =>
      html`<button
        id="tab-${name}"
        role="tab"
        aria-selected=${name === tab}
        aria-controls="tab-content"
        tabindex=${name === tab ? 0 : -1}
        @click=${() => store.set({ tab: name })}
      >
        ${capitalise(name)}
      </button>`;
    return html`
      <div role="tablist" aria-label="Inspector" @keydown=${(event: KeyboardEvent) => this.key(event)}>
        ${TABS.map(button)}
      </div>
      <div id="tab-content" class="scroller" role="tabpanel" aria-labelledby="tab-${tab}" tabindex="0">
        ${content(store, this.tileChanges)}
      </div>
    `;
  }

  private key(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const tab = TABS.at((TABS.indexOf(this.store.view.tab) + by) % TABS.length)!;
    this.store.set({ tab });
    this.querySelector<HTMLElement>(`#tab-${tab}`)?.focus();
  }
}
