import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { icon } from '../icons.ts';
import type { Saves } from '../page/saves.ts';
import { Panel } from '../panel.ts';
import type { View } from '../store.ts';
import { keysList } from './keys.ts';
import './open.ts';
import './prompt.ts';
import './share.ts';

/** What only the debugger's own page has, and an element inside another page lacks. */
export interface PageServices {
  readonly html: string;
  readonly saves: Saves;
}

/** The one modal dialog, showing whatever the store asks for. */
@customElement('caverun-dialog')
export class Dialog extends Panel {
  @property({ attribute: false }) page: PageServices | undefined;

  protected override render(): TemplateResult {
    const { store } = this;
    const { dialog } = store.view;
    const [title, content] = dialog ? this.content(dialog) : ['', nothing];
    const close = (): void => store.set({ dialog: undefined });
    return html`<dialog
      class=${typeof dialog === 'string' ? dialog : 'prompt'}
      aria-labelledby="dialog-title"
      @cancel=${close}
      @mousedown=${(event: Event) => event.target === event.currentTarget && close()}
    >
      <div class="sheet">
        <div class="heading">
          <h2 id="dialog-title">${title}</h2>
          <button class="square quiet" aria-label="Close" @click=${close}>${icon('close')}</button>
        </div>
        ${keyed(dialog, content)}
      </div>
    </dialog>`;
  }

  protected override updated(): void {
    const element = this.querySelector('dialog')!;
    if (!this.store.view.dialog) element.close();
    else if (!element.open) element.showModal();
  }

  private content(dialog: NonNullable<View['dialog']>): [string, TemplateResult] {
    const { store, page } = this;
    switch (dialog) {
      case 'open':
        return ['Open a game', html`<caverun-open .store=${store} .saves=${page?.saves}></caverun-open>`];
      case 'share':
        return ['Keep and share', html`<caverun-share .store=${store} .page=${page?.html}></caverun-share>`];
      case 'keys':
        return ['Keyboard shortcuts', keysList(store)];
      default:
        return [dialog.title, html`<caverun-prompt .store=${store} .prompt=${dialog}></caverun-prompt>`];
    }
  }
}
