import { expect, test } from 'vitest';
import { play } from '../programs/plain-caverun.js';
import { folder, refusal } from '../support/process.ts';

const GAME = '4 4\nb 3 5\ns\nDD\np\nq\n';

/** A recording, made as if the boulder had not fallen. */
function outdated() {
  const here = folder();
  here.run('--record run.jsonl', GAME);
  const good = `${here.read('run.jsonl')}# keep me\n{"bookmark":"a note","turn":4}\n`;
  here.write('run.jsonl', good.replace(/_(\.{8})_O@/, 'O$1__@'));
  return { ...here, good };
}

test('finds recordings of any name, and pairs, at any depth', () => {
  const { run } = folder({
    'a/one.in': GAME,
    'a/one.out': play(GAME),
    'a/b/level.in': GAME,
    'a/notes.txt': 'hello',
  });
  run('--record a/b/run.rec', GAME);
  expect(run('verify a')).toEqual({
    status: 0,
    stdout: '2 passed, 0 failed\n',
    stderr: expect.stringMatching(/level.in: not verified/),
  });
});

test('an .out file may be saved as Windows saves it', () => {
  const { run } = folder({
    'one.in': GAME,
    'one.out': `\uFEFF${play(GAME).replaceAll('\n', '\r\n').trimEnd()}`,
  });
  expect(run('verify one.out').status).toBe(0);
});

test('an .out file is read as any other text is', () => {
  const verify = (output) => folder({ 'one.in': GAME, 'one.out': output }).run('verify .');
  expect(verify(play(GAME).replaceAll('\n', '\r')).status).toBe(0);
  expect(verify(Buffer.from(play(GAME), 'utf16le')).stderr).toMatch(/one.out, line 1: .*UTF-16/);
});

test('a game may end on commands that print nothing', () => {
  const input = '4 4\ns\nd\nL\n';
  expect(folder({ 'one.in': input, 'one.out': play(input) }).run('verify .').status).toBe(0);
});

test('fails when there is nothing to verify', () => {
  const { run } = folder({ 'empty/notes.txt': '', 'level.in': GAME });
  expect(run('verify empty')).toEqual(refusal(/nothing to verify in empty/));
  expect(run('verify level.in')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no .out file'),
  });
});

test('shows the first turn that differs, with both boards marked', () => {
  const { status, stdout } = outdated().run('verify run.jsonl');
  expect(status).toBe(1);
  expect(stdout).toContain('FAIL run.jsonl differs at turn 4, command "DD"');
  expect(stdout).toMatch(/Expected \(recorded\) +Actual \(today's rules\)/);
  expect(stdout).toMatch(/>\(O\)<.* {3}\|.*> {3}</);
  expect(stdout).toContain('The boards differ at (3,5) and (4,5).');
});

test.each([
  [
    'a message',
    (text) => text.replace('have 2', 'have 3'),
    /turn 5, command "p"[^]*\* You have 3 point\(s\)! +You have 2/,
  ],
  ['a missing blank line', (text) => text.replace('+\n\nYou', '+\nYou'), /turn 4[^]*The layout differs/],
  ['a long message', (text) => text.replace('have 2', 'have '.repeat(20)), /point\(s\)!\n {20,50}You have 2/],
  ['more at the end', (text) => `${text}Goodbye\n`, /turn 6[^]*\* Goodbye/],
  ['less at the end', (text) => text.replace(/--- Quit.*/, ''), /turn 6[^]*\* +--- Quitting/],
])('a pair with %s fails, and --update mends it', (_, change, report) => {
  const { run, read } = folder({ 'one.in': GAME, 'one.out': change(play(GAME)) });
  expect(run('verify .')).toMatchObject({ status: 1, stdout: expect.stringMatching(report) });
  expect([run('verify . --update').status, read('one.out')]).toEqual([0, play(GAME)]);
});

test.each([
  ['nothing', (text) => text, /^1 passed/],
  ['its line endings', (text) => `${text.replaceAll('\n', '\r\n')}${'\n'.repeat(200_000)}`, /^1 passed/],
  ['one late turn', (text) => text.replace('Gravity now', 'Gravity'), /turn 3003/],
  ['much more at the end', (text) => text + text, /turn 4004[^]*\* Welcome/],
])('a long pair is read in pieces, and differs in %s', (_, change, report) => {
  const input = `4 4\ns\n${'d\na\n'.repeat(1500)}g a\n${'r\n'.repeat(1000)}q\n`;
  expect(folder({ 'one.in': input, 'one.out': change(play(input)) }).run('verify .').stdout).toMatch(report);
});

test('--update keeps comments and bookmarks', () => {
  const { run, read, good } = outdated();
  expect(run('verify run.jsonl --update').stdout).toBe('UPDATED run.jsonl\n0 passed, 0 failed, 1 updated\n');
  expect(read('run.jsonl')).toBe(good);
});

test('--junit keeps names and output as text, and replaces nothing but a report', () => {
  const { run, read } = folder({
    "a&'b.in": GAME,
    "a&'b.out": '</failure>\u001B\n',
    'bad.jsonl': '{"format":1}',
  });
  for (const _ of ['first', 'again']) expect(run('verify . --junit report.xml').status).toBe(2);
  expect(read('report.xml')).toMatch(
    /tests="2" failures="1" errors="1"[^]*name="a&#38;'b.in"[^]*&#60;\/failure&#62;\\u001b/,
  );
  expect(run(['verify', '.', '--junit', "a&'b.in"]).stderr).toContain('already exists');
  expect(read("a&'b.in")).toBe(GAME);
});
