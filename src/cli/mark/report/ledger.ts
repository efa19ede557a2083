import type { Loss } from '../../../check/marks.ts';
import type { Mistake } from '../../../check/mistakes/mistake.ts';
import { html, type Markup } from './html.ts';

const REASONS: Readonly<Record<Loss['reason'], string>> = {
  'wrong output': 'Wrong output',
  'bad ending': 'Half: right output, but a crash or no ending',
  'not run': 'Not run, as its stage kept hanging',
  slip: 'A slip, charged once',
};

/** The sum behind a mark, for anyone to check by hand. */
export function ledger(lost: readonly Loss[], mistakes: readonly Mistake[], mark: number): Markup {
  const line = ({ title, stage, reason, cost, input, turn, mistake }: Loss): Markup =>
    html`<tr>
      <td>${stage}</td>
      <th scope="row">
        ${
          input === undefined
            ? title
            : html`<details>
                <summary>${title}</summary>
                <pre tabindex="0">${input.trimEnd()}</pre>
              </details>`
        }
      </th>
      <td>
        ${REASONS[reason]}${turn !== undefined && `, at turn ${turn}`}
        ${mistake !== undefined && html`(<a href="#${encodeURIComponent(mistakes[mistake]!.id)}">mistake ${mistake + 1}</a>)`}
      </td>
      <td class="amount">−${cost.toFixed(2)}</td>
    </tr>`;
  const total = (label: string, marks: number): Markup =>
    html`<tr class="sum">
      <td></td>
      <th scope="row" colspan="2">${label}</th>
      <td class="amount">${marks.toFixed(2)}</td>
    </tr>`;
  return html`<section id="the-sum">
    <h2>How the mark adds up</h2>
    <table class="ledger">
      <thead>
        <tr>
          <th>Stage</th>
          <th>Case</th>
          <th>Why</th>
          <th class="amount">Marks</th>
        </tr>
      </thead>
      <tbody>
        ${total('Full marks', 100)} ${lost.map(line)} ${total('The mark', mark)}
      </tbody>
    </table>
  </section>`;
}
