import { join } from 'node:path';
import { expect, test } from 'vitest';
import { play } from '../programs/plain-caverun.js';
import { TALLY_GAME, tallyInC } from '../support/c-programs.ts';
import { folder, refusal } from '../support/process.ts';
import { ROOT } from '../support/recordings.ts';

const GAME = '4 4\nb 3 5\ns\nDD\np\nq\n';
const QUIRK = 'fall-between-dash-steps';
const program = (...quirks) => ['--', process.execPath, join(ROOT, 'test/programs/run.js'), ...quirks];
const script = (source) => ['--', process.execPath, '-e', source];

test('a program is held to what the files recorded, not to the rules', () => {
  const { run } = folder({ 'a.in': GAME, 'a.out': play(GAME, [QUIRK]) });
  expect(run(['verify', '.', ...program(QUIRK)]).stdout).toBe('1 passed, 0 failed\n');
  run('--record run.jsonl', GAME);
  expect(run(['verify', '.', ...program(QUIRK)]).stdout).toMatch(
    /^FAIL run.jsonl differs at turn 4[^]*1 passed/,
  );
  expect(run(['verify', '.', ...program()])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^FAIL a.in differs at turn 4[^]*Your program[^]*1 passed/),
  });
});

test('a program is given the whole of a .in file, and may print no more than its .out file', () => {
  const { run } = folder({ 'a.in': `${GAME}dance\n`, 'a.out': `${GAME}dance\n` });
  const echo = "process.stdout.write(require('fs').readFileSync(0))";
  expect(run(['verify', 'a.in', ...script(echo)]).status).toBe(0);
  expect(run(['verify', 'a.in', ...script(`${echo}; console.log('more')`)]).status).toBe(1);
});

test('only what follows "--" is run', () => {
  const { run } = folder({
    'game.c': '#include <stdio.h>\nint main(void) {\n}\n',
    '-a.in': GAME,
    '-a.out': play(GAME),
  });
  expect(run('verify game.c').stderr).toContain('seems to be source code');
  expect(run('verify -- -a.in').stdout).toBe('1 passed, 0 failed\n');
  expect(run(['--resume', 'run.jsonl', ...program()])).toEqual(refusal(/cannot carry on a program/));
});

test("a program's own recording takes neither the rules' output, nor a crash, nor silence", () => {
  const { run, read } = folder({
    'tally.js': TALLY_GAME,
    'own.c': tallyInC({ empty: 'None.' }),
    'crashes.c': tallyInC({ each: 'abort();' }),
    'reads-all.c': tallyInC({ first: 'while (getchar() != EOF) {}' }),
  });
  run('--game tally.js --record own.jsonl -- own.c', '-\n+\nq\n');
  const before = read('own.jsonl');
  const update = (program = '') => run(`--game tally.js verify own.jsonl --update ${program}`);
  expect(update()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('caverun verify --update own.jsonl -- PROGRAM'),
  });
  expect(update('-- crashes.c').stdout).toMatch(/^FAIL own.jsonl crashed at turn 1/);
  expect(update('-- reads-all.c').stdout).toMatch(/^FAIL own.jsonl got no answer/);
  expect(read('own.jsonl')).toBe(before);
});

test('a program updates each branch of its own recording, and no other file', () => {
  const { run, read, write } = folder({ 'tally.js': TALLY_GAME, 'old.c': tallyInC({ empty: 'None.' }) });
  write('new.c', tallyInC({ empty: 'Nothing.' }));
  const caverun = (line, input) => run(`--game tally.js ${line}`, input);
  caverun('--record own.jsonl -- old.c', '-\n+\nq\n');
  caverun('--record rules.jsonl', '-\nq\n');
  write('own.jsonl', `${read('own.jsonl')}# A note\n{"branch":"other","after":1}\n{"do":"-","on":"other"}\n`);
  const rules = read('rules.jsonl');

  expect(caverun('verify own.jsonl rules.jsonl --update -- new.c')).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^UPDATED own.jsonl/),
    stderr: expect.stringMatching(/rules.jsonl: it differs, but a program updates only/),
  });
  expect([read('rules.jsonl'), read('own.jsonl').match(/Nothing\.|# A note/g)]).toEqual([
    rules,
    ['Nothing.', '# A note', 'Nothing.'],
  ]);
  expect(['new.c', 'old.c'].map((file) => caverun(`verify own.jsonl -- ${file}`).status)).toEqual([0, 1]);
});
