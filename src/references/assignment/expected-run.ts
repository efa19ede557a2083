import type { Case } from '../../check/case.ts';
import type { Difference } from '../../check/differences/difference.ts';
import { textOfBoardLine } from '../../check/differences/pieces.ts';
import type { Feature } from '../../check/features.ts';
import type { ExpectedRun, ExpectedTurn, Explanation } from '../../check/reference.ts';
import type { Frame } from '../../core/frames/frame.ts';
import { END_OF_INPUT } from '../../core/game/syntax.ts';
import { Grid } from '../../core/grid.ts';
import { eventOfLine } from '../../core/program/syntax.ts';
import { printable } from '../../core/words.ts';
import { inputOf, type Observation } from './observation.ts';

/** What is known of each turn, besides its output. */
export interface TurnKnowledge {
  stageAt(turn: number): string;
  featuresAt(turn: number): readonly Feature[];
}

export function expectedRun(
  own: Case,
  observation: Observation,
  frame: Frame,
  known: TurnKnowledge,
): ExpectedRun {
  const { lines, outputs, read, hasExited } = observation;
  const log = [...lines.map((line) => eventOfLine(line).name), END_OF_INPUT];
  const turns = outputs.map((output, turn): ExpectedTurn => {
    let features: readonly Feature[] | undefined;
    return {
      number: turn,
      command: turn > lines.length ? '' : log[turn - 1],
      output,
      shows: output.trim() === '' ? 'nothing' : observation.hasBoardAt(turn) ? 'a board' : 'messages',
      isGameOver: turn > lines.length || (hasExited && turn >= read),
      stages: [known.stageAt(turn)],
      features: () => (features ??= known.featuresAt(turn)),
      leads: observation.featuresAt(turn),
      parts: () =>
        observation
          .partsAt(turn)
          .map((part) => ('text' in part ? part : { board: frame.lines(part.picture) })),
      explain: (difference) => explainTile(frame, observation, turn, difference),
    };
  });
  return {
    case: own,
    input: inputOf(lines),
    files: undefined,
    setupLines: 0,
    log,
    lastNumber: log.length,
    output: outputs.join(''),
    turns,
    isOpenEnded: false,
    hasGuessedTurns: observation.isGuess,
  };
}

/** The checker counts each line of a tall cell as a cell, and this gives the tile that one is part of. */
function explainTile(
  frame: Frame,
  observation: Observation,
  turn: number,
  { kind, tile, cells, expected }: Difference,
): Explanation {
  if (tile === undefined) return {};
  for (const part of observation.partsAt(turn)) {
    if (!('picture' in part)) continue;
    const lines = frame.lines(part.picture).filter((line) => line.cells.length > 0);
    const rows = frame.tiles(part.picture);
    const grid = new Grid(rows.length, rows[0]!.length);
    const index = Math.floor(tile / grid.width);
    const [line, col] = [lines[index], tile % grid.width];
    if (
      !line ||
      (kind === 'tile' && (textOfBoardLine(line) !== expected || line.cells[col] === cells![tile]))
    )
      continue;
    const at = grid.at(Math.floor((index * grid.height) / lines.length), col)!;
    if (kind !== 'tile') return { tile: at };
    return {
      tile: at,
      sentence: printable(`${grid.label(at)} should be \`${line.cells[col]}\`, not \`${cells![tile]}\`.`),
    };
  }
  return {};
}
