import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { tallyInC, tallyInShell } from '../support/c-programs.ts';
import { classroom, marksOf } from '../support/marking.ts';
import { folder, refusal } from '../support/process.ts';

const RIGHT = tallyInC();
const WRONG = tallyInC({ each: 'return 0;' });
const CALLER = tallyInC({ first: '\n#include "begin.h"\ncount = begin();' });
const BEGIN = 'int begin(void) { return 0; }';

const zip = (files, options) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
      options,
    ),
  );
const tar = (files) => execFileSync('tar', ['cf', '-', '.'], { cwd: folder(files).cwd });
const marked = (rows) =>
  Object.fromEntries(Object.values(rows).map(({ name, mark, file }) => [name, [mark, file]]));

test('archives are marked, alone or in a folder, and the latest from give', () => {
  const here = classroom({
    'amy.zip': zip({ 'work/tally.c': RIGHT, '__MACOSX/work/tally.c': WRONG }),
    'bo.tar': tar({ 'tally.c': RIGHT }),
    'cy.TAR.GZ': gzipSync(tar({ run: tallyInShell() })),
    'di/all.zip': zip({ 'inner.tgz': gzipSync(tar({ 'game.c': RIGHT })) }),
    'ed/log': 'two attempts',
    'ed/sub01.tar': tar({ 'tally.c': WRONG }),
    'ed/submission.tar': tar({ 'tally.c': RIGHT }),
    'flo/sub9.tar': tar({ 'tally.c': WRONG }),
    'flo/sub10.tar': tar({ 'tally.c': RIGHT }),
    'gus.zip': zip({ 'windows\\tally.c': RIGHT }),
  });
  expect(marked(here.rows())).toEqual({
    amy: [100, 'amy.zip/work/tally.c'],
    bo: [100, 'bo.tar/tally.c'],
    cy: [100, 'cy.TAR.GZ/run'],
    di: [100, 'all.zip/inner.tgz/game.c'],
    ed: [100, 'submission.tar/tally.c'],
    flo: [100, 'sub10.tar/tally.c'],
    gus: [100, 'gus.zip/windows/tally.c'],
  });
});

test("the assignment's own name wins, nearest the top, and the choice is told", () => {
  const here = classroom({
    'amy/tally.c': RIGHT,
    'amy/test.c': WRONG,
    'amy/tally (1).c': WRONG,
    'amy/old/tally.c': WRONG,
    'amy/backup.zip': 'torn',
    'bo/work/TALLY.C': RIGHT,
    'bo/game_old.c': WRONG,
    'cy/tally (2).c': RIGHT,
    'cy/test.c': WRONG,
    'di/one.c': RIGHT,
    'di/copy of one.c': RIGHT,
    'ed/main.c': CALLER,
    'ed/tally.c': BEGIN,
    'ed/begin.h': 'int begin(void);',
  });
  expect(marked(here.rows())).toEqual({
    amy: [100, 'tally.c'],
    bo: [100, 'work/TALLY.C'],
    cy: [100, 'tally (2).c'],
    di: [100, 'copy of one.c'],
    ed: [100, 'main.c'],
  });
  expect(here.mark().stderr).toContain('amy: marked tally.c, and not old/tally.c, tally (1).c and test.c\n');
});

test('helpers and included files are found wherever they are, and scraps do no harm', () => {
  const here = classroom({
    'amy/tally.c': CALLER,
    'amy/include/begin.h': 'int begin(void);',
    'amy/old/begin.c': 'int begin(void) { return 3; }',
    'amy/src/begin.c': `#include <begin.h>\n${BEGIN}`,
    'amy/scrap.c': 'not C',
    'bo/tally.c': tallyInC({ first: '\n#include "parts/start.txt"' }),
    'bo/parts/start.txt': 'count = 0;',
    'cy/tally.c': tallyInC({ first: 'extern int start; count = start;' }),
    'cy/lib/globals.c': 'int start = 0;',
  });
  const latin1 = Buffer.concat([Buffer.from(here.path('class/')), Buffer.from('zoë/café', 'latin1')]);
  mkdirSync(latin1, { recursive: true });
  writeFileSync(Buffer.concat([latin1, Buffer.from('/tally.c')]), RIGHT);
  const rows = here.rows();
  execFileSync('rm', ['-r', here.path('class')]);
  expect(marksOf(rows)).toEqual({ amy: 100, bo: 100, cy: 100, zoë: 100 });
  expect(rows.amy.files).toEqual(expect.arrayContaining(['include/begin.h', 'src/begin.c', 'tally.c']));
});

test.each([
  [
    'Moodle',
    {
      'Amy Li_101_assignsubmission_file_/tally.c': RIGHT,
      'Amy Li_101_assignsubmission_onlinetext_/onlinetext.html': '<p>Here it is',
      'Bo Yu_102_assignsubmission_file/work.zip': zip({ 'tally.c': RIGHT }),
    },
    ['Amy Li_101_assignsubmission_file_', 'Bo Yu_102_assignsubmission_file'],
  ],
  [
    'Moodle, with no folders',
    { 'Amy_101_assignsubmission_file_tally.c': RIGHT, 'Amy_101_assignsubmission_file_test.c': WRONG },
    ['Amy_101_assignsubmission_file'],
  ],
  [
    'Canvas',
    {
      'liamy_1001_50001_tally-1.c': CALLER,
      'liamy_1001_50002_begin.h': '#define begin() 0',
      'yubo_LATE_1002_50003_work.zip': zip({ 'tally.c': RIGHT }),
    },
    ['liamy_1001', 'yubo_1002'],
  ],
  ['a folder', { 'class/amy/tally.c': RIGHT, 'class/bo.c': RIGHT, 'class/README.md': '' }, ['amy', 'bo']],
  ['one student', { 'tally.c': CALLER, 'begin.h': '#define begin() 0' }, ['export']],
])('a zip of %s is marked as it is', (_, files, names) => {
  const here = classroom({}, { 'export.zip': zip(files) });
  expect(marksOf(here.rows('', 'export.zip'))).toEqual(Object.fromEntries(names.map((name) => [name, 100])));
});

test('what is no student is passed over, and named', () => {
  const here = classroom({
    amy: tallyInShell(),
    'README.md': '# Class',
    'index.html': '<p>',
    'grades.xlsx': 'PK',
    'Amy_1_assignsubmission_onlinetext_/onlinetext.html': '<p>',
  });
  expect(here.mark('--html class/report').status).toBe(0);
  expect(here.mark()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 submission: mean 100'),
    stderr: expect.stringContaining(
      "no one's work: Amy_1_assignsubmission_onlinetext_, README.md, grades.xlsx, index.html, report\n",
    ),
  });
});

test('a report is never written among the submissions', () => {
  const here = classroom({}, { 'submissions/amy': tallyInShell() });
  for (const report of ['.', 'submissions'])
    expect(here.run(`mark submissions --game tally.js --html ${report}`)).toEqual(
      refusal(/among the submissions/),
    );
  expect(existsSync(here.path('submissions/amy.html'))).toBe(false);
});

test('nothing in an archive reaches outside it, and a bad one gets no mark', () => {
  const here = classroom({}, { 'model.c': RIGHT });
  const linked = folder({ 'notes.txt': 'see the link' });
  symlinkSync(here.path('model.c'), linked.path('tally.c'));
  const stored = zip({ 'tally.c': RIGHT }, { level: 0 });
  const archives = {
    'climbs.zip': zip({ [`../../../../../..${here.path('escaped.c')}`]: RIGHT }),
    'links.tar': execFileSync('tar', ['cf', '-', '.'], { cwd: linked.cwd }),
    'bomb.zip': zip({ 'tally.c': Buffer.alloc(2 ** 25 + 1) }),
    'swells.tgz': gzipSync(Buffer.alloc(2 ** 25 + 1)),
    'torn.tar': tar({ 'tally.c': RIGHT }).subarray(0, 1200),
    'cut.zip': stored.subarray(0, 100),
    'flipped.zip': Buffer.from(stored.toString('latin1').replace('main', 'mein'), 'latin1'),
    'long.zip': zip({ [`${'x'.repeat(300)}.c`]: RIGHT }),
  };
  for (const [name, bytes] of Object.entries(archives)) here.write(`class/${name}`, bytes);
  const rows = Object.values(here.rows());
  expect(Object.fromEntries(rows.map(({ name, mark, reason }) => [name, mark ?? reason]))).toEqual({
    climbs: 100,
    links: expect.stringMatching(/no .c file.*tally.c \(a link\)/),
    bomb: expect.stringMatching(/larger than 32/),
    swells: expect.stringMatching(/larger than 32/),
    torn: expect.stringMatching(/cannot be unpacked/),
    cut: expect.stringMatching(/cannot be unpacked/),
    flipped: expect.stringMatching(/tally.c is damaged/),
    long: expect.stringMatching(/No file can have the name/),
  });
  expect(existsSync(here.path('escaped.c'))).toBe(false);
});

test('one file is marked for an appeal, and the JSON says what was marked and how', () => {
  const code = tallyInC({ each: 'if (count == 3) count--;' });
  const here = classroom({ 'amy.c': code, 'bo.c': RIGHT });
  const { amy } = here.rows();
  rmSync(here.path('cache'), { recursive: true });
  expect(here.rows('', 'class/amy.c')).toEqual({ amy });
  expect(amy).toMatchObject({
    sourceHash: createHash('sha256').update(code).digest('hex'),
    compiler: expect.stringMatching(/^(gcc|clang) \d+\.\d+/),
    suiteHash: expect.stringMatching(/^[\da-f]{64}$/),
  });
  expect(amy.lost.length).toBeGreaterThan(0);
  expect(amy.lost.reduce((left, { cost }) => left - cost, 100)).toBeCloseTo(amy.mark, 5);
  expect(amy.lost[0].mistake).toBe(amy.mistakes[0].id);
});

test("a tutor's own cases take the suite's place, in mark and in check", () => {
  const here = classroom(
    { 'amy.c': tallyInC({ each: 'if (count == 2) count--;' }), 'bo.c': RIGHT, idle: '#!/bin/sh\n' },
    { 'cases/one.in': '+\n', 'cases/deep/three.in': '+\n+\n+\n', 'cases/one.out': '#...\n' },
  );
  const usual = here.rows();
  const rows = here.rows('--cases cases');
  expect(marksOf(rows)).toEqual({ amy: 50, bo: 100, idle: 0 });
  expect(rows.amy.lost).toMatchObject([{ title: 'deep/three.in', cost: 50, turn: 3 }]);
  expect(rows.bo.suiteHash).not.toBe(usual.bo.suiteHash);

  const check = (cases) =>
    here.run(`check class/amy.c --game tally.js --fuzz 0 --out out --cases ${cases}`).status;
  expect([check('cases'), check('cases/one.in')]).toEqual([1, 0]);
  here.write('cases/one.out', '##..\n');
  expect(here.mark('--cases cases')).toEqual(refusal(/one.in: its output differs at turn 1/));
});
