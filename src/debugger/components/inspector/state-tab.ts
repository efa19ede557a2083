import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { sameValue } from '../../../core/defaults/plain-data.ts';
import type { FullGame } from '../../../core/game/full-game.ts';
import { count } from '../../../core/words.ts';
import { upTo, type Examined } from '../../state/examine.ts';
import { rulesOf, turnOf } from '../../state/selectors.ts';
import type { State } from '../../state/state.ts';
import { icon } from '../../views/icons.ts';
import { fieldName } from '../../views/plain/view.ts';
import { styled } from '../connected.ts';
import panel from '../panel.css?inline';
import own from './state-tab.css?inline';
import { Tab } from './tab.ts';
import { change, listedKeys } from './value-rows.ts';

const LONGEST_PREVIEW = 28;

interface Slice extends Pick<State, 'step' | 'breakpoints'> {
  readonly game: FullGame;
  readonly turn: Examined;
}
type Data = Readonly<Record<string, unknown>>;

/** The snapshot as a tree, which opens wherever this turn changed it. */
@customElement('caverun-state-tab')
export class StateTab extends Tab<Slice> {
  static override styles = styled(panel, own);

  /** The paths that someone has opened or closed. */
  @state() private chosen: Readonly<Record<string, boolean>> = {};

  protected select(state: State): Slice {
    return {
      game: rulesOf(state),
      turn: turnOf(state),
      step: state.step,
      breakpoints: state.breakpoints,
    };
  }

  protected draw({ game, turn, step }: Slice): TemplateResult {
    const { before, after } = upTo(turn, step);
    // A flat state packs its fields, so its game spells them out.
    const [old, now] = game.flat ? [game.explain.state(before), game.explain.state(after)] : [before, after];
    return html`<table class="state" aria-label="State">
      <thead>
        <tr>
          <th>Field</th>
          <th>Value</th>
          <th>Changes, watch</th>
        </tr>
      </thead>
      <tbody>
        ${this.rows([], now as Data, old as Data)}
      </tbody>
    </table>`;
  }

  private rows(path: readonly string[], now: Data, old: Data): unknown[] {
    const { listed, others } = listedKeys(now, old);
    const rest = html`<tr>
      <td colspan="3" class="empty">and ${count(others, 'other')}</td>
    </tr>`;
    return [
      ...listed.map((key) => this.row([...path, key], now[key], old[key], !sameValue(now[key], old[key]))),
      others > 0 ? rest : nothing,
    ];
  }

  private row(path: readonly string[], value: unknown, old: unknown, isChanged: boolean): TemplateResult {
    const { game, breakpoints } = this.slice;
    const field = path.join('.');
    const name = fieldName(field);
    const isNested = !game.flat && isData(value);
    const isOpen = isNested && (this.chosen[field] ?? isChanged);
    const label = fieldName(path.at(-1)!);
    const opener = html`<button
      class="quiet opener"
      aria-expanded=${isOpen}
      @click=${() => (this.chosen = { ...this.chosen, [field]: !isOpen })}
    >
      ${icon('next')}${label}
    </button>`;
    const breakpoint = { kind: 'field', field } as const;
    const shown = game.flat
      ? spelt(value as string | string[], old as string | string[])
      : isNested || !isChanged
        ? preview(value)
        : change(preview(old), preview(value));
    return html`<tr class=${isChanged ? 'changed' : nothing}>
        <th scope="row" style="--depth: ${path.length - 1}">${isNested ? opener : label}</th>
        <td>${isOpen ? nothing : shown}</td>
        <td>
          <div class="buttons small">
            ${this.jumps(breakpoint, (way) => `${way} change of ${name}`)}${this.watchBox(breakpoints, breakpoint, `Watch ${name}`, true)}
          </div>
        </td>
      </tr>
      ${isOpen ? this.rows(path, value, isData(old) ? old : {}) : nothing}`;
  }
}

function isData(value: unknown): value is Data {
  return typeof value === 'object' && value !== null;
}

function preview(value: unknown): string {
  if (!isData(value))
    return typeof value === 'string'
      ? JSON.stringify(value)
      : value === undefined
        ? 'none'
        : String(value as number);
  const json = JSON.stringify(value);
  return json.length <= LONGEST_PREVIEW
    ? json
    : count(Object.keys(value).length, Array.isArray(value) ? 'item' : 'field');
}

/** A field in the game's own words: some text, or a set with what it gained and lost. */
function spelt(value: string | readonly string[], old: string | readonly string[]): unknown {
  if (typeof value === 'string') return value === old ? value : change(String(old), value);
  const [added, removed] = [
    value.filter((item) => !old.includes(item)),
    [old].flat().filter((item) => !value.includes(item)),
  ];
  return html`<details>
      <summary>${value.length}</summary>
      ${value.join(' ')}
    </details>
    ${added.length > 0 ? html`<ins>+ ${added.join(' ')}</ins>` : nothing}
    ${removed.length > 0 ? html`<del>− ${removed.join(' ')}</del>` : nothing}`;
}
