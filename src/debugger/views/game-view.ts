import type { SVGTemplateResult, TemplateResult } from 'lit';
import type { FullGame } from '../../core/game/full-game.ts';
import type { Fact, Moment, TracedTurn } from '../../core/game/trace.ts';
import type { Direction, Grid, Tile } from '../../core/grid.ts';
import type { Timeline } from '../../events/timeline/timeline.ts';
import type { Action } from '../state/reducer.ts';
import type { Drag } from '../state/state.ts';
import type { IconName } from './icons.ts';

/** How a game looks and is played. Every game has the plain view, and its own may replace any member. */
export interface GameView<State extends object = object, F extends Fact = Fact> {
  readonly game: FullGame;
  readonly art: Art<State, F>;
  readonly overlays: readonly Overlay<State, F>[];
  gauges(state: State): readonly { readonly label: string; readonly value: string }[];
  plots(start: State): readonly Plot<State>[];
  /** The marks that the timeline shows, most telling first. */
  readonly markIcons: Readonly<Record<string, IconName>>;
  readonly controls: Controls<State>;
  /** The terminal's text, which is shown while there is no board. */
  screen?(state: State): string;
  readonly editor?: LevelEditor;
  readonly lab?: Lab<State, F>;
}

/** The side of a tile, in the units of the board's SVG. */
export const CELL = 40;

/** All that one drawing of the board shows. */
export interface Scene<State = object, F extends Fact = Fact> {
  readonly grid: Grid;
  /** The character on each tile. */
  readonly characters: readonly string[];
  /** The turn as far as the moment shown. */
  readonly turn: TracedTurn<State, F>;
  /** The moment to animate, while someone steps through a turn. */
  readonly moment?: Moment<State, F>;
  /** Whether to show what lies under things, too. */
  readonly truth?: boolean;
  readonly glyphs?: boolean;
  /** The tile that is pointed at, or else selected. */
  readonly focus?: Tile;
  readonly drag?: Drag;
  /** For a game with `movesLeftIn`, once it has been searched. */
  readonly movesLeft?: { readonly now: number; readonly beforeWasting: number | undefined };
}

export interface Art<State = object, F extends Fact = Fact> {
  /** These go inside the board's SVG, so that an exported one stands alone. */
  readonly styles?: string;
  readonly definitions?: SVGTemplateResult;
  draw(scene: Scene<State, F>): SVGTemplateResult;
  /** Draws the turn that a hint would play. */
  drawHint(turn: TracedTurn<State, F>): SVGTemplateResult;
  /** What a character shows, in a word or two. */
  nameOf(character: string): string;
}

export interface Overlay<State = object, F extends Fact = Fact> {
  readonly id: string;
  readonly label: string;
  /** Each sample is drawn on one tile. */
  readonly legend: readonly { readonly sample: SVGTemplateResult; readonly meaning: string }[];
  draw(scene: Scene<State, F>): SVGTemplateResult;
  /** What the overlay shows on each tile, in words, for those who cannot see it. */
  describe(scene: Scene<State, F>): (tile: Tile) => string | undefined;
  /** A sentence to go under the board. */
  caption?(scene: Scene<State, F>): string | undefined;
}

export interface Plot<State = object> {
  readonly label: string;
  /** Anything but a finite number leaves a gap. */
  value(state: State, movesLeft: number | undefined): number | undefined;
}

/** What a game's controls go by. */
export interface Hand<State = object> {
  readonly state: State;
  /** The selected tile. */
  readonly tile: Tile | undefined;
  readonly pending: string;
  readonly drag: Drag | undefined;
  /** Whether the branch goes on from here to the start of play. */
  readonly hasStartAhead: boolean;
}

/** `key` is as it would be without Caps Lock. */
export type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'shiftKey'>;

/** Turns keys, buttons and drags into actions. A key that gives none is left to the debugger. */
export interface Controls<State = object> {
  readonly keys: readonly (readonly [keys: string, meaning: string])[];
  /** Shown in the box where commands are typed. */
  readonly example: string;
  press(keystroke: Keystroke, hand: Hand<State>): Action | undefined;
  release?(keystroke: Keystroke, hand: Hand<State>): Action | undefined;
  drop?(drag: Drag, hand: Hand<State>): Action | undefined;
  /** What the start of a command is waiting for. */
  prompt?(pending: string): string;
  render(hand: Hand<State>, send: (action: Action | undefined) => void): TemplateResult;
}

/** Edits a level, which is a timeline that ends where play begins. */
export interface LevelEditor {
  readonly brushes: readonly {
    readonly id: string;
    readonly label: string;
    readonly sample: SVGTemplateResult;
  }[];
  readonly advice: string;
  blank(): Timeline;
  levelOf(timeline: Timeline): Timeline;
  /** Throws an `InputError` for a stroke that cannot be made. */
  paint(level: Timeline, brush: string, stroke: Drag): Timeline;
  remarks(level: Timeline): string[];
  file(level: Timeline): { readonly extension: string; readonly text: string };
}

/** A workbench for trying one rule out, on a state that is no part of the recording. */
export interface Lab<State = object, F extends Fact = Fact> {
  readonly label: string;
  readonly advice: string;
  readonly overlay: Overlay<State, F>;
  from(state: State): State;
  characters(state: State): readonly string[];
  stroke(state: State, drag: Drag): State;
  /** What an arrow key does. */
  nudge(state: State, direction: Direction): State;
  tools(state: State, change: (state: State) => void): TemplateResult;
  explain(state: State, tile: Tile): string[];
}

export const ARROWS: Readonly<Record<string, Direction>> = {
  ArrowUp: 'up',
  ArrowLeft: 'left',
  ArrowDown: 'down',
  ArrowRight: 'right',
};
