import { expect, test } from 'vitest';
import { edited, lecturersFolder, ORCHARD, OTHER_ORCHARD, withOrchard } from '../support/assignments.ts';
import { refusal } from '../support/process.ts';

const SHELVES = `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    int shelves[4] = {0}, shelf;
    char command;
    while (printf("> "), scanf(" %c %d", &command, &shelf) == 2) {
        if (shelf < 0 || shelf > 3) puts("No such shelf.");
        else if (command == 'a') printf("%d jars\\n", ++shelves[shelf]);
        else if (shelves[shelf] == 0) puts("Empty.");
        else printf("%d left\\n", --shelves[shelf]);
        if (command == 'b')
            puts("Never.");
    }
}
`;

const shelves = (model, files = {}) =>
  lecturersFolder({
    'shelves/model.c': model,
    'shelves/examples/add.in': 'a 0\na 2\n',
    'shelves/examples/take.in': 'a 1\nt 1\nt 1\n',
    'right.c': SHELVES,
    ...files,
  });

test('a second solution vetoes the cases that the rules leave open, and only those', () => {
  const here = withOrchard({
    'orchard/model-2.c': OTHER_ORCHARD,
    'class/first.c': ORCHARD,
    'class/second.c': OTHER_ORCHARD,
  });
  expect(here.run('suite tests --game orchard').stdout).toMatch(
    /solutions disagree:\n[^]*orchard.model-2\.c prints something else when the command is "water"\.\n {4}Input: .*water/,
  );
  expect(here.marks('class --game tests')).toEqual({ first: 100, second: 100 });
  expect(here.check('class/second.c --game orchard --seed 1 --fuzz 500').failures).toEqual([]);
});

test('numbers pass a limit that the model tests for by one, and lines that no case reaches are named', () => {
  const here = shelves(SHELVES);
  const { stdout } = here.run('suite tests --game shelves');
  const lines = here.namesIn('tests', '.in').flatMap((name) => here.read(`tests/${name}`).match(/.+/g));
  expect(new Set(lines)).toEqual(
    new Set(['a', 't'].flatMap((command) => [-1, 0, 1, 2, 3, 4].map((shelf) => `${command} ${shelf}`))),
  );
  expect(stdout).toMatch(/No case reaches 1 place in the model.*\n {2}shelves.model\.c:13: .*Never/);
});

test.each([
  ['an index past the end', ['shelf > 3', 'shelf > 4'], /model\.c:\d+: .*[Ii]ndex/],
  [
    'the time',
    ['++shelves[shelf])', '++shelves[shelf] + (shelf == 3 ? (int)(time(NULL) / 1000) : 0))'],
    /not repeatable when the command is "a"/,
  ],
])('cases in which the model depends on %s are left out, and the lecturer is told', (_, edit, told) => {
  const here = shelves(edited(SHELVES, edit));
  const { stdout } = here.run('suite tests --game shelves');
  expect(stdout).toMatch(/where the model breaks down/);
  expect(stdout).toMatch(told);
  expect(here.check('right.c --game tests').failures).toEqual([]);
});

test('examples teach the same however their commands are laid out', () => {
  const [plain, typed] = [
    shelves(SHELVES),
    shelves(SHELVES, { 'shelves/examples/take.in': 'a 1  t 1 \r\n\r\nt 1' }),
  ];
  for (const here of [plain, typed]) here.run('suite tests --game shelves');
  expect(typed.read('tests/assignment.json')).toBe(plain.read('tests/assignment.json'));
});

test('a model that reads ahead gives only its examples as cases, and the lecturer is told', () => {
  const { stdout } = shelves(edited(SHELVES, ['%c %d"', '%c %d\\n"'])).run('suite tests --game shelves');
  expect(stdout).toMatch(/^Wrote 2 cases[^]*Only the examples are cases.*scanf\(" %c %d\\n"/);
});

test('an example whose .out the model does not match stops everything', () => {
  const here = shelves(SHELVES, { 'shelves/examples/add.out': '> 1 jars\n> 2 jars\n> ' });
  for (const command of ['suite tests', 'check right.c', 'mark right.c'])
    expect(here.run(`${command} --game shelves`)).toEqual(refusal(/add\.out, line 2: .*2 jars.*1 jars/));
  here.write('shelves/examples/add.out', '\uFEFF> 1 jars \r\n> 1 jars\r\n>');
  expect(here.run('check right.c --game shelves --fuzz 0').status).toBe(0);
});

test.each([
  ['has no examples', { 'game/model.c': SHELVES }, /game: it has no examples/],
  ['has no model and no pairs', { 'game/notes.txt': '' }, /game: this folder is no assignment/],
  ['has a model that does not compile', { 'game/model.c': 'oops', 'game/examples/a.in': '' }, /model\.c/],
])('a folder that %s is refused', (_, files, message) => {
  expect(lecturersFolder(files).run('suite tests --game game')).toEqual(refusal(message));
});

test('a suite is never written beside the model', () => {
  expect(shelves(SHELVES).run('suite shelves --game shelves')).toEqual(refusal(/a suite is for students/));
});
