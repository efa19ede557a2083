import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play } from '../programs/plain-caverun.js';
import { TALLY_GAME } from '../support/c-programs.ts';
import { CAVERUN, folder, refusal } from '../support/process.ts';

/** The tests of a tests.txt, each with the settings that stand above it. */
function testsIn(text) {
  const settingsOf = (line) =>
    Object.fromEntries(
      [...line.matchAll(/(\w+)=("(?:\\.|[^"\\])*"|\[.*?\]|\d+)/g)].map(([, name, value]) => [
        name,
        JSON.parse(value),
      ]),
    );
  const [head, body] = text.split('\n\n');
  return body
    .trimEnd()
    .split('\n')
    .map((line) => ({ label: line.split(' ')[0], ...settingsOf(head), ...settingsOf(line) }));
}

const shell = (line, input, cwd) => execFileSync('sh', ['-c', line], { input, cwd, encoding: 'utf8' });

test('writes pairs that an independent program and verify both agree with, and a test for each', () => {
  const here = folder();
  expect(here.run('suite all').stdout).toMatch(
    /^Wrote \d+ cases and tests.txt in all.\nBeside cs_caverun.c, run: autotest -a all\n$/,
  );
  const tests = testsIn(here.read('all/tests.txt'));
  expect(tests.length).toBeGreaterThan(100);
  expect(tests.every((each) => each.allow_unexpected_stderr === 'True')).toBe(true);
  expect(tests.length).toBeLessThanOrEqual(200);
  expect(readdirSync(here.path('all'))).toHaveLength(2 * tests.length + 1);
  expect(new Set(tests.map(({ label }) => /^[1-4]_\d_\w+$/.exec(label)[0])).size).toBe(tests.length);
  for (const { stdin, expected_stdout } of tests)
    expect(play(here.read(`all/${stdin[0]}`)), stdin[0]).toBe(here.read(`all/${expected_stdout[0]}`));
  expect(here.run('verify all').stdout).toBe(`${tests.length} passed, 0 failed\n`);
});

test('as --cases, each exported case keeps its stage, and a notice comes once', () => {
  const here = folder({ 'idle/a': '#!/bin/sh\n' });
  here.run('suite all');
  here.write('all/odd.in', '4 4\nz 1 1\nw 1 1\n');
  const { stdout, stderr } = here.run('mark idle --cases all --json --no-sandbox');
  const named = JSON.parse(stdout).lost.filter(({ title }) => /^\d/.test(title));
  expect(named.filter(({ stage, title }) => !title.startsWith(stage))).toEqual([]);
  expect(named.length).toBeGreaterThan(100);
  expect(stderr.match(/odd.in, line 2/g)).toHaveLength(1);
});

test('an early stage asks only for the beginning of the output', () => {
  const here = folder();
  here.run('suite early --stage 1.1');
  const tests = testsIn(here.read('early/tests.txt'));
  expect(new Set(tests.map(({ label }) => label.slice(0, 3)))).toEqual(new Set(['1_1']));
  const [{ expected_stdout, postprocess_output_command }] = tests;
  const whole = here.read(`early/${expected_stdout[0]}`);
  const firstBoard = whole.slice(0, whole.indexOf('Enter map features'));
  expect(shell(postprocess_output_command, whole)).toBe(firstBoard.replace(/\n+/g, '\n'));
});

test("Traffic's tests write board.txt, and compare boards alone", () => {
  const here = folder({ 'work/.keep': '' });
  here.run('--game traffic suite tests');
  const tests = testsIn(here.read('tests/tests.txt'));
  expect(here.run('verify tests').stdout).toBe(`${tests.length} passed, 0 failed\n`);
  const [{ files, stdin, expected_stdout, setup_command, postprocess_output_command }] = tests;
  const printed = shell(
    `${setup_command}; '${process.execPath}' '${CAVERUN}' traffic`,
    stdin,
    here.path('work'),
  );
  expect([files, printed]).toEqual([['traffic.c'], here.read(`tests/${expected_stdout[0]}`)]);
  const judged = (text) => shell(postprocess_output_command, text);
  const [board] = /- - -[^]*?\n\n/.exec(printed);
  expect(judged(`Hello!\n${board}${printed.replaceAll('Your move -> ', '')}`)).toBe(judged(printed));
  expect(judged(`\0${printed}`)).toBe(judged(printed));
  expect(judged(printed.replace('R R', 'R .'))).not.toBe(judged(printed));
});

test('works for any game with commands, can be run again, and overwrites nothing', () => {
  const here = folder({ 'tally.js': TALLY_GAME });
  for (let run = 0; run < 2; run++) expect(here.run('suite tests --game tally.js').status).toBe(0);
  expect(here.run('verify tests --game tally.js').stdout).toMatch(/^[1-9]\d* passed, 0 failed/);
  here.write('tests/tests.txt', 'edited');
  expect(here.run('suite tests --game tally.js')).toEqual(refusal(/tests.txt: already exists/));
  expect(here.run('suite tally.js')).toEqual(refusal(/tally.js: /));
});
