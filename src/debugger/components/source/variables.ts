import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { sameValue } from '../../../core/defaults/plain-data.ts';
import type { Grid } from '../../../core/grid.ts';
import {
  isCompound,
  nameOfPath,
  type Path,
  type TurnInside,
  valueAt,
  valueText,
  type Write,
} from '../../../core/program/inside.ts';
import { count, printable } from '../../../core/words.ts';
import type { Answer } from '../../../events/formats/questions.ts';
import { countUpTo } from '../../state/count-up-to.ts';
import { rulesOf, turnOf } from '../../state/selectors.ts';
import { answerTo, turnInsideOf } from '../../state/source.ts';
import type { State } from '../../state/state.ts';
import { boardArraysIn, elementAt, labelOf } from '../../views/array-overlay.ts';
import { icon } from '../../views/icons.ts';
import { styled, valueOf } from '../connected.ts';
import table from '../inspector/state-tab.css?inline';
import { Tab } from '../inspector/tab.ts';
import { change, listedKeys } from '../inspector/value-rows.ts';
import own from './variables.css?inline';

const LONGEST_PREVIEW = 48;
/** On each side of the cursor. */
const LISTED_CHANGES = 4;

interface Slice extends Pick<State, 'breakpoints' | 'source' | 'tile'> {
  readonly turn: number;
  readonly grid: Grid;
  readonly inside: TurnInside | undefined;
  readonly history: Answer | undefined;
  readonly writes: Answer | undefined;
}

/** A program's variables as a tree, which opens wherever this turn changed it. */
@customElement('caverun-variables')
export class VariableTree extends Tab<Slice> {
  static override styles = styled(table, own);

  /** The paths that someone has opened or closed. */
  @state() private chosen: Readonly<Record<string, boolean>> = {};

  protected select(state: State): Slice {
    const { breakpoints, source, tile } = state;
    const { number, state: now } = turnOf(state);
    const { variable, writes } = source;
    return {
      breakpoints,
      source,
      tile,
      turn: number,
      grid: rulesOf(state).gridOf(now),
      inside: turnInsideOf(state),
      history: answerTo(state, variable && { about: 'history', ...variable }),
      writes: answerTo(state, writes?.turn === number ? { about: 'writes', ...writes } : undefined),
    };
  }

  protected draw({ inside, grid, tile, source: { overlay } }: Slice): unknown {
    if (!inside?.variables) return nothing;
    const arrays = boardArraysIn(inside.variables, grid);
    const array = overlay ?? arrays[0];
    const element = array && tile !== undefined ? elementAt(array, grid, tile) : undefined;
    const choice = html`<label class="over"
      >Lay over the board
      <select
        @change=${(event: Event) => this.send({ type: 'layOver', overlay: arrays.find((each) => labelOf(each) === valueOf(event)) })}
      >
        <option .selected=${!overlay}>Nothing</option>
        ${arrays.map((each) => html`<option .selected=${!!overlay && labelOf(each) === labelOf(overlay)}>${labelOf(each)}</option>`)}
      </select></label
    >`;
    return html`${arrays.length > 0 ? choice : nothing}
      ${
        element
          ? html`<table aria-label="The selected tile">
              ${this.row(element, 0, nameOfPath(element), true)}
            </table>`
          : nothing
      }
      <table aria-label="Variables">
        ${Object.keys(inside.variables).map((owner) => this.row([owner], 0, owner, true))}
      </table>`;
  }

  private row(path: Path, depth: number, label: string, opensAtFirst = false): TemplateResult {
    const { inside, source } = this.slice;
    const [value, old] = [valueAt(inside!.variables, path), valueAt(inside!.before, path)];
    const isChanged = old !== undefined && !sameValue(value, old);
    const key = `${depth} ${path.join()}`;
    const isOpen = isCompound(value) && (this.chosen[key] ?? (opensAtFirst || isChanged));
    const isSelected = source.variable?.path.join() === path.join();
    const opener = html`<button
      class="quiet opener"
      aria-expanded=${isOpen}
      @click=${() => (this.chosen = { ...this.chosen, [key]: !isOpen })}
    >
      ${icon('next')}${label}
    </button>`;
    const preview = (each: typeof value): string => printable(valueText(each, LONGEST_PREVIEW));
    const chooser = html`<button
      class="quiet value"
      title="The history of ${nameOfPath(path)}"
      aria-pressed=${isSelected}
      @click=${() => this.send({ type: 'selectVariable', path: isSelected ? undefined : path })}
    >
      ${isChanged && !isCompound(value) ? change(preview(old), preview(value)) : preview(value)}
    </button>`;
    // Of an array that is open only because it changed, the rest would bury the change.
    const { listed, others } = isOpen
      ? listedKeys(
          value,
          isCompound(old) ? old : value,
          Array.isArray(value) && !(key in this.chosen) && !opensAtFirst,
        )
      : { listed: [], others: 0 };
    const rest = html`<tr>
      <td colspan="2" style="--depth: ${depth + 1}" class="rest">
        <button class="link" @click=${() => (this.chosen = { ...this.chosen, [key]: true })}>
          ${count(others, 'other')}
        </button>
      </td>
    </tr>`;
    return html`<tr class=${isChanged && !isOpen ? 'changed' : nothing}>
        <th scope="row" style="--depth: ${depth}">${isCompound(value) ? opener : label}</th>
        <td>${isOpen || path.length === 1 ? nothing : chooser}</td>
      </tr>
      ${
        isSelected
          ? html`<tr>
              <td colspan="2">${this.story(path, isChanged)}</td>
            </tr>`
          : nothing
      }
      ${listed.map((each) => this.row([...path, each], depth + 1, Array.isArray(value) ? `[${each}]` : each))}
      ${others > 0 ? rest : nothing}`;
  }

  private story(path: Path, isChanged: boolean): TemplateResult {
    const { history, writes, turn, breakpoints, source } = this.slice;
    const { changes = [], turns = [] } = history ?? {};
    const name = nameOfPath(path);
    const breakpoint = {
      kind: 'program',
      label: `${name} changes`,
      question: { about: 'history', ...source.variable! },
      turns,
    } as const;
    const passed = countUpTo(turns, turn);
    const near = changes.slice(Math.max(passed - LISTED_CHANGES, 0), passed + LISTED_CHANGES);
    const write = (each: Write): TemplateResult =>
      html`<li>
        <button class="link" @click=${() => this.send({ type: 'selectLine', line: each })}>
          Line ${each.line}
        </button>
        changed ${nameOfPath(each.path)}: ${change(valueText(each.old), valueText(each.value))}
      </li>`;
    const asked = !writes
      ? 'Playing the turn again…'
      : writes.writes?.length
        ? html`<ul>
            ${writes.writes.map(write)}
          </ul>`
        : (writes.remark ?? 'No line of the program was seen to change it.');
    const asking = html`<button @click=${() => this.send({ type: 'askWrites', path })}>
      Which line changed this?
    </button>`;
    return html`<div class="story" role="group" aria-label="History of ${name}">
      ${isChanged ? (source.writes?.turn === turn ? html`<div role="status">${asked}</div>` : asking) : nothing}
      <div class="buttons">
        <span>${history ? count(changes.length, 'value') : 'Finding its history…'}</span>
        ${this.jumps(breakpoint, (way) => `${way} change of ${name}`)}
        ${this.watchBox(breakpoints, breakpoint, 'Watch')}
      </div>
      ${this.turnList(
        near.map((each) => ({ turn: each.turn, content: printable(valueText(each.value, LONGEST_PREVIEW)) })),
        turn,
      )}
      ${history?.remark ? html`<p class="empty">${history.remark}</p>` : nothing}
    </div>`;
  }
}
