import { expect, test } from 'vitest';
import { folder, refusal } from '../support/process.ts';

const puzzle = (row) => `${'o'.repeat(12)}${row}${'o'.repeat(18)}`;

test('prints commands that win when they are typed after the level', () => {
  const level = '4 4\ng 0 0\nb 2 2\ne 9 9\n';
  const { run } = folder({ 'level.in': level });
  const { moves } = JSON.parse(run('solve level.in --json').stdout);
  expect(run('', level + moves.join('\n')).stdout).toContain('You Win!');
});

test('solves on from a recording, past its quit, into a new one', () => {
  const { run } = folder();
  run('--record run.jsonl', '4 4 e 4 6 s d q');
  expect(run('solve run.jsonl --record won.jsonl')).toEqual({
    status: 0,
    stdout: 'Can be won in 1 move.\nd\n',
    stderr: '',
  });
  expect(run('replay won.jsonl').stdout).toMatch(/You Win!.*\n$/);
});

test('never confuses giving up with a proof', () => {
  const { run } = folder();
  expect(run('solve -', '4 4 s')).toMatchObject({ status: 1, stdout: 'Cannot be won: there is no exit.\n' });
  expect(run('solve - --budget 5', '0 0 e 9 9 s')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Gave up at the budget of 5 positions/),
  });
});

test('prints a line for each puzzle of a file', () => {
  const { status, stdout, stderr } = folder().run(
    'solve - --json',
    `Mine\n${puzzle('AAoooo')}\n\n${puzzle('AAoxoo')}\n`,
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { line: 2, moves: ['RR4'] },
    { line: 4, moves: null },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('the red car A is called R')]);
});

test('a bad puzzle anywhere is refused with its line', () => {
  expect(folder().run('solve -', `${puzzle('AAoooo')}\n`.repeat(1500) + puzzle('AoAooo'))).toEqual(
    refusal(/line 1501: vehicle A is split/),
  );
});
