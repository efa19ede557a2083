import memoizeOne from 'memoize-one';
import type { FullGame } from '../../core/game/full-game.ts';
import { InputError } from '../../core/input-error.ts';
import type { Viewpoint } from '../../events/formats/packed.ts';
import { changeBranches, commonTurns, type Cursor, moveTo } from '../../events/recording/edits.ts';
import { type Branch, endOfSetup, type Recording } from '../../events/recording/recording.ts';
import type { Workspace } from '../../events/recording/workspace.ts';
import type { MovesLeft } from '../../events/timeline/moves-left.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import { examine, type Examined } from './examine.ts';
import { ProgramRun } from './program-run.ts';
import type { OpenGame, Place, State } from './state.ts';

export const workspaceOf = (state: State): Workspace => state.game.workspace;
export const timelineOf = (state: State): Timeline => workspaceOf(state).timeline;
export const rulesOf = (state: State): FullGame => workspaceOf(state).recording.game;
export const turnOf = (state: State): Examined => examine(timelineOf(state), workspaceOf(state).cursor.turn);

/** The game on the screen, which in the editor is its level. */
export function shownGame(state: State): OpenGame {
  return (state.mode === 'edit' && state.level) || state.game;
}

/** A program's game has no rules, so it can be played on only while its model can be run. */
export function isPlayable(state: State): boolean {
  const { appearance } = rulesOf(state);
  return !state.readonly && (!appearance || appearance.name === state.model);
}

/** What a program's output is held against. */
export function standardOf(state: State): string {
  return rulesOf(state).appearance?.name === '' ? 'the recording' : 'the rules';
}

export function hasTimeline({ mode }: State): boolean {
  return mode === 'play' || mode === 'compare';
}

/** The turn that the slider is at, and its last. In Compare they cover the longer side. */
export function positionOf(state: State): { turn: number; last: number } {
  const { cursor, timeline } = workspaceOf(state);
  const last = Math.max(timeline.length, otherSideOf(state)?.timeline.length ?? 0);
  return { turn: Math.min(cursor.turn + state.compare.beyond, last), last };
}

/** Where setup ends. If the input ends first, it is the turn before, at which play can still be started. */
export function startOfPlay(timeline: Timeline): number {
  const turn = endOfSetup(timeline);
  return turn > 0 && timeline.game.status(timeline.stateAt(turn)) === 'left' ? turn - 1 : turn;
}

export function viewpointOf(state: State): Viewpoint {
  const { branch, turn } = workspaceOf(state).cursor;
  return { branch, turn, overlays: [...state.overlays], tile: state.tile, truth: state.truth };
}

export function placeOf({ game: { id, workspace } }: State): Place {
  return {
    game: id,
    branch: workspace.branch.name,
    turn: workspace.cursor.turn,
    timeline: workspace.timeline,
  };
}

/** Whether the cursor is at a place. */
export function isAt(state: State, place: Place): boolean {
  const here = placeOf(state);
  return (
    here.game === place.game &&
    here.turn === place.turn &&
    inCommon(here.timeline, place.timeline) >= place.turn
  );
}

/** Where a place is now: on its own branch, or on the one that its commands have since moved to. */
export function cursorAt(state: State, { game, branch, turn, timeline }: Place): Cursor {
  const { cursor, recording } = workspaceOf(state);
  const holds = (each: Branch): boolean =>
    game === state.game.id && commonTurns(each.timeline, timeline) >= turn;
  const found =
    recording.branches.find((each) => each.timeline === timeline && each.name === branch && holds(each)) ??
    recording.branches.find((each) => each.timeline === timeline && holds(each)) ??
    recording.branches.find((each) => each.name === branch && holds(each)) ??
    recording.branches.find(holds);
  if (!found)
    throw new InputError(`The game has changed since then, and that turn ${turn} is no longer in it.`);
  return moveTo(cursor, turn, recording.branches.indexOf(found));
}

/** What Compare can show beside the cursor's branch, by name. */
export function comparables(state: State): Map<string, Branch> {
  const { recording, branch } = workspaceOf(state);
  const own = recording.branches.filter((each) => each !== branch).map((each) => [each.name, each] as const);
  const others = Object.entries(state.compare.files).flatMap(([file, workspace]) =>
    workspace.recording.branches.map(
      (each, index) => [index === 0 ? file : `${file}: ${each.name}`, each] as const,
    ),
  );
  return new Map([...own, ...others]);
}

export function otherNameOf(state: State): string | undefined {
  if (state.mode !== 'compare') return undefined;
  const names = [...comparables(state).keys()];
  return names.find((name) => name === state.compare.other) ?? names[0];
}

export function otherSideOf(state: State): Branch | undefined {
  const name = otherNameOf(state);
  return name === undefined ? undefined : comparables(state).get(name);
}

/** What a program printed for the cursor's commands: when it was run, or else as the recording has it. */
export function runOf(state: State): ProgramRun | undefined {
  const { branch } = workspaceOf(state);
  return state.program ? state.program.run : recordedRun(branch);
}

/** The recording to hand on. A program's run goes along as what was recorded for the cursor's branch. */
export function sharedRecordingOf(state: State): Recording {
  const { cursor, recording, timeline } = shownGame(state).workspace;
  const run = state.program?.run;
  if (run?.timeline !== timeline) return recording;
  // A link has no verdict, so the turn that the program died in must show as one in which it printed nothing.
  const disagreements = new Map(
    run.troubledTurns.map((turn) => [
      turn,
      run.disagreements.get(turn) ?? { before: '', board: undefined, after: '' },
    ]),
  );
  const ran = changeBranches(cursor, (branches) => (branches[cursor.branch]!.disagreements = disagreements));
  return { ...ran.recording, byProgram: true };
}

/** Whose output a run is. A recording that does not say may well be our own, from before the rules changed. */
export function authorOf(state: State): string {
  return state.program || workspaceOf(state).recording.byProgram ? 'Your program' : 'The recording';
}

/** The last turn of the cursor's timeline that a run tells of. */
export function reachOf(state: State): number {
  const run = runOf(state);
  return run ? runInCommon(run.timeline, timelineOf(state)) : -1;
}

export function movesLeftOf({ movesLeft }: State, timeline: Timeline): MovesLeft | undefined {
  return movesLeft.find((each) => each.timeline === timeline)?.along;
}

/** The turns that a search found in the cursor's timeline. Missing while it runs. */
export function foundIn(state: State, search: keyof State['found']): readonly number[] | undefined {
  const found = state.found[search];
  return found?.timeline === timelineOf(state) ? found.turns : undefined;
}

export function hintOf(state: State): State['hint'] {
  return state.hint?.isShown && isAt(state, state.hint.at) ? state.hint : undefined;
}

const inCommon = memoizeOne(commonTurns);
const runInCommon = memoizeOne(commonTurns);
const recordedRun = memoizeOne(({ timeline, disagreements }: Branch) =>
  disagreements.size > 0 ? new ProgramRun(timeline, disagreements) : undefined,
);
