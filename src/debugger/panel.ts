import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { Subscription } from 'rxjs';
import type { Store } from './store.ts';

/** An element inside the debugger. They all share its shadow root, and so its styles and its ids. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** A part that draws again whenever the store changes. */
export class Panel extends Part {
  @property({ attribute: false }) store!: Store;
  private subscription: Subscription | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.subscription = this.store.changes.subscribe(() => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.subscription?.unsubscribe();
  }
}

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

export function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((each) => each !== item) : [...items, item];
}
