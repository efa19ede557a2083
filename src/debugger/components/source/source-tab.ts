import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Call, OutputLine, SourceLine, SuspectLine, TurnInside } from '../../../core/program/inside.ts';
import { count, printable, withCommas } from '../../../core/words.ts';
import type { Answer } from '../../../events/formats/questions.ts';
import { aboutLine, answerTo, turnInsideOf } from '../../state/source.ts';
import type { State } from '../../state/state.ts';
import { styled } from '../connected.ts';
import { Tab } from '../inspector/tab.ts';
import './code.ts';
import own from './source-tab.css?inline';
import './variables.ts';

interface Slice extends Pick<State, 'breakpoints'> {
  readonly inside: TurnInside | undefined;
  readonly suspects: readonly SuspectLine[] | undefined;
  readonly line: SourceLine | undefined;
  readonly ran: Answer | undefined;
}

/** The inside of someone's program at the cursor's turn. */
@customElement('caverun-source-tab')
export class SourceTab extends Tab<Slice> {
  static override styles = styled(own);

  protected select(state: State): Slice {
    const { line } = state.source;
    return {
      breakpoints: state.breakpoints,
      inside: turnInsideOf(state),
      suspects: answerTo(state, { about: 'suspects' })?.suspects,
      line,
      ran: answerTo(state, line && aboutLine(line)),
    };
  }

  protected draw({ inside, suspects = [], line }: Slice): TemplateResult {
    const suspect = (each: SuspectLine): TemplateResult =>
      html`<li>${this.link(each, `Line ${each.line}`)} ${each.reason}.</li>`;
    const section = (title: string, content: unknown, isOpen = false): TemplateResult =>
      html`<details ?open=${isOpen}>
        <summary>${title}</summary>
        ${content}
      </details>`;
    return html`<caverun-code></caverun-code>
      <div class="line">
        ${line ? this.lineBar(line) : html`<span class="empty">Select a line to mark the turns in which it ran.</span>`}
      </div>
      <div class="sections" aria-busy=${!inside}>
        ${
          suspects.length > 0
            ? section(
                'Where to look',
                html`<ul>
                  ${suspects.map(suspect)}
                </ul>`,
                true,
              )
            : nothing
        }
        ${inside?.remark ? html`<p class="note">${inside.remark}</p>` : nothing}
        ${section('Output', html`<div class="output">${inside?.output.map((each) => this.outputLine(each))}</div>`)}
        ${section('Functions called', this.outline(inside?.calls ?? []))}
        ${section('Variables', html`<caverun-variables></caverun-variables>`, true)}
      </div>`;
  }

  private lineBar(line: SourceLine): TemplateResult {
    const { ran, breakpoints } = this.slice;
    const label = `Line ${line.line} of ${line.file} runs`;
    const breakpoint = {
      kind: 'program',
      label,
      question: aboutLine(line),
      turns: ran?.turns ?? [],
    } as const;
    return html`<span title=${ran?.remark ?? nothing}
        >Line ${line.line} ${ran?.turns ? `ran in ${count(ran.turns.length, 'turn')}` : '…'}</span
      >
      ${this.jumps(breakpoint, (way) => `${way} turn that ran line ${line.line}`)}
      ${this.watchBox(breakpoints, breakpoint, 'Breakpoint')}`;
  }

  private link(line: SourceLine, text: string): TemplateResult {
    return html`<button
      class="link"
      title="${line.file}:${line.line}"
      @click=${() => this.send({ type: 'selectLine', line })}
    >
      ${text}
    </button>`;
  }

  /** A line that several calls printed goes to each in turn. */
  private outputLine({ text, printedBy }: OutputLine): TemplateResult {
    const next = (): SourceLine | undefined =>
      printedBy[(printedBy.findIndex(({ line }) => line === this.slice.line?.line) + 1) % printedBy.length];
    return html`<button
      class="quiet"
      title="Printed by line ${printedBy.map(({ line }) => line).join(', ')}"
      @click=${() => this.send({ type: 'selectLine', line: next() })}
    >
      <samp>${printable(text) || ' '}</samp>
    </button>`;
  }

  private outline(calls: readonly Call[]): TemplateResult {
    const entry = (call: Call): TemplateResult =>
      html`<li>
        ${this.link(call, call.name)} ${call.times > 1 ? `${withCommas(call.times)}×` : nothing}
        ${call.calls.length > 0 ? this.outline(call.calls) : nothing}
      </li>`;
    return html`<ul class="calls">
      ${calls.map(entry)}
    </ul>`;
  }
}
