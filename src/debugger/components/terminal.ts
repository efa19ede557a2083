import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { printable } from '../../core/words.ts';

/** The end of a terminal's text, for a turn that has no board to show. */
export function terminal(text: string): TemplateResult {
  const showEnd = (box: Element | undefined): void =>
    queueMicrotask(() => box?.scrollTo(0, box.scrollHeight));
  return html`<div class="terminal">
    <samp role="log" aria-live="off" aria-label="Terminal" tabindex="0" ${ref(showEnd)}
      >${printable(text)}</samp
    >
  </div>`;
}
