import { InputError } from '../../core/input-error.ts';
import { list, quote } from '../../core/words.ts';
import type { Viewpoint } from '../../events/formats/packed.ts';
import type { Verdict } from '../../events/formats/page.ts';
import { commonTurns, retitle } from '../../events/recording/edits.ts';
import type { Recording } from '../../events/recording/recording.ts';
import { Workspace } from '../../events/recording/workspace.ts';
import { enter, select } from './looking.ts';
import { show } from './moving.ts';
import { tell } from './notices.ts';
import { ProgramRun } from './program-run.ts';
import { isAt, placeOf, rulesOf, startOfPlay, workspaceOf } from './selectors.ts';
import type { OpenGame, Settings, State } from './state.ts';

/** Where a game can come from. */
export type Source =
  | { readonly kind: 'files'; readonly files: readonly File[] }
  /** A link, or anything that a file may hold. */
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'link'; readonly fragment: string }
  | { readonly kind: 'address'; readonly address: string }
  | { readonly kind: 'exhibit'; readonly path?: string }
  | { readonly kind: 'save'; readonly id: string }
  /** The outside game, from its start. */
  | { readonly kind: 'new' }
  | { readonly kind: 'puzzle'; readonly moves: number }
  | { readonly kind: 'recording'; readonly recording: Recording; readonly verdict?: Verdict };

export type Opened = Omit<OpenGame, 'workspace' | 'stored'> & {
  recording: Recording;
  viewpoint?: Viewpoint;
  verdict?: Verdict;
};

/** What a tab was doing, for a reload to go back to. */
export interface Session {
  game: Omit<OpenGame, 'id'>;
  level?: Omit<OpenGame, 'id'>;
  settings: Settings;
  tailing: boolean;
}

/** Puts a game in place of the open one. Nothing that was about the old one stays. */
export function open(state: State, game: OpenGame): void {
  state.notices = [];
  state.game = game;
  enter(state, 'play');
  show(state, game.workspace);
  state.level = state.hint = state.tile = undefined;
  state.program = state.program?.isLive ? { isLive: true } : undefined;
  state.compare = { files: {}, beyond: 0 };
  state.source = {};
  state.tab = 'turn';
  state.truth = false;
  state.breakpoints = [];
  state.log = {};
  state.found = {};
}

/** With no turn chosen, it is the first disagreement if there is one, and otherwise the start of play. */
function seekViewpoint(workspace: Workspace, { turn, branch }: Viewpoint): Workspace {
  const [{ timeline, disagreements }] = workspace.recording.branches;
  const [first] = disagreements.keys();
  return workspace.seek(turn ?? first ?? startOfPlay(timeline), branch);
}

function opened(state: State, { recording, viewpoint = {}, verdict, ...game }: Opened): void {
  const fatal =
    verdict?.stopped && recording.branches[0].disagreements.size === 0 ? verdict.stopped.turn + 1 : undefined;
  const workspace = seekViewpoint(Workspace.of(verdict ? { ...recording, byProgram: true } : recording), {
    ...viewpoint,
    turn: viewpoint.turn ?? fatal,
  });
  open(state, { ...game, workspace, stored: game.slot && workspace });
  state.tailing = game.origin === 'followed' && viewpoint.turn === undefined;
  state.overlays = viewpoint.overlays ?? state.overlays;
  state.truth = viewpoint.truth ?? false;
  select(state, { tile: viewpoint.tile });
  const { timeline, disagreements } = workspace.branch;
  if (verdict?.inside) state.tab = 'source';
  if (verdict) state.program = { isLive: false, run: new ProgramRun(timeline, disagreements, verdict) };
}

export const OPENING = {
  opened,

  /** Asks for a game, and takes a number for it. `opened` is the answer. */
  load(state: State, { source }: { source: Source; viewpoint?: Viewpoint }): void {
    state.lastId++;
    state.dialog = undefined;
    if (source.kind !== 'exhibit' || source.path) state.details ??= true;
  },

  /** Asks for the server's file, now and whenever it changes: as a game of its own, or into the open one. */
  follow(state: State, { resumes }: { resumes?: boolean; viewpoint?: Viewpoint }): void {
    if (!resumes) state.lastId++;
    state.details ??= true;
  },

  restored(state: State, { game, level, settings, tailing }: Session): void {
    open(state, { ...game, id: ++state.lastId });
    state.level = level && { ...level, id: ++state.lastId };
    Object.assign(state, settings, { tailing });
  },

  /** More of the open game's file has been read. `viewpoint` is where it should have opened, had that been read. */
  grew(
    state: State,
    { id, recording, viewpoint }: { id: number; recording: Recording; viewpoint?: Viewpoint },
  ): void {
    if (id !== state.game.id) return;
    const before = workspaceOf(state);
    if (recording.game !== rulesOf(state) || recording.branches[0].timeline.setup !== before.timeline.setup) {
      if (before.changed)
        throw new InputError(
          'The file now holds another level. Yours is kept; open the address again for the new one.',
        );
      return opened(state, { id, origin: state.game.origin, recording });
    }
    const [place, after] = [placeOf(state), before.refresh(recording)];
    const isUnmoved =
      viewpoint && !before.changed && before.cursor.turn === seekViewpoint(before, viewpoint).cursor.turn;
    // A reload reads the file again, and so does a save that changes nothing.
    const isNews = commonTurns(before.timeline, after.timeline) < after.timeline.length;
    const isBusy = state.mode === 'lab' || state.pending !== '' || state.drag !== undefined;
    state.game.workspace = isUnmoved
      ? seekViewpoint(after, viewpoint)
      : state.tailing && isNews && !isBusy && !viewpoint
        ? after.seek(Infinity)
        : after;
    if (!isAt(state, place)) state.step = undefined;

    const added = after.recording.branches
      .slice(before.recording.branches.length)
      .map(({ name }) => quote(name));
    if (added.length === 0 || viewpoint) return;
    const text =
      after.branch.name === before.branch.name
        ? `The file changed, and there is a new branch: ${list(added.slice(0, 3))}.`
        : `The file went another way. Your moves are now the branch ${quote(after.branch.name)}.`;
    tell(state, { text, isWarning: true });
  },

  /** Asks for a file to compare with. `readToCompare` is the answer. */
  compareFile(_state: State, _details: { file: File }): void {},

  readToCompare(state: State, { name, recording }: { name: string; recording: Recording }): void {
    const game = rulesOf(state);
    if (recording.game !== game)
      throw new InputError(
        `this is a ${recording.game.name} file, and the open game is ${game.name}`,
        undefined,
        name,
      );
    state.compare.files[name] = Workspace.of(recording);
    state.compare.other = name;
  },

  renameSave(state: State, { id, title }: { id: string; title: string }): void {
    for (const save of state.saves) if (save.id === id) save.title = title;
    for (const game of [state.game, state.level])
      if (game?.slot?.id === id) game.workspace = game.workspace.edit(retitle(game.workspace.cursor, title));
  },

  forgetSave(state: State, { id }: { id: string }): void {
    state.saves = state.saves.filter((save) => save.id !== id);
  },
};
