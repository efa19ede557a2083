import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { icon } from '../icons.ts';
import type { Job } from '../jobs.ts';
import type { Notice } from '../notices.ts';
import { Panel } from '../panel.ts';

/** Notices, and the progress of long jobs. */
@customElement('caverun-status')
export class Status extends Panel {
  protected override render(): TemplateResult {
    const { notices, jobs, view } = this.store;
    const notice = (each: Notice): TemplateResult =>
      html`<div class="toast" role=${each.isWarning ? 'alert' : nothing}>
        ${each.isWarning ? icon('warning') : nothing} <span>${each.text}</span>
        ${each.action ? html`<button @click=${() => each.action?.run()}>${each.action.label}</button>` : nothing}
        <button class="square quiet" aria-label="Dismiss" @click=${() => notices.dismiss(each)}>
          ${icon('close')}
        </button>
      </div>`;
    const job = ({ label, progress, cancel }: Job): TemplateResult =>
      html`<div class="toast job">
        <span>${label}</span> <progress aria-label=${label} value=${progress ?? nothing}></progress>
        ${cancel ? html`<button @click=${cancel}>Cancel</button>` : nothing}
      </div>`;
    return html`<div role="status">
        ${notices.all.map(notice)} <span class="unseen">${view.announcement}</span>
      </div>
      ${jobs.running.map(job)}`;
  }
}
