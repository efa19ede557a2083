import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf } from '../../src/core/program/board-layout.ts';
import { appearanceOf, programGame } from '../../src/core/program/game.ts';
import { Random } from '../../src/core/random.ts';

const CELLS = {
  1: ['.', '#', '@', 'o', '~'],
  2: ['  ', 'a1', 'P3', '##', '@>'],
  3: ['   ', '[B]', '^_^', '|||', '(o)'],
};

/** The ways in which courses print a row, and what they put between rows. */
const STYLES = {
  bare: { row: (cells) => cells.join('') },
  spaced: { row: (cells) => cells.map((cell) => `${cell} `).join('') },
  barred: { row: (cells) => `|${cells.join('|')}|` },
  labelled: { row: (cells, index) => `${index} |${cells.join('|')}|` },
  ruled: {
    row: (cells) => `|${cells.join('|')}|`,
    rule: (cells) => `+${cells.map((cell) => '-'.repeat(cell.length)).join('+')}+`,
  },
};

function gameIn({ style, width, rows, cols, seed }) {
  const random = new Random(seed);
  const [empty, ...things] = CELLS[width];
  const boards = Array.from({ length: 40 }, () =>
    Array.from({ length: rows }, () =>
      Array.from({ length: cols }, () => (random.chance(25) ? random.pick(things) : empty)),
    ),
  );
  const { row, rule } = STYLES[style];
  const outputs = boards.map((board, turn) => {
    const lines = board.flatMap((cells, index) => [...(rule ? [rule(cells)] : []), row(cells, index)]);
    const message = random.chance(30) ? 'Something happens.\n' : '';
    return `${message}Score: ${turn * 7}\n${[...lines, ...(rule ? [rule(board[0])] : [])].join('\n')}\nCommand: `;
  });
  return { boards, outputs };
}

test('a board is found with its real rows, columns and cells, in any style', () => {
  const shapes = fc.record({
    style: fc.constantFrom(...Object.keys(STYLES)),
    width: fc.constantFrom(1, 2, 3),
    rows: fc.integer({ min: 4, max: 10 }),
    cols: fc.integer({ min: 4, max: 12 }),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(shapes, (shape) => {
      const { boards, outputs } = gameIn(shape);
      const { appearance, display } = programGame(appearanceOf(outputs));
      const found = outputs.map((output) =>
        partsOf(appearance.layouts, output).flatMap(({ picture }) =>
          picture ? display.frame.tiles(picture) : [],
        ),
      );
      expect(found).toEqual(boards);
    }),
  );
});

test('prose and sums are no board', () => {
  const outputs = Array.from(
    { length: 30 },
    (_, turn) => `You add ${turn}.\nThe total is ${turn ** 2}.\nMore? `,
  );
  expect(appearanceOf(outputs)).toMatchObject({ layouts: [], prompt: 'More? ' });
});
