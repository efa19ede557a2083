import { expect, test } from 'vitest';
import { load } from '../../../src/index.ts';

const ROWS = ['AA...O', 'P..Q.O', 'PRRQ.O', 'P..Q..', 'B...CC', 'B.DDD.'];
const bordered = (rows, gap = '') => {
  const edge = '--------'.split('').join(gap);
  return [
    edge,
    ...rows.map((row, index) => `|${row}${index === 2 ? '>' : '|'}`.split('').join(gap)),
    edge,
  ].join('\n');
};

function read(text) {
  const { recording, notices } = load(text, 'board.txt');
  return {
    board: recording.branches[0].timeline.setup,
    turns: recording.branches[0].timeline.length,
    notices: notices.map(({ message }) => message),
  };
}

test.each([
  ['with a border', bordered(ROWS)],
  ['as displayed', bordered(ROWS, ' ')],
  [
    'pasted with the text around it',
    `Welcome to the traffic game!\n\n${bordered(ROWS, ' ')}\n\nYour move -> `,
  ],
  ['in small letters', bordered(ROWS).toLowerCase()],
  ['as bare rows', ROWS.join('\n')],
  ['as bare rows in small letters', ROWS.join('\n').toLowerCase()],
  ['as spaced rows', ROWS.map((row) => row.split('').join('\t')).join('\n')],
  ['under its size', `6\n${ROWS.join('\n')}`],
  ['under a title', `Card 1: Beginner\n${ROWS.join('\n')}`],
  ['under a title of six letters', `Expert\n${ROWS.join('\n')}`],
  ['with comments and blank lines', `# mine\n\n${ROWS.join('\n\n')}\n// end\n`],
  ['with a comment on a row', ROWS.with(2, 'PRRQ.O # red').join('\n')],
  ['from Windows', `\uFEFF${bordered(ROWS).replaceAll('\n', '\r\n')}\r\n`],
  ['on one line', ROWS.join('')],
  ['on one line with its numbers', `08 ${ROWS.join('').replaceAll('.', 'o')} 1247`],
])('reads a board %s', (_, text) => {
  expect(read(text)).toEqual({ board: ROWS.join(''), turns: 0, notices: [] });
});

test('renames the red car X, and the truck that had its letter', () => {
  expect(read(ROWS.join('\n').replace('RR', 'XX').replace('DDD', 'RRR'))).toMatchObject({
    board: ROWS.join(''),
    notices: ['the red car X is called R here, and R is called D'],
  });
});

test('reads x as a wall, and A as the red car', () => {
  expect(read(`x${'o'.repeat(11)}AA${'o'.repeat(20)}xx`).board).toBe(
    `#${'.'.repeat(11)}RR${'.'.repeat(20)}##`,
  );
});

test('takes the exit from the border, wherever it is', () => {
  const text = bordered(['RR....', '......', '......', '......', '......', '......'])
    .replace('>', '|')
    .replace('RR....|', 'RR....>');
  expect(load(text).recording.branches[0].timeline.stateAt(0).exit).toBe(5);
});

test('reads moves after the board', () => {
  expect(read(`${bordered(ROWS)}\nar1\ncl2\nx`).turns).toBe(4);
});

test.each([
  [bordered(ROWS.with(1, 'PA.Q.O')), /line 3: vehicle A is bent/],
  [bordered(ROWS.with(0, 'A.A..O')), /line 2: vehicle A is split/],
  [bordered(ROWS.with(5, 'B.DDDD')), /line 7: vehicle D is longer than 3/],
  [bordered(ROWS.with(2, 'P..Q.O')), /line 4: no red car/],
  [ROWS.with(2, 'P..Q.O').join('\n'), /line 3: no red car/],
  [bordered(ROWS.with(4, 'B...C')), /line 6: wrong size: this row has 5/],
  [bordered(ROWS.slice(0, 5)), /line 6: wrong size: the board has 5 rows/],
  [[...ROWS, '......'].join('\n'), /line 7: wrong size: the board has 7 rows/],
  [ROWS.join('').slice(1), /line 1: wrong size: .* has 35/],
  [bordered(ROWS.with(3, 'P.?Q..')), /line 5: "\?" is not a square/],
  [ROWS.with(3, 'P.?Q..').join('\n'), /line 4: "\?" is not a square/],
  [bordered(ROWS.with(0, 'XX...O')), /line 2: X cannot name a vehicle/],
  [bordered(ROWS).replace('>', '|'), /line 2: a board has one exit/],
])('refuses a malformed board: %#', (text, message) => {
  expect(() => read(text)).toThrow(new RegExp(`^board.txt, ${message.source}`));
});
