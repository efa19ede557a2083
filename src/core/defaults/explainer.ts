import type { Explainer, Explanation } from '../game/explainer.ts';
import type { Capabilities, Row } from '../game/game.ts';
import type { Annotation, Overlay } from '../game/looks.ts';
import type { Fact, TracedTurn } from '../game/trace.ts';
import type { Tile } from '../grid.ts';
import { capitalise, quote } from '../words.ts';
import { cellsOf, gridOfBoard } from './board.ts';

export function annotationsOf(overlay: Overlay, { after, moments }: TracedTurn): readonly Annotation[] {
  return overlay.annotate(
    after,
    moments.map(({ fact }) => fact),
  );
}

export function describeAnnotation({ number, arrow, note }: Annotation): string {
  return (
    note ??
    ([number, arrow && `arrow ${arrow}`].filter((part) => part !== undefined).join(', ') || 'highlighted')
  );
}

export function nameOfCharacter(
  { tiles }: Pick<Capabilities<object, Fact>, 'tiles'>,
  character: string,
): string {
  const lines = character.split('\n').filter((line) => line.trim());
  return tiles?.[character]?.name ?? (lines.map(quote).join(' over ') || 'empty');
}

/** Explains a game by its board, its tiles' names and its overlays. */
export function plainExplainer(
  game: Pick<Capabilities<object, Fact>, 'tiles' | 'overlays'>,
  board: (state: object) => readonly Row[],
): Explainer {
  const { overlays = [] } = game;

  function contents(state: object, tile: Tile): string {
    const rows = board(state);
    const grid = gridOfBoard(rows);
    const character = cellsOf(rows[grid.row(tile)])[grid.col(tile)];
    return character === undefined ? 'off the board' : nameOfCharacter(game, character);
  }

  function annotated(turn: TracedTurn, linesOf: (annotation: Annotation) => string[]): Explanation[] {
    return overlays
      .map((overlay) => ({ topic: overlay.name, lines: annotationsOf(overlay, turn).flatMap(linesOf) }))
      .filter(({ lines }) => lines.length > 0);
  }

  return {
    contents,
    state: (state) =>
      Object.fromEntries(
        Object.entries(state).map(([field, value]) => [
          field,
          Array.isArray(value) ? value.map(spell) : spell(value),
        ]),
      ),
    overlays: (turn) => ({
      overlays: Object.fromEntries(overlays.map((overlay) => [overlay.name, annotationsOf(overlay, turn)])),
    }),
    board: (turn) => annotated(turn, (each) => [`(${each.row},${each.col}): ${describeAnnotation(each)}`]),
    tile(turn, tile) {
      const [was, now] = [contents(turn.before, tile), contents(turn.after, tile)];
      const grid = gridOfBoard(board(turn.after));
      return [
        {
          topic: 'Contents',
          lines: [`${capitalise(now)}.`, ...(was === now ? [] : [`Before this turn: ${was}.`])],
        },
        ...annotated(turn, (each) =>
          grid.at(each.row, each.col) === tile ? [describeAnnotation(each)] : [],
        ),
      ];
    },
  };
}

function spell(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value as string);
}
