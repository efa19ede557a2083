import type { Action } from '../state/reducer.ts';
import {
  hasTimeline,
  isPlayable,
  rulesOf,
  shownGame,
  timelineOf,
  turnOf,
  workspaceOf,
} from '../state/selectors.ts';
import type { State } from '../state/state.ts';
import type { GameView } from '../views/game-view.ts';
import type { IconName } from '../views/icons.ts';
import { viewOf } from '../views/views.ts';

/** Something that a button and a key both do. */
export interface Tool {
  readonly label: string | ((state: State) => string);
  /** As `KeyboardEvent.key` names them, after `Ctrl+` where that or Command is held. */
  readonly keys?: readonly string[];
  readonly icon?: IconName | ((state: State) => IconName);
  readonly action: Action | ((state: State) => Action);
  /** Whether this game has the tool at all, and whether it can be used just now. */
  exists?(state: State): boolean;
  enabled?(state: State): boolean;
  pressed?(state: State): boolean;
}

const view = (state: State): GameView => viewOf(rulesOf(state));
const isWritable = (state: State): boolean => !state.readonly;
const isPlayMode = (state: State): boolean => state.mode === 'play';
const hasCommand = (state: State): boolean => isPlayMode(state) && workspaceOf(state).cursor.turn > 0;
const isOnSideBranch = (state: State): boolean =>
  isWritable(state) && hasTimeline(state) && workspaceOf(state).cursor.branch > 0;
const hasSolver = (state: State): boolean => isWritable(state) && rulesOf(state).solve !== undefined;
const hidesTiles = (state: State): boolean => rulesOf(state).display.truth !== rulesOf(state).display.picture;

const undoable = (state: State): number =>
  (state.mode === 'lab' ? state.lab.done : shownGame(state).workspace.past).length;
const redoable = (state: State): number =>
  (state.mode === 'lab' ? state.lab.undone : shownGame(state).workspace.future).length;

const IN_TIME = { enabled: hasTimeline };
const IN_PLAY = { exists: isPlayable, enabled: isPlayMode };
const ON_COMMAND = { exists: isPlayable, enabled: hasCommand };
const seekBy = (turns: number): Pick<Tool, 'action' | 'enabled'> => ({
  ...IN_TIME,
  action: { type: 'seekBy', turns },
});
const mode = (name: State['mode']): Pick<Tool, 'action' | 'pressed'> => ({
  action: { type: 'toggleMode', mode: name },
  pressed: (state) => state.mode === name,
});
const flip = (name: 'truth' | 'glyphs' | 'details'): Pick<Tool, 'action' | 'pressed'> => ({
  action: (state) => ({ type: 'set', settings: { [name]: !state[name] } }),
  pressed: (state) => state[name] === true,
});
const overlay = (index: number): Tool => ({
  label: (state) => view(state).overlays[index]!.label,
  keys: [String(index + 1)],
  action: (state) => ({ type: 'toggleOverlay', id: view(state).overlays[index]!.id }),
  exists: (state) => index < view(state).overlays.length,
  enabled: hasTimeline,
});

// prettier-ignore
export const TOOLS = {
  first: { label: 'First turn', keys: ['Home'], icon: 'first', ...seekBy(-Infinity) },
  previous: { label: 'Previous turn', keys: ['ArrowLeft', 'Shift+ArrowLeft'], icon: 'previous', ...seekBy(-1) },
  play: { label: ({ playing }) => (playing ? 'Pause' : 'Play'), keys: [' '], icon: ({ playing }) => (playing ? 'pause' : 'play'), action: { type: 'togglePlayback' }, ...IN_TIME },
  next: { label: 'Next turn', keys: ['ArrowRight', 'Shift+ArrowRight'], icon: 'next', ...seekBy(1) },
  last: { label: 'Last turn', keys: ['End'], icon: 'last', ...seekBy(Infinity) },
  back: { label: 'Ten turns back', keys: ['PageUp'], ...seekBy(-10) },
  on: { label: 'Ten turns on', keys: ['PageDown'], ...seekBy(10) },
  slower: { label: 'Slower', keys: ['-'], action: { type: 'changeSpeed', by: -1 }, ...IN_TIME },
  faster: { label: 'Faster', keys: ['+', '='], action: { type: 'changeSpeed', by: 1 }, ...IN_TIME },
  previousStep: { label: 'Previous step inside the turn', keys: [','], icon: 'previous', action: { type: 'stepBy', by: -1 }, enabled: isPlayMode },
  nextStep: { label: 'Next step inside the turn', keys: ['.'], icon: 'next', action: { type: 'stepBy', by: 1 }, enabled: isPlayMode },
  runBack: { label: 'Run back', keys: ['['], action: ({ breakpoints }) => ({ type: 'runTo', breakpoints, way: 'previous' }), ...IN_TIME },
  runOn: { label: 'Run forward', keys: [']'], action: ({ breakpoints }) => ({ type: 'runTo', breakpoints, way: 'next' }), ...IN_TIME },

  overlay1: overlay(0),
  overlay2: overlay(1),
  overlay3: overlay(2),
  truth: { label: 'Whole truth', keys: ['t'], ...flip('truth'), exists: hidesTiles, ...IN_TIME },
  glyphs: { label: 'Terminal glyphs', keys: ['v'], ...flip('glyphs') },
  details: { label: 'Log and inspector', keys: ['l'], icon: 'details', ...flip('details'), ...IN_TIME },
  search: { label: 'Search the log', keys: ['/'], action: { type: 'focus', field: 'search' }, ...IN_TIME },
  type: { label: 'Type a command', keys: [':'], action: { type: 'focus', field: 'command' }, ...IN_PLAY },

  edit: { label: 'Edit', keys: ['F2'], action: { type: 'ask', kind: 'edit' }, ...ON_COMMAND },
  insert: { label: 'Insert', keys: ['n', 'Insert'], action: { type: 'ask', kind: 'insert' }, ...IN_PLAY },
  skip: { label: (state) => (turnOf(state).event?.skipped ? 'Unskip' : 'Skip'), keys: ['x'], action: { type: 'skip' }, ...ON_COMMAND },
  delete: { label: 'Delete', keys: ['Delete'], action: { type: 'delete' }, ...ON_COMMAND },
  bookmark: { label: 'Bookmark', keys: ['b'], action: { type: 'ask', kind: 'bookmark' }, ...IN_PLAY, exists: isWritable },
  undo: { label: 'Undo', keys: ['Ctrl+z'], icon: 'undo', action: { type: 'undo' }, exists: isWritable, enabled: (state) => undoable(state) > 0 },
  redo: { label: 'Redo', keys: ['Ctrl+y', 'Ctrl+Shift+z'], icon: 'redo', action: { type: 'redo' }, exists: isWritable, enabled: (state) => redoable(state) > 0 },
  renameBranch: { label: 'Rename branch', action: { type: 'ask', kind: 'rename' }, exists: isOnSideBranch },
  deleteBranch: { label: 'Delete branch', action: { type: 'deleteBranch' }, exists: isOnSideBranch },
  hint: { label: 'Hint', keys: ['h'], action: { type: 'solve', wanted: 'hint' }, exists: hasSolver, enabled: isPlayMode },
  solve: { label: 'Solve from here', keys: ['H'], action: { type: 'solve', wanted: 'solution' }, exists: hasSolver, enabled: isPlayMode },

  open: { label: 'Open', keys: ['o'], action: { type: 'showDialog', kind: 'open' }, exists: isWritable },
  share: { label: 'Share', keys: ['Ctrl+s'], action: { type: 'showDialog', kind: 'share' }, ...IN_TIME },
  editor: { label: 'Level editor', keys: ['e'], ...mode('edit'), action: toggleEditor, exists: (state) => isWritable(state) && view(state).editor !== undefined },
  compare: { label: 'Compare', keys: ['c'], ...mode('compare') },
  lab: { label: (state) => view(state).lab!.label, keys: ['y'], ...mode('lab'), exists: (state) => view(state).lab !== undefined },
  escape: { label: 'Back out of a move, a mode or a selection', keys: ['Escape'], action: { type: 'escape' } },
  keys: { label: 'Keyboard shortcuts', keys: ['?'], icon: 'help', action: { type: 'showDialog', kind: 'keys' } },
} as const satisfies Record<string, Tool>;

/** A member of a tool, which may depend on the state. */
export function given<Value>(member: Value | ((state: State) => Value), state: State): Value {
  return typeof member === 'function' ? (member as (state: State) => Value)(state) : member;
}

/** A key that the game plays with is the game's. */
export function keysOf({ keys = [] }: Tool, state: State): string[] {
  return keys.filter((key) => !Object.hasOwn(rulesOf(state).keys ?? {}, key));
}

export function keyName(key: string): string {
  const names: Record<string, string> = {
    ' ': 'Space',
    ArrowLeft: '←',
    ArrowRight: '→',
    ArrowUp: '↑',
    ArrowDown: '↓',
  };
  return key.replace(/^ $|Arrow\w+/, (name) => names[name] ?? name);
}

/** The editor goes back to the level that it had, and otherwise begins on a copy of the game's. */
function toggleEditor(state: State): Action {
  if (state.mode === 'edit') return { type: 'toggleMode', mode: 'edit' };
  if (state.level?.workspace.changed) return { type: 'editLevel' };
  const title = `${workspaceOf(state).recording.title.replace(/ \(edited\)$/, '')} (edited)`;
  return { type: 'editLevel', level: { timeline: view(state).editor!.levelOf(timelineOf(state)), title } };
}
