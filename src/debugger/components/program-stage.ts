import { customElement } from 'lit/decorators.js';
import type { Variables } from '../../core/program/inside.ts';
import { capitalise } from '../../core/words.ts';
import { RUNNING } from '../effects/program.ts';
import type { ProgramRun } from '../state/program-run.ts';
import { authorOf, reachOf, runOf, standardOf } from '../state/selectors.ts';
import { turnInsideOf } from '../state/source.ts';
import type { State } from '../state/state.ts';
import { arrayOverlay, type BoardArray } from '../views/array-overlay.ts';
import type { Drawing } from '../views/drawing.ts';
import { drawingOf, sightOf, tilesOf, type Sight } from '../views/scenes.ts';
import { Connected, styled } from './connected.ts';
import own from './sides.css?inline';
import { type Side, sideBySide } from './sides.ts';
import { dropOn } from './stage.ts';

interface Slice extends Sight {
  readonly run: ProgramRun | undefined;
  readonly reach: number;
  readonly author: string;
  readonly standard: string;
  readonly isRunning: boolean;
  readonly array: BoardArray | undefined;
  readonly variables: Variables | undefined;
}

/** What a program printed, beside what the rules print. */
@customElement('caverun-program-stage')
export class ProgramStage extends Connected<Slice> {
  static override styles = styled(own);

  protected select(state: State): Slice {
    return {
      ...sightOf(state),
      run: runOf(state),
      reach: reachOf(state),
      author: authorOf(state),
      standard: standardOf(state),
      isRunning: RUNNING in state.jobs,
      array: state.source.overlay,
      variables: state.source.overlay && turnInsideOf(state)?.variables,
    };
  }

  protected draw(slice: Slice): unknown {
    const { view, turn, author, run } = slice;
    const board = drawingOf(slice);
    const lines =
      run?.verdict.turn === turn.number && turn.number <= slice.reach ? run.verdict.lines : undefined;
    const rules = {
      title: capitalise(slice.standard),
      label: 'Board',
      output: turn.output,
      line: lines?.expected,
      board,
      drop: dropOn(board),
    };
    return sideBySide(
      view.game,
      { title: author, label: author, line: lines?.actual, ...programSide(slice) },
      rules,
    );
  }
}

function programSide(slice: Slice): Pick<Side, 'output' | 'board'> {
  const { view, turn, run, reach, isRunning, array, variables } = slice;
  const absent = (why: string): Pick<Side, 'output' | 'board'> => ({ output: '', board: why });
  if (!run || turn.number > reach) return absent(isRunning ? 'Running…' : 'It was not given these commands.');
  const { stopped } = run.verdict;
  const printed = run.disagreements.get(turn.number);
  const stop = stopped && turn.number > stopped.turn ? `It ${run.ending}.` : undefined;
  if (run.verdict.refusal !== undefined) return absent(run.verdict.refusal.trimEnd());
  if (stop && !printed) return absent(stop);

  const output = printed ?? turn.output;
  if (output.board === undefined && turn.output.board !== undefined)
    return { output, board: stop ?? 'It printed no board.' };
  // Only what it printed is known, so there are no steps, no overlays and no whole truth.
  const { scene } = drawingOf({ ...slice, step: undefined, truth: false, hint: undefined });
  const picture = output.board ?? run.wrongBoardAt(turn.number);
  const tiles = picture === undefined ? {} : tilesOf(view.game, picture);
  const board: Drawing = {
    view,
    overlays: array ? [arrayOverlay(array, variables)] : [],
    scene: { ...scene, ...tiles, turn: { ...scene.turn, moments: [] } },
  };
  const isAtFault = run.verdict.turn === turn.number && run.verdict.lines?.actual !== undefined;
  return { output: printed ?? (isAtFault ? output : `Agrees with ${slice.standard}.`), board };
}
