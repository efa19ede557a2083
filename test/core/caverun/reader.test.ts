import { expect, test } from 'vitest';
import { load } from '../../../src/index.ts';

function read(text) {
  const { recording, notices } = load(text, 'level.in', { continued: true });
  return {
    commands: recording.branches[0].timeline
      .events()
      .map((event) => event.text)
      .join(';'),
    notices,
  };
}

test.each([
  ['4 4 s wdsaL', '4 4;s;w;d;s;a;L'],
  ['4 4 s D D', '4 4;s;DD'],
  ['4\n4\nw 1\n\n2 s g\na', '4 4;w 1 2;s;g a'],
  ['4,4\nw1,2', '4 4;w 1 2'],
  ['+4 04 w 1-2', '4 4;w 1 -2'],
  ['4 4 # w 1 1\nb 1 1 // b 2 2', '4 4;b 1 1'],
  ['10 10\n4 4\ng 1 1\ns\ng w\ns', '10 10;4 4;g 1 1;s;g w;s'],
])('%j reads as %s', (text, commands) => {
  expect(read(text)).toEqual({ commands, notices: [] });
});

test.each([
  ['My level\n4 4', '4 4', 1, /"M" does not belong here; the starting position is/],
  ['4 4\nz 1 2', '4 4', 2, /"z" is not a setup command/],
  ['4 4\nB 3 4', '4 4', 2, /did you mean "b"/],
  ['4 4\nw 1 1 w 2 x', '4 4', 2, /"x" does not belong here/],
  ['4 4\nw 1 99999999999', '4 4', 2, /too large a number/],
  ['4 4 s\ndown\nd', '4 4;s;d', 2, /"o" is not a play command/],
  ['4 4 s\nAa', '4 4;s', 2, /a dash is two capitals/],
  ['4 4 s\ng 3', '4 4;s', 2, /"g" takes one of w a s d/],
  ['4 4 s\ng\nnonsense\nw', '4 4;s;g w', 3, /skipped "nonsense"/],
  ['4 4 s\nD\nw\nq', '4 4;s;w;q', 2, /skipped the unfinished "D"/],
  ['4 4\nw 1', '4 4', 2, /skipped the unfinished "w 1"/],
])('%j reads as %s, with a notice for line %i', (text, commands, line, message) => {
  expect(read(text)).toEqual({ commands, notices: [{ line, message: expect.stringMatching(message) }] });
});
