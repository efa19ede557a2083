import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { actionButton, ACTIONS } from '../actions.ts';
import { icon } from '../icons.ts';
import { Panel, valueOf } from '../panel.ts';

@customElement('caverun-toolbar')
export class Toolbar extends Panel {
  protected override render(): TemplateResult {
    const { store } = this;
    const { recording } = store.cursor;
    const { mode } = store.view;
    const { lab } = store.gameView;
    const { canUndo, canRedo } = store.workspace;
    return html`
      <h1><span class="brand">${icon('gem')} Caverun</span> <span class="title">${recording.title}</span></h1>
      ${recording.branches.length > 1 ? this.branches() : nothing}
      <nav class="buttons" aria-label="Tools">
        ${canUndo || canRedo ? [ACTIONS.undo, ACTIONS.redo].map((action) => actionButton(store, action)) : nothing}
        ${actionButton(store, ACTIONS.open)} ${actionButton(store, ACTIONS.editor, mode === 'edit')}
        ${lab ? actionButton(store, { ...ACTIONS.lab, label: lab.label }, mode === 'lab') : nothing}
        ${actionButton(store, ACTIONS.compare, mode === 'compare')} ${actionButton(store, ACTIONS.share)}
        <button
          class="square"
          aria-label="Switch theme"
          title="Switch theme"
          @click=${() => this.dispatchEvent(new Event('theme'))}
        >
          ${icon('theme')}
        </button>
        ${actionButton(store, ACTIONS.keys)}
      </nav>
    `;
  }

  private branches(): TemplateResult {
    const { store } = this;
    const { recording, branch, turn } = store.cursor;
    return html`<div class="buttons branches">
      <select aria-label="Branch" @change=${(event: Event) => store.seek(turn, Number(valueOf(event)))}>
        ${recording.branches.map(({ name }, index) => html`<option value=${index} .selected=${index === branch}>${name}</option>`)}
      </select>
      ${branch > 0 ? [ACTIONS.renameBranch, ACTIONS.deleteBranch].map((action) => actionButton(store, action)) : nothing}
    </div>`;
  }
}
