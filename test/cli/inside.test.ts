import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { edited } from '../support/assignments.ts';
import { JARS, lineOf, withJars } from '../support/jars.ts';
import { refusal } from '../support/process.ts';

function explained(code, turn, options = '') {
  const { stdout, stderr } = withJars({ 'a.c': code }).run(
    `explain game.in --game jars --turn ${turn} --json ${options} -- a.c`,
  );
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}
const timesOf = ({ lines }, text) => lines.find(({ line }) => line === lineOf(text))?.times;

test.each(['', '--cc clang'])(
  "a turn's lines are those that ran, in order and with their counts %s",
  (options) => {
    const turn = explained(JARS, 3, options);
    const order = [
      'while (scanf',
      'moves++',
      'jar->beans++',
      'jar->lid = SEALED',
      'show(jars);\n    }',
      'puts("|")',
    ].map(lineOf);
    expect(turn.lines.map(({ line }) => line).filter((line) => order.includes(line))).toEqual(order);
    expect(
      ['puts("It is', 'printf("|%d', 'puts("|")', 'play(jars, "Jo")'].map((text) => timesOf(turn, text)),
    ).toEqual([undefined, 12, 3, undefined]);
    expect(turn.calls).toMatchObject([
      { name: 'main', calls: [{ name: 'play', calls: [{ name: 'fill', times: 1 }, { name: 'show' }] }] },
    ]);
    expect(turn.output[1]).toEqual({
      text: '|0 |0 |2=|0 |',
      printedBy: ['printf("|%d', 'puts("|")'].map((text) => ({ file: 'a.c', line: lineOf(text) })),
    });
    expect(turn.variables.main.jars[1][2]).toEqual({ beans: 2, lid: 'SEALED' });
  },
);

test('every count agrees with gcov, over a whole game', () => {
  const here = withJars({ 'a.c': JARS });
  execFileSync('sh', ['-c', 'gcc --coverage a.c -o a && ./a <game.in && gcov a.c'], { cwd: here.cwd });
  const statements = [...here.read('a.c.gcov').matchAll(/^ *(\d+|#+)\*?: *(\d+): .*;$/gm)].filter(
    ([row]) => !/play\(/.test(row),
  );
  const turns = [0, 1, 2, 3, 4, 5].map((turn) =>
    JSON.parse(here.run(`explain game.in --game jars --turn ${turn} --json -- a.c`).stdout),
  );
  const total = (number) =>
    turns
      .flatMap(({ lines }) => lines)
      .reduce((sum, { line, times }) => sum + (line === number ? times : 0), 0);
  expect(statements.length).toBeGreaterThan(12);
  expect(statements.map(([, , line]) => [line, total(+line)])).toEqual(
    statements.map(([, times, line]) => [line, +times || 0]),
  );
});

test('variables are given by function, with enums by name and pointers followed', () => {
  const { variables } = explained(JARS, 2);
  expect(Object.keys(variables)).toEqual(['(globals)', 'main', 'play']);
  expect(variables).toMatchObject({
    '(globals)': { moves: 2 },
    play: {
      name: 'Jo',
      row: 0,
      col: 3,
      notes: { row: 0, next: { row: 1, next: null } },
      jars: variables.main.jars,
    },
  });
  expect(variables.main.jars[0][3]).toEqual({ beans: 1, lid: 'OPEN' });
});

test('a list that loops, a wild pointer and text of any kind are read safely', () => {
  const more = `struct note ring = {7, &ring}, *wild = (void *)8; double half = 0.5; char text[9] = "é, \\"{", holes[3] = {0, 'x'}, unset[4], *to_unset = unset;`;
  expect(explained(edited(JARS, ['int row, col;', `int row, col; ${more}`]), 1).variables.play).toMatchObject(
    {
      ring: { row: 7, next: { row: 7, next: '(points back)' } },
      wild: '(cannot be read)',
      half: 0.5,
      text: 'é, "{',
      holes: [0, 'x'],
      unset: '',
      to_unset: '',
    },
  );
});

test.each([
  ['ends', JARS, 5, 'main'],
  ['exits', edited(JARS, ['jar->lid = SEALED;', 'exit(0);']), 3, 'fill'],
  ['crashes', edited(JARS, ['jar->lid = SEALED;', 'jar[6].lid = SEALED;']), 3, 'fill'],
  ['hangs', edited(JARS, ['jar->lid = SEALED;', 'while (jar->beans) moves = 3;']), 3, 'fill'],
])('the turn in which a program %s has the variables as it left them', (_, code, turn, innermost) => {
  const { variables, lines } = explained(code, turn);
  expect(Object.keys(variables).at(-1)).toBe(innermost);
  expect(variables.main.jars[1][2].beans).toBe(2);
  expect(lines.map(({ line }) => line)).not.toContain(lineOf('puts("|")'));
});

test('the text says what changed, and a compiled program is refused', () => {
  const { run } = withJars({ 'a.c': JARS });
  expect(run('explain game.in --game jars --turn 3 -- a.c').stdout).toMatch(
    /a\.c:22: {2}jar->lid = SEALED;[^]*main: jars\[1\]\[2\]\.lid was OPEN, and is SEALED/,
  );
  expect(run('explain game.in --game jars --turn 3 -- true')).toEqual(refusal(/need its \.c files/));
});

test('without gdb the lines still work, and it says what to install', () => {
  const here = withJars({ 'a.c': JARS });
  mkdirSync(here.path('bin'));
  for (const name of readdirSync('/usr/bin'))
    if (name !== 'gdb') symlinkSync(`/usr/bin/${name}`, here.path(`bin/${name}`));
  vi.stubEnv('PATH', here.path('bin'));
  onTestFinished(() => vi.unstubAllEnvs());
  const turn = JSON.parse(here.run('explain game.in --game jars --turn 3 --json -- a.c').stdout);
  expect(turn).toMatchObject({ variables: null, remark: expect.stringContaining('apt install gdb') });
  expect(timesOf(turn, 'jar->lid = SEALED')).toBe(1);
});

test.each([
  ['a comparison', 'jar->beans >= 2', 'jar->beans > 2'],
  ['a swapped index', 'fill(&jars[row][col])', 'fill(&jars[col][col])'],
  ['a forgotten statement', '        return;', '        ;'],
  ['a mistake that spoils every game', 'row < 3; row++', 'row < 2; row++'],
  ['a misspelt message', 'It is sealed.', 'It is saeled.'],
])('check names the line of %s, and offers no fix', (_, right, wrong) => {
  const [{ suspects }] = withJars({ 'a.c': edited(JARS, [right, wrong]) }).check(
    'a.c --game jars --seed 1 --fuzz 100',
  ).failures;
  expect(suspects.length).toBeLessThanOrEqual(3);
  expect(suspects.map(({ file, line }) => file === 'a.c' && Math.abs(line - lineOf(right)) <= 2)).toContain(
    true,
  );
  expect(suspects.map(({ reason }) => reason).join()).not.toMatch(/cause|>=|\[row\]/);
});

test('no line is named for a program with no source, or where nothing marks the wrong turns out', () => {
  const here = withJars({
    'a.c': edited(JARS, ['jar->beans >= 2', 'jar->beans > 2']),
    'idle.c': 'int main(void) {\n  return 0;\n}\n',
  });
  execFileSync('cc', ['a.c', '-o', 'a'], { cwd: here.cwd });
  const { failures } = JSON.parse(here.run('check --game jars --fuzz 0 --json -- ./a').stdout);
  for (const each of [failures, here.check('idle.c --game jars --fuzz 0').failures])
    expect(new Set(each.map(({ suspects }) => suspects.length))).toEqual(new Set([0]));
});

test('a program in several files, as Windows saves them, has its lines named', () => {
  const [header, fill] = [
    JARS.slice(0, JARS.indexOf('int moves')),
    JARS.slice(JARS.indexOf('void fill'), JARS.indexOf('void play')),
  ];
  const { failures } = withJars({
    'src/jar.h': `${header}void fill(struct jar *jar);\n`,
    'src/fill.c': `\uFEFF#include "jar.h"\n// café\n${fill.replace('>= 2', '> 2')}`.replaceAll('\n', '\r\n'),
    'main.c': edited(JARS, [header, '#include "src/jar.h"\n'], [fill, '']),
  }).check('main.c src/fill.c --game jars --fuzz 0');
  expect(failures[0].suspects).toContainEqual({
    file: 'src/fill.c',
    line: 9,
    code: 'if (jar->beans > 2) {',
    reason: expect.stringContaining('changed a little'),
  });
});

test('no change is tried on a program that could harm a file', () => {
  const code = edited(
    JARS,
    ['jar->beans >= 2', 'jar->beans > 2'],
    ['moves++;', 'moves++; if (moves < 0) { remove("game.in"); }'],
  );
  const here = withJars({ 'a.c': code });
  expect(here.check('a.c --game jars --fuzz 0').failures[0].suspects[0].reason).toMatch(/went wrong/);
  expect(here.read('game.in')).not.toBe('');
});

test("a student's page and the marks name lines too", () => {
  const here = withJars({ 'class/a.c': edited(JARS, ['jar->beans >= 2', 'jar->beans > 2']) });
  expect(JSON.parse(here.run('mark class --game jars --json').stdout).mistakes[0].suspects).toContainEqual(
    expect.objectContaining({
      line: lineOf('jar->beans >= 2'),
      reason: expect.stringMatching(/went wrong, and in none of the/),
    }),
  );
  here.run('mark class --game jars --html report');
  expect(here.read('report/submissions/a.html')).toMatch(
    /Where to look[^]*a\.c:21: {2}if \(jar-&gt;beans &gt; 2\)[^]*void play/,
  );
});
