import { consume } from '@lit/context';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { InputError } from '../../../core/input-error.ts';
import { toFragment } from '../../../events/formats/link.ts';
import type { Workspace } from '../../../events/recording/workspace.ts';
import type { Services } from '../../effects/services.ts';
import type { Export } from '../../state/answers.ts';
import { sharedRecordingOf, startOfPlay, viewpointOf, workspaceOf } from '../../state/selectors.ts';
import { insideOf } from '../../state/source.ts';
import type { State } from '../../state/state.ts';
import { Connected, servicesContext, styled } from '../connected.ts';
import { card, cardStyles } from './cards.ts';

/** Chromium opens no longer address, and Firefox none of a mebibyte. */
const LONGEST_LINK = 2_000_000;
const LONGEST_IN_FIREFOX = 1_048_572;
const USUAL_FRAMES = 60;
const MOST_FRAMES = 500;

type Slice = { readonly workspace: Workspace; readonly hasSource: boolean; readonly hasRun: boolean };

@customElement('caverun-share')
export class ShareList extends Connected<Slice> {
  static override styles = styled(
    cardStyles,
    css`
      input[type='number'] {
        width: 90px;
      }
    `,
  );

  @consume({ context: servicesContext }) private services!: Services;
  @state() private link = '';
  @state() private remark = '';

  protected select(state: State): Slice {
    return { workspace: workspaceOf(state), hasSource: !!insideOf(state), hasRun: !!state.program?.run };
  }

  protected draw({ workspace, hasSource, hasRun }: Slice): TemplateResult {
    const file = (title: string, detail: string, what: Export): TemplateResult =>
      card(title, detail, () => this.send({ type: 'export', what }));
    const pageCards = [
      file(
        'Web page',
        `This moment and the debugger in one file that works offline${hasSource ? ". It holds your program's source, and its variables near the difference." : ''}`,
        { as: 'page' },
      ),
      card(
        'Copy link',
        `The game, turn, overlays and tile are all inside it${hasRun ? ". So is your program's output, but not its source or variables." : ''}`,
        () => void this.copyLink(),
      ),
    ];
    const link = html`<label class="field"
      >Link
      <input
        type="text"
        readonly
        .value=${this.link}
        @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
    /></label>`;
    return html`<ul class="cards">
        ${file('Recording', 'Every branch and bookmark, as .jsonl', { as: 'recording' })}
        ${file('Save as test', 'This branch under today\'s rules, for "caverun verify"', { as: 'test' })}
        ${file('Commands', "This branch's input, as .in", { as: 'commands' })}
        ${file('Output', 'What the terminal prints for it, as .out', { as: 'output' })}
        ${file('Picture', 'The board and its overlays, as SVG', { as: 'svg' })}
        ${file('PNG', 'The same, to paste into a message', { as: 'png' })}
        ${this.services.page ? pageCards : nothing}
      </ul>
      ${this.animation(workspace)} ${this.link ? link : nothing}
      <p class="remark" role="status">${this.remark}</p>`;
  }

  /** The range begins at the cursor, unless that would leave little to see. */
  private animation({ cursor, timeline }: Workspace): TemplateResult {
    const first = Math.min(cursor.turn, Math.max(timeline.length - USUAL_FRAMES + 1, startOfPlay(timeline)));
    const last = Math.min(first + USUAL_FRAMES - 1, timeline.length);
    const turn = (name: string, label: string, value: number): TemplateResult =>
      html`<label
        >${label} <input type="number" name=${name} required min="0" max=${timeline.length} value=${value}
      /></label>`;
    const submit = (event: Event): void => {
      event.preventDefault();
      const form = new FormData(event.target as HTMLFormElement);
      const [from = 0, to = 0] = [form.get('from'), form.get('to')].map(Number).sort((a, b) => a - b);
      this.remark = to - from < MOST_FRAMES ? '' : `A GIF holds at most ${MOST_FRAMES} turns.`;
      if (!this.remark) this.send({ type: 'export', what: { as: 'gif', from, to } });
    };
    return html`<form class="buttons" @submit=${submit}>
      <button title="The board and its overlays, at the speed of playback"><b>Animated GIF</b></button>
      ${turn('from', 'From turn', first)} ${turn('to', 'to turn', last)}
    </form>`;
  }

  private async copyLink(): Promise<void> {
    try {
      const link =
        this.services.page!.address +
        toFragment(sharedRecordingOf(this.store.states.value), viewpointOf(this.store.states.value));
      if (link.length > LONGEST_LINK) throw new InputError('This game is too long for a link.');
      this.link = link;
      this.remark = `${await copy(link)} ${adviceFor(link, this.services)}`;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.remark = `${error.message} Share the web page instead.`;
    }
  }
}

function adviceFor(link: string, { game, page }: Services): string {
  const anywhere = game ? `a page that has ${game.name}` : 'any Caverun page';
  // A link has no token, and without one the server keeps a game's code to itself.
  if (game && page?.server) return `To open it, paste it onto ${anywhere}.`;
  const hindrance =
    link.length > LONGEST_IN_FIREFOX ? 'It is too long for Firefox to open. There, or where' : 'Where';
  return `${hindrance} its address cannot be reached, paste the link onto ${anywhere}.`;
}

/** Says how it went. A browser may forbid it, or have no clipboard on a page without HTTPS. */
async function copy(text: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return 'Copied.';
  } catch {
    return 'Copy the link from the box.';
  }
}
