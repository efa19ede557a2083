import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { findExecutable } from '../../src/programs/processes/find-executable.ts';
import { tallyInC, tallyInShell } from '../support/c-programs.ts';
import { classroom, marksOf } from '../support/marking.ts';
import { CAVERUN, refusal } from '../support/process.ts';

/** Marks with a temporary folder that is a small disk of its own. */
function markOnSmallDisk(here, mebibytes) {
  here.write('small/.keep', '');
  const disk = ['--dev-bind', '/', '/', '--size', `${mebibytes * 2 ** 20}`, '--tmpfs', here.path('small')];
  const command = [process.execPath, CAVERUN, ...'mark class --game tally.js --no-sandbox --json'.split(' ')];
  const env = { ...process.env, TMPDIR: here.path('small') };
  const { status, stdout, stderr } = spawnSync('bwrap', [...disk, ...command], {
    cwd: here.cwd,
    env,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

function installTool(here, name, script) {
  here.write(`bin/${name}`, `#!/bin/sh\n${script}\n`);
  for (const path of [here.cwd, here.path('bin'), here.path(`bin/${name}`)]) chmodSync(path, 0o755);
  vi.stubEnv('PATH', `${here.path('bin')}:${process.env.PATH}`);
}

test.each([
  ['is nearly full', 1, { 'a.c': tallyInC(), 'b.c': tallyInC({ first: ';' }) }],
  ['fills during the run', 12, { a: tallyInShell({ first: 'cat /dev/zero >"$TMPDIR/filler" 2>/dev/null' }) }],
])('a disk that %s stops the run, and nothing is kept', (_, mebibytes, submissions) => {
  const here = classroom(submissions);
  expect(markOnSmallDisk(here, mebibytes)).toEqual(refusal(/no space left/));
  expect(readdirSync(here.path('cache/caverun/marks'))).toEqual([]);
});

test('a small disk with room is enough', () => {
  const { status, stdout } = markOnSmallDisk(classroom({ 'a.c': tallyInC() }), 24);
  expect([status, JSON.parse(stdout).mark]).toEqual([0, 100]);
});

test('a compiler that cannot link stops the run', () => {
  const here = classroom({ 'a.c': tallyInC() });
  const script = `case "$*" in *-lm*) echo 'x.c:1:1: error: no libm' >&2; exit 1;; esac; exec ${findExecutable('cc')} "$@"`;
  installTool(here, 'cc', script);
  expect(here.mark()).toEqual(refusal(/even a correct program cannot be compiled[^]*no libm/));
});

test('a compiler that dies on one program gives it no mark, and that is not kept', () => {
  const here = classroom({ 'unlucky.c': tallyInC(), 'b.c': tallyInC() });
  installTool(here, 'cc', `case "$*" in *unlucky*) kill -9 $$;; esac; exec ${findExecutable('cc')} "$@"`);
  expect(marksOf(here.rows())).toEqual({ b: 100, unlucky: null });
  expect(readdirSync(here.path('cache/caverun/marks'))).toHaveLength(1);
});

test('a setuid bubblewrap, which refuses --size, still marks', () => {
  const here = classroom({ 'a.c': tallyInC() });
  const refuses = `case "$*" in *--size*) echo 'bwrap: no --size here' >&2; exit 1;; esac`;
  installTool(here, 'bwrap', `${refuses}; exec ${findExecutable('bwrap')} "$@"`);
  expect(marksOf(here.rows())).toEqual({ a: 100 });
});

test('where AppArmor stops bubblewrap, the remedy is named', () => {
  const here = classroom({ a: tallyInShell({ first: ': >ran' }) });
  installTool(
    here,
    'bwrap',
    `echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1`,
  );
  expect(here.mark()).toEqual(refusal(/AppArmor[^]*apparmor_parser -r .*bwrap-userns-restrict/));
  expect(existsSync(here.path('ran'))).toBe(false);
});

test.each([
  ['cc', 'as it is', ''],
  ['clang', 'as it is', ''],
  [
    'clang',
    'as strict as a later one',
    '-std=c2x -Werror=implicit-function-declaration -Werror=implicit-int',
  ],
])('%s, %s, takes what the course takes', (compiler, _, strictness) => {
  const here = classroom({
    'own-bool.c': `typedef enum { false, true } bool;\n${tallyInC()}`,
    'no-include.c': tallyInC({ first: 'count = toupper(0);' }),
    'no-type.c': tallyInC().replace('int main', 'main'),
  });
  installTool(here, 'strict', `exec ${findExecutable(compiler)} ${strictness} "$@"`);
  expect(Object.values(marksOf(here.rows('--cc strict')))).toEqual([100, 100, 100]);
});

test('a compiler that cannot fill variables is passed over for one that can, or else says so', () => {
  const here = classroom({ 'a.c': tallyInC() });
  const old = `case "$*" in *-dM*) echo '#define __GNUC__ 11'; exit;; *auto-var-init*) exit 1;; esac`;
  installTool(here, 'cc', `${old}; exec ${findExecutable('cc')} "$@"`);
  expect(here.rows().a.compiler).not.toBe('gcc 11');
  expect(here.mark('--cc cc').stderr).toMatch(/gcc 11 cannot fill variables/);
});

test("a report that comes after its program has died, as dcc's can, is waited for", () => {
  const here = classroom({ 'a.c': '// Its compiler writes the program.' }, { 'one.in': '+\n' });
  here.write('dies', "#!/bin/sh\n(sleep 0.1; echo 'Runtime error: stack overflow' >&2) &\nkill -SEGV $$\n");
  installTool(here, 'dcc', `while [ "$1" != -o ]; do shift; done; install '${here.path('dies')}' "$2"`);
  expect(here.rows('--cc dcc --no-sandbox --cases one.in').a.mistakes).toMatchObject([
    { title: expect.stringContaining('endless recursion') },
  ]);
});
