import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { capitalise, withCommas } from '../../../core/words.ts';
import type { Breakpoint } from '../../../events/timeline/breakpoints.ts';
import { sameBreakpoint } from '../../state/looking.ts';
import type { Way } from '../../state/state.ts';
import { icon } from '../../views/icons.ts';
import { Connected } from '../connected.ts';

/** What the inspector's tabs share. A list that `follows` keeps its `current` entry in view. */
export abstract class Tab<Slice extends object> extends Connected<Slice> {
  private followed: string | undefined;

  protected override updated(): void {
    const entry = this.renderRoot.querySelector<HTMLElement>('.follows .current');
    if (entry?.textContent === this.followed) return;
    this.followed = entry?.textContent;
    // Measuring lays the page out, so it waits until the other components have drawn too.
    requestAnimationFrame(() => {
      const list = entry?.parentElement;
      if (!entry || !list) return;
      const lowest = entry.offsetTop + entry.offsetHeight - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), entry.offsetTop);
    });
  }

  /** A checkbox that sets or clears a breakpoint. */
  protected watchBox(
    all: readonly Breakpoint[],
    breakpoint: Breakpoint,
    label: string,
    isBare = false,
  ): TemplateResult {
    const isSet = all.some((each) => sameBreakpoint(each, breakpoint));
    return html`<label class="check" title=${label}>
      <input
        type="checkbox"
        .checked=${live(isSet)}
        @change=${() => this.send({ type: 'toggleBreakpoint', breakpoint })}
      />
      <span class=${isBare ? 'unseen' : nothing}>${label}</span>
    </label>`;
  }

  /** Buttons that run to a breakpoint, both ways. */
  protected jumps(breakpoint: Breakpoint, labelOf: (way: Way) => string): TemplateResult[] {
    return (['previous', 'next'] as const).map(
      (way) =>
        html`<button
          class="square"
          aria-label=${labelOf(way)}
          title=${capitalise(labelOf(way))}
          @click=${() => this.send({ type: 'runTo', breakpoints: [breakpoint], way })}
        >
          ${icon(way)}
        </button>`,
    );
  }

  /** Links to turns, which are in order. The current entry is the last at or before the cursor. */
  protected turnList(entries: readonly { turn: number; content: unknown }[], cursor: number): TemplateResult {
    const current = entries.findLast(({ turn }) => turn <= cursor);
    return html`<ul class="turns follows" style="--entries: ${entries.length}">
      ${entries.map(
        (entry) =>
          html`<li class=${entry === current ? 'current' : nothing}>
            <button
              class="link"
              aria-current=${entry === current}
              @click=${() => this.send({ type: 'seek', turn: entry.turn })}
            >
              Turn ${withCommas(entry.turn)}
            </button>
            ${entry.content}
          </li>`,
      )}
    </ul>`;
  }
}
