import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { capitalise } from '../../../core/words.ts';
import { insideOf } from '../../state/source.ts';
import type { State } from '../../state/state.ts';
import { Connected, styled } from '../connected.ts';
import '../source/source-tab.ts';
import './breakpoints-tab.ts';
import './state-tab.ts';
import './tile-tab.ts';
import './turn-tab.ts';

interface Slice extends Pick<State, 'tab'> {
  readonly tabs: readonly State['tab'][];
}

const CONTENTS: Readonly<Record<State['tab'], TemplateResult>> = {
  turn: html`<caverun-turn-tab></caverun-turn-tab>`,
  source: html`<caverun-source-tab></caverun-source-tab>`,
  tile: html`<caverun-tile-tab></caverun-tile-tab>`,
  state: html`<caverun-state-tab></caverun-state-tab>`,
  breakpoints: html`<caverun-breakpoints-tab></caverun-breakpoints-tab>`,
};
const ALL_TABS = Object.keys(CONTENTS) as State['tab'][];
const USUAL_TABS = ALL_TABS.filter((tab) => tab !== 'source');

@customElement('caverun-inspector')
export class Inspector extends Connected<Slice> {
  static override styles = styled(css`
    :host {
      display: flex;
      flex-direction: column;
      border-top: 1px solid var(--line);
    }
    [role='tablist'] {
      display: flex;
      border-bottom: 1px solid var(--line);
    }
    [role='tab'] {
      flex: auto;
      height: 36px;
      padding: 0;
      border: solid transparent;
      border-width: 0 0 2px;
      border-radius: 0;
      outline-offset: -2px;
      background: none;
      color: var(--muted);
    }
    [role='tab'][aria-selected='true'] {
      border-color: var(--accent);
      color: var(--text);
    }
    [role='tabpanel'] {
      display: flex;
      flex: 1;
      flex-direction: column;
      min-height: 0;
      overflow: hidden auto;
      outline-offset: -2px;
    }
  `);

  protected select(state: State): Slice {
    const tabs = insideOf(state) ? ALL_TABS : USUAL_TABS;
    return { tabs, tab: tabs.includes(state.tab) ? state.tab : 'turn' };
  }

  protected draw({ tab, tabs }: Slice): TemplateResult {
    const button = (name: State['tab']): TemplateResult =>
      html`<button
        id=${name}
        role="tab"
        aria-selected=${name === tab}
        aria-controls="content"
        tabindex=${name === tab ? 0 : -1}
        @click=${() => this.send({ type: 'set', settings: { tab: name } })}
      >
        ${capitalise(name)}
      </button>`;
    return html`
      <div role="tablist" aria-label="Inspector" @keydown=${(event: KeyboardEvent) => this.key(event)}>
        ${tabs.map(button)}
      </div>
      <div id="content" role="tabpanel" aria-labelledby=${tab} tabindex="0">${CONTENTS[tab]}</div>
    `;
  }

  private key(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const { tabs } = this.slice;
    const tab = tabs.at((tabs.indexOf(this.slice.tab) + by) % tabs.length)!;
    this.send({ type: 'set', settings: { tab } });
    this.shadowRoot?.getElementById(tab)?.focus();
  }
}
