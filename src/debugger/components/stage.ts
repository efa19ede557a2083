import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { State } from '../state/state.ts';
import type { Drawing } from '../views/drawing.ts';
import { drawingOf, handOf, type Sight, sightOf } from '../views/scenes.ts';
import './board.ts';
import type { Board } from './board.ts';
import { Connected, styled } from './connected.ts';
import own from './terminal.css?inline';
import { terminal } from './terminal.ts';

/** The game's board, at the cursor's turn. */
@customElement('caverun-stage')
export class Stage extends Connected<Sight> {
  static override styles = styled(own);

  protected select(state: State): Sight {
    return sightOf(state);
  }

  protected draw(sight: Sight): TemplateResult {
    const drawing = drawingOf(sight);
    const { view, scene } = drawing;
    if (view.screen && scene.characters.length === 0) return terminal(view.screen(scene.turn.after));
    return html`<caverun-board .drawing=${drawing} .drop=${dropOn(drawing)}></caverun-board>`;
  }
}

/** What a drag plays, in a game that is played by dragging. */
export function dropOn({ view: { controls } }: Drawing): Board['drop'] {
  return controls.drop && ((drag, state) => controls.drop?.(drag, handOf(state)));
}
