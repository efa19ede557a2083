import { count, withCommas } from '../../../core/words.ts';
import { commentOn, type Gradebook, type Row, type SharedMistake } from '../gradebook.ts';
import { html, type Markup } from './html.ts';
import { bar, gradeOf, page, script } from './layout.ts';
import SORTING from './sorting.js?raw';

export interface Links {
  readonly student: (name: string) => string;
  /** The debugger, open at one of the commonest mistakes. */
  readonly mistake: (rank: number) => string;
}

export const COMMONEST = 12;

export function classPage(
  book: Gradebook,
  title: string,
  game: string,
  links: Links,
  doubts: string | undefined,
): string {
  const { rows, marks, averages, unmarked } = book;
  const figure = (value: number, label: string): Markup =>
    html`<div>
      <dt>${label}</dt>
      <dd>${withCommas(value)}</dd>
    </div>`;
  return page(
    `${title}: marks`,
    html`<main>
        <header>
          <p class="eyebrow">${game} marks</p>
          <h1>${title}</h1>
          <dl class="figures">
            ${figure(rows.length, 'Submissions')}
            ${averages && [figure(averages.mean, 'Mean'), figure(averages.median, 'Median')]}
            ${figure(rows.filter(({ mark }) => mark === 100).length, 'Full marks')}
            ${figure(rows.filter(({ mark, reason }) => reason && mark === 0).length, 'Could not be run')}
            ${unmarked.length > 0 && figure(unmarked.length, 'No mark')}
          </dl>
        </header>
        ${
          doubts &&
          html`<section>
            <h2>Look at these first</h2>
            <pre tabindex="0">${doubts}</pre>
          </section>`
        }
        <div class="pair">${spread(marks)} ${stageSummary(book)}</div>
        ${mistakes(book, links)} ${grid(book, links)}
      </main>
      ${script(SORTING)}`,
  );
}

function spread(marks: readonly number[]): Markup {
  const bands = Array.from(
    { length: 11 },
    (_, band) => marks.filter((mark) => Math.floor(mark / 10) === band).length,
  );
  const column = (amount: number, band: number): Markup =>
    html`<li
      style="--share: ${(amount / Math.max(...bands, 1)).toFixed(3)}"
      aria-label="${band === 10 ? '100' : `From ${10 * band} to under ${10 * band + 10}`}: ${count(amount, 'submission')}"
    >
      <b>${amount > 0 && amount}</b><i></i><span>${10 * band}</span>
    </li>`;
  return html`<section>
    <h2>Spread of marks</h2>
    <ol class="spread">
      ${bands.map(column)}
    </ol>
  </section>`;
}

function stageSummary({ rows: all, stages }: Gradebook): Markup | false {
  const rows = all.filter(({ mark }) => mark !== null);
  const line = (stage: string, index: number): Markup => {
    const grades = rows.map((row) => (row.stages[index] ? gradeOf(row.stages[index]) : 'none'));
    const amount = (grade: string): number => grades.filter((each) => each === grade).length;
    const parts = ['whole', 'most', 'some', 'none'].filter(amount);
    return html`<li>
      <span>Stage ${stage}</span><span class="quiet">${amount('whole')} of ${rows.length} complete</span>
      <span class="stack"
        >${parts.map((grade) => html`<i class="${grade}" style="flex: ${amount(grade)}">${amount(grade)}</i>`)}</span
      >
    </li>`;
  };
  return (
    stages.length > 1 &&
    html`<section>
      <h2>How far the class got</h2>
      <ol class="stages">
        ${stages.map(line)}
      </ol>
      <p class="key">
        <i class="whole">complete</i><i class="most">¾ or more</i><i class="some">less</i
        ><i class="none">nothing</i>
      </p>
    </section>`
  );
}

function mistakes(book: Gradebook, links: Links): Markup | false {
  const [all, marked] = [book.sharedMistakes(), book.marks.length];
  const item = ({ mistake, names, meanCost }: SharedMistake, rank: number): Markup =>
    html`<li>
      <div class="tally">
        <span><b>${names.length} of ${marked}</b></span
        >${bar(names.length / marked)}
      </div>
      <details>
        <summary>
          ${mistake.title}
          <span class="quiet"
            >${book.stages.length > 1 && `Stage ${mistake.stage} · `}costs
            ${meanCost}${names.length > 1 && ' on average'}</span
          >
        </summary>
        <p class="names">${names.map((name) => html`<a href="${links.student(name)}">${name}</a> `)}</p>
      </details>
      <a
        class="button"
        href="${rank < COMMONEST ? links.mistake(rank) : `${links.student(names[0]!)}#${encodeURIComponent(mistake.id)}`}"
        >Open in the debugger</a
      >
    </li>`;
  const items = all.map(item);
  const rest = items.slice(COMMONEST);
  return (
    all.length > 0 &&
    html`<section>
      <h2>Commonest mistakes</h2>
      <ol class="common">
        ${items.slice(0, COMMONEST)}
      </ol>
      ${
        rest.length > 0 &&
        html`<details class="more">
          <summary>${count(rest.length, 'rarer mistake')}</summary>
          <ol class="common">
            ${rest}
          </ol>
        </details>`
      }
    </section>`
  );
}

function grid({ rows, stages }: Gradebook, links: Links): Markup {
  const shown = stages.length > 1 ? stages : [];
  const line = (row: Row): Markup =>
    html`<tr>
      <th scope="row"><a href="${links.student(row.name)}">${row.name}</a></th>
      <td class="mark"><b>${row.mark ?? 'None'}</b>${row.mark !== null && bar(row.mark / 100)}</td>
      ${shown.map((_, index) => row.stages[index]).map((stage) => html`<td class="cell ${stage ? gradeOf(stage) : row.mark === 0 && 'none'}">${stage?.earned ?? row.mark ?? ''}</td>`)}
      <td class="comment ${row.reason && 'problem'}">${commentOn(row)}</td>
    </tr>`;
  const possible = (index: number): number | undefined =>
    rows.find((row) => row.stages[index])?.stages[index]!.possible;
  return html`<section>
    <h2>Submissions</h2>
    <div class="scroll">
      <table>
        <thead>
          <tr>
            <th aria-sort="ascending"><button>Name</button></th>
            <th><button>Mark</button></th>
            ${shown.map(
              (stage, index) =>
                html`<th class="cell">
                  <button>Stage ${stage} <small>of ${possible(index) ?? '?'}</small></button>
                </th>`,
            )}
            <th><button>Costliest mistake</button></th>
          </tr>
        </thead>
        <tbody>
          ${rows.map(line)}
        </tbody>
      </table>
    </div>
  </section>`;
}
