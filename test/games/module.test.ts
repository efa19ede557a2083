import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder, refusal } from '../support/process.ts';

const members = {
  id: "id: 'lamps'",
  start: 'start: () => ({ lamps: [[true, false, true]], presses: 0 })',
  reduce: `reduce(state, command, turn) {
    const index = Number(command.split(' ')[1]);
    state.lamps[0][index] = !state.lamps[0][index];
    state.presses++;
    turn.say('Click.');
    turn.show();
    if (state.lamps[0].every(Boolean)) turn.end('won');
  }`,
  board: "board: (state) => state.lamps.map((row) => row.map((lit) => (lit ? '#' : '.')).join(''))",
};
const lamps = (changes = {}, before = '') =>
  `${before}export default {\n${Object.values({ ...members, ...changes })
    .filter(Boolean)
    .join(',\n')}\n};`;
const COMMANDS = { commands: "commands: () => ['press 0', 'press 1', 'press 2']" };

test('four members give play, record, replay, explain and verify', () => {
  const { run } = folder({ 'lamps.js': lamps() });
  const played = { status: 0, stdout: 'Click.\n..#\nClick.\n#.#\nClick.\n###\n', stderr: '' };
  const input = '  press 0 \r\n\npress 0\npress 1\npress 2\n';
  expect(run('--game lamps.js --record run.jsonl', input)).toEqual(played);
  expect(run('replay --game lamps.js run.jsonl')).toEqual(played);
  expect(run('verify --game lamps.js run.jsonl').stdout).toBe('1 passed, 0 failed\n');
  const { tile } = JSON.parse(run('explain --game lamps.js run.jsonl --turn 1 --tile 0,0 --json').stdout);
  expect(tile.changedAt).toEqual([1, 2]);
});

test('a change in the rules fails its recordings, at the tile', () => {
  const { run, write } = folder({ 'lamps.js': lamps() });
  run('--game lamps.js --record run.jsonl', 'press 0');
  write('lamps.js', lamps({ start: 'start: () => ({ lamps: [[true, false, false]], presses: 0 })' }));
  expect(run('verify --game lamps.js run.jsonl')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/turn 1[^]*differ at \(0,2\)/),
  });
});

test('commands give a shortest solution, and without them solve says so', () => {
  const { run } = folder({ 'bare.js': lamps(), 'full.js': lamps(COMMANDS) });
  expect(run('solve --game full.js -', 'press 0').stdout).toBe('Can be won in 2 moves.\npress 0\npress 1\n');
  expect(run('solve --game bare.js -', 'press 0')).toEqual(refusal(/no "commands"/));
});

test('a module may be TypeScript, and import other files and the package', () => {
  const { run } = folder({
    'my games/word.ts': "export const WORD: string = 'Ping';",
    'my games/game.ts': `import { defineGame } from 'caverun';
      import { WORD } from './word.ts';
      export default defineGame({ id: 'g', start: () => [0], board: (): string[] => ['🙂é'],
        reduce(_, command, { say, show }) { show(); say(WORD + command); show(); } });`,
  });
  expect(run(['--game', 'my games/game.ts'], '!').stdout).toBe('🙂é\nPing!\n🙂é\n');
});

test('a recording names its game, and never loads it', () => {
  const { run, path, read, write } = folder({
    'lamps.js': lamps(),
    'other.js': lamps({ id: "id: 'other'" }),
  });
  run('--game lamps.js --record run.jsonl', 'press 0');
  expect(run('replay run.jsonl')).toEqual(refusal(/needs the game "lamps".*--game/));
  expect(run('replay --game other.js run.jsonl')).toEqual(refusal(/"lamps", not "other"/));
  write('trap.cjs', "require('fs').writeFileSync('loaded', '')");
  write('run.jsonl', read('run.jsonl').replace('"lamps"', '"./trap.cjs"'));
  expect([run('replay run.jsonl').status, existsSync(path('loaded'))]).toEqual([2, false]);
});

test("a command's control characters never reach the terminal through a game", () => {
  const { run } = folder({ 'echo.js': lamps({ reduce: 'reduce: (_, command, turn) => turn.say(command)' }) });
  expect(run('--game echo.js', 'a\u001b[2J').stdout).toBe('a\\u001b[2J\n');
});

test.each([
  ['a missing member', lamps({ board: '' }), /lamps\.js: the game has no "board"/],
  ['a member of the wrong type', lamps({ start: 'start: {}' }), /"start" should be of type function/],
  ['no default export', 'export const id = 1;', /no default export/],
  ['a syntax error', '\nexport default {,};', /lamps\.js, line 2: Expected/],
  ['a missing import', lamps({}, "import './gone.js';\n"), /line 1: Could not resolve "\.\/gone\.js"/],
  ['a throw as it loads', lamps({}, '\nnull.x;'), /module failed: .*lamps\.js, line 2/],
  ['a start with no state', lamps({ start: 'start() {}' }), /start should return its state/],
  ['a BigInt in its state', lamps({ start: 'start: () => ({ seed: 1n })' }), /state\.seed is a BigInt/],
  ['a Set in its state', lamps({ start: 'start: () => ({ a: [new Set()] })' }), /state\.a\[0\] is a Set/],
  [
    'a state that holds itself',
    lamps({ start: 'start() { const a = {}; return a.a = a; }' }),
    /holds itself/,
  ],
  ['a ragged board', lamps({ board: "board: () => ['..', '.']" }), /ragged: row 0 has 2 .* row 1 has 1/],
  ['a board of arrays', lamps({ board: "board: () => [['.']]" }), /an array of strings/],
  ['a board with a tab', lamps({ board: "board: () => ['\\t']" }), /cannot be printed/],
  ['too large a board', lamps({ board: "board: () => ['.'.repeat(101)]" }), /1 by 101.* to 100/],
  [
    'an unknown ending',
    lamps({ reduce: "reduce: (s, c, turn) => turn.end('win')" }),
    /"won", "lost" or "left"/,
  ],
  [
    'an unknown rule',
    lamps({ reduce: "reduce: (s, c, turn) => turn.report({ rule: 'x' })" }),
    /game's rules/,
  ],
])('a game with %s gets a plain error', (_, code, message) => {
  expect(folder({ 'lamps.js': code }).run('--game lamps.js', 'press 0')).toEqual(refusal(message));
});

test.each([
  ['chess', /"chess" is no game; --game takes caverun, traffic or the path/],
  ['./gone.js', /gone\.js: cannot read it/],
  ['.', /this folder has no model\.c/],
])('--game %s is refused', (name, message) => {
  expect(folder().run(['--game', name])).toEqual(refusal(message));
});

test("a throw names the turn, the command and the author's line", () => {
  const { run } = folder({
    'rules.ts':
      "export function reduce(state: any, command: string): void {\n  if (command === 'b') state.x.y++;\n}",
    'lamps.js': lamps({ reduce: 'reduce' }, "import { reduce } from './rules.ts';\n"),
    'moves.in': 'a\na\nb\na\n',
  });
  const error = refusal(/reduce failed at turn 3 for "b": .*rules\.ts, line 2\)/);
  expect([run('--game lamps.js', 'a\na\nb\na'), run('explain --game lamps.js moves.in --turn 4')]).toEqual([
    error,
    error,
  ]);
});

test.each([
  [
    'a rare chance',
    { reduce: 'reduce(s) { if (Math.random() < 1e-6) s.presses++; }' },
    '',
    /turn 1 .*Math\.random/,
  ],
  ['the clock', { reduce: 'reduce(s) { s.presses = Date.now() >> 20; }' }, '', /turn 1 .*Date\.now/],
  [
    'a variable of its module',
    { reduce: 'reduce(s) { s.presses = n++; }' },
    'let n = 0;',
    /turn 1 .*outside its state/,
  ],
  ['chance in start', { start: 'start: () => ({ a: Math.random() < 0.5 })' }, '', /its start/],
  ['chance as it loads', { start: 'start: () => ({ a })' }, 'const a = Math.random();', /its start/],
])('a game that uses %s is refused as it is recorded', (_, changes, before, message) => {
  const { run } = folder({ 'lamps.js': lamps(changes, before) });
  expect(run('--game lamps.js --record run.jsonl', 'press 0')).toEqual(
    refusal(new RegExp(`not deterministic: ${message.source}`)),
  );
});
