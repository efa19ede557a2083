import type { Tile } from '../../core/grid.ts';
import type { Breakpoint } from '../../events/timeline/breakpoints.ts';
import { hintOf, rulesOf, turnOf } from './selectors.ts';
import { type Drag, type Settings, SPEEDS, type State } from './state.ts';

export function enter(state: State, mode: State['mode']): void {
  // The editor's board may be another game's.
  if (mode === 'edit' || state.mode === 'edit') state.tile = undefined;
  state.mode = mode;
  state.step = state.drag = state.pointed = state.dialog = undefined;
  state.pending = '';
  state.playing = false;
  state.compare.beyond = 0;
  state.lab = { done: [], undone: [] };
}

/** Selects a tile, if the board has it. */
export function select(state: State, { tile }: { tile: Tile | undefined }): void {
  const isOnBoard =
    tile !== undefined && (state.mode === 'edit' || tile in rulesOf(state).gridOf(turnOf(state).state).tiles);
  if (isOnBoard && tile === state.tile) return;
  state.tile = isOnBoard ? tile : undefined;
  state.found.tile = undefined;
  if (!isOnBoard || state.mode !== 'play') return;
  state.details ??= true;
  if (state.tab === 'turn') state.tab = 'tile';
}

export function sameBreakpoint(a: Breakpoint, b: Breakpoint): boolean {
  return a.kind === 'program' && b.kind === 'program'
    ? a.label === b.label
    : JSON.stringify(a) === JSON.stringify(b);
}

export const LOOKING = {
  select,

  selectAt(state: State, { row, col }: { row: number; col: number }): void {
    select(state, { tile: rulesOf(state).gridOf(turnOf(state).state).at(row, col) });
  },

  set(state: State, { settings }: { settings: Partial<Settings & Pick<State, 'readonly'>> }): void {
    Object.assign(state, settings);
  },

  toggleMode(state: State, { mode }: Pick<State, 'mode'>): void {
    enter(state, state.mode === mode ? 'play' : mode);
  },

  /** Backs out of the innermost thing under way. */
  escape(state: State): void {
    if (state.drag || state.pending) [state.drag, state.pending] = [undefined, ''];
    else if (state.mode !== 'play') enter(state, 'play');
    else if (hintOf(state)) state.hint!.isShown = false;
    else {
      state.tile = state.pointed = state.step = undefined;
      state.tab = 'turn';
    }
  },

  showDialog(state: State, { kind }: { kind: 'open' | 'share' | 'keys' | undefined }): void {
    state.dialog = kind && { kind };
    state.playing = false;
  },

  focus(state: State, { field }: { field: State['focus'] }): void {
    state.focus = field;
    if (field === 'search') state.details = true;
  },

  point(state: State, { tile }: { tile: Tile | undefined }): void {
    state.pointed = tile;
  },

  drag(state: State, { drag }: { drag: Drag | undefined }): void {
    state.drag = drag;
  },

  toggleOverlay({ overlays }: State, { id }: { id: string }): void {
    if (overlays.includes(id)) overlays.splice(overlays.indexOf(id), 1);
    else overlays.push(id);
  },

  changeSpeed(state: State, { by }: { by: 1 | -1 }): void {
    state.speed = SPEEDS[SPEEDS.indexOf(state.speed) + by] ?? state.speed;
  },

  toggleBreakpoint({ breakpoints }: State, { breakpoint }: { breakpoint: Breakpoint }): void {
    const index = breakpoints.findIndex((each) => sameBreakpoint(each, breakpoint));
    if (index < 0) breakpoints.push(breakpoint);
    else breakpoints.splice(index, 1);
  },

  breakOnText(state: State, { text }: { text: string }): void {
    state.breakpoints = state.breakpoints.filter(({ kind }) => kind !== 'text');
    if (text) state.breakpoints.push({ kind: 'text', text });
  },

  filterLog(state: State, { filter }: { filter: Breakpoint | undefined }): void {
    state.log = { filter };
    state.found.log = undefined;
  },

  compareWith(state: State, { name }: { name: string }): void {
    state.compare.other = name;
    state.compare.beyond = 0;
  },

  experiment(state: State, { result }: { result: object }): void {
    state.lab.done.push(result);
    state.lab.undone = [];
  },
};
