import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { count } from '../../core/words.ts';
import { openEditor } from '../actions.ts';
import { exhibitsOn, openExhibit, SHELVES } from '../gallery.ts';
import { icon } from '../icons.ts';
import { openFile } from '../opening.ts';
import { openSave, type Saves, type Summary } from '../page/saves.ts';
import { Panel } from '../panel.ts';
import { VIEWS } from '../views.ts';

/** Files, new levels, earlier games and the gallery. */
@customElement('caverun-open')
export class OpenList extends Panel {
  @property({ attribute: false }) saves: Saves | undefined;
  @state() private earlier: readonly Summary[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    void this.list();
  }

  protected override render(): TemplateResult {
    const { store, saves } = this;
    const shelf = ([folder, title]: [string, string]): TemplateResult =>
      html`<details ?open=${folder !== 'rules'}>
        <summary>${title}</summary>
        <ul class="cards">
          ${exhibitsOn(folder).map(({ path, title, notes }) => html`<li>${card(title, notes, () => openExhibit(store, path))}</li>`)}
        </ul>
      </details>`;
    const saved = ({ id, title, turns, savedAt }: Summary): TemplateResult =>
      html`<li>
        ${card(title || 'Untitled', `${count(turns, 'turn')}, ${new Date(savedAt).toLocaleString()}`, () => void openSave(store, saves!, id))}
        <button
          class="square quiet"
          aria-label="Forget ${title}"
          title="Forget"
          @click=${() => void this.forget(id, title)}
        >
          ${icon('close')}
        </button>
      </li>`;
    return html`
      <label class="field"
        >A recording, an .in file, a terminal transcript or a Traffic board. You can also drop or paste one on
        the page.
        <input type="file" @change=${(event: Event) => this.pick(event)} />
      </label>
      <div class="buttons">
        ${VIEWS.map(({ game, editor }) => html`<button @click=${() => openEditor(store, editor.blank(), `New ${game.name} level`)}>New ${game.name} level</button>`)}
      </div>
      ${
        this.earlier.length > 0
          ? html`<details open>
              <summary>Your earlier games</summary>
              <ul class="cards">
                ${this.earlier.map(saved)}
              </ul>
            </details>`
          : nothing
      }
      ${Object.entries(SHELVES).map(shelf)}
    `;
  }

  private pick(event: Event): void {
    const [file] = (event.target as HTMLInputElement).files ?? [];
    if (!file) return;
    this.store.set({ dialog: undefined });
    void openFile(this.store, file);
  }

  private async list(): Promise<void> {
    // With no storage there is nothing to list. The first attempt to save says why.
    this.earlier = (await this.saves?.list().catch(() => [])) ?? [];
  }

  private async forget(id: string, title: string): Promise<void> {
    if (!confirm(`Forget "${title}"? This cannot be undone.`)) return;
    await this.saves?.forget(id);
    await this.list();
  }
}

export function card(title: string, detail: string | undefined, run: () => void): TemplateResult {
  return html`<button class="card" @click=${run}><b>${title}</b> <span>${detail}</span></button>`;
}
