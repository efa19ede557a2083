import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { edited, ORCHARD, OTHER_ORCHARD, withOrchard } from '../support/assignments.ts';
import { CAVERUN, refusal } from '../support/process.ts';

// No example shows any of these.
const AGES_ON = ['.age < OLDEST', '.age <= OLDEST'];
const FORGETS_SOUTH = ['fruit += plots[row + 1][col].kind == other;', ''];
const SPILLS_WHEN_FULL = ['if (tank > TANK)', 'if (tank >= TANK)'];
const THREE_MISTAKES = edited(ORCHARD, AGES_ON, FORGETS_SOUTH, SPILLS_WHEN_FULL);
const FELLS_NOTHING = edited(ORCHARD, ['tree->kind = 0;', 'tree->age = 0;']);

const without = (...commands) => edited(ORCHARD, ...commands.map((name) => [`"${name}") == 0`, '"") == 0']));

/** Orchard, and its suite in `tests`. */
function learnt(files) {
  const here = withOrchard(files);
  const { status, stdout } = here.run('suite tests --game orchard');
  expect(status).toBe(0);
  return { ...here, stdout };
}

test('a suite has at most 300 short cases in every stage, and holds nothing of the model', () => {
  const { namesIn, read, stdout } = learnt();
  const inputs = namesIn('tests', '.in');
  expect(stdout).toContain(`Wrote ${inputs.length} cases`);
  expect(stdout).toContain('The cases reach every line of the model.');
  expect(inputs.length).toBeLessThanOrEqual(300);
  expect([...new Set(inputs.map((name) => name.slice(0, 3)))].join(' ')).toBe(
    '1.1 1.2 1.3 2.1 2.2 3.1 3.2 3.3',
  );
  expect(inputs.flatMap((name) => read(`tests/${name}`).split('\n')).length / inputs.length).toBeLessThan(12);
  expect(inputs).toContainEqual(
    expect.stringMatching(/^2\.1-the-command-is-water-and-the-game-says-that-needs/),
  );
  expect(namesIn('tests').filter((name) => /plots|is_inside|model\.c/.test(read(`tests/${name}`)))).toEqual(
    [],
  );
});

test('a program that leans on every assumption is never convicted', () => {
  const leaning = edited(OTHER_ORCHARD, ['kinds[at] && ages[at] < 5', 'kinds[at] != 0']);
  expect(withOrchard({ 'a.c': leaning }).check('a.c --game orchard --seed 1')).toMatchObject({
    passesUpTo: '3.3',
    failures: [],
  });
});

test('mistakes that the examples miss are each found once, with the model and with the suite alone', () => {
  const here = learnt({ 'a.c': THREE_MISTAKES });
  expect(here.check('a.c --game orchard --cases orchard/examples --fuzz 0').failures).toEqual([]);
  for (const game of ['orchard', 'tests']) {
    const { failures } = here.check(`a.c --game ${game} --seed 1 --fuzz 300`);
    expect(failures.map(({ stage }) => stage)).toEqual(['2.1', '2.2', expect.stringMatching(/^3/)]);
    expect(failures[2].title).toMatch(
      /^A number in "You pick N\." is wrong when the command is "pick"(?!.*You pick)/,
    );
  }
});

test('a wrong cell is named by its row and column, whatever stands between the cells', () => {
  const here = learnt({ 'a.c': FELLS_NOTHING, 'own/3.3-a.in': 'Bo\n3\nplant p 2 5\nfell 2 5\ny\n' });
  expect(here.run('check a.c --game orchard --cases own --fuzz 0').stdout).toMatch(
    /\(1,4\) should be ` {2}`, not `p0`/,
  );
});

test('marks follow the stages, and are the same from the suite as from the model', () => {
  const here = learnt({
    'class/whole.c': ORCHARD,
    'class/one-stage.c': without('water', 'rain', 'pick', 'fell'),
    'class/two-stages.c': without('pick', 'fell'),
    'class/idle.c': 'int main(void) { return 0; }',
    'class/deaf.c': '#include <stdio.h>\nint main(void) { printf("Who grows here? Litres in the tank: "); }',
    'class/flawed.c': THREE_MISTAKES,
  });
  const marks = here.marks('class --game tests');
  expect(marks).toMatchObject({ whole: 100, 'one-stage': 33.33, 'two-stages': 66.67, idle: 0, deaf: 0 });
  expect(marks.flawed).toSatisfy((mark) => mark > 80 && mark < 100);
  expect(here.marks('class --game orchard')).toEqual(marks);
  expect(here.check('class/two-stages.c --game orchard --stage 2 --fuzz 300').failures).toEqual([]);
});

test('mark leads with the cases that most good programs fail alike, and deleting those settles it', () => {
  const others = ['a', 'b', 'c'].map((name) => [`class/${name}.c`, `// ${name}\n${OTHER_ORCHARD}`]);
  const here = learnt({ ...Object.fromEntries(others), 'class/d.c': ORCHARD, 'few/a.c': OTHER_ORCHARD });
  here.write('few/d.c', ORCHARD);
  expect(here.run('mark few --game tests').stdout).toMatch(/^Name/);

  const { stdout } = here.run('mark class --game tests');
  expect(stdout).toMatch(
    /^Most otherwise correct programs fail .*\n {2}3 of 4: tests.[^]*delete its \.in and \.out/,
  );
  for (const [, name] of stdout.matchAll(/3 of 4: (tests.*)\.in/g))
    for (const ending of ['.in', '.out']) rmSync(here.path(name + ending));
  expect(here.marks('class --game tests')).toEqual({ a: 100, b: 100, c: 100, d: 100 });
});

test('a suite may be edited by hand, and its pairs are the truth', () => {
  const here = learnt({ 'a.c': ORCHARD, 'b.c': FELLS_NOTHING });
  const input = 'Di\n9\nplant a 4 4\nfell 4 4\ny\n';
  execFileSync('cc', ['b.c', '-o', 'b'], { cwd: here.cwd });
  here.write('tests/3.3-mine.in', input.replaceAll('\n', '\r\n'));
  here.write('tests/3.3-mine.out', execFileSync(here.path('b'), { input }));
  expect(here.check('a.c --game tests').failures).toMatchObject([{ stage: '3.3', input }]);
  rmSync(here.path('tests/3.3-mine.out'));
  expect(here.run('check a.c --game tests')).toEqual(refusal(/3\.3-mine\.in: what is right .* not known/));
});

test('a compiled model beside the suite shrinks a failure, and answers a game that is no case', () => {
  const padding = 'help\nplant a 1 1\nrain 4\n';
  const here = learnt({ 'a.c': FELLS_NOTHING, 'own/a.in': `Ada\n4\n${padding}plant a 3 3\nfell 3 3\ny\n` });
  execFileSync('cc', ['orchard/model.c', '-o', 'tests/model'], { cwd: here.cwd });
  expect(here.check('a.c --game tests --cases own').failures).toMatchObject([
    { input: 'Ada\n4\nplant a 3 3\nfell 3 3\ny\n' },
  ]);
  chmodSync(here.path('tests/model'), 0o644);
  expect(here.run('check a.c --game tests')).toEqual(refusal(/chmod \+x/));
});

test('neither a submission nor a page to hand back sees the model', () => {
  const here = withOrchard({ 'class/flawed.c': FELLS_NOTHING });
  chmodSync(here.cwd, 0o777);
  const model = here.path('orchard/model.c');
  here.write(
    'class/reads.c',
    edited(ORCHARD, ['char name[32];', `char name[32]; if (fopen("${model}", "r")) return 0;`]),
  );
  here.write('class/includes.c', `#include "${model}"\n`);
  expect(here.marks('class --game orchard --html report')).toMatchObject({ reads: 100, includes: 0 });
  const pages = here.namesIn('report', '.html');
  expect(pages).toContain('submissions/flawed.html');
  expect(pages.filter((name) => here.read(`report/${name}`).includes('tree->kind = 0'))).toEqual([]);
});

test('the copied command is enough for a student', () => {
  const here = learnt({ 'a.c': FELLS_NOTHING });
  cpSync(dirname(CAVERUN), here.path('course'), { recursive: true });
  const args = ['course/caverun.cjs', 'check', 'a.c', '--game', 'tests'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: here.cwd, encoding: 'utf8' });
  expect([status, stdout]).toEqual([1, expect.stringContaining('first failure in 3.3')]);
});
