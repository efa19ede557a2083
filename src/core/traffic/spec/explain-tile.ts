import type { TileVerdict } from '../../game/spec.ts';
import type { Tile } from '../../grid.ts';
import { list } from '../../words.ts';
import { describeFact } from '../display/messages.ts';
import type { TrafficTurn } from '../rules/rulebook.ts';
import { LOT, vehicleNamed, vehiclesOf } from '../rules/state.ts';

export function explainTile(
  { before, after, moments: [moment] }: TrafficTurn,
  _tile: Tile,
  printed: readonly string[],
): TileVerdict | undefined {
  if (!moment) {
    const sentence =
      'The first board should be the one in board.txt, which the program finds in its own folder.';
    return { heading: 'The first board is wrong', sentence };
  }
  const theirs = printed.join('');
  const placeOf = (board: string, letter: string): string =>
    list(vehicleNamed(board, letter)?.tiles.map((tile) => LOT.label(tile)) ?? ['no square']);
  const wrong = vehiclesOf(after.board).find(
    ({ letter }) => placeOf(after.board, letter) !== placeOf(theirs, letter),
  );
  if (!wrong) return undefined;

  const heading =
    theirs === before.board
      ? 'A good move is refused'
      : after.board === before.board
        ? 'A move that should be refused changes the board'
        : 'A vehicle ends up in the wrong place';
  const place = `${wrong.letter} should be on ${placeOf(after.board, wrong.letter)}, but is on ${placeOf(theirs, wrong.letter)}.`;
  return {
    heading,
    sentence: `${place} ${describeFact(moment.fact, moment.state)}`,
    rule: moment.fact.rule,
    tile: wrong.tiles[0],
  };
}
