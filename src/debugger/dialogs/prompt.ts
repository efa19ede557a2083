import { html, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { InputError } from '../../core/input-error.ts';
import { capitalise } from '../../core/words.ts';
import { Panel } from '../panel.ts';
import type { Prompt } from '../store.ts';

@customElement('caverun-prompt')
export class PromptForm extends Panel {
  @property({ attribute: false }) prompt!: Prompt;
  @state() private error = '';
  @query('input') private input!: HTMLInputElement;

  protected override render(): TemplateResult {
    return html`<form @submit=${(event: Event) => this.submit(event)}>
      <label class="field"
        >${this.prompt.label}
        <input
          type="text"
          .value=${this.prompt.value}
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
        />
      </label>
      <p class="error" role="alert">${this.error}</p>
      <div class="buttons"><button class="primary">Save</button></div>
    </form>`;
  }

  protected override firstUpdated(): void {
    this.input.focus();
    this.input.select();
  }

  private submit(event: Event): void {
    event.preventDefault();
    try {
      this.prompt.submit(this.input.value.trim());
      this.store.set({ dialog: undefined });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.error = capitalise(error.message);
    }
  }
}
