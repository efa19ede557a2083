import { LONGEST_SIDE } from '../../core/defaults/board.ts';
import { PLAIN_FRAME } from '../../core/frames/plain-frame.ts';
import { END_OF_INPUT } from '../../core/game/syntax.ts';
import type { BoardLayout } from '../../core/program/board-layout.ts';
import { appearanceOf, programGame } from '../../core/program/game.ts';
import { eventOfLine, INPUT_ENDED } from '../../core/program/syntax.ts';
import { outputText } from '../stream/output.ts';
import { Timeline } from '../timeline/timeline.ts';
import { outputOfText } from './program-games.ts';
import { type Branch, newRecording, type Recording } from './recording.ts';

/** A line of play as a program's game, which can be looked at without the rules that it was played by. */
export function outputsOnly(
  { timeline, disagreements }: Pick<Branch, 'timeline' | 'disagreements'>,
  title: string,
): Recording {
  const rules = timeline.game;
  const [zero, ...turns] = [...timeline.turns()].map((turn) => ({
    ...turn,
    printed: outputText(rules, turn.output),
  }));
  const all = [zero!, ...turns];
  const pictures = [...all.map(({ output }) => output), ...disagreements.values()].flatMap(
    ({ board }) => board ?? [],
  );
  const layouts =
    rules.display.frame === PLAIN_FRAME
      ? plainLayouts(pictures)
      : appearanceOf(all.map(({ printed }) => printed)).layouts;
  const game = programGame({ name: rules.name, prompt: rules.prompt, layouts });
  const events = turns.map(({ event, printed }) => ({
    ...(event!.name === END_OF_INPUT ? INPUT_ENDED : eventOfLine(event!.text)),
    printed,
  }));
  const {
    branches: [main],
    ...recording
  } = newRecording(Timeline.of(game, events, zero!.printed), title);
  const others = Array.from(
    disagreements,
    ([turn, output]) => [turn, outputOfText(game, outputText(rules, output))] as const,
  );
  return { ...recording, branches: [{ ...main, disagreements: new Map(others) }] };
}

/** One for each size of board. */
function plainLayouts(pictures: readonly string[]): BoardLayout[] {
  const characters = [...new Set(pictures.flatMap((picture) => PLAIN_FRAME.tiles(picture).flat()))].join('');
  const axis = (count: number): BoardLayout['rows'] => ({ first: 0, count, step: 1, size: 1 });
  const layouts = pictures.map((picture): [string, BoardLayout] => {
    const tiles = PLAIN_FRAME.tiles(picture);
    const [rows, columns] = [axis(tiles.length), axis(tiles[0]!.length)];
    return [`${rows.count} ${columns.count}`, { sample: picture.split('\n'), rows, columns, characters }];
  });
  return [...new Map(layouts).values()].filter(
    ({ rows, columns }) => columns.count > 0 && Math.max(rows.count, columns.count) <= LONGEST_SIDE,
  );
}
