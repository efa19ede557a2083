import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import memoizeOne from 'memoize-one';
import { sameLine, type SourceFile, type SourceLine, type TurnInside } from '../../../core/program/inside.ts';
import { printable, withCommas } from '../../../core/words.ts';
import { workspaceOf } from '../../state/selectors.ts';
import { answerTo, insideOf, turnInsideOf } from '../../state/source.ts';
import type { State } from '../../state/state.ts';
import { Connected, styled } from '../connected.ts';
import own from './code.css?inline';

interface Slice {
  readonly files: readonly SourceFile[];
  readonly inside: TurnInside | undefined;
  readonly selected: SourceLine | undefined;
  readonly suspects: readonly SourceLine[] | undefined;
  /** Where the program broke down, if that was in this turn. */
  readonly crash: SourceLine | undefined;
  readonly isAtTrouble: boolean;
}

/** A program's source, with how often each line ran in the cursor's turn. */
@customElement('caverun-code')
export class Code extends Connected<Slice> {
  static override styles = styled(own);

  /** What the last scroll was for. */
  private shown: Partial<Slice> = {};
  private readonly highlighted = memoizeOne((files: readonly SourceFile[]) => files.map(linesOf));

  protected select(state: State): Slice {
    const { verdict } = state.program?.run ?? {};
    const isAtTrouble = verdict?.turn === workspaceOf(state).cursor.turn;
    return {
      files: insideOf(state)?.files ?? [],
      inside: turnInsideOf(state),
      selected: state.source.line,
      suspects: answerTo(state, { about: 'suspects' })?.suspects,
      crash: isAtTrouble ? verdict.fault : undefined,
      isAtTrouble,
    };
  }

  protected draw({ files, inside, selected, suspects = [], crash }: Slice): TemplateResult {
    const times = new Map(inside?.lines.map((each) => [idOf(files, each), each.times]));
    const row = (place: SourceLine, code: unknown): TemplateResult => {
      const id = idOf(files, place);
      const isSuspect = sameLine(place, crash) || suspects.some((each) => sameLine(each, place));
      return html`<div
        id=${id}
        role="option"
        class="${times.has(id) ? 'ran' : ''} ${isSuspect ? 'suspect' : ''}"
        aria-selected=${sameLine(place, selected)}
      >
        <i>${place.line}</i><b>${times.has(id) ? `${withCommas(times.get(id)!)}×` : nothing}</b
        ><code>${code}</code>
      </div>`;
    };
    return html`<div
      role="listbox"
      aria-label="Source"
      tabindex="0"
      aria-activedescendant=${selected ? idOf(files, selected) : nothing}
      @click=${(event: Event) => this.choose((event.target as Element).closest('[role=option]'))}
      @keydown=${(event: KeyboardEvent) => this.key(event)}
    >
      ${files.map(
        ({ file }, index) =>
          html`<div role="group" aria-label=${file}>
            <p aria-hidden="true">${file}</p>
            ${this.highlighted(files)[index]!.map((code, at) => row({ file, line: at + 1 }, code))}
          </div>`,
      )}
    </div>`;
  }

  /** A new turn goes to its trouble, or else to the first line that the last turn did not run. */
  protected override updated(): void {
    const [{ slice }, before] = [this, this.shown];
    const { files, inside, selected, suspects, crash, isAtTrouble } = slice;
    if (!inside) return;
    this.shown = slice;
    const isNew = (line: SourceLine): boolean => !before.inside?.lines.some((each) => sameLine(each, line));
    const trouble = isAtTrouble ? (crash ?? suspects?.[0]) : undefined;
    const target =
      selected !== before.selected
        ? selected
        : inside !== before.inside || (trouble && suspects !== before.suspects)
          ? (trouble ?? inside.lines.find(isNew) ?? inside.lines[0])
          : undefined;
    const [list, row] = [
      this.renderRoot.querySelector('[role=listbox]')!,
      target && this.shadowRoot!.getElementById(idOf(files, target)),
    ];
    if (!row) return;
    const isInView =
      row.offsetTop > list.scrollTop + row.offsetHeight &&
      row.offsetTop + row.offsetHeight < list.scrollTop + list.clientHeight;
    if (!isInView) list.scrollTop = row.offsetTop - list.clientHeight / 3;
  }

  private choose(row: Element | null): void {
    if (!row) return;
    const [file, line] = row.id.split('-').slice(1).map(Number) as [number, number];
    const place = { file: this.slice.files[file]!.file, line };
    this.send({ type: 'selectLine', line: sameLine(place, this.slice.selected) ? undefined : place });
  }

  private key(event: KeyboardEvent): void {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    const rows = [...this.renderRoot.querySelectorAll<HTMLElement>('[role=option]')];
    const selected = rows.findIndex((row) => row.ariaSelected === 'true');
    const top = (event.currentTarget as Element).scrollTop;
    this.choose((selected < 0 ? rows.find(({ offsetTop }) => offsetTop > top) : rows[selected + by]) ?? null);
  }
}

function idOf(files: readonly SourceFile[], { file, line }: SourceLine): string {
  return `line-${files.findIndex((each) => each.file === file)}-${line}`;
}

function linesOf({ text, tokens }: SourceFile): unknown[][] {
  const lines: unknown[][] = [[]];
  let done = 0;
  function add(to: number, kind?: string): void {
    for (const [index, piece] of printable(text.slice(done, to).replaceAll('\r', '')).split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (piece) lines.at(-1)!.push(kind ? html`<span class=${kind}>${piece}</span>` : piece);
    }
    done = to;
  }
  for (const [from, to, kind] of tokens) {
    add(from);
    add(to, kind);
  }
  add(text.length);
  return lines;
}
