import { changeBranches } from '../../events/recording/edits.ts';
import { withOutputs } from '../../events/recording/program-games.ts';
import type { Workspace } from '../../events/recording/workspace.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { jump, show } from './moving.ts';
import { tell } from './notices.ts';
import type { ProgramRun } from './program-run.ts';
import { startOfPlay } from './selectors.ts';
import type { Found, Notice, SaveSummary, Slot, State } from './state.ts';

export type Export =
  | { readonly as: 'recording' | 'test' | 'commands' | 'output' | 'page' | 'svg' | 'png' }
  | { readonly as: 'gif'; readonly from: number; readonly to: number }
  | { readonly as: 'text'; readonly extension: string; readonly text: string };

/** What effects report, and the requests that only they act on. */
export const ANSWERS = {
  tell: (state: State, { notice }: { notice: Notice }): void => tell(state, notice),

  dismiss(state: State, { text }: { text: string }): void {
    state.notices = state.notices.filter((notice) => notice.text !== text);
  },

  progressed({ jobs }: State, { job, share }: { job: string; share?: number }): void {
    jobs[job] = share;
  },

  finished({ jobs }: State, { job }: { job: string }): void {
    delete jobs[job];
  },

  cancel(_state: State, _details: { job: string }): void {},

  export(_state: State, _details: { what: Export }): void {},

  found(state: State, { search, found }: { search: keyof State['found']; found: Found }): void {
    state.found[search] = found;
    if (search === 'log' && state.log.jump) jump(state, { way: state.log.jump });
  },

  measured(state: State, measure: State['movesLeft'][number]): void {
    // Compare shows two timelines.
    state.movesLeft = [...state.movesLeft.slice(-1), { timeline: measure.timeline, along: measure.along }];
  },

  judgedLevel(state: State, { verdict }: { verdict: string | undefined }): void {
    state.levelVerdict = verdict;
  },

  attachProgram(state: State): void {
    state.program = { isLive: true };
  },

  attachModel(state: State, { name }: { name: string }): void {
    state.model = name;
  },

  /** This only fills in what was not known, so it is no step to undo. */
  answered({ game }: State, { timeline, outputs }: { timeline: Timeline; outputs: readonly string[] }): void {
    const { workspace } = game;
    if (workspace.timeline !== timeline) return;
    const { cursor } = workspace;
    game.workspace = workspace.amend(
      changeBranches(
        cursor,
        (branches) => (branches[cursor.branch]!.timeline = withOutputs(timeline, outputs)),
      ),
    );
  },

  ran(state: State, { run }: { run: ProgramRun }): void {
    const isFirst = state.program?.isLive && !state.program.run;
    state.program = { isLive: state.program?.isLive ?? false, run };
    // A game that has only been opened goes to where the trouble starts.
    const { workspace } = state.game;
    const [turn] = run.troubledTurns;
    if (
      isFirst &&
      turn !== undefined &&
      !workspace.changed &&
      !state.dialog &&
      workspace.timeline === run.timeline &&
      workspace.cursor.turn === startOfPlay(run.timeline)
    )
      show(state, workspace.seek(turn));
  },

  saved(state: State, { id, slot, workspace }: { id: number; slot: Slot; workspace: Workspace }): void {
    const game = [state.game, state.level].find((each) => each?.id === id);
    if (!game) return;
    if (game.slot && game.slot.id !== slot.id)
      tell(state, { text: 'This game was changed in another tab, so yours is saved as a copy.' });
    game.slot = slot;
    game.stored = workspace;
  },

  listedSaves(state: State, { saves }: { saves: SaveSummary[] }): void {
    state.saves = saves;
  },

  previewedSave({ saves }: State, { id, preview }: { id: string; preview: Workspace }): void {
    for (const save of saves) if (save.id === id) save.preview = preview;
  },
};
