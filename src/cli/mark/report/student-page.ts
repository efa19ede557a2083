import { gzipSync } from 'node:zlib';
import type { StageMark } from '../../../check/marks.ts';
import { count } from '../../../core/words.ts';
import { EMBED_ID } from '../../../events/formats/page.ts';
import { describeMismatch, PROGRAM_BESIDE_RULES } from '../../../events/verify/mismatch-text.ts';
import { mismatchOf } from '../../../references/beside-the-rules.ts';
import type { GameReference } from '../../../references/game-reference.ts';
import { mistakePage } from '../../mistakes/evidence.ts';
import { suspectText } from '../../mistakes/report.ts';
import type { Provenance, SubmissionResult } from '../gradebook.ts';
import { html, Markup } from './html.ts';
import { bar, gradeOf, page, script } from './layout.ts';
import { ledger } from './ledger.ts';
import VIEWER from './viewer.js?raw';

type Charged = SubmissionResult['mistakes'][number];

const SHOWN_DIGITS = 12;

/** Makes the pages to hand back. Each is one file, with nothing in it of the class, of anyone else or of a solution. */
export class StudentPages {
  /** The debugger's page before and after its game, which is the same for every mistake. */
  private debugger: Markup | undefined;

  constructor(private readonly reference: GameReference) {}

  async of({ name, mark, stages, mistakes, lost, problem, provenance }: SubmissionResult): Promise<string> {
    const cards: Markup[] = [];
    for (const [index, mistake] of mistakes.entries())
      cards.push(this.card(mistake, index, await this.gameOf(mistake)));
    const summary =
      problem?.reason ??
      (mistakes.length + lost.length === 0
        ? 'It played every case correctly.'
        : html`The tests found ${count(mistakes.length, 'mistake')}. The mark is 100 less
            <a href="#the-sum">the cost of each case lost</a>.`);
    return page(
      `${name}: ${mark === null ? 'no mark' : `${mark} of 100`}`,
      html`<main class="narrow">
          <header>
            <p class="eyebrow">${this.reference.game.name} marks</p>
            <h1>
              <span>${name}</span>
              <span class="total">${mark === null ? 'No mark' : html`${mark} <small>of 100</small>`}</span>
            </h1>
            <p class="${problem ? 'problem' : 'quiet'}">${summary}</p>
            ${provenance.file && origin(provenance)}
            ${stages.length > 1 && html`<dl class="figures">${stages.map(stageFigure)}</dl>`}
          </header>
          ${
            problem?.details &&
            html`<section>
              <h2>What the compiler said</h2>
              ${block(problem.details)}
            </section>`
          }
          ${cards} ${mark !== null && lost.length > 0 && ledger(lost, mistakes, mark)}
        </main>
        ${
          cards.length > 0 &&
          html`<dialog aria-label="The debugger" data-debugger="${this.debugger}">
              <form method="dialog"><button class="button">Back to the marks</button></form>
              <iframe title="The debugger"></iframe>
            </dialog>
            ${script(VIEWER)}`
        }`,
    );
  }

  private card(mistake: Charged, index: number, game: string): Markup {
    const { id, stage, title, cost, sentence, statement, source, code, input, files, turn, command } =
      mistake;
    const when =
      command === undefined
        ? 'Before any command'
        : command === ''
          ? 'At the end of input'
          : html`At turn ${turn}, command <code>${command}</code>`;
    const layout = { ...PROGRAM_BESIDE_RULES, isBrief: true };
    const mismatch = mismatchOf(this.reference, mistake);
    const given = [...Object.entries(files ?? {}), ['Input', input] as const];
    return html`<article id="${id}">
      <p class="eyebrow">
        <span>Mistake ${index + 1}${this.reference.stages.length > 1 && ` · stage ${stage}`}</span>
        <span class="cost">−${cost}</span>
      </p>
      <h2>${title}</h2>
      <p class="sentence">${when}: ${sentence}</p>
      ${source && block(`${source.file}:${source.line}:  ${code ?? ''}`)}
      ${statement && html`<p class="rule"><b>The rule.</b> ${statement}</p>`}
      ${mismatch && block(describeMismatch(mismatch, layout))}
      ${
        mistake.suspects.length > 0 &&
        html`<h3>Where to look</h3>
          ${block(mistake.suspects.map(suspectText).join('\n'))}`
      }
      <details>
        <summary>The game that shows it</summary>
        ${given.map(
          ([name, text]) =>
            html`<h3>${name}</h3>
              ${block(text)}`,
        )}
      </details>
      <button class="button" data-game="${game}">Open in the debugger</button>
    </article>`;
  }

  private async gameOf(mistake: Charged): Promise<string> {
    const whole = await mistakePage(this.reference, mistake);
    const opening = `id="${EMBED_ID}">`;
    const start = whole.lastIndexOf(opening) + opening.length;
    const end = whole.indexOf('<', start);
    this.debugger ??= new Markup(
      gzipSync(JSON.stringify([whole.slice(0, start), whole.slice(end)])).toString('base64'),
    );
    return whole.slice(start, end);
  }
}

function origin({ file, sourceHash = '', compiler }: Provenance): Markup {
  return html`<p class="quiet">
    The file is <code>${file}</code> (SHA-256
    ${sourceHash.slice(0, SHOWN_DIGITS)}…)${compiler && `, and the compiler is ${compiler}`}.
  </p>`;
}

function stageFigure(stage: StageMark): Markup {
  return html`<div class="${gradeOf(stage)}-bar">
    <dt>Stage ${stage.stage}</dt>
    <dd>${stage.earned} <small>of ${stage.possible}</small>${bar(stage.earned / stage.possible || 0)}</dd>
  </div>`;
}

function block(text: string): Markup {
  return html`<pre tabindex="0">${text.trimEnd()}</pre>`;
}
