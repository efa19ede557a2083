import { caverun } from '../../core/caverun/index.ts';
import type { Tile } from '../../core/grid.ts';
import type { Path, SourceLine } from '../../core/program/inside.ts';
import type { Solution } from '../../core/search/solution.ts';
import type { Answer } from '../../events/formats/questions.ts';
import { newRecording } from '../../events/recording/recording.ts';
import { Workspace } from '../../events/recording/workspace.ts';
import type { Breakpoint } from '../../events/timeline/breakpoints.ts';
import type { MovesLeft } from '../../events/timeline/moves-left.ts';
import { Timeline } from '../../events/timeline/timeline.ts';
import type { ProgramRun } from './program-run.ts';

// The state is frozen, and only the reducer's draft of it can be written to. Workspaces, timelines and runs are
// immutable classes, which Immer passes through as they are.

export interface State extends Settings {
  /** The last number given to a game. */
  lastId: number;
  game: OpenGame;
  /** The level in the editor. It is a game of its own, so the open one is still there afterwards. */
  level?: OpenGame;
  /** The lab's experiments, the last of `done` being the one shown. */
  lab: { done: object[]; undone: object[] };
  /** `beyond` is how far the other side has gone past the end of this one. */
  compare: { other?: string; files: Record<string, Workspace>; beyond: number };
  /** Someone's program, whose game is shown beside the rules'. A live one is run again after each change. */
  program?: { isLive: boolean; run?: ProgramRun; answers?: Record<string, Answer> };
  /** What is chosen in the Source tab. A variable is kept with a turn at which it is listed. */
  source: {
    line?: SourceLine;
    variable?: ListedValue;
    writes?: ListedValue;
    overlay?: { path: Path; member: Path };
  };
  /** The name of the assignment whose model the server can run. */
  model?: string;
  readonly: boolean;

  dialog?: Dialog;
  /** A field that has been asked for, until it takes the focus. */
  focus?: 'search' | 'command';
  pointed?: Tile;
  drag?: Drag;
  /** The start of a command, such as the `g` of `g a`. */
  pending: string;
  /** An index into the turn's steps, while someone looks inside it. */
  step?: number;
  playing: boolean;
  /** Whether the cursor goes on to each turn that the file gains. */
  tailing: boolean;
  /** `jump` is a move to the next or previous match that waits for the search. */
  log: { filter?: Breakpoint; jump?: Way };

  found: { log?: Found; tile?: Found };
  hint?: { at: Place; solution: Solution; isShown: boolean };
  /** Whether the level in the editor can be won. */
  levelVerdict?: string;
  movesLeft: { timeline: Timeline; along: MovesLeft }[];
  saves: SaveSummary[];
  /** The progress of each long job, from 0 to 1 if it can be known. */
  jobs: Record<string, number | undefined>;
  notices: Notice[];
}

/** How a game is being looked at, which a reload keeps. */
export interface Settings {
  mode: 'play' | 'edit' | 'compare' | 'lab';
  /** Whether the log and the inspector are shown. Unless someone chooses, they come with the first need of them. */
  details?: boolean;
  tab: 'turn' | 'source' | 'tile' | 'state' | 'breakpoints';
  overlays: string[];
  truth: boolean;
  glyphs: boolean;
  tile?: Tile;
  breakpoints: Breakpoint[];
  speed: number;
  brush?: string;
}

interface ListedValue {
  turn: number;
  path: string[];
}

export interface OpenGame {
  /** 0 until one is open. */
  id: number;
  /** A `loose` game, such as a pasted one, could not be found again, so it is saved even if it is not changed. */
  origin: 'loose' | 'kept' | 'followed';
  workspace: Workspace;
  /** Where it is saved, and what was last written there. */
  slot?: Slot;
  stored?: Workspace;
}

export interface Slot {
  readonly id: string;
  /** When it was written, which is also its version. */
  readonly savedAt: number;
}

export interface SaveSummary extends Slot {
  title: string;
  turns: number;
  preview?: Workspace;
}

/** The turn that something is about. It holds the commands that led there, so it cannot come to mean another. */
export interface Place {
  readonly game: number;
  readonly branch: string;
  readonly turn: number;
  readonly timeline: Timeline;
}

/** A dialog that asks for a line of text. */
export interface Prompt {
  kind: 'edit' | 'insert' | 'bookmark' | 'rename';
  at: Place;
  value: string;
  error?: string;
}

export type Dialog = Prompt | { kind: 'open' | 'share' | 'keys' };

export type Way = 'next' | 'previous';

export interface Drag {
  readonly from: Tile;
  readonly to: Tile;
}

/** The turns of a timeline that a search matched, in order. */
export interface Found {
  readonly timeline: Timeline;
  readonly turns: readonly number[];
}

export interface Notice {
  readonly text: string;
  /** A warning stays until it is dismissed. */
  readonly isWarning?: boolean;
  /** A refusal is about the cursor's turn, and goes when the cursor moves. */
  readonly isRefusal?: boolean;
  readonly offersDownload?: boolean;
}

export const SPEEDS = [0.5, 1, 2, 4, 16, 256];

export const INITIAL: State = {
  lastId: 0,
  game: { id: 0, origin: 'kept', workspace: Workspace.of(newRecording(Timeline.of(caverun), '')) },
  lab: { done: [], undone: [] },
  compare: { files: {}, beyond: 0 },
  source: {},
  readonly: false,
  mode: 'play',
  tab: 'turn',
  overlays: [],
  truth: false,
  glyphs: false,
  breakpoints: [],
  speed: 1,
  pending: '',
  playing: false,
  tailing: false,
  log: {},
  found: {},
  movesLeft: [],
  saves: [],
  jobs: {},
  notices: [],
};
