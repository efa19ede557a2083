import { END_OF_INPUT, type GameEvent } from '../../game/syntax.ts';
import { type Direction, DIRECTIONS } from '../../grid.ts';

export type Feature = 'wall' | 'boulder' | 'gem' | 'exit' | 'lava';

/** A place as it was typed, which may be off the board. */
export interface Position {
  readonly row: number;
  readonly col: number;
}

export type Command =
  | { readonly type: 'spawn'; readonly at: Position }
  | { readonly type: 'place'; readonly feature: Feature; readonly at: Position }
  | { readonly type: 'rectangle'; readonly from: Position; readonly to: Position }
  | { readonly type: 'step' | 'gravity'; readonly direction: Direction }
  | { readonly type: 'dash'; readonly first: Direction; readonly second: Direction }
  | { readonly type: 'light'; readonly radius: number }
  | { readonly type: 'unknown'; readonly letter: string }
  | { readonly type: keyof typeof BARE_KEYS };

export type CaverunEvent = Command & GameEvent;

export const DIRECTION_KEYS = { up: 'w', left: 'a', down: 's', right: 'd' } as const;

export const FEATURE_KEYS = { wall: 'w', boulder: 'b', gem: 'g', exit: 'e', lava: 'l' } as const;

/** The commands that are one key and nothing more. */
export const BARE_KEYS = {
  start: 's',
  'end-of-input': '',
  rest: 'r',
  score: 'p',
  statistics: 'm',
  shadows: 'u',
  'lava-code': 'L',
  quit: 'q',
} as const;

/** `s` also steps down, so the `s` that ends setup is stored under this name. */
const START_NAME = 'start';

/**
 * A terminal skips a line that is no command, but the assignment has a program ignore an unknown letter in setup. A
 * case that tests this stores the letter after this prefix, so that it has a turn of its own.
 */
export const UNKNOWN_PREFIX = '? ';

export function toEvent(command: Command): CaverunEvent {
  const text = spell(command);
  const name = command.type === 'start' ? START_NAME : text || END_OF_INPUT;
  return Object.freeze({ text, name: command.type === 'unknown' ? UNKNOWN_PREFIX + name : name, ...command });
}

export const START = toEvent({ type: 'start' });
export const LAVA_CODE = toEvent({ type: 'lava-code' });
export const INPUT_ENDED = toEvent({ type: 'end-of-input' });

/** The commands that are rounds, made once for those who try them all. */
export const STEPS = DIRECTIONS.map((direction) => toEvent({ type: 'step', direction }));
export const DASHES = DIRECTIONS.flatMap((first) =>
  DIRECTIONS.map((second) => toEvent({ type: 'dash', first, second })),
);
export const GRAVITIES = DIRECTIONS.map((direction) => toEvent({ type: 'gravity', direction }));
export const REST = toEvent({ type: 'rest' });

function spell(command: Command): string {
  switch (command.type) {
    case 'spawn':
      return spellPosition(command.at);
    case 'place':
      return `${FEATURE_KEYS[command.feature]} ${spellPosition(command.at)}`;
    case 'rectangle':
      return `W ${spellPosition(command.from)} ${spellPosition(command.to)}`;
    case 'step':
      return DIRECTION_KEYS[command.direction];
    case 'dash':
      return (DIRECTION_KEYS[command.first] + DIRECTION_KEYS[command.second]).toUpperCase();
    case 'gravity':
      return `g ${DIRECTION_KEYS[command.direction]}`;
    case 'light':
      return `i ${command.radius}`;
    case 'unknown':
      return command.letter;
    default:
      return BARE_KEYS[command.type];
  }
}

function spellPosition({ row, col }: Position): string {
  return `${row} ${col}`;
}
