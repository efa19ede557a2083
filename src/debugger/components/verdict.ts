import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { count, withCommas } from '../../core/words.ts';
import { RUNNING } from '../effects/program.ts';
import { countUpTo } from '../state/count-up-to.ts';
import type { ProgramRun } from '../state/program-run.ts';
import { authorOf, reachOf, runOf, standardOf, timelineOf, workspaceOf } from '../state/selectors.ts';
import type { State } from '../state/state.ts';
import { icon } from '../views/icons.ts';
import { Connected, styled } from './connected.ts';

interface Slice {
  readonly sentence: string;
  readonly isTrouble: boolean;
  /** The next turn with trouble in it. */
  readonly next: number | undefined;
}

/** What is wrong with the program, in the line that leads the page. */
@customElement('caverun-verdict')
export class VerdictLine extends Connected<Slice> {
  static override styles = styled(css`
    :host {
      display: block;
    }
    .banner {
      display: flex;
      align-items: center;
      gap: 10px;
      min-height: 40px;
      padding: 4px 12px;
      border-bottom: 1px solid var(--line);
      background: var(--panel);
      box-shadow: inset 4px 0 var(--danger);
    }
    .agrees {
      box-shadow: inset 4px 0 var(--good);
    }
    p {
      flex: 1;
      font-weight: 600;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    button {
      font-size: 13px;
    }
  `);

  protected select(state: State): Slice {
    const run = runOf(state);
    const { turn } = workspaceOf(state).cursor;
    const turns = run?.troubledTurns ?? [];
    const next = turns[countUpTo(turns, turn)] ?? turns[0];
    const trouble = run && troubleOf(run, authorOf(state), standardOf(state));
    return {
      sentence: trouble ?? agreementOf(state),
      isTrouble: trouble !== undefined,
      next: next === undefined || next === turn || next > reachOf(state) ? undefined : next,
    };
  }

  protected draw({ sentence, isTrouble, next }: Slice): TemplateResult {
    const go = html`<button @click=${() => this.send({ type: 'seek', turn: next! })}>
      Go to turn ${withCommas(next ?? 0)}
    </button>`;
    return html`<div class="banner ${isTrouble ? '' : 'agrees'}">
      ${icon(isTrouble ? 'warning' : 'flag')}
      <p role="status">${sentence}</p>
      ${next === undefined ? nothing : go}
    </div>`;
  }
}

/** The rest of the diagnosis, and what the program wrote to standard error. */
@customElement('caverun-evidence')
export class Evidence extends Connected<{ run: ProgramRun | undefined }> {
  static override styles = styled(css`
    :host {
      display: block;
      flex: none;
    }
    div {
      display: grid;
      grid-template-columns: 100%;
      gap: 6px;
      padding: 10px 12px;
      border-bottom: 1px solid var(--line);
      font-size: 13px;
      overflow-wrap: anywhere;
    }
    /* A wrong space is a difference too. */
    p {
      white-space: pre-wrap;
    }
    .printed {
      max-height: 180px;
      overflow: auto;
      font-size: 11.5px;
    }
  `);

  protected select(state: State): { run: ProgramRun | undefined } {
    return { run: state.program?.run };
  }

  protected draw({ run }: { run: ProgramRun | undefined }): unknown {
    const { details = [], stderr } = run?.verdict ?? {};
    const sentences = [...details, ...(run?.ending ? [`It ${run.ending}.`] : [])];
    const errors = html`<h3>Standard error</h3>
      <samp class="printed" tabindex="0">${stderr?.trimEnd()}</samp>`;
    if (sentences.length === 0 && !stderr) return nothing;
    return html`<div>
      ${sentences.map((sentence) => html`<p>${sentence}</p>`)} ${stderr ? errors : nothing}
    </div>`;
  }
}

function troubleOf(
  { verdict, disagreements, ending }: ProgramRun,
  author: string,
  standard: string,
): string | undefined {
  const { diagnosis, turn } = verdict;
  if (diagnosis) return turn === undefined ? diagnosis : `Turn ${withCommas(turn)}: ${diagnosis}`;
  if (ending) return `${author} ${ending}.`;
  return disagreements.size > 0
    ? `${author} differs from ${standard} at ${count(disagreements.size, 'turn')}.`
    : undefined;
}

/** Claims no more than the last run was given. */
function agreementOf(state: State): string {
  const reach = reachOf(state);
  if (reach < 0) return RUNNING in state.jobs ? `${RUNNING}…` : 'Your program has not been run.';
  const extent = reach < timelineOf(state).length ? `as far as turn ${withCommas(reach)}` : 'at every turn';
  return `Your program agrees with ${standardOf(state)} ${extent}.`;
}
