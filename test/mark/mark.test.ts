import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tallyInC, tallyInShell } from '../support/c-programs.ts';
import { classroom, marksOf } from '../support/marking.ts';
import { refusal } from '../support/process.ts';

const RIGHT = tallyInShell();
const MISSPELT = tallyInShell({ empty: 'Emtpy.' });

test('marks a file, a program or a folder that holds one, in order of name', () => {
  const here = classroom({
    'zoe.c': tallyInC(),
    zoe: MISSPELT,
    'amy/work/main.c': tallyInC({ first: '\n#include "begin.h"\ncount = begin();' }),
    'amy/work/begin.h': 'int begin(void);',
    'amy/work/begin.c': 'int begin(void) { return 0; }',
    'amy/work/a.out': MISSPELT,
    'amy/__MACOSX/main.c': tallyInC(),
    'bo/tally.c': tallyInC({ each: 'int a[3]; a[count] = 1;' }),
    'bo/scrap.c': 'not C',
    'cy/run': RIGHT,
    'cy/notes.txt': '',
    '.DS_Store': '',
  });
  const rows = here.rows();
  expect(Object.keys(rows)).toEqual(['amy', 'bo', 'cy', 'zoe', 'zoe.c']);
  expect(marksOf(rows)).toMatchObject({ amy: 100, cy: 100, zoe: 99, 'zoe.c': 100 });
  expect(rows.bo.mark).toBeLessThan(99);
  expect(rows.bo.mistakes).toMatchObject([{ kind: 'crashed', source: { file: 'tally.c', line: 12 } }]);
});

test('only what is empty or does not compile gets 0, and what we cannot decide gets no mark', () => {
  const here = classroom({
    'broken.c': tallyInC({ first: 'oops;' }),
    'empty/.keep': '',
    'essay.pdf': '%PDF',
    good: RIGHT,
    lost: '#!/no/such/shell\n',
    'two/one.c': tallyInC(),
    'two/other.c': tallyInC({ empty: 'None.' }),
  });
  symlinkSync('nowhere', here.path('class/gone'));
  const { status, stdout, stderr } = here.mark('--csv marks.csv');
  expect([status, ...stdout.split('\n')]).toEqual([
    1,
    'Name         Mark',
    expect.stringMatching(/^broken {7}0.00 {2}It does not compile: broken.c:10:5: error: .*oops/),
    'empty        0.00  It is empty.',
    'essay.pdf       -  There is no .c file and no program, only essay.pdf.',
    'gone            -  Caverun cannot read it: no such file or directory.',
    'good       100.00',
    expect.stringMatching(/^lost {12}- {2}It cannot be run: its interpreter is missing/),
    'two             -  It is ambiguous, as one.c and other.c are each a program.',
    '',
    '3 submissions marked: mean 33.33, median 0.',
    '',
  ]);
  expect(stderr).toMatch(
    /4 submissions have no mark:\n {2}essay.pdf: .*\n {2}gone: .*\n {2}lost: .*\n {2}two: .*\n$/,
  );
  expect(here.read('marks.csv')).toMatch(/\n"empty",0,.*\n"essay.pdf",,"There/);
  expect(marksOf(here.rows())).toMatchObject({ broken: 0, two: null });
});

test('a comment is short, however much is wrong', () => {
  const here = classroom({ 'a.c': tallyInC({ first: `${'long_'.repeat(40)};` }) });
  const lines = [here.mark('--csv marks.csv').stdout, here.read('marks.csv')].flatMap((text) =>
    text.split('\n'),
  );
  expect(lines.filter((line) => line.includes('…'))).toHaveLength(2);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(120);
});

test('a compiler that cannot compile anything stops the run, and gives no one 0', () => {
  const here = classroom({ 'a.c': tallyInC() }, { cc: '#!/bin/sh\necho "stdio.h is missing" >&2; exit 1\n' });
  chmodSync(here.path('cc'), 0o755);
  chmodSync(here.cwd, 0o755);
  expect(here.mark('--cc ./cc')).toEqual(
    refusal(/even a correct program cannot be compiled and run in the sandbox:\nstdio.h is missing/),
  );
});

test('a second run redoes only what changed, and an interrupted one loses nothing', async () => {
  const here = classroom({});
  const logging = (name, more = '') => tallyInShell({ first: `: >'${here.path(`${name}.ran`)}'; ${more}` });
  here.write('class/a', logging('a'));
  here.write('class/b', logging('b', `test -e '${here.path('go')}' || sleep 60`));
  const { child, ended } = here.start('mark class --game tally.js --no-sandbox --jobs 1');
  await expect.poll(() => existsSync(here.path('b.ran'))).toBe(true);
  child.kill('SIGINT');
  expect(await ended).toBeNull();

  const redone = (options = '') => {
    for (const name of ['a.ran', 'b.ran']) rmSync(here.path(name), { force: true });
    expect(marksOf(here.rows(`--no-sandbox ${options}`))).toEqual({ a: 100, b: 100 });
    return readdirSync(here.cwd).filter((name) => name.endsWith('.ran'));
  };
  here.write('go', '');
  expect([redone(), redone()]).toEqual([['b.ran'], []]);
  here.write('class/a', logging('a', ': changed'));
  expect([redone(), redone('--exact')]).toEqual([['a.ran'], ['a.ran', 'b.ran']]);
  here.write('tally.js', here.read('tally.js').replace('count: 0', 'count: 0, more: 1'));
  expect(redone()).toEqual(['a.ran', 'b.ran']);
});

test('in a gradebook a name stays text, and only an earlier gradebook is replaced', () => {
  const here = classroom({ '=cmd()': RIGHT, 'o"neil, zoë': MISSPELT }, { 'mine.csv': 'name,grade\n' });
  for (let run = 0; run < 2; run++) expect(here.mark('--csv class/marks.csv').status).toBe(0);
  expect(here.read('class/marks.csv').split('\n')).toEqual([
    '\uFEFFname,mark,comment',
    `"'=cmd()",100,""`,
    '"o""neil, zoë",99,"The message ""Empty."" is misspelt"',
    '',
  ]);
  expect(Object.keys(here.rows())).toHaveLength(2);
  expect(here.mark('--csv mine.csv')).toEqual(refusal(/mine.csv: already exists/));
});

test("weights share out Caverun's stages", () => {
  const here = classroom({ silent: '#!/bin/sh\n' });
  const possible = (options) =>
    JSON.parse(here.run(`mark class --json ${options}`).stdout).stages.map((stage) => stage.possible);
  expect([possible(''), possible('--weights 1,3,0,0')]).toEqual([
    [35, 30, 20, 15],
    [25, 75, 0, 0],
  ]);
});

test.each([
  ['mark nothing', /nothing: cannot read it/],
  ['mark torn.zip', /torn.zip cannot be unpacked/],
  ['mark class --cases bare', /found no Caverun games in bare/],
  ['mark bare', /there are no submissions/],
  ['mark class --weights 1,2', /Caverun has 4 stages/],
  ['mark class --weights high', /Expected a number for each stage/],
  ['mark class --game mute.js', /has no commands/],
  ['mark class --html site', /index.html: already exists/],
])('"%s" is refused', (command, message) => {
  const mute = "export default { id: 'mute', start: () => ({}), reduce() {}, board: () => ['.'] };";
  const here = classroom(
    { a: RIGHT },
    { 'bare/.keep': '', 'torn.zip': 'PK\x03\x04', 'mute.js': mute, 'site/index.html': 'mine' },
  );
  expect(here.run(command)).toEqual(refusal(message));
});
